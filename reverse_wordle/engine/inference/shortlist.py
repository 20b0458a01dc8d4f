"""Successive halving: the cheap model ranks every word, and the full one scores ever fewer more precisely."""

from typing import NamedTuple

import numpy as np

from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import Evidence
from reverse_wordle.engine.inference.mixture import Ratios, Scenario, copy_ratios, log_terms
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.independent import RowModel
from reverse_wordle.engine.model.players import players
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.engine.model.sampling import chances, some_grids

# These numbers trade accuracy for speed. A test compares their result with that of evaluating every word.
QUICK_EFFORT = 0.03  # of a search whose runners-up nobody will read
_LAST_STAGE_WORDS = 10
# For each stage: how many words stay, and how many particles each gets, over all its grids.
_STAGES = ((400, 30), (90, 120), (28, 360), (_LAST_STAGE_WORDS, 1000))
_FEWEST_PARTICLES = (3, 4, 4, 7)  # per grid, by stage; a stage that cannot afford them sees fewer grids
_FEWEST_GRIDS = 10
_CHEAP_GRIDS = 5  # the cheap model counts for at most this many grids against the prior, as its errors repeat
_WARY = Scenario(fake=0.1, copied=0.1, log_odds=0)  # the one kind of day that the cheap model assumes
_NARROWEST = 0.2  # the fraction of the first stage's words that is kept when there are many grids
_ODD_WORDS, _NEIGHBOURS = 80, 30
_OUT_OF_REACH = 14.0  # nats behind the leader, at full effort
_SETTLED = 5.5  # the same in a quick search, which ends once only one word is in reach
_CHUNK = 200_000  # pairs of word and grid


class Shortlist(NamedTuple):
    """The words that were evaluated on every grid, best first."""

    words: Ints
    ratios: Ratios
    log_likelihoods: Floats
    rest_prior: float  # the log prior of all other words together
    rest_log_likelihood: float  # an estimate of their log likelihood


def _cheap_ratios(rows: RowModel, evidence: Evidence, words: Ints) -> Ratios:
    """The ratios that the cheap model can give. `honest` stays zero, for the particle filter to fill in."""
    odds, first_rows = rows.chances(words)
    assisted = odds * evidence.realism
    copied = copy_ratios(evidence, first_rows)
    return Ratios(np.zeros(odds.shape), assisted, copied, first_rows)


