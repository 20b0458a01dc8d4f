"""The connection to Discord, which follower each event goes to, and the slash commands."""

import asyncio
import inspect
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
from discord import Interaction, app_commands

from harvest.errors import InputError, ServiceError
from harvest.games import CODES, game_named
from harvest.settings import Settings
from reverse_wordle.bot.channel import Channel, Choices, NotFollowedError, Report, channels_of, erase_removed
from reverse_wordle.bot.discord.follower import (
    FAILURES,
    LONGEST,
    SERVICE,
    Follower,
    account_of,
    as_text,
    check_permissions,
    trouble,
)
from reverse_wordle.bot.members import forget, remember
from reverse_wordle.bot.replies import QUESTIONS, SWITCHES, Question, Replies, following, in_messages

PERMISSIONS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    add_reactions=True,
)
_ROUND_SECONDS = 60.0  # between looks at what is due or has failed
_IS_PUBLIC = "Anyone may invite this bot. In the Developer Portal, under Bot, switch Public Bot off."
_BAD_TOKEN = (
    "Discord rejected the token. In the Developer Portal, under Bot, choose Reset Token, and set the new one."
)
_NO_INTENT = (
    "Discord withholds messages. In the Developer Portal, under Bot, switch on Message Content Intent."
)
_UNAUTHENTICATED = 4004
_FOR_MANAGERS = app_commands.default_permissions(manage_channels=True)


