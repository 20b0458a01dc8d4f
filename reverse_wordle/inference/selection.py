"""Choosing which day to look at, and which shares count for it."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from harvest.errors import InputError
from harvest.repeats import without_repeats
from harvest.share import Reading, Share, SharesByDay


class DayShares(NamedTuple):
    day: int | None
    shares: list[Share]
    skipped: dict[str, int]
    notes: list[str]


def shares_by_day(reading: Reading) -> dict[int | None, list[Share]]:
    """Oldest day first, after the shares that name no day."""
    by_day: defaultdict[int | None, list[Share]] = defaultdict(list)
    for share in reading.shares:
        by_day[share.day].append(share)
    return {day: by_day[day] for day in sorted(by_day, key=lambda day: -1 if day is None else day)}


def chosen_days(reading: Reading, day: int | None = None, *, all_days: bool = False) -> list[DayShares]:
    reading.require_shares()
    by_day = shares_by_day(reading)
    days = [each for each in by_day if each is not None]
    notes = []
    if not days:
        chosen = [day]
    elif all_days:
        chosen = list(days)
    elif day is None:
        chosen = [days[-1] if reading.is_chat else max(reversed(days), key=lambda each: len(by_day[each]))]
        why = "the latest in the chat" if reading.is_chat else "the day with the most shares"
        notes.append(
            f"Took day {chosen[0]:,}, {why}." + " Use --day or --all-days for others." * (len(days) > 1)
        )
    elif day in days:
        chosen = [day]
    else:
        span = f"day {days[0]:,}" if len(days) == 1 else f"days {days[0]:,} to {days[-1]:,}"
        raise InputError(
            f"{reading.source} holds grids for {span}, none for day {day:,}. "
            f"Try --day {days[-1]} or --all-days."
        )

    dayless = by_day.pop(None, [])
    results = []
    for each in chosen:
        skipped = Counter(reading.skipped)
        shares = by_day.get(each, [])
        skipped["other day"] += len(reading.shares) - len(dayless) - len(shares)
        if len(days) > 1:
            skipped["no day"] += len(dayless)
        else:
            shares = shares + dayless
        distinct = without_repeats(shares)
        skipped["repeat"] += len(shares) - len(distinct)
        results.append(DayShares(each, distinct, dict((+skipped).most_common()), notes))
    return results


def only_day(reading: Reading, day: int) -> Reading:
    shares = [share for share in reading.shares if share.day == day]
    others = Counter({"other day": len(reading.shares) - len(shares)})
    return replace(reading, shares=shares, skipped=reading.skipped + others)


def numbered_days(reading: Reading) -> SharesByDay:
    return {day: without_repeats(shares) for day, shares in shares_by_day(reading).items() if day is not None}
