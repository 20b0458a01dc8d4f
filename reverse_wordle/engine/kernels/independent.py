"""The cheap model, in which rows do not depend on each other."""

import numpy as np

from reverse_wordle.engine.kernels.arrays import Floats, Patterns
from reverse_wordle.engine.kernels.jit import INTERPRETED, kernel


@kernel
def add_pattern_weights(patterns: Patterns, weights: Floats, out: Floats) -> None:
    """Add to out[answer, pattern, table] the weights[word, table] of the words that give that pattern."""
    for answer in range(patterns.shape[0]):
        if INTERPRETED:
            np.add.at(out[answer], patterns[answer], weights)
            continue
        for word in range(patterns.shape[1]):
            pattern = patterns[answer, word]
            out[answer, pattern, 0] += weights[word, 0]
            out[answer, pattern, 1] += weights[word, 1]
            out[answer, pattern, 2] += weights[word, 2]
