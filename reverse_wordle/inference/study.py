"""A group's days in turn: each day's answer is inferred, and teaches us each player's habits."""

import io
import json
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from harvest.share import Share, SharesByDay
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.evidence import canonical_order
from reverse_wordle.inference.likelihood import Posterior, infer
from reverse_wordle.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.kernels.particles import ANY_OPENER, Grids
from reverse_wordle.model.habits import Habits, Sketches
from reverse_wordle.model.nameless import describe_anyone
from reverse_wordle.model.players import is_early, players, usual_words
from reverse_wordle.model.sampling import as_grids, likely_games
from reverse_wordle.system import progress
from reverse_wordle.verdict import LIKELY

_MOST_FRIENDS = 30  # a day; a larger crowd needs no habits
MOST_PLAYERS = 200  # remembered at once
# These buy speed.
DAYS_STUDIED = 70  # before the one asked for
_STUDY_EFFORT, _FEW_DAYS_EFFORT, _MANY_DAYS_EFFORT = 0.03, 0.3, 0.1
_HINDSIGHT = 40  # days; later ones have enough before them
_MOST_ABSENT = 12
_ANSWERS_KEPT, _PARTICLES = 32, 96
# Who is about is judged by the last ten days or so, and a stranger counts as one of those days.
_PRESENCE_KEPT, _STRANGER = 0.9, 1.0
# We have no typed words of friends, so these are set: new friends are taken to have begun alike on so many
# days out of so many, and strangers' first rows are equal this often.
_SAME_OPENER_PRIOR, _EQUAL_BY_CHANCE = (0.3, 3.0), 0.05


@dataclass(frozen=True)
class Knowledge:
    """What the user told us. Words are indices."""

    openers: Mapping[str, int] = field(default_factory=dict)
    answers: Mapping[int, int] = field(default_factory=dict)
    notes: Sequence[str] = ()


