"""The mixture model of where a grid comes from. docs/how-it-works.md states it.

A grid is an honest game of the day's word, an assisted one, a copy of an earlier grid or of its later rows,
or a fake: a game of another word, or made up. Every likelihood here is a ratio to the grid's as a fake.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from reverse_wordle.engine.inference.evidence import Evidence
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.model.parameters import MixtureWeights

# An ordinary day's mixture weights are fitted. No data has spoilt days, so these are what we choose to
# withstand: (fraction of the grids, prior of such a day). The prior only sets how many grids reveal one.
_SPOILT_BY_FAKES = ((0.1, 0.04), (0.3, 0.015), (0.6, 0.005))
_SPOILT_BY_COPIES = ((0.6, 0.05),)


class Ratios(NamedTuple):
    """The likelihood ratio of each origin to a fake. Each has shape [word, grid]."""

    honest: Floats
    assisted: Floats  # the rows suit the word, but do not follow from each other
    copied: Floats
    first_rows: Floats  # the plain probability of the first row, not a ratio

    def of(self, words: Ints | slice, grids: int | None = None) -> "Ratios":
        return Ratios(*(each[words, :grids] for each in self))

    def played(self, mixture: MixtureWeights) -> Floats:
        return (1 - mixture.assisted) * self.honest + mixture.assisted * self.assisted

    def log_likelihood(self, mixture: MixtureWeights) -> Floats:
        return log_likelihood(self.played(mixture), self.copied, mixture)


class Scenario(NamedTuple):
    fake: float
    copied: float
    log_odds: float


@cache
def scenarios(mixture: MixtureWeights) -> list[Scenario]:
    """The kinds of day, each with its fractions of fakes and copies. The ordinary one comes first."""
    fakes = _with_ordinary(mixture.fake, _SPOILT_BY_FAKES)
    copies = _with_ordinary(mixture.copied, _SPOILT_BY_COPIES)
    return [Scenario(fake[0], copy[0], np.log(fake[1] * copy[1])) for fake, copy in product(fakes, copies)]


def _with_ordinary(fraction: float, spoilt: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(fraction, 1 - sum(prior for _, prior in spoilt)), *spoilt]


def copy_ratios(evidence: Evidence, first_rows: Floats) -> Floats:
    """Each grid's likelihood ratio as a copy. Half of all copies are whole, half have their own first row."""
    whole = np.nan_to_num(evidence.same_grid / 2 / evidence.fake).astype(first_rows.dtype)
    ending = np.nan_to_num(evidence.same_ending / 2 / evidence.fake).astype(first_rows.dtype)
    return np.asarray(whole + ending * first_rows)


def _parts(played: Floats, copied: Floats, scenario: Scenario) -> tuple[Floats, Floats, Floats]:
    # The first grid cannot be a copy.
    copying = np.where(np.arange(played.shape[-1]), scenario.copied, 0).astype(played.dtype)
    return (1 - copying) * (1 - scenario.fake) * played, copying * copied, (1 - copying) * scenario.fake


def log_terms(played: Floats, copied: Floats, scenario: Scenario) -> Floats:
    """Each grid's log likelihood on this kind of day. Shape: [word, grid]."""
    as_played, as_copy, as_fake = _parts(played, copied, scenario)
    return np.asarray(np.log(as_played + as_copy + as_fake))


def _terms_by_scenario(played: Floats, copied: Floats, mixture: MixtureWeights) -> tuple[Floats, Floats]:
    """The log terms and the log odds, with the kinds of day along a new first axis."""
    fake, copying, log_odds = np.array(scenarios(mixture)).T.reshape(3, -1, *[1] * played.ndim)
    return log_terms(played, copied, Scenario(fake, copying, log_odds)), log_odds


def _by_scenario(played: Floats, copied: Floats, mixture: MixtureWeights) -> Floats:
    terms, log_odds = _terms_by_scenario(played, copied, mixture)
    return np.asarray(terms.sum(axis=-1) + log_odds[..., 0])


def log_likelihood(played: Floats, copied: Floats, mixture: MixtureWeights) -> Floats:
    """Each word's log likelihood of all the grids, summed over the kinds of day."""
    return np.asarray(np.logaddexp.reduce(_by_scenario(played, copied, mixture), axis=0))


def running_log_likelihoods(ratios: Ratios, mixture: MixtureWeights) -> Floats:
    """The same after the first grid, the first two, and so on. Shape: [word, grid]."""
    terms, log_odds = _terms_by_scenario(ratios.played(mixture), ratios.copied, mixture)
    return np.asarray(np.logaddexp.reduce(terms.cumsum(axis=-1) + log_odds, axis=0))


def copy_probabilities(played: Floats, copied: Floats, mixture: MixtureWeights) -> Floats:
    """Each grid's probability of being a copy, under one word and the likeliest kind of day."""
    as_played, as_copy, as_fake = _parts(played, copied, likeliest_scenario(played, copied, mixture))
    return as_copy / (as_played + as_copy + as_fake)


def likeliest_scenario(played: Floats, copied: Floats, mixture: MixtureWeights) -> Scenario:
    return scenarios(mixture)[_by_scenario(played, copied, mixture).argmax()]


def is_fake(played: Floats, scenario: Scenario) -> Flags:
    """Whether each grid is likelier a fake than a game of the word. A copy of a fake counts as one."""
    return np.asarray((1 - scenario.fake) * played < scenario.fake)
