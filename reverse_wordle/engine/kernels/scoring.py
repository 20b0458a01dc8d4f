"""The one scoring rule, and the loops around it."""

from typing import get_args

import numpy as np

from harvest.share import WORD_LENGTH
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Letters, Patterns
from reverse_wordle.engine.kernels.jit import INTERPRETED, helper, inlined, kernel

Word = tuple[np.uint8, np.uint8, np.uint8, np.uint8, np.uint8]
assert len(get_args(Word)) == WORD_LENGTH, "the scoring rule is unrolled for speed"


@inlined
def word_at(letters: Letters, index: int) -> Word:
    return letters[0, index], letters[1, index], letters[2, index], letters[3, index], letters[4, index]


@inlined
def _count(letter: np.uint8, word: Word, places: Word) -> np.uint8:
    """How often the letter stands in these places of the word."""
    count = np.uint8((word[0] == letter) & places[0])
    count = np.uint8(count + ((word[1] == letter) & places[1]))
    count = np.uint8(count + ((word[2] == letter) & places[2]))
    count = np.uint8(count + ((word[3] == letter) & places[3]))
    return np.uint8(count + ((word[4] == letter) & places[4]))


@inlined
def _then(pattern: np.uint8, is_open: np.uint8, spare: np.uint8, used: np.uint8) -> np.uint8:
    """The pattern with one more mark."""
    mark = np.uint8(np.uint8(2) - is_open - is_open + ((spare > used) & is_open))
    return np.uint8(pattern * np.uint8(3) + mark)


@inlined
def pattern_of(guess: Word, answer: Word) -> np.uint8:
    """The guess's pattern. It is unrolled, branch-free and in bytes, so that loops over words vectorise.

    A letter that is not green is yellow while the answer has more of it to spare than the guess has used
    to its left: `speed` against `abide` is bbyby, and `naval` against `nival` is gbggg.
    """
    a, b, c = (
        np.uint8(guess[0] != answer[0]),
        np.uint8(guess[1] != answer[1]),
        np.uint8(guess[2] != answer[2]),
    )
    d, e, no = np.uint8(guess[3] != answer[3]), np.uint8(guess[4] != answer[4]), np.uint8(0)
    not_green = (a, b, c, d, e)
    pattern = _then(no, a, _count(guess[0], answer, not_green), no)
    pattern = _then(
        pattern, b, _count(guess[1], answer, not_green), _count(guess[1], guess, (a, no, no, no, no))
    )
    pattern = _then(
        pattern, c, _count(guess[2], answer, not_green), _count(guess[2], guess, (a, b, no, no, no))
    )
    pattern = _then(
        pattern, d, _count(guess[3], answer, not_green), _count(guess[3], guess, (a, b, c, no, no))
    )
    return _then(pattern, e, _count(guess[4], answer, not_green), _count(guess[4], guess, (a, b, c, d, no)))


@helper
def score_guesses(guesses: Letters, start: int, answer: Word, out: Patterns) -> None:
    """Fill `out` with the patterns of the guesses from `start` on."""
    first, second, third = guesses[0, start:], guesses[1, start:], guesses[2, start:]
    fourth, fifth = guesses[3, start:], guesses[4, start:]
    if INTERPRETED:
        out[:] = pattern_of(guesses[:, start : start + out.size], answer)  # type: ignore[arg-type]
        return
    for at in range(out.size):
        out[at] = pattern_of((first[at], second[at], third[at], fourth[at], fifth[at]), answer)


@kernel
def score_all(guesses: Letters, answers: Letters, start: int, out: Patterns) -> None:
    """Fill out[answer, guess] with the patterns for the answers from `start` on."""
    for number in range(out.shape[0]):
        score_guesses(guesses, 0, word_at(answers, start + number), out[number])


@kernel
def add_pattern_weights(patterns: Patterns, weights: Floats, out: Floats) -> None:
    """Add to out[answer, pattern, table] the weights[word, table] of the words that give that pattern."""
    for answer in range(patterns.shape[0]):
        if INTERPRETED:
            np.add.at(out[answer], patterns[answer], weights)
            continue
        for word in range(patterns.shape[1]):
            pattern = patterns[answer, word]
            out[answer, pattern, 0] += weights[word, 0]
            out[answer, pattern, 1] += weights[word, 1]
            out[answer, pattern, 2] += weights[word, 2]


@kernel
def split_costs(
    patterns: Patterns, answers: Ints, guesses: Ints, weights: Ints, costs: Floats, sizes: Ints, out: Floats
) -> None:
    """For each guess, sum costs[weight of the group] over the groups into which it splits the answers.

    `patterns` has shape [answer, guess], `weights` goes with `answers`, and `sizes` is zeroed scratch space.
    """
    for number in range(guesses.size):
        guess = guesses[number]
        for at in range(answers.size):
            sizes[patterns[answers[at], guess]] += weights[at]
        total = 0.0
        if answers.size > sizes.size:
            for pattern in range(sizes.size):
                total += costs[sizes[pattern]]
                sizes[pattern] = 0
        else:
            for at in range(answers.size):
                pattern = patterns[answers[at], guess]
                total += costs[sizes[pattern]]  # costs[0] is 0, so a group counts once
                sizes[pattern] = 0
        out[number] = total
