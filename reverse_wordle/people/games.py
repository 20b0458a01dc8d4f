"""A period's games, each with its player's luck where we can rate it."""

import re
from typing import Any, NamedTuple

from harvest.days import Day
from harvest.errors import InputError, excerpt
from harvest.games import Game
from harvest.share import Share
from reverse_wordle.engine.learning.checkpoints import DAYS_AT_ONCE
from reverse_wordle.engine.learning.profiles import games_by_player
from reverse_wordle.gathering.context import Context, gather
from reverse_wordle.gathering.selection import current_day
from reverse_wordle.gathering.storing import catch_up, store
from reverse_wordle.groups.names import player_named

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


def day_in_question(context: Context, days: set[int]) -> int:
    """The day that was asked for, or else today or the latest of these before it."""
    if context.is_day_asked and context.day is not None:
        return context.day
    return current_day(days, context.reading.game.calendar)


def days_of(period: Period, context: Context) -> range:
    """A week, month or year is the 7, 30 or 365 days up to the day asked for, or else today or the latest."""
    context.reading.require_shares()
    days, game = (
        {share.day for share in context.reading.shares if share.day is not None} or {0},
        context.reading.game,
    )
    last = day_in_question(context, days)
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


def rated_games(context: Context, days: range) -> Games:
    """Every player's games up to the end of these days. Those within them are rated."""
    players = games_by_player(context.reading)
    if not any(day in days for played in players.values() for day in played):
        span = f"day {days[0]:,}" if len(days) == 1 else f"days {days[0]:,} to {days[-1]:,}"
        raise InputError(f"{context.reading.source} has no games with names on {span}.")
    if context.group and not context.changed_days and len(days) > DAYS_AT_ONCE:
        catch_up(context.group)  # which saves on the way, so that a long wait may be interrupted
    beliefs = context.beliefs_before(days.stop, since=days.start)

    def rated(name: str, day: int, share: Share) -> RatedGame:
        luck = beliefs.lucks.get(name, {}).get(day) if day in days else None
        return RatedGame(share, luck, luck is not None and beliefs.answer_on(day) is None)

    return {
        name: {day: rated(name, day, share) for day, share in played.items() if day < days.stop}
        for name, played in players.items()
    }


def games_of(player: str, period: Period, **about: Any) -> list[dict[str, Any]]:
    """One player's games in a period, for plots. `about` goes to `gather`."""
    context = gather(**about)
    games = rated_games(context, days := days_of(period, context))
    played = games[player_named(player, list(games), context.aliases, context.reading.source)]
    store(context)
    return [
        {"day": day, "score": each.score, "luck": each.luck, "expected": each.expected}
        for day, each in played.items()
        if day in days
    ]


def span_in_words(days: range, game: Game) -> str:
    first, last = game.calendar.date_of(days[0]), game.calendar.date_of(days[-1])
    if not (first and last):
        return f"days {days[0]:,} to {days[-1]:,}"
    return (
        f"{first.day} {first:%b}"
        + f" {first.year}" * (first.year != last.year)
        + f" to {last.day} {last:%b %Y}"
    )
