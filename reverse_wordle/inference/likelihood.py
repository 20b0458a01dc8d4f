"""The likelihood method: from one day's shares to words with honest probabilities."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harvest.share import Share
from reverse_wordle.inference.calibration import SUREST, Findings, calibrated, doubt_of, findings_of, power_of
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.evidence import MOST_GRIDS, Evidence, evidence_of, subset
from reverse_wordle.inference.mixture import (
    Scenario,
    copy_ratios,
    is_fake,
    likeliest_scenario,
    log_likelihood,
)
from reverse_wordle.inference.shortlist import (
    Shortlist,
    cheap_log_likelihoods,
    cheap_weight,
    likelihood_ratios,
    shortlist_of,
)
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.independent import RowModel
from reverse_wordle.model.prior import log_total
from reverse_wordle.verdict import LIKELY, Crowd

_RARE_DAY = np.log(0.001)  # one with two words, or with nothing but fakes, is taken to be this rare
_CROWD_SHARES = (0.1, 0.25, 0.5)
_FEWEST_IN_CROWD = 4  # grids; fewer never name a word surely
_FEWEST_TO_REFUSE = 10  # grids; among fewer, a majority of misfits is no surprise
_PAIR_PARTICLES, _PAIR_EFFORT = 8, 0.3  # these buy speed


class Posterior(NamedTuple):
    words: Ints  # best first; empty if the grids fit no word
    probabilities: Floats
    rest: float  # the probability of all other words
    doubt: float  # and that no word of ours lies behind the grids
    crowds: list[Crowd]
    evidence: Evidence
    played: Floats  # [first or second word, grid]: the grid's chance as a game of it, over that as a fake
    scenario: Scenario


class Examination(NamedTuple):
    evidence: Evidence
    shortlist: Shortlist
    findings: Findings


def examine(estimator: Estimator, evidence: Evidence, day: int | None) -> Examination:
    """All that comes before calibration."""
    prior = estimator.prior(day)
    shortlist = shortlist_of(estimator, evidence, day, prior)
    return Examination(
        evidence, shortlist, findings_of(evidence, shortlist, prior, estimator.parameters.mixture)
    )


def infer(
    estimator: Estimator, shares: Sequence[Share], day: int | None, with_habits: Grids | None = None
) -> Posterior:
    """`with_habits` are the same shares as grids, if anything is known of their players."""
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
    """Once the sample is full, more grids would not lift the doubt."""
    beyond_reach = posterior.doubt * (grids >= MOST_GRIDS)
    return bool(len(posterior.words) and posterior.probabilities[0] + beyond_reach >= sureness)


def _one_word(estimator: Estimator, examined: Examination) -> Posterior:
    (evidence, shortlist, findings), parameters = examined, estimator.parameters
    *probabilities, rest = calibrated(findings, parameters.calibration)
    order = np.argsort(-np.array(probabilities), kind="stable")
    best = shortlist.ratios.of(order[:2])
    played = best.played(parameters.mixture)
    doubt = float(doubt_of(findings.features, parameters.calibration))
    scenario = likeliest_scenario(played[0], best.copied[0], parameters.mixture)
    return Posterior(
        shortlist.words[order], np.array(probabilities)[order], rest, doubt, [], evidence, played, scenario
    )


def _two_words(
    estimator: Estimator, examined: Examination, others: Posterior, day: int | None
) -> Posterior | None:
    """If the grids that misfit the best word name one of their own, and the two explain the day."""
    if others.probabilities[0] < LIKELY:
        return None
    (evidence, shortlist, findings), shares, rival = examined, estimator.parameters.mixture, others.words[0]
    second = likelihood_ratios(estimator, evidence, day, others.words[:1], _PAIR_PARTICLES).played(shares)
    # The other crowd may have swayed the first word, so the leaders compete again.
    leaders = shortlist.ratios
    firsts, power = leaders.played(shares), power_of(findings.features, estimator.parameters.calibration)
    log_likelihoods = [
        log_likelihood((1 - share) * firsts + share * second, leaders.copied, shares)
        for share in _CROWD_SHARES
    ]
    gains = (
        np.logaddexp.reduce(log_likelihoods, axis=0)
        - np.log(len(log_likelihoods))
        - shortlist.log_likelihoods[0]
    )
    logs = findings.priors[: len(firsts)] + power * gains
    best = int(logs.argmax())
    words, played = np.array([shortlist.words[best], rival]), np.vstack([firsts[best], second])
    scenario = likeliest_scenario(played.mean(axis=0), leaders.copied[best], shares)
    is_worth_it = logs[best] + estimator.prior(day)[rival] + _RARE_DAY > findings.priors[0]
    if words[0] == rival or not is_worth_it or is_fake(played.mean(axis=0), scenario).mean() > 0.5:
        return None
    sizes = (played / (played.sum(axis=0) + scenario.fake)).mean(axis=1)
    # Each word is as sure as its own search was, and is the answer for its part of the players.
    sureness = np.array([np.exp(logs[best] - log_total(logs)) * SUREST, others.probabilities[0]])
    probabilities = sureness * sizes / sizes.sum()
    order = np.argsort(-probabilities)
    crowds = [
        Crowd(estimator.words.words[words[at]], round(float(sizes[at]), 3)) for at in np.argsort(-sizes)
    ]
    return Posterior(words[order], probabilities[order], 0.0, 0.0, crowds, evidence, played[order], scenario)


def _is_all_fake(estimator: Estimator, examined: Examination) -> bool:
    (evidence, shortlist, findings), parameters = examined, estimator.parameters
    copied = copy_ratios(evidence, np.exp(parameters.junk_chain[0, 0, evidence.grids.patterns[:, 0]]))
    no_word = float(log_likelihood(np.ones(len(copied)), copied, parameters.mixture)) + _RARE_DAY
    return bool(
        log_total(findings.priors + findings.log_likelihoods) + shortlist.log_likelihoods[0] < no_word
    )


def all_probabilities(estimator: Estimator, posterior: Posterior, day: int | None) -> Floats:
    """[word]. Words off the shortlist share what is left by the cheap model, and none passes a word on it."""
    if not len(posterior.words):
        return np.zeros(len(estimator.words))
    evidence = posterior.evidence
    cheap = cheap_log_likelihoods(
        estimator, evidence, RowModel(estimator.words, estimator.parameters, evidence.grids)
    )
    logs = estimator.prior(day) + cheap_weight(evidence) * cheap
    logs[posterior.words] = -np.inf
    probabilities = np.zeros(len(logs))
    if np.isfinite(logs).any():
        shares = np.exp(logs - log_total(logs))
        probabilities = shares * min(
            max(posterior.rest, 1e-30), posterior.probabilities[-1] / shares.max() / 2
        )
    probabilities[posterior.words] = posterior.probabilities
    return probabilities
