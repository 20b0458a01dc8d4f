"""A day's grids as evidence: equal grids merged, and each set against what junk looks like."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, Share
from reverse_wordle.game.patterns import MISSES
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.parameters import Parameters
from reverse_wordle.model.sampling import as_grids, some_grids

MOST_GRIDS = 150  # weighed as whole games; far more than it takes to be sure
_RANDOM_JUNK = 0.2  # the rest is real games of some other word
_MADE_UP_ODDS = 0.002

# How much of a day's input is junk, and how often that happens.
JUNK_SHARES = np.array([0.01, 0.1, 0.3, 0.6])
_JUNK_PRIOR = np.log([0.94, 0.04, 0.015, 0.005])


class Evidence(NamedTuple):
    shares: list[Share]  # distinct, in an order that owes nothing to the input's
    grids: Grids
    copies: Ints
    votes: Floats
    junk: Floats  # P(grid | it is not a game of this day's word)


def gather(shares: Sequence[Share], parameters: Parameters) -> Evidence:
    # A first-guess win is as likely under any word.
    telling = sorted((share.rows, share.hard) for share in shares if len(share.rows) > 1)
    copies = Counter(random.Random(0).sample(telling, min(len(telling), MOST_GRIDS)))
    distinct = [Share(None, rows, hard) for rows, hard in copies]
    grids = as_grids(distinct)
    counts = np.array(list(copies.values()), int)
    # Equal grids may be one fake passed around, so each copy adds less than the one before.
    return Evidence(distinct, grids, counts, 1 + np.log(counts), junk_chances(grids.patterns, parameters))


def canonical_order(shares: Sequence[Share]) -> list[int]:
    """An order that owes nothing to who posted first."""
    return sorted(
        range(len(shares)), key=lambda at: (shares[at].player or "", shares[at].rows, shares[at].hard)
    )


def gather_friends(shares: Sequence[Share], grids: Grids, parameters: Parameters) -> Evidence:
    """Friends' equal grids stay apart, since each comes with its player's habits, and share their votes."""
    order = canonical_order(shares)
    shares, grids = [shares[at] for at in order], some_grids(grids, np.array(order))
    copies = Counter(share.rows for share in shares)
    counts = np.array([copies[share.rows] for share in shares])
    junk = junk_chances(grids.patterns, parameters)
    junk *= (
        1 - grids.same_opener + grids.same_opener / np.exp(parameters.junk_chain[0, 0, grids.patterns[:, 0]])
    )
    # A first-guess win says something only of a player whose opener we know.
    telling = (grids.patterns[:, 1] >= 0) | (grids.favour[:, 0, 0] > 0.5)
    votes = (1 + np.log(counts)) / counts * telling
    return Evidence(list(shares), grids, np.ones(len(shares), int), votes, junk)


def _played_and_made_up(patterns: Ints, parameters: Parameters) -> tuple[Floats, Floats]:
    """Each grid's chance as a game of any word, and as random rows."""
    previous = np.column_stack([np.zeros(len(patterns), int), patterns[:, :-1]])
    steps = parameters.junk_chain[[0, 1, 2, 2, 2, 2], previous, patterns].astype(float)
    played = np.exp(np.where(patterns >= 0, steps, 0).sum(axis=1))
    made_up = float(len(MISSES)) ** (1 - (patterns >= 0).sum(axis=1)) / (MAX_ROWS - 1)
    return played, made_up


def junk_chances(patterns: Ints, parameters: Parameters) -> Floats:
    played, made_up = _played_and_made_up(patterns, parameters)
    return np.asarray((1 - _RANDOM_JUNK) * played + _RANDOM_JUNK * made_up)


def credibility(patterns: Ints, parameters: Parameters) -> Floats:
    """The probability that each grid was played at all, whatever the word."""
    played, made_up = _played_and_made_up(patterns, parameters)
    return np.asarray(played / (played + _MADE_UP_ODDS * made_up))


def support_by_junk_share(ratios: Floats, votes: Floats) -> Floats:
    """[junk share, word], from ratios[word, grid] = P(grid | word) / P(grid | junk)."""
    logs = [np.log((1 - share) * ratios + share) @ votes for share in JUNK_SHARES]
    return np.asarray(np.array(logs) + _JUNK_PRIOR[:, None])


def support(ratios: Floats, votes: Floats) -> Floats:
    """Log of how much better each word explains the grids than junk alone does."""
    return np.asarray(np.logaddexp.reduce(support_by_junk_share(ratios, votes), axis=0))
