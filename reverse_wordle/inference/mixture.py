"""The one model of where a grid comes from. docs/how-it-works.md states it.

A grid is an honest game of the day's word, an assisted one, a copy of an earlier grid or of its later rows,
or a fake: a game of another word, or made up. Every chance here is a ratio to the grid's chance as a fake.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from reverse_wordle.inference.evidence import Evidence
from reverse_wordle.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.model.parameters import MixtureWeights

# An ordinary day's shares are fitted. No data has spoilt days, so these say what we choose to withstand, and
# their odds only decide how many grids it takes to notice: a share of the grids, and how often that happens.
_SPOILT_BY_FAKES = ((0.1, 0.04), (0.3, 0.015), (0.6, 0.005))
_SPOILT_BY_COPIES = ((0.6, 0.05),)


class Ratios(NamedTuple):
    """Each is [word, grid]."""

    honest: Floats
    assisted: Floats  # the rows suit the word, but do not follow from each other
    copied: Floats
    first_rows: Floats  # no ratio: the chance of the first row

    def of(self, words: Ints | slice, grids: int | None = None) -> "Ratios":
        return Ratios(*(each[words, :grids] for each in self))

    def played(self, shares: MixtureWeights) -> Floats:
        return (1 - shares.assisted) * self.honest + shares.assisted * self.assisted


class Scenario(NamedTuple):
    fake: float
    copied: float
    log_odds: float


def scenarios(shares: MixtureWeights) -> list[Scenario]:
    """Kinds of day, the ordinary one first."""
    fakes, copies = (
        [(ordinary, 1 - sum(odds for _, odds in spoilt)), *spoilt]
        for ordinary, spoilt in [(shares.fake, _SPOILT_BY_FAKES), (shares.copied, _SPOILT_BY_COPIES)]
    )
    return [Scenario(fake[0], copy[0], np.log(fake[1] * copy[1])) for fake, copy in product(fakes, copies)]


def copy_ratios(evidence: Evidence, first_rows: Floats) -> Floats:
    """Half of the copies are whole, and half follow the player's own first row."""
    whole, ending = (
        np.nan_to_num(each / 2 / evidence.fake).astype(first_rows.dtype)
        for each in (evidence.same_grid, evidence.same_ending)
    )
    return np.asarray(whole + ending * first_rows)


def _parts(played: Floats, copied: Floats, scenario: Scenario) -> tuple[Floats, Floats, Floats]:
    copying = np.where(np.arange(played.shape[-1]), scenario.copied, 0).astype(
        played.dtype
    )  # the first is no copy
    return (1 - copying) * (1 - scenario.fake) * played, copying * copied, (1 - copying) * scenario.fake


def log_terms(played: Floats, copied: Floats, scenario: Scenario) -> Floats:
    """[word, grid]"""
    as_played, as_copy, as_fake = _parts(played, copied, scenario)
    return np.asarray(np.log(as_played + as_copy + as_fake))


def _by_scenario(played: Floats, copied: Floats, shares: MixtureWeights) -> Floats:
    return np.array(
        [log_terms(played, copied, each).sum(axis=-1) + each.log_odds for each in scenarios(shares)]
    )


def log_likelihood(played: Floats, copied: Floats, shares: MixtureWeights) -> Floats:
    """[word]: the log likelihood of all the grids."""
    return np.asarray(np.logaddexp.reduce(_by_scenario(played, copied, shares), axis=0))


class Origins(NamedTuple):
    """[grid]: the probability of each."""

    played: Floats
    copied: Floats
    fake: Floats


def origins(played: Floats, copied: Floats, shares: MixtureWeights) -> Origins:
    """Under one word, on the kind of day that then explains the grids best."""
    parts = _parts(played, copied, likeliest_scenario(played, copied, shares))
    return Origins(*(part / sum(parts) for part in parts))


def likeliest_scenario(played: Floats, copied: Floats, shares: MixtureWeights) -> Scenario:
    return scenarios(shares)[_by_scenario(played, copied, shares).argmax()]


def is_fake(played: Floats, scenario: Scenario) -> Flags:
    """Likelier fake than played. A copy of a fake is one too."""
    return np.asarray((1 - scenario.fake) * played < scenario.fake)
