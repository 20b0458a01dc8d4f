"""What the bot says unasked: a day's sealed card, and its opening. Each goes out at most once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import reverse_wordle
from reverse_wordle.bot.channel import Channel
from reverse_wordle.groups.cards import OpenedSeal

_CARD, _OPENING = "card", "opening"


class DuePost(NamedTuple):
    day: int
    kind: str
    seal: str
    text: str


def due_posts(channel: Channel, as_spoiler: Callable[[str], str], *, has_news: bool) -> Iterator[DuePost]:
    """Without news, no verdict can have changed."""
    with channel.opened() as (_, stored):
        carded, opened = stored.posts(_CARD), stored.posts(_OPENING)
        calendar, latest = stored.group.game.calendar, stored.group.last_day
        seals = [
            OpenedSeal(*each)
            for each in stored.group.seals()
            if each.day not in opened and calendar.is_over(each.day, latest)
        ]
        shares = stored.group.shares() if has_news and stored.state.posts_cards else []
    for each in seals:
        if carded.get(each.day) == each.seal:
            lines = [
                f"🔓 Day {each.day:,}: the seal {each.seal} held {as_spoiler(each.word.upper())}.",
                f"Proof that I knew: the seal is the start of the SHA-256 of {as_spoiler(each.proof)}",
            ]
            yield DuePost(each.day, _OPENING, each.seal, "\n".join(lines))
    for day in sorted({share.day or 0 for share in shares} - set(carded)):
        if (
            not calendar.is_over(day, latest)
            and (verdict := reverse_wordle.guess(group=channel.group, day=day)).is_believed
        ):
            card = reverse_wordle.card(verdict, group=channel.group)
            yield DuePost(day, _CARD, card.seal, card.text)


def claim(channel: Channel, post: DuePost) -> bool:
    """Before sending, so that neither a crash nor a second bot repeats it."""
    with channel.opened() as (_, stored):
        return stored.claim_post(post.day, post.kind, post.seal)


def release(channel: Channel, post: DuePost) -> None:
    """Only if it surely did not arrive."""
    with channel.opened() as (_, stored):
        stored.release_post(post.day, post.kind)
