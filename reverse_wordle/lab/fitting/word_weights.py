"""How readily people think of each word, from counts of what they typed.

A word's weight is its observed count over the count expected from the clues. The expected counts come from
simulated games, so weights and simulation are improved in turn.
"""

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.bits import BLOCK
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import TABLE_OF_TURN, TABLES, UNIT, Model
from reverse_wordle.engine.kernels.playing import add_exposure
from reverse_wordle.engine.model.layout import new_scratch
from reverse_wordle.engine.model.sampling import played_games
from reverse_wordle.lab.fitting.corpus import GuessCounts

_HARD_MODE_WEIGHT = 0.25  # above its real fraction of games, since its moves are the least ambiguous
_STEADINESS = 0.002  # shrinkage, in expected plays per game over all days: a rarely seen word moves less


def expected_plays(model: Model, games: Ints, patterns: Ints, hard: Flags) -> Floats:
    """The expected count of each word in these games. Shape: [turn, keeps hard mode or strays, word]."""
    exposure = np.zeros((MAX_ROWS, len(model.slot_words)), np.float32)
    add_exposure(model, new_scratch(model), games, patterns, hard, exposure)
    exposure *= np.repeat(model.weights * UNIT, BLOCK)
    slots = model.word_slots[TABLE_OF_TURN]
    return np.asarray(np.stack([exposure[turn][slots[turn]] for turn in range(MAX_ROWS)]) * (slots >= 0))


def _expected(model: Model, day: GuessCounts, games: int, random: np.random.Generator) -> Floats:
    hard = np.full(games, day.hard)
    expected = expected_plays(model, *played_games(model, np.full(games, day.answer), hard, random), hard)
    expected[:, :, day.answer] = 0
    return expected / games


def improved_weights(
    model: Model, log_weights: Floats, days: list[GuessCounts], games: int, seed: int
) -> Floats:
    sums: dict[int, Floats] = {}

    def work(start: int, stop: int) -> None:
        # Both kinds of table can explain a word's count, so it is split in proportion to what they expect.
        both = np.zeros((2, len(TABLES), log_weights.shape[1]))
        for number in range(start, stop):
            day = days[number]
            expected = _expected(model, day, games, np.random.default_rng([seed, number]))
            importance = _HARD_MODE_WEIGHT if day.hard else 1 - _HARD_MODE_WEIGHT
            for turn in range(1, MAX_ROWS):
                of_word = expected[turn].sum(axis=0)
                typed = day.counts[turn] * (of_word.sum() / max(day.counts[turn].sum(), 1))
                both[0, TABLE_OF_TURN[turn]] += importance * expected[turn] * (typed / (of_word + 1e-12))
                both[1, TABLE_OF_TURN[turn]] += importance * expected[turn]
        sums[start] = both

    in_parallel(work, len(days))
    typed, expected = sum(sums[start] for start in sorted(sums))  # type: ignore[misc]
    pooled = (typed.sum(axis=0) + 1e-5) / (expected.sum(axis=0) + 1e-5)
    step = np.log((typed + _STEADINESS * pooled) / (expected + _STEADINESS))
    step[0] = 0
    improved = log_weights + step.clip(-2, 2)
    return np.asarray(improved - np.logaddexp.reduce(improved, axis=1, keepdims=True))
