"""Guesses with their colours, as users type them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.parse.blocks import typed_row
from reverse_wordle.game.patterns import PATTERN
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.game.words import WordList
from reverse_wordle.kernels.arrays import Flags


class Turn(NamedTuple):
    word: str
    row: str


def parse_row(written: str) -> str:
    row = typed_row(written)
    if row is None:
        raise InputError(f"{excerpt(written)} is not five colours. Type g, y and b, as in gybbb, or squares.")
    return row


def parse_turn(written: str, words: WordList) -> Turn:
    parts = re.split(r"[=:\s]+", written.strip(), maxsplit=1)
    if len(parts) != 2:
        raise InputError(f"{excerpt(written)} is not a guess with its colours, such as crane=bybbg.")
    return Turn(words.words[words.find(parts[0])], parse_row(parts[1]))


def parse_turns(written: Sequence[str], words: WordList) -> list[Turn]:
    return [parse_turn(part, words) for each in written for part in each.split(",") if part.strip()]


def fitting_words(words: WordList, turns: Sequence[Turn]) -> Flags:
    """The words that give all these colours. If there are none, the error names the row at fault."""
    guesses = words.letters[:, np.array([words.index[turn.word] for turn in turns], int)]
    fits = pattern_table(guesses, words.letters) == np.array([PATTERN[turn.row] for turn in turns])
    fitting = np.asarray(fits.all(axis=1))
    if fitting.any():
        return fitting
    names = [f"row {number} ({turn.word}={turn.row})" for number, turn in enumerate(turns, 1)]
    if not fits.any(axis=0).all():
        raise InputError(f"No word gives the colours of {names[int(fits.any(axis=0).argmin())]}.")
    # A row is a suspect if the others agree without it.
    suspects = [name for row, name in enumerate(names) if np.delete(fits, row, axis=1).all(axis=1).any()]
    breaking = names[int(np.logical_and.accumulate(fits, axis=1).any(axis=0).argmin())]
    raise InputError(f"No word fits these colours. Check {' or '.join(reversed(suspects)) or breaking}.")
