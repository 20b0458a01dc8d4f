"""What a player's earlier days say of how they will play: their opener, second word and leanings."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.moves import KINDS
from reverse_wordle.kernels.particles import FAVOURITES

# How often a player who has a favourite word plays it, and how common such players are. The rest have none.
_LOYALTIES = np.array([0.96, 0.55], np.float32)[:, None]
_OPENER_KINDS, _SECOND_KINDS = np.array([0.5, 0.2]), np.array([0.08, 0.08])
_CHANGE = 0.015  # the chance, each day, of a change of habit
_ODD_TASTE = 0.3  # favourites are more varied than the words of a crowd
_SKETCH = 48  # words kept of a belief that is put aside
_LEANING_MEMORY, _LEANING_PRIOR = 0.99, 1.5


class Sketch(NamedTuple):
    """A belief in brief: the odds, against the prior's, of its likeliest words, of any other, and of none."""

    words: Ints
    odds: Floats  # [loyalty, word]
    other_odds: float
    none_odds: float


class Favourite:
    """A belief over the word that a player keeps for one turn, and how loyally."""

    def __init__(self, usual: Floats, kinds: Floats) -> None:
        self.usual = usual  # what anyone might play
        broad = np.sqrt(usual)
        taste = (1 - _ODD_TASTE) * usual + _ODD_TASTE * broad / broad.sum()
        self._prior, self._prior_none = (kinds[:, None] * taste).astype(np.float32), 1 - float(kinds.sum())
        self._belief, self._none = self._prior.copy(), self._prior_none

    def holds(self) -> Floats:
        """For each word, the probability that it is the favourite."""
        return np.asarray(self._belief.sum(axis=0))

    def plays(self, other_side: Sketch | None = None) -> Floats:
        """For each word, the chance of its being played out of habit. `other_side` is what later days say."""
        belief = self._belief
        if other_side is not None:
            belief = belief * other_side.other_odds
            belief[:, other_side.words] = self._belief[:, other_side.words] * other_side.odds
            belief /= belief.sum() + self._none * other_side.none_odds
        return np.asarray((belief * _LOYALTIES).sum(axis=0))

    def learn(self, likelihood: Floats) -> None:
        """`likelihood[word]` is how well a day fits with that word having been played, on any scale."""
        by_chance = float(self.usual @ likelihood)
        self._belief *= _LOYALTIES * likelihood + (1 - _LOYALTIES) * by_chance
        self._none *= by_chance
        scale = (1 - _CHANGE) / (float(self._belief.sum()) + self._none)
        self._belief *= scale
        self._belief += _CHANGE * self._prior
        self._none = self._none * scale + _CHANGE * self._prior_none

    def sketch(self) -> Sketch:
        words = likeliest(self.holds(), _SKETCH)
        belief, prior = self._belief[:, words], self._prior[:, words]
        others = max(self._belief.sum() - belief.sum(), 1e-4) / max(self._prior.sum() - prior.sum(), 1e-4)
        return Sketch(words, belief / prior, float(others), self._none / self._prior_none)


def likeliest(chances: Floats, count: int) -> Ints:
    top = np.argpartition(-chances, min(count, len(chances)) - 1)[:count]
    return top[np.argsort(-chances[top], kind="stable")]


class Habit(NamedTuple):
    """What is expected of one grid's player."""

    favourites: Ints  # [first or second turn, FAVOURITES]
    favour: Floats  # the chance of each; the rest goes to what anyone might play
    leanings: Floats  # [kind of move]: added to the log odds


@dataclass
class Player:
    opener: Favourite
    second: Favourite
    told_opener: int | None = None
    made: Floats = field(default_factory=lambda: np.zeros(KINDS))
    due: Floats = field(default_factory=lambda: np.zeros(KINDS))

    @classmethod
    def unknown(cls, openers: Floats, second_words: Floats, told_opener: int | None) -> "Player":
        return cls(Favourite(openers, _OPENER_KINDS), Favourite(second_words, _SECOND_KINDS), told_opener)

    def habit(self, other_side: tuple[Sketch, Sketch] | None = None) -> Habit:
        favourites, favour = np.zeros((2, FAVOURITES), np.int32), np.zeros((2, FAVOURITES))
        for turn, favourite in enumerate((self.opener, self.second)):
            plays = favourite.plays(other_side and other_side[turn])
            top = likeliest(plays, FAVOURITES)
            # The habits that are not listed pass as what anyone plays, and that covers these words in part.
            unlisted = (plays.sum() - plays[top].sum()) / max(1 - favourite.usual[top].sum(), 1e-6)
            favourites[turn, : len(top)] = top
            favour[turn, : len(top)] = (plays[top] - unlisted * favourite.usual[top]).clip(0)
        if self.told_opener is not None:
            favourites[0, 0], favour[0], favour[0, 0] = self.told_opener, 0, _LOYALTIES[0, 0]
        return Habit(favourites, favour, self.leanings())

    def leanings(self) -> Floats:
        return np.asarray(np.log((self.made + _LEANING_PRIOR) / (self.due + _LEANING_PRIOR)))

    def note_kinds(self, made: Floats, due: Floats, weight: float) -> None:
        """`due` is what was expected with the present leanings."""
        self.due = _LEANING_MEMORY * self.due + weight * due / np.exp(self.leanings())
        self.made = _LEANING_MEMORY * self.made + weight * made
