"""Following one channel: its history, its events and our posts, with all slow work off the event loop."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from harvest.errors import InputError
from harvest.games import Game
from harvest.names import Account
from harvest.sightings import Sighting
from reverse_wordle.bot import posts
from reverse_wordle.bot.channel import Channel, ChannelState, Choices, NotFollowedError
from reverse_wordle.bot.discord import reading
from reverse_wordle.bot.discord.reading import Summaries
from reverse_wordle.bot.messages import sightings_in
from reverse_wordle.system.posting import post_once

_TRIES = 5  # a round apart


class Backlog:
    def __init__(self) -> None:
        self._waiting: dict[int, tuple[discord.Message, int]] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, message: discord.Message) -> None:
        self._waiting[message.id] = message, 0

    def drop(self, number: int) -> None:
        self._waiting.pop(number, None)

    def newest_first(self) -> list[int]:
        """Questions are mostly about today."""
        return sorted(self._waiting, reverse=True)

    def message(self, number: int) -> discord.Message | None:
        return self._waiting[number][0] if number in self._waiting else None

    def give_up_on(self, number: int) -> bool:
        """Count a failure. Returns whether it was the last."""
        message, failures = self._waiting.pop(number)
        if failures + 1 < _TRIES:
            self._waiting[number] = message, failures + 1
        return number not in self._waiting


FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, InputError)
# Edits and deletions that we missed show only on reading again. An id counts milliseconds from its 23rd bit.
_DAY = 24 * 3600 * 1000 << 22
_LOOK_BACK = 3 * _DAY
_STREAK_LOOK_BACK = 11 * _DAY  # further, only to date the app's summaries by their streak
_BATCH = 100
_PATIENCE = 2.0  # seconds that a question waits for what is still being read


def check_permissions(granted: discord.Permissions, *more: str) -> None:
    needed = "view_channel", "read_message_history", *more
    if lacking := [name.replace("_", " ").title() for name in needed if not getattr(granted, name)]:
        raise InputError(
            f"I lack the permission {' and '.join(lacking)}. Give it to my role in the channel's settings."
        )


def trouble(error: Exception) -> str:
    """Without the error's own text, which may hold an address with a token."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, discord.Forbidden):
        return (
            "Give my role these permissions: View Channel, Read Message History, Send Messages, Attach Files."
        )
    if isinstance(error, discord.HTTPException):
        return f"Discord refused or failed (HTTP {error.status})."
    return "Discord could not be reached."


def _never_arrived(error: Exception) -> bool:
    if isinstance(error, discord.DiscordServerError):
        return error.status == 503
    return isinstance(error, discord.HTTPException | aiohttp.ClientConnectorError)


