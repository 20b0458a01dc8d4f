"""Polling Telegram. Asking for the next updates confirms the last ones, so those are stored first."""

import asyncio
import logging
import warnings
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import telegram
from telegram.error import ChatMigrated, Conflict, Forbidden, InvalidToken, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBDeprecationWarning

from harvest.errors import InputError, ServiceError
from harvest.names import Account
from harvest.settings import Settings
from harvest.sources.http import checked_url
from reverse_wordle.bot.channel import Channel, NotFollowedError, channels_of, erase_removed
from reverse_wordle.bot.commands import QUESTIONS, SWITCHES, Secrecy
from reverse_wordle.bot.members import channels_with, forget, remember
from reverse_wordle.bot.messages import games_in
from reverse_wordle.bot.replies import Replies, following, unfollow
from reverse_wordle.bot.telegram import commands
from reverse_wordle.bot.telegram.reading import (
    SERVICE,
    Command,
    author_of,
    command_in,
    picture_of,
    read,
    topic_of,
)
from reverse_wordle.bot.telegram.sending import (
    FAILURES,
    patiently,
    post_what_is_due,
    say,
    say_for_now,
    say_instead,
    trouble,
)

_SWITCHES = {name.replace("-", "_"): text for name, text in SWITCHES.items()}
_POLL_SECONDS = 30  # a poll's longest wait, which is also the time between looks at what is due
_PAUSE_SECONDS = 5.0
_ADMINS, _GONE = ("creator", "administrator"), ("left", "kicked")
_PRIVACY = (
    "But privacy mode hides your messages from me. Make me an admin here. "
    "Or switch it off with /setprivacy in BotFather, and then add me to this group again."
)
_WELCOME = (
    "Add me to your group, where an admin types /follow. "
    "Here you can ask for /hint, /word, /check or /review, unseen by the others."
)


