"""What a word's spelling and commonness say of it, in any language."""

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats

_TYPICAL_COMMONNESS = 3.0


def spelling_traits(words: WordList) -> Floats:
    """Commonness in three ranges, repeated letters and the letters' rarity. Shape: [word, trait]."""
    commonness = words.commonness if words.commonness.any() else np.full(len(words), _TYPICAL_COMMONNESS)
    letters = np.sort(words.letters, axis=0)
    repeats = (letters[1:] == letters[:-1]).sum(axis=0)
    rarity = -np.log(np.bincount(letters.ravel()).clip(1) / letters.size)[letters].mean(axis=0)
    stretches = [commonness.clip(0, 2), commonness.clip(2, 3.5), commonness.clip(3.5, 5.5)]
    return np.stack([*stretches, repeats, rarity - rarity.mean()], axis=1)


def english_traits(words: WordList) -> Floats:
    """Whether each word looks like a plural, and like a past tense. Shape: [word, trait]."""
    plural = [word[-1] == "s" and word[-2] not in "sui" for word in words.words]
    past = [word.endswith("ed") and word[-3] != "e" for word in words.words]
    return np.array([plural, past], float).T
