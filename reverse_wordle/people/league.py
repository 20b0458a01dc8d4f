"""Who played what: the games that count in tables, and their luck where we can rate it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from harvest.days import Calendar, sure_latest
from harvest.errors import InputError, Note, excerpt
from harvest.games import Game
from harvest.share import MAX_PLAYERS, Rows
from harvest.tabular import counted
from reverse_wordle.engine.learning.beliefs import GroupBeliefs
from reverse_wordle.engine.learning.learner import block_of
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.knowledge import answers_of, learner_of, options_of
from reverse_wordle.people.periods import Period, Span, span_of
from reverse_wordle.report.display import distinct, listed
from reverse_wordle.report.phrases import skipped_in_words

RECENT_DAYS = 7  # somebody who played on none of them is not about
_ENOUGH_GAMES = 200  # for a place among years of games; it is more than any one year asks for
_ENOUGH_DAYS = 7  # for a champion, so that a group which began late in a year has one
RARE_LUCK = 1e-4
# The standard deviation of a game's luck, and of what our ratings of one player are off by in the long run.
# benchmarks/league.py measures both on real groups.
_LUCK_SPREAD, _RATING_SPREAD = 0.78, 0.05
_BEST_MEAN = 3.4  # of perfect play, against which a game that we cannot rate is counted
_FEWEST_FOR_RARE = 5  # games; the luck of fewer has a longer tail than the normal curve


class Played(NamedTuple):
    score: int
    rows: Rows = ()
    hard: bool = False
    luck: float | None = None
    is_unsure: bool = False  # its rating rests on a word that we are not sure of

    @property
    def expected(self) -> float | None:
        return None if self.luck is None else self.score + self.luck


Games = dict[str, dict[int, Played]]  # by player, and then by day in order


@dataclass(frozen=True)
class League:
    group: Group
    games: Games
    late: Games  # those that were posted too late to count
    is_rated: bool = False
    learnt: dict[range, GroupBeliefs] = field(default_factory=dict)  # by block of days, once it is rated

    @classmethod
    def of(cls, group: Group, *, counts_late: bool = False) -> "League":
        if not group.games:
            group.require_grids()
        source = group.reading.source
        games, late = Games(), Games()
        for day, of_day in group.games.items():
            for each in of_day:
                if name := each.share.player:
                    own = (late if each.is_late and not counts_late else games).setdefault(name, {})
                    own[day] = Played(each.score, each.share.rows, each.share.hard)
        strangers = {share.player for shares in group.strangers.values() for share in shares if share.player}
        if (count := len({*games, *late, *strangers})) > MAX_PLAYERS:
            raise InputError(f"{source} has {count:,} players, past the limit of {MAX_PLAYERS}.")
        if strangers:
            raise InputError(f"{source} holds a crowd's posts, which make no table. Give a chat export.")
        if not (games or late):
            raise InputError(f"{source} names no players with numbered days. Give a chat export.")
        if sum(map(len, late.values())) > sum(map(len, games.values())):  # as when a chat is forwarded whole
            return cls.of(group, counts_late=True)
        # By name, so that ties are told in one order however the messages came.
        return cls(group, dict(sorted(games.items())), dict(sorted(late.items())))

    @property
    def game(self) -> Game:
        return self.group.reading.game

    @property
    def calendar(self) -> Calendar:
        return self.game.calendar

    @cached_property
    def scores(self) -> dict[int, dict[str, int]]:
        """By day, and then by player."""
        scores = defaultdict[int, dict[str, int]](dict)
        for name, own in self.games.items():
            for day, played in own.items():
                scores[day][name] = played.score
        return dict(sorted(scores.items()))

    def scores_in(self, days: range) -> dict[int, dict[str, int]]:
        """Of those days on which anybody played."""
        return {day: self.scores[day] for day in days if day in self.scores}

    def games_of(self, name: str, days: range) -> dict[int, Played]:
        own = self.games[name]
        return {day: own[day] for day in days if day in own}

    def games_on(self, day: int) -> dict[str, Played]:
        return {name: self.games[name][day] for name in self.scores[day]}

    @cached_property
    def played_days(self) -> range:
        """From the first game, be it a late one, to the last that counts."""
        first = min([*self.scores, *(day for own in self.late.values() for day in own)], default=0)
        return range(first, max(self.scores, default=0) + 1)

    @cached_property
    def open_from(self) -> int:
        """The first day that nobody has missed yet."""
        return self.calendar.today() if self.calendar.day_zero else self.played_days[-1]

    def is_over(self, day: int) -> bool:
        """Whether its word may be named."""
        return self.calendar.is_over(day, self._sure_latest)

    @cached_property
    def _sure_latest(self) -> int:
        return sure_latest(self.scores)

    def span(self, period: Period, *, may_be_empty: bool = False) -> Span:
        """A period that has only just begun `may_be_empty`."""
        span = span_of(period, self.calendar, self.played_days, self._now)
        is_new = span.kind and span.days[-1] == self._now == self.open_from
        return span if may_be_empty and is_new else self.checked(span)

    @property
    def _now(self) -> int:
        """The day from which this and last month count: today, unless the group has stopped playing."""
        latest = self.group.period_end
        is_playing = self.calendar.day_zero and 0 < self.calendar.today() - latest <= RECENT_DAYS
        return self.calendar.today() if is_playing and self.group.asked_day is None else latest

    def dates_of(self, span: Span) -> str:
        """From its first game to its last, and for a round that goes on, its hole."""
        played = list(self.scores_in(span.days) or span.days)
        dates = Span(range(played[0], played[-1] + 1)).dates(self.calendar)
        hole = f", hole {played[-1] - span.days.start + 1} of {len(span.whole)}"
        return dates + hole if span.is_round and not self.is_final(span) else dates

    def games_needed(self, days: range) -> int:
        """How many games it takes to get a place in the table."""
        return min(ceil(len(self.scores_in(days)) / 2), _ENOUGH_GAMES)

    def has_contest(self, span: Span) -> bool:
        """Whether the group played on enough of the period's days for a champion."""
        return len(self.scores_in(span.days)) >= min(ceil(len(span.whole) / 2), _ENOUGH_DAYS)

    def is_final(self, span: Span) -> bool:
        """Its last day is over, or has been played by all who have been about or could get a place."""
        last = span.whole[-1]
        if self.scores_in(range(span.days.stop, last + 1)):
            return False  # we were asked for the period up to an earlier day
        if last < self.open_from:
            return True
        needed = self.games_needed(span.days)

        def is_awaited(own: dict[int, Played]) -> bool:
            games = sum(day in span.days for day in own)
            is_about = any(day in own for day in range(last - RECENT_DAYS, last))
            return last not in own and (is_about or (games > 0 and games + 1 >= needed))

        return last in self.scores and not any(map(is_awaited, self.games.values()))

    def checked(self, span: Span) -> Span:
        """The span, if it has games."""
        days = span.days
        if self.scores_in(days):
            return span
        when = f"on day {days[0]:,}" if len(days) == 1 else f"in {span.name(self.calendar)}"
        if days[-1] == self._now >= self.open_from:
            when += " yet"
        problem = f"{self.group.reading.source} has no games with names {when}."
        if late := self._late_notes(days):
            raise InputError(f"{problem} {late[0]}", "late")
        raise InputError(problem)

    def rated(self, days: range) -> "League":
        """With the luck of these days, and of any before them that were learnt on the way."""
        # Each day's luck comes from its own block, so that every period gives a game the same.
        blocks = sorted({block_of(day) for day in self.group.grids if day in days}, key=min, reverse=True)
        last_days = [min(block.stop, days.stop) - 1 for block in blocks]
        learnt = dict(zip(blocks, learner_of(self.group, days.stop).through(last_days), strict=True))
        games = {name: dict(own) for name, own in self.games.items()}
        for block, beliefs in learnt.items():
            for name, own in games.items():
                lucks = beliefs.lucks.get(name, {})
                for day in own.keys() & lucks.keys():
                    own[day] = own[day]._replace(luck=lucks[day], is_unsure=beliefs.answer_on(day) is None)
                for day in (own.keys() & block) - lucks.keys():
                    own[day] = own[day]._replace(luck=None, is_unsure=False)
        return replace(self, games=games, is_rated=True, learnt=learnt)

    def beliefs_on(self, day: int) -> GroupBeliefs | None:
        """Those that rated the day, if it is among the rated ones."""
        return self.learnt.get(block_of(day))

    def beliefs_about(self, name: str) -> GroupBeliefs | None:
        """The latest that know this player."""
        return next((each for each in self.learnt.values() if name in each.players), None)

    @cached_property
    def answers(self) -> dict[int, str]:
        return answers_of(self.group)

    def answer_on(self, day: int) -> int | None:
        """The word by which a day was rated, as its place in the word list, if we are sure of it."""
        beliefs = self.beliefs_on(day)
        return beliefs.answer_on(day) if beliefs else None

    def word_of(self, day: int) -> str | None:
        """The day's word, if we know it and the day is over everywhere."""
        if not self.is_over(day):
            return None
        answer = self.answer_on(day)
        return self.answers.get(day) if answer is None else options_of(self.group).words.words[answer]

    def notes(self, days: range) -> list[Note]:
        """What was left out, and what may count twice."""
        group = self.group
        games = (game for day, of_day in group.games.items() if day in days for game in of_day)
        nameless = sum(not game.share.player for game in games)
        skipped = Counter({"no day": len(group.grids_on(None)), "no name": nameless})
        notes = [*self._late_notes(days), *group.notes, *group.notes_on(days)]
        if left_out := skipped_in_words(group.reading.skipped + skipped, every=False):
            notes.append(Note(f"Left out: {left_out}."))
        return distinct(notes)

    def _late_notes(self, days: range) -> list[Note]:
        late = {name: [day for day in own if day in days] for name, own in self.late.items()}
        said = [f"{excerpt(name)} posted day {listed(own, 4)}" for name, own in late.items() if own]
        if not said:
            return []
        count = counted(sum(map(len, late.values())), "late game")
        return [Note(f"Not counted: {count}. {'; '.join(said[:5])} two or more days late.", "late")]


def luck_spread(games: int) -> float:
    """The standard deviation of the mean luck that we find in so many honest games."""
    return sqrt(_LUCK_SPREAD**2 / games + _RATING_SPREAD**2)


def luck_odds(games: Iterable[Played]) -> float:
    """The chance that honest play has this much luck or more."""
    lucks = [_BEST_MEAN - each.score if each.luck is None else each.luck for each in games]
    odds = NormalDist(0, luck_spread(len(lucks))).cdf(-fmean(lucks))
    return odds if len(lucks) >= _FEWEST_FOR_RARE else max(odds, RARE_LUCK)
