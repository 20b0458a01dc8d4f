"""Games: each language's Wordle, as the .toml file here or a user's own describes it."""

import os
from functools import cache
from pathlib import Path

from harvest.errors import InputError, excerpt
from harvest.games.game import Game, read_description

__all__ = ["CODES", "ENGLISH", "Game", "GameName", "game_named"]

CODES = ("en", "es", "fr", "de", "pt", "it")
GameName = str | os.PathLike[str] | Game  # a code, or the path of a description


@cache
def _bundled(code: str) -> Game:
    return read_description(Path(__file__).with_name(f"{code}.toml"), is_bundled=True)


def game_named(name: object) -> Game:
    """A bundled game by its code, or the game that a file describes."""
    if isinstance(name, Game):
        return name
    if isinstance(name, str) and name.strip().lower() in CODES:
        return _bundled(name.strip().lower())
    if not isinstance(name, str | os.PathLike) or not os.path.isfile(name):  # noqa: PTH113 (long names)
        raise InputError(
            f"Unknown game {excerpt(str(name))}. Choose {', '.join(CODES)} or a description's file."
        )
    game = read_description(Path(name), is_bundled=False)
    if game.code in CODES:
        raise InputError(
            f'{name}: {game.code} is a bundled game, whose shares must stay apart. Add code = "mine".'
        )
    return game


ENGLISH = _bundled("en")
