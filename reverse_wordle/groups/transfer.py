"""A group as one JSON document, and its shares as CSV."""

import csv
import io
import json
import re
from itertools import chain
from typing import IO, Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from harvest.errors import InputError, Note, excerpt
from harvest.files.decoding import text_chunks
from harvest.files.documents import DOCUMENT_START, parsed_document
from harvest.files.inputs import read
from harvest.files.records import as_cell
from harvest.games import CODES, ENGLISH, Game, game_named
from harvest.pictures.avatars import is_avatar
from harvest.share import MAX_ROWS, Share
from reverse_wordle.archive.store import open_archive
from reverse_wordle.archive.verdicts import StoredVerdict
from reverse_wordle.groups.forgetting import PSEUDONYM, add_marks, marks_for, salts_of
from reverse_wordle.groups.identity import Sender, is_portable
from reverse_wordle.groups.intake import Intake, Posted
from reverse_wordle.groups.ledger import ACCOUNT, NAME, Edit, Ledger, StoredGame
from reverse_wordle.groups.storage import StoredGroup, group_for
from reverse_wordle.system.paths import archive_file

FORMAT = 3
_START = re.compile(r'\s*\{\s*"format": \d+,\s*("game": "[^"]*",\s*)?"group": ')

DayNumber = Annotated[int, Field(ge=0, le=100_000)]
Word = Annotated[str, Field(pattern=r"^[\p{L}\p{M}]{1,20}$")]
Mark = Annotated[str, Field(pattern=r"^[a-z0-9 ()]{1,80}$")]


class _Share(BaseModel):
    day: DayNumber
    rows: tuple[str, ...]  # none if only the score was posted
    hard: bool
    player: str | None
    score: Annotated[int, Field(ge=1, le=MAX_ROWS + 1)] | None = None
    time: Annotated[str, Field(pattern=r"^[\dT:+-]{10,32}$")] | None = None
    words: tuple[Word, ...] | None = None


class _Player(BaseModel):
    name: str
    names: tuple[str, ...] = ()
    accounts: Annotated[
        tuple[Annotated[str, Field(pattern=f"^{PSEUDONYM}$")], ...], Field(max_length=50)
    ] = ()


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
    format: Literal[1, 2, 3]
    game: str = ENGLISH.code
    group: str
    simulated: bool
    players: list[_Player] = []
    shares: list[_Share]
    verdicts: list[_Verdict]
    seals: list[_Seal]
    answers: dict[DayNumber, Word]
    dropped: list[_Share] = []
    forgotten: list[tuple[Mark, Mark]] = []
    # Formats 1 and 2 have these in place of `players`, and of each share's `words`.
    aliases: dict[str, str] = {}
    words: list[tuple[DayNumber, str, tuple[Word, ...]]] = []

    @model_validator(mode="after")
    def _in_the_latest_format(self) -> Self:
        names, typed = dict[str, list[str]](), {(day, player): words for day, player, words in self.words}
        for alias, name in self.aliases.items():
            names.setdefault(name, []).append(alias)
        self.players += [_Player(name=name, names=tuple(others)) for name, others in names.items()]
        for share in self.shares:
            share.words = share.words or typed.get((share.day, share.player or ""))
        return self


def as_json(group: StoredGroup) -> str:
    ledger = Ledger.of(group)
    games = [game for day in ledger.days() for game in ledger.counted(day)]
    shares, dropped = [_fields(ledger, game) for game in games], _dropped(ledger)
    days, names = {game.day for game in games}, {each["player"] for each in shares + dropped}
    players = [
        {
            "name": player.name,
            "names": sorted({each.value for each in ledger.handles_of(player, NAME)} - {player.name}),
            "accounts": sorted(
                filter(is_portable, (each.value for each in ledger.handles_of(player, ACCOUNT)))
            ),
        }
        for player in sorted(ledger.players.values(), key=lambda player: player.name)
        if player.name in names
    ]
    document = {
        "format": FORMAT,
        "game": group.game_code,
        "group": group.name,
        "simulated": any(game.is_simulated for game in games),
        "players": players,
        "shares": shares,
        "verdicts": [verdict._asdict() for verdict in group.verdicts()],
        "seals": [seal._asdict() for seal in group.seals()],
        "answers": {day: word for day, word in sorted(group.answers().items()) if day in days},
        "dropped": dropped,
        "forgotten": ledger.marks,
    }
    return json.dumps(document) + "\n"