class Follower:
    def __init__(
        self, client: discord.Client, number: int, timeout: float, report: Callable[[str], None]
    ) -> None:
        self.channel, self.is_caught_up = Channel(reading.SERVICE, number), False
        self.thinking = asyncio.Lock()  # two verdicts at once would each learn from the same days
        self._client, self._timeout, self._report = client, timeout, report
        self._place = client.get_partial_messageable(number)
        self._reading = asyncio.Lock()  # it is fair, so events keep their order
        self._fetching = asyncio.Lock()
        self._has_news, self._last_trouble = True, ""
        self._game: Game | None = None
        self._summaries = Summaries()
        self._backlog, self._newest, self._names = Backlog(), 0, dict[str, str]()

    async def attend(self) -> None:
        """Whatever is outstanding. What fails now is tried at the next call."""
        try:
            await self.catch_up()
            if self.is_caught_up and not self._fetching.locked():  # the call that holds that will post
                await self._read_pictures()
                await self._post()
        except NotFollowedError:  # switched off meanwhile
            pass
        except FAILURES as error:
            self._complain(error)
        else:
            self._last_trouble = ""

    async def catch_up(self) -> None:
        """Read the texts that we missed. Pictures go to the backlog."""
        async with self._reading:
            if self.is_caught_up:
                return
            known, state = self._client.get_channel(self.channel.id), await self._state()
            if self._is_server_awaited(state):
                return
            if isinstance(known, discord.abc.GuildChannel) and known.guild.me:
                check_permissions(known.permissions_for(known.guild.me))
                place = Choices(server=known.guild.id, bot=self._client.application_id)
                if (state.server, state.bot) != (place.server, place.bot):  # an older archive lacks them
                    state = await asyncio.to_thread(self.channel.follow, place)
            start = max(state.last_message - _LOOK_BACK, 0)
            unseen, batch, is_empty = await asyncio.to_thread(self.channel.messages_after, start), {}, True
            async for message in self._history(discord.Object(max(start - _STREAK_LOOK_BACK, 0))):
                self._summaries.note(message, state.zone)
                if message.id <= start:
                    continue
                is_empty, self._newest = False, max(self._newest, message.id)
                unseen.discard(message.id)
                links = reading.picture_links(message, with_screenshots=state.reads_screenshots)
                if links or message in self._summaries:  # a summary's day depends on the later ones too
                    self._backlog.add(message)
                else:
                    games = await self._games(message, state)
                    if games or not reading.picture_links(message, with_screenshots=True):
                        batch[message.id] = games
                if len(batch) == _BATCH:
                    await self._update(batch)
                    batch = {}
            self._date_summaries()
            is_whole = not self._is_server_awaited(state)
            # Without the permission, a history is empty too.
            gone = unseen if is_whole and not is_empty else ()
            await self._update(batch | {each: [] for each in gone}, is_whole=is_whole)
            self.is_caught_up = is_whole

    def _date_summaries(self) -> None:
        for message in self._summaries.redated():
            self._backlog.add(message)

    def _is_server_awaited(self, state: ChannelState) -> bool:
        """Until Discord has described a server, we know none of its threads."""
        return any(each.unavailable for each in self._client.guilds if state.server in (None, each.id))

    async def _history(self, start: discord.Object) -> AsyncIterator[discord.Message]:
        """The channel's, and that of its public threads."""
        known, threads = self._client.get_channel(self.channel.id), []
        if isinstance(known, discord.TextChannel):
            threads = [each for each in known.threads if not each.is_private()]
            async for thread in known.archived_threads(limit=None):  # the latest first
                if thread.archive_timestamp < start.created_at:
                    break
                threads.append(thread)
        places: list[discord.abc.Messageable] = [self._place, *threads]
        for place in places:
            async for message in place.history(limit=None, after=start, oldest_first=True):
                yield message

    async def _read_pictures(self) -> None:
        async with self._fetching:
            for number in self._backlog.newest_first():
                async with self._reading:
                    if message := self._backlog.message(number):
                        await self._take(message)

    async def changed(self, message: discord.Message, *, is_new: bool) -> None:
        async with self._reading:
            try:
                self._backlog.add(message)
                self._newest = max(self._newest, message.id)
                self._summaries.note(message, (await self._state()).zone)
                if message in self._summaries:
                    self._date_summaries()
                if not await self._take(message, is_new=is_new):
                    return
                has_counted = is_new and await asyncio.to_thread(self.channel.wants_reaction, message.id)
            except FAILURES as error:
                self.is_caught_up = False
                self._complain(error)
                return
        if has_counted and not message.author.bot:
            await self._react(message)
        await self.attend()

    async def _react(self, message: discord.Message) -> None:
        """A courtesy, so nobody hears of its failure."""
        with suppress(*FAILURES, discord.ClientException):
            if message.guild and message.channel.permissions_for(message.guild.me).add_reactions:
                await asyncio.wait_for(message.add_reaction("✅"), self._timeout)

    async def _take(self, message: discord.Message, *, is_new: bool = False) -> bool:
        """Store a message of the backlog, unless a picture fails. Returns whether it may be news."""
        state, pictures = await self._state(), []
        links = reading.picture_links(message, with_screenshots=state.reads_screenshots)
        try:
            for link in links:
                with suppress(discord.NotFound, discord.Forbidden):
                    pictures.append(
                        await asyncio.wait_for(self._client.http.get_from_cdn(link), self._timeout)
                    )
        except FAILURES:
            if self._backlog.give_up_on(message.id):
                self._report(
                    f"Channel {self.channel.id}: Discord would not give us a picture, so it is left out."
                )
            return False
        games = await self._games(message, state, pictures)
        self._backlog.drop(message.id)
        # With screenshots switched off, a share in the text is all that there is to read.
        in_part = len(pictures) < len(
            links if games else reading.picture_links(message, with_screenshots=True)
        )
        if games or not is_new:
            await self._update({message.id: games}, is_whole=self.is_caught_up, in_part=in_part)
        return bool(games) or not is_new

    async def deleted(self, messages: Iterable[int]) -> None:
        async with self._reading:
            for message in messages:
                self._backlog.drop(message)
                self._summaries.drop(message)
            with suppress(NotFollowedError):
                await self._update({message: [] for message in messages})

    async def settled(self) -> bool:
        """Waits a little for what has come in so far. Returns whether all of it is read."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE), self._fetching, self._reading:
                return self.is_caught_up and not self._backlog
        return False

    async def _state(self) -> ChannelState:
        return await asyncio.to_thread(self.channel.state)

    async def _games(
        self, message: discord.Message, state: ChannelState, pictures: Iterable[bytes] = ()
    ) -> list[Sighting]:
        if message.author == self._client.user:
            return []
        self._game = self._game or await asyncio.to_thread(self.channel.game)
        games = await asyncio.to_thread(
            sightings_in,
            reading.read(message, list(pictures), self._summaries.scores_in(message)),
            self._game,
            state.zone,
        )
        if isinstance(message.author, discord.Member) and not message.author.bot:
            return games
        return [
            each._replace(account=await self._nicknamed(each.account, state)) if each.account else each
            for each in games
        ]

    async def _nicknamed(self, member: Account, state: ChannelState) -> Account:
        """A history names people without their nickname on the server."""
        if member.id not in self._names and (server := self._client.get_guild(state.server or 0)):
            self._names[member.id] = member.name
            with suppress(discord.HTTPException):  # they may have left
                self._names[member.id] = (await server.fetch_member(int(member.id))).display_name
        return member._replace(name=self._names.get(member.id, member.name))

    async def _update(
        self, games: dict[int, list[Sighting]], *, is_whole: bool = False, in_part: bool = False
    ) -> None:
        """A restart goes on from the newest message before which nothing is left to read."""
        read_up_to = min([self._newest, *self._backlog.newest_first()]) if is_whole else 0
        is_changed = await asyncio.to_thread(
            self.channel.update, games, read_up_to=read_up_to, in_part=games if in_part else ()
        )
        self._has_news |= is_changed

    def expect_news(self) -> None:
        self._has_news = True

    async def _post(self) -> None:
        async with self.thinking:
            has_news, self._has_news = self._has_news, False
            try:
                for post in await asyncio.to_thread(
                    list,
                    posts.due_posts(self.channel, reading.as_text, reading.as_spoiler, has_news=has_news),
                ):
                    await post_once(post, partial(self._send, post), _never_arrived)
            except FAILURES:
                self._has_news = True
                raise

    async def _send(self, post: posts.DuePost) -> None:
        # discord.py repeats a request after a server's error. Discord drops a second one with the same nonce.
        nonce = f"{post.kind}{post.seal or f'{post.day}-{self.channel.id % 10**12}'}"[:25]
        files = [discord.File(io.BytesIO(post.picture), "recap.png")] if post.picture else []
        await asyncio.wait_for(
            self._place.send(post.text[:2000], nonce=nonce, files=files), 4 * self._timeout
        )

    def _complain(self, error: Exception) -> None:
        if trouble(error) != self._last_trouble:
            self._last_trouble = trouble(error)
            self._report(f"Channel {self.channel.id}: {self._last_trouble}")
