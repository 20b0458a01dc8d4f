"""A period's games, each with its player's luck where we can rate it."""

import re
from typing import Any, NamedTuple

from harvest.days import Day
from harvest.errors import InputError, excerpt
from harvest.games import Game, GameName
from harvest.share import Share
from reverse_wordle.engine.learning.checkpoints import DAYS_AT_ONCE
from reverse_wordle.engine.learning.profiles import games_by_player
from reverse_wordle.groups.days import Learnt
from reverse_wordle.groups.opening import OpenGroup, open_group
from reverse_wordle.groups.selection import days_in
from reverse_wordle.groups.sources import Source

PERIODS = {"week": 7, "month": 30, "year": 365}
Period = str | tuple[Day, Day]


class RatedGame(NamedTuple):
    share: Share
    luck: float | None = None
    is_unsure: bool = False  # its rating rests on a word that we are not sure of

    @property
    def score(self) -> int:
        return self.share.score

    @property
    def expected(self) -> float | None:
        return None if self.luck is None else self.score + self.luck


Games = dict[str, dict[int, RatedGame]]  # by player, and then by day


def days_of(period: Period, group: OpenGroup) -> range:
    """A week, month or year is the 7, 30 or 365 days up to the day asked for, or else today or the latest."""
    group.reading.require_shares()
    days, game, last = days_in(group.reading.shares) or {0}, group.reading.game, group.last_day
    name = period.strip().lower() if isinstance(period, str) else ""
    if name in (*PERIODS, "all"):
        return range(min(days) if name == "all" else max(last - PERIODS[name] + 1, 0), last + 1)
    ends = re.split(r"\.{2,3}|…", name) if isinstance(period, str) else period
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        choices = "week, month, year, all or a range such as 1200..1230"
        raise InputError(f"Unknown period {excerpt(str(period))}. Choose {choices}.")
    first = min(days) if ends[0] == "" else game.calendar.parse_day(ends[0])
    last = last if ends[1] == "" else game.calendar.parse_day(ends[1], allow_future=True)
    if first > last:
        raise InputError(f"The period starts on day {first:,}, after its end on day {last:,}.")
    return range(first, max(min(last, max(days)), first) + 1)


def rated_games(group: OpenGroup, days: range) -> tuple[Games, Learnt]:
    """Every player's games up to the end of these days, rated within them, and what was learnt."""
    players = games_by_player(group.reading)
    if not any(day in days for played in players.values() for day in played):
        span = f"day {days[0]:,}" if len(days) == 1 else f"days {days[0]:,} to {days[-1]:,}"
        raise InputError(f"{group.reading.source} has no games with names on {span}.")
    if len(days) > DAYS_AT_ONCE:
        group.catch_up()  # which saves on the way, so that a long wait may be interrupted
    learnt = group.days.before(days.stop, since=days.start)
    beliefs = learnt.beliefs

    def rated(name: str, day: int, share: Share) -> RatedGame:
        luck = beliefs.lucks.get(name, {}).get(day) if day in days else None
        return RatedGame(share, luck, luck is not None and beliefs.answer_on(day) is None)

    return {
        name: {day: rated(name, day, share) for day, share in played.items() if day < days.stop}
        for name, played in players.items()
    }, learnt


def games_of(
    source: Source | None,
    player: str,
    *,
    period: Period,
    day: Day | None,
    group: str | None,
    game: GameName | None,
) -> list[dict[str, Any]]:
    """One player's games in a period, for plots."""
    with open_group(source, group, day=day, game=game) as opened:
        games, _ = rated_games(opened, days := days_of(period, opened))
        played = games[opened.days.player_named(player, list(games))]
    return [
        {"day": day, "score": each.score, "luck": each.luck, "expected": each.expected}
        for day, each in played.items()
        if day in days
    ]


def span_in_words(days: range, game: Game) -> str:
    first, last = game.calendar.date_of(days[0]), game.calendar.date_of(days[-1])
    if not (first and last):
        return f"days {days[0]:,} to {days[-1]:,}"
    year = f" {first.year}" if first.year != last.year else ""
    return f"{first.day} {first:%b}{year} to {last.day} {last:%b %Y}"
