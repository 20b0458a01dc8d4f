"""Which words people open with, today and in the early era."""

from collections import Counter

import numpy as np
from scipy.optimize import minimize

from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS, WON
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.model.traits import spelling_traits
from reverse_wordle.lab.fitting.corpus import Corpus

_SPREAD = 0.015  # how far one word's log weight is expected to stray from the trend between eras


def todays_openers(corpus: Corpus) -> Floats:
    """Openers' log weights, without each word's three busiest days, as yesterday's answer or in the news."""
    days: dict[int, Floats] = {}
    for each in corpus.guess_counts:
        days[each.day] = days.get(each.day, 0) + each.counts[0]
    usual = np.sort(np.array(list(days.values())), axis=0)[:-3].mean(axis=0) + 0.3
    return np.asarray(np.log(usual / usual.sum()))


def early_openers(corpus: Corpus, words: WordList, today: Floats) -> Floats:
    """Today's log weights of openers, adjusted until they explain the first rows of the tweets."""
    seen = Counter((share.day, PATTERN[share.rows[0]]) for share in corpus.tweets)
    days = sorted({day for day, _ in seen if day is not None})
    counts = np.array([[seen[day, pattern] for pattern in range(PATTERNS)] for day in days])
    counts[:, WON] = 0
    answers = [words.find(corpus.answers[day]) for day in days]
    patterns = pattern_table(words.letters, words.letters[:, answers])
    traits = np.column_stack([today, spelling_traits(words)])
    traits = (traits - traits.mean(axis=0)) / 20  # on the scale at which the optimiser moves single words

    def log_weights(values: Floats) -> Floats:
        raw = today + traits @ values[len(words) :] + values[: len(words)]
        return np.asarray(raw - np.logaddexp.reduce(raw))

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, own = np.exp(log_weights(values)), values[: len(words)]
        total, slope = own @ own / (2 * _SPREAD**2), np.zeros(len(words))
        for of_day, observed in zip(patterns, counts, strict=True):
            chance = np.bincount(of_day, weights, PATTERNS) + 1e-5
            total -= observed @ np.log(chance)
            slope -= weights * (observed / chance)[of_day]
        slope -= weights * slope.sum()
        return float(total), np.concatenate([slope + own / _SPREAD**2, slope @ traits])

    start = np.zeros(len(words) + traits.shape[1])
    return log_weights(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x)
