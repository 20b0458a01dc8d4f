"""Playing with a trained multilayer perceptron. Only training needs torch."""

import os
from pathlib import Path
from string import ascii_lowercase
from zipfile import BadZipFile

import numpy as np

from harvest.errors import InputError
from harvest.share import WORD_LENGTH
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.play.position import Position, Strategy
from reverse_wordle.system.cache import LOADING_ARRAYS
from reverse_wordle.system.paths import replacing

_LETTERS = len(ascii_lowercase)
INPUTS, OUTPUTS = WORD_LENGTH * _LETTERS, (WORD_LENGTH + 1) * _LETTERS
_FORMAT = 1


def encode_clues(turns: tuple[Turn, ...]) -> Floats:
    """[place × letter]: 1 green, -1 ruled out, 0.5 in the word and perhaps here, 0 unknown."""
    grid = np.zeros((WORD_LENGTH, _LETTERS), np.float32)
    greens, wrong = np.zeros((2, WORD_LENGTH, _LETTERS), bool)
    for word, row in turns:
        shown = {letter for letter, mark in zip(word, row, strict=True) if mark != "b"}
        for place, (letter, mark) in enumerate(zip(word, row, strict=True)):
            column = ascii_lowercase.index(letter)
            places = place if letter in shown else slice(None)  # an absent letter is ruled out everywhere
            marked = greens if mark == "g" else wrong
            marked[places, column] = True
            grid[:, column] = 0.5
    grid[wrong | greens.any(axis=1, keepdims=True)] = -1
    grid[greens] = 1
    return grid.ravel()


def word_features(words: WordList, indices: Ints) -> Floats:
    """[word, output]. A word scores the sum of its letters' outputs, each in its place and anywhere."""
    spelt = "".join(words.words[index] for index in indices)
    if not set(spelt) <= set(ascii_lowercase):
        raise InputError("The neural strategy knows only the letters a to z.")
    letters = np.frombuffer(spelt.encode(), np.uint8).reshape(-1, WORD_LENGTH) - ord("a")
    features = np.zeros((len(indices), WORD_LENGTH + 1, _LETTERS), np.float32)
    each = np.arange(len(indices))[:, None]
    features[each, np.arange(WORD_LENGTH), letters] = features[each, -1, letters] = 1
    return features.reshape(len(indices), OUTPUTS)


def save_network(path: Path, layers: list[Floats], gelu: bool) -> None:
    """Each layer is [input and then bias, output]."""
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, *layers, format=_FORMAT, gelu=gelu)


def forward(layers: list[Floats], gelu: bool, values: Floats) -> Floats:
    for layer in layers[:-1]:
        values = values @ layer[:-1] + layer[-1]
        values = _gelu(values) if gelu else values.clip(0)
    return np.asarray(values @ layers[-1][:-1] + layers[-1][-1])


def _gelu(values: Floats) -> Floats:
    """Hendrycks and Gimpel's approximation, which training uses too."""
    return np.asarray(0.5 * values * (1 + np.tanh(0.79788456 * (values + 0.044715 * values**3))))


def load_network(path: Path) -> Strategy:
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises on a name that is too long)
        raise InputError(f"The neural strategy has no weights at {path}.", "no weights")
    try:
        with LOADING_ARRAYS, np.load(path) as stored:
            if stored["format"] > _FORMAT:
                raise KeyError
            layers = [stored[f"arr_{n}"] for n in range(len(stored.files) - 2)]
            gelu = bool(stored["gelu"])
        forward(layers, gelu, encode_clues(())).reshape(OUTPUTS)
    except (OSError, ValueError, KeyError, IndexError, TypeError, EOFError, BadZipFile):
        raise InputError(f"{path} holds no weights that this version trained.", "no weights") from None

    def neural(position: Position) -> str:
        features = word_features(position.words, position.pool)
        scores = features @ forward(layers, gelu, encode_clues(position.turns))
        return position.candidates[int(scores.argmax())]

    return neural
