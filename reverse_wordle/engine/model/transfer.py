"""The words of another language's game: how often each is played, and how likely it is as the answer.

The weights of the traits are fitted to English players alone, by scripts/build_transfer.py.
"""

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.model.traits import spelling_traits
from reverse_wordle.system.paths import bundled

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
    logs = np.loadtxt(bundled("transfer.tsv")) @ transfer_traits(words).T + _BORROWED_GUESS * _borrowed(words)
    return np.asarray(logs - logs.max(axis=1, keepdims=True))


def standing(words: WordList) -> Floats:
    """Each word's log penalty as an answer, for being unlisted or borrowed from English."""
    return np.asarray(_UNLISTED_ANSWER * ~words.is_original_answer + _BORROWED_ANSWER * _borrowed(words))


def _borrowed(words: WordList) -> Floats:
    return np.zeros(len(words)) if words.is_borrowed is None else words.is_borrowed.astype(float)
