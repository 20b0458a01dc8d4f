"""The dates in a log's stamps, whose order of day, month and year only the whole log tells."""

import re
from datetime import date, datetime, time
from functools import cached_property
from itertools import pairwise

from harvest.days import day_number
from harvest.files.records import written_time
from harvest.games import Game
from harvest.parse.headers import scored_headers

Numbers = tuple[str, ...]
Order = tuple[int, int, int]  # where the year, the month and the day stand

ORDERS = [(2, 1, 0), (2, 0, 1), (0, 1, 2)]
_NUMBERS = re.compile(r"(?<![\d:.])(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})(?![\d:])")
_CLOCK = re.compile(r"(?<!\d)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))? ?(?:([ap])\.? ?m\b)?", re.IGNORECASE)
_MOST_DATES = 20_000  # over fifty years of days


class Stamps:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._days: dict[Numbers, int | None] = {}  # each date as written, with a day that was shared on it

    def note(self, stamp: str, text: str) -> None:
        found = _NUMBERS.search(stamp)
        if found and self._days.get(found.groups()) is None and len(self._days) < _MOST_DATES:
            headers = scored_headers(text, self._game) if self._game.calendar.day_zero else []
            self._days[found.groups()] = day_number(headers[0]["day"]) if headers else None

    def date_of(self, stamp: str) -> date | None:
        """The stamp's date, or None if the log leaves it ambiguous."""
        if found := _NUMBERS.search(stamp):
            dates = {_date(found.groups(), order) for order in self._orders}
            return dates.pop() if len(dates) == 1 else None
        spelt = written_time(" ".join(stamp.split()[:3]), "%b %d, %Y")
        return spelt and spelt.date()

    def time_of(self, stamp: str) -> date | None:
        """With the sender's clock, unless the stamp has words, which may name the half of the day."""
        when, clock = self.date_of(stamp), _CLOCK.search(stamp)
        if not (when and clock) or (not clock[4] and any(map(str.isalpha, stamp))):
            return when
        hour = int(clock[1]) % 12 + 12 * (clock[4] in "Pp") if clock[4] else int(clock[1])
        return datetime.combine(when, time(hour, int(clock[2]), int(clock[3] or 0)))

    @cached_property
    def _orders(self) -> list[Order]:
        """The best orders: by most valid dates, most shares on their own day, and fewest steps back.

        Where that leaves a choice, as for one late share, the shares lie nearest to their days, or else the
        most messages follow each other by a day.
        """
        merits = {}
        for order in ORDERS:
            dated = [(when, day) for numbers, day in self._days.items() if (when := _date(numbers, order))]
            day_on = self._game.calendar.day_on
            lags = [abs(day_on(when) - day) for when, day in dated if day is not None]
            steps_back = sum(one[0] > other[0] for one, other in pairwise(dated))
            daily = sum(abs((one[0] - other[0]).days) == 1 for one, other in pairwise(dated))
            merits[order] = len(dated), sum(lag <= 1 for lag in lags), -steps_back, -sum(lags), daily
        return [order for order in ORDERS if merits[order] == max(merits.values())]


def _date(numbers: Numbers, order: Order) -> date | None:
    year, month, day = (int(numbers[place]) for place in order)
    try:
        when = date(year + 2000 * (year < 100), month, day)
    except ValueError:
        return None
    return when if when.year >= 2009 and (when - date.today()).days <= 1 else None  # WhatsApp's first year
