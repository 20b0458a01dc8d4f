"""Dates as any country or program writes them, in a log's stamps and in a spreadsheet's column of days."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import pairwise
from unicodedata import normalize

from harvest.days import DAY_NUMBER, Calendar, day_number
from harvest.errors import InputError, excerpt
from harvest.files.records import written_time
from harvest.files.tables import whole_number
from harvest.games import Game
from harvest.parse.headers import scored_headers

Numbers = tuple[str, ...]
Order = tuple[int, int, int]  # where the year, the month and the day stand

_ORDERS = [(2, 1, 0), (2, 0, 1), (0, 1, 2)]
_STAMP_DATE = re.compile(r"(?<![\d:.])(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})(?![\d:])")
_STAMP_CLOCK = re.compile(
    r"(?<!\d)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))? ?(?:([ap])\.? ?m\b)?", re.IGNORECASE
)
_MOST_DATES = 20_000  # over fifty years of days


class Stamps:
    """A log's stamps. Only all of them together show whether the day or the month comes first."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._days: dict[Numbers, int | None] = {}  # each date as written, with a day that was shared on it

    def note(self, stamp: str, text: str) -> None:
        found = _STAMP_DATE.search(stamp)
        if found and self._days.get(found.groups()) is None and len(self._days) < _MOST_DATES:
            headers = scored_headers(text, self._game) if self._game.calendar.day_zero else []
            self._days[found.groups()] = day_number(headers[0]["day"]) if headers else None

    def _date_of(self, stamp: str) -> date | None:
        """The stamp's date, or None if the log leaves it ambiguous."""
        if found := _STAMP_DATE.search(stamp):
            dates = {_date(found.groups(), order) for order in self._orders}
            return dates.pop() if len(dates) == 1 else None
        spelt = written_time(" ".join(stamp.split()[:3]), "%b %d, %Y")
        return spelt and spelt.date()

    def time_of(self, stamp: str) -> date | None:
        """The stamp's date and time. Only the date if it has words, which may name the half of the day."""
        when = self._date_of(stamp)
        clock = _STAMP_CLOCK.search(stamp)
        if not (when and clock):
            return when
        hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
        if half_of_day := clock[4]:
            hour = hour % 12 + (12 if half_of_day in "Pp" else 0)
        elif any(map(str.isalpha, stamp)):
            return when
        return datetime.combine(when, time(hour, minute, second))

    @cached_property
    def _orders(self) -> list[Order]:
        """The best orders: by most valid dates, most shares on their own day, and fewest steps back.

        Where that leaves a choice, as for one late share, the shares lie nearest to their days, or else the
        most messages follow each other by a day.
        """
        merits = {}
        for order in _ORDERS:
            dated = [(when, day) for numbers, day in self._days.items() if (when := _date(numbers, order))]
            day_on = self._game.calendar.day_on
            lags = [abs(day_on(when) - day) for when, day in dated if day is not None]
            steps_back = sum(one[0] > other[0] for one, other in pairwise(dated))
            daily = sum(abs((one[0] - other[0]).days) == 1 for one, other in pairwise(dated))
            merits[order] = len(dated), sum(lag <= 1 for lag in lags), -steps_back, -sum(lags), daily
        return [order for order in _ORDERS if merits[order] == max(merits.values())]


def _date(numbers: Numbers, order: Order) -> date | None:
    year, month, day = (int(numbers[place]) for place in order)
    try:
        when = date(2000 + year if year < 100 else year, month, day)
    except ValueError:
        return None
    return when if when.year >= 2009 and (when - date.today()).days <= 1 else None  # WhatsApp's first year


_EXCEL_ZERO = date(1899, 12, 30)
_SERIALS = range(40_000, 60_000)  # Excel's numbers for the years 2009 to 2064; no Wordle is that old
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?(?![a-z])")
_CLOCK = re.compile(r"[ t,]+\d\d?:\d\d.*")
_NUMBERS = re.compile(r"(?:[^\W\d]+\W+)?(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})\.?")
_WITHOUT_YEAR = re.compile(r"(?:[^\W\d]+\W+)?\d\d?(?:[/-]\d\d?|\.\d\d?\.)")
_NUMBER = re.compile(rf"(?:wordle|day|no\.?)? ?#?({DAY_NUMBER})")
_LONGEST = 60  # characters


def is_date(cell: str) -> bool:
    """Whether the cell is meant as a date, even one without a year."""
    text = _plain(cell)
    is_spelt = _MONTH.search(text) and re.search(r"\d", text) and ":" not in text
    return bool(is_spelt or _NUMBERS.fullmatch(text) or _WITHOUT_YEAR.fullmatch(text) or _serial(text))


def number_in(cell: str) -> int | None:
    """A day's number, as in 1,940 or #1940."""
    found = None if is_date(cell) else _NUMBER.fullmatch(whole_number(_plain(cell)))
    return day_number(found[1]) if found else None


def days_in(cells: Sequence[str], calendar: Calendar, name: str) -> list[int | None]:
    """Each cell's day, or None if it holds none. Only the whole column tells whether 3/4 is in March."""
    dates = list(dict.fromkeys(filter(is_date, cells)))
    if not dates:
        return list(map(number_in, cells))
    if not calendar.day_zero:
        raise InputError(f"{name} has dates, but this game's calendar is unknown. Give the days' numbers.")
    readings = {tuple(_day(cell, order, calendar) for cell in dates) for order in _ORDERS}
    merits = {reading: _merit(reading, calendar) for reading in readings}
    best, *rivals = (reading for reading in readings if merits[reading] == max(merits.values()))
    advice = "Write the dates like 2026-10-31."
    for at, cell in enumerate(dates):
        if best[at] is None:
            raise InputError(f"{name}: {excerpt(cell)} is no date with a day, month and year. {advice}")
        if any(rival[at] != best[at] for rival in rivals):
            raise InputError(f"{name}: in {excerpt(cell)}, the day or the month may come first. {advice}")
    days = dict(zip(dates, best, strict=True))
    return [days[cell] if cell in days else number_in(cell) for cell in cells]


def _merit(reading: Sequence[int | None], calendar: Calendar) -> tuple[int, int, int]:
    """The most dates that exist, that follow each other by a day, and that have had a Wordle."""
    days = sorted(day for day in reading if day is not None)
    daily = sum(later - day == 1 for day, later in pairwise(days))
    return len(days), daily, sum(day >= 0 and not calendar.is_future(day) for day in days)


def _plain(cell: str) -> str:
    return _CLOCK.sub("", normalize("NFKC", cell[:_LONGEST]).strip().lower())


def _serial(text: str) -> date | None:
    found = re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text)
    return _EXCEL_ZERO + timedelta(int(found[1])) if found and int(found[1]) in _SERIALS else None


def _day(cell: str, order: Order, calendar: Calendar) -> int | None:
    text = _plain(cell)
    numbers = re.findall(r"\d+", text)
    if serial := _serial(text):
        return calendar.day_on(serial)
    if (spelt := _MONTH.search(text)) and len(numbers) == 2:
        day, year = sorted(numbers, key=len) if max(map(len, numbers)) == 4 else numbers
        month = str(_MONTHS.index(spelt[1]) + 1)
    elif found := _NUMBERS.fullmatch(text):
        is_iso = len(found[1]) == 4
        year, month, day = found.groups() if is_iso else (found[place + 1] for place in order)
    else:
        return None
    with suppress(ValueError, OverflowError):
        century = 2000 if len(year) <= 2 else 0
        return calendar.day_on(date(century + int(year), int(month), int(day)))
    return None