class Study:
    """What is known of a group's players and answers, as of the days that it has learnt from."""

    def __init__(self, estimator: Estimator, knowledge: Knowledge) -> None:
        self._estimator, self._knowledge = estimator, knowledge
        self._players: dict[str, Habits] = {}
        self._together: defaultdict[tuple[str, ...], float] = defaultdict(float)
        self._alike: defaultdict[tuple[str, ...], float] = defaultdict(float)
        self._presence: dict[
            str, float
        ] = {}  # how many days each player has posted, the recent ones counting most
        self._early: dict[str, bool] = {}  # the era in which we met each
        self._sure: dict[int, int] = {}  # answers by day
        self._last: tuple[int, Ints, Floats] | None = None  # a day, with its likely answers

    def habits(self, name: str, day: int | None) -> Habits:
        habits = self._players.pop(name, None)
        if habits is None:
            words, parameters = self._estimator.words, self._estimator.parameters
            usual = usual_words(words, parameters, self._early.setdefault(name, is_early(day)))
            habits = Habits(usual, parameters.habits, self._knowledge.openers.get(name))
        if len(self._players) >= MOST_PLAYERS:
            del self._players[next(iter(self._players))]
        self._players[name] = habits
        return habits

    def informed(self, estimator: Estimator) -> Estimator:
        """With the answers that the group's days have shown."""
        return estimator.knowing(ChainMap(dict(self._knowledge.answers), self._sure))

    def sketches(self, shares: Sequence[Share], day: int) -> dict[str, Sketches]:
        return {share.player: self.habits(share.player, day).sketches() for share in shares if share.player}

    def grids(
        self, shares: Sequence[Share], day: int | None, later: dict[str, Sketches] | None = None
    ) -> Grids:
        """The shares as grids that carry their players' habits."""
        grids, order, yesterday = as_grids(shares), canonical_order(shares), self._yesterday(day)
        for rank, number in enumerate(order):
            share = shares[number]
            if share.player:
                self.habits(share.player, day).describe(
                    grids, number, yesterday, (later or {}).get(share.player)
                )
            else:
                self._describe_nameless(grids, number, shares, yesterday)
            alike = (shares[earlier] for earlier in order[:rank] if shares[earlier].rows[0] == share.rows[0])
            same = max((self._same_opener(earlier, share) for earlier in alike), default=0)
            grids.same_opener[number] = same * (1 - grids.favour[number, 0].sum())  # unless we know their own
        return grids

    def _describe_nameless(self, grids: Grids, grid: int, shares: Sequence[Share], yesterday: Floats) -> None:
        """It is likely to be of a regular who has not posted under their name."""
        absent = sorted(set(self._players) & set(self._presence) - {share.player for share in shares})
        names = sorted(absent, key=lambda name: -self._presence[name])[:_MOST_ABSENT]
        if not names:
            return
        of_each, presence = (
            as_grids([shares[grid]] * len(names)),
            np.array([self._presence[name] for name in names]),
        )
        for number, name in enumerate(names):
            self._players[name].describe(of_each, number, yesterday)
        # With more nameless grids than absent regulars, some must be strangers'.
        regulars = min(1, len(names) / sum(share.player is None for share in shares))
        describe_anyone(grids, grid, of_each, regulars * presence / (presence.sum() + _STRANGER))

    def _yesterday(self, day: int | None) -> Floats:
        """Each word's probability of having been the answer of the day before, as far as we know."""
        chances = np.zeros(len(self._estimator.words), np.float32)
        if day is not None and day - 1 in self._knowledge.answers:
            chances[self._knowledge.answers[day - 1]] = 1
        elif self._last and self._last[0] + 1 == day:
            chances[self._last[1]] = self._last[2]
        return chances

    def _same_opener(self, one: Share, other: Share) -> float:
        """The chance that two friends open with the same word, from how often their first rows were equal."""
        pair = _pair(one, other)
        beyond_chance = max(self._alike[pair] - _EQUAL_BY_CHANCE * self._together[pair], 0)
        return (beyond_chance + _SAME_OPENER_PRIOR[0]) / (self._together[pair] + _SAME_OPENER_PRIOR[1])

    def take_in(self, estimator: Estimator, shares: Sequence[Share], day: int) -> None:
        """Learn from a day whose verdict nobody asked for."""
        grids, quick = (
            self.grids(shares, day),
            replace(self.informed(estimator), effort=_STUDY_EFFORT, allowed=None),
        )
        plain = grids._replace(boosts=np.zeros_like(grids.boosts))  # own words cost much, and add little here
        posterior = None if day in self._knowledge.answers else infer(quick, shares, day, plain)
        self.learn(quick, shares, day, grids, posterior)

    def learn(
        self,
        estimator: Estimator,
        shares: Sequence[Share],
        day: int,
        grids: Grids,
        posterior: Posterior | None,
    ) -> None:
        """From the day's known answer, or else from its posterior."""
        probabilities: Floats
        if day in self._knowledge.answers:
            answers, probabilities = np.array([self._knowledge.answers[day]]), np.ones(1)
        elif posterior is not None and len(posterior.words):
            answers, probabilities = posterior.words[:_ANSWERS_KEPT], posterior.probabilities[:_ANSWERS_KEPT]
            worth = max(np.count_nonzero(probabilities > probabilities[0] / 1000), 1)
            answers, probabilities = answers[:worth], probabilities[:worth]
        else:
            return
        if is_small(shares):
            self._learn_habits(estimator, shares, day, grids, answers, probabilities)
        if probabilities[0] >= LIKELY:
            self._sure[day] = int(answers[0])
        self._last = day, answers, probabilities

    def _learn_habits(
        self,
        estimator: Estimator,
        shares: Sequence[Share],
        day: int,
        grids: Grids,
        answers: Ints,
        probabilities: Floats,
    ) -> None:
        words, parameters, yesterday = estimator.words, estimator.parameters, self._yesterday(day)
        patterns, model = (
            pattern_table(words.letters, words.letters[:, answers]),
            players(words, parameters, day),
        )
        doubt = parameters.mixture.fake + parameters.mixture.assisted
        for number, share in enumerate(shares):
            if not share.player:
                continue
            habits, rows = self.habits(share.player, day), grids.patterns[number]
            first, second = zip(grids.favourites[number], grids.favour[number], strict=True)
            habits.learn_opener(
                _word_likelihood(patterns == rows[0], probabilities, habits.usual.openers, *first, doubt),
                yesterday,
            )
            if len(share.rows) > 2:
                favour = second[1] * (grids.after[number] == ANY_OPENER)
                habits.learn_second(
                    _word_likelihood(
                        patterns == rows[1], probabilities, habits.usual.seconds, second[0], favour, doubt
                    )
                )
            if probabilities[0] > 0.5 and len(
                (likely := likely_games(model, grids, number, answers[0], _PARTICLES)).games
            ):
                habits.learn_games(likely, rows, float(probabilities[0]))
        if named := sorted(share.player for share in shares if share.player):
            self._presence = {
                name: days * _PRESENCE_KEPT for name, days in self._presence.items() if name in self._players
            }
            self._presence |= {name: self._presence.get(name, 0) + 1 for name in named}
        for one, other in combinations([shares[at] for at in canonical_order(shares)], 2):
            pair, memory = _pair(one, other), 1 - parameters.habits.change
            self._together[pair] = self._together[pair] * memory + 1
            self._alike[pair] = self._alike[pair] * memory + (one.rows[0] == other.rows[0])

    def saved(self) -> bytes:
        """All that was learnt, as plain arrays."""
        pairs = [[pair, self._together[pair], self._alike[pair]] for pair in self._together]
        last = self._last and [self._last[0], self._last[1].tolist(), self._last[2].tolist()]
        facts = [list(self._players), self._early, self._presence, list(self._sure.items()), pairs, last]
        arrays = [array for habits in self._players.values() for array in habits.state()]
        np.savez(content := io.BytesIO(), np.frombuffer(json.dumps(facts).encode(), np.uint8), *arrays)
        return content.getvalue()

    def restore(self, saved: bytes) -> None:
        with np.load(io.BytesIO(saved)) as stored:
            arrays = iter([stored[name] for name in stored.files])
        names, self._early, self._presence, sure, pairs, last = json.loads(next(arrays).tobytes())
        self._sure, self._last = dict(sure), last and (last[0], np.array(last[1]), np.array(last[2]))
        for pair, together, alike in pairs:
            self._together[tuple(pair)], self._alike[tuple(pair)] = together, alike
        for name in names:
            self.habits(name, None).restore(arrays)


