"""Refit data/transfer.tsv to the bundled English model: python scripts/build_transfer.py"""

from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.engine.model.players import log_weights
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.engine.model.traits import transfer_traits

TARGET = Path(__file__).parent.parent / "data" / "transfer.tsv"
TRAITS = transfer_traits(load_words())


def fitted(table: Floats) -> Floats:
    """The weights of the traits under which this table's words are likeliest."""
    played = np.exp(table - log_total(table)) @ TRAITS

    def loss(weights: Floats) -> tuple[float, Floats]:
        total = log_total(logs := TRAITS @ weights)
        return total - played @ weights, np.exp(logs - total) @ TRAITS - played

    return minimize(loss, np.zeros(TRAITS.shape[1]), jac=True).x


# Openers are the early ones: no other game has a WordleBot to recommend some.
tables = log_weights(load_words(), load_parameters(), early=True).astype(float)
np.savetxt(TARGET, list(map(fitted, tables)), "%.3f", "\t", header="A line a table, a column a trait.")
