"""Guesses with their colours, and the words that fit them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.parse.blocks import typed_row
from reverse_wordle.game.checks import pairs
from reverse_wordle.game.patterns import PATTERN
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.game.words import WordList
from reverse_wordle.kernels.arrays import Flags


class Turn(NamedTuple):
    word: str
    row: str


def checked_row(written: object) -> str:
    row = typed_row(written) if isinstance(written, str) else None
    if row is None:
        raise InputError(
            f"{excerpt(str(written))} is not five colours. Type g, y and b, as in gybbb, or squares."
        )
    return row


def checked_turns(played: object, words: WordList) -> tuple[Turn, ...]:
    given = pairs(played, "played", '[("crane", "bybbg")]')
    return tuple(Turn(words.accepted(word), checked_row(row)) for word, row in given)


def fitting_words(words: WordList, turns: Sequence[Turn]) -> Flags:
    """The words that give all these colours. If there are none, the error names the row at fault."""
    guesses = words.letters_of([turn.word for turn in turns])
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
