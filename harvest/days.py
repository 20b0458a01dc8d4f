"""Day numbers and their dates."""

import re
from datetime import UTC, date, datetime, time, timedelta
from numbers import Real

from harvest.errors import InputError, excerpt

Day = int | str | date  # as a caller may give it
DAY_ZERO = date(2021, 6, 19)
# The game writes the number in the player's locale.
DAY_NUMBER = r"(?:\d{1,3}(?:[,.'’`_ \u00a0\u2009\u202f\u066c，]\d{3}){1,3}|\d{1,12})(?!\d)"


def today() -> int:
    return day_on(date.today())


def day_on(when: date) -> int:
    return (when - DAY_ZERO).days


def date_of(day: int) -> date:
    return DAY_ZERO + timedelta(days=day)


def window(day: int) -> tuple[datetime, datetime]:
    """The 50 hours from the day's start in the earliest time zone to its end in the latest."""
    midnight = datetime.combine(date_of(day), time(), UTC)
    return midnight - timedelta(hours=14), midnight + timedelta(hours=36)


def is_timely(posted: datetime, day: int) -> bool:
    """People share late, and clocks are a little off, but nobody plays early."""
    opens, closes = window(day)
    return opens - timedelta(hours=2) <= posted <= closes + timedelta(hours=24)


def day_number(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))


def parse_day(value: str | float | date, *, allow_future: bool = False) -> int:
    """The day meant by 212, '1,234', '2022-01-17', 'today', 'yesterday', a date or a datetime's own date."""
    if isinstance(value, date) and value == value:  # pandas has a date that is none
        day = day_on(value.date() if isinstance(value, datetime) else value)
    elif isinstance(value, Real) and not isinstance(value, bool):
        if not (abs(value) < 10**12 and value % 1 == 0):
            raise InputError("A day's number must be a whole number, such as 212.")
        day = int(value)
    else:
        day = _written_day(str(value).strip().lower())
    if day < 0:
        raise InputError(f"There is no Wordle for {value}: day 0 is {DAY_ZERO}.")
    if day > today() + 1 and not allow_future:
        raise InputError(f"Day {day:,} has not been played yet: today is day {today():,}.")
    return day


def _written_day(text: str) -> int:
    if text in ("today", "yesterday"):
        return today() - (text == "yesterday")
    if re.fullmatch(f"#?{DAY_NUMBER}", text):
        return day_number(text)
    if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        try:
            return day_on(date(*map(int, parts.groups())))
        except ValueError:
            pass
    raise InputError(f"Unknown day {excerpt(text)}. Give a number (1,234), a date (2024-11-04) or today.")
