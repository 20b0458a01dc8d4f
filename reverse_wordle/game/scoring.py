"""Scoring guesses against answers."""

import numpy as np

from reverse_wordle.game.patterns import ROW
from reverse_wordle.game.words import encode
from reverse_wordle.kernels.arrays import Letters, Patterns
from reverse_wordle.kernels.jit import in_parallel
from reverse_wordle.kernels.scoring import score_all


def pattern_table(guesses: Letters, answers: Letters) -> Patterns:
    """The pattern of every guess against every answer, indexed [answer, guess]."""
    guesses, answers = np.ascontiguousarray(guesses), np.ascontiguousarray(answers)
    table = np.empty((answers.shape[1], guesses.shape[1]), np.uint8)
    in_parallel(
        lambda start, stop: score_all(guesses, answers, start, table[start:stop]), len(table), grain=64
    )
    return table


def score(guess: str, answer: str) -> str:
    letters = encode([guess, answer])
    return ROW[int(pattern_table(letters[:, :1], letters[:, 1:])[0, 0])]
