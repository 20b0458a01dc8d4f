"""Day numbers and their dates."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from numbers import Real

from harvest.errors import InputError, excerpt

Day = int | str | date  # as a caller may give it
# The game writes the number in the player's locale.
DAY_NUMBER = r"(?:\d{1,3}(?:[,.'’`_ \u00a0\u2009\u202f\u066c，]\d{3}){1,3}|\d{1,12})(?!\d)"


@dataclass(frozen=True)
class Calendar:
    """How a game numbers its days. Without `day_zero` they have numbers and no dates."""

    day_zero: date | None

    def day_on(self, when: date) -> int:
        if self.day_zero is None:
            raise InputError("This game's calendar is unknown. Give the day's number, as shares show it.")
        return when.toordinal() - self.day_zero.toordinal()

    def today(self) -> int:
        return self.day_on(date.today())

    def date_of(self, day: int) -> date | None:
        return self.day_zero and self.day_zero + timedelta(days=day)

    def is_future(self, day: int) -> bool:
        """Whether it is later than tomorrow, which is being played somewhere."""
        return self.day_zero is not None and day > self.today() + 1

    def is_today(self, day: int) -> bool:
        return self.day_zero is not None and day == self.today()

    def is_past(self, day: int, latest: int) -> bool:
        """Whether it is before today or, in a game without dates, before the `latest` day that was seen."""
        return day < (self.today() if self.day_zero else latest)

    def is_over(self, day: int, latest: int) -> bool:
        """Whether it has ended in every time zone. Without dates, it has once the day after next is seen."""
        return self.window(day)[1] < datetime.now(UTC) if self.day_zero else day + 1 < latest

    def window(self, day: int) -> tuple[datetime, datetime]:
        """The 50 hours from the day's start in the earliest time zone to its end in the latest.

        A day without a date is taken to be under way.
        """
        midnight = datetime.combine(self.date_of(day) or date.today(), time(), UTC)
        return midnight - timedelta(hours=14), midnight + timedelta(hours=36)

    def lag(self, day: int, sent: date | None) -> int:
        """Days from a game's date to its message's. 0 if either is unknown."""
        return sent.toordinal() - self.day_zero.toordinal() - day if sent and self.day_zero else 0

    def is_timely(self, posted: datetime, day: int) -> bool:
        """People share late, and clocks are a little off, but nobody plays early."""
        opens, closes = self.window(day)
        return not self.day_zero or opens - timedelta(hours=2) <= posted <= closes + timedelta(hours=24)

    def parse_day(self, value: str | float | date, *, allow_future: bool = False) -> int:
        """The day meant by 212, '1,234', '2022-01-17', 'today', 'yesterday', a date or a datetime's date."""
        if isinstance(value, date) and value == value:  # pandas has a date that is none
            day = self.day_on(value.date() if isinstance(value, datetime) else value)
        elif isinstance(value, Real) and not isinstance(value, bool):
            if not (abs(value) < 10**12 and value % 1 == 0):
                raise InputError("A day's number must be a whole number, such as 212.")
            day = int(value)
        else:
            day = self._written_day(str(value).strip().lower())
        if day < 0:
            raise InputError(f"There is no Wordle for {value}: day 0 is {self.day_zero or 'the first'}.")
        if self.is_future(day) and not allow_future:
            raise InputError(f"Day {day:,} has not been played yet: today is day {self.today():,}.")
        return day

    def _written_day(self, text: str) -> int:
        if text == "today":
            return self.today()
        if text == "yesterday":
            return self.today() - 1
        if re.fullmatch(f"#?{DAY_NUMBER}", text):
            return day_number(text)
        when = None
        if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
            with suppress(ValueError):
                when = date(*map(int, parts.groups()))
        if when:
            return self.day_on(when)
        raise InputError(f"Unknown day {excerpt(text)}. Give a number (1,234), a date (2024-11-04) or today.")


OUT_OF_STEP = 2  # days between a game and its message; one is a time zone's, or a late evening's
NYT = Calendar(date(2021, 6, 19))


def current_day(days: Collection[int], calendar: Calendar) -> int:
    """Today, or the latest of these days before it. A friend further east may have posted tomorrow's."""
    latest = max(days)
    return max((day for day in days if calendar.is_past(day - 1, latest)), default=latest)


def sure_latest(days: Collection[int]) -> int:
    """The latest day that follows another, since a lone number far ahead may be a slip of the fingers."""
    return max((day for day in days if day - 1 in days), default=min(days, default=0))


def day_number(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))
