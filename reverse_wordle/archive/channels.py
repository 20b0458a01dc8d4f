"""A group that is a chat's channel: which message each share came in, its members, and our posts."""

from collections.abc import Iterable
from typing import NamedTuple

from harvest.share import Share
from reverse_wordle.archive.groups import StoredGroup
from reverse_wordle.archive.values import stored_share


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


class StoredChannel:
    """Members are known by their pseudonyms."""

    def __init__(self, group: StoredGroup) -> None:
        self.group, self._run = group, group.run

    @property
    def state(self) -> ChannelState:
        found = self._run(f"SELECT {', '.join(ChannelState._fields)} FROM channels WHERE group_id = ?")
        return ChannelState(*found.fetchone() or ())

    def set_state(self, state: ChannelState) -> None:
        self._run(f"INSERT OR REPLACE INTO channels VALUES (?{', ?' * len(state)})", *state)

    def move_to(self, name: str) -> None:
        """The new chat numbers its messages anew, so the old ones get numbers that none can have."""
        self._run("UPDATE groups SET name = ?2, folded = ?3 WHERE id = ?1", name, name.casefold())
        self._run("UPDATE channel_shares SET message = -abs(message) WHERE group_id = ?")

    def shares_of_day(self, day: int | None) -> list[Share]:
        return self._shares("day = ?", day)

    def shares_of_message(self, message: int) -> list[Share]:
        return self._shares("message = ?", message)

    def _shares(self, condition: str, value: int | None) -> list[Share]:
        query = f"SELECT day, rows, hard, player FROM channel_shares WHERE group_id = ? AND {condition}"
        return [stored_share(*columns) for columns in self._run(f"{query} ORDER BY message, rowid", value)]

    def set_shares(self, message: int, shares: Iterable[Share]) -> None:
        self._run("DELETE FROM channel_shares WHERE group_id = ? AND message = ?", message)
        for day, rows, hard, player in shares:
            values = message, day, " ".join(rows), hard, player
            self._run("INSERT INTO channel_shares VALUES (?, ?, ?, ?, ?, ?)", *values)

    def messages_after(self, message: int) -> set[int]:
        found = self._run("SELECT message FROM channel_shares WHERE group_id = ? AND message > ?", message)
        return {each for (each,) in found}

    def members(self) -> dict[str, str]:
        """Their players' names."""
        return dict(self._run("SELECT member, player FROM channel_members WHERE group_id = ?"))

    def add_member(self, member: str, player: str) -> None:
        self._run("INSERT INTO channel_members VALUES (?, ?, ?)", member, player)

    def ignored(self) -> set[str]:
        """The members who asked to be forgotten, and their avatars."""
        found = self._run("SELECT member, avatar FROM channel_ignored WHERE group_id = ?")
        return {each for pair in found for each in pair if each}

    def ignore(self, member: str, avatars: Iterable[str]) -> None:
        for avatar in ["", *avatars]:
            self._run("INSERT OR IGNORE INTO channel_ignored VALUES (?, ?, ?)", member, avatar)

    def heed(self, member: str) -> None:
        self._run("DELETE FROM channel_ignored WHERE group_id = ? AND member = ?", member)

    def posts(self, kind: str) -> dict[int, str]:
        """The seal of each day that has had such a post."""
        return dict(self._run("SELECT day, seal FROM channel_posts WHERE group_id = ? AND kind = ?", kind))

    def claim_post(self, day: int, kind: str, seal: str) -> bool:
        return bool(
            self._run("INSERT OR IGNORE INTO channel_posts VALUES (?, ?, ?, ?)", day, kind, seal).rowcount
        )

    def release_post(self, day: int, kind: str) -> None:
        self._run("DELETE FROM channel_posts WHERE group_id = ? AND day = ? AND kind = ?", day, kind)
