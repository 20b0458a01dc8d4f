"""What we believe about a group's players and past answers, and what that lets us expect of a new day."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_PLAYERS, Share, TypedWords
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import canonical_order
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.model.habits import Habits, Sketches, describe_anyone
from reverse_wordle.engine.model.players import is_early, players, usual_words
from reverse_wordle.engine.model.sampling import as_grids, chances
from reverse_wordle.report.verdict import LIKELY

_MOST_FRIENDS = 30  # on one day; a larger crowd names the word without any habits
_MOST_ABSENT = 12  # regulars who are tried as the player of a nameless grid; more would only take longer
_ANSWERS_TRIED, _NAMING_PARTICLES = 5, 100  # enough to order a few names
_STRANGER = 1.0  # a stranger is as likely to post as somebody who posted once, on the last day
# We have no typed words of friends to fit these to. New friends are taken to have had equal first rows on
# 0.3 of 3 days, and strangers have them on 5% of days.
_SAME_OPENER_PRIOR, _EQUAL_BY_CHANCE = (0.3, 3.0), 0.05


class Told(NamedTuple):
    """What the user or the archive told us. Words are indices into the word list."""

    openers: Mapping[str, int] = {}
    answers: Mapping[int, int] = {}
    typed: TypedWords = MappingProxyType({})  # these are spelt out, as an incomplete list may lack them

    def before(self, day: int) -> "Told":
        answers = {each: word for each, word in self.answers.items() if each < day}
        return Told(
            self.openers, answers, {whose: words for whose, words in self.typed.items() if whose[0] < day}
        )


class Outcome(NamedTuple):
    """What a day's own grids made of it, without its answer."""

    word: str | None
    probability: float | None
    status: str
    grids: int


