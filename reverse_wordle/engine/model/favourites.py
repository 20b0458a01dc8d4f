"""Beliefs about the words that a player keeps coming back to, learnt from rows alone."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.model.parameters import HabitRates

_SKETCH = 48  # how many of a belief's likeliest words its summary keeps
_FAVOURITES_KEPT, _ROTATED_KEPT = 384, 256  # words; they hold nearly all of a belief after a few days
_STACKED = 16  # values in a column, in the search for the greatest
_STRIDE = 31  # a sample of the words is enough for a median
_MOST_ROTATED = 0.9  # caps the sum of the words' rates, which are estimated separately and could exceed 1


def likeliest(chances: Floats, count: int) -> Ints:
    top = _greatest(chances, count)
    return top[np.argsort(-chances[top], kind="stable")]


def _greatest(values: Floats, count: int) -> Ints:
    """The places of the `count` greatest values, in order of place."""
    if count >= len(values) or not count:
        return np.arange(len(values))[:count]
    if (columns := len(values) // _STACKED) <= 2 * count:
        places = np.arange(len(values))
    else:
        # Each column's greatest is a value of its own, so they give a floor that few values reach.
        tops = values[: columns * _STACKED].reshape(_STACKED, columns).max(axis=0)
        places = np.flatnonzero(values >= np.partition(tops, -count)[-count])
    return np.sort(places[np.argpartition(values[places], -count)[-count:]])


def taste_of(usual: Floats, rates: HabitRates) -> Floats:
    taste = usual ** np.float32(rates.taste)
    return np.asarray(taste / taste.sum())


def _summarised(values: Floats, prior: Floats, count: int) -> list[Any]:
    """The `count` words that stray furthest from the prior, their values, and one factor for all the others.

    Beliefs pass through this every day, so a saved one is small and yet gives exactly the same results.
    """
    sample = values[:, ::_STRIDE] / (prior[:, ::_STRIDE] + 1e-30)
    middle = sample.shape[1] // 2
    strays = np.partition(sample, middle)[:, middle, None] * prior
    np.abs(np.subtract(values, strays, out=strays), out=strays)
    choices = _greatest(strays[0] + strays[1], count)
    is_other = np.ones(values.shape[1], np.float32)
    is_other[choices] = 0
    rest, usual = (np.array([[each[0] @ is_other], [each[1] @ is_other]]) for each in (values, prior))
    return [choices.astype(np.uint16), values.take(choices, axis=1), rest / (usual + 1e-30)]


def _expanded(summary: list[Any], prior: Floats) -> Floats:
    choices, kept, factor = summary
    values = prior * factor
    values[:, choices] = kept
    return np.asarray(values)


class Sketch(NamedTuple):
    """A belief's summary: posterior over prior for its likeliest choices, for any other, and for none."""

    choices: Ints
    odds: Floats  # shape: [strict or loose, choice]
    other_odds: float
    none_odds: float


