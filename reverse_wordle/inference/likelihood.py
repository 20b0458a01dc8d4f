"""The likelihood method: from one day's shares to words with honest probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from harvest.share import Share
from reverse_wordle.game.words import WordList
from reverse_wordle.inference.evidence import (
    JUNK_SHARES,
    Evidence,
    credibility,
    gather,
    gather_friends,
    support,
    support_by_junk_share,
)
from reverse_wordle.inference.shortlist import Shortlist, successive_halving
from reverse_wordle.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.independent import habit_scores, independent_scores, pattern_odds
from reverse_wordle.model.parameters import Parameters
from reverse_wordle.model.players import players
from reverse_wordle.model.prior import log_prior
from reverse_wordle.verdict import Crowd

_NO_WORD_PRIOR = np.log(0.002)
_MISFIT = 0.05  # a grid this much likelier under a word than as junk, or less, speaks against the word
_CROWD_SHARES = np.array([0.1, 0.25, 0.5])
_CROWD_MARGIN = 8.0  # nats by which two crowds must beat one crowd and junk
_FEWEST_IN_CROWD = 4
_SUREST = 0.9999  # no model of people deserves more


@dataclass(frozen=True)
class Estimator:
    """What weighs a day's grids."""

    words: WordList
    parameters: Parameters
    uniform_prior: bool = False
    effort: float = 1.0
    allowed: Flags | None = None  # the words that the user's own guesses leave

    def prior(self, day: int | None) -> Floats:
        logs = log_prior(self.words, self.parameters, day, uniform=self.uniform_prior)
        if self.allowed is None:
            return logs
        return np.where(self.allowed, logs - np.logaddexp.reduce(logs[self.allowed]), -np.inf)


class Posterior(NamedTuple):
    words: Ints  # best first; empty if the grids fit no word
    probabilities: Floats
    evidence: Evidence
    ratios: Floats  # [word, grid]
    junk_share: float
    rest: float  # the probability of all other words
    crowds: list[Crowd]


def infer(
    estimator: Estimator, shares: Sequence[Share], day: int | None, with_habits: Grids | None = None
) -> Posterior:
    """`with_habits` are the same shares as grids, if anything is known of their players."""
    if with_habits is None:
        evidence = gather(shares, estimator.parameters)
    else:
        evidence = gather_friends(shares, with_habits, estimator.parameters)
    prior = estimator.prior(day)
    # The shortlist needs the fitted prior to be sharp, and fakes may keep the answer off it.
    wide = estimator.uniform_prior or not estimator.words.is_bundled
    shortlist, votes = _shortlist(estimator, evidence, prior, day, wide=wide), evidence.votes
    if not wide and _has_many_misfits(shortlist.ratios[0], votes):
        shortlist = _shortlist(estimator, evidence, prior, day)
    probabilities = _probabilities(shortlist, prior, votes)
    order = np.argsort(-probabilities, kind="stable")
    words, ratios, probabilities = shortlist.words[order], shortlist.ratios[order], probabilities[order]
    best = ratios[0]
    junk_share = JUNK_SHARES[support_by_junk_share(best[None], votes).argmax()]
    rest = float(probabilities[-1] * np.exp(min(shortlist.rest - shortlist.scores[order[-1]], 50)))

    if _has_many_misfits(best, votes) and (two := _two_crowds(estimator, evidence, prior, day, best)):
        return two
    if _fits_no_word(shortlist, votes):
        words, probabilities = words[:0], probabilities[:0]
    return Posterior(
        words, probabilities, evidence, ratios, junk_share, min(rest, _SUREST - probabilities.sum()), []
    )


def all_probabilities(estimator: Estimator, posterior: Posterior, day: int | None) -> Floats:
    """[word]. Words off the shortlist share what is left by the cheap model, and none passes a word on it."""
    if not len(posterior.words):
        return np.zeros(len(estimator.words))
    evidence, table = posterior.evidence, pattern_odds(estimator.words, estimator.parameters)
    scores = independent_scores(
        table, estimator.parameters.row_coefficients, evidence.grids.patterns, evidence.votes
    )
    logs = estimator.prior(day) + scores / max(len(evidence.votes) / 5, 1)
    shares = np.exp(logs - logs.max())
    probabilities = np.minimum(
        shares / shares.sum() * max(posterior.rest, 1e-30), posterior.probabilities[-1] * shares**1e-3 / 2
    )
    probabilities[posterior.words] = posterior.probabilities
    return np.asarray(probabilities)


