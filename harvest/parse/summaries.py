"""The daily summary by Discord's Wordle app: its scores, their players, and the day that it is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

from harvest.days import NYT
from harvest.names import plain_name
from harvest.share import score_of

_RESULTS = re.compile("yesterday['’]s results", re.IGNORECASE)
_NOBODY = re.compile("nobody got yesterday['’]s Wordle(.*)", re.IGNORECASE)
_STREAK = re.compile(r"on an? \**(\d[\d,]{0,5})\** day streak")
_SCORE_LINE = re.compile(r"([1-6X])/6(?:\\?(\*))?:(.*)")
_MENTION = re.compile(r"<@!?(\d+)>|@((?:[^@<]|@ )+)")
_AFTER_NAME = re.compile(r"(?:\s+and|[\s,🌞])*\Z")
_MOST_TRAILING = 20  # characters after a name


class Summary(NamedTuple):
    sent: date | None
    streak: int | None  # the group's days in a row, up to the one that it is about

    @classmethod
    def of(cls, text: str, sent: date | None) -> "Summary":
        streak = _STREAK.search(text)
        return cls(sent, int(streak[1].replace(",", "")) if streak else None)


def is_summary(text: str) -> bool:
    return "esterday" in text and bool(_RESULTS.search(text) or _NOBODY.search(text))


def mentioned_scores(text: str) -> Iterator[tuple[int, bool, str]]:
    """In the app's order: each score, its hard-mode star, and the id or the name that is mentioned."""
    lines = _SCORE_LINE.findall(text) or [("X", "", players) for players in _NOBODY.findall(text)]
    for score, star, players in lines:
        for number, written in _MENTION.findall(players):
            name = re.sub(r"\\(\W|_)", r"\1", written)  # Markdown's escapes
            name = name[:-_MOST_TRAILING] + _AFTER_NAME.sub("", name[-_MOST_TRAILING:])
            if mention := number or plain_name(name):
                yield score_of(score), bool(star), mention


def days_of(summaries: Sequence[Summary]) -> list[int | None]:
    """The day that each summary is about, or None if nothing tells.

    A summary comes when the first member plays the next day, which may be before or after our midnight. The
    streak rises by exactly one a day, so most dates of one streak set the others right.
    """
    by_date = {at: NYT.day_on(each.sent) - 1 for at, each in enumerate(summaries) if each.sent}
    streaks = {at: each.streak for at, each in enumerate(summaries) if each.streak is not None}
    days: dict[int, int] = {}
    for run in _runs(by_date, streaks):
        start = max(multimode(by_date[at] - streaks[at] for at in run))
        days |= {at: start + streaks[at] for at in run}
    # A day that nobody solved has no streak, but lies beside those that have.
    taken = set(days.values())
    for at, day in by_date.items():
        if at not in streaks:
            days[at] = next((each for each in (day, day + 1, day - 1) if each not in taken), day)
    # A copy stamps the latest messages with "Yesterday" or a bare time, and then a neighbour dates them.
    forwards = list(pairwise(range(len(summaries))))
    for known, other in [*forwards, *(pair[::-1] for pair in reversed(forwards))]:
        step = streaks[other] - streaks[known] if {known, other} <= streaks.keys() else 0
        if known in days and other not in days and abs(step) == 1:
            days[other] = days[known] + step
    return [days.get(at) for at in range(len(summaries))]


def _runs(by_date: Mapping[int, int], streaks: Mapping[int, int]) -> list[list[int]]:
    """The places of the dated summaries, in one list for each streak."""
    runs: list[list[int]] = []
    last_day = last_streak = -2
    for day, streak, at in sorted((by_date[at], streaks[at], at) for at in by_date.keys() & streaks):
        is_copy = (day, streak) == (last_day, last_streak)
        goes_on = streak > last_streak and abs((day - last_day) - (streak - last_streak)) <= 1
        if not (runs and (is_copy or goes_on)):
            runs.append([])
        runs[-1].append(at)
        last_day, last_streak = day, streak
    return runs
