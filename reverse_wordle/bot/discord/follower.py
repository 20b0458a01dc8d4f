"""Following one channel: reading its history and its events, and posting, with slow work off the loop."""

import asyncio
import io
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from zoneinfo import ZoneInfo

import aiohttp
import discord

from harvest.errors import InputError
from harvest.files.limits import MAX_PICTURE_BYTES
from harvest.games import Game
from harvest.names import Account, folded
from harvest.parse.summaries import Summary, days_of, is_summary, mentioned_scores
from harvest.sightings import Sighting
from reverse_wordle.bot.channel import Channel, ChannelState, Choices, NotFollowedError, Report
from reverse_wordle.bot.messages import Message, sightings_in
from reverse_wordle.bot.posts import DuePost, due_posts
from reverse_wordle.system.posting import post_once

SERVICE = "discord"
WORDLE_APP = 1211781489931452447
_MOST_REDATED = 14  # the latest summaries; by then a streak's dates agree
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, InputError)
# Edits and deletions that we missed show only on reading again. An id counts milliseconds from its 23rd bit.
_DAY = 24 * 3600 * 1000 << 22
_LOOK_BACK = 3 * _DAY
_STREAK_LOOK_BACK = 11 * _DAY  # further, only to date the app's summaries by their streak
_BATCH = 100  # messages that are stored in one transaction
_TRIES = 5  # at fetching a picture, a round apart
LONGEST = 2000  # characters in a message
_PATIENCE = 2.0  # seconds that a question waits for what is still being read


def as_text(text: str) -> str:
    """Mentions, links and emoji codes too, which `escape_markdown` leaves."""
    escaped = discord.utils.escape_markdown(text, ignore_links=False)
    return re.sub(r"<|@|:(?=\S)", "\\g<0>\u200b", escaped)


def as_spoiler(text: str) -> str:
    return f"||{text}||"


def picture_links(message: discord.Message, *, with_screenshots: bool) -> list[str]:
    """Only what Discord itself holds."""
    files = [each for each in message.attachments if each.size <= MAX_PICTURE_BYTES]
    if not is_by_the_app(message):
        is_wanted = with_screenshots and not message.author.bot
        return [each.url for each in files if is_wanted and (each.content_type or "").startswith("image/")]
    galleries = (part for part in _parts(message) if isinstance(part, discord.MediaGalleryComponent))
    links = [
        *(each.url for each in files),
        *(item.media.proxy_url for gallery in galleries for item in gallery.items),
        *(each.image.proxy_url for each in message.embeds),
    ]
    return list(dict.fromkeys(filter(None, links)))


def read(message: discord.Message, pictures: list[bytes], scores: list[Sighting]) -> Message:
    text = text_of(message)
    passed_on = [text_of(each) for each in message.message_snapshots]
    passed_on += [each.description or "" for each in message.embeds]
    if not is_by_the_app(message):
        author = None if message.author.bot else account_of(message.author)
        return Message(message.id, text, author, passed_on, screenshots=pictures, time=message.created_at)
    sharer = account_of(message.interaction_metadata.user) if message.interaction_metadata else None
    return Message(message.id, text, sharer, passed_on, pictures, scores, time=message.created_at)


def is_by_the_app(message: discord.Message) -> bool:
    return WORDLE_APP in (message.author.id, message.application_id)


def text_of(message: discord.Message | discord.MessageSnapshot) -> str:
    shown = (part.content for part in _parts(message) if isinstance(part, discord.TextDisplay))
    return "\n".join([message.content, *shown])


def _parts(holder: object, attribute: str = "components") -> Iterator[object]:
    """All of a message's components, however deep. The attribute is unset if Discord left them out."""
    for part in getattr(holder, attribute, ()):
        yield part
        yield from _parts(part, "children")


def account_of(user: discord.User | discord.Member) -> Account:
    return Account(SERVICE, str(user.id), user.display_name)


