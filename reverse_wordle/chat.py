"""A group's days in turn: each day's answer is inferred, and teaches us each player's habits."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from harvest.share import Share
from reverse_wordle import progress
from reverse_wordle.arrays import Floats, Ints
from reverse_wordle.kernels.sequences import Grids
from reverse_wordle.likelihood import Judge, Weighing, weigh
from reverse_wordle.model.games import as_grids, moves_behind
from reverse_wordle.model.habits import Player, Sketch
from reverse_wordle.model.players import is_early, log_weights, players
from reverse_wordle.scoring import pattern_table

_MOST_FRIENDS = 30  # a day; a larger crowd needs no habits
MOST_PLAYERS = 200  # remembered at once
HISTORY = 70  # days that are studied before the one asked for
_HISTORY_EFFORT, _SECOND_PASS_EFFORT = 0.06, 0.12
_ANSWERS_KEPT = 32
_DOUBT = 0.03  # that a day's evidence about a habit is sound
_ECHO_PRIOR = (0.3, 3.0)  # as if two friends had begun alike on so many days out of so many
_CHANCE_ECHO = 0.05

Days = Mapping[int, Sequence[Share]]
Sketches = dict[str, tuple[Sketch, Sketch]]


@dataclass(frozen=True)
class Knowledge:
    """What the user told us, as indices of words."""

    openers: Mapping[str, int] = field(default_factory=dict)
    answers: Mapping[int, int] = field(default_factory=dict)


class Group:
    """What is known of a group's players, as of the days that it has learnt from."""

    def __init__(self, judge: Judge, knowledge: Knowledge) -> None:
        self._judge, self._knowledge = judge, knowledge
        self._players: dict[str, Player] = {}
        self._together: defaultdict[tuple[str, ...], float] = defaultdict(float)
        self._alike: defaultdict[tuple[str, ...], float] = defaultdict(float)

    def player(self, name: str, day: int | None) -> Player:
        player = self._players.pop(name, None)
        if player is None:
            weights = np.exp(log_weights(self._judge.words, self._judge.parameters, is_early(day))[:3])
            weights /= weights.sum(axis=1, keepdims=True)
            player = Player.unknown(weights[0], weights[1:].mean(axis=0), self._knowledge.openers.get(name))
        if len(self._players) >= MOST_PLAYERS:
            del self._players[next(iter(self._players))]
        self._players[name] = player
        return player

    def sketches(self, shares: Sequence[Share], day: int) -> Sketches:
        named = {share.player: self.player(share.player, day) for share in shares if share.player}
        return {name: (player.opener.sketch(), player.second.sketch()) for name, player in named.items()}

    def grids(self, shares: Sequence[Share], day: int | None, other_side: Sketches | None = None) -> Grids:
        """The shares as grids that carry their players' habits."""
        grids = as_grids(shares)
        for number, share in enumerate(shares):
            if share.player:
                habit = self.player(share.player, day).habit((other_side or {}).get(share.player))
                grids.favourites[number], grids.favour[number], grids.leanings[number] = habit
            alike = (earlier for earlier in shares[:number] if earlier.rows[0] == share.rows[0])
            grids.echo[number] = max((self._echo(earlier, share) for earlier in alike), default=0)
        return grids

    def _echo(self, one: Share, other: Share) -> float:
        """The chance that two friends open with the same word, from how often their first rows were equal."""
        pair = _pair(one, other)
        beyond_chance = max(self._alike[pair] - _CHANCE_ECHO * self._together[pair], 0)
        return (beyond_chance + _ECHO_PRIOR[0]) / (self._together[pair] + _ECHO_PRIOR[1])

    def study(self, judge: Judge, shares: Sequence[Share], day: int) -> None:
        """Learn from a day whose verdict nobody asked for."""
        grids, glance = self.grids(shares, day), replace(judge, effort=_HISTORY_EFFORT, allowed=None)
        weighing = None if day in self._knowledge.answers else weigh(glance, shares, day, grids)
        self.learn(glance, shares, day, grids, weighing)

    def learn(
        self, judge: Judge, shares: Sequence[Share], day: int, grids: Grids, weighing: Weighing | None
    ) -> None:
        """Update each player's habits from the day's known answer, or else from its weighing."""
        probabilities: Floats
        if day in self._knowledge.answers:
            answers, probabilities = np.array([self._knowledge.answers[day]]), np.ones(1)
        elif weighing is not None and len(weighing.words):
            answers, probabilities = weighing.words[:_ANSWERS_KEPT], weighing.probabilities[:_ANSWERS_KEPT]
        else:
            return
        patterns = pattern_table(judge.words.letters, judge.words.letters[:, answers])
        model = players(judge.words, judge.parameters, day)
        for number, share in enumerate(shares):
            if not share.player:
                continue
            player = self.player(share.player, day)
            for turn, favourite in enumerate((player.opener, player.second)[: len(share.rows)]):
                if turn == 0 or len(share.rows) > 2:
                    gives_row = (patterns == grids.rows[number, turn]).astype(np.float32)
                    favourites, favour = grids.favourites[number, turn], grids.favour[number, turn]
                    favourite.learn(
                        _word_likelihood(gives_row, probabilities, favourite.usual, favourites, favour)
                    )
            if probabilities[0] > 0.5:
                player.note_moves(*moves_behind(model, grids, number, answers[0]), float(probabilities[0]))
        for one, other in combinations(shares, 2):
            pair = _pair(one, other)
            self._together[pair] = self._together[pair] * 0.95 + 1
            self._alike[pair] = self._alike[pair] * 0.95 + (one.rows[0] == other.rows[0])