def is_small(shares: Sequence[Share]) -> bool:
    return len(shares) <= _MOST_FRIENDS


def _pair(one: Share, other: Share) -> tuple[str, ...]:
    return tuple(sorted([one.player or "", other.player or ""]))


def _word_likelihood(
    gives: Flags, probabilities: Floats, usual: Floats, favourites: Ints, favour: Floats, doubt: float
) -> Floats:
    """How well the day fits each word's having been played for a row. `gives` is [answer, word].

    The answers' probabilities already count that row, so its chance under each answer is divided out again.
    """
    gives_row = gives.astype(np.float32)
    expected = (1 - favour.sum()) * (gives_row @ usual) + gives_row[:, favourites] @ favour
    weights = (probabilities / (expected + 1e-4)).astype(np.float32)
    return np.asarray(weights @ gives_row + (1 - float(probabilities.sum()) + doubt), np.float32)


def infer_all(
    days: SharesByDay,
    estimator_on: Callable[[int], Estimator],
    knowledge: Knowledge,
    *,
    hindsight: bool = True,
) -> Iterator[tuple[int, Estimator, Posterior, Grids | None]]:
    """Every day, oldest first. With hindsight, the first days gain from the openers of the next."""
    order, later = list(days), {}
    if hindsight and len(order) > 1:
        study = Study(estimator_on(order[-1]), knowledge)
        for day in progress.track(order[:_HINDSIGHT][::-1], "Learning habits"):
            if is_small(days[day]):
                later[day] = study.sketches(days[day], day)
                # A later day's history holds this one's answer, so none is used on the way back.
                study.take_in(replace(estimator_on(day), history=None), days[day], day)
    study = Study(estimator_on(order[0]), knowledge)
    effort = _MANY_DAYS_EFFORT if len(order) > DAYS_STUDIED else _FEW_DAYS_EFFORT
    for day in progress.track(order, "Days"):
        estimator, shares = study.informed(estimator_on(day)), days[day]
        grids = study.grids(shares, day, later.pop(day, None)) if is_small(shares) else None
        estimator = estimator if grids is None else replace(estimator, effort=effort)
        posterior = infer(estimator, shares, day, grids)
        yield day, estimator, posterior, grids
        study.learn(estimator, shares, day, as_grids([]) if grids is None else grids, posterior)