def _shortlist(
    estimator: Estimator,
    evidence: Evidence,
    prior: Floats,
    day: int | None,
    rival: Floats | None = None,
    *,
    wide: bool = True,
) -> Shortlist:
    """Given a rival word's ratios, the search is for the best word to share the day with it."""
    votes = evidence.votes if rival is None else evidence.votes / (1 + rival)
    table, rows = pattern_odds(estimator.words, estimator.parameters), evidence.grids.patterns
    # The row model knows no junk, and made-up rows would steer it to odd words.
    votes = votes * credibility(rows, estimator.parameters)
    habits = (
        habit_scores(estimator.words, estimator.parameters, evidence.grids)
        if evidence.grids.favour.any()
        else None
    )

    def rough(seen: int) -> Floats:
        scores = independent_scores(table, estimator.parameters.row_coefficients, rows[seen:], votes[seen:])
        return scores if habits is None else scores + votes[seen:] @ habits[seen:]

    def score(ratios: Floats) -> Floats:
        seen = ratios.shape[1]
        if rival is None:
            return support(ratios, evidence.votes[:seen])
        mixed = (
            support(share * ratios + (1 - share) * rival[:seen], evidence.votes[:seen])
            for share in _CROWD_SHARES
        )
        return np.asarray(np.logaddexp.reduce(list(mixed), axis=0) - np.log(len(_CROWD_SHARES)))

    return successive_halving(
        players(estimator.words, estimator.parameters, day),
        evidence,
        prior,
        rough,
        score,
        estimator.effort,
        wide,
    )


def _two_crowds(
    estimator: Estimator, evidence: Evidence, prior: Floats, day: int | None, best: Floats
) -> Posterior | None:
    """Two words, if a second explains the grids that the best one cannot."""
    votes = evidence.votes
    second = _shortlist(estimator, evidence, prior, day, best)
    # Some word always explains a few odd grids, so the margin grows with their number.
    if second.scores[0] - support(best[None], votes)[0] < _CROWD_MARGIN + 0.1 * votes.sum():
        return None
    first = _shortlist(
        estimator, evidence, prior, day, second.ratios[0]
    )  # the other crowd may have swayed it
    words, ratios = np.array([first.words[0], second.words[0]]), np.array([first.ratios[0], second.ratios[0]])
    sizes = (ratios / (ratios.sum(axis=0) + _MISFIT)) @ evidence.copies
    if (
        words[0] == words[1]
        or sizes.min() < _FEWEST_IN_CROWD
        or _misfit_share(ratios.max(axis=0), votes) > 0.2
    ):
        return None
    # Each word is as sure as its own search was, and is the answer for its part of the players.
    probabilities = (
        np.array([_probabilities(each, prior, votes)[0] for each in (first, second)]) * sizes / sizes.sum()
    )
    order = np.argsort(-probabilities)
    crowds = [
        Crowd(estimator.words.words[words[at]], round(float(sizes[at] / evidence.copies.sum()), 3))
        for at in order
    ]
    return Posterior(words[order], probabilities[order], evidence, ratios[order], _MISFIT, 0.0, crowds)


def _has_many_misfits(ratios: Floats, votes: Floats) -> bool:
    return bool(votes[ratios < _MISFIT].sum() >= max(_FEWEST_IN_CROWD - 1, 0.08 * votes.sum()))


def _misfit_share(ratios: Floats, votes: Floats) -> float:
    return float(votes[ratios < _MISFIT].sum() / max(votes.sum(), 1))


def trust(votes: float) -> float:
    """The power to which the likelihood is raised. The model's errors repeat from grid to grid."""
    return float(1.05 / (1 + votes / 20) ** 0.5)


def _probabilities(shortlist: Shortlist, prior: Floats, votes: Floats) -> Floats:
    priors = prior[shortlist.words]
    tempered = priors + trust(votes.sum()) * (shortlist.scores - priors)
    # Words beyond the field are tempered like its last.
    rest = shortlist.rest + np.median((tempered - shortlist.scores)[len(tempered) // 2 :])
    total = np.logaddexp.reduce([*tempered, rest, _NO_WORD_PRIOR])
    return np.asarray(np.exp(tempered - total) * _SUREST)


def _fits_no_word(shortlist: Shortlist, votes: Floats) -> bool:
    unexplained = np.logaddexp.reduce([*shortlist.scores, shortlist.rest]) < _NO_WORD_PRIOR - 2
    return bool(unexplained or (votes.sum() >= 10 and _misfit_share(shortlist.ratios[0], votes) > 0.55))
