"""A group as one JSON document, and its shares as CSV."""

import csv
import io
import json
import re
from itertools import chain, count
from typing import IO, Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from harvest.avatars import is_avatar
from harvest.errors import InputError, Note, excerpt
from harvest.files.decoding import text_chunks
from harvest.files.documents import DOCUMENT_START, parsed_document
from harvest.files.inputs import read
from harvest.files.records import as_cell
from harvest.games import CODES, ENGLISH, Game, game_named
from harvest.names import folded
from harvest.share import MAX_ROWS, Share
from harvest.sightings import Kind, PlayerGame, Sighting
from reverse_wordle.archive.store import StoredVerdict, open_archive
from reverse_wordle.groups.forgetting import PSEUDONYM, add_marks, marks_for, salts_of
from reverse_wordle.groups.identity import Sender, is_portable
from reverse_wordle.groups.intake import Intake
from reverse_wordle.groups.storage import group_for
from reverse_wordle.groups.tables import ACCOUNT, NAME, GroupTables, read_time, written_time
from reverse_wordle.system.paths import archive_file

FORMAT = 4
_START = re.compile(r'\s*\{\s*"format": \d+,\s*("game": "[^"]*",\s*)?"group": ')

DayNumber = Annotated[int, Field(ge=0, le=100_000)]
Word = Annotated[str, Field(pattern=r"^[\p{L}\p{M}]{1,20}$")]
Mark = Annotated[str, Field(pattern=r"^[a-z0-9 ()]{1,80}$")]
Pseudonym = Annotated[str, Field(pattern=f"^{PSEUDONYM}$")]


class _Share(BaseModel):
    day: DayNumber
    rows: tuple[str, ...]  # none if only the score was posted
    hard: bool
    player: str | None
    score: Annotated[int, Field(ge=1, le=MAX_ROWS + 1)] | None = None
    time: Annotated[str, Field(pattern=r"^[\dT:+-]{10,32}$")] | None = None
    words: tuple[Word, ...] | None = None


class _Sighting(_Share):
    claim: Annotated[int, Field(ge=0)]  # a number that the sightings of one claim share
    kind: Kind


class _Player(BaseModel):
    name: str
    names: tuple[str, ...] = ()
    accounts: Annotated[tuple[Pseudonym, ...], Field(max_length=50)] = ()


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
    format: Literal[1, 2, 3, 4]
    game: str = ENGLISH.code
    group: str
    simulated: bool
    players: list[_Player] = []
    shares: list[_Share]
    verdicts: list[_Verdict]
    seals: list[_Seal]
    answers: dict[DayNumber, Word]
    sightings: list[_Sighting] = []
    forgotten: list[tuple[Mark, Mark]] = []
    dismissed: list[Annotated[str, Field(pattern=r"^[a-z]{1,20}-[0-9a-f]{12}$")]] = []
    # Formats 1 to 3 have no sightings, and list here what was removed or corrected, as it was posted.
    dropped: list[_Share] = []
    # Formats 1 and 2 have these in place of `players`, and of each share's `words`.
    aliases: dict[str, str] = {}
    words: list[tuple[DayNumber, str, tuple[Word, ...]]] = []

    @model_validator(mode="after")
    def _in_the_latest_format(self) -> Self:
        names: dict[str, list[str]] = {}
        for alias, name in self.aliases.items():
            names.setdefault(name, []).append(alias)
        self.players += [_Player(name=name, names=tuple(others)) for name, others in names.items()]
        typed = {(day, player): words for day, player, words in self.words}
        for share in self.shares:
            share.words = share.words or typed.get((share.day, share.player or ""))
        return self


def as_json(tables: GroupTables) -> str:
    games = tables.games()
    days = {game.share.day for game in games}
    sightings = dict.fromkeys(tables.every_sighting())  # a bot and an export may both have seen one message
    numbers = {claim: number for number, claim in enumerate(dict.fromkeys(each.id for each in sightings))}
    names = {each.player for each in sightings}
    players = [
        {
            "name": player.name,
            "names": sorted(set(tables.handles_of(player, NAME)) - {player.name}),
            "accounts": sorted(filter(is_portable, tables.handles_of(player, ACCOUNT))),
        }
        for player in sorted(tables.players.values(), key=lambda player: player.name)
        if player.name in names
    ]
    document = {
        "format": FORMAT,
        "game": tables.game_code,
        "group": tables.name,
        "simulated": tables.is_simulated(),
        "players": players,
        "shares": list(map(_fields, games)),
        "verdicts": [verdict._asdict() for verdict in tables.verdicts()],
        "seals": [seal._asdict() for seal in tables.seals()],
        "answers": {day: word for day, word in sorted(tables.answers().items()) if day in days},
        "sightings": [_fields(each) | {"claim": numbers[each.id], "kind": each.kind} for each in sightings],
        "forgotten": tables.marks,
        "dismissed": sorted(tables.flagged("dismissed")),
    }
    return json.dumps(document) + "\n"


def _fields(game: PlayerGame | Sighting) -> dict[str, Any]:
    more = {"score": game.score, "time": written_time(game.time), "words": game.words or None}
    return game.share._asdict() | more