class TelegramBot:
    def __init__(self, settings: Settings, report: Callable[[str], None]) -> None:
        # Below this level they log addresses, which hold the token.
        for name in ("httpx", "httpcore", "telegram"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", category=PTBDeprecationWarning)
        host = checked_url(settings.telegram_base_url or "api.telegram.org", "Telegram", secret=True)
        timeouts: dict[str, Any] = {
            f"{each}_timeout": settings.timeout for each in ("read", "write", "connect", "pool")
        }
        self.api = telegram.Bot(
            settings.telegram_token,
            f"{host}/bot",
            f"{host}/file/bot",
            HTTPXRequest(8, **timeouts),
            HTTPXRequest(**timeouts),
        )
        self.tasks: set[asyncio.Task[None]] = set()
        self._report, self._last_trouble = report, ""
        self._thinking = asyncio.Lock()  # two verdicts at once would each learn from the same days
        self._quiet: set[int] = set()  # the chats without news since our last look

    async def serve(self) -> None:
        try:
            async with self.api:
                await self._offer_commands()
                self._report(
                    f"Connected to Telegram. Add @{self.api.username} to your group, and type /follow there."
                )
                await self._poll()
        except InvalidToken:
            raise ServiceError(
                "Telegram rejected the token. Ask BotFather for it again, with /token."
            ) from None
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
        await self.api.set_my_commands(
            [*in_groups, *_SWITCHES.items()], telegram.BotCommandScopeAllGroupChats()
        )
        await self.api.set_my_commands(every, telegram.BotCommandScopeAllPrivateChats())

    async def _poll(self) -> None:
        offset, kinds = None, ["message", "edited_message", "my_chat_member"]
        while True:
            try:
                ask = partial(self.api.get_updates, offset, timeout=_POLL_SECONDS, allowed_updates=kinds)
                updates, offset = await patiently(ask), None  # after a quiet week, Telegram's ids start anew
                for update in updates:
                    await self._take(update)
                    offset = update.update_id + 1
            except (InvalidToken, Conflict):
                raise
            except FAILURES as error:
                self._complain(error)
                await asyncio.sleep(_PAUSE_SECONDS)
            self._later(self._post())

    async def _take(self, update: telegram.Update) -> None:
        message, change = update.effective_message, update.my_chat_member
        with suppress(NotFollowedError):
            if change:
                is_present = change.new_chat_member.status not in _GONE
                if line := await asyncio.to_thread(
                    Channel(SERVICE, change.chat.id).note_presence, is_present
                ):
                    self._report(line)
            elif message and (message.migrate_to_chat_id or message.migrate_from_chat_id):
                old = Channel(SERVICE, message.migrate_from_chat_id or message.chat_id)
                await asyncio.to_thread(old.move_to, message.migrate_to_chat_id or message.chat_id)
            elif message and (command := command_in(message, self.api.username)):
                await self._obey(message, command)
            elif message and message.chat.type != "private":
                await self._store(message)

    async def _store(self, message: telegram.Message) -> None:
        channel, screenshot = Channel(SERVICE, message.chat_id), None
        state = await asyncio.to_thread(channel.state)
        if state.reads_screenshots and (picture := picture_of(message)):
            try:
                screenshot = bytes(await (await patiently(picture.get_file)).download_as_bytearray())
            except TelegramError:
                self._tell(message, "I could not fetch that picture. If it was a game, please send it again.")
        game = await asyncio.to_thread(channel.game)
        games = await asyncio.to_thread(games_in, read(message, screenshot), game, state.zone)
        if games or message.edit_date:
            await asyncio.to_thread(channel.update, {message.id: games})
            self._quiet.discard(channel.id)

    async def _obey(self, message: telegram.Message, command: Command) -> None:
        """Switches take effect before the next update. Questions may be slow, and wait their turn."""
        if command.name in QUESTIONS:
            self._later(self._answer(message, command))
        elif command.name in _SWITCHES:
            try:
                self._tell(message, *await self._switch(message, command))
            except FAILURES as error:
                self._tell(message, trouble(error))
        elif message.chat.type == "private":
            self._tell(message, _WELCOME)

    async def _switch(self, message: telegram.Message, command: Command) -> list[str]:
        channel, author = Channel(SERVICE, message.chat_id), author_of(message)
        if command.name in ("forget_me", "remember_me"):
            if not author:
                raise InputError("Send this under your own name, so that I know who you are.")
            if command.name == "remember_me":
                return [await asyncio.to_thread(remember, author)]
            return [await asyncio.to_thread(forget, author, None, "/remember_me")]
        is_anonymous_admin = message.sender_chat == message.chat
        if message.chat.type == "private" or not (
            is_anonymous_admin or (author and await self._status(channel, int(author.id)) in _ADMINS)
        ):
            raise InputError("Only an admin can do that, in the group.")
        if command.name == "unfollow":
            erase = [word.lower() for word in command.words] == ["erase"]  # a phone may capitalise it
            return [await asyncio.to_thread(unfollow, channel, erase=erase)]
        choices = commands.follow_choices(command.words)
        can_read = self.api.can_read_all_group_messages or await self._status(channel, self.api.id) in _ADMINS
        state = await asyncio.to_thread(channel.follow, choices._replace(topic=topic_of(message) or 0))
        self._quiet.discard(channel.id)
        older = (
            f"I cannot see older messages. My owner can add the chat's export to the group {channel.group}."
        )
        return [*following(state, "/forget_me"), older, *([] if can_read else [_PRIVACY])]

    async def _answer(self, message: telegram.Message, command: Command) -> None:
        author, is_private = author_of(message), message.chat.type == "private"
        question, topic, early = QUESTIONS[command.name], topic_of(message), None
        try:
            channel = (
                await self._chat_of(message.chat_id) if is_private else Channel(SERVICE, message.chat_id)
            )
            replies, given = Replies(channel, str), commands.arguments(command.name, question, command.words)
            if question.at_once:
                paragraphs = await asyncio.to_thread(question.at_once, replies, **given)
                early = await say_for_now(self.api, message.chat_id, paragraphs, topic)
            async with self._thinking:
                paragraphs = await asyncio.to_thread(question.answer, replies, **given)
        except InputError as error:
            paragraphs = [str(error)]
        if early:
            await say_instead(self.api, message.chat_id, early, paragraphs, topic)
        elif is_private or question.secrecy == Secrecy.NONE:
            await say(self.api, message.chat_id, paragraphs, topic)
        elif not author:
            self._tell(message, "Ask under your own name, so that I can answer you alone.")
        else:
            try:
                await say(self.api, int(author.id), paragraphs)
            except Forbidden:
                self._tell(
                    message,
                    "That answer is for your eyes alone. Open a chat with me, press Start, and ask there.",
                )

    async def _chat_of(self, user: int) -> Channel:
        for channel in await asyncio.to_thread(channels_with, Account(SERVICE, str(user), "")):
            if await self._status(channel, user) not in _GONE:
                return channel
        raise InputError("Share a game in a group that I follow, and then ask me again.")

    async def _status(self, channel: Channel, user: int) -> str:
        return (await patiently(partial(self.api.get_chat_member, channel.id, user))).status

    async def _post(self) -> None:
        async with self._thinking:
            for line in await asyncio.to_thread(erase_removed, SERVICE):
                self._report(line)
            for channel in await asyncio.to_thread(channels_of, SERVICE):
                has_news = channel.id not in self._quiet
                self._quiet.add(channel.id)
                try:
                    await post_what_is_due(self.api, channel, has_news=has_news)
                except ChatMigrated as error:
                    await asyncio.to_thread(channel.move_to, error.new_chat_id)
                except FAILURES as error:
                    self._quiet.discard(channel.id)
                    self._complain(error)

    def _tell(self, message: telegram.Message, *paragraphs: str) -> None:
        self._later(say(self.api, message.chat_id, list(paragraphs), topic_of(message)))

    def _later(self, work: Coroutine[Any, Any, None]) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            self.tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._complain(error)

        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(ended)

    def _complain(self, error: BaseException) -> None:
        said = trouble(error) if isinstance(error, FAILURES) else f"A reply failed: {type(error).__name__}."
        if said != self._last_trouble:
            self._last_trouble = said
            self._report(said)


async def run(settings: Settings, report: Callable[[str], None]) -> None:
    await TelegramBot(settings, report).serve()
