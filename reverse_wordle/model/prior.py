"""How likely each word is to be an answer, from its traits alone."""

from functools import lru_cache

import numpy as np

from harvest.days import today
from reverse_wordle.game.words import WordList
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.model.parameters import Parameters
from reverse_wordle.model.players import log_weights
from reverse_wordle.model.traits import english_traits

_OUTSIDER_SHARE = (0.01, 0.15)  # the fitted trend is not followed past these


def prior_traits(words: WordList, familiarity: Floats) -> Floats:
    """`familiarity` is the log weight that a word has in late turns."""
    known = [familiarity.clip(-13, -8), words.commonness.clip(0, 3), words.commonness.clip(3, 5)]
    return np.column_stack([*known, english_traits(words)])


def _normalised(logs: Floats) -> Floats:
    return np.asarray(logs - logs.max() - np.log(np.exp(logs - logs.max()).sum()))


@lru_cache(maxsize=8)
def _within_lists(words: WordList, parameters: Parameters) -> Floats:
    logs = prior_traits(words, log_weights(words, parameters)[-1]) @ parameters.prior_weights.T
    within = np.empty(len(words))
    for side, members in enumerate([~words.is_original_answer, words.is_original_answer]):
        within[members] = _normalised(logs[members, side])
    return within


def log_prior(words: WordList, parameters: Parameters, day: int | None, *, uniform: bool = False) -> Floats:
    if uniform:
        return _normalised(np.zeros(len(words)))
    if not words.is_bundled:
        # Setters choose words that people know, and care little how common those are.
        return _normalised(words.commonness.clip(1, 3.5) * 1.5)
    odds = np.exp(parameters.outsider_odds @ [1, (today() if day is None else day) / 1000])
    outsiders = np.clip(odds / (1 + odds), *_OUTSIDER_SHARE)
    sides = np.where(words.is_original_answer, np.log1p(-outsiders), np.log(outsiders))
    return np.asarray(_within_lists(words, parameters) + sides)
