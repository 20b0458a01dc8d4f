"""Successive halving: the cheap model ranks every word, and the full one studies ever fewer more closely."""

from typing import NamedTuple

import numpy as np

from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.evidence import Evidence
from reverse_wordle.inference.mixture import Ratios, Scenario, copy_ratios, log_likelihood, log_terms
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.model.favourites import likeliest
from reverse_wordle.model.independent import RowModel
from reverse_wordle.model.players import players
from reverse_wordle.model.prior import log_total
from reverse_wordle.model.sampling import chances, some_grids

# These numbers buy speed, and a test holds their result against that of studying every word.
_LAST_STAGE_WORDS = 10
# For each stage: how many words stay, and how many particles each gets, over all its grids.
_STAGES = ((400, 30), (90, 120), (28, 360), (_LAST_STAGE_WORDS, 1000))
_FEWEST_PARTICLES = (3, 4, 4, 7)  # a grid; with more grids than that allows, a stage sees only some
_FEWEST_GRIDS = 10
_CHEAP_GRIDS = 5  # the most that the cheap model is worth against the prior, since its errors repeat
_WARY = Scenario(fake=0.1, copied=0.1, log_odds=0)  # one kind of day that stands in for all
_NARROWEST = 0.2  # of the first stage, when there are many grids
_ODD_WORDS, _NEIGHBOURS = 80, 30
_OUT_OF_REACH = 14.0  # nats behind the leader, at full effort
_CHUNK = 4096  # words


class Shortlist(NamedTuple):
    """The words that were studied on every grid, best first."""

    words: Ints
    ratios: Ratios
    log_likelihoods: Floats
    rest_prior: float  # the log prior of all other words together
    rest_log_likelihood: float  # and an estimate of their log_likelihood


def _cheap_ratios(rows: RowModel, evidence: Evidence, words: Ints) -> Ratios:
    """The honest ones are left at nothing."""
    odds, first_rows = rows.chances(words)
    return Ratios(
        np.zeros(odds.shape), odds * evidence.realism, copy_ratios(evidence, first_rows), first_rows
    )


def cheap_log_likelihoods(estimator: Estimator, evidence: Evidence, rows: RowModel) -> Floats:
    """[word]"""
    words = np.arange(len(estimator.words))
    parts = (_cheap_ratios(rows, evidence, words[start : start + _CHUNK]) for start in words[::_CHUNK])
    return np.concatenate([log_terms(part.assisted, part.copied, _WARY).sum(axis=1) for part in parts])


def cheap_weight(evidence: Evidence) -> float:
    return min(1, _CHEAP_GRIDS / max(len(evidence.shares), 1))


def likelihood_ratios(
    estimator: Estimator, evidence: Evidence, day: int | None, words: Ints, particles: int
) -> Ratios:
    """These words on every grid."""
    model = players(estimator.words, estimator.parameters, day)
    ratios = _cheap_ratios(RowModel(estimator.words, estimator.parameters, evidence.grids), evidence, words)
    return ratios._replace(honest=chances(model, evidence.grids, words, particles) / evidence.fake)


def shortlist_of(estimator: Estimator, evidence: Evidence, day: int | None, prior: Floats) -> Shortlist:
    shortlist = _successive_halving(estimator, evidence, day, prior)
    if len(evidence.shares) <= _FEWEST_GRIDS:
        return shortlist
    return _with_neighbours(estimator, evidence, day, prior, shortlist)