class Favourite:
    """A posterior over a player's favourite word for one turn, which they play strictly or loosely."""

    def __init__(self, prior: Floats, rates: HabitRates) -> None:
        """`prior` has shape [strict or loose, choice]. What it lacks of 1 is the chance of no favourite."""
        self._prior = prior.astype(np.float32)
        self._prior_none = 1 - float(prior.sum())
        self._belief = self._prior.copy()
        self._none = self._prior_none
        self._summary: list[Any] = [np.zeros(0, np.uint16), self._prior[:, :0], np.ones((2, 1), np.float32)]
        self._loyalty = np.array([[rates.strict], [rates.loose]], np.float32)
        self._change = rates.change

    def holds(self) -> Floats:
        """For each choice, the probability that it is the favourite."""
        return np.asarray(self._belief.sum(axis=0))

    def plays(self, other_side: Sketch | None = None) -> Floats:
        """The chance that each choice is played out of habit. `other_side` adds what later days show."""
        belief = self._belief
        if other_side is not None:
            belief = belief * other_side.other_odds
            belief[:, other_side.choices] = self._belief[:, other_side.choices] * other_side.odds
            belief /= belief.sum() + self._none * other_side.none_odds
        return np.asarray(self._loyalty[:, 0] @ belief)

    def learn(self, likelihood: Floats, by_chance: float) -> None:
        """Update on a day's likelihood given each choice, and given the crowd's choice (`by_chance`)."""
        weights = self._loyalty * likelihood
        weights += (1 - self._loyalty) * by_chance
        self._belief *= weights
        self._none *= by_chance
        choices, kept, factor = _summarised(self._belief, self._prior, _FAVOURITES_KEPT)
        scale = (1 - self._change) / (float(self._belief.sum()) + self._none)
        self._none = self._none * scale + self._change * self._prior_none
        kept = kept * scale + self._change * self._prior.take(choices, axis=1)
        self._summary = [choices, kept, factor * scale + self._change]
        self._belief = _expanded(self._summary, self._prior)

    def state(self) -> list[Floats]:
        return [*self._summary, np.array(self._none)]

    def restore(self, state: Iterator[Floats]) -> None:
        self._summary = list(islice(state, 3))
        self._none = float(next(state))
        self._belief = _expanded(self._summary, self._prior)

    def sketch(self) -> Sketch:
        choices = likeliest(self.holds(), _SKETCH)
        belief, prior = self._belief[:, choices], self._prior[:, choices]
        others = max(self._belief.sum() - belief.sum(), 1e-4) / max(self._prior.sum() - prior.sum(), 1e-4)
        return Sketch(choices, belief / (prior + 1e-30), float(others), self._none / self._prior_none)


class Rotation:
    """For each word separately, the odds that it is one of the few openers that a player alternates."""

    def __init__(self, taste: Floats, rates: HabitRates) -> None:
        self._rates = np.array([[rates.often], [rates.sometimes]], np.float32)
        self._change = rates.change
        word_counts = np.array([[rates.often_words], [rates.sometimes_words]], np.float32)
        self._prior = word_counts * taste.astype(np.float32)
        self.restore(iter([np.zeros(0, np.uint16), self._prior[:, :0], np.ones((2, 1), np.float32)]))

    def holds(self) -> Floats:
        odds = self._odds.sum(axis=0)
        return np.asarray(odds / (1 + odds))

    def plays(self) -> Floats:
        """For each word, the chance of its being played when the favourite is not."""
        return self._plays

    def learn(self, likelihood: Floats, by_chance: float, favourite: Floats) -> None:
        """Update on a day. `favourite` is each word's chance as the favourite, which may explain it away."""
        plays = self.plays()
        explained = float(favourite @ likelihood)
        freedom = 1 - float(favourite.sum())
        anyhow = float(plays @ likelihood) + (1 - float(plays.sum())) * by_chance
        without = np.maximum(anyhow - plays * likelihood, 1e-6) / (1 - plays)
        weights = self._rates * ((likelihood - without) / (without + explained / max(freedom, 1e-6)))
        weights += 1
        self._odds *= weights
        choices, kept, factor = _summarised(self._odds, self._prior, _ROTATED_KEPT)
        kept /= 1 + self._change * kept.sum(axis=0)  # a habit ends as often as one begins
        kept += self._change * (self._prior.take(choices, axis=1) - kept)
        self.restore(iter([choices, kept, factor + self._change * (1 - factor)]))

    def state(self) -> list[Floats]:
        return self._summary

    def restore(self, state: Iterator[Floats]) -> None:
        self._summary: list[Any] = list(islice(state, 3))
        self._odds = _expanded(self._summary, self._prior)
        plays = self._rates[:, 0] @ self._odds / (1 + self._odds[0] + self._odds[1])
        self._plays: Floats = plays / max(plays.sum() / _MOST_ROTATED, 1)
