"""A channel as a group, kept in step with its messages."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from harvest.errors import InputError, excerpt
from harvest.games import Game
from harvest.sightings import Sighting
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.groups.forgetting import erase, unlearn
from reverse_wordle.groups.intake import Intake
from reverse_wordle.groups.storage import game_of, game_played, group_for, group_named, stored_groups
from reverse_wordle.groups.tables import GroupTables
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file

Report = Callable[[str], None]  # takes a line for the log
KEPT_DAYS = 30  # after a chat has removed the bot, in case that was a slip
NO_HOUR = 24  # chosen as the recap's hour, it takes the hour away again
_OLD_CHAT = 1 << 40  # more than any message's number on Telegram


class ChannelState(NamedTuple):
    is_on: bool = False
    posts_cards: bool = False
    last_message: int = 0  # up to which all were read
    posts_recaps: bool = False
    reads_screenshots: bool = False
    hour: int | None = None  # of the recap; without one, it comes when all regulars have played
    zone: str | None = None  # by default that of the bot's machine
    server: int | None = None  # on Discord
    bot: int | None = None  # its account there
    topic: int | None = None  # on Telegram, where our posts go
    removed_on: str | None = None  # the date on which the chat removed the bot

    @property
    def is_followed(self) -> bool:
        return self.is_on and not self.removed_on


class StoredChannel:
    """A channel's rows in an open archive. In each statement, the first parameter is the group's id."""

    def __init__(self, group: GroupTables) -> None:
        self.group = group
        self.run = group.run

    @property
    def state(self) -> ChannelState:
        found = self.run(f"SELECT {', '.join(ChannelState._fields)} FROM channels WHERE group_id = ?")
        return ChannelState(*found.fetchone() or ())

    def change(self, **fields: Any) -> None:
        state = self.state._replace(**fields)
        self.run(f"INSERT OR REPLACE INTO channels VALUES (?{', ?' * len(state)})", *state)

    def posts(self, kind: str) -> dict[int, str]:
        """The seal of each day that has had such a post."""
        return dict(self.run("SELECT day, seal FROM channel_posts WHERE group_id = ? AND kind = ?", kind))


class NotFollowedError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "I don't follow this channel. Somebody who may manage it can switch me on with /follow."
        )


class Choices(NamedTuple):
    """What /follow sets. But for the game they are fields of ChannelState, and None leaves one as it was."""

    game: str | None = None
    posts_recaps: bool | None = None
    posts_cards: bool | None = None
    reads_screenshots: bool | None = None
    hour: int | None = None
    zone: str | None = None
    server: int | None = None
    bot: int | None = None
    topic: int | None = None


@dataclass(frozen=True)
class Channel:
    service: str
    id: int

    @property
    def group(self) -> str:
        return f"{self.service}-{self.id}"

    @contextmanager
    def opened(self, *, even_if_off: bool = False) -> Iterator[StoredChannel]:
        """In one transaction."""
        with open_archive(archive_file()) as archive, archive.transaction():
            yield self._stored(archive, even_if_off)

    @contextmanager
    def looked_at(self, *, even_if_off: bool = False) -> Iterator[StoredChannel]:
        """For reading, which takes no turn at writing."""
        with open_archive(archive_file()) as archive, archive.database.snapshot():
            yield self._stored(archive, even_if_off)

    def state(self, *, even_if_off: bool = False) -> ChannelState:
        with self.looked_at(even_if_off=even_if_off) as stored:
            return stored.state

    def _stored(self, archive: Archive, even_if_off: bool) -> StoredChannel:
        group = group_named(archive, self.group)
        if group is None or not (even_if_off or StoredChannel(group).state.is_followed):
            raise NotFollowedError
        return StoredChannel(group)

    def game(self) -> Game:
        return game_of(None, self.group)

    def follow(self, choices: Choices) -> ChannelState:
        chosen = {name: value for name, value in choices._asdict().items() if value is not None}
        code = chosen.pop("game", None)
        if choices.zone is not None:
            chosen["zone"] = _checked_zone(choices.zone)
        if choices.hour is not None:
            if choices.hour not in range(NO_HOUR + 1):
                raise InputError("The hour must be from 0 to 23, or 24 to wait for the regulars again.")
            chosen.setdefault("posts_recaps", True)
            chosen["hour"] = None if choices.hour == NO_HOUR else choices.hour
        with open_archive(archive_file()) as archive, archive.transaction():
            game = game_played(group_named(archive, self.group), code)
            stored = StoredChannel(group_for(archive, self.group, game)[0])
            stored.change(is_on=True, removed_on=None, **chosen)
            return stored.state

    def change(self, **fields: Any) -> None:
        with self.opened(even_if_off=True) as stored:
            stored.change(**fields)

    def move_to(self, number: int) -> None:
        """The chat has got a new id."""
        name = Channel(self.service, number).group
        with self.opened(even_if_off=True) as stored:
            if group_named(stored.group.archive, name) is not None:
                stored.change(is_on=False)  # it was followed anew, and neither group's games may be lost
                return
            stored.group.database.execute("DELETE FROM groups WHERE is_undone")  # one may hold the name
            stored.run("UPDATE groups SET name = ?2, folded = ?3 WHERE id = ?1", name, name.casefold())
            # The new chat numbers its messages anew, so the old ones get numbers that none can have.
            stored.run("UPDATE group_sightings SET message = message - ?2 WHERE group_id = ?1", _OLD_CHAT)

    def unfollow(self, *, erase: bool) -> str:
        """Returns the reply to /unfollow."""
        with self.opened(even_if_off=True) as stored:
            stored.change(is_on=False)
            if erase:
                stored.group.delete()
        return f"I no longer follow this chat{', and have erased its data' if erase else ''}."

    def note_presence(self, is_present: bool) -> str | None:
        """The chat has the bot, or has removed it. If that is news, returns a line for the log."""
        if is_present != bool(self.state(even_if_off=True).removed_on):
            return None
        self.change(removed_on=None if is_present else date.today().isoformat())
        if is_present:
            return f"{self.group}: the bot is back, and nothing was erased."
        kept = f"What it read there is kept for {KEPT_DAYS} days, in case it is added again."
        return f"{self.group}: the bot was removed. {kept} Imported games stay for good."

    def messages_after(self, message: int) -> set[int]:
        """Those that held shares."""
        with self.looked_at() as stored:
            query = "SELECT message FROM group_sightings WHERE group_id = ? AND message > ?"
            return {each for (each,) in stored.run(query, message)}

    def wants_reaction(self, message: int) -> bool:
        """With recaps on, a message gets one if it holds a player's game that counts."""
        with self.looked_at() as stored:
            tables = stored.group
            seen = [each for each in tables.sightings_in(message) if not each.is_talk]
            games = (game for each in seen for game in tables.picked(tables.claims[each.game].day).games)
            own = {each.game for each in seen if tables.owner(tables.claims[each.game])}
            counts = any(own.intersection(game.ids) for game in games)
            return counts and bool(stored.state.posts_recaps)

    def update(
        self, games: Mapping[int, list[Sighting]], *, read_up_to: int = 0, in_part: Collection[int] = ()
    ) -> bool:
        """Each message now holds these games: none if it was deleted. Returns whether anything changed.

        Those that we could read only `in_part` keep the games that they had.
        """
        with self.opened() as stored:
            tables = stored.group
            stored.change(last_message=max(stored.state.last_message, read_up_to))
            intake = Intake(tables)
            for message, held in games.items():
                if not (message in in_part and tables.sightings_in(message)):
                    intake.read(message, held)
            edits = tables.save()  # these follow the chat, and so are no change to undo
            unlearn(tables, edits)
            notes = intake.notes()
            with_accounts = tables.accounts()
        for note in notes:  # its owner can mend these
            if note.topic == "forgotten day" or (note.topic == "merge" and note.into not in with_accounts):
                progress.announce(note)
        return bool(edits)


