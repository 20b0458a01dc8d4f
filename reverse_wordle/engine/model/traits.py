"""What a word's spelling and commonness say of how often it is played and chosen, in any language."""

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.system.paths import bundled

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


_KNOWN = 2.5  # on the Zipf scale; rarer words do not show what a language's usual letters are
# Log penalties, set by judgement: we have no answers to fit them to. A word seen only in text is mostly a
# name or an inflection, which setters avoid. One that is as common in English is mostly no word of the game.
_UNLISTED_ANSWER, _BORROWED_ANSWER, _BORROWED_GUESS = -2.0, -1.0, -2.0


def transfer_traits(words: WordList) -> Floats:
    """The spelling traits, and what makes an opener: distinct vowels, usual letters. Shape: [word, trait]."""
    known = words.commonness >= min(_KNOWN, words.commonness.max())
    has = np.zeros((len(words), int(words.letters.max()) + 1), np.float32)
    has[np.arange(len(words)), words.letters] = 1
    vowels = has @ np.isin(sorted(set("".join(words.words))), list(words.game.vowels))
    coverage = has @ has[known].mean(axis=0)
    usual = (coverage - coverage[known].mean()) / (coverage[known].std() or 1)
    return np.column_stack([spelling_traits(words), vowels, usual])


def transferred_weights(words: WordList) -> Floats:
    """The words' log weights, predicted from their traits. Shape: [table, word]."""
    # scripts/build_transfer.py fits the traits' weights, to English players alone.
    logs = np.loadtxt(bundled("transfer.tsv")) @ transfer_traits(words).T + _BORROWED_GUESS * _borrowed(words)
    return np.asarray(logs - logs.max(axis=1, keepdims=True))


def standing(words: WordList) -> Floats:
    """Each word's log penalty as an answer, for being unlisted or borrowed from English."""
    return np.asarray(_UNLISTED_ANSWER * ~words.is_original_answer + _BORROWED_ANSWER * _borrowed(words))


def _borrowed(words: WordList) -> Floats:
    return np.zeros(len(words)) if words.is_borrowed is None else words.is_borrowed.astype(float)