def as_csv(tables: GroupTables) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["day", "player", "hard", "rows", "date", "score"])
    for game in tables.games():
        day, rows, hard, player = game.share
        date = tables.game.date_text(day)
        writer.writerow([day, as_cell(player or ""), int(hard), " ".join(rows), date, game.score])
    return text.getvalue()


def is_export(beginning: str) -> bool:
    return bool(_START.match(beginning))


def _document_in(stream: IO[bytes], file: str) -> _Document:
    chunks = text_chunks(stream, file)
    first = next(chunks)
    if not DOCUMENT_START.match(first):
        raise InputError(f"{file} is not a group's JSON export.", "not an export")
    try:
        return _Document.model_validate(parsed_document(chain([first], chunks), file))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the start"
        raise InputError(f"{file} is not a group that this version exported: see {place}.") from None


def import_document(
    stream: IO[bytes], file: str, name: object, game: object, *, checks_group: bool = False
) -> tuple[str, list[Note]]:
    """Add an export as one change. Returns the group's name, and notes. Stored games stay.

    With `checks_group`, it is refused if the group of its name seems to be another one.
    """
    document = _document_in(stream, file)
    # The document never chooses a file to read.
    played = game_named(game or (document.game if document.game in CODES else ENGLISH))
    if played.code != document.game:
        text = f"{file} is of the game {excerpt(document.game)}, which needs its description."
        raise InputError(text, "description")
    senders = {each.name: Sender(each.name, each.names, each.accounts) for each in document.players}
    sightings = _sightings(document, played, file)
    with open_archive(archive_file()) as archive, archive.transaction():
        tables, made = group_for(archive, document.group if name is None else name, played)
        if checks_group and _is_another(tables, document):
            text = f"You have another group named {excerpt(tables.name)}, with other players or games."
            raise InputError(Note(text, "other group", group=tables.name))
        intake = Intake(tables.whole(), is_simulated=document.simulated)
        for sender in filter(intake.roster.is_forgotten, senders.values()):
            names = [sender.name, *sender.aliases]  # they stay out under all of these, from now on
            salt = min(salts_of(tables, names, sender.pseudonyms), default="")
            add_marks(tables, marks_for(names, sender.pseudonyms, salt))
        intake.restore(sightings, {name: each for name, each in senders.items() if not is_avatar(name)})
        _add_the_rest(tables, document)
        added = f"Added {intake.added():,} of {len(document.shares):,} shares"
        if overruled := intake.overruled():
            added += f", and removed or changed {overruled:,} of the group's"
        notes = intake.save(made, f"Imported a group's file. {added}")
        is_change = any(each.topic == "changed" for each in notes)
        return tables.name, notes if is_change else [Note(f"{added}."), *notes]


def _is_another(tables: GroupTables, document: _Document) -> bool:
    """Two families may both have a Mum, so games decide where they can."""
    own = [game.share for game in tables.games() if game.share.rows]
    grids = {(each.day, each.rows) for each in own}
    played = {(each.day, each.player) for each in own if each.player}
    theirs = [each for each in document.shares if each.rows]
    same = [each for each in theirs if (each.day, each.rows) in grids]
    new = [each for each in theirs if (each.day, each.rows) not in grids]
    different = [each for each in new if (each.day, each.player) in played]
    if same or different:
        return len(different) > len(same)
    names = {folded(each.player) for each in theirs if each.player}
    known = names & {folded(each.value) for each in tables.handles.values()}
    return bool(own and theirs) and 2 * len(known) <= len(names)


def _sightings(document: _Document, game: Game, file: str) -> list[Sighting]:
    """Its own, and one for each share that they do not explain, as in an older format."""
    every: list[_Share] = [*document.shares, *document.dropped, *document.sightings]
    grids = [Share(each.day, each.rows) for each in every if each.rows]
    if read(grids, game=game).shares != grids or not all(each.rows or each.score for each in every):
        raise InputError(f"{file} holds grids that are no games. Nothing was imported.")
    found = [_sighting(each, each.claim, each.kind) for each in document.sightings]
    explained = {(each.day, each.rows, each.player, each.score) for each in found}
    numbers = count(1 + max((each.id for each in found), default=0))
    for shares, kind in [(document.shares, Kind.POSTED), (document.dropped, Kind.REMOVED)]:
        more = (_sighting(each, next(numbers), kind) for each in shares)
        found += [each for each in more if (each.day, each.rows, each.player, each.score) not in explained]
    return found


def _sighting(share: _Share, number: int, kind: Kind) -> Sighting:
    score = Share(share.day, share.rows).score if share.rows else share.score or 0
    fields = share.day, share.rows, share.hard, share.player or None
    return Sighting(*fields, score, read_time(share.time), share.words or (), kind, number)


def _add_the_rest(tables: GroupTables, document: _Document) -> None:
    stored = set(tables.verdicts())
    for verdict in document.verdicts:
        if StoredVerdict(**verdict.model_dump()) not in stored:
            tables.add_row("group_verdicts", **verdict.model_dump())
    for seal in document.seals:
        tables.add_row("group_seals", **seal.model_dump())
    known = tables.answers()
    for day, word in document.answers.items():
        if day not in known:
            tables.add_row("group_answers", day=day, word=word)
    add_marks(tables, document.forgotten)
    for question in document.dismissed:
        tables.flag(question, "dismissed")
