"""Sending to Telegram: within its limits, and each of our own posts at most once."""

import asyncio
import html
from collections.abc import Awaitable, Callable
from contextlib import suppress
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

T = TypeVar("T")
FAILURES = (TelegramError, InputError)
_LONGEST, _LONGEST_WAIT, _TRIES = 4000, 60, 3  # characters in a message, and seconds
_SPOILER = "\0{}\1"  # users' text never holds these marks, so they can become tags after escaping


def trouble(error: BaseException) -> str:
    """Without the error's own text, which may hold an address with the token."""
    if isinstance(error, InputError):
        return str(error)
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


async def say(bot: telegram.Bot, chat: int, paragraphs: list[str], topic: int | None = None) -> None:
    for text in in_messages(paragraphs, _LONGEST):
        await patiently(partial(bot.send_message, chat, _html(text), "HTML", message_thread_id=topic))


async def say_for_now(bot: telegram.Bot, chat: int, paragraphs: list[str], topic: int | None) -> int:
    """Returns the message, for `say_instead`."""
    text = _html(next(in_messages(paragraphs, _LONGEST)))
    return (await patiently(partial(bot.send_message, chat, text, "HTML", message_thread_id=topic))).id


async def say_instead(
    bot: telegram.Bot, chat: int, message: int, paragraphs: list[str], topic: int | None
) -> None:
    first, *more = in_messages(paragraphs, _LONGEST)
    with suppress(BadRequest):  # nothing differs, or somebody has deleted it
        await patiently(partial(bot.edit_message_text, _html(first), chat, message, parse_mode="HTML"))
    if more:
        await say(bot, chat, more, topic)


def _html(text: str) -> str:
    """Telegram would also make a mention or a command of a name with @ or /."""
    inert = html.escape(text, quote=False).replace("@", "@\u200b")
    return inert.replace("\0", "<tg-spoiler>").replace("\1", "</tg-spoiler>")


async def post_what_is_due(bot: telegram.Bot, channel: Channel, *, has_news: bool) -> None:
    topic = (await asyncio.to_thread(channel.state)).topic
    for post in await asyncio.to_thread(
        list, posts.due_posts(channel, str, _SPOILER.format, has_news=has_news)
    ):
        if not await asyncio.to_thread(posts.claim, channel, post):
            continue
        try:
            if post.picture:
                send = partial(bot.send_photo, channel.id, post.picture, post.text.partition("\n")[0])
                await patiently(partial(send, message_thread_id=topic))
            else:
                await say(bot, channel.id, [post.text], topic)
        except TelegramError as error:
            is_refused = isinstance(error, BadRequest | Forbidden | RetryAfter | ChatMigrated)
            if is_refused or isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout):
                await asyncio.to_thread(posts.release, channel, post)
            raise
