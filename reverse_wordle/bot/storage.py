"""What the archive keeps of a chat besides its games: the choices of /follow, and our posts."""

from typing import NamedTuple

from reverse_wordle.groups.tables import GroupTables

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
    def __init__(self, group: GroupTables) -> None:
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
        self._run("UPDATE group_sightings SET message = message - ?2 WHERE group_id = ?1", _OLD_CHAT)

    def messages_after(self, message: int) -> set[int]:
        found = self._run("SELECT message FROM group_sightings WHERE group_id = ? AND message > ?", message)
        return {each for (each,) in found}

    def delete(self) -> None:
        for table in ("channels", "channel_posts"):
            self._run(f"DELETE FROM {table} WHERE group_id = ?")

    def posts(self, kind: str) -> dict[int, str]:
        """The seal of each day that has had such a post."""
        return dict(self._run("SELECT day, seal FROM channel_posts WHERE group_id = ? AND kind = ?", kind))

    def claim_post(self, day: int, kind: str, seal: str) -> bool:
        return bool(
            self._run("INSERT OR IGNORE INTO channel_posts VALUES (?, ?, ?, ?)", day, kind, seal).rowcount
        )

    def release_post(self, day: int, kind: str) -> None:
        self._run("DELETE FROM channel_posts WHERE group_id = ? AND day = ? AND kind = ?", day, kind)
