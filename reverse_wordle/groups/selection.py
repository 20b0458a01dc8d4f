"""Choosing which day to look at, and which shares count for it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from harvest.days import Calendar
from harvest.errors import InputError
from harvest.reading import Reading
from harvest.repeats import without_repeats
from harvest.share import Share, SharesByDay

_STRAY = 0.1  # of the busiest day's shares; fewer of today in a crowd's posts are typing slips


class DayShares(NamedTuple):
    day: int | None
    shares: list[Share]
    skipped: dict[str, int]  # how many of the input's other shares were left out, for each reason


def shares_by_day(reading: Reading) -> dict[int | None, list[Share]]:
    """Oldest day first, after the shares that name no day."""
    by_day: defaultdict[int | None, list[Share]] = defaultdict(list)
    for share in reading.shares:
        by_day[share.day].append(share)
    return {day: by_day[day] for day in sorted(by_day, key=lambda day: -1 if day is None else day)}


def numbered_days(reading: Reading) -> SharesByDay:
    return {day: without_repeats(shares) for day, shares in shares_by_day(reading).items() if day is not None}


def current_day(days: Collection[int], calendar: Calendar) -> int:
    """Today, or the latest of these days before it. A friend further east may have posted tomorrow's."""
    latest = max(days)
    return max((day for day in days if calendar.is_past(day - 1, latest)), default=latest)


def days_in(shares: Iterable[Share]) -> set[int]:
    return {share.day for share in shares if share.day is not None}


def default_day(reading: Reading, given: Iterable[Share] = ()) -> int | None:
    """Today if there are grids of it, or else a chat's latest day or a crowd's busiest.

    Of a group, only the days of the shares that it was just `given` are in question.
    """
    counts = Counter(share.day for share in reading.shares if share.day is not None)
    if not counts:
        return current_day(reading.days, reading.game.calendar) if reading.scores else None
    calendar, busiest = reading.game.calendar, max(counts, key=lambda day: (counts[day], day))
    days = days_in(given) & counts.keys() or set(counts)
    # An early grid of tomorrow, even if it is pasted alone, does not take over from today's.
    current = current_day(
        days | {day for day in counts if calendar.is_today(day) and day < max(days)}, calendar
    )
    is_today = calendar.is_today(current) and counts[current] >= _STRAY * counts[busiest]
    return current if reading.is_chat or is_today else busiest


def chosen_days(reading: Reading, day: int | None = None) -> list[DayShares]:
    """The shares of one day, or of every day. Those that name no day count if the input has at most one."""
    reading.require_shares()
    by_day = shares_by_day(reading)
    dayless, days = by_day.pop(None, []), [each for each in by_day if each is not None]
    if days and day not in (None, *days):
        span = f"day {days[0]:,}" if len(days) == 1 else f"days {days[0]:,} to {days[-1]:,}"
        message = f"{reading.source} holds grids for {span}, none for day {day:,}."
        raise InputError(message, "missing day", day=days[-1])

    def of_day(each: int | None) -> DayShares:
        shares, skipped = by_day.get(each, []), Counter(reading.skipped)
        skipped["other day"] += len(reading.shares) - len(dayless) - len(shares)
        if len(days) > 1:
            skipped["no day"] += len(dayless)
        else:
            shares = shares + dayless
        distinct = without_repeats(shares)
        skipped["repeat"] += len(shares) - len(distinct)
        return DayShares(each, distinct, dict((+skipped).most_common()))

    return list(map(of_day, days)) if days and day is None else [of_day(day)]


def only_day(reading: Reading, day: int) -> Reading:
    shares = [share for share in reading.shares if share.day == day]
    others = Counter({"other day": len(reading.shares) - len(shares)})
    return replace(reading, shares=shares, skipped=reading.skipped + others)


def has_regulars(reading: Reading) -> bool:
    """Whether it is a chat, or any input in which players come back on other days."""
    first_days: dict[str, int | None] = {}
    named = (share for share in reading.shares if share.player)
    return reading.is_chat or any(
        first_days.setdefault(player or "", day) != day for day, *_, player in named
    )


def with_day(reading: Reading, day: int | None) -> Reading:
    """A file that names no day, such as a picture, is of the `day` asked for, whatever came with it."""
    if day is None or not reading.undated or all(share.day is None for share in reading.shares):
        return reading
    is_undated = (share.day is None and share.rows in reading.undated for share in reading.shares)
    shares = zip(reading.shares, is_undated, strict=True)
    return replace(
        reading, shares=[share._replace(day=day) if undated else share for share, undated in shares]
    )


def with_own_day(reading: Reading, day: int | None) -> Reading:
    """Grids that name no day are of this one, or of none, whichever day is looked at later."""
    shares = [share if share.day is not None else share._replace(day=day) for share in reading.shares]
    return replace(reading, shares=shares, undated=set())


def dated_shares(reading: Reading, day: int | None) -> list[Share]:
    """Each share with its day, if we know it. That a picture is of an old day, only the user can say."""
    reading.require_shares()
    days, calendar = days_in(reading.shares), reading.game.calendar
    if day is None and (not days or (reading.undated and not all(map(calendar.is_today, days)))):
        proposal = f"Are they of today, day {calendar.today():,}?" if calendar.day_zero else "Which is it?"
        raise InputError(f"{'Some' if days else 'These'} grids name no day. {proposal}", "no day")
    shares, only = with_day(reading, day).shares, next(iter(days), day)
    if len(days) > 1:
        return shares
    return [share if share.day is not None else share._replace(day=only) for share in shares]
