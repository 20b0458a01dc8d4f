"""Telegram's messages as the bot's own."""

import re
from typing import NamedTuple

import telegram

from harvest.files.limits import MAX_PICTURE_BYTES
from harvest.names import Account
from reverse_wordle.bot.messages import Message

SERVICE = "telegram"
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+|$)")


class Command(NamedTuple):
    name: str
    words: list[str]


def author_of(message: telegram.Message) -> Account | None:
    """Anonymous admins and channels all write as the same few dummies, who are nobody."""
    user = message.from_user
    return (
        Account(SERVICE, str(user.id), user.full_name)
        if user and not (user.is_bot or message.sender_chat)
        else None
    )


def command_in(message: telegram.Message, bot_name: str) -> Command | None:
    """A forward repeats a command, but does not give it."""
    match = _COMMAND.match(message.text or "")
    if not match or message.forward_origin or (match[2] or bot_name).lower() != bot_name.lower():
        return None
    return Command(match[1].lower(), match.string[match.end() :].split())


def picture_of(message: telegram.Message) -> telegram.PhotoSize | telegram.Document | None:
    document = message.document
    is_picture = document and (document.mime_type or "").startswith("image/")
    picture = message.photo[-1] if message.photo else document if is_picture else None
    return (
        picture
        if picture and not message.forward_origin and (picture.file_size or 0) <= MAX_PICTURE_BYTES
        else None
    )


def read(message: telegram.Message, screenshot: bytes | None) -> Message:
    text, origin = message.text or message.caption or "", message.forward_origin
    if origin and getattr(origin, "sender_user", None) != message.from_user:
        return Message(message.id, passed_on=[text], time=message.date)
    return Message(
        message.id,
        text,
        author_of(message),
        screenshots=[screenshot] if screenshot else [],
        time=message.date,
    )


def topic_of(message: telegram.Message) -> int | None:
    """A chain of replies has a thread's id too, which is no topic."""
    return message.message_thread_id if message.is_topic_message else None