def _fields(ledger: Ledger, game: StoredGame) -> dict[str, Any]:
    words = game.words.split() if game.words else None
    return ledger.share_of(game)._asdict() | {
        "score": game.score,
        "time": ledger.time_of(game),
        "words": words,
    }


def _dropped(ledger: Ledger) -> list[dict[str, Any]]:
    """The removed and corrected shares as they were posted, so that no later input brings them back."""
    found = set()
    for game in ledger.games.values():
        poster = ledger.poster(game)
        if (
            game.is_removed
            or (game.day, game.rows) != game.posted
            or poster not in (None, ledger.owner(game))
        ):
            score = None if game.posted_rows else game.score
            found.add((game.posted_day, game.posted_rows, poster.name if poster else "", score))
    return [
        {"day": day, "rows": rows.split(), "hard": False, "player": player or None, "score": score}
        for day, rows, player, score in sorted(found)
    ]


def as_csv(group: StoredGroup) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(["day", "player", "hard", "rows", "date", "score"])
    ledger = Ledger.of(group)
    for game in (game for day in ledger.days() for game in ledger.counted(day)):
        player, date = ledger.share_of(game).player or "", group.game.date_text(game.day)
        writer.writerow([game.day, as_cell(player), int(game.hard), game.rows, date, game.score])
    return text.getvalue()


def is_export(beginning: str) -> bool:
    return bool(_START.match(beginning))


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
    """Add an export as one change. Returns the group's name, and notes. Stored games stay."""
    document = _document_in(stream, file)
    # The document never chooses a file to read.
    played = game_named(game or (document.game if document.game in CODES else ENGLISH))
    if played.code != document.game:
        raise InputError(
            f"{file} is of the game {excerpt(document.game)}, which needs its description.", "description"
        )
    senders = {each.name: Sender(each.name, each.names, each.accounts) for each in document.players}
    posted = _posted(document, senders, played, file)
    with open_archive(archive_file()) as archive, archive.transaction():
        group, made = group_for(archive, document.group if name is None else name, played)
        intake = Intake(archive, ledger := Ledger.of(group), group.name, is_simulated=document.simulated)
        for sender in filter(
            intake.roster.is_forgotten, senders.values()
        ):  # under all their names, from now on
            names = [sender.name, *sender.aliases]
            salt = min(salts_of(ledger, names, sender.pseudonyms), default="")
            add_marks(group, ledger, marks_for(names, sender.pseudonyms, salt))
        intake.add(posted, may_restore=False)
        _add_the_rest(group, ledger, document)
        added = f"{intake.added:,} of {len(document.shares):,} shares"
        change = intake.save(
            group, made_group=bool(made), action=f"Imported a group's file, which added {added}"
        )
        said = Note(f"Added {added}.", change.topic, **change.details) if change else Note(f"Added {added}.")
        return group.name, [*made, said, *intake.notes()]


def _posted(document: _Document, senders: dict[str, Sender], game: Game, file: str) -> list[Posted]:
    every = document.shares + document.dropped
    grids = [Share(each.day, each.rows) for each in every if each.rows]
    if read(grids, game=game).shares != grids or not all(each.rows or each.score for each in every):
        raise InputError(f"{file} holds grids that are no games. Nothing was imported.")
    return [
        Posted(
            Share(each.day, each.rows, each.hard, each.player),
            None if is_avatar(each.player) else senders.get(each.player or ""),
            each.time,
            None if each.rows else each.score,
            " ".join(each.words) if each.words else None,
            is_dropped=at >= len(document.shares),
        )
        for at, each in enumerate(every)
    ]


def _add_the_rest(group: StoredGroup, ledger: Ledger, document: _Document) -> None:
    stored, known = set(group.verdicts()), group.answers()
    rows = {
        "group_verdicts": [
            each.model_dump()
            for each in document.verdicts
            if StoredVerdict(**each.model_dump()) not in stored
        ],
        "group_seals": [each.model_dump() for each in document.seals],
        "group_answers": [
            {"day": day, "word": word} for day, word in document.answers.items() if day not in known
        ],
    }
    for table, of_table in rows.items():
        ledger.other_edits += [Edit(table, None, {"group_id": group.id, **row}) for row in of_table]
    add_marks(group, ledger, document.forgotten)
