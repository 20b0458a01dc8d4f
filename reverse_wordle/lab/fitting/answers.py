"""Fitting the prior over answers."""

import numpy as np
from scipy.optimize import minimize

from reverse_wordle.game.words import WordList
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.model.prior import prior_traits


def prior_weights(words: WordList, familiarity: Floats, answers: dict[int, str]) -> Floats:
    """A softmax over the words outside the original list, and another over those in it."""
    traits = prior_traits(words, familiarity)
    chosen = np.bincount([words.find(word) for word in answers.values()], minlength=len(words))

    def loss(weights: Floats, traits: Floats, chosen: Floats) -> float:
        logs = traits @ weights
        return float(chosen.sum() * np.logaddexp.reduce(logs) - chosen @ logs + weights @ weights / 8)

    sides = [~words.is_original_answer, words.is_original_answer]
    return np.array(
        [minimize(loss, np.zeros(traits.shape[1]), (traits[side], chosen[side])).x for side in sides]
    )


def outsider_odds(words: WordList, answers: dict[int, str]) -> Floats:
    """A logistic trend, over the days, in how often the answer lies outside the original list."""
    days = np.array([[1, day / 1000] for day in answers])
    outside = ~words.is_original_answer[[words.find(word) for word in answers.values()]]

    def loss(weights: Floats) -> float:
        return float(
            np.logaddexp(0, days @ weights).sum() - outside @ days @ weights + weights @ weights / 200
        )

    return np.asarray(minimize(loss, np.zeros(2)).x)
