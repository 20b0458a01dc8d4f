"""What a player's earlier days say of how they will play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.particles import ANY_OPENER, FAVOURITES, SKILL, VOCABULARY, Grids
from reverse_wordle.engine.model.favourites import Favourite, Rotation, Sketch, likeliest, taste_of
from reverse_wordle.engine.model.parameters import HabitRates
from reverse_wordle.engine.model.sampling import LikelyGames

Sketches = tuple[Sketch, Sketch]
_PAIRED = FAVOURITES * 2 // 3  # places for second words tied to an opener and row; the rest follow any row
_PAIRS_KEPT = 4 * _PAIRED  # pairs of opener and second word that are remembered for each first row
_FAINT = 0.02  # of one game; smaller counts are dropped, which keeps saved habits small


class UsualWords(NamedTuple):
    """How often the crowd plays each word."""

    openers: Floats
    seconds: Floats
    later: Floats


class Habits:
    """One player's habits. The choices of opener are all the words and, last, yesterday's answer."""

    def __init__(self, usual: UsualWords, rates: HabitRates, told_opener: int | None = None) -> None:
        self.usual, self._rates, self.told_opener = usual, rates, told_opener
        taste = taste_of(usual.openers, rates)
        keepers = np.outer([rates.strict_openers, rates.loose_openers], taste)
        self.opener = Favourite(np.column_stack([keepers, [rates.yesterdays / 2] * 2]), rates)
        self.rotation = Rotation(taste, rates)
        second_prior = np.outer([rates.strict_seconds, rates.loose_seconds], taste_of(usual.seconds, rates))
        self.second = Favourite(second_prior, rates)
        self._pairs: defaultdict[int, Counter[tuple[int, int]]] = defaultdict(Counter)  # by first row
        self.typed = np.zeros(len(taste), np.float32)
        self._moves = 0.0
        self._observed, self._expected = np.zeros((2, MAX_ROWS, SKILL + 1))

    def describe(
        self, grids: Grids, grid: int, yesterday: Floats, other_side: Sketches | None = None
    ) -> None:
        """Write the player's habits into a grid. `yesterday` is the posterior over yesterday's answer."""
        kept = self._kept_openers(yesterday, other_side and other_side[0])
        openers = kept + (1 - kept.sum()) * self.rotation.plays()
        if self.told_opener is not None:
            openers = np.bincount([self.told_opener], [self._rates.strict], len(kept))
        words, favour = _listed(openers, self.usual.openers, FAVOURITES)
        grids.favourites[grid, 0, : len(words)], grids.favour[grid, 0, : len(words)] = words, favour

        plays = self.second.plays(other_side and other_side[1])
        words, favour = _listed(plays, self.usual.seconds, FAVOURITES - _PAIRED)
        seconds = [(ANY_OPENER, *each) for each in zip(words, favour, strict=True)]
        for pair, chance in self.seconds_after(grids.patterns[grid, 0]):
            seconds.append((*pair, (1 - favour.sum()) * chance))
        for place, second in enumerate(seconds):
            grids.after[grid, place], grids.favourites[grid, 1, place], grids.favour[grid, 1, place] = second

        words, boosts = self.vocabulary()
        grids.vocabulary[grid, : len(words)], grids.boosts[grid, : len(words)] = words, boosts
        grids.leanings[grid] = self.leanings()
        grids.has_habits[grid] = True

    def _kept_openers(self, yesterday: Floats, other_side: Sketch | None = None) -> Floats:
        plays = self.opener.plays(other_side)
        return np.asarray(plays[:-1] + plays[-1] * yesterday)

    def seconds_after(self, first_row: int) -> list[tuple[tuple[int, int], float]]:
        """Pairs of opener and second word, with the chance that this opener and row bring that word again."""
        pairs = self._pairs.get(first_row, Counter())
        games = Counter[int]()
        for (opener, _), count in pairs.items():
            games[opener] += count
        prior = self._rates.second_prior
        return [(pair, count / (games[pair[0]] + prior)) for pair, count in pairs.most_common(_PAIRED)]

    def vocabulary(self) -> tuple[Ints, Floats]:
        """The words whose observed count most exceeds the expected one, and the boosts to their weights."""
        prior = self._rates.vocabulary_prior
        typed = np.flatnonzero(self.typed > 0)
        expected = self._moves * self.usual.later[typed]
        top = likeliest(self.typed[typed] - expected, VOCABULARY)
        return typed[top], np.maximum((prior + self.typed[typed[top]]) / (prior + expected[top]) - 1, 0)

    def leanings(self) -> Floats:
        """The player's log bias to each kind of move and, last, to the answer. Shape: [turn, kind]."""
        rates = self._rates
        prior = np.append(np.full(SKILL, rates.leaning_prior), rates.skill_prior)
        return np.log(leaning_ratios(self._observed, self._expected, prior, rates.turn_prior))

    def skill(self) -> float:
        """How many times as often as most players they hit the answer, from the same clues."""
        prior = self._rates.skill_prior
        return float((self._observed[:, SKILL].sum() + prior) / (self._expected[:, SKILL].sum() + prior))

    def learn_opener(self, likelihood: Floats, yesterday: Floats) -> None:
        """`likelihood[word]` is how well a day fits that word's having been played, on any scale."""
        by_chance = float(self.usual.openers @ likelihood)
        self.rotation.learn(likelihood, by_chance, self._kept_openers(yesterday))
        of_yesterday = yesterday @ likelihood + (1 - yesterday.sum()) * by_chance
        self.opener.learn(np.append(likelihood, np.float32(of_yesterday)), by_chance)

    def learn_second(self, likelihood: Floats) -> None:
        self.second.learn(likelihood, float(self.usual.seconds @ likelihood))

    def learn_games(self, likely: LikelyGames, patterns: Ints, weight: float) -> None:
        """Update the counts from the games that could give a grid. `weight` is their answer's probability."""
        memory = 1 - self._rates.change
        turns = int(np.count_nonzero(patterns >= 0))
        of_crowd = weight * likely.expected / np.exp(likely.leanings)
        self._expected = memory * self._expected + of_crowd
        self._observed = memory * self._observed + weight * likely.observed
        chances = weight * likely.probabilities
        words = likely.games[:, 1 : turns - 1]  # the last word of most games was no choice
        np.add.at(self.typed, words.ravel(), chances.repeat(words.shape[1]).astype(np.float32))
        self._moves += weight * words.shape[1]
        self.typed[words[self.typed[words] < _FAINT]] = 0
        pairs = self._pairs[int(patterns[0])]
        for (opener, second), chance in zip(likely.games[:, :2].tolist(), chances.tolist(), strict=True):
            if second >= 0:
                pairs[opener, second] += chance
        kept = (
            (pair, float(np.float32(count)))
            for pair, count in pairs.most_common(_PAIRS_KEPT)
            if count > _FAINT
        )
        self._pairs[int(patterns[0])] = Counter(dict(kept))

    def state(self) -> list[Floats]:
        """Everything that was learnt, as arrays that `restore` reads back."""
        pairs = [(row, *pair, count) for row, counts in self._pairs.items() for pair, count in counts.items()]
        beliefs = [*self.opener.state(), *self.rotation.state(), *self.second.state()]
        words = np.flatnonzero(self.typed).astype(np.uint16)
        counts: list[Any] = [words, self.typed[words], np.array(self._moves), self._observed, self._expected]
        return [*beliefs, np.array(pairs, np.float32), *counts]

    def restore(self, state: Iterator[Any]) -> None:
        for belief in (self.opener, self.rotation, self.second):
            belief.restore(state)
        for row, opener, second, count in next(state).tolist():
            self._pairs[int(row)][int(opener), int(second)] = count
        words = next(state)
        counts = next(state)
        self._moves = float(next(state))
        self.typed[words] = counts
        self._observed, self._expected = next(state), next(state)

    def sketches(self) -> Sketches:
        return self.opener.sketch(), self.second.sketch()


