"""Sending to Telegram: within its limits, and each of our own posts at most once."""

import asyncio
import html
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TypeVar

import httpx
import telegram
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from harvest.errors import InputError
from reverse_wordle.bot import posts
from reverse_wordle.bot.channel import Channel
from reverse_wordle.bot.replies import in_messages
from reverse_wordle.bot.telegram.reading import topic_of
from reverse_wordle.system.posting import post_once

T = TypeVar("T")
FAILURES = (TelegramError, InputError)
_LONGEST, _LONGEST_WAIT, _TRIES = 4000, 60, 3  # characters in a message, and seconds
_SPOILER = "\0{}\1"  # users' text never holds these marks, so they can become tags after escaping
_TO_GENERAL = "My topic is closed or gone, so I post here now. To move me, an admin types /follow in another."


def trouble(error: BaseException) -> str:
    """Without the error's own text, which may hold an address with the token."""
    if isinstance(error, InputError):  # what it quotes is a user's, and the commands around that are ours
        return re.sub("'.*'", lambda quoted: as_text(quoted[0]), str(error))
    if isinstance(error, RetryAfter):
        return "Telegram is limiting our requests."
    return (
        "Telegram refused." if isinstance(error, BadRequest | Forbidden) else "Telegram could not be reached."
    )


async def patiently(request: Callable[[], Awaitable[T]]) -> T:
    for _ in range(_TRIES - 1):
        try:
            return await request()
        except RetryAfter as error:
            wait = error.retry_after
            if (seconds := wait.total_seconds() if isinstance(wait, timedelta) else wait) > _LONGEST_WAIT:
                raise
            await asyncio.sleep(seconds)
    return await request()


def as_text(text: str) -> str:
    """Clients make something to tap of a command, a mention, a tag or a domain, wherever it stands."""
    return re.sub(r"[@#]|(?<!\d)/(?=\w)|\.(?=[^\W\d])", "\\g<0>\u200b", text)


def _html(text: str) -> str:
    return html.escape(text, quote=False).replace("\0", "<tg-spoiler>").replace("\1", "</tg-spoiler>")


@dataclass
class Outlet:
    """Where to write: a chat, and perhaps one of its topics."""

    bot: telegram.Bot
    chat: int
    topic: int | None = None  # it becomes None once General has had to stand in

    async def say(self, *paragraphs: str) -> None:
        for text in in_messages(list(paragraphs), _LONGEST):
            await self._send(self.bot.send_message, _html(text))

    async def say_for_now(self, *paragraphs: str) -> int:
        """Returns the message, for `say_instead`."""
        return await self._send(self.bot.send_message, _html(next(in_messages(list(paragraphs), _LONGEST))))

    async def say_instead(self, message: int, *paragraphs: str) -> None:
        first, *more = in_messages(list(paragraphs), _LONGEST)
        with suppress(BadRequest):  # nothing differs, or somebody has deleted it
            await patiently(
                partial(self.bot.edit_message_text, _html(first), self.chat, message, parse_mode="HTML")
            )
        if more:
            await self.say(*more)

    async def post(self, post: posts.DuePost) -> None:
        if post.picture:
            await self._send(self.bot.send_photo, post.picture, _html(post.text.partition("\n")[0]))
        else:
            await self.say(post.text)

    async def _send(self, method: Callable[..., Awaitable[telegram.Message]], *content: object) -> int:
        request = partial(method, self.chat, *content, parse_mode="HTML")
        if self.topic:
            with suppress(BadRequest):  # as for a topic that is closed or deleted
                return (await patiently(partial(request, message_thread_id=self.topic))).id
        sent, self.topic = await patiently(request), None
        return sent.id


def outlet_of(bot: telegram.Bot, message: telegram.Message) -> Outlet:
    """For a reply."""
    return Outlet(bot, message.chat_id, topic_of(message))


def _never_arrived(error: Exception) -> bool:
    is_refused = isinstance(error, BadRequest | Forbidden | RetryAfter | ChatMigrated)
    return is_refused or isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout)


async def post_what_is_due(bot: telegram.Bot, channel: Channel, *, has_news: bool) -> None:
    outlet = Outlet(bot, channel.id, (await asyncio.to_thread(channel.state)).topic)
    due = posts.due_posts(channel, as_text, _SPOILER.format, has_news=has_news)
    for post in await asyncio.to_thread(list, due):
        topic = outlet.topic
        await post_once(post, partial(outlet.post, post), _never_arrived)
        if topic and not outlet.topic:
            await asyncio.to_thread(channel.change, topic=None)
            await outlet.say(_TO_GENERAL)
