"""The modelled players for a word list and a day."""

from functools import lru_cache

import numpy as np

from harvest.games import ENGLISH
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.kernels.moves import Model
from reverse_wordle.engine.model.habits import UsualWords
from reverse_wordle.engine.model.parameters import EARLY_ERA_END, Parameters
from reverse_wordle.engine.model.sampling import build_model
from reverse_wordle.engine.model.traits import spelling_traits, transferred_weights

HARD_SHARE = 0.07  # the fraction of shared grids that carry the hard-mode star


@lru_cache(maxsize=16)
def log_weights(words: WordList, parameters: Parameters, early: bool = False) -> Floats:
    """Log weights, as fitted for an English list without counts, else from traits. Shape: [table, word]."""
    if words.game != ENGLISH and not words.is_nyt:
        return transferred_weights(words)
    fitted = parameters.log_weights.copy()
    if early:
        fitted[0] = parameters.early_openers
    nyt = load_words()
    if words is nyt:
        return fitted
    places = np.array([nyt.index.get(word, -1) for word in words.words])
    if words.is_nyt or (np.mean(places >= 0) > 0.8 and not words.commonness.any()):
        return np.where(places >= 0, fitted[:, places], np.median(fitted, axis=1, keepdims=True))
    estimated = parameters.trait_weights @ spelling_traits(words).T
    return np.asarray(estimated - estimated.max(axis=1, keepdims=True))


def is_early(day: int | None) -> bool:
    return day is not None and day < EARLY_ERA_END


def players(words: WordList, parameters: Parameters, day: int | None) -> Model:
    return _players(words, parameters, is_early(day) and words.game == ENGLISH)


@lru_cache(maxsize=16)
def _players(words: WordList, parameters: Parameters, early: bool) -> Model:
    # In 32 bits, the last digit of `exp` differs between processors, and so would the whole-number weights.
    weights = np.exp(log_weights(words, parameters, early), dtype=float)
    return build_model(words.letters, weights, parameters.hidden_layer, parameters.output_layer)


@lru_cache(maxsize=16)
def usual_words(words: WordList, parameters: Parameters, early: bool) -> UsualWords:
    weights = np.exp(log_weights(words, parameters, early)).astype(np.float32)
    weights /= weights.sum(axis=1, keepdims=True)
    return UsualWords(weights[0], weights[1:3].mean(axis=0), weights[1:].mean(axis=0))