def is_small(shares: Sequence[Share]) -> bool:
    return len(shares) <= _MOST_FRIENDS


def _pair(one: Share, other: Share) -> tuple[str, ...]:
    return tuple(sorted([one.player or "", other.player or ""]))


def _word_likelihood(
    gives_row: Floats, probabilities: Floats, usual: Floats, favourites: Ints, favour: Floats
) -> Floats:
    """How well the day fits each word's having been played for a row.

    The answers' probabilities already count that row, so its chance under each answer is divided out again.
    """
    expected = (1 - favour.sum()) * (gives_row @ usual) + gives_row[:, favourites] @ favour
    weights = (probabilities / (expected + 1e-4)).astype(np.float32)
    return np.asarray(weights @ gives_row + (1 - float(probabilities.sum()) + _DOUBT), np.float32)


def group_before(
    day: int | None, days: Days, judge: Judge, knowledge: Knowledge, history: int = HISTORY
) -> Group:
    """The group as its days before this one show it."""
    group = Group(judge, knowledge)
    earlier = [each for each in days if day is not None and each < day and is_small(days[each])]
    for each in progress.track(earlier[-history:], "Learning habits"):
        group.study(judge, days[each], each)
    return group


def weigh_all(
    days: Days, judge_on: Callable[[int], Judge], knowledge: Knowledge, *, hindsight: bool = True
) -> Iterator[tuple[int, Weighing, Grids | None]]:
    """Every day's weighing, oldest first, and its grids with habits. With hindsight, later days count too."""
    order, later = list(days), {}
    # A known answer must not come back to its own day by way of a neighbour.
    if hindsight and not knowledge.answers and len(order) > 1:
        group = Group(judge_on(order[-1]), knowledge)
        for day in progress.track(order[::-1], "Learning habits"):
            if is_small(days[day]):
                later[day] = group.sketches(days[day], day)
                group.study(judge_on(day), days[day], day)
    group = Group(judge_on(order[0]), knowledge)
    for day in progress.track(order, "Days"):
        judge, shares = judge_on(day), days[day]
        if not is_small(shares):
            yield day, weigh(judge, shares, day), None
            continue
        judge = replace(judge, effort=_SECOND_PASS_EFFORT) if len(order) > HISTORY else judge
        grids = group.grids(shares, day, later.pop(day, None))
        weighing = weigh(judge, shares, day, grids)
        yield day, weighing, grids
        group.learn(judge, shares, day, grids, weighing)
