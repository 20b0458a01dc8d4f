"""Reading Telegram's messages, and sending ours: within its limits, and each post at most once."""

import asyncio
import html
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeVar

import httpx
import telegram
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from harvest.errors import InputError
from harvest.files.limits import MAX_PICTURE_BYTES
from harvest.names import Account
from reverse_wordle.bot.channel import Channel
from reverse_wordle.bot.messages import Message
from reverse_wordle.bot.posts import DuePost, due_posts
from reverse_wordle.bot.replies import in_messages
from reverse_wordle.system.posting import post_once

SERVICE = "telegram"
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+|$)")
T = TypeVar("T")
FAILURES = (TelegramError, InputError)
_LONGEST = 4000  # characters in a message
_TRIES, _LONGEST_WAIT = 3, 60  # when Telegram asks us to wait so many seconds
_SPOILER = "\0{}\1"  # users' text never holds these marks, so they can become tags after escaping
_TO_GENERAL = "My topic is closed or gone, so I post here now. To move me, an admin types /follow in another."


class Command(NamedTuple):
    name: str
    words: list[str]


def author_of(message: telegram.Message) -> Account | None:
    """Anonymous admins and channels all write as the same few dummies, who are nobody."""
    user = message.from_user
    if not user or user.is_bot or message.sender_chat:
        return None
    return Account(SERVICE, str(user.id), user.full_name)


def command_in(message: telegram.Message, bot_name: str) -> Command | None:
    """A forward repeats a command, but does not give it."""
    match = _COMMAND.match(message.text or "")
    if not match or message.forward_origin or (match[2] or bot_name).lower() != bot_name.lower():
        return None
    return Command(match[1].lower(), match.string[match.end() :].split())


def picture_of(message: telegram.Message) -> telegram.PhotoSize | telegram.Document | None:
    picture: telegram.PhotoSize | telegram.Document
    if message.photo:
        picture = message.photo[-1]  # the largest
    elif message.document and (message.document.mime_type or "").startswith("image/"):
        picture = message.document
    else:
        return None
    return None if message.forward_origin or (picture.file_size or 0) > MAX_PICTURE_BYTES else picture


def read(message: telegram.Message, screenshot: bytes | None) -> Message:
    text = message.text or message.caption or ""
    origin = message.forward_origin
    if origin and getattr(origin, "sender_user", None) != message.from_user:
        return Message(message.id, passed_on=[text], time=message.date)
    screenshots = [screenshot] if screenshot else []
    return Message(message.id, text, author_of(message), screenshots=screenshots, time=message.date)


def topic_of(message: telegram.Message) -> int | None:
    """A chain of replies has a thread's id too, which is no topic."""
    return message.message_thread_id if message.is_topic_message else None


def trouble(error: BaseException) -> str:
    """Without the error's own text, which may hold an address with the token."""
    if isinstance(error, InputError):  # what it quotes is a user's, and the commands around that are ours
        return re.sub("'.*'", lambda quoted: as_text(quoted[0]), str(error))
    if isinstance(error, RetryAfter):
        return "Telegram is limiting our requests."
    is_refused = isinstance(error, BadRequest | Forbidden)
    return "Telegram refused." if is_refused else "Telegram could not be reached."


async def patiently(request: Callable[[], Awaitable[T]]) -> T:
    for _ in range(_TRIES - 1):
        try:
            return await request()
        except RetryAfter as error:
            wait = error.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            if seconds > _LONGEST_WAIT:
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
    provisional: int | None = None  # our message, which the next that we say replaces

    @classmethod
    def replying_to(cls, bot: telegram.Bot, message: telegram.Message) -> "Outlet":
        return cls(bot, message.chat_id, topic_of(message))

    async def say(self, *paragraphs: str) -> None:
        for text in map(_html, in_messages(list(paragraphs), _LONGEST)):
            replaced = self.provisional
            self.provisional = None
            if replaced:
                edit = partial(self.bot.edit_message_text, text, self.chat, replaced, parse_mode="HTML")
                with suppress(BadRequest):  # nothing differs, or somebody has deleted it
                    await patiently(edit)
            else:
                await self._send(self.bot.send_message, text)

    async def say_for_now(self, paragraphs: list[str]) -> None:
        text = next(in_messages(paragraphs, _LONGEST))
        self.provisional = await self._send(self.bot.send_message, _html(text))

    async def post(self, post: DuePost) -> None:
        if post.picture:
            await self._send(self.bot.send_photo, post.picture, _html(post.text.partition("\n")[0]))
        else:
            await self.say(post.text)

    async def _send(self, method: Callable[..., Awaitable[telegram.Message]], *content: object) -> int:
        request = partial(method, self.chat, *content, parse_mode="HTML")
        if self.topic:
            with suppress(BadRequest):  # as for a topic that is closed or deleted
                return (await patiently(partial(request, message_thread_id=self.topic))).id
        sent = await patiently(request)
        self.topic = None
        return sent.id


def _never_arrived(error: Exception) -> bool:
    is_refused = isinstance(error, BadRequest | Forbidden | RetryAfter | ChatMigrated)
    return is_refused or isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout)


async def post_what_is_due(bot: telegram.Bot, channel: Channel, *, has_news: bool) -> None:
    outlet = Outlet(bot, channel.id, (await asyncio.to_thread(channel.state)).topic)
    for post in await asyncio.to_thread(due_posts, channel, as_text, _SPOILER.format, has_news=has_news):
        topic = outlet.topic
        await post_once(post, partial(outlet.post, post), _never_arrived)
        if topic and not outlet.topic:
            await asyncio.to_thread(channel.change, topic=None)
            await outlet.say(_TO_GENERAL)
