"""Fitting the prior over answers."""

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Floats
from reverse_wordle.engine.model.players import is_early
from reverse_wordle.engine.model.prior import ERAS, UNUSED, History, era_of, log_total, prior_traits


def prior_weights(words: WordList, familiarity: Floats, answers: dict[int, str]) -> Floats:
    """The traits' weights in a softmax over the unused words: one outside the original list, one inside."""
    traits = prior_traits(words, familiarity)
    first_days = {word: day for day, word in sorted(answers.items(), reverse=True)}
    in_order = sorted(first_days, key=lambda word: first_days[word])
    chosen = np.array([words.find(word) for word in in_order])
    edited = np.array([not is_early(first_days[word]) for word in in_order])

    def loss(weights: Floats, side: Flags) -> float:
        logs = traits @ weights
        logs -= log_total(logs[side])
        picks = logs[chosen[side[chosen]]]
        left = 1 - np.cumsum(np.exp(picks)) + np.exp(picks)
        return float((np.log(left.clip(1e-9)) - picks) @ edited[side[chosen]] + weights @ weights / 8)

    sides = [~words.is_original_answer, words.is_original_answer]
    return np.array([minimize(loss, np.zeros(traits.shape[1]), (side,)).x for side in sides])


def era_rates(words: WordList, answers: dict[int, str], history: History) -> Floats:
    """Each era's rates of new unlisted answers and of repeats, from counts with half a case added to each."""
    counts = np.full((len(ERAS), 3), (0.5, 0.5, 5))  # an era without data still expects mostly listed words
    for day, word in answers.items():
        index = words.find(word)
        kind = 1 if _used(history, day, index) else 2 if words.is_original_answer[index] else 0
        counts[era_of(day), kind] += 1
    return np.asarray((counts / counts.sum(axis=1, keepdims=True))[:, :2])


def repeat_power(words: WordList, answers: dict[int, str], history: History) -> Floats:
    by_day = ((history.before(day), words.find(word)) for day, word in answers.items())
    repeats = [(used, word) for used, word in by_day if used[word] != UNUSED]

    def loss(power: float) -> float:
        misses = (
            log_total(power * np.log1p(used[used != UNUSED])) - power * np.log1p(used[word])
            for used, word in repeats
        )
        return float(sum(misses) + 2 * power**2)  # the repeats are few, so the power is shrunk towards 0

    return np.array([minimize_scalar(loss).x])


def _used(history: History, day: int, word: int) -> bool:
    return bool(history.before(day)[word] != UNUSED)
