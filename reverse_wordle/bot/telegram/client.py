"""Polling Telegram, and carrying out commands.

Asking for the next updates confirms the last ones, so those are stored first.
"""

import asyncio
import logging
import warnings
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import telegram
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    TelegramError,
)
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from harvest.errors import InputError, ServiceError, excerpt
from harvest.games import CODES
from harvest.names import Account
from harvest.settings import Settings
from harvest.sources.http import checked_url
from reverse_wordle.bot.channel import Channel, Choices, NotFollowedError, Report, channels_of, erase_removed
from reverse_wordle.bot.members import channels_with, forget, remember
from reverse_wordle.bot.messages import sightings_in
from reverse_wordle.bot.replies import QUESTIONS, SWITCHES, Question, Replies, Secrecy, following
from reverse_wordle.bot.telegram.chats import (
    FAILURES,
    SERVICE,
    Command,
    Outlet,
    as_text,
    author_of,
    command_in,
    patiently,
    picture_of,
    post_what_is_due,
    read,
    topic_of,
    trouble,
)

_SWITCHES = {name.replace("-", "_"): text for name, text in SWITCHES.items()}
_POLL_SECONDS = 30  # a poll's longest wait, which is also the time between looks at what is due
_PAUSE_SECONDS = 5.0
_PICTURES_REMEMBERED = 1000
_KINDS = ["message", "edited_message", "my_chat_member"]
_NO_PICTURE = "I could not fetch that picture. If it was a game, please send it again."
_BAD_TOKEN = "Telegram rejected the token. Ask BotFather for it again, with /token."
_WELCOME = (
    "Add me to your group, where an admin types /follow. "
    "Here you can ask for /hint, /word, /check or /review, unseen by the others."
)
_FOLLOW_SWITCHES = {"cards": "posts_cards", "recaps": "posts_recaps", "screenshots": "reads_screenshots"}
_FOLLOW = (
    "Try /follow recaps 20 Europe/London. It takes recaps, cards or screenshots (or no-recaps and so on), "
    "an hour, a time zone and a game such as es."
)
_ADMINS, _GONE = ("creator", "administrator"), ("left", "kicked")
_PRIVACY = (
    "But privacy mode hides your messages from me. Make me an admin here. "
    "Or switch it off with /setprivacy in BotFather, and then add me to this group again."
)
_NO_MEMBERS = "Telegram would not tell me who is in your group. Make me an admin there, and try again."
_NO_HISTORY = "I cannot see older messages. My owner can add the chat's export to the group {}."
_NO_CHAT = "That answer is for your eyes alone. Open a chat with me, press Start, and ask there."


