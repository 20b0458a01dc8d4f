"""Periods as people name them, and their days."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from harvest.days import Calendar, Day
from harvest.errors import InputError, excerpt

Period = str | tuple[Day, Day]
CHOICES = "week, month, year, last-month, 2026, 2026-12, december, 30d, round9, round18, all"
_LENGTHS = {"week": 7, "month": 30, "year": 365, "round9": 9, "round18": 18}  # of the kinds that recur
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


class Span(NamedTuple):
    days: range
    kind: str = ""  # one that recurs, or "all"
    to_come: int = 0  # the period's days after these

    @property
    def whole(self) -> range:
        return range(self.days.start, self.days.stop + self.to_come)

    @property
    def is_round(self) -> bool:
        return self.kind.startswith("round")

    def name(self, calendar: Calendar) -> str:
        """Such as December 2026."""
        first = calendar.date_of(self.days[0])
        if first and self.kind in ("month", "year"):
            return str(first.year) if self.kind == "year" else f"{_MONTHS[first.month - 1]} {first.year}"
        return self.dates(calendar)

    def dates(self, calendar: Calendar) -> str:
        """Such as 1 Dec to 7 Dec 2026, or the days' numbers in a game without a calendar."""
        start = self.days[0]
        end = self.days[-1]
        first, last = calendar.date_of(start), calendar.date_of(end)
        if not (first and last):
            return f"day {start:,}" if start == end else f"days {start:,} to {end:,}"
        if first == last:
            return f"{short_date(last)} {last.year}"
        year = "" if first.year == last.year else f" {first.year}"
        return f"{short_date(first)}{year} to {short_date(last)} {last.year}"

    def until(self, last: int) -> "Span":
        """Without the days after this one, unless that leaves none."""
        stop = min(self.days.stop, last + 1) if last >= self.days.start else self.days.stop
        return self._replace(days=range(self.days.start, stop), to_come=self.whole.stop - stop)

    def previous(self, calendar: Calendar) -> "Span | None":
        start = self.days.start
        if self.kind == "all" or not start:
            return None
        if self.kind:
            return around(self.kind, start - 1, calendar)
        return Span(range(start - len(self.days), start))

    def choice(self, calendar: Calendar) -> str:
        """The `period` that asks for this week, month, year or round."""
        first = calendar.date_of(self.days[0])
        if first and self.kind in ("month", "year"):
            return str(first.year) if self.kind == "year" else f"{first:%Y-%m}"
        return f"{self.kind}@{self.whole[-1]}"


def short_month(when: date) -> str:
    return _MONTHS[when.month - 1][:3]


def short_date(when: date) -> str:
    return f"{when.day} {short_month(when)}"


def around(kind: str, day: int, calendar: Calendar) -> Span:
    """The whole week, month, year or round that holds a day. Rounds start on multiples of their length."""
    when = calendar.date_of(day)
    length = _LENGTHS[kind]
    if when is None or kind.startswith("round"):
        first = day - day % length if kind.startswith("round") else day - length + 1
        return Span(range(max(first, 0), first + length), kind)
    if kind == "week":
        start = when - timedelta(when.weekday())
        stop = start + timedelta(length)
    else:
        start = when.replace(day=1) if kind == "month" else date(when.year, 1, 1)
        stop = (start + timedelta(length + 2)).replace(
            day=1
        )  # even the longest month or year is over by then
    return Span(range(max(calendar.day_on(start), 0), calendar.day_on(stop)), kind)


def spans_before(kind: str, stop: int, first: int, calendar: Calendar) -> Iterator[Span]:
    """Those of a kind that hold a day from `first` on and before `stop`, the latest first."""
    while stop > max(first, 0):
        span = around(kind, stop - 1, calendar)
        yield span
        stop = span.days.start


def is_period(written: str) -> bool:
    """Whether it is meant for a period where a day may stand too. A number alone is then a day."""
    is_day = re.fullmatch(r"today|yesterday|#?[\d,.' ]+|\d+[-/.]\d+[-/.]\d+", written.strip().lower())
    return not is_day or ".." in written


def span_of(period: Period, calendar: Calendar, played: range, anchor: int) -> Span:
    """`played` runs from the first game to the last, and `anchor` is the day that counts as now."""
    period = str(period) if isinstance(period, int) else period  # a year
    name = re.sub(r"[\s_-]+", "-", period.strip().lower()) if isinstance(period, str) else ""
    kind = name.removeprefix("this-").removeprefix("last-")
    if name == "all":
        return Span(range(min(played.start, anchor), anchor + 1), name)
    if count := re.fullmatch(r"([1-9]\d{0,4})-?d(?:ays?)?", kind):
        return Span(range(max(anchor + 1 - int(count[1]), 0), anchor + 1))
    if (at := re.fullmatch(r"(\w+)@(\d{1,5})", name)) and at[1] in _LENGTHS:
        return around(at[1], int(at[2]), calendar).until(played[-1])
    if kind in _LENGTHS:
        current = around(kind, anchor, calendar)
        if name.startswith("last"):
            return around(kind, max(current.days.start - 1, 0), calendar)
        return current.until(anchor)
    span = _named(name, calendar, anchor) or _range(period, calendar, played.start, anchor)
    return span.until(played[-1])


def _named(name: str, calendar: Calendar, anchor: int) -> Span | None:
    """A year or a month. A month without a year is the last of that name."""
    parts = re.fullmatch(r"(?P<year>2\d{3})(?:[-/](?P<month>0?[1-9]|1[0-2]))?", name)
    parts = parts or re.fullmatch(r"(?P<month>[a-z]{3,9})(?:-(?P<year>2\d{3}))?", name)
    if not parts:
        return None
    written = parts["month"] or "1"
    numbers = (at for at, each in enumerate(_MONTHS, 1) if each.lower().startswith(written))
    month = int(written) if written.isdecimal() else next(numbers, None)
    if not month:
        return None
    if not (now := calendar.date_of(anchor)):
        raise InputError("This game's calendar is unknown. Give a period such as 30d or 100..130.")
    latest_year = now.year if month <= now.month else now.year - 1
    year = int(parts["year"] or latest_year)
    span = around("month" if parts["month"] else "year", calendar.day_on(date(year, month, 1)), calendar)
    if not span.days:
        raise InputError(f"There is no Wordle for {excerpt(name)}: day 0 is {calendar.day_zero}.")
    return span


def _range(period: Period, calendar: Calendar, first: int, last: int) -> Span:
    ends = re.split(r"\.{2,3}|…", period.strip()) if isinstance(period, str) else period
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise InputError(f"Unknown period {excerpt(str(period))}. Choose {CHOICES}, or a range: 1200..1230.")
    first = first if ends[0] == "" else calendar.parse_day(ends[0])
    last = last if ends[1] == "" else min(calendar.parse_day(ends[1], allow_future=True), 10**5)
    if first > last:
        raise InputError(f"The period starts on day {first:,}, after its end on day {last:,}.")
    return Span(range(first, last + 1))
