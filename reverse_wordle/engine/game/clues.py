"""Guesses with their colours, and the words that fit them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.parse.blocks import typed_row
from reverse_wordle.engine.game.checks import pairs
from reverse_wordle.engine.game.patterns import PATTERN, ROW
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Patterns

# Costs of a mistyped colour, with no data to fit them to. Tiles start grey, so a missed one is the likeliest.
_LEFT_GREY, _WRONG_COLOUR = 1.0, 1.5
_SUSPECTS = 3


class Turn(NamedTuple):
    word: str
    row: str


def checked_row(written: object) -> str:
    row = typed_row(written) if isinstance(written, str) else None
    if row is None:
        shown = excerpt(str(written))
        raise InputError(f"{shown} is not five colours. Type g, y and b, as in gybbb, or squares.")
    return row


def checked_turns(played: object, words: WordList) -> tuple[Turn, ...]:
    given = pairs(played, "played", '[("crane", "bybbg")]')
    return tuple(Turn(words.accepted(word), checked_row(row)) for word, row in given)


class ContradictionError(InputError):
    """No word gives these turns. `rows` are the numbers, from 1, of those that may be mistyped."""

    def __init__(self, message: str, rows: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.rows = list(rows)


def fitting_words(words: WordList, turns: Sequence[Turn]) -> Flags:
    """The words that give all these colours."""
    patterns = pattern_table(words.letters_of([turn.word for turn in turns]), words.letters)
    fits = patterns == np.array([PATTERN[turn.row] for turn in turns])
    if (fitting := np.asarray(fits.all(axis=1))).any():
        return fitting
    names = [f"row {number} ({turn.word}={turn.row})" for number, turn in enumerate(turns, 1)]
    if not fits.any(axis=0).all():
        row = int(fits.any(axis=0).argmin())
        raise ContradictionError(f"No word gives the colours of {names[row]}.", [row + 1])
    suspects = _suspects(turns, patterns)
    advice = " or ".join(" and ".join(names[row] for row in rows) for rows in suspects)
    numbers = sorted({row + 1 for rows in suspects for row in rows})
    raise ContradictionError(f"No word fits these colours. Check {advice}.", numbers)


def _suspects(turns: Sequence[Turn], patterns: Patterns) -> list[tuple[int, ...]]:
    """The sets of rows where one mistyped colour, or else the fewest, would explain it, likeliest first."""
    costs = np.array([[_slips(turn.row, row) for row in ROW] for turn in turns])
    slips = np.column_stack([costs[at, patterns[:, at]] for at in range(len(turns))])
    totals = slips.sum(axis=1)
    count = np.count_nonzero(totals <= max(totals.min(), _WRONG_COLOUR))
    nearest = np.argsort(totals, kind="stable")[:count]
    return list(dict.fromkeys(tuple(np.flatnonzero(slips[word]).tolist()) for word in nearest))[:_SUSPECTS]


def _slips(typed: str, true: str) -> float:
    wrong = (mark for mark, meant in zip(typed, true, strict=True) if mark != meant)
    return sum(_LEFT_GREY if mark == "b" else _WRONG_COLOUR for mark in wrong)
