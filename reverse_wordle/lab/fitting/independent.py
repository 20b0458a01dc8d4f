"""Fitting the cheap model to simulated games, so that it shortlists the words that the full model likes."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.model.independent import COEFFICIENTS, INDEPENDENT, STEP, terms

_GAMES = 12_000
_LINE_UP = 24  # each game's true answer stands first, beside the answers of other games


def row_coefficients(table: Ints, answers: Ints, patterns: Ints) -> Floats:
    line_ups = answers[np.arange(_GAMES)[:, None] + np.arange(_LINE_UP)]
    grid, line, coefficient = terms(patterns[:_GAMES])
    features = np.zeros((_GAMES, COEFFICIENTS, _LINE_UP), np.float32)
    np.add.at(features, (grid, coefficient), table[line[:, None], line_ups[grid]] * STEP)
    flat = features.transpose(0, 2, 1).reshape(-1, COEFFICIENTS).astype(float)

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        logs = log_softmax((flat @ coefficients).reshape(_GAMES, _LINE_UP), axis=1)
        error = np.exp(logs)
        error[:, 0] -= 1
        return coefficients @ coefficients - logs[:, 0].sum(), 2 * coefficients + error.ravel() @ flat

    return np.asarray(minimize(loss, INDEPENDENT / 2, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x)