def _with_neighbours(
    estimator: Estimator, evidence: Evidence, day: int | None, prior: Floats, shortlist: Shortlist
) -> Shortlist:
    """Many grids make the best word sure. If the answer fell out early, that word is spelt much like it."""
    letters, shares, few = (
        estimator.words.letters,
        estimator.parameters.mixture,
        evidence.first(2 * _FEWEST_GRIDS),
    )
    alike = (letters == letters[:, shortlist.words[:1]]).sum(axis=0) + prior / 100  # the prior breaks ties
    alike[shortlist.words] = -np.inf
    words = likeliest(alike, min(_NEIGHBOURS, int(np.isfinite(alike).sum())))
    if not len(words):
        return shortlist
    glanced = likelihood_ratios(
        estimator, few, day, np.append(words, shortlist.words[0]), _FEWEST_PARTICLES[0]
    )
    *scores, leaders = log_likelihood(glanced.played(shares), glanced.copied, shares)
    best = likeliest(np.array(scores), _LAST_STAGE_WORDS // 2)
    words = words[best[np.array(scores)[best] > leaders - _reach(estimator) / 2]]
    found = likelihood_ratios(estimator, evidence, day, words, _FEWEST_PARTICLES[-1])
    words = np.append(shortlist.words, words)
    ratios = Ratios(*map(np.vstack, zip(shortlist.ratios, found, strict=True)))
    log_likelihoods = np.append(
        shortlist.log_likelihoods, log_likelihood(found.played(shares), found.copied, shares)
    )
    order = np.argsort(-(prior[words] + log_likelihoods), kind="stable")
    return shortlist._replace(
        words=words[order], ratios=ratios.of(order), log_likelihoods=log_likelihoods[order]
    )


def _successive_halving(
    estimator: Estimator, evidence: Evidence, day: int | None, prior: Floats
) -> Shortlist:
    model, shares = players(estimator.words, estimator.parameters, day), estimator.parameters.mixture
    rows, total = RowModel(estimator.words, estimator.parameters, evidence.grids), len(evidence.shares)
    scale, weight, cheap = (
        estimator.effort**0.5,
        cheap_weight(evidence),
        cheap_log_likelihoods(estimator, evidence, rows),
    )
    field = _field(estimator, total, prior + weight * cheap, prior + cheap)
    ratios = _cheap_ratios(rows, evidence, field)
    cheap_terms = weight * log_terms(ratios.assisted, ratios.copied, _WARY)
    log_likelihoods, followed = weight * cheap[field].astype(float), np.zeros(cheap_terms.shape)

    def look(active: Ints, part: slice, size: int) -> None:
        found = chances(model, some_grids(evidence.grids, part), field[active], size) / evidence.fake[part]
        # Each stage's estimate is unbiased, so earlier ones still count for their share of the particles.
        followed[active, part] += size
        ratios.honest[active, part] += (found - ratios.honest[active, part]) * size / followed[active, part]

    active, seen, close = np.arange(len(field)), 0, len(field)
    for stage, ((places, particles), fewest) in enumerate(zip(_STAGES, _FEWEST_PARTICLES, strict=True)):
        if stage:
            # A word that dropped out may come back, if its score is of the same grids as the leaders'.
            # The prior stands against all the grids, so only a part of it stands against those seen.
            scores = prior[field] * (seen + 1) / (total + 1) + log_likelihoods
            scores[~followed[:, :seen].all(axis=1)] = -np.inf
            active = np.argsort(-scores, kind="stable")[: np.count_nonzero(np.isfinite(scores))]
            in_reach = int(np.count_nonzero(scores > scores.max() - _reach(estimator) - seen / 4))
            active = active[: max(min(int(places * scale), in_reach), _LAST_STAGE_WORDS)]
            # After two looks, a word that is out of reach stays only to be listed.
            close = len(active) if stage == 1 else max(in_reach, 2)
        particles, before = int(particles * scale), seen
        seen = total if stage == len(_STAGES) - 1 else min(total, max(particles // fewest, _FEWEST_GRIDS))
        size = int(np.clip(particles // max(seen, 6), fewest, 256))
        # More grids tell more than another look at the same ones.
        look(active[:close], slice(before if size == fewest and before < total else 0, seen), size)
        if close < len(active) and before < seen:
            look(active[close:], slice(before, seen), _FEWEST_PARTICLES[0])
        so_far = ratios.of(active, seen)
        log_likelihoods[active] = log_likelihood(so_far.played(shares), so_far.copied, shares) + cheap_terms[
            active, seen:
        ].sum(axis=1)

    finished = np.flatnonzero(followed.all(axis=1))
    finished = finished[np.argsort(-(prior[field] + log_likelihoods)[finished], kind="stable")]
    others = np.delete(prior, field[finished])
    rest = -np.inf
    if len(finished) == len(field) and np.isfinite(others).any():
        # The last third of the field shows how the cheap model's scores translate into real ones.
        tail, first_look = slice(len(field) * 2 // 3, None), prior + weight * cheap
        exchange = log_total((prior[field] + log_likelihoods)[tail]) - log_total(first_look[field[tail]])
        rest = exchange + log_total(np.delete(first_look, field)) - log_total(others)
    return Shortlist(field[finished], ratios.of(finished), log_likelihoods[finished], log_total(others), rest)


def _field(estimator: Estimator, grids: int, cautious: Floats, bold: Floats) -> Ints:
    """The best by the cautious scores, and odd words that the prior buries and only the bold ones like."""
    # With few grids the answer is less clear, and each word is cheaper to study. Other priors are less sharp.
    narrowest = 1 if estimator.uniform_prior or not estimator.words.is_original_answer.any() else _NARROWEST
    size = int(_STAGES[0][0] * estimator.effort**0.5 * np.clip(7 / max(grids, 1), narrowest, 6))
    possible = int(np.isfinite(cautious).sum())
    best, odd = (
        likeliest(scores, min(count, possible))
        for scores, count in [(cautious, size), (bold, min(size, _ODD_WORDS))]
    )
    if estimator.effort < 1:
        best = best[: max(np.count_nonzero(cautious > cautious.max() - _reach(estimator)), _LAST_STAGE_WORDS)]
        odd = odd[bold[odd] > bold.max() - _reach(estimator)]
    return np.concatenate([odd[~np.isin(odd, best)], best])


def _reach(estimator: Estimator) -> float:
    return float(_OUT_OF_REACH * estimator.effort**0.2)