class Summaries:
    """The Wordle app's summaries in one channel. They name no day, so we go by dates and streaks."""

    def __init__(self) -> None:
        self._seen: dict[int, Summary] = {}  # by message
        self._latest: dict[int, discord.Message] = {}
        self._days: dict[int, int | None] = {}
        self._members: dict[str, Account] = {}  # by their folded ids and names

    def __contains__(self, message: discord.Message) -> bool:
        return message.id in self._seen

    def note(self, message: discord.Message, zone: str | None) -> None:
        for user in (each for each in (message.author, *message.mentions) if not each.bot):
            names = str(user.id), user.name, user.global_name or user.name, user.display_name
            self._members |= dict.fromkeys(map(folded, names), account_of(user))
        if is_by_the_app(message) and is_summary(text := text_of(message)):
            sent = message.created_at.astimezone(ZoneInfo(zone) if zone else None)
            self._seen[message.id] = Summary.of(text, sent.date())
            self._latest[message.id] = message
            self._latest = dict(sorted(self._latest.items())[-_MOST_REDATED:])

    def drop(self, message: int) -> None:
        """It was deleted, and so must not be read again."""
        self._latest.pop(message, None)

    def redated(self) -> list[discord.Message]:
        """Date all that were noted. Returns those that now have another day than before."""
        before = self._days
        self._days = dict(zip(self._seen, days_of([*self._seen.values()]), strict=True))
        return [each for at, each in self._latest.items() if before.get(at) not in (None, self._days[at])]

    def scores_in(self, message: discord.Message) -> list[Sighting]:
        """In the app's order. A name in plain text is that member's, if we have seen them."""
        scores = []
        for score, hard, mention in mentioned_scores(text_of(message)) if is_by_the_app(message) else ():
            member = self._members.get(folded(mention))
            name = None if member or mention.isdecimal() else mention
            scores.append(Sighting(self._days.get(message.id), (), hard, name, score, account=member))
        return scores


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
        needed = "View Channel, Read Message History, Send Messages, Attach Files"
        return f"Give my role these permissions: {needed}."
    if isinstance(error, discord.HTTPException):
        return f"Discord refused or failed (HTTP {error.status})."
    return "Discord could not be reached."


def _never_arrived(error: Exception) -> bool:
    if isinstance(error, discord.DiscordServerError):
        return error.status == 503
    return isinstance(error, discord.HTTPException | aiohttp.ClientConnectorError)


@dataclass
class _Unread:
    message: discord.Message
    failures: int = 0


