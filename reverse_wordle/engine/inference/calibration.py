"""Calibration: turning likelihoods into probabilities that come true as often as they say.

Two numbers are fitted, each as a function of a few features: the power to which the likelihood is raised, and
the doubt, which is the probability that no word of ours lies behind the grids.
"""

from typing import NamedTuple

import numpy as np

from reverse_wordle.engine.game.patterns import WON
from reverse_wordle.engine.inference.evidence import Evidence
from reverse_wordle.engine.inference.mixture import copy_probabilities
from reverse_wordle.engine.inference.shortlist import Shortlist
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.model.parameters import MixtureWeights
from reverse_wordle.engine.model.prior import log_total

SUREST = 0.9999  # no test of ours could confirm a higher probability
POWER_FEATURES, DOUBT_FEATURES = 4, 6
# These only shape features, whose weights are fitted: the grid count at which a mean counts half; two floors.
_HALF_WEIGHT, _FLOOR, _FIT = 10, 0.05, 0.3
_OWN_OPENERS = 0.8  # the crowding that an English crowd reaches by having openers of its own, as tweets did
_RIVALS = 5


class Findings(NamedTuple):
    priors: Floats  # the log priors of the shortlisted words and, last, of all others together
    log_likelihoods: Floats  # in the same order, relative to the best word's
    features: Floats  # those of the power, then those of the doubt


def findings_of(evidence: Evidence, shortlist: Shortlist, prior: Floats, mixture: MixtureWeights) -> Findings:
    priors = np.append(prior[shortlist.words], shortlist.rest_prior)
    log_likelihoods = np.append(shortlist.log_likelihoods, shortlist.rest_log_likelihood)
    return Findings(priors, log_likelihoods - log_likelihoods[0], _features(evidence, shortlist, mixture))


def _features(evidence: Evidence, shortlist: Shortlist, mixture: MixtureWeights) -> Floats:
    best = shortlist.ratios.of(slice(1))
    patterns = evidence.grids.patterns
    honest, assisted, copied, first_rows = (each[0] for each in best)
    played = best.played(mixture)[0]
    own = 1 - copy_probabilities(played, copied, mixture)
    fitting = own * played / (played + _FIT)
    grids = max(float(own.sum()), 1)
    # People who post only their losses favour every word that is easy to lose on.
    lost = max(float(own @ ~np.isin(patterns[:, -1], (-1, WON))) - 1, 0) / grids
    # Under a word that only resembles the answer, some first rows come up far too often...
    counts = np.bincount(patterns[:, 0], fitting / np.sqrt(first_rows + _FLOOR / 100))
    recurring = counts @ counts - fitting**2 @ (1 / (first_rows + _FLOOR / 100))
    pairs = fitting.sum() ** 2 - fitting @ fitting
    crowding = max(np.log((recurring + _HALF_WEIGHT**2) / (pairs + _HALF_WEIGHT**2)) - _OWN_OPENERS, 0)
    # ...the rows suit it better than they follow from each other, and other words do nearly as well.
    coherence = fitting @ np.log((honest + _FLOOR) / (assisted + _FLOOR)) / max(float(fitting.sum()), 1)
    rivals = np.sort(shortlist.log_likelihoods[1:])[-_RIVALS:]
    lead = np.log(_FLOOR + max(shortlist.log_likelihoods[0] - rivals.mean(), 0) / grids) if len(rivals) else 0
    weight = grids / (grids + _HALF_WEIGHT)
    misfits = 1 - fitting.sum() / grids
    of_power = [1, np.log(grids), lost, float(own @ evidence.grids.has_habits) / grids]
    of_doubt = [1, weight, *(weight * feature for feature in (crowding, coherence, lead, misfits))]
    return np.array(of_power + of_doubt)


def power_of(features: Floats, calibration: Floats) -> Floats:
    return np.asarray(np.exp(features[..., :POWER_FEATURES] @ calibration[:POWER_FEATURES]))


def doubt_of(features: Floats, calibration: Floats) -> Floats:
    log_odds = features[..., POWER_FEATURES:] @ calibration[POWER_FEATURES:]
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-50, 50))))


def calibrated(findings: Findings, calibration: Floats) -> Floats:
    """The probabilities of the shortlisted words and, last, of all others. Their sum leaves out the doubt."""
    logs = findings.priors + power_of(findings.features, calibration) * findings.log_likelihoods
    total = min(1 - float(doubt_of(findings.features, calibration)), SUREST)
    return np.asarray(np.exp(logs - log_total(logs)) * total)
