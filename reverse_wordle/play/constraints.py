"""Clues stated as constraints instead of as coloured guesses."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.share import WORD_LENGTH
from reverse_wordle.game.words import WordList, plain_word
from reverse_wordle.kernels.arrays import Flags


class Constraints(NamedTuple):
    wrong_words: Sequence[str] = ()
    at_least: Sequence[str] = ()  # "e=2", or letters that occur
    at_most: Sequence[str] = ()  # "e=1", or letters that do not
    wrong_places: Sequence[str] = ()  # "r=2" or "r=2,4", counting from 1
    right_places: Sequence[str] = ()


def _pairs(written: Sequence[str], default: str | None) -> Iterator[tuple[str, int]]:
    digit = "[1-5]" if default is None else "[0-5]"
    item = rf"([^\W\d_]+)(?:[=:]?({digit}(?:,{digit})*))?"
    for each in written:
        text = plain_word(each)
        items = re.findall(item, text)
        if (
            re.sub(item, "", text).strip(", ")
            or not items
            or not all(numbers or default for _, numbers in items)
        ):
            kind = "a place from 1 to 5" if default is None else "a count from 0 to 5"
            raise InputError(f"{excerpt(each)} is not a letter with {kind}, such as e=2.")
        for letters, numbers in items:
            yield from (
                (letter, int(number))
                for letter in letters
                for number in (numbers or default or "").split(",")
            )


def satisfying(words: WordList, constraints: Constraints) -> tuple[Flags, Flags]:
    """The words that meet every constraint, and those that hard mode lets one play."""
    spelt = np.array(words.words).view("U1").reshape(-1, WORD_LENGTH)
    legal = np.ones(len(words), bool)
    for letter, count in _pairs(constraints.at_least, "1"):
        legal &= (spelt == letter).sum(axis=1) >= count
    for letter, place in _pairs(constraints.right_places, None):
        legal &= spelt[:, place - 1] == letter
    fits = legal.copy()
    for letter, count in _pairs(constraints.at_most, "0"):
        fits &= (spelt == letter).sum(axis=1) <= count
    for letter, place in _pairs(constraints.wrong_places, None):
        fits &= spelt[:, place - 1] != letter
    for word in (word for each in constraints.wrong_words for word in each.replace(",", " ").split()):
        fits[words.find(word)] = legal[words.find(word)] = False
    return fits, legal
