"""Polling Telegram. Asking for the next updates confirms the last ones, so those are stored first."""

import asyncio
import logging
import warnings
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import telegram
from telegram.error import (
    ChatMigrated,
    Conflict,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    TelegramError,
)
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from harvest.errors import ServiceError
from harvest.settings import Settings
from harvest.sources.http import checked_url
from reverse_wordle.bot.channel import Channel, NotFollowedError, channels_of, erase_removed
from reverse_wordle.bot.commands import QUESTIONS, SWITCHES, Secrecy
from reverse_wordle.bot.messages import sightings_in
from reverse_wordle.bot.telegram.answering import GONE, WELCOME, Answering, note_presence
from reverse_wordle.bot.telegram.reading import (
    SERVICE,
    Command,
    command_in,
    picture_of,
    read,
)
from reverse_wordle.bot.telegram.sending import (
    FAILURES,
    outlet_of,
    patiently,
    post_what_is_due,
    trouble,
)

_SWITCHES = {name.replace("-", "_"): text for name, text in SWITCHES.items()}
_POLL_SECONDS = 30  # a poll's longest wait, which is also the time between looks at what is due
_PAUSE_SECONDS = 5.0
_PICTURES_REMEMBERED = 1000
_KINDS = ["message", "edited_message", "my_chat_member"]
_NO_PICTURE = "I could not fetch that picture. If it was a game, please send it again."


class TelegramBot:
    def __init__(self, settings: Settings, report: Callable[[str], None]) -> None:
        # Below this level they log addresses, which hold the token.
        for name in ("httpx", "httpcore", "telegram"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", category=PTBUserWarning)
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
        self._report, self._last_trouble, self._timeout = report, "", settings.timeout
        self._fetched = deque[object](maxlen=_PICTURES_REMEMBERED)
        self._thinking = asyncio.Lock()  # two verdicts at once would each learn from the same days
        self._answering = Answering(self.api, self._thinking, report)
        self._quiet: set[int] = set()  # the chats without news since our last look

    async def serve(self) -> None:
        try:
            async with self.api:
                await self._offer_commands()
                self._report(
                    f"Connected to Telegram. Add @{self.api.username} to your group, and type /follow there."
                )
                await self._poll()
        except (InvalidToken, EndPointNotFound):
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
        offset = None
        while True:
            try:
                # After a quiet week, Telegram's ids start anew.
                updates, offset = await patiently(partial(self._updates, offset)), None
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
        message, is_new = update.effective_message, update.edited_message is None
        if change := update.my_chat_member:
            await note_presence(self._report, change.chat.id, change.new_chat_member.status not in GONE)
        elif message and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            old = Channel(SERVICE, message.migrate_from_chat_id or message.chat_id)
            await asyncio.to_thread(old.move_to, message.migrate_to_chat_id or message.chat_id)
        elif message and (message.text or picture_of(message) or message.caption or not is_new):
            await note_presence(
                self._report, message.chat_id, True
            )  # the news of our return may have expired
            if is_new and (command := command_in(message, self.api.username)):
                await self._obey(message, command)
            elif message.chat.type != "private":
                await self._store(message, is_new=is_new)

    async def _store(self, message: telegram.Message, *, is_new: bool) -> None:
        channel, picture, screenshot = Channel(SERVICE, message.chat_id), picture_of(message), None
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
            self._later(self._answering.answer(message, command))
        elif command.name in _SWITCHES:
            try:
                self._tell(message, *await self._answering.switch(message, command))
            except FAILURES as error:
                self._tell(message, trouble(error))
            self._quiet.discard(message.chat_id)
        elif message.chat.type == "private":
            self._tell(message, WELCOME)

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
                await note_presence(self._report, channel.id, False)
            else:
                self._complain(error)

    def _tell(self, message: telegram.Message, *paragraphs: str) -> None:
        self._later(outlet_of(self.api, message).say(*paragraphs))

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
