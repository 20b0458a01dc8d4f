"""Following one channel: its history, its events and our posts, with all slow work off the event loop."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import aiohttp
import discord

from harvest.errors import InputError
from harvest.games import Game
from reverse_wordle.bot import posts
from reverse_wordle.bot.channel import Channel, NotFollowedError
from reverse_wordle.bot.discord import reading
from reverse_wordle.bot.messages import Played, games_in

SERVICE = "discord"
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, InputError)
_NEEDED = {"view_channel": "View Channel", "read_message_history": "Read Message History"}
# Edits and deletions that we missed show only on reading again. An id counts milliseconds from its 23rd bit.
_LOOK_BACK = 3 * 24 * 3600 * 1000 << 22
_BATCH = 100


def check_permissions(granted: discord.Permissions, *, posts_cards: bool) -> None:
    needed = _NEEDED | ({"send_messages": "Send Messages"} if posts_cards else {})
    if lacking := [label for name, label in needed.items() if not getattr(granted, name)]:
        raise InputError(
            f"I lack the permission {' and '.join(lacking)}. Give it to my role in the channel's settings."
        )


def trouble(error: Exception) -> str:
    """Without the error's own text, which may hold an address with a token."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, discord.Forbidden):
        return "I lack a permission. Give my role View Channel, Read Message History and Send Messages there."
    if isinstance(error, discord.HTTPException):
        return f"Discord refused or failed (HTTP {error.status})."
    return "Discord could not be reached."


class Follower:
    def __init__(
        self, client: discord.Client, number: int, timeout: float, report: Callable[[str], None]
    ) -> None:
        self.channel, self.is_caught_up = Channel(SERVICE, number), False
        self.thinking = asyncio.Lock()  # two verdicts at once would each learn from the same days
        self._client, self._timeout, self._report = client, timeout, report
        self._place = client.get_partial_messageable(number)
        self._reading = asyncio.Lock()  # it is fair, so events keep their order
        self._has_news, self._last_trouble = True, ""
        self._game: Game | None = None

    async def attend(self) -> None:
        """Whatever is outstanding. What fails now is tried at the next call."""
        try:
            await self.catch_up()
            await self._post()
        except NotFollowedError:  # switched off meanwhile
            pass
        except FAILURES as error:
            self._complain(error)
        else:
            self._last_trouble = ""

    async def catch_up(self) -> None:
        async with self._reading:
            if self.is_caught_up:
                return
            known = self._client.get_channel(self.channel.id)
            if isinstance(known, discord.abc.GuildChannel) and known.guild.me:
                check_permissions(known.permissions_for(known.guild.me), posts_cards=False)
            start = max((await asyncio.to_thread(self.channel.state)).last_message - _LOOK_BACK, 0)
            unseen, batch, is_empty = await asyncio.to_thread(self.channel.messages_after, start), {}, True
            async for message in self._place.history(
                limit=None, after=discord.Object(start), oldest_first=True
            ):
                batch[message.id], is_empty = await self._games(message), False
                unseen.discard(message.id)
                if len(batch) == _BATCH:
                    await self._update(batch, max(batch))
                    batch = {}
            # Without the permission, a history is empty too.
            await self._update(batch | {gone: [] for gone in unseen if not is_empty}, max(batch, default=0))
            self.is_caught_up = True

    async def changed(self, message: discord.Message, *, is_new: bool) -> None:
        async with self._reading:
            try:
                games = await self._games(message)
                if is_new and not games:
                    return
                await self._update({message.id: games}, message.id * (is_new and self.is_caught_up))
            except FAILURES as error:
                self.is_caught_up = False
                self._complain(error)
                return
        await self.attend()

    async def deleted(self, messages: Iterable[int]) -> None:
        async with self._reading:
            with suppress(NotFollowedError):
                await self._update({message: [] for message in messages}, 0)

    async def settled(self) -> None:
        """Waits for what has come in so far."""
        async with self._reading:
            pass

    async def _games(self, message: discord.Message) -> list[Played]:
        if message.author == self._client.user:
            return []
        self._game = self._game or await asyncio.to_thread(self.channel.game)
        return await asyncio.to_thread(
            games_in, await reading.read(message, self._client, self._timeout), self._game
        )

    async def _update(self, games: dict[int, list[Played]], read_up_to: int) -> None:
        is_changed = await asyncio.to_thread(self.channel.update, games, read_up_to=read_up_to)
        self._has_news |= is_changed

    def expect_news(self) -> None:
        self._has_news = True

    async def _post(self) -> None:
        async with self.thinking:
            has_news, self._has_news = self._has_news, False
            try:
                for post in await asyncio.to_thread(
                    list, posts.due_posts(self.channel, reading.as_spoiler, has_news=has_news)
                ):
                    if await asyncio.to_thread(posts.claim, self.channel, post):
                        await self._send(post)
            except FAILURES:
                self._has_news = True
                raise

    async def _send(self, post: posts.DuePost) -> None:
        # discord.py repeats a request after a server's error. Discord drops a second one with the same nonce.
        nonce = f"{post.kind}{post.seal}"[:25]
        try:
            await asyncio.wait_for(self._place.send(post.text, nonce=nonce), 4 * self._timeout)
        except (discord.HTTPException, aiohttp.ClientConnectorError) as error:
            if not isinstance(error, discord.DiscordServerError) or error.status == 503:
                await asyncio.to_thread(posts.release, self.channel, post)
            raise

    def _complain(self, error: Exception) -> None:
        if trouble(error) != self._last_trouble:
            self._last_trouble = trouble(error)
            self._report(f"Channel {self.channel.id}: {self._last_trouble}")
