"""Discord's messages as the bot's own, and its own text as Discord's."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import discord

from harvest.files.limits import MAX_PICTURE_BYTES
from harvest.share import MAX_ROWS
from reverse_wordle.bot.messages import Member, Message

WORDLE_APP = 1211781489931452447
_SCORE_LINE = re.compile(r"([1-6X])/6\*?: *<@!?(\d+)> *$", re.MULTILINE)


def as_text(text: str) -> str:
    """Mentions, links and emoji codes too, which `escape_markdown` leaves."""
    return re.sub(
        r"<|@|:(?=\S)",
        lambda mark: f"{mark[0]}\u200b",
        discord.utils.escape_markdown(text, ignore_links=False),
    )


def as_spoiler(text: str) -> str:
    return f"||{text}||"


async def read(message: discord.Message, client: discord.Client, timeout: float) -> Message:
    """Pictures are fetched at once, since their links expire."""
    parts = list(_flattened(getattr(message, "components", ())))  # unset if Discord left them out
    text = "\n".join(
        [message.content, *(part.content for part in parts if isinstance(part, discord.TextDisplay))]
    )
    passed_on = [each.content for each in message.message_snapshots] + [
        each.description or "" for each in message.embeds
    ]
    if WORDLE_APP not in (message.author.id, message.application_id):
        return Message(message.id, text, None if message.author.bot else _member(message.author), passed_on)
    pictures = []
    for link in _picture_links(message, parts):
        with suppress(discord.NotFound, discord.Forbidden):
            pictures.append(await asyncio.wait_for(client.http.get_from_cdn(link), timeout))
    mentioned = {str(user.id): _member(user) for user in message.mentions}
    by_score = {
        MAX_ROWS + 1 if score == "X" else int(score): mentioned[number]
        for score, number in _SCORE_LINE.findall(text)
        if number in mentioned
    }
    sharer = _member(message.interaction_metadata.user) if message.interaction_metadata else None
    return Message(message.id, text, sharer, passed_on, pictures, by_score)


def _member(user: discord.User | discord.Member) -> Member:
    return Member(user.id, user.display_name)


def _flattened(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _flattened(getattr(component, "children", ()))


def _picture_links(message: discord.Message, parts: list[object]) -> list[str]:
    """Only what Discord itself holds."""
    galleries = (part for part in parts if isinstance(part, discord.MediaGalleryComponent))
    links = [
        *(each.url for each in message.attachments if each.size <= MAX_PICTURE_BYTES),
        *(item.media.proxy_url for gallery in galleries for item in gallery.items),
        *(each.image.proxy_url for each in message.embeds),
    ]
    return list(dict.fromkeys(filter(None, links)))
