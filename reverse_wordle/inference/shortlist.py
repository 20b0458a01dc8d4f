"""Spending a fixed effort where it matters: many words glanced at, and the few best studied closely."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reverse_wordle.inference.evidence import Evidence
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.moves import Model
from reverse_wordle.model.sampling import chances, some_grids

_LAST_STAGE_WORDS = 10
# For each stage: how many words run, and how many games are followed for each, over all its grids.
_STAGES = ((400, 30), (90, 120), (28, 360), (_LAST_STAGE_WORDS, 1000))
_FEWEST_GAMES = (3, 4, 4, 7)  # a grid; with more grids than that allows, a stage sees only some
_FEWEST_GRIDS = 10
_ROUGH_GRIDS = 5  # the most that the row model is worth
_NARROWEST = 0.2  # of the first stage, when there are many grids
_OUT_OF_REACH = 14.0  # nats behind the leader


class Shortlist(NamedTuple):
    """The words that were weighed against every grid, best first."""

    words: Ints
    scores: Floats  # log prior plus support
    ratios: Floats  # [word, grid]
    rest: float  # the estimated log of the total score of all other words


def _log_total(logs: Floats) -> float:
    """Of logs in falling order. Many times quicker than logaddexp on a whole word list."""
    return float(logs[0] + np.log(np.exp(logs - logs[0]).sum()))


def successive_halving(
    model: Model,
    evidence: Evidence,
    prior: Floats,
    rough: Callable[[int], Floats],
    score: Callable[[Floats], Floats],
    effort: float,
    wide: bool,
) -> Shortlist:
    """`rough(seen)` is the row model's score of every word on the grids after the first `seen`, and
    `score(ratios)` the full model's score of some words on the first grids. `wide` trusts `rough` less."""
    total = len(evidence.votes)
    # The row model's errors repeat from grid to grid, so many grids must not drown the prior.
    weight = min(1, _ROUGH_GRIDS / max(total, 1))
    first_look = prior + weight * rough(0)
    ranking = np.argsort(-first_look, kind="stable")[: np.count_nonzero(np.isfinite(prior))]
    # With few grids the answer is less clear, and each word is cheaper to weigh.
    breadth = np.clip(7 / max(total, 1), 1 if wide else _NARROWEST, 6)
    field = ranking[: int(_STAGES[0][0] * effort**0.5 * breadth)]
    scores, ratios, followed = first_look[field], np.zeros((len(field), total)), np.zeros((len(field), total))

    def look(active: Ints, part: slice, size: int) -> None:
        found = chances(model, some_grids(evidence.grids, part), field[active], size) / evidence.junk[part]
        # Each stage's estimate is unbiased, so earlier ones still count for their share of the games.
        followed[active, part] += size
        ratios[active, part] += (found - ratios[active, part]) * size / followed[active, part]

    active, seen, close = np.arange(len(field)), 0, len(field)
    for stage, ((places, games), fewest) in enumerate(zip(_STAGES, _FEWEST_GAMES, strict=True)):
        if stage:
            # A word that dropped out may come back, if its score is of the same grids as the leaders'.
            active = np.flatnonzero(followed[:, :seen].all(axis=1))
            active = active[np.argsort(-scores[active], kind="stable")]
            in_reach = int(np.count_nonzero(scores[active] > scores[active[0]] - _OUT_OF_REACH - seen / 4))
            active = active[: max(min(int(places * effort**0.5), in_reach), _LAST_STAGE_WORDS)]
            # After two looks, a word that is out of reach runs on only to be listed.
            close = len(active) if stage == 1 else max(in_reach, 2)
        games, before = int(games * effort**0.5), seen
        seen = total if stage == len(_STAGES) - 1 else min(total, max(games // fewest, _FEWEST_GRIDS))
        size = int(np.clip(games // max(seen, 6), fewest, 256))
        # More grids tell more than another look at the same ones.
        look(active[:close], slice(before if size == fewest and before < total else 0, seen), size)
        if close < len(active) and before < seen:
            look(active[close:], slice(before, seen), _FEWEST_GAMES[0])
        unseen = weight * rough(seen)[field[active]] if seen < total else 0
        scores[active] = prior[field[active]] + score(ratios[active, :seen]) + unseen

    finished = np.flatnonzero(followed.all(axis=1))
    finished = finished[np.argsort(-scores[finished], kind="stable")]
    rest = -np.inf
    if len(finished) == len(field) < len(ranking):
        # The last third of the field shows how the row model's scores translate into real ones.
        tail = slice(len(field) * 2 // 3, None)
        exchange = np.logaddexp.reduce(scores[tail]) - np.logaddexp.reduce(first_look[field[tail]])
        rest = exchange + _log_total(first_look[ranking[len(field) :]])
    return Shortlist(field[finished], scores[finished], ratios[finished], float(rest))
