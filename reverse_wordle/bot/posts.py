"""What the bot says unasked: a day's recap, a period's table, and sealed cards with their openings.

Each goes out at most once.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import reverse_wordle
from harvest.days import sure_latest
from harvest.errors import InputError
from reverse_wordle.bot.channel import Channel, StoredChannel
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.people.league import RECENT_DAYS
from reverse_wordle.people.news import regulars
from reverse_wordle.people.periods import Span, around

_CARD, _OPENING, _RECAP = "card", "opening", "recap"
# For so many days after a period's end its post is still news, in case the bot was down.
_DAYS_DUE = {"week": 3, "month": 7, "year": 31}
LAST_HOUR = 22  # a recap waits no longer for a regular
_PERIOD_HOUR = 9  # on the day after its end, by when the last evening's games are in


class DuePost(NamedTuple):
    """It is its own slot, for `post_once`."""

    channel: Channel
    day: int
    kind: str
    seal: str
    text: str
    picture: bytes | None = None

    def claim(self) -> bool:
        with self.channel.opened() as stored:
            statement = "INSERT OR IGNORE INTO channel_posts VALUES (?, ?, ?, ?)"
            return bool(stored.run(statement, self.day, self.kind, self.seal).rowcount)

    def release(self) -> None:
        with self.channel.opened(even_if_off=True) as stored:
            statement = "DELETE FROM channel_posts WHERE group_id = ? AND day = ? AND kind = ?"
            stored.run(statement, self.day, self.kind)


def now_in(zone: str | None) -> datetime:
    return datetime.now(ZoneInfo(zone) if zone else None)


def due_posts(
    channel: Channel, as_text: Callable[[str], str], as_spoiler: Callable[[str], str], *, has_news: bool
) -> list[DuePost]:
    return [*_cards(channel, as_spoiler, has_news), *_recaps(channel, as_text)]


def _recaps(channel: Channel, as_text: Callable[[str], str]) -> Iterator[DuePost]:
    with channel.looked_at() as stored:
        state = stored.state
        if not state.posts_recaps:
            return
        calendar = stored.group.game.calendar
        now = now_in(state.zone)
        today = calendar.day_on(now.date()) if calendar.day_zero else max(stored.group.days(), default=0)
        ended = list(_ended_periods(stored, today)) if calendar.day_zero and now.hour >= _PERIOD_HOUR else []
        is_recap_due = today not in stored.posts(_RECAP) and _is_recap_due(stored, today, now.hour)
    for span in ended:
        with suppress(InputError):  # it had no games that count
            yield from _period_posts(channel, span, as_text)
    if is_recap_due:
        # No game of today is late, whatever the zone of its message.
        news = reverse_wordle.recap(group=channel.group, day=today, no_spoilers=True, late=True)
        yield DuePost(channel, today, _RECAP, "", as_text(news.text))


def _ended_periods(stored: StoredChannel, today: int) -> Iterator[Span]:
    """Those with games that have ended lately, and have had no post."""
    for kind, days_due in _DAYS_DUE.items():
        span = around(kind, today - days_due, stored.group.game.calendar)
        is_due = span.days.stop <= today and span.days[-1] not in stored.posts(kind)
        if is_due and stored.group.days().intersection(span.days):
            yield span


def _is_recap_due(stored: StoredChannel, today: int, hour: int) -> bool:
    """At the chat's chosen hour, or else once all regulars have played."""
    days: dict[str, set[int]] = {}
    for day in range(today - RECENT_DAYS, today + 1):
        for player in filter(None, (game.share.player for game in stored.group.picked(day).games)):
            days.setdefault(player, set()).add(day)
    if not any(today in own for own in days.values()):
        return False
    if stored.state.hour is not None:
        return hour >= stored.state.hour
    expected = regulars(days, today)
    return hour >= LAST_HOUR or (bool(expected) and all(today in days[name] for name in expected))


def _period_posts(channel: Channel, span: Span, as_text: Callable[[str], str]) -> Iterator[DuePost]:
    """A year's review names words of days that are over, and takes several pictures."""
    last = span.days[-1]
    no_spoilers = span.kind != "year"
    made = reverse_wordle.recap(group=channel.group, day=last, period=span.kind, no_spoilers=no_spoilers)
    pictures = made.pictures()
    for number, picture in enumerate(pictures, 1):
        # The last one marks the period as posted, so that a failure on the way drops none of the others.
        kind = span.kind if number == len(pictures) else f"{span.kind} {number}"
        text = as_text(made.text) if number == 1 else f"{number} of {len(pictures)}"
        yield DuePost(channel, last, kind, "", text, picture)


def _cards(channel: Channel, as_spoiler: Callable[[str], str], has_news: bool) -> Iterator[DuePost]:
    """Without news, no verdict can have changed."""
    with channel.looked_at() as stored:
        carded, opened = stored.posts(_CARD), stored.posts(_OPENING)
        calendar = stored.group.game.calendar
        latest = sure_latest(stored.group.days())
        seals = [OpenedSeal(*each) for each in stored.group.seals() if each.day not in opened]
        days = stored.group.days() if has_news and stored.state.posts_cards else set()
        live = [day for day in sorted(days - set(carded)) if not calendar.is_over(day, latest)]
        live = [day for day in live if stored.group.picked(day).shares]  # scores alone give no verdict
    for each in seals:
        if calendar.is_over(each.day, latest) and carded.get(each.day) == each.seal:
            lines = [
                f"🔓 Day {each.day:,}: the seal {each.seal} held {as_spoiler(each.word.upper())}.",
                f"Proof that I knew: the seal is the start of the SHA-256 of {as_spoiler(each.proof)}",
            ]
            yield DuePost(channel, each.day, _OPENING, each.seal, "\n".join(lines))
    for day in live:
        verdict = reverse_wordle.guess(group=channel.group, day=day)
        if verdict.is_believed:
            card = reverse_wordle.card(verdict, group=channel.group)
            yield DuePost(channel, day, _CARD, card.seal, card.text)
