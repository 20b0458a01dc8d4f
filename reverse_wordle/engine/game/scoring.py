"""Scoring guesses against answers."""

import hashlib
from functools import lru_cache

import numpy as np

from reverse_wordle.engine.game.patterns import PATTERNS, ROW
from reverse_wordle.engine.game.words import WordList, encode
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Letters, Patterns
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.scoring import add_pattern_weights, score_all
from reverse_wordle.system import cache, progress

_QUICK = 2000  # words; a shorter list is tabulated before anyone wonders
_CHUNK = 256  # answers whose patterns are held at once


def pattern_table(guesses: Letters, answers: Letters) -> Patterns:
    """The pattern of every guess against every answer, indexed [answer, guess]."""
    guesses, answers = np.ascontiguousarray(guesses), np.ascontiguousarray(answers)
    table = np.empty((answers.shape[1], guesses.shape[1]), np.uint8)
    in_parallel(
        lambda start, stop: score_all(guesses, answers, start, table[start:stop]), len(table), grain=64
    )
    return table


def pattern_weights(words: WordList, weights: Floats) -> Floats:
    """For three sets of word weights, the total of the guesses that give each pattern against each answer.

    `weights` is [word, set], and the result is [answer, pattern, set].
    """
    if len(words) > _QUICK:
        progress.announce("Tabulating this word list. This happens once.")
    sums = np.zeros((len(words), PATTERNS, weights.shape[1]), np.float32)

    def work(start: int, stop: int) -> None:
        for first in range(start, stop, _CHUNK):
            part = slice(first, min(first + _CHUNK, stop))
            add_pattern_weights(pattern_table(words.letters, words.letters[:, part]), weights, sums[part])

    in_parallel(work, len(words), grain=_CHUNK)
    return sums


@lru_cache(maxsize=4)
def possible_patterns(words: WordList) -> Flags:
    """Whether any guess gives each pattern against each answer. Shape: [pattern, answer]."""
    name = f"possible-{hashlib.sha256(words.letters.tobytes()).hexdigest()[:20]}.table"
    if (stored := cache.load(name)) is None:
        table = pattern_weights(words, np.ones((len(words), 3), np.float32))[:, :, 0].T > 0
        cache.store(name, (stored := memoryview(np.packbits(table).tobytes())).tobytes())
    bits = np.unpackbits(np.frombuffer(stored, np.uint8), count=PATTERNS * len(words))
    return bits.view(bool).reshape(PATTERNS, -1)


def score(guess: str, answer: str) -> str:
    letters = encode([guess, answer])
    return ROW[int(pattern_table(letters[:, :1], letters[:, 1:])[0, 0])]
