"""The chance of losing a game, by a search of the turns that are left.

A risk of zero is proved, by a way to win against every word. The search tries only the guesses that split
the words best, so any other risk may be a little too high.
"""

import numpy as np

from reverse_wordle.engine.game.patterns import ROW, WON
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Letters, Patterns
from reverse_wordle.play.position import costs_of_splits, keeping_hard_mode

# By the turns that are left. With more words than these a search takes too long, and a sure win is rare.
MOST_WORDS = (0, 0, 30, 60, 120, 250)
_TRIED = 4  # guesses in each later position


class Endgame:
    """Inside it, answers and guesses are given by their places in its table."""

    def __init__(self, words: WordList, answers: Ints, chances: Floats, guesses: Ints, *, hard: bool) -> None:
        self._guesses = guesses
        self._guess_letters = words.letters.take(guesses, axis=1)
        self._answer_letters = words.letters.take(answers, axis=1)
        self._table = pattern_table(self._guess_letters, self._answer_letters)
        self._chances = chances[answers] / chances[answers].sum()
        self._hard = hard
        self._every_answer = np.arange(len(answers))
        self._every_guess = np.arange(len(guesses))

    def risk(self, guess: Letters, turns: int) -> float:
        """After this guess, with the best play that we find. `turns` includes its own."""
        patterns = pattern_table(guess, self._answer_letters)[:, 0]
        return self._risk_of_split(self._every_answer, self._every_guess, guess[:, 0], patterns, turns)

    def splitters(self, most: int) -> Ints:
        """The words that tell the answers apart best, by their places in the word list."""
        return self._guesses[self._best_splitters(self._every_answer, self._every_guess, most)]

    def _risk_of_split(
        self, answers: Ints, legal: Ints, word: Letters, patterns: Patterns, turns: int
    ) -> float:
        risk = 0.0
        # A group with fewer words than turns is won by trying each of them.
        for pattern in np.flatnonzero(np.bincount(patterns) >= turns):
            if pattern == WON:
                continue
            kept = keeping_hard_mode(self._guess_letters, legal, word, ROW[pattern]) if self._hard else legal
            risk += self._least_risk(answers[patterns == pattern], kept, turns - 1)
        return risk

    def _least_risk(self, answers: Ints, legal: Ints, turns: int) -> float:
        least = float(np.sort(self._chances[answers])[:-turns].sum())  # by trying the likeliest
        if turns < 2:
            return least
        for guess in self._best_splitters(answers, legal, _TRIED):
            word = self._guess_letters[:, guess]
            patterns = self._table[answers, guess]
            least = min(least, self._risk_of_split(answers, legal, word, patterns, turns))
            if not least:
                break
        return least

    def _best_splitters(self, answers: Ints, legal: Ints, most: int) -> Ints:
        squares = np.arange(len(answers) + 1.0) ** 2
        crowding = costs_of_splits(self._table, answers, legal, np.ones(len(answers), np.int64), squares)
        crowding -= (self._table[answers] == WON).any(axis=0)[legal]  # a win leaves no word
        return legal[np.argsort(crowding, kind="stable")[:most]]
