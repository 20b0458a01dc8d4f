"""Carrying out commands: their arguments, who may give them, and where their replies go."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import telegram
from telegram.error import BadRequest, Forbidden

from harvest.errors import InputError, excerpt
from harvest.games import CODES
from harvest.names import Account
from reverse_wordle.bot.channel import Channel, Choices, NotFollowedError
from reverse_wordle.bot.commands import QUESTIONS, Question, Secrecy
from reverse_wordle.bot.members import channels_with, forget, remember
from reverse_wordle.bot.replies import Replies, following, unfollow
from reverse_wordle.bot.telegram.reading import SERVICE, Command, author_of, topic_of
from reverse_wordle.bot.telegram.sending import FAILURES, Outlet, as_text, outlet_of, patiently, trouble

_SWITCHES = {"cards": "posts_cards", "recaps": "posts_recaps", "screenshots": "reads_screenshots"}
_FOLLOW = (
    "Try /follow recaps 20 Europe/London. It takes recaps, cards or screenshots (or no-recaps and so on), "
    "an hour, a time zone and a game such as es."
)


def arguments(name: str, question: Question, words: list[str]) -> dict[str, str | int]:
    found = dict[str, str | int]()
    for parameter in question.parameters:
        text, words = " ".join(words[: parameter.words]), words[parameter.words or len(words) :]
        if parameter.example and not text:
            raise InputError(f"Give your {parameter.name}, as in {parameter.example}.")
        if text and parameter.most and text not in map(str, range(1, parameter.most + 1)):
            raise InputError(f"Give a number from 1 to {parameter.most}, as in /{name} 2.")
        if text:
            found[parameter.name] = int(text) if parameter.most else text
    return found


def follow_choices(words: list[str]) -> Choices:
    """From words in any order."""
    choices: dict[str, Any] = {}
    for word in (each.strip(",") for each in words):
        plain, hour = word.lower(), word.removesuffix(":00")
        if switch := _SWITCHES.get(f"{plain.removeprefix('no-').rstrip('s')}s"):
            choices[switch] = not plain.startswith("no-")
        elif plain in CODES:
            choices["game"] = plain
        elif hour.isdecimal() and len(hour) <= 2:
            choices["hour"] = int(hour)
        elif "/" in word or plain == "utc":
            choices["zone"] = word
        else:
            raise InputError(f"I don't know {excerpt(word)}. {_FOLLOW}")
    return Choices(**choices)


_ADMINS, GONE = ("creator", "administrator"), ("left", "kicked")
_PRIVACY = (
    "But privacy mode hides your messages from me. Make me an admin here. "
    "Or switch it off with /setprivacy in BotFather, and then add me to this group again."
)
_NO_MEMBERS = "Telegram would not tell me who is in your group. Make me an admin there, and try again."
WELCOME = (
    "Add me to your group, where an admin types /follow. "
    "Here you can ask for /hint, /word, /check or /review, unseen by the others."
)


async def note_presence(report: Callable[[str], None], chat: int, is_present: bool) -> None:
    with suppress(NotFollowedError):
        if line := await asyncio.to_thread(Channel(SERVICE, chat).note_presence, is_present):
            report(line)


@dataclass(frozen=True)
class Answering:
    api: telegram.Bot
    _thinking: asyncio.Lock
    _report: Callable[[str], None]

    async def switch(self, message: telegram.Message, command: Command) -> list[str]:
        channel, author = Channel(SERVICE, message.chat_id), author_of(message)
        if command.name in ("forget_me", "remember_me"):
            if not author:
                raise InputError("Send this under your own name, so that I know who you are.")
            if command.name == "remember_me":
                return [await asyncio.to_thread(remember, author, message.date)]
            return [await asyncio.to_thread(forget, author, None, "/remember_me")]
        is_anonymous_admin = message.sender_chat == message.chat
        if message.chat.type == "private" or not (
            is_anonymous_admin or (author and await self._status(channel, int(author.id)) in _ADMINS)
        ):
            raise InputError("Only an admin can do that, in the group.")
        if command.name == "unfollow":
            erase = [word.lower() for word in command.words] == ["erase"]  # a phone may capitalise it
            return [await asyncio.to_thread(unfollow, channel, erase=erase)]
        choices = follow_choices(command.words)
        can_read = self.api.can_read_all_group_messages or await self._status(channel, self.api.id) in _ADMINS
        state = await asyncio.to_thread(channel.follow, choices._replace(topic=topic_of(message) or 0))
        older = (
            f"I cannot see older messages. My owner can add the chat's export to the group {channel.group}."
        )
        return [*following(state, "/forget_me"), older, *([] if can_read else [_PRIVACY])]

    async def answer(self, message: telegram.Message, command: Command) -> None:
        author, is_private = author_of(message), message.chat.type == "private"
        question, here, early = QUESTIONS[command.name], outlet_of(self.api, message), None
        try:
            channel = await self._chat_of(here.chat) if is_private else Channel(SERVICE, here.chat)
            replies = Replies(channel, as_text)
            given = arguments(command.name, question, command.words)
            if question.at_once:
                early = await here.say_for_now(*await asyncio.to_thread(question.at_once, replies, **given))
            async with self._thinking:
                paragraphs = await asyncio.to_thread(question.answer, replies, **given)
        except FAILURES as error:
            paragraphs = [trouble(error)]
        if early:
            await here.say_instead(early, *paragraphs)
        elif is_private or question.secrecy == Secrecy.NONE:
            await here.say(*paragraphs)
        elif not author:
            await here.say("Ask under your own name, so that I can answer you alone.")
        else:
            try:
                await Outlet(self.api, int(author.id)).say(*paragraphs)
            except Forbidden:
                await here.say(
                    "That answer is for your eyes alone. Open a chat with me, press Start, and ask there."
                )

    async def _chat_of(self, user: int) -> Channel:
        """Only a group's present members may ask about it."""
        problem = InputError("Share a game in a group that I follow, and then ask me again.")
        for channel in await asyncio.to_thread(channels_with, Account(SERVICE, str(user), "")):
            try:
                if await self._status(channel, user) not in GONE:
                    return channel
            except InputError as error:
                problem = error
        raise problem

    async def _status(self, channel: Channel, user: int) -> str:
        try:
            return (await patiently(partial(self.api.get_chat_member, channel.id, user))).status
        except Forbidden:
            await note_presence(self._report, channel.id, False)
            raise InputError("I am no longer in your group. An admin can add me again.") from None
        except BadRequest:
            raise InputError(_NO_MEMBERS) from None
