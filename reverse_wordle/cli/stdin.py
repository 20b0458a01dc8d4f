"""Choosing a command's input: its files, a pipe or a paste."""

import os
import select
import stat
import sys
from pathlib import Path

import reverse_wordle
from harvest.errors import EmptyInputError, InputError
from harvest.games import Game
from harvest.parse.blocks import bare_rows
from harvest.reading import Reading
from reverse_wordle.cli.terminal import warn
from reverse_wordle.groups.sources import stored_reading
from reverse_wordle.system import progress

_SLOW_BYTES = 10_000_000
_PIPE_PATIENCE = 5.0  # seconds


def given_reading(files: list[str] | None, format: str | None, game: Game, *, prompt: bool) -> Reading | None:
    """The named files, or else what is piped or pasted. None if nothing is."""
    if files:
        return _read_files(files, format, game)
    if sys.stdin is None:
        return None
    if sys.stdin.isatty():
        if not prompt:
            return None
        warn(f"Paste the grids, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Enter and Ctrl-D'}.")
    elif _is_idle_socket():
        return None
    try:
        return reverse_wordle.read(Path("-"), format=format, game=game)
    except EmptyInputError:
        return None


def reading_for(
    files: list[str] | None, format: str | None, game: Game, day: int | None, group: str | None = None
) -> Reading | None:
    """The input. A group needs none, and for a day the archive stands in. It opens no connection."""
    reading = given_reading(files, format, game, prompt=day is None and group is None)
    if reading or group is not None:
        return reading
    if day is None:
        raise InputError("No input. Name a file, or pipe or paste some grids.")
    return stored_reading(day, game)


def asked_day(question: InputError) -> str:
    """The day that the user names for grids that have none. Enter means today."""
    warn(f"{question} Press Enter if so, or type their day.")
    if not (line := sys.stdin.readline()) or line.strip().lower() in ("n", "no"):
        raise InputError("Nothing was stored.", "no day")
    return "today" if line.strip().lower() in ("", "y", "yes") else line.strip()


def _read_files(files: list[str], format: str | None, game: Game) -> Reading:
    found = [file for file in files if os.path.exists(file)]  # noqa: PTH110 (Path raises on a long name)
    if not found and "-" not in files and bare_rows(" ".join(files)):  # patterns, typed where files go
        return reverse_wordle.read(" ".join(files), name="the command line", game=game)
    if sum(Path(file).stat().st_size for file in found) > _SLOW_BYTES:
        progress.announce("Reading a large input…")
    return reverse_wordle.read(list(map(Path, files)), format=format, game=game)


def _is_idle_socket() -> bool:
    """Remote shells and some job runners hand over a socket that nobody will write to or close."""
    try:
        is_socket = stat.S_ISSOCK(os.fstat(sys.stdin.fileno()).st_mode)
        return is_socket and not select.select([sys.stdin], [], [], _PIPE_PATIENCE)[0]
    except OSError:
        return False
