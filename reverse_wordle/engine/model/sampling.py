"""The player model's three uses: the chance of grids, finding the games behind one, and playing."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, Rows, Share
from reverse_wordle.engine.game.patterns import PATTERN, ROW
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import GAME_SIZE, Model
from reverse_wordle.engine.kernels.particles import (
    ANY_OPENER,
    FAVOURITES,
    SKILL,
    VOCABULARY,
    Grids,
    games_behind,
    grid_chances,
)
from reverse_wordle.engine.kernels.playing import play_games
from reverse_wordle.engine.model.layout import new_particles, new_scratch


def patterns_of(grids: Sequence[Rows]) -> Ints:
    padded = [[*map(PATTERN.__getitem__, rows), *[-1] * (MAX_ROWS - len(rows))] for rows in grids]
    return np.array(padded, np.int32).reshape(-1, MAX_ROWS)


def rows_of(numbers: Ints) -> Rows:
    return tuple(ROW[pattern] for pattern in numbers if pattern >= 0)


def as_grids(shares: Sequence[Share]) -> Grids:
    """The shares as arrays. Each grid seeds its own draws, so other grids never change its estimate."""
    seeds = [zlib.crc32("".join(share.rows).encode()) << 20 for share in shares]
    return Grids(
        patterns=patterns_of([share.rows for share in shares]),
        hard=np.array([share.hard for share in shares], bool),
        seeds=np.array(seeds, np.uint64),
        has_habits=np.zeros(len(shares), bool),
        favourites=np.zeros((len(shares), 2, FAVOURITES), np.int32),
        favour=np.zeros((len(shares), 2, FAVOURITES)),
        after=np.full((len(shares), FAVOURITES), ANY_OPENER, np.int32),
        vocabulary=np.zeros((len(shares), VOCABULARY), np.int32),
        boosts=np.zeros((len(shares), VOCABULARY)),
        leanings=np.zeros((len(shares), MAX_ROWS, SKILL + 1)),
        same_opener=np.zeros(len(shares)),
    )


def some_grids(grids: Grids, which: slice | Ints | Flags) -> Grids:
    return Grids._make(column[which] for column in grids)


def chances(model: Model, grids: Grids, answers: Ints, size: int) -> Floats:
    """P(grid | answer), estimated with `size` particles each. Shape: [answer, grid]."""
    answers = np.ascontiguousarray(answers, np.int64)
    out = np.empty((len(answers), len(grids.hard)))

    def work(start: int, stop: int) -> None:
        part = slice(start, stop)
        grid_chances(model, new_scratch(model), new_particles(size), grids, answers[part], size, out[part])

    in_parallel(work, len(answers), grain=1 + 200 // (size * len(grids.hard) + 10))
    return out


class LikelyGames(NamedTuple):
    games: Ints  # games that give the grid; empty if the model finds none
    probabilities: Floats
    observed: Floats  # counts of each kind of move and, last, of wins; shape: [turn, kind]
    expected: Floats  # the counts that the model expected, in the same shape
    leanings: Floats  # with which it did so


def likely_games(model: Model, grids: Grids, grid: int, answer: int, size: int) -> LikelyGames:
    particles = new_particles(size)
    count = games_behind(model, new_scratch(model), particles, grids, grid, int(answer), size)
    half = np.count_nonzero(grids.patterns[grid] >= 0) % 2
    weights, (observed, expected) = particles.weights[half, :count], particles.kinds
    return LikelyGames(
        particles.games[half, :count], weights / weights.sum(), observed, expected, grids.leanings[grid]
    )


def played_games(
    model: Model, answers: Ints, hard: Flags, random: "np.random.Generator"
) -> tuple[Ints, Ints]:
    """A simulated game for each answer: its words and moves, and its rows."""
    answers = np.ascontiguousarray(answers, np.int64)
    seeds = random.integers(2**63, size=len(answers), dtype=np.uint64)
    games = np.full((len(answers), GAME_SIZE), -1, np.int32)
    rows = np.full((len(answers), MAX_ROWS), -1, np.int32)

    def work(start: int, stop: int) -> None:
        part = slice(start, stop)
        play_games(model, new_scratch(model), answers[part], hard[part], seeds[part], games[part], rows[part])

    in_parallel(work, len(answers), grain=200)
    return games, rows
