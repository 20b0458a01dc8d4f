"""A day's grids as evidence, with everything about them that does not depend on the answer."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, Share
from reverse_wordle.engine.game.patterns import MISSES
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.model.parameters import Parameters
from reverse_wordle.engine.model.sampling import as_grids, some_grids

MOST_GRIDS = 150  # far more than it takes to be sure


class Evidence(NamedTuple):
    """The grids are shuffled independently of the input's order, so that the first ones are a fair sample."""

    shares: list[Share]
    grids: Grids
    fake: Floats  # P(grid | it is not a game of this day's word)
    realism: Floats  # the grid's chance as a game of another word, divided by its chance as a fake
    same_grid: Floats  # the fraction of earlier grids that it repeats; NaN for the first
    same_ending: Floats  # the same fraction, comparing only the rows after the first

    def first(self, count: int) -> "Evidence":
        part = slice(count)
        return Evidence(self.shares[part], some_grids(self.grids, part), *(each[part] for each in self[2:]))


def canonical_order(shares: Sequence[Share]) -> list[int]:
    """Indices sorted by rows, hard mode and player. One sort by all three would hold a tuple per share."""
    order = sorted(range(len(shares)), key=lambda at: shares[at].player or "")
    order.sort(key=lambda at: shares[at].hard)
    order.sort(key=lambda at: shares[at].rows)
    return order


def evidence_of(shares: Sequence[Share], with_habits: Grids | None, parameters: Parameters) -> Evidence:
    # A first-guess win is mostly a cheat, and says something only of a player whose opener we know.
    telling = [
        at
        for at in canonical_order(shares)
        if len(shares[at].rows) > 1 or (with_habits is not None and with_habits.favour[at, 0, 0] > 0.5)
    ]
    order = random.Random(0).sample(telling, min(len(telling), MOST_GRIDS))
    kept = [shares[at] for at in order]
    grids = as_grids(kept) if with_habits is None else some_grids(with_habits, np.array(order, int))
    other_word, made_up = fake_chances(grids.patterns, parameters)
    fake = (1 - parameters.mixture.made_up) * other_word + parameters.mixture.made_up * made_up
    realism = (other_word / fake).astype(np.float32)
    first_rows = np.exp(parameters.junk_chain[0, 0, grids.patterns[:, 0]])
    fake *= 1 - grids.same_opener + grids.same_opener / first_rows
    same_grid = _repeats([share.rows for share in kept])
    same_ending = _repeats([share.rows[1:] for share in kept])
    return Evidence(kept, grids, fake, realism, same_grid, same_ending)


def subset(evidence: Evidence, which: Flags, parameters: Parameters) -> Evidence:
    shares = [share for share, wanted in zip(evidence.shares, which, strict=True) if wanted]
    return evidence_of(shares, some_grids(evidence.grids, which), parameters)


def _repeats(values: Sequence[Hashable]) -> Floats:
    seen = Counter[Hashable]()
    fractions = []
    for earlier, value in enumerate(values):
        fractions.append(seen[value] / earlier if earlier else np.nan)
        seen[value] += 1
    return np.array(fractions)


def fake_chances(patterns: Ints, parameters: Parameters) -> tuple[Floats, Floats]:
    """Each grid's chance as a game of some other word, and as random rows."""
    previous = np.column_stack([np.zeros(len(patterns), int), patterns[:, :-1]])
    steps = parameters.junk_chain[np.arange(MAX_ROWS).clip(max=2), previous, patterns].astype(float)
    other_word = np.exp(np.where(patterns >= 0, steps, 0).sum(axis=1))
    return other_word, float(len(MISSES)) ** (1 - (patterns >= 0).sum(axis=1)) / (MAX_ROWS - 1)