class TelegramBot:
    def __init__(self, settings: Settings, report: Report) -> None:
        # Below this level they log addresses, which hold the token.
        for name in ("httpx", "httpcore", "telegram"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", category=PTBUserWarning)
        host = checked_url(settings.telegram_base_url or "api.telegram.org", "Telegram", secret=True)
        timeouts: dict[str, Any] = {
            f"{each}_timeout": settings.timeout for each in ("read", "write", "connect", "pool")
        }
        connections = HTTPXRequest(8, **timeouts), HTTPXRequest(**timeouts)  # for requests, and for polls
        self.api = telegram.Bot(settings.telegram_token, f"{host}/bot", f"{host}/file/bot", *connections)
        self.tasks: set[asyncio.Task[None]] = set()
        self._report = report
        self._timeout = settings.timeout
        self._last_trouble = ""
        self._fetched = deque[object](maxlen=_PICTURES_REMEMBERED)
        self._thinking = asyncio.Lock()
        self._quiet: set[int] = set()  # the chats without news since our last look

    async def serve(self) -> None:
        try:
            async with self.api:
                await self._offer_commands()
                name = self.api.username
                self._report(f"Connected to Telegram. Add @{name} to your group, and type /follow there.")
                await self._poll()
        except (InvalidToken, EndPointNotFound):
            raise ServiceError(_BAD_TOKEN) from None
        except Conflict:
            raise ServiceError("Another program is using this Telegram bot. Stop that one first.") from None
        except TelegramError as error:
            raise ServiceError(trouble(error)) from None
        finally:
            for task in self.tasks:
                task.cancel()

    async def _offer_commands(self) -> None:
        await self.api.delete_webhook()
        every = [(name, each.description) for name, each in QUESTIONS.items()]
        # Typed in a group, some would show the asker's words to all, so only a private chat offers them.
        in_groups = [each for each in every if QUESTIONS[each[0]].secrecy != Secrecy.QUESTION]
        in_groups += _SWITCHES.items()
        await self.api.set_my_commands(in_groups, telegram.BotCommandScopeAllGroupChats())
        await self.api.set_my_commands(every, telegram.BotCommandScopeAllPrivateChats())

    async def _poll(self) -> None:
        offset = None
        while True:
            try:
                updates = await patiently(partial(self._updates, offset))
                offset = None  # after a quiet week, Telegram's ids start anew
                for update in updates:
                    await self._take_or_skip(update)
                    offset = update["update_id"] + 1
            except (InvalidToken, EndPointNotFound, Conflict):
                raise
            except FAILURES as error:
                self._complain(error)
                await asyncio.sleep(_PAUSE_SECONDS)
            self._later(self._post())

    async def _updates(self, offset: int | None) -> list[dict[str, Any]]:
        """As plain JSON, since `get_updates` refuses a whole batch for one update that it cannot parse."""
        asked = {"offset": offset, "timeout": _POLL_SECONDS, "allowed_updates": _KINDS}
        patience = _POLL_SECONDS + self._timeout
        return list(await self.api.do_api_request("getUpdates", asked, read_timeout=patience))

    async def _take_or_skip(self, update: dict[str, Any]) -> None:
        """A failure to reach Telegram or the archive passes. Any other would come again at every try."""
        try:
            with suppress(NotFollowedError):
                await self._take(telegram.Update.de_json(update, self.api))
        except FAILURES:
            raise
        except Exception as error:
            self._report(f"Left out an update from Telegram that we cannot read ({type(error).__name__}).")

    async def _take(self, update: telegram.Update) -> None:
        message = update.effective_message
        is_new = update.edited_message is None
        if change := update.my_chat_member:
            await self._note_presence(change.chat.id, change.new_chat_member.status not in _GONE)
        elif message and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            old = Channel(SERVICE, message.migrate_from_chat_id or message.chat_id)
            await asyncio.to_thread(old.move_to, message.migrate_to_chat_id or message.chat_id)
        elif message and (message.text or picture_of(message) or message.caption or not is_new):
            await self._note_presence(message.chat_id, True)  # news of our return may have expired
            if is_new and (command := command_in(message, self.api.username)):
                await self._obey(message, command)
            elif message.chat.type != "private":
                await self._store(message, is_new=is_new)

    async def _store(self, message: telegram.Message, *, is_new: bool) -> None:
        channel = Channel(SERVICE, message.chat_id)
        picture = picture_of(message)
        screenshot = None
        state = await asyncio.to_thread(channel.state)
        content = channel.id, message.id, picture and picture.file_unique_id, message.caption
        if picture and not is_new and content in self._fetched:  # a reaction can arrive as an edit
            return
        if picture and state.reads_screenshots:
            try:
                screenshot = bytes(await (await patiently(picture.get_file)).download_as_bytearray())
            except TelegramError:
                if is_new:
                    self._tell(message, _NO_PICTURE)
        game = await asyncio.to_thread(channel.game)
        games = await asyncio.to_thread(sightings_in, read(message, screenshot), game, state.zone)
        if games or not (is_new or (picture and screenshot is None)):  # an unread picture may hold its game
            await asyncio.to_thread(channel.update, {message.id: games})
            self._quiet.discard(channel.id)
        if screenshot:
            self._fetched.append(content)
        if games and is_new and await asyncio.to_thread(channel.wants_reaction, message.id):
            self._later(self._react(message))

    async def _react(self, message: telegram.Message) -> None:
        with suppress(TelegramError):  # a group may allow no reactions, or only others
            await message.set_reaction("👍")

    async def _obey(self, message: telegram.Message, command: Command) -> None:
        """Switches take effect before the next update. Questions may be slow, and wait their turn."""
        if command.name in QUESTIONS:
            self._later(self._answer(message, command))
        elif command.name in _SWITCHES:
            try:
                self._tell(message, *await self._switch(message, command))
            except FAILURES as error:
                self._tell(message, trouble(error))
            self._quiet.discard(message.chat_id)
        elif message.chat.type == "private":
            self._tell(message, _WELCOME)

    async def _switch(self, message: telegram.Message, command: Command) -> list[str]:
        channel = Channel(SERVICE, message.chat_id)
        author = author_of(message)
        if command.name in ("forget_me", "remember_me"):
            if not author:
                raise InputError("Send this under your own name, so that I know who you are.")
            if command.name == "remember_me":
                return [await asyncio.to_thread(remember, author, message.date)]
            return [await asyncio.to_thread(forget, author, None, "/remember_me")]
        if not await self._is_by_admin(message):
            raise InputError("Only an admin can do that, in the group.")
        if command.name == "unfollow":
            erase = [word.lower() for word in command.words] == ["erase"]  # a phone may capitalise it
            return [await asyncio.to_thread(channel.unfollow, erase=erase)]
        choices = _follow_choices(command.words)
        has_no_privacy = self.api.can_read_all_group_messages
        can_read = has_no_privacy or await self._status(channel.id, self.api.id) in _ADMINS
        state = await asyncio.to_thread(channel.follow, choices._replace(topic=topic_of(message) or 0))
        said = [*following(state, "/forget_me"), _NO_HISTORY.format(channel.group)]
        return said if can_read else [*said, _PRIVACY]

    async def _is_by_admin(self, message: telegram.Message) -> bool:
        if message.chat.type == "private":
            return False
        if message.sender_chat == message.chat:  # an anonymous admin writes as the group
            return True
        author = author_of(message)
        return author is not None and await self._status(message.chat_id, int(author.id)) in _ADMINS

    async def _answer(self, message: telegram.Message, command: Command) -> None:
        question = QUESTIONS[command.name]
        here = Outlet.replying_to(self.api, message)
        author = author_of(message)
        is_private = message.chat.type == "private"
        try:
            channel = await self._chat_of(here.chat) if is_private else Channel(SERVICE, here.chat)
            replies = Replies(channel, as_text)
            given = _arguments(command.name, question, command.words)
            paragraphs = await question.ask(replies, given, self._thinking, here.say_for_now)
        except FAILURES as error:
            paragraphs = [trouble(error)]
        if is_private or question.secrecy == Secrecy.NONE:
            await here.say(*paragraphs)
        elif not author:
            await here.say("Ask under your own name, so that I can answer you alone.")
        else:
            try:
                await Outlet(self.api, int(author.id)).say(*paragraphs)
            except Forbidden:
                await here.say(_NO_CHAT)

    async def _chat_of(self, user: int) -> Channel:
        """Only a group's present members may ask about it."""
        problem = InputError("Share a game in a group that I follow, and then ask me again.")
        for channel in await asyncio.to_thread(channels_with, Account(SERVICE, str(user), "")):
            try:
                if await self._status(channel.id, user) not in _GONE:
                    return channel
            except InputError as error:
                problem = error
        raise problem

    async def _status(self, chat: int, user: int) -> str:
        try:
            return (await patiently(partial(self.api.get_chat_member, chat, user))).status
        except Forbidden:
            await self._note_presence(chat, False)
            raise InputError("I am no longer in your group. An admin can add me again.") from None
        except BadRequest:
            raise InputError(_NO_MEMBERS) from None

    async def _note_presence(self, chat: int, is_present: bool) -> None:
        with suppress(NotFollowedError):
            if line := await asyncio.to_thread(Channel(SERVICE, chat).note_presence, is_present):
                self._report(line)

    async def _post(self) -> None:
        async with self._thinking:
            for line in await asyncio.to_thread(erase_removed, SERVICE):
                self._report(line)
            for channel in await asyncio.to_thread(channels_of, SERVICE):
                await self._post_in(channel)

    async def _post_in(self, channel: Channel) -> None:
        has_news = channel.id not in self._quiet
        self._quiet.add(channel.id)
        try:
            with suppress(NotFollowedError):  # switched off meanwhile
                await post_what_is_due(self.api, channel, has_news=has_news)
        except FAILURES as error:
            self._quiet.discard(channel.id)
            if isinstance(error, ChatMigrated):
                await asyncio.to_thread(channel.move_to, error.new_chat_id)
            elif isinstance(error, Forbidden):  # the news of our removal may have expired
                await self._note_presence(channel.id, False)
            else:
                self._complain(error)

    def _tell(self, message: telegram.Message, *paragraphs: str) -> None:
        self._later(Outlet.replying_to(self.api, message).say(*paragraphs))

    def _later(self, work: Coroutine[Any, Any, None]) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            self.tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._complain(error)

        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(ended)

    def _complain(self, error: BaseException) -> None:
        said = trouble(error) if isinstance(error, FAILURES) else f"A reply failed: {type(error).__name__}."
        if said != self._last_trouble:
            self._last_trouble = said
            self._report(said)


async def run(settings: Settings, report: Report) -> None:
    await TelegramBot(settings, report).serve()


def _arguments(name: str, question: Question, words: list[str]) -> dict[str, str | int]:
    found = dict[str, str | int]()
    for parameter in question.parameters:
        count = parameter.words or len(words)
        text = " ".join(words[:count])
        words = words[count:]
        if parameter.example and not text:
            raise InputError(f"Give your {parameter.name}, as in {parameter.example}.")
        if text and parameter.most and text not in map(str, range(1, parameter.most + 1)):
            raise InputError(f"Give a number from 1 to {parameter.most}, as in /{name} 2.")
        if text:
            found[parameter.name] = int(text) if parameter.most else text
    return found


def _follow_choices(words: list[str]) -> Choices:
    """From words in any order."""
    choices: dict[str, Any] = {}
    for word in (each.strip(",") for each in words):
        plain = word.lower()
        hour = word.removesuffix(":00")
        if switch := _FOLLOW_SWITCHES.get(f"{plain.removeprefix('no-').rstrip('s')}s"):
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
