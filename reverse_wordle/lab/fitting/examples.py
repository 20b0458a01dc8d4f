"""Examples of the moves that people make: seen in whole games, or sampled from those that give a grid."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, Share
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Ints
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import FEATURES, GAME_SIZE, KIND_AT, KINDS, Model
from reverse_wordle.engine.kernels.playing import describe_games
from reverse_wordle.engine.model.layout import new_scratch
from reverse_wordle.engine.model.sampling import as_grids, likely_games, patterns_of
from reverse_wordle.lab.datasets import TypedGame
from reverse_wordle.lab.fitting.classifier import TrainingSet

_GAMES_FOLLOWED = 48


class Examples(NamedTuple):
    games: Ints
    patterns: Ints
    hard: Flags
    answer: int | None = None  # if all the games have the same


def seen_games(words: WordList, games: Sequence[TypedGame]) -> Examples:
    games = [game for game in games if all(word in words.index for word in game.words)]
    typed = np.full((len(games), GAME_SIZE), -1, np.int32)
    for row, game in zip(typed, games, strict=True):
        row[: len(game.words)] = [words.index[word] for word in game.words]
    return Examples(typed, patterns_of([game.rows for game in games]), np.zeros(len(games), bool))


def drawn_games(
    model: Model, shares: Sequence[Share], answers: Sequence[int], random: np.random.Generator
) -> Examples:
    grids = as_grids(shares)._replace(seeds=random.integers(2**63, size=len(shares), dtype=np.uint64))
    draws = random.random(len(shares))
    drawn = np.full((len(shares), GAME_SIZE), -1, np.int32)

    def work(start: int, stop: int) -> None:
        for grid in range(start, stop):
            games, probabilities, *_ = likely_games(model, grids, grid, answers[grid], _GAMES_FOLLOWED)
            if len(games):
                drawn[grid] = games[np.searchsorted(probabilities.cumsum()[:-1], draws[grid])]

    in_parallel(work, len(shares))
    found = drawn[:, 0] >= 0
    answer = answers[0] if len(set(answers)) == 1 else None
    return Examples(drawn[found], grids.patterns[found], grids.hard[found], answer)


def training_set(model: Model, examples: Examples) -> TrainingSet:
    """The classifier's examples from these games. It also writes the kind of each move into the games."""
    games, patterns, hard, _ = examples
    features = np.zeros((len(games), MAX_ROWS, FEATURES), np.float32)
    open_kinds = np.zeros((len(games), MAX_ROWS, KINDS), bool)
    describe_games(model, new_scratch(model), games, patterns, hard, features, open_kinds)
    described = np.asarray(open_kinds.any(axis=2))
    patterns[:, 1:][~described[:, 1:]] = -1
    return TrainingSet(features[described], open_kinds[described], games[:, KIND_AT:][described])
