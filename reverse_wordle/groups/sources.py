"""Where shares come from without a connection: a caller's input, the archive or the bundled sample."""

import re
from dataclasses import replace

import harvest.share
from harvest.errors import InputError, Note
from harvest.files import inputs
from harvest.games import ENGLISH, Game, GameName, game_named
from harvest.reading import Reading
from reverse_wordle.archive.store import open_archive
from reverse_wordle.groups.storage import game_of
from reverse_wordle.system.paths import archive_file, bundled

Source = harvest.share.Source | Reading
SAMPLE_DAY = 212
_FILE_NAME = re.compile(r"[\w ./\\:~-]{1,200}\.[a-z]{2,5}")


def read(
    source: Source, *, name: str | None = None, format: str | None = None, game: GameName | None = None
) -> Reading:
    """The shares in a source. `name` is what verdicts and messages call it; `format` overrides recognition.

    A source is text (a `str` is never a file's name), a `Path`, `bytes`, an open file, or a list of these,
    of records (dicts with the field names of a table) or of shares. A reading is a source too.
    """
    played = game_of(game_asked(source, game))
    return replace(source) if isinstance(source, Reading) else inputs.read(source, name, format, played)


def game_asked(source: Source | None, game: GameName | None) -> GameName | None:
    """A reading has a game of its own, with which the caller's must agree."""
    if not isinstance(source, Reading):
        return game
    if game is not None and game_named(game).code != source.game.code:
        raise InputError(f"{source.source} was read as the game {source.game.code}. Give game= to read too.")
    return source.game


def reading_of(source: Source | None, game: Game, day: int | None) -> Reading:
    """The source's shares, or without a source, what is stored of the day."""
    if source is None:
        if day is None:
            raise InputError("No input. Give some grids, or a day that the archive holds.")
        return stored_reading(day, game)
    reading = read(source, game=game)
    if not reading.shares and isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise InputError(f"The text holds no Wordle grids. To read a file, give Path({source!r}).")
    return reading


def archived(day: int | None, game: Game) -> Reading:
    """The harvested shares of one day, or of all."""
    with open_archive(archive_file(), game=game) as archive:
        return archive.reading(day)


def stored_reading(day: int, game: Game, *, or_sample: bool = True) -> Reading:
    """The archive's shares of the day, or else the sample if it is of that day."""
    reading = archived(day, game)
    if reading.shares:
        return reading
    if or_sample and day == SAMPLE_DAY and game == ENGLISH:
        return inputs.read(sample_text(), "the bundled sample")
    raise InputError(Note(f"No posts for day {day:,}.", "no posts", day=day, game=game.choice))


def sample_text() -> str:
    return bundled("sample.txt").read_text(encoding="utf-8")
