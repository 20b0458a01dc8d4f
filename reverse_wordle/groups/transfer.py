"""A group as one JSON document, and its shares as CSV."""

import csv
import io
import json
from itertools import chain
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from harvest.archive.groups import StoredGroup, StoredSeal
from harvest.archive.store import open_archive
from harvest.archive.values import storable
from harvest.archive.verdicts import StoredVerdict
from harvest.errors import InputError, excerpt, printable
from harvest.files.decoding import display_name, opened, text_chunks
from harvest.files.documents import DOCUMENT_START, parsed_document
from harvest.files.inputs import read
from harvest.games import CODES, ENGLISH, game_named
from harvest.share import Share
from reverse_wordle.game.checks import file_name
from reverse_wordle.groups.intake import add_within_limits, group_for
from reverse_wordle.system.paths import archive_file

_FORMULA_STARTS = ("=", "+", "-", "@")

DayNumber = Annotated[int, Field(ge=0, le=100_000)]
Word = Annotated[str, Field(pattern=r"^[\p{L}\p{M}]{1,20}$")]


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
        "answers": {day: word for day, word in answers.items() if day in days},
    }
    return json.dumps(document) + "\n"


def as_csv(group: StoredGroup) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(["day", "player", "hard", "rows"])
    for day, rows, hard, player in group.shares():
        name = printable(player or "").strip()
        writer.writerow([day, "'" * name.startswith(_FORMULA_STARTS) + name, int(hard), " ".join(rows)])
    return text.getvalue()


def _parsed(file: str) -> object:
    with opened(file) as stream:
        chunks, name = text_chunks(stream, display_name(file)), display_name(file)
        if not DOCUMENT_START.match(first := next(chunks)):
            raise InputError(f"{name} is not a group's JSON export.", "not an export")
        return parsed_document(chain([first], chunks), name)


def import_document(path: object, name: object, game: object) -> tuple[str, list[str]]:
    """All or nothing. Returns the group's name, and notes. What is stored already stays as it is."""
    file = file_name(path, "path")
    try:
        document = _Document.model_validate(_parsed(file))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the start"
        raise InputError(f"{file} is not a group that this version exported: see {place}.") from None
    # The document never chooses a file to read.
    played = game_named(game or (document.game if document.game in CODES else ENGLISH))
    if played.code != document.game:
        raise InputError(
            f"{file} is of the game {excerpt(document.game)}, which needs its description.", "description"
        )
    reading = read([Share(**each.model_dump()) for each in document.shares], game=played)
    if len(reading.shares) != len(document.shares):
        raise InputError(f"{file} holds grids that are no games. Nothing was imported.")
    with open_archive(archive_file(), writing=True, game=played) as archive, archive.transaction():
        group, notes = group_for(archive, document.group if name is None else name)
        taken = {share.player for share in group.shares()} | set(group.aliases())
        for alias, player in document.aliases.items():
            if alias not in taken and alias != player:
                group.rename(storable(alias), group.aliases().get(player, storable(player)))
        added = add_within_limits(group, reading.shares)
        if document.simulated:
            group.mark_simulated()
        stored, known = set(group.verdicts()), archive.answers()
        for verdict in (StoredVerdict(**each.model_dump()) for each in document.verdicts):
            if verdict not in stored:
                group.restore_verdict(verdict)
        for seal in document.seals:
            group.add_seal(StoredSeal(**seal.model_dump()))
        for day, word in document.answers.items():
            archive.set_answer(day, known.get(day, word))
    return group.name, [*notes, f"Added {added:,} of {len(reading.shares):,} shares."]
