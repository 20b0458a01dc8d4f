"""Examples of the moves that people make: seen in whole games, or drawn from the games behind a grid."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import Share
from reverse_wordle.arrays import Flags, Ints
from reverse_wordle.datasets import Game
from reverse_wordle.fitting.network import Moves
from reverse_wordle.jit import in_parallel
from reverse_wordle.kernels.moves import FEATURES, GAME_SIZE, KIND_AT, KINDS, Model
from reverse_wordle.kernels.playing import describe_games
from reverse_wordle.model.games import as_grids, likely_games, row_numbers
from reverse_wordle.model.layout import new_desk
from reverse_wordle.words import WordList

_GAMES_FOLLOWED = 48


class Examples(NamedTuple):
    games: Ints
    rows: Ints
    hard: Flags
    answer: int | None = None  # if all the games have the same


def seen_games(words: WordList, games: Sequence[Game]) -> Examples:
    games = [game for game in games if all(word in words.index for word in game.words)]
    typed = np.full((len(games), GAME_SIZE), -1, np.int32)
    for row, game in zip(typed, games, strict=True):
        row[: len(game.words)] = [words.index[word] for word in game.words]
    return Examples(typed, row_numbers([game.rows for game in games]), np.zeros(len(games), bool))


def drawn_games(
    model: Model, shares: Sequence[Share], answers: Sequence[int], random: np.random.Generator
) -> Examples:
    grids = as_grids(shares)._replace(seeds=random.integers(2**63, size=len(shares), dtype=np.uint64))
    draws = random.random(len(shares))
    drawn = np.full((len(shares), GAME_SIZE), -1, np.int32)

    def work(start: int, stop: int) -> None:
        for grid in range(start, stop):
            games, probabilities = likely_games(model, grids, grid, answers[grid], _GAMES_FOLLOWED)
            if len(games):
                drawn[grid] = games[np.searchsorted(probabilities.cumsum()[:-1], draws[grid])]

    in_parallel(work, len(shares))
    found = drawn[:, 0] >= 0
    return Examples(
        drawn[found], grids.rows[found], grids.hard[found], answers[0] if len(set(answers)) == 1 else None
    )


def moves_in(model: Model, examples: Examples) -> Moves:
    """Also writes the kind of each move into the games."""
    games, rows, hard, _ = examples
    features = np.zeros((len(games), 6, FEATURES), np.float32)
    open_kinds = np.zeros((len(games), 6, KINDS), bool)
    describe_games(model, new_desk(model), games, rows, hard, features, open_kinds)
    described = np.asarray(open_kinds.any(axis=2))
    rows[:, 1:][~described[:, 1:]] = -1
    return Moves(features[described], open_kinds[described], games[:, KIND_AT:][described])
