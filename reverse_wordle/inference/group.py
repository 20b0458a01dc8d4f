"""A group's days in turn: each day's answer is inferred, and teaches us each player's habits."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from harvest.share import Share, SharesByDay
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.inference.evidence import canonical_order
from reverse_wordle.inference.knowledge import Knowledge
from reverse_wordle.inference.likelihood import Estimator, Posterior, infer
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.habits import Player, Sketch
from reverse_wordle.model.players import is_early, log_weights, players
from reverse_wordle.model.sampling import as_grids, kinds_behind
from reverse_wordle.system import progress

_MOST_FRIENDS = 30  # a day; a larger crowd needs no habits
MOST_PLAYERS = 200  # remembered at once
HISTORY = 70  # days that are studied before the one asked for
_HISTORY_EFFORT, _SECOND_PASS_EFFORT = 0.06, 0.12
_ANSWERS_KEPT = 32
_DOUBT = 0.03  # that a day's evidence about a habit is sound
_SAME_OPENER_PRIOR = (0.3, 3.0)  # as if two friends had begun alike on so many days out of so many
_EQUAL_BY_CHANCE = 0.05

Sketches = dict[str, tuple[Sketch, Sketch]]


class Group:
    """What is known of a group's players, as of the days that it has learnt from."""

    def __init__(self, estimator: Estimator, knowledge: Knowledge) -> None:
        self._judge, self._knowledge = estimator, knowledge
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
        order = canonical_order(shares)
        for rank, number in enumerate(order):
            share = shares[number]
            if share.player:
                habit = self.player(share.player, day).habit((other_side or {}).get(share.player))
                grids.favourites[number], grids.favour[number], grids.leanings[number] = habit
            alike = (shares[earlier] for earlier in order[:rank] if shares[earlier].rows[0] == share.rows[0])
            grids.same_opener[number] = max(
                (self._same_opener(earlier, share) for earlier in alike), default=0
            )
        return grids

    def _same_opener(self, one: Share, other: Share) -> float:
        """The chance that two friends open with the same word, from how often their first rows were equal."""
        pair = _pair(one, other)
        beyond_chance = max(self._alike[pair] - _EQUAL_BY_CHANCE * self._together[pair], 0)
        return (beyond_chance + _SAME_OPENER_PRIOR[0]) / (self._together[pair] + _SAME_OPENER_PRIOR[1])

    def study(self, estimator: Estimator, shares: Sequence[Share], day: int) -> None:
        """Learn from a day whose verdict nobody asked for."""
        grids, quick = self.grids(shares, day), replace(estimator, effort=_HISTORY_EFFORT, allowed=None)
        posterior = None if day in self._knowledge.answers else infer(quick, shares, day, grids)
        self.learn(quick, shares, day, grids, posterior)

    def learn(
        self,
        estimator: Estimator,
        shares: Sequence[Share],
        day: int,
        grids: Grids,
        posterior: Posterior | None,
    ) -> None:
        """Update each player's habits from the day's known answer, or else from its posterior."""
        probabilities: Floats
        if day in self._knowledge.answers:
            answers, probabilities = np.array([self._knowledge.answers[day]]), np.ones(1)
        elif posterior is not None and len(posterior.words):
            answers, probabilities = posterior.words[:_ANSWERS_KEPT], posterior.probabilities[:_ANSWERS_KEPT]
        else:
            return
        patterns = pattern_table(estimator.words.letters, estimator.words.letters[:, answers])
        model = players(estimator.words, estimator.parameters, day)
        for number, share in enumerate(shares):
            if not share.player:
                continue
            player = self.player(share.player, day)
            for turn, favourite in enumerate((player.opener, player.second)[: len(share.rows)]):
                if turn == 0 or len(share.rows) > 2:
                    gives_row = (patterns == grids.patterns[number, turn]).astype(np.float32)
                    favourites, favour = grids.favourites[number, turn], grids.favour[number, turn]
                    favourite.learn(
                        _word_likelihood(gives_row, probabilities, favourite.usual, favourites, favour)
                    )
            if probabilities[0] > 0.5:
                player.note_kinds(*kinds_behind(model, grids, number, answers[0]), float(probabilities[0]))
        for one, other in combinations([shares[at] for at in canonical_order(shares)], 2):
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
    day: int | None, days: SharesByDay, estimator: Estimator, knowledge: Knowledge, history: int = HISTORY
) -> Group:
    """The group as its days before this one show it."""
    group = Group(estimator, knowledge)
    earlier = [each for each in days if day is not None and each < day and is_small(days[each])]
    for each in progress.track(earlier[-history:], "Learning habits"):
        group.study(estimator, days[each], each)
    return group


def infer_all(
    days: SharesByDay,
    estimator_on: Callable[[int], Estimator],
    knowledge: Knowledge,
    *,
    hindsight: bool = True,
) -> Iterator[tuple[int, Posterior, Grids | None]]:
    """Every day's posterior and grids with habits, oldest first. With hindsight, later days count too."""
    order, later = list(days), {}
    # A known answer must not come back to its own day by way of a neighbour.
    if hindsight and not knowledge.answers and len(order) > 1:
        group = Group(estimator_on(order[-1]), knowledge)
        for day in progress.track(order[::-1], "Learning habits"):
            if is_small(days[day]):
                later[day] = group.sketches(days[day], day)
                group.study(estimator_on(day), days[day], day)
    group = Group(estimator_on(order[0]), knowledge)
    for day in progress.track(order, "Days"):
        estimator, shares = estimator_on(day), days[day]
        if not is_small(shares):
            yield day, infer(estimator, shares, day), None
            continue
        estimator = replace(estimator, effort=_SECOND_PASS_EFFORT) if len(order) > HISTORY else estimator
        grids = group.grids(shares, day, later.pop(day, None))
        posterior = infer(estimator, shares, day, grids)
        yield day, posterior, grids
        group.learn(estimator, shares, day, grids, posterior)
