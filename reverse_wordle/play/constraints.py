"""Clues stated as constraints instead of as coloured guesses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.games import Game
from harvest.share import WORD_LENGTH
from reverse_wordle.engine.game.checks import pairs, several, whole_number
from reverse_wordle.engine.game.spelling import plain_word
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags


class Constraints(NamedTuple):
    """The constraints, unchecked, as `assist` takes them."""

    wrong_words: object
    at_least: object
    at_most: object
    wrong_places: object
    right_places: object


def _letters(given: object, name: str, least: int, game: Game) -> Iterator[tuple[str, int]]:
    for written, numbers in pairs(given, name, '{"e": 2}'):
        letter = game.spelling(plain_word(str(written)))
        if len(letter) != 1:
            raise InputError(f"{name}: {excerpt(letter)} is not one letter.")
        for number in numbers if isinstance(numbers, Iterable) else [numbers]:
            yield letter, whole_number(number, f"Each value of {name}", least, WORD_LENGTH)


def satisfying(words: WordList, constraints: Constraints) -> tuple[Flags, Flags]:
    """The words that meet every constraint, and those that hard mode lets one play."""
    spelt = np.array(words.words).view("U1").reshape(-1, WORD_LENGTH)
    legal = np.ones(len(words), bool)
    for letter, count in _letters(constraints.at_least, "at_least", 0, words.game):
        legal &= (spelt == letter).sum(axis=1) >= count
    for letter, place in _letters(constraints.right_places, "right_places", 1, words.game):
        legal &= spelt[:, place - 1] == letter
    fits = legal.copy()
    for letter, count in _letters(constraints.at_most, "at_most", 0, words.game):
        fits &= (spelt == letter).sum(axis=1) <= count
    for letter, place in _letters(constraints.wrong_places, "wrong_places", 1, words.game):
        fits &= spelt[:, place - 1] != letter
    for word in several(constraints.wrong_words, "wrong_words", '["shire"]'):
        if (place := words.index.get(words.accepted(word), -1)) >= 0:
            fits[place] = legal[place] = False
    return fits, legal
