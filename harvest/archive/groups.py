"""One group in the archive: shares under their players' names, verdicts, seals and what was learnt."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from harvest.archive.database import transaction
from harvest.archive.values import storable, stored_share
from harvest.archive.verdicts import VerdictTable
from harvest.games import Game, game_named
from harvest.share import Rows, Share

_CHECKPOINTS_KEPT = 5
_WITH_PLAYERS = ("group_aliases", "channel_shares", "channel_members")  # besides the shares


class StoredSeal(NamedTuple):
    day: int
    word: str
    key: str


class StoredGroup(VerdictTable):
    def __init__(
        self, connection: sqlite3.Connection, number: int, name: str, code: str, file: str | None
    ) -> None:
        super().__init__(connection, "group_verdicts", "group_id", number)
        self.id, self.name, self.game_code, self._game_file = number, name, code, file

    @property
    def game(self) -> Game:
        return game_named(self._game_file or self.game_code)

    @property
    def is_simulated(self) -> bool:
        return bool(self.run("SELECT max(simulated) FROM groups WHERE id = ?").fetchone()[0])

    @property
    def last_day(self) -> int:
        return int(self.run("SELECT max(day) FROM group_shares WHERE group_id = ?").fetchone()[0] or 0)

    def mark_simulated(self) -> None:
        self.run("UPDATE groups SET simulated = 1 WHERE id = ?")

    def shares(self) -> list[Share]:
        found = self.run(
            "SELECT day, rows, hard, player FROM group_shares WHERE group_id = ? ORDER BY day, rowid"
        )
        return [stored_share(*columns) for columns in found]

    def add(self, shares: Iterable[Share]) -> int:
        """Returns how many games were new. A player has one a day, and a nameless game gains its name."""
        with transaction(self._db):
            aliases, stored = self.aliases(), self.shares()
            played, added = {(share.day, share.player) for share in stored}, 0
            unmatched = Counter(_game(share) for share in stored)
            nameless = Counter(_game(share) for share in stored if share.player is None)
            for share in sorted(shares, key=lambda share: share.player is None):
                name, game = share.player and storable(share.player), _game(share)
                name = aliases.get(name or "", name)
                if name and (share.day, name) in played:
                    unmatched[game] -= unmatched[game] > 0
                elif name is None and unmatched[game]:
                    unmatched[game] -= 1
                else:
                    if name and nameless[game]:
                        self._drop(*game, None)
                        nameless[game] -= 1
                        unmatched[game] -= 1
                        added -= 1
                    values = share.day, " ".join(share.rows), share.hard, name
                    self.run("INSERT INTO group_shares VALUES (?, ?, ?, ?, ?)", *values)
                    played.add((share.day, name))
                    added += 1
        return added

    def remove(self, share: Share) -> None:
        if self.run("SELECT 1 FROM group_shares WHERE group_id = ? AND day > ?", share.day).fetchone():
            self._drop_checkpoints()  # the last day is in none yet
        self._drop(*_game(share), share.player)

    def _drop(self, day: int | None, rows: Rows, player: str | None) -> None:
        one = "SELECT rowid FROM group_shares WHERE group_id = ? AND day = ? AND rows = ? AND player IS ?"
        self.run(f"DELETE FROM group_shares WHERE rowid = ({one} LIMIT 1)", day, " ".join(rows), player)

    def aliases(self) -> dict[str, str]:
        """Players by their earlier names."""
        return dict(self.run("SELECT alias, player FROM group_aliases WHERE group_id = ? ORDER BY alias"))

    def rename(self, old: str, new: str) -> None:
        """If `new` exists, the two become one, and on a day when both played, `new` keeps their game."""
        with transaction(self._db):
            self.run(
                "UPDATE OR IGNORE group_shares SET player = ?3 WHERE group_id = ?1 AND player = ?2", old, new
            )
            self.run("DELETE FROM group_shares WHERE group_id = ? AND player = ?", old)
            for table in _WITH_PLAYERS:
                self.run(f"UPDATE {table} SET player = ?3 WHERE group_id = ?1 AND player = ?2", old, new)
            self.run("INSERT OR REPLACE INTO group_aliases VALUES (?, ?, ?)", old, new)
            self.run("DELETE FROM group_aliases WHERE group_id = ? AND alias = ?", new)
            self._drop_checkpoints()

    def forget_player(self, player: str) -> int:
        with transaction(self._db):
            self._drop_checkpoints()
            for table in _WITH_PLAYERS:
                self.run(f"DELETE FROM {table} WHERE group_id = ? AND player = ?", player)
            return self.run("DELETE FROM group_shares WHERE group_id = ? AND player = ?", player).rowcount

    def forget_day(self, day: int) -> int:
        with transaction(self._db):
            self._drop_checkpoints()
            for table in ("group_verdicts", "group_seals", "channel_shares"):
                self.run(f"DELETE FROM {table} WHERE group_id = ? AND day = ?", day)
            return self.run("DELETE FROM group_shares WHERE group_id = ? AND day = ?", day).rowcount

    def delete(self) -> None:
        self.run("DELETE FROM groups WHERE id = ?")

    def seals(self) -> list[StoredSeal]:
        found = self.run("SELECT day, word, key FROM group_seals WHERE group_id = ? ORDER BY day, rowid")
        return list(map(StoredSeal._make, found))

    def add_seal(self, seal: StoredSeal) -> StoredSeal:
        """The one that counts: a day's word is sealed only once."""
        self.run("INSERT OR IGNORE INTO group_seals VALUES (?, ?, ?, ?)", *seal)
        return next(each for each in self.seals() if each[:2] == seal[:2])

    def checkpoint_keys(self) -> set[str]:
        return {digest for (digest,) in self.run("SELECT digest FROM group_studies WHERE group_id = ?")}

    def checkpoint(self, digest: str) -> bytes:
        found = self.run(
            "SELECT study FROM group_studies WHERE group_id = ? AND digest = ?", digest
        ).fetchone()
        return bytes(found[0]) if found else b""

    def add_checkpoint(self, digest: str, saved: bytes) -> None:
        with transaction(self._db):
            self.run("INSERT OR REPLACE INTO group_studies VALUES (?, ?, ?)", digest, saved)
            newest = "SELECT rowid FROM group_studies WHERE group_id = ?1 ORDER BY rowid DESC LIMIT ?2"
            self.run(
                f"DELETE FROM group_studies WHERE group_id = ?1 AND rowid NOT IN ({newest})",
                _CHECKPOINTS_KEPT,
            )

    def _drop_checkpoints(self) -> None:
        """They hold names, and what was learnt from the games that go."""
        self.run("DELETE FROM group_studies WHERE group_id = ?")


def _game(share: Share) -> tuple[int | None, Rows]:
    return share.day, share.rows
