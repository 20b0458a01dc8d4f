"""What a player knows before a guess. A strategy is a function from this to a word."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.patterns import PATTERNS
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Letters, Patterns
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.scoring import split_costs

Rule = Callable[[Letters, Letters], Patterns]


@dataclass(frozen=True, eq=False)
class Position:
    """Strategies of your own may rely on `turns`, `hard`, `candidates` and `guesses`."""

    turns: tuple[Turn, ...]  # each with its `word` and its `row`, such as "bybbg"
    hard: bool
    words: WordList
    pool: Ints  # the candidates
    weights: Ints  # how likely each is, in whole numbers
    legal: Ints  # the words that may be played
    rule: Rule = pattern_table

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The likely answers that fit every clue, the likeliest first."""
        return tuple(self.words.words[index] for index in self.pool)

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """The words that may be played."""
        return tuple(self.words.words[index] for index in self.legal)

    @property
    def must_hit(self) -> bool:
        """Whether nothing is gained by a guess that cannot win."""
        is_clear = bool(self.weights[0] > 2 * self.weights[1:].sum())
        return is_clear or len(self.pool) <= 2 or len(self.turns) >= MAX_ROWS - 1

    def patterns(self, guesses: Ints) -> Patterns:
        """The patterns of these guesses against the candidates. Shape: [candidate, guess]."""
        return self.rule(self.words.letters.take(guesses, axis=1), self.words.letters.take(self.pool, axis=1))


Strategy = Callable[[Position], str]


def keeping_hard_mode(letters: Letters, guesses: Ints, word: Letters, row: str) -> Ints:
    """Those of the guesses that keep this turn's greens and reuse the letters that it revealed."""
    typed = word.tolist()
    others = letters.take(guesses, axis=1)
    revealed = [letter for letter, mark in zip(typed, row, strict=True) if mark != "b"]
    keeps = np.ones(len(guesses), bool)
    for place, mark in enumerate(row):
        if mark == "g":
            keeps &= others[place] == typed[place]
        elif mark == "y":
            keeps &= (others == typed[place]).sum(axis=0, dtype=np.uint8) >= revealed.count(typed[place])
    return guesses[keeps]


def costs_of_splits(patterns: Patterns, answers: Ints, guesses: Ints, weights: Ints, costs: Floats) -> Floats:
    out = np.empty(len(guesses))

    def work(start: int, stop: int) -> None:
        sizes = np.zeros(PATTERNS, np.int64)
        split_costs(patterns, answers, guesses[start:stop], weights, costs, sizes, out[start:stop])

    in_parallel(work, len(guesses), grain=1 + 300_000 // len(answers))
    return out
