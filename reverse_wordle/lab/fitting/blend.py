"""Blending the counted word weights into ones that explain grids.

Weights taken straight from counts are too sharp: a word that happens to follow a popular opener on one day
looks like everyone's favourite. So each table's log weights become a fitted sum of all the counted tables
and of the words' traits. That is a dozen numbers a table, too few to remember any answer.
"""

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import HARD_KINDS, KIND_AT, TABLE_OF_TURN, TABLES, Model
from reverse_wordle.engine.model.traits import english_traits, spelling_traits
from reverse_wordle.lab.fitting.examples import Examples
from reverse_wordle.lab.fitting.word_weights import expected_plays

# Drawn words mostly repeat the model that drew them, so a plain step would be far too short.
_STRIDE = 1.8
_RIDGE = 30.0


def ingredients(words: WordList, counted: Floats) -> Floats:
    return np.column_stack([counted.T, spelling_traits(words), english_traits(words)])


def blended(model: Model, log_weights: Floats, traits: Floats, batches: list[Examples]) -> Floats:
    """One Newton step, for each table, of a Poisson regression of the words played on their traits."""
    played, expected = np.zeros((2, len(batches), *log_weights.shape))

    def work(start: int, stop: int) -> None:
        for number in range(start, stop):
            games, patterns, hard, answer = batches[number]
            game, turn = np.nonzero(patterns[:, 1:] >= 0)
            tables = TABLE_OF_TURN[turn + 1, (games[game, KIND_AT + turn + 1] >= HARD_KINDS).astype(int)]
            np.add.at(played[number], (tables, games[game, turn + 1]), 1)
            np.add.at(expected[number], TABLE_OF_TURN, expected_plays(model, games, patterns, hard))
            if answer is not None:  # thousands of wins with one word would make its traits everyone's taste
                played[number, :, answer] = expected[number, :, answer] = 0
            expected[number] *= (played[number].sum(axis=1) / (expected[number].sum(axis=1) + 1e-9))[:, None]

    in_parallel(work, len(batches))
    improved = log_weights.astype(float)
    for table in range(1, len(TABLES)):
        observed, predicted = played[:, table].sum(axis=0), expected[:, table].sum(axis=0)
        centred = traits - predicted @ traits / predicted.sum()
        curvature = (centred.T * predicted) @ centred + _RIDGE * np.eye(traits.shape[1])
        improved[table] += _STRIDE * centred @ np.linalg.solve(curvature, (observed - predicted) @ centred)
    return np.asarray(improved - np.logaddexp.reduce(improved, axis=1, keepdims=True))
