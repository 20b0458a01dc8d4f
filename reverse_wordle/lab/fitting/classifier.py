"""Training the small classifier that weighs the kinds of move."""

from typing import NamedTuple

import numpy as np

from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.moves import FEATURES, FRESH, HARD_KINDS, IS_HARD, KINDS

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
    means, squares = [np.zeros_like(layer) for layer in layers], [np.zeros_like(layer) for layer in layers]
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
