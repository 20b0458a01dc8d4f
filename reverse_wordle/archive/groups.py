"""One group in the archive: shares under their players' names, verdicts, seals and what was learnt."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from harvest.games import Game, game_named
from harvest.repeats import with_new_games
from harvest.share import Share, TypedWords
from reverse_wordle.archive.database import transaction
from reverse_wordle.archive.values import storable, stored_share
from reverse_wordle.archive.verdicts import VerdictTable

OPTIONS_DIGITS = 16  # a checkpoint's key starts with a hash of the options
# The tables that name players, besides that of the shares.
_WITH_PLAYERS = ("group_aliases", "group_dropped", "group_words", "channel_shares", "channel_members")
_WITH_DAYS = (
    "group_verdicts",
    "group_seals",
    "group_dropped",
    "group_answers",
    "group_words",
    "channel_shares",
)
_ONE_SHARE = (
    "SELECT max(rowid) FROM group_shares WHERE (group_id, day, rows, hard, player) IS (?1,?2,?3,?4,?5)"
)


class Checkpoint(NamedTuple):
    """What was learnt up to a day, and the keys of the earlier checkpoints that are still worth keeping."""

    key: str
    day: int
    saved: bytes
    kept: list[str]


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

    def add(self, shares: Iterable[Share]) -> None:
        """Add the games that are new, under their players' present names."""
        with transaction(self._db):
            aliases = self.aliases()
            named = (each._replace(player=each.player and storable(each.player)) for each in shares)
            renamed = [each._replace(player=aliases.get(each.player or "", each.player)) for each in named]
            self.set_shares(with_new_games(self.shares(), renamed))

    def set_shares(self, shares: list[Share]) -> None:
        """Write only what differs from the stored shares."""
        unmatched, new = Counter(self.shares()), []
        for share in shares:
            unmatched[share] -= 1
            new += [share] * (unmatched[share] < 0)
        for share in unmatched.elements():
            self.run(f"DELETE FROM group_shares WHERE rowid = ({_ONE_SHARE})", *_values(share))
        for share in new:
            self.run("INSERT INTO group_shares VALUES (?, ?, ?, ?, ?)", *_values(share))

    def erase_share(self, share: Share) -> None:
        self._drop_checkpoints(share.day or 0)
        self.run(f"DELETE FROM group_shares WHERE rowid = ({_ONE_SHARE})", *_values(share))

    def drop(self, share: Share, in_favour_of: Share | None = None) -> None:
        """Remove or replace a share, and note that the next export is not to bring it back."""
        self.run("INSERT INTO group_dropped VALUES (?, ?, ?, ?, ?)", *_values(share))
        if in_favour_of is None:
            self.run(f"DELETE FROM group_shares WHERE rowid = ({_ONE_SHARE})", *_values(share))
        else:
            update = "UPDATE group_shares SET day = ?6, rows = ?7, hard = ?8, player = ?9"
            self.run(f"{update} WHERE rowid = ({_ONE_SHARE})", *_values(share), *_values(in_favour_of))

    def dropped(self) -> list[Share]:
        found = self.run(
            "SELECT day, rows, hard, player FROM group_dropped WHERE group_id = ? ORDER BY rowid"
        )
        return [stored_share(*columns) for columns in found]

    def words(self) -> TypedWords:
        """The words that players told us they typed, for the shares that they still have."""
        shares = "group_shares USING (group_id, day, rows, player)"
        found = self.run(f"SELECT day, player, words FROM group_words JOIN {shares} WHERE group_id = ?")
        return {(day, player): tuple(words.split()) for day, player, words in found}

    def set_words(self, share: Share, words: Iterable[str]) -> None:
        self.run(
            "DELETE FROM group_words WHERE group_id = ? AND day = ? AND player = ?", share.day, share.player
        )
        values = share.day, " ".join(share.rows), share.player, " ".join(words)
        self.run("INSERT INTO group_words VALUES (?, ?, ?, ?, ?)", *values)

    def add_answer(self, day: int, word: str) -> None:
        """An answer that counts for this group alone, as nobody has checked it against the others."""
        self.run("INSERT INTO group_answers VALUES (?, ?, ?)", day, word)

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

    def erase_player(self, player: str) -> int:
        self._drop_checkpoints(
            min((each.day or 0 for each in self.shares() if each.player == player), default=0)
        )
        for table in _WITH_PLAYERS:
            self.run(f"DELETE FROM {table} WHERE group_id = ? AND player = ?", player)
        return self.run("DELETE FROM group_shares WHERE group_id = ? AND player = ?", player).rowcount

    def erase_day(self, day: int) -> int:
        self._drop_checkpoints(day)
        for table in _WITH_DAYS:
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
        return {key for (key,) in self.run("SELECT key FROM group_checkpoints WHERE group_id = ?")}

    def checkpoint(self, key: str) -> bytes:
        found = self.run("SELECT saved FROM group_checkpoints WHERE group_id = ? AND key = ?", key).fetchone()
        return bytes(found[0]) if found else b""

    def add_checkpoint(self, new: Checkpoint) -> None:
        """It replaces the earlier ones that it does not list. Those of one other set of options stay."""
        with transaction(self._db):
            found = self.run(
                "SELECT key, day FROM group_checkpoints WHERE group_id = ? ORDER BY rowid DESC"
            ).fetchall()
            options = list(dict.fromkeys(key[:OPTIONS_DIGITS] for key, _ in [(new.key, 0), *found]))
            for key, day in found:
                age = options.index(key[:OPTIONS_DIGITS])
                if age > 1 or (age == 0 and day <= new.day and key not in new.kept):
                    self.run("DELETE FROM group_checkpoints WHERE group_id = ? AND key = ?", key)
            self.run("INSERT OR REPLACE INTO group_checkpoints VALUES (?, ?, ?, ?)", *new[:3])

    def _drop_checkpoints(self, day: int) -> None:
        """From this day on they hold what was learnt from games that are being erased."""
        self.run("DELETE FROM group_checkpoints WHERE group_id = ? AND day >= ?", day)


def _values(share: Share) -> tuple[object, ...]:
    return share.day, " ".join(share.rows), share.hard, share.player
