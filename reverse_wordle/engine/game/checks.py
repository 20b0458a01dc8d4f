"""Values from a caller, checked so that a wrong one raises InputError."""

import os
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any
from unicodedata import category, normalize

from harvest.errors import InputError, excerpt
from harvest.games import ENGLISH, Game
from harvest.share import WORD_LENGTH


def whole_number(value: object, name: str, least: int | None = None, most: int | None = None) -> int:
    number = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None
    if number is None or (least is not None and number < least) or (most is not None and number > most):
        span = ""
        if least is not None:
            span = f", {least:,} or more" if most is None else f" from {least:,} to {most:,}"
        raise InputError(f"{name} must be a whole number{span}.")
    return number


def fraction(value: object, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{name} must be a number from 0 to 1.")
    return float(value)


def one_of(value: object, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"Unknown {name} {excerpt(str(value))}. Choose {' or '.join(choices)}.")
    return str(value)


def file_name(value: object, name: str) -> str:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{name} must be a name or a path, not {type(value).__name__}.")
    return os.fsdecode(value)


def several(values: object, name: str, example: str) -> list[Any]:
    if values is not None and (isinstance(values, str | bytes) or not isinstance(values, Iterable)):
        raise InputError(f"{name} must be like {example}.")
    return [] if values is None else list(values)


def pairs(values: object, name: str, example: str) -> list[tuple[Any, Any]]:
    """The items of a mapping, or the pairs in a list."""
    listed = several(values.items() if isinstance(values, Mapping) else values, name, example)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in listed):
        raise InputError(f"{name} must be like {example}.")
    return [(key, value) for key, value in listed]


def plain_word(word: str) -> str:
    # Python lowers the Turkish İ to two characters.
    return normalize("NFC", word.strip().replace("İ", "i").lower())


def is_word(word: str) -> bool:
    return len(word) == WORD_LENGTH and all(category(letter)[0] in "LM" for letter in word)


def checked_word(word: object, game: Game = ENGLISH) -> str:
    spelt = game.spelling(plain_word(word)) if isinstance(word, str) else ""
    if not is_word(spelt):
        raise InputError(f"{excerpt(str(word))} is not a word of five letters.")
    return spelt
