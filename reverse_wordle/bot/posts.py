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
from reverse_wordle.bot.channel import Channel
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
            return stored.claim_post(self.day, self.kind, self.seal)

    def release(self) -> None:
        with self.channel.opened(even_if_off=True) as stored:
            stored.release_post(self.day, self.kind)


def now_in(zone: str | None) -> datetime:
    return datetime.now(ZoneInfo(zone) if zone else None)


def due_posts(
    channel: Channel, as_text: Callable[[str], str], as_spoiler: Callable[[str], str], *, has_news: bool
) -> Iterator[DuePost]:
    yield from _cards(channel, as_spoiler, has_news)
    yield from _recaps(channel, as_text)


def _recaps(channel: Channel, as_text: Callable[[str], str]) -> Iterator[DuePost]:
    with channel.looked_at() as stored:
        if not (state := stored.state).posts_recaps:
            return
        calendar, now, days = stored.group.game.calendar, now_in(state.zone), dict[str, set[int]]()
        today = calendar.day_on(now.date()) if calendar.day_zero else max(stored.group.days(), default=0)
        ended = [
            span
            for kind, due in (_DAYS_DUE.items() if calendar.day_zero and now.hour >= _PERIOD_HOUR else ())
            if (span := around(kind, today - due, calendar)).days.stop <= today
            and span.days[-1] not in stored.posts(kind)
        ]
        recapped, played = today in stored.posts(_RECAP), stored.group.days()
        if recapped and not ended:
            return
        for day in range(today - RECENT_DAYS, today + 1):
            for player in filter(None, (game.share.player for game in stored.group.picked(day).games)):
                days.setdefault(player, set()).add(day)
    for span in ended:
        with suppress(InputError):  # it had no games that count
            yield from _period_posts(channel, span, as_text) if played.intersection(span.days) else ()
    expected = regulars(days, today)
    are_all_in = state.hour is None and expected and all(today in days[name] for name in expected)
    is_time = now.hour >= (LAST_HOUR if state.hour is None else state.hour)
    if any(today in own for own in days.values()) and not recapped and (are_all_in or is_time):
        # No game of today is late, whatever the zone of its message.
        news = reverse_wordle.recap(group=channel.group, day=today, no_spoilers=True, late=True)
        yield DuePost(channel, today, _RECAP, "", as_text(news.text))


def _period_posts(channel: Channel, span: Span, as_text: Callable[[str], str]) -> Iterator[DuePost]:
    """A year's review names words of days that are over, and takes several pictures."""
    last = span.days[-1]
    made = reverse_wordle.recap(
        group=channel.group, day=last, period=span.kind, no_spoilers=span.kind != "year"
    )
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
        calendar, latest = stored.group.game.calendar, sure_latest(stored.group.days())
        seals = [
            OpenedSeal(*each)
            for each in stored.group.seals()
            if each.day not in opened and calendar.is_over(each.day, latest)
        ]
        days = stored.group.days() if has_news and stored.state.posts_cards else set()
        live = [day for day in sorted(days - set(carded)) if not calendar.is_over(day, latest)]
        live = [day for day in live if stored.group.picked(day).shares]  # scores alone give no verdict
    for each in seals:
        if carded.get(each.day) == each.seal:
            lines = [
                f"🔓 Day {each.day:,}: the seal {each.seal} held {as_spoiler(each.word.upper())}.",
                f"Proof that I knew: the seal is the start of the SHA-256 of {as_spoiler(each.proof)}",
            ]
            yield DuePost(channel, each.day, _OPENING, each.seal, "\n".join(lines))
    for day in live:
        if (verdict := reverse_wordle.guess(group=channel.group, day=day)).is_believed:
            card = reverse_wordle.card(verdict, group=channel.group)
            yield DuePost(channel, day, _CARD, card.seal, card.text)