class GroupBeliefs:
    """All that a group's days have shown so far. updates.py adds a day, and learner.py saves it."""

    def __init__(self, estimator: Estimator, told: Told) -> None:
        self.estimator, self.told = estimator, told
        self.players: dict[str, Habits] = {}  # the one who was seen last comes last
        self.met_early: dict[str, bool] = {}  # the era in which we met a player sets their prior openers
        self.presence: dict[str, float] = {}  # days on which each player posted, the recent counting most
        # For each pair of players: the days on which both played, and on which their first rows were equal.
        self.pairs: defaultdict[tuple[str, ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
        self.outcomes: dict[int, Outcome] = {}
        self._believed: dict[int, int] = {}  # the words of those that are likely
        self.lucks: dict[str, dict[int, float]] = {}  # by player and day, of the games that we can rate
        self.last_day: tuple[int, Ints, Floats] | None = None  # with its likely answers and their chances

    def habits(self, name: str, day: int | None) -> Habits:
        habits = self.players.pop(name, None)
        if habits is None:
            words, parameters = self.estimator.words, self.estimator.parameters
            usual = usual_words(words, parameters, self.met_early.setdefault(name, is_early(day)))
            habits = Habits(usual, parameters.habits, self.told.openers.get(name))
        if len(self.players) >= MAX_PLAYERS:
            del self.players[next(iter(self.players))]
        self.players[name] = habits
        return habits

    def known_day(
        self, day: int | None, shares: list[Share], later: Mapping[str, Sketches] | None = None
    ) -> KnownDay:
        """The day as these beliefs see it. `later` is what the days after it say of each player's openers."""
        every = self._believed | dict(self.told.answers)
        answers = {each: word for each, word in every.items() if each < (day or 0)}
        grids = self._grids(shares, day, later or {}) if is_small(shares) else None
        return KnownDay(day, shares, self.estimator.knowing(answers), grids)

    def answer_on(self, day: int) -> int | None:
        """The answer of a day that was learnt, if we were told it or believe our own verdict."""
        return self.told.answers.get(day, self._believed.get(day))

    def note(self, day: int, outcome: Outcome) -> None:
        self.outcomes[day] = outcome
        if outcome.word and (outcome.probability or 0) >= LIKELY:
            self._believed[day] = self.estimator.words.index[outcome.word]

    def renamed(self, names: Mapping[str, str], told: Told) -> "GroupBeliefs":
        """The same beliefs, with the players under other names."""
        new = GroupBeliefs(self.estimator, told)
        names = {"": "", **names}
        new.players = {names[old]: habits for old, habits in self.players.items()}
        new.met_early = {names[old]: era for old, era in self.met_early.items()}
        new.presence = {names[old]: days for old, days in self.presence.items()}
        new.pairs.update(
            {tuple(sorted(names[old] for old in pair)): days for pair, days in self.pairs.items()}
        )
        new.lucks = {names[old]: lucks for old, lucks in self.lucks.items()}
        new.outcomes, new._believed, new.last_day = self.outcomes, self._believed, self.last_day
        return new

    def yesterday(self, day: int | None) -> Floats:
        """Each word's probability of having been the answer of the day before, as far as we know."""
        of_word = np.zeros(len(self.estimator.words), np.float32)
        if day is not None and day - 1 in self.told.answers:
            of_word[self.told.answers[day - 1]] = 1
        elif self.last_day and self.last_day[0] + 1 == day:
            of_word[self.last_day[1]] = self.last_day[2]
        return of_word

    def likely_players(self, known: KnownDay, share: Share, names: Sequence[str]) -> list[str]:
        """These names, ordered by the chance that a nameless share is theirs: by habits, and who is about."""
        regulars = [name for name in names if name in self.players and name in self.presence]
        if len(regulars) < 2 or not len(answers := known.posterior.words[:_ANSWERS_TRIED]):
            return list(names)
        of_each = as_grids([share] * len(regulars))
        yesterday = self.yesterday(known.day)
        for number, name in enumerate(regulars):
            self.players[name].describe(of_each, number, yesterday)
        model = players(self.estimator.words, self.estimator.parameters, known.day)
        joint = chances(model, of_each, answers, _NAMING_PARTICLES) * [*map(self.presence.get, regulars)]
        # The answers' probabilities count this grid already, so each answer only divides its own among them.
        shares = joint / joint.sum(axis=1, keepdims=True).clip(1e-300)
        chance = dict(zip(regulars, known.posterior.probabilities[: len(answers)] @ shares, strict=True))
        return sorted(names, key=lambda name: -chance.get(name, 0.0))

    def _grids(self, shares: Sequence[Share], day: int | None, later: Mapping[str, Sketches]) -> Grids:
        """The shares as grids that carry their players' habits."""
        grids = as_grids(shares)
        order = canonical_order(shares)
        yesterday = self.yesterday(day)
        for rank, number in enumerate(order):
            share = shares[number]
            if share.player:
                self.habits(share.player, day).describe(grids, number, yesterday, later.get(share.player))
            else:
                self._describe_nameless(grids, number, shares, yesterday)
            alike = (shares[earlier] for earlier in order[:rank] if shares[earlier].rows[0] == share.rows[0])
            same = max((self._same_opener(earlier, share) for earlier in alike), default=0)
            grids.same_opener[number] = same * (1 - grids.favour[number, 0].sum())  # unless we know their own
        return grids

    def _describe_nameless(self, grids: Grids, grid: int, shares: Sequence[Share], yesterday: Floats) -> None:
        """A grid without a name is likely to be that of a regular who has not posted under theirs."""
        absent = sorted(set(self.players) & set(self.presence) - {share.player for share in shares})
        names = sorted(absent, key=lambda name: -self.presence[name])[:_MOST_ABSENT]
        if not names:
            return
        of_each = as_grids([shares[grid]] * len(names))
        presence = np.array([*map(self.presence.get, names)])
        for number, name in enumerate(names):
            self.players[name].describe(of_each, number, yesterday)
        # With more nameless grids than absent regulars, some must be strangers'.
        regulars = min(1, len(names) / sum(not share.player for share in shares))
        describe_anyone(grids, grid, of_each, regulars * presence / (presence.sum() + _STRANGER))

    def _same_opener(self, one: Share, other: Share) -> float:
        """The chance that two friends open with the same word, from how often their first rows were equal."""
        together, alike = self.pairs[pair_of(one, other)]
        beyond_chance = max(alike - _EQUAL_BY_CHANCE * together, 0)
        return (beyond_chance + _SAME_OPENER_PRIOR[0]) / (together + _SAME_OPENER_PRIOR[1])


def is_small(shares: Sequence[Share]) -> bool:
    """Whether a day's shares are few enough for their players' habits to matter."""
    return len(shares) <= _MOST_FRIENDS


def pair_of(one: Share, other: Share) -> tuple[str, ...]:
    return tuple(sorted([one.player or "", other.player or ""]))