class DiscordBot(discord.Client):
    def __init__(self, timeout: float, report: Report) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
        )
        self.followers: dict[int, Follower] = {}
        self.timeout, self._report = timeout, report
        self._tree: app_commands.CommandTree[discord.Client] = app_commands.CommandTree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True)
        )
        self._tree.error(self._command_failed)
        _add_commands(self._tree, self)

    def follower(self, number: int) -> Follower:
        if number not in self.followers:
            self.followers[number] = Follower(self, number, self.timeout, self._report)
        return self.followers[number]

    def follower_of(self, number: int) -> Follower | None:
        """A public thread counts as part of its channel, unless it is followed itself."""
        place = self.get_channel(number)
        parent = place.parent_id if isinstance(place, discord.Thread) and not place.is_private() else 0
        return self.followers.get(number) or self.followers.get(parent)

    async def on_guild_join(self, _: discord.Guild) -> None:
        await self._note_servers()
        await self.on_round()

    async def on_guild_available(self, server: discord.Guild) -> None:
        """It may come after we are ready, or after an outage in which we heard nothing of its channels."""
        if self.is_ready():
            for number, follower in self.followers.items():
                follower.is_caught_up &= server.get_channel_or_thread(number) is None
            await self.on_round()

    async def on_guild_remove(self, _: discord.Guild) -> None:
        await self._note_servers()

    async def _note_servers(self) -> None:
        """Which have removed us, or added us again. One that is merely down is still listed."""
        for channel, state in (await asyncio.to_thread(channels_of, SERVICE, even_if_off=True)).items():
            is_present = bool(self.get_guild(state.server or 0))
            # A new application has not been removed from the old one's servers.
            if not is_present and state.bot != self.application_id:
                continue
            if line := await asyncio.to_thread(channel.note_presence, is_present):
                self._report(line)
                self.followers.pop(channel.id, None)
                if is_present and state.is_on:
                    self.follower(channel.id)

    async def setup_hook(self) -> None:
        for channel in await asyncio.to_thread(channels_of, SERVICE):
            self.follower(channel.id)
        await self._tree.sync()
        self._rounds = asyncio.create_task(self._go_round())

    async def _go_round(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            if self.is_ready():
                self.dispatch("round")

    async def on_round(self) -> None:
        for line in await asyncio.to_thread(erase_removed, SERVICE):
            self._report(line)
        await asyncio.gather(*(follower.attend() for follower in self.followers.values()))

    async def on_connect(self) -> None:
        """A new session, unlike a resumed one, is not told what it missed."""
        for follower in self.followers.values():
            follower.is_caught_up = False

    async def on_ready(self) -> None:
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        self._report(f"Connected. Channels followed: {len(self.followers)}. To invite the bot: {link}")
        if self.application and self.application.bot_public:
            self._report(_IS_PUBLIC)
        await self._note_servers()  # while we were away
        await self.on_round()

    async def on_message(self, message: discord.Message) -> None:
        if follower := self.follower_of(message.channel.id):
            await follower.changed(message, is_new=True)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if follower := self.follower_of(event.channel_id):
            await follower.changed(event.message, is_new=False)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if follower := self.follower_of(event.channel_id):
            await follower.deleted([event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if follower := self.follower_of(event.channel_id):
            await follower.deleted(event.message_ids)

    async def on_error(self, event: str, /, *_: Any, **__: Any) -> None:
        self._report(f"{event} failed: {_cause(sys.exception())}")

    async def _command_failed(self, asked: discord.Interaction, error: app_commands.AppCommandError) -> None:
        self._report(f"A command failed: {_cause(error.__cause__ or error)}")
        with suppress(*FAILURES):
            reply = asked.followup.send if asked.response.is_done() else asked.response.send_message
            await reply("That failed. Please try again.", ephemeral=True)


def _cause(error: BaseException | None) -> str:
    return trouble(error) if isinstance(error, FAILURES) else f"{type(error).__name__}."


class _Lines(logging.Handler):
    """discord.py's errors, such as a dropped connection, without their tracebacks."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        self._report(record.getMessage())


async def serve(bot: DiscordBot, token: str) -> None:
    try:
        async with bot:
            await asyncio.wait_for(bot.login(token), 4 * bot.timeout)
            await bot.connect()
    except discord.LoginFailure:
        raise ServiceError(_BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise ServiceError(_NO_INTENT) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection (code {error.code})."
        raise ServiceError(_BAD_TOKEN if error.code == _UNAUTHENTICATED else closed) from None
    except AttributeError:
        if bot.ws is not None:
            raise
        # If the very first connection fails, discord.py tries to resume one that it never had.
        raise ServiceError("Discord's gateway could not be reached. Try again later.") from None
    except FAILURES as error:
        raise ServiceError(trouble(error)) from None


async def run(settings: Settings, report: Report) -> None:
    log = logging.getLogger("discord")
    log.setLevel(logging.ERROR)  # below that, it logs addresses that hold interactions' tokens
    log.handlers = [_Lines(report)]
    log.propagate = False
    await serve(DiscordBot(settings.timeout, report), settings.discord_token.removeprefix("Bot "))


@asynccontextmanager
async def _replying(interaction: Interaction) -> AsyncIterator[list[str]]:
    """Defers a command at once, and then tells the asker alone the paragraphs that the block has added."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    paragraphs: list[str] = []
    try:
        yield paragraphs
    except FAILURES as error:
        paragraphs.append(as_text(trouble(error)))
    first, *more = in_messages(paragraphs, LONGEST)
    await interaction.edit_original_response(content=first)
    for text in more:
        await interaction.followup.send(text, ephemeral=True)


def _managed(interaction: Interaction) -> Channel:
    """A server may open a command to everyone, so the permission is checked again."""
    if not interaction.permissions.manage_channels:
        raise InputError("This needs the Manage Channel permission.")
    return Channel(SERVICE, interaction.channel_id or 0)


def _answering(question: Question, bot: DiscordBot) -> Any:
    async def answer(interaction: Interaction, **given: str | int | None) -> None:
        async def say_for_now(paragraphs: list[str]) -> None:
            await interaction.edit_original_response(content=next(in_messages(paragraphs, LONGEST)))

        async with _replying(interaction) as paragraphs:
            if (follower := bot.follower_of(interaction.channel_id or 0)) is None:
                raise NotFollowedError
            if not await follower.settled():
                paragraphs.append("I have not read everything here yet, so this may still change.")
            replies = Replies(follower.channel, as_text)
            paragraphs += await question.ask(replies, given, follower.thinking, say_for_now)

    # discord.py reads a command's options from its function's signature.
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    options = [inspect.Parameter("interaction", kind)]
    for each in question.parameters:
        annotation = app_commands.Range[int, 1, each.most] if each.most else str
        option = inspect.Parameter(each.name, kind, annotation=annotation)
        options.append(option if each.example else option.replace(default=1 if each.most else None))
    vars(answer)["__signature__"] = inspect.Signature(options)
    return app_commands.describe(**{each.name: each.help for each in question.parameters})(answer)


def _add_commands(tree: app_commands.CommandTree[discord.Client], bot: DiscordBot) -> None:
    for name, question in QUESTIONS.items():
        tree.command(name=name, description=question.description)(_answering(question, bot))
    games = [app_commands.Choice(name=game_named(code).title, value=code) for code in CODES]

    @tree.command(description=SWITCHES["follow"])
    @app_commands.describe(
        recaps="Post each day's recap, and the table when a week, a month or a year ends.",
        hour="The recap's hour. With 24, as by default, it comes when all regulars have played.",
        zone="Your time zone, such as Europe/London.",
        screenshots="Also read members' screenshots of their boards.",
        cards="Post each day's sealed card, and open it when the day is over.",
        game="Which game is played here. By default the English one.",
    )
    @app_commands.choices(game=games)
    @_FOR_MANAGERS
    async def follow(
        interaction: Interaction,
        recaps: bool | None = None,
        hour: app_commands.Range[int, 0, 24] | None = None,
        zone: str | None = None,
        screenshots: bool | None = None,
        cards: bool | None = None,
        game: str | None = None,
    ) -> None:
        follower = None
        async with _replying(interaction) as paragraphs:
            channel = _managed(interaction)
            has_recaps = recaps or hour is not None
            needed = []
            if cards or has_recaps:
                is_thread = isinstance(interaction.channel, discord.Thread)
                needed.append("send_messages_in_threads" if is_thread else "send_messages")
            if has_recaps:
                needed.append("attach_files")
            check_permissions(interaction.app_permissions, *needed)
            choices = Choices(
                game, recaps, cards, screenshots, hour, zone, interaction.guild_id, interaction.application_id
            )
            state = await asyncio.to_thread(channel.follow, choices)
            follower = bot.follower(channel.id)
            follower.has_news = True
            paragraphs += following(state, "/forget-me")
        if follower:
            await follower.attend()

    @tree.command(name="unfollow", description=SWITCHES["unfollow"])
    @app_commands.describe(erase="Also erase all that I keep of it.")
    @_FOR_MANAGERS
    async def stop_following(interaction: Interaction, erase: bool = False) -> None:
        async with _replying(interaction) as paragraphs:
            channel = _managed(interaction)
            paragraphs.append(await asyncio.to_thread(channel.unfollow, erase=erase))
            bot.followers.pop(channel.id, None)

    @tree.command(name="forget-me", description=SWITCHES["forget-me"])
    async def forget_me(interaction: Interaction) -> None:
        async with _replying(interaction) as paragraphs:
            avatar = None
            if interaction.user.avatar:  # a default one is other people's too
                with suppress(*FAILURES):
                    picture = interaction.user.avatar.with_format("png").with_size(128)
                    avatar = await asyncio.wait_for(picture.read(), bot.timeout)
            member = account_of(interaction.user)
            paragraphs.append(await asyncio.to_thread(forget, member, avatar, "/remember-me"))

    @tree.command(name="remember-me", description=SWITCHES["remember-me"])
    async def remember_me(interaction: Interaction) -> None:
        async with _replying(interaction) as paragraphs:
            member = account_of(interaction.user)
            paragraphs.append(await asyncio.to_thread(remember, member, interaction.created_at))
