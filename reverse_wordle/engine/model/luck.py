"""Luck: the guesses that a game's colours saved, against the colours that could have come.

The value of a position is the number of guesses that good play still needs. A turn's luck is the mean value
after its guess, over the answers still possible, minus the value after the real colours. Luck
averages zero for everyone only if we know all that a player could, so the answers are weighed by past ones.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.patterns import PATTERNS
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Letters
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import Model
from reverse_wordle.engine.kernels.particles import SKILL, Grids
from reverse_wordle.engine.kernels.values import Answers, Workspace, turn_values
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.parameters import Parameters
from reverse_wordle.engine.model.prior import log_prior
from reverse_wordle.engine.model.sampling import LikelyGames, likely_games

# A position's value is 1, plus these times: the chance that its likeliest word is wrong, its entropy in bits,
# and the square of that. scripts/fit_values.py fits them to the entropy strategy's games.
VALUE_COEFFICIENTS = np.array([0.9391, 0.0659, 0.005])
MOST_ANSWERS = 4000  # in English they hold over 99% of the prior
# Real players' long games hold more weak guesses than the model expects, so from squares their luck comes
# out too high, by this much for each row after the second. benchmarks/luck.py fits it.
OVERRATED = 0.023


class Rating(NamedTuple):
    luck: float
    error: float  # the standard deviation over the games that could give the grid
    values: Floats  # for each turn, the mean value after its guess and the real one

    def costs(self) -> tuple[float, float, float]:
        """The value after the opener, and what the second turn and the rest lost against good play."""
        later = 1 + self.values[1:, 0] - self.values[:-1, 1]
        return float(self.values[0, 0]), float(later[:1].sum()), float(later[1:].sum())

    def within(self, score: int) -> "Rating":
        """No choices are said to take fewer guesses than 1, or more than a lost game counts."""
        return self._replace(luck=min(max(self.luck, 1 - score), MAX_ROWS + 1 - score))


class Puzzle(NamedTuple):
    """What is needed to rate turns against one answer."""

    words: WordList
    answer: int
    answers: Answers  # the possible ones, and the real one first

    def values(self, guesses: Letters, games: Ints, played: int = 0) -> Floats:
        """For each game and turn, the mean value after its guess and the real one."""
        answers = self.answers
        size = len(self.answers.weights)
        guesses, games = np.ascontiguousarray(guesses), np.ascontiguousarray(games, np.int64)
        out = np.empty((*games.shape, 2))

        def work(start: int, stop: int) -> None:
            alive = np.empty((MAX_ROWS + 1, size), np.int64)
            counts = np.full(MAX_ROWS + 1, size)
            alive[0] = np.arange(size)
            space = Workspace(alive, counts, np.empty(size, np.uint8), np.empty((PATTERNS, 3)))
            part = slice(start, stop)
            turn_values(guesses, games[part], answers, played, VALUE_COEFFICIENTS, space, out[part])

        in_parallel(work, len(games), grain=500)
        return out


def answer_weights(
    words: WordList, parameters: Parameters, day: int | None, used: Ints | None = None
) -> Floats:
    """How likely each word is. With the `used` ones of `History.before`, for somebody who remembers those."""
    return np.exp(log_prior(words, parameters, day, used)).astype(float)


def puzzles_of(words: WordList, weights: Floats, answers: Iterable[int]) -> list[Puzzle]:
    """Before the first guess. The real answer is among the possible ones, however unlikely it was."""
    likely = likeliest(weights, MOST_ANSWERS)
    return [puzzle_among(words, likely, weights, answer) for answer in answers]


def puzzle_among(words: WordList, likely: Ints, weights: Floats, answer: int) -> Puzzle:
    """`weights` has one for every word of the list."""
    pool = np.append(answer, likely[likely != answer])
    chances = weights[pool]
    possible = Answers(words.letters.take(pool, axis=1), chances, chances * np.log2(chances))
    return Puzzle(words, answer, possible)


def rating_of_words(puzzle: Puzzle, typed: Sequence[str]) -> Rating:
    values = puzzle.values(puzzle.words.letters_of(typed), np.arange(len(typed))[None])[0]
    return Rating(float((values[:, 0] - values[:, 1]).sum()), 0.0, values)


def games_to_rate(model: Model, grid: Grids, answer: int, particles: int) -> LikelyGames:
    """Without the player's skill, which would change what is likely, and so feed on a lucky streak."""
    leanings = grid.leanings.copy()
    leanings[..., SKILL] = 0
    return likely_games(model, grid._replace(leanings=leanings), 0, answer, particles)


def rating_of_games(puzzle: Puzzle, likely: LikelyGames) -> Rating | None:
    """The mean over the games that could give a grid, or None if the model found none."""
    if not len(likely.games):
        return None
    games = likely.games[:, : np.count_nonzero(likely.games[0, :MAX_ROWS] >= 0)]
    order = np.lexsort(games.T[::-1])
    values = puzzle.values(puzzle.words.letters, games[order])
    chances = likely.probabilities[order]
    lucks = values.sum(axis=1) @ [1, -1]
    mean = float(chances @ lucks)
    error = float(chances @ (lucks - mean) ** 2) ** 0.5
    return Rating(
        mean - OVERRATED * max(games.shape[1] - 2, 0), error, np.einsum("g,gtv->tv", chances, values)
    )