def leaning_ratios(observed: Floats, expected: Floats, prior: Floats | float, turn_prior: float) -> Floats:
    """Observed over expected counts of each kind of move, shrunk towards 1. Shape: [..., turn, kind]."""
    overall = (observed.sum(axis=-2, keepdims=True) + prior) / (expected.sum(axis=-2, keepdims=True) + prior)
    shrinkage = prior + turn_prior  # of each turn's ratio towards the overall one
    return np.asarray(overall * (observed + shrinkage) / (expected * overall + shrinkage))


def _listed(plays: Floats, usual: Floats, count: int) -> tuple[Ints, Floats]:
    """The likeliest habits and their chances, less what the rest add by counting as the crowd's choice."""
    top = likeliest(plays, count)
    unlisted = (plays.sum() - plays[top].sum()) / max(1 - usual[top].sum(), 1e-6)
    return top, np.maximum(plays[top] - unlisted * usual[top], 0)


def describe_anyone(grids: Grids, grid: int, of_each: Grids, chances: Floats) -> None:
    """Write a mixture of several players' habits into a grid. `of_each` holds it with each one's habits.

    `chances` are the players' probabilities, and what they lack of 1 is a stranger's.
    An opener tells who played, so each second word is tied to the openers of those who play it.
    """
    openers: defaultdict[int, float] = defaultdict(float)
    pairs: defaultdict[tuple[int, int], float] = defaultdict(float)
    by_player = zip(chances, of_each.favourites, of_each.favour, of_each.after, strict=True)
    for chance, words, favour, after in by_player:
        for opener, of_opener in zip(words[0].tolist(), favour[0].tolist(), strict=True):
            openers[opener] += chance * of_opener
            for second in np.flatnonzero((favour[1] * of_opener > 0) & np.isin(after, (ANY_OPENER, opener))):
                pairs[opener, int(words[1, second])] += chance * of_opener * favour[1, second]
    for place, opener in enumerate(sorted(openers, key=lambda word: -openers[word])[:FAVOURITES]):
        grids.favourites[grid, 0, place] = opener
        grids.favour[grid, 0, place] = openers[opener]
    for place, pair in enumerate(sorted(pairs, key=lambda pair: -pairs[pair])[:FAVOURITES]):
        grids.after[grid, place], grids.favourites[grid, 1, place] = pair
        grids.favour[grid, 1, place] = pairs[pair] / openers[pair[0]]
    grids.leanings[grid] = np.log(np.tensordot(chances, np.exp(of_each.leanings), 1) + 1 - chances.sum())
    grids.has_habits[grid] = True
