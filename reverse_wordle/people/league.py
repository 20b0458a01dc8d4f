"""Who played what: the games that count in tables, and their luck where we can rate it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from harvest.days import OUT_OF_STEP, sure_latest
from harvest.errors import InputError, Note, excerpt
from harvest.share import MAX_PLAYERS, Rows, Share
from harvest.tabular import counted
from reverse_wordle.engine.learning.beliefs import GroupBeliefs
from reverse_wordle.groups.opening import OpenGroup
from reverse_wordle.people.periods import Period, Span, span_of
from reverse_wordle.report.display import listed
from reverse_wordle.report.phrases import skipped_in_words

GONE_AFTER = 7  # days without a game, up to the group's last; a shorter silence is only missed days
RARE_LUCK = 1e-4
# The standard deviation of a game's luck, and of what our ratings of one player are off by in the long run.
# benchmarks/league.py measures both on real groups.
_LUCK_SPREAD, _RATING_SPREAD = 0.78, 0.1
_BEST_MEAN = 3.4  # of perfect play, against which a game that we cannot rate is counted
_SAVED_AFTER = 120  # days; the learning of more is saved on the way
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
    group: OpenGroup
    games: Games
    late: Games  # which are not among the games
    is_rated: bool = False
    beliefs: GroupBeliefs | None = None  # if there were grids to rate
    learning_notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, group: OpenGroup, *, counts_late: bool = False) -> "League":
        reading, games, late = group.reading, Games(), Games()
        reading.require_games()
        for each in sorted(reading.games, key=lambda each: each.day or 0):
            if each.player and each.day is not None:
                own = games.setdefault(each.player, {})
                if each.day not in own and each.day not in late.get(each.player, ()):
                    lag = 0 if counts_late else reading.game.calendar.lag(each.day, reading.sent(each))
                    played = Played(each.score, each.rows if isinstance(each, Share) else (), each.hard)
                    (late.setdefault(each.player, {}) if lag >= OUT_OF_STEP else own)[each.day] = played
        if not games:
            raise InputError(f"{reading.source} names no players with numbered days. Give a chat export.")
        if len(games) > MAX_PLAYERS:
            raise InputError(f"{reading.source} has {len(games):,} players, past the limit of {MAX_PLAYERS}.")
        if sum(map(len, late.values())) > sum(map(len, games.values())):  # as when a chat is forwarded whole
            return cls.of(group, counts_late=True)
        return cls(group, {name: own for name, own in games.items() if own}, late)

    @cached_property
    def scores(self) -> dict[int, dict[str, int]]:
        """By day, and then by player."""
        scores = defaultdict[int, dict[str, int]](dict)
        for name, own in self.games.items():
            for day, played in own.items():
                scores[day][name] = played.score
        return dict(sorted(scores.items()))

    @cached_property
    def played_days(self) -> range:
        return range(min(self.scores, default=0), max(self.scores, default=0) + 1)

    @cached_property
    def open_from(self) -> int:
        """The first day that nobody has missed yet."""
        calendar = self.group.reading.game.calendar
        return calendar.today() if calendar.day_zero else self.played_days[-1]

    def is_over(self, day: int) -> bool:
        """Whether its word may be named."""
        return self.group.reading.game.calendar.is_over(day, self._sure_latest)

    @cached_property
    def _sure_latest(self) -> int:
        return sure_latest(self.scores)

    def membership(self, name: str) -> range:
        """From a player's first game on, and if they have left, up to their last."""
        first, last = next(iter(self.games[name])), next(reversed(self.games[name]))
        has_left = self.played_days[-1] - last >= GONE_AFTER
        return range(first, last + 1 if has_left else self.played_days.stop)

    def span(self, period: Period) -> Span:
        calendar, anchor = self.group.reading.game.calendar, self.group.last_day
        if (
            str(period).strip().lower().startswith("last")
            and calendar.day_zero
            and self.group.asked_day is None
        ):
            anchor = calendar.today()  # last month is that even before this month's first game
        return self.checked(span_of(period, calendar, self.played_days, anchor))

    def checked(self, span: Span) -> Span:
        if not any(day in span.days for day in self.scores):
            reading, days = self.group.reading, span.days
            when = f"on day {days[0]:,}" if len(days) == 1 else f"in {span.name(reading.game.calendar)}"
            late = " ".join(self._late_notes(days))
            raise InputError(
                f"{reading.source} has no games with names {when}. {late}".strip(), "late" if late else ""
            )
        return span

    def rated(self, days: range) -> "League":
        """With the luck of these days, and of any before them that were learnt."""
        if not self.group.reading.shares:
            return replace(self, is_rated=True)
        if len(days) > _SAVED_AFTER:
            self.group.catch_up()  # which saves on the way, so that a long wait may be interrupted
        beliefs, notes, _ = self.group.days.before(days.stop, since=days.start)
        games = {name: dict(own) for name, own in self.games.items()}
        for name, own in games.items():
            for day in own.keys() & (lucks := beliefs.lucks.get(name, {})).keys():
                own[day] = own[day]._replace(luck=lucks[day], is_unsure=beliefs.answer_on(day) is None)
        return replace(self, games=games, is_rated=True, beliefs=beliefs, learning_notes=tuple(notes))

    def word_of(self, day: int) -> str | None:
        """If we know it, and it is live nowhere."""
        if not self.is_over(day):
            return None
        answer = self.beliefs.answer_on(day) if self.beliefs else None
        return self.group.days.answers.get(day) if answer is None else self.group.options.words.words[answer]

    def notes(self, days: range) -> list[str]:
        """What was left out. It is complete once the group's run has ended."""
        reading = self.group.reading
        games = [each for each in reading.games if each.day in days]
        counts = Counter((each.day, each.player) for each in games if each.player)
        skipped = reading.skipped + Counter(
            {
                "no day": sum(each.day is None for each in reading.shares),
                "no name": sum(not each.player for each in games),
                "second grid": counts.total() - len(counts),
            }
        )
        left_out = [f"Left out: {said}."] if (said := skipped_in_words(skipped, every=False)) else []
        return [*self._late_notes(days), *self.group.notes, *left_out, *self.learning_notes]

    def _late_notes(self, days: range) -> list[str]:
        late = {name: [day for day in own if day in days] for name, own in self.late.items()}
        said = [f"{excerpt(name)} posted day {listed(own, 4)}" for name, own in late.items() if own]
        count = counted(sum(map(len, late.values())), "late game")
        return (
            [Note(f"Not counted: {count}. {'; '.join(said[:5])} two or more days late.", "late")]
            if said
            else []
        )


def luck_odds(games: Iterable[Played]) -> float:
    """The chance that honest play has this much luck or more."""
    lucks = [_BEST_MEAN - each.score if each.luck is None else each.luck for each in games]
    odds = NormalDist(0, sqrt(_LUCK_SPREAD**2 / len(lucks) + _RATING_SPREAD**2)).cdf(-fmean(lucks))
    return odds if len(lucks) >= _FEWEST_FOR_RARE else max(odds, RARE_LUCK)
