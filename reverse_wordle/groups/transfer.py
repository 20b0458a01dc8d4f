"""A group as one JSON document, and its shares as CSV."""

import csv
import io
import json
from itertools import chain
from typing import IO, Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from harvest.errors import InputError, excerpt, printable
from harvest.files.decoding import text_chunks
from harvest.files.documents import DOCUMENT_START, parsed_document
from harvest.files.inputs import read
from harvest.games import CODES, ENGLISH, game_named
from harvest.share import Share
from reverse_wordle.archive import forgotten
from reverse_wordle.archive.changes import Draft, undoable
from reverse_wordle.archive.groups import StoredGroup, StoredSeal
from reverse_wordle.archive.store import open_archive
from reverse_wordle.archive.values import storable
from reverse_wordle.archive.verdicts import StoredVerdict
from reverse_wordle.groups.intake import agreement, group_for, intake_of
from reverse_wordle.groups.names import players_in
from reverse_wordle.system.paths import archive_file

_FORMULA_STARTS = ("=", "+", "-", "@")

DayNumber = Annotated[int, Field(ge=0, le=100_000)]
Word = Annotated[str, Field(pattern=r"^[\p{L}\p{M}]{1,20}$")]
Mark = Annotated[str, Field(pattern=r"^[a-z0-9 ()]{1,40}$")]


class _Share(BaseModel):
    day: DayNumber
    rows: tuple[str, ...]
    hard: bool
    player: str | None


class _Verdict(BaseModel):
    day: DayNumber
    time: Annotated[str, Field(pattern=r"^[\dT:+-]{25}$")]
    word: Word | None
    probability: Annotated[float, Field(ge=0, le=1)] | None
    status: Literal["sure", "likely", "unsure", "two words", "no fit"]
    grids: Annotated[int, Field(ge=0, le=10**9)]
    afterwards: bool = False
    in_totals: bool = True


class _Seal(BaseModel):
    day: DayNumber
    word: Word
    key: Annotated[str, Field(pattern="^[0-9a-f]{1,128}$")]


class _Document(BaseModel):
    format: Literal[1, 2]
    game: str = ENGLISH.code
    group: str
    simulated: bool
    shares: list[_Share]
    aliases: dict[str, str]
    verdicts: list[_Verdict]
    seals: list[_Seal]
    answers: dict[DayNumber, Word]
    dropped: list[_Share] = []
    words: list[tuple[DayNumber, str, tuple[Word, ...]]] = []
    forgotten: list[tuple[Mark, Mark]] = []


def as_json(group: StoredGroup, answers: dict[int, str]) -> str:
    shares = group.shares()
    days = {share.day for share in shares}
    document = {
        # An older version would take another game's group for English, so it must refuse those.
        "format": 1 if group.game_code == ENGLISH.code else 2,
        "game": group.game_code,
        "group": group.name,
        "simulated": group.is_simulated,
        "shares": [share._asdict() for share in shares],
        "aliases": group.aliases(),
        "verdicts": [verdict._asdict() for verdict in group.verdicts()],
        "seals": [seal._asdict() for seal in group.seals()],
        "answers": {day: word for day, word in sorted(answers.items()) if day in days},
        "dropped": [share._asdict() for share in group.dropped()],
        "words": sorted((*whose, words) for whose, words in group.words().items()),
        "forgotten": forgotten.marks(group),
    }
    return json.dumps(document) + "\n"


def as_csv(group: StoredGroup) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(["day", "player", "hard", "rows"])
    for day, rows, hard, player in group.shares():
        name = printable(player or "").strip()
        writer.writerow([day, "'" * name.startswith(_FORMULA_STARTS) + name, int(hard), " ".join(rows)])
    return text.getvalue()


def _document_in(stream: IO[bytes], file: str) -> _Document:
    chunks = text_chunks(stream, file)
    if not DOCUMENT_START.match(first := next(chunks)):
        raise InputError(f"{file} is not a group's JSON export.", "not an export")
    try:
        return _Document.model_validate(parsed_document(chain([first], chunks), file))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the start"
        raise InputError(f"{file} is not a group that this version exported: see {place}.") from None


def import_document(stream: IO[bytes], file: str, name: object, game: object) -> tuple[str, list[str]]:
    """Add an export as one undoable change. Returns the group's name, and notes. Stored games stay."""
    document = _document_in(stream, file)
    # The document never chooses a file to read.
    played = game_named(game or (document.game if document.game in CODES else ENGLISH))
    if played.code != document.game:
        raise InputError(
            f"{file} is of the game {excerpt(document.game)}, which needs its description.", "description"
        )
    shares, dropped = (
        read([Share(**each.model_dump()) for each in listed], game=played).shares
        for listed in (document.shares, document.dropped)
    )
    if len(shares) != len(document.shares):
        raise InputError(f"{file} holds grids that are no games. Nothing was imported.")
    with open_archive(archive_file(), writing=True, game=played) as archive, archive.transaction():
        group, notes = group_for(archive, document.group if name is None else name)
        with undoable(group, Draft("", is_bulk=True, made_group=bool(notes))) as change:
            _join_names(group, document.aliases, shares)
            intake = intake_of(group, shares, group.name)
            group.set_shares(intake.after)
            added = f"{len(intake.after) - len(intake.before):,} of {len(shares):,} shares"
            change.description = f"Imported a group's file, which added {added}"
            _add_the_rest(group, document, dropped, archive.answers(group))
    return group.name, [*notes, f"Added {added}.", *intake.notes]


def _join_names(group: StoredGroup, aliases: dict[str, str], shares: list[Share]) -> None:
    """A player who was renamed in the export, here or both stays one player, unless their games differ."""
    away = forgotten.marks(group)
    for old, new in ((storable(old), storable(new)) for old, new in aliases.items()):
        known, stored = group.aliases(), group.shares()
        here, there = known.get(old, old), known.get(new, new)
        if salts := forgotten.salts_of(old, away) | forgotten.salts_of(new, away):
            forgotten.keep_away(group, {old, new} - {*players_in(stored)}, min(salts))
            continue
        theirs = [each._replace(player=there) for each in shares if each.player == new]
        same, different = agreement(stored + theirs, here, there)
        if here != there and different <= same and not agreement(stored, here, there)[1]:
            group.rename(*((here, there) if here == old else (there, here)))  # a name given here wins


def _add_the_rest(
    group: StoredGroup, document: _Document, dropped: list[Share], known: dict[int, str]
) -> None:
    if document.simulated:
        group.mark_simulated()
    stored, away = set(group.verdicts()), forgotten.marks(group)
    for verdict in (StoredVerdict(**each.model_dump()) for each in document.verdicts):
        if verdict not in stored:
            group.restore_verdict(verdict)
    for seal in document.seals:
        group.add_seal(StoredSeal(**seal.model_dump()))
    present = {*group.shares(), *group.dropped()}
    for share in dropped:
        if share not in present and not forgotten.salts_of(share.player or "", away):
            group.drop(share)
    forgotten.add_marks(group, document.forgotten)
    aliases, shares, kept = (
        group.aliases(),
        {(each.day, each.player): each for each in group.shares()},
        group.words(),
    )
    for day, player, words in document.words:
        if (whose := (day, aliases.get(player, player))) in shares and whose not in kept:
            group.set_words(shares[whose], words)
    for day in document.answers.keys() - known.keys():
        group.add_answer(day, document.answers[day])