class Follower:
    def __init__(self, client: discord.Client, number: int, timeout: float, report: Report) -> None:
        self.channel = Channel(SERVICE, number)
        self.is_caught_up = False
        self.has_news = True  # since we last looked at what is due
        self.thinking = asyncio.Lock()
        self._client, self._timeout, self._report = client, timeout, report
        self._place = client.get_partial_messageable(number)
        self._reading = asyncio.Lock()  # it is fair, so events keep their order
        self._fetching = asyncio.Lock()
        self._last_trouble = ""
        self._game: Game | None = None
        self._summaries = Summaries()
        self._backlog: dict[int, _Unread] = {}
        self._newest = 0  # of the messages that we have seen
        self._nicknames: dict[str, str] = {}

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
            known = self._client.get_channel(self.channel.id)
            state = await self._state()
            if self._is_server_awaited(state):
                return
            if isinstance(known, discord.abc.GuildChannel) and known.guild.me:
                check_permissions(known.permissions_for(known.guild.me))
                place = Choices(server=known.guild.id, bot=self._client.application_id)
                if (state.server, state.bot) != (place.server, place.bot):  # an older archive lacks them
                    state = await asyncio.to_thread(self.channel.follow, place)
            start = max(state.last_message - _LOOK_BACK, 0)
            stored = await asyncio.to_thread(self.channel.messages_after, start)
            seen = set()
            batch = {}
            async for message in self._history(discord.Object(max(start - _STREAK_LOOK_BACK, 0))):
                self._summaries.note(message, state.zone)
                if message.id <= start:
                    continue
                self._newest = max(self._newest, message.id)
                seen.add(message.id)
                links = picture_links(message, with_screenshots=state.reads_screenshots)
                if links or message in self._summaries:  # a summary's day depends on the later ones too
                    self._put_in_backlog(message)
                else:
                    games = await self._games(message, state)
                    if games or not picture_links(message, with_screenshots=True):
                        batch[message.id] = games
                if len(batch) == _BATCH:
                    await self._update(batch)
                    batch = {}
            self._put_in_backlog(*self._summaries.redated())
            is_whole = not self._is_server_awaited(state)
            # Without the permission, a history is empty too.
            deleted = stored - seen if is_whole and seen else ()
            await self._update(batch | {each: [] for each in deleted}, is_whole=is_whole)
            self.is_caught_up = is_whole

    def _put_in_backlog(self, *messages: discord.Message) -> None:
        self._backlog |= {message.id: _Unread(message) for message in messages}

    def _is_server_awaited(self, state: ChannelState) -> bool:
        """Until Discord has described a server, we know none of its threads."""
        return any(each.unavailable for each in self._client.guilds if state.server in (None, each.id))

    async def _history(self, start: discord.Object) -> AsyncIterator[discord.Message]:
        """The channel's, and that of its public threads."""
        known = self._client.get_channel(self.channel.id)
        threads = []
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
            for number in sorted(self._backlog, reverse=True):  # questions are mostly about today
                async with self._reading:
                    if number in self._backlog:
                        await self._take(self._backlog[number].message)

    async def changed(self, message: discord.Message, *, is_new: bool) -> None:
        async with self._reading:
            try:
                self._put_in_backlog(message)
                self._newest = max(self._newest, message.id)
                self._summaries.note(message, (await self._state()).zone)
                if message in self._summaries:
                    self._put_in_backlog(*self._summaries.redated())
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
        state = await self._state()
        links = picture_links(message, with_screenshots=state.reads_screenshots)
        pictures = []
        try:
            for link in links:
                with suppress(discord.NotFound, discord.Forbidden):
                    fetching = self._client.http.get_from_cdn(link)
                    pictures.append(await asyncio.wait_for(fetching, self._timeout))
        except FAILURES:
            self._backlog[message.id].failures += 1
            if self._backlog[message.id].failures == _TRIES:
                del self._backlog[message.id]
                self._log("Discord would not give us a picture, so it is left out.")
            return False
        games = await self._games(message, state, pictures)
        del self._backlog[message.id]
        # With screenshots switched off, a share in the text is all that there is to read.
        to_read = links if games else picture_links(message, with_screenshots=True)
        in_part = len(pictures) < len(to_read)
        if games or not is_new:
            await self._update({message.id: games}, is_whole=self.is_caught_up, in_part=in_part)
        return bool(games) or not is_new

    async def deleted(self, messages: Iterable[int]) -> None:
        async with self._reading:
            for message in messages:
                self._backlog.pop(message, None)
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
        plain = read(message, list(pictures), self._summaries.scores_in(message))
        games = await asyncio.to_thread(sightings_in, plain, self._game, state.zone)
        if isinstance(message.author, discord.Member) and not message.author.bot:
            return games
        return [
            each._replace(account=await self._nicknamed(each.account, state)) if each.account else each
            for each in games
        ]

    async def _nicknamed(self, member: Account, state: ChannelState) -> Account:
        """A history names people without their nickname on the server."""
        if member.id not in self._nicknames and (server := self._client.get_guild(state.server or 0)):
            self._nicknames[member.id] = member.name
            with suppress(discord.HTTPException):  # they may have left
                self._nicknames[member.id] = (await server.fetch_member(int(member.id))).display_name
        return member._replace(name=self._nicknames.get(member.id, member.name))

    async def _update(
        self, games: dict[int, list[Sighting]], *, is_whole: bool = False, in_part: bool = False
    ) -> None:
        """A restart goes on from the newest message before which nothing is left to read."""
        read_up_to = min([self._newest, *self._backlog]) if is_whole else 0
        is_changed = await asyncio.to_thread(
            self.channel.update, games, read_up_to=read_up_to, in_part=games if in_part else ()
        )
        self.has_news |= is_changed

    async def _post(self) -> None:
        async with self.thinking:
            has_news = self.has_news
            self.has_news = False
            try:
                due = partial(due_posts, self.channel, as_text, as_spoiler, has_news=has_news)
                for post in await asyncio.to_thread(due):
                    await post_once(post, partial(self._send, post), _never_arrived)
            except FAILURES:
                self.has_news = True
                raise

    async def _send(self, post: DuePost) -> None:
        # discord.py repeats a request after a server's error. Discord drops a second one with the same nonce.
        nonce = f"{post.kind}{post.seal or f'{post.day}-{self.channel.id % 10**12}'}"[:25]
        files = [discord.File(io.BytesIO(post.picture), "recap.png")] if post.picture else []
        sending = self._place.send(post.text[:LONGEST], nonce=nonce, files=files)
        await asyncio.wait_for(sending, 4 * self._timeout)

    def _complain(self, error: Exception) -> None:
        if trouble(error) != self._last_trouble:
            self._last_trouble = trouble(error)
            self._log(self._last_trouble)

    def _log(self, line: str) -> None:
        self._report(f"Channel {self.channel.id}: {line}")
