"""Training the classifier that weighs the kinds of move, on moves seen in games or sampled from grids."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, Share
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import (
    FEATURES,
    FRESH,
    GAME_SIZE,
    HARD_KINDS,
    IS_HARD,
    KIND_AT,
    KINDS,
    Model,
)
from reverse_wordle.engine.kernels.playing import describe_games
from reverse_wordle.engine.model.sampling import as_grids, likely_games, new_scratch, patterns_of
from reverse_wordle.lab.datasets import TypedGame

_UNITS = 32
_BATCH = 512
_DECAY = 1e-4


class TrainingSet(NamedTuple):
    features: Floats
    open_kinds: Flags
    made: Ints


def first_classifier(random: np.random.Generator) -> tuple[Floats, Floats]:
    """Initial layers that mostly fit the clues, often try fresh letters, and never stray in hard mode."""
    hidden = np.vstack([random.normal(0, 0.2, (FEATURES, _UNITS)), np.zeros(_UNITS)])
    output = np.zeros((KINDS, _UNITS + 1))
    output[1:, -1] = -3
    output[FRESH, -1] = -2
    hidden[:, 0] = 0
    hidden[IS_HARD, 0] = 2
    output[HARD_KINDS:, 0] = -3
    return hidden, output


def _with_bias(values: Floats) -> Floats:
    return np.column_stack([values, np.ones(len(values), np.float32)])


def trained(
    hidden: Floats, output: Floats, moves: TrainingSet, steps: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """The layers after minimising the cross-entropy with Adam, at a learning rate that decays to zero."""
    inputs = _with_bias(moves.features)
    layers = [hidden.astype(np.float32), output.astype(np.float32)]
    means = [np.zeros_like(layer) for layer in layers]
    squares = [np.zeros_like(layer) for layer in layers]
    for step in range(1, steps + 1):
        batch = random.integers(len(inputs), size=_BATCH)
        units = _with_bias((inputs[batch] @ layers[0]).clip(0))
        logits = np.where(moves.open_kinds[batch], units @ layers[1].T, np.float32(-1e9))
        error = np.exp(logits - logits.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(_BATCH), moves.made[batch]] -= 1
        slopes = [inputs[batch].T @ ((error @ layers[1]) * (units > 0))[:, :-1], error.T @ units]
        rate = 0.01 * (1 - step / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            slope = slope / _BATCH + _DECAY * layer
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
    return layers[0], layers[1]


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