def channels_of(service: str, *, even_if_off: bool = False) -> dict[Channel, ChannelState]:
    states = {}
    with open_archive(archive_file()) as archive:
        for group in stored_groups(archive):
            if named := re.fullmatch(rf"{service}-(-?\d+)", group.name):
                states[Channel(service, int(named[1]))] = StoredChannel(group).state
    return {channel: state for channel, state in states.items() if even_if_off or state.is_followed}


def erase_removed(service: str) -> list[str]:
    """Erase what the bot read in the chats that removed it long enough ago. Returns lines for the log."""
    last = (date.today() - timedelta(days=KEPT_DAYS)).isoformat()
    states = channels_of(service, even_if_off=True)
    due = [channel for channel, state in states.items() if state.removed_on and state.removed_on < last]
    for channel in due:
        with channel.opened(even_if_off=True) as stored:
            _erase_messages(stored)
    said = f"erased what the bot had read, {KEPT_DAYS} days after its removal."
    return [f"{channel.group}: {said}" for channel in due]


def _erase_messages(stored: StoredChannel) -> None:
    tables = stored.group.whole()
    tables.drop(*(each for each in [*tables.sightings.values()] if each.message is not None))
    imported = [claim for claim in tables.claims.values() if tables.sightings_of(claim)]
    stay = {each for claim in imported for each in (tables.owner(claim), tables.poster(claim))}
    erase(tables, {*tables.claims.values()} - {*imported}, {*tables.players.values()} - stay)
    stored.run("DELETE FROM channels WHERE group_id = ?")
    stored.run("DELETE FROM channel_posts WHERE group_id = ?")
    if not imported:
        stored.group.delete()


def _checked_zone(written: str) -> str:
    zones = {name.lower(): name for name in available_timezones()}
    if (zone := zones.get(written.strip().lower().replace(" ", "_"))) is None:
        raise InputError(f"I don't know the time zone {excerpt(written)}. Write it like Europe/London.")
    return zone
