"""The likelihood method: from one day's shares to words with calibrated probabilities."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harvest.share import Share
from reverse_wordle.engine.inference.calibration import (
    SUREST,
    Findings,
    calibrated,
    doubt_of,
    findings_of,
    power_of,
)
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import MOST_GRIDS, Evidence, evidence_of, subset
from reverse_wordle.engine.inference.mixture import (
    Scenario,
    copy_ratios,
    is_fake,
    likeliest_scenario,
    log_likelihood,
)
from reverse_wordle.engine.inference.shortlist import (
    Shortlist,
    cheap_log_likelihoods,
    cheap_weight,
    likelihood_ratios,
    shortlist_of,
)
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.model.independent import RowModel
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.report.verdict import LIKELY, Crowd

_RARE_DAY = np.log(0.001)  # the log prior of a day with two words, or with nothing but fakes
_CROWD_FRACTIONS = (0.1, 0.25, 0.5)  # of the grids that a second word may have
_FEWEST_IN_CROWD = 4  # grids; fewer never name a word surely
_FEWEST_TO_REFUSE = 10  # grids; among fewer, a majority of misfits is no surprise
_PAIR_PARTICLES, _PAIR_EFFORT = 8, 0.3  # low, so that the search for a second word is quick


class Examination(NamedTuple):
    evidence: Evidence
    shortlist: Shortlist
    findings: Findings

    @property
    def log_evidence(self) -> float:
        """The log of how many times likelier the grids are as games of some word than as fakes."""
        findings = self.findings
        return float(
            log_total(findings.priors + findings.log_likelihoods) + self.shortlist.log_likelihoods[0]
        )


class Posterior(NamedTuple):
    words: Ints  # best first; empty if the grids fit no word
    probabilities: Floats
    rest: float  # the probability of all other words
    doubt: float  # the probability that the grids come from no word in our list
    crowds: list[Crowd]
    examined: Examination
    played: Floats  # the likelihood ratios of a game to a fake; shape: [first or second word, grid]
    scenario: Scenario
    other_game: str | None = None  # the code of one that the grids look more like

    @property
    def evidence(self) -> Evidence:
        return self.examined.evidence

    @property
    def named(self) -> Ints:
        """The best word, or both on a day of two."""
        return self.words[: len(self.crowds) or 1]

    def probability_of(self, word: int) -> float:
        """0 for a word that is not listed."""
        return float(self.probabilities[self.words == word].sum())


def examine(estimator: Estimator, evidence: Evidence, day: int | None) -> Examination:
    """Shortlist the words and score them: every step that comes before calibration."""
    prior = estimator.prior(day)
    shortlist = shortlist_of(estimator, evidence, day, prior)
    findings = findings_of(evidence, shortlist, prior, estimator.parameters.mixture)
    return Examination(evidence, shortlist, findings)


def infer(
    estimator: Estimator, shares: Sequence[Share], day: int | None, with_habits: Grids | None = None
) -> Posterior:
    """The posterior over a day's words. `with_habits` holds the same shares with their players' habits."""
    examined = examine(estimator, evidence_of(shares, with_habits, estimator.parameters), day)
    one = _one_word(estimator, examined)
    misfits = is_fake(one.played[0], one.scenario)
    if misfits.sum() >= _FEWEST_IN_CROWD:
        of_misfits = subset(examined.evidence, misfits, estimator.parameters)
        others = examine(replace(estimator, effort=estimator.effort * _PAIR_EFFORT), of_misfits, day)
        if two := _two_words(estimator, examined, _one_word(estimator, others), day):
            return two
    if (len(misfits) >= _FEWEST_TO_REFUSE and misfits.mean() > 0.5) or _is_all_fake(estimator, examined):
        return one._replace(words=one.words[:0], probabilities=one.probabilities[:0], rest=0, doubt=1)
    return one


def needs_no_more(posterior: Posterior, grids: int, sureness: float) -> bool:
    """Whether the best word is sure enough. With a full sample the doubt is ignored: no grid can lift it."""
    beyond_reach = posterior.doubt if grids >= MOST_GRIDS else 0
    return bool(len(posterior.words) and posterior.probabilities[0] + beyond_reach >= sureness)


def _one_word(estimator: Estimator, examined: Examination) -> Posterior:
    _, shortlist, findings = examined
    parameters = estimator.parameters
    with_rest = calibrated(findings, parameters.calibration)
    probabilities = with_rest[:-1]
    rest = with_rest[-1]
    order = np.argsort(-probabilities, kind="stable")
    best = shortlist.ratios.of(order[:2])
    played = best.played(parameters.mixture)
    doubt = float(doubt_of(findings.features, parameters.calibration))
    scenario = likeliest_scenario(played[0], best.copied[0], parameters.mixture)
    return Posterior(
        shortlist.words[order], probabilities[order], rest, doubt, [], examined, played, scenario
    )


def _two_words(
    estimator: Estimator, examined: Examination, others: Posterior, day: int | None
) -> Posterior | None:
    """A posterior with two words, if the misfits name one of their own and the pair explains the day."""
    if others.probabilities[0] < LIKELY:
        return None
    evidence, shortlist, findings = examined
    mixture = estimator.parameters.mixture
    rival = others.words[0]
    second = likelihood_ratios(estimator, evidence, day, others.words[:1], _PAIR_PARTICLES).played(mixture)
    # The other crowd may have swayed the first word, so the leaders compete again.
    leaders = shortlist.ratios
    firsts = leaders.played(mixture)
    power = power_of(findings.features, estimator.parameters.calibration)
    blends = ((1 - fraction) * firsts + fraction * second for fraction in _CROWD_FRACTIONS)
    by_fraction = [log_likelihood(blend, leaders.copied, mixture) for blend in blends]
    of_pairs = np.logaddexp.reduce(by_fraction, axis=0) - np.log(len(by_fraction))
    logs = findings.priors[: len(firsts)] + power * (of_pairs - shortlist.log_likelihoods[0])
    best = int(logs.argmax())
    words = np.array([shortlist.words[best], rival])
    played = np.vstack([firsts[best], second])
    scenario = likeliest_scenario(played.mean(axis=0), leaders.copied[best], mixture)
    is_worth_it = logs[best] + estimator.prior(day)[rival] + _RARE_DAY > findings.priors[0]
    if words[0] == rival or not is_worth_it or is_fake(played.mean(axis=0), scenario).mean() > 0.5:
        return None
    sizes = (played / (played.sum(axis=0) + scenario.fake)).mean(axis=1)
    # A word's probability is that from its own search, times its fraction of the players.
    sureness = np.array([np.exp(logs[best] - log_total(logs)) * SUREST, others.probabilities[0]])
    probabilities = sureness * sizes / sizes.sum()
    order = np.argsort(-probabilities)
    names = estimator.words.words
    crowds = [Crowd(names[words[at]], round(float(sizes[at]), 3)) for at in np.argsort(-sizes)]
    return Posterior(words[order], probabilities[order], 0.0, 0.0, crowds, examined, played[order], scenario)


def _is_all_fake(estimator: Estimator, examined: Examination) -> bool:
    evidence = examined.evidence
    parameters = estimator.parameters
    copied = copy_ratios(evidence, np.exp(parameters.junk_chain[0, 0, evidence.grids.patterns[:, 0]]))
    no_word = float(log_likelihood(np.ones(len(copied)), copied, parameters.mixture)) + _RARE_DAY
    return bool(examined.log_evidence < no_word)


def all_probabilities(estimator: Estimator, posterior: Posterior, day: int | None) -> Floats:
    """Every word's probability. The cheap model ranks those off the shortlist, below all that are on it."""
    if not len(posterior.words):
        return np.zeros(len(estimator.words))
    evidence = posterior.evidence
    rows = RowModel(estimator.words, estimator.parameters, evidence.grids)
    cheap = cheap_log_likelihoods(estimator, evidence, rows)
    logs = estimator.prior(day) + cheap_weight(evidence) * cheap
    logs[posterior.words] = -np.inf
    probabilities = np.zeros(len(logs))
    if np.isfinite(logs).any():
        weights = np.exp(logs - log_total(logs))
        ceiling = posterior.probabilities[-1] / weights.max() / 2
        probabilities = weights * min(max(posterior.rest, 1e-30), ceiling)
    probabilities[posterior.words] = posterior.probabilities
    return probabilities
