"""Strategies that look at most one guess ahead."""

from collections.abc import Callable

import numpy as np

from harvest.share import WORD_LENGTH
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.play.position import Position, costs_of_splits

_EXPLORING_TURNS = 3
_CHEAP_PASS_ABOVE, _CHEAP_PASS_GUESSES = 500, 500
_ALIKE_SHORTLIST = 40
_WORTH_OF_A_WIN = 1.5  # in bits


def _best(position: Position, guesses: Ints, scores: Floats) -> str:
    return position.words.words[int(guesses[scores.round(9).argmax()])]


def _has_letter(position: Position, words: Ints) -> Floats:
    """Whether each word has each letter, as 0 or 1. Shape: [word, letter]."""
    letters = position.words.letters
    has = np.zeros((len(words), int(letters.max()) + 1), np.float32)
    has[np.arange(len(words)), letters[:, words]] = 1
    return has


def _letter_fractions(position: Position) -> Floats:
    return np.asarray(position.weights @ _has_letter(position, position.pool) / position.weights.sum())


def letters(position: Position) -> str:
    """The candidate whose distinct letters are commonest among the candidates."""
    return _best(position, position.pool, _has_letter(position, position.pool) @ _letter_fractions(position))


def positions(position: Position) -> str:
    """Like `letters`, but by letter and place. A repeated letter counts half, a known green not at all."""
    spelt = position.words.letters[:, position.pool]
    scores = np.zeros(len(position.pool))
    for place in range(WORD_LENGTH):
        if all(turn.row[place] != "g" for turn in position.turns):
            is_repeat = (spelt[:place] == spelt[place]).any(axis=0)
            scores += np.bincount(spelt[place], position.weights)[spelt[place]] * np.where(is_repeat, 0.5, 1)
    return _best(position, position.pool, scores)


def explore(position: Position) -> str:
    """First, words made only of untried letters; then the commonest word that fits."""
    if len(position.turns) < _EXPLORING_TURNS and not position.must_hit:
        index = position.words.index
        tried = np.array([index[turn.word] for turn in position.turns if turn.word in index], int)
        has = _has_letter(position, position.legal)
        scores = (has @ _letter_fractions(position)) * (has @ _has_letter(position, tried).sum(axis=0) == 0)
        if scores.any():
            return _best(position, position.legal, scores)
    return _best(position, position.pool, position.words.commonness[position.pool])


def _split_costs(position: Position, guesses: Ints, cost: Callable[[Floats], Floats]) -> Floats:
    """For each guess, the mean over the candidates of `cost` of the weight that it would leave."""
    sizes = np.arange(position.weights.sum() + 1.0)
    answers, columns = np.arange(len(position.pool)), np.arange(len(guesses))
    costs = sizes * cost(sizes)
    totals = costs_of_splits(position.patterns(guesses), answers, columns, position.weights, costs)
    return np.asarray(totals / sizes[-1])


def _weight_as_answer(position: Position, guesses: Ints) -> Floats:
    return np.asarray(np.bincount(position.pool, position.weights, len(position.words))[guesses], float)


def entropy(position: Position) -> str:
    """The guess whose colours tell the most, with a bonus for its chance of winning at once."""
    if position.must_hit:
        return position.candidates[0]
    guesses = position.legal
    bonus = _WORTH_OF_A_WIN * _weight_as_answer(position, guesses) / position.weights.sum()
    bits_left = _split_costs(position, guesses, lambda size: np.log2(size.clip(1)))
    return _best(position, guesses, bonus - bits_left)


def promise_of(position: Position, guesses: Ints) -> Floats:
    """A quick measure of each guess: a letter tells the most when half of the candidates have it."""
    fractions = _letter_fractions(position)
    return np.asarray(_has_letter(position, guesses) @ (fractions * (1 - fractions)))


def _mean_left(position: Position) -> tuple[Ints, Floats]:
    guesses = position.pool if position.must_hit else position.legal
    if len(position.pool) > _CHEAP_PASS_ABOVE:
        guesses = guesses[np.argsort(-promise_of(position, guesses), kind="stable")[:_CHEAP_PASS_GUESSES]]
    after_a_win = _weight_as_answer(position, guesses) ** 2 / position.weights.sum()
    return guesses, _split_costs(position, guesses, lambda size: size) - after_a_win


def remaining(position: Position) -> str:
    """The guess that leaves the fewest answers on average."""
    guesses, left = _mean_left(position)
    return _best(position, guesses, -left)


def remaining_alike(position: Position) -> str:
    """Of the guesses that leave few answers, one that also leaves them alike.

    A group scores the length of the vector (1 / its size, its mean fraction of matching letters).
    """
    if position.must_hit or len(position.pool) > _CHEAP_PASS_ABOVE:
        return remaining(position)
    guesses, left = _mean_left(position)
    guesses = guesses[np.argsort(left, kind="stable")[:_ALIKE_SHORTLIST]]
    spelt = position.words.letters[:, position.pool]
    matching = (spelt[:, :, None] == spelt[:, None, :]).mean(axis=0)
    scores = []
    for patterns in position.patterns(guesses).T:
        together = patterns[:, None] == patterns
        sizes = together.sum(axis=1)
        likeness = np.bincount(patterns, (matching * together).sum(axis=1))[patterns] / sizes**2
        scores.append(position.weights @ np.hypot(1 / sizes, likeness))
    return _best(position, guesses, np.array(scores))