def cheap_log_likelihoods(estimator: Estimator, evidence: Evidence, rows: RowModel) -> Floats:
    """Every word's log likelihood under the cheap model."""
    logs = np.empty(len(estimator.words), np.float32)
    chunk = _CHUNK // max(len(evidence.shares), 1) + 1

    def work(start: int, stop: int) -> None:
        for first in range(start, stop, chunk):
            part = slice(first, min(first + chunk, stop))
            odds, first_rows = rows.chances(part)
            terms = log_terms(odds * evidence.realism, copy_ratios(evidence, first_rows), _WARY)
            logs[part] = terms.sum(axis=1)

    in_parallel(work, len(logs), grain=100_000 // max(len(evidence.shares), 1))
    return logs


def cheap_weight(evidence: Evidence) -> float:
    return min(1, _CHEAP_GRIDS / max(len(evidence.shares), 1))


def likelihood_ratios(
    estimator: Estimator, evidence: Evidence, day: int | None, words: Ints, particles: int
) -> Ratios:
    """The likelihood ratios of these words on every grid, under the full model."""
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
    """Evaluate the words spelt most like the best one too, and add the promising ones.

    Many grids make the best word sure even if the answer dropped out early, and it then resembles the answer.
    """
    letters = estimator.words.letters
    mixture = estimator.parameters.mixture
    alike = (letters == letters[:, shortlist.words[:1]]).sum(axis=0) + prior / 100  # the prior breaks ties
    alike[shortlist.words] = -np.inf
    words = likeliest(alike, min(_NEIGHBOURS, int(np.isfinite(alike).sum())))
    if not len(words):
        return shortlist
    few = evidence.first(2 * _FEWEST_GRIDS)
    with_leader = np.append(words, shortlist.words[0])
    rough = likelihood_ratios(estimator, few, day, with_leader, _FEWEST_PARTICLES[0]).log_likelihood(mixture)
    scores = rough[:-1]
    leaders = rough[-1]
    best = likeliest(scores, _LAST_STAGE_WORDS // 2)
    words = words[best[scores[best] > leaders - _reach(estimator) / 2]]
    found = likelihood_ratios(estimator, evidence, day, words, _FEWEST_PARTICLES[-1])
    words = np.append(shortlist.words, words)
    ratios = Ratios(*map(np.vstack, zip(shortlist.ratios, found, strict=True)))
    scores = np.append(shortlist.log_likelihoods, found.log_likelihood(mixture))
    order = np.argsort(-(prior[words] + scores), kind="stable")
    return shortlist._replace(words=words[order], ratios=ratios.of(order), log_likelihoods=scores[order])


def _successive_halving(
    estimator: Estimator, evidence: Evidence, day: int | None, prior: Floats
) -> Shortlist:
    model = players(estimator.words, estimator.parameters, day)
    mixture = estimator.parameters.mixture
    rows = RowModel(estimator.words, estimator.parameters, evidence.grids)
    total = len(evidence.shares)
    scale = estimator.effort**0.5
    weight = cheap_weight(evidence)
    cheap = cheap_log_likelihoods(estimator, evidence, rows)
    field = _field(estimator, total, prior + weight * cheap, prior + cheap)
    ratios = _cheap_ratios(rows, evidence, field)
    cheap_terms = weight * log_terms(ratios.assisted, ratios.copied, _WARY)
    log_likelihoods = weight * cheap[field].astype(float)
    followed = np.zeros(cheap_terms.shape)  # how many particles each word has had on each grid

    def evaluate(active: Ints, part: slice, size: int) -> None:
        found = chances(model, some_grids(evidence.grids, part), field[active], size) / evidence.fake[part]
        # Each stage's estimate is unbiased, so they are averaged, weighted by their numbers of particles.
        followed[active, part] += size
        ratios.honest[active, part] += (found - ratios.honest[active, part]) * size / followed[active, part]

    is_quick = estimator.effort <= QUICK_EFFORT
    active = np.arange(len(field))  # the words still in the running, best first
    close = len(field)  # how many of them get all their particles
    seen = 0  # grids
    for stage, ((places, particles), fewest) in enumerate(zip(_STAGES, _FEWEST_PARTICLES, strict=True)):
        if stage:
            # A word that dropped out may come back, if it was scored on the same grids as the leaders.
            # The prior weighs against all the grids, so it is scaled down to the fraction seen so far.
            scores = prior[field] * (seen + 1) / (total + 1) + log_likelihoods
            scores[~followed[:, :seen].all(axis=1)] = -np.inf
            active = np.argsort(-scores, kind="stable")[: np.count_nonzero(np.isfinite(scores))]
            in_reach = int(np.count_nonzero(scores > scores.max() - _reach(estimator) - seen / 4))
            if is_quick and seen == total and np.count_nonzero(scores > scores.max() - _SETTLED) == 1:
                break
            active = active[: max(min(int(places * scale), in_reach), 2 if is_quick else _LAST_STAGE_WORDS)]
            # After two stages, a word that is out of reach gets few particles: it stays only to be listed.
            close = len(active) if stage == 1 else max(in_reach, 2)
        particles = int(particles * scale)
        before = seen
        seen = total if stage == len(_STAGES) - 1 else min(total, max(particles // fewest, _FEWEST_GRIDS))
        size = int(np.clip(particles // max(seen, 6), fewest, 256))
        # New grids tell more than new particles on the same grids.
        evaluate(active[:close], slice(before if size == fewest and before < total else 0, seen), size)
        if close < len(active) and before < seen:
            evaluate(active[close:], slice(before, seen), _FEWEST_PARTICLES[0])
        of_unseen = cheap_terms[active, seen:].sum(axis=1)
        log_likelihoods[active] = ratios.of(active, seen).log_likelihood(mixture) + of_unseen

    finished = np.flatnonzero(followed.all(axis=1))
    finished = finished[np.argsort(-(prior[field] + log_likelihoods)[finished], kind="stable")]
    others = np.delete(prior, field[finished])
    rest = -np.inf
    if len(finished) == len(field) and np.isfinite(others).any():
        # The last third of the field gives the offset from the cheap model's scores to the full model's.
        tail = slice(len(field) * 2 // 3, None)
        first_look = prior + weight * cheap
        exchange = log_total((prior[field] + log_likelihoods)[tail]) - log_total(first_look[field[tail]])
        rest = exchange + log_total(np.delete(first_look, field)) - log_total(others)
    return Shortlist(field[finished], ratios.of(finished), log_likelihoods[finished], log_total(others), rest)


def _field(estimator: Estimator, grids: int, cautious: Floats, bold: Floats) -> Ints:
    """The first stage's words: the best by `cautious`, and odd ones of low prior that only `bold` likes."""
    # With few grids the answer is less clear, and each word is cheaper to score. Other priors are less sharp.
    narrowest = 1 if estimator.uniform_prior or not estimator.words.is_original_answer.any() else _NARROWEST
    size = int(_STAGES[0][0] * estimator.effort**0.5 * np.clip(7 / max(grids, 1), narrowest, 6))
    possible = int(np.isfinite(cautious).sum())
    best = likeliest(cautious, min(size, possible))
    odd = likeliest(bold, min(size, _ODD_WORDS, possible))
    if estimator.effort < 1:
        best = best[: max(np.count_nonzero(cautious > cautious.max() - _reach(estimator)), _LAST_STAGE_WORDS)]
        odd = odd[bold[odd] > bold.max() - _reach(estimator)]
    return np.concatenate([odd[~np.isin(odd, best)], best])


def _reach(estimator: Estimator) -> float:
    return float(_SETTLED if estimator.effort <= QUICK_EFFORT else _OUT_OF_REACH * estimator.effort**0.2)
