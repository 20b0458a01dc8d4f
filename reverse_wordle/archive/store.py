"""The archive: shares without their posts' text, where each source stopped, purchases, verdicts, answers."""

import hmac
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from harvest.games import ENGLISH, Game
from harvest.purchases import Purchase
from harvest.reading import Reading
from harvest.share import Share
from reverse_wordle.archive.database import Database, explained, now, storable

_PSEUDONYM = re.compile("p-[0-9a-f]{16}")


class StoredVerdict(NamedTuple):
    day: int
    time: str
    word: str | None
    probability: float | None
    status: str
    grids: int
    afterwards: bool = False  # it was worked out on a later day, from an import
    in_totals: bool = True  # the day's answer had not been recorded by then


class VerdictTable:
    """A track record, of the daily run or of a group: the rows of `table` whose `column` holds `key`."""

    def __init__(self, database: Database, table: str, column: str, key: int | str) -> None:
        self.database, self._table, self._column, self._key = database, table, column, key

    def run(self, statement: str, *values: Any) -> sqlite3.Cursor:
        """Run a statement whose first parameter is the key: a group's id, or a game's code."""
        return self.database.execute(statement, (self._key, *values))

    def transaction(self) -> AbstractContextManager[None]:
        return self.database.transaction()

    def answers(self) -> dict[int, str]:
        """Those that its verdicts are checked against."""
        raise NotImplementedError

    def verdicts(self, day: int | None = None) -> list[StoredVerdict]:
        """Of one day, or of all. Oldest first."""
        rows = f"FROM {self._table} WHERE {self._column} = ?1 AND (?2 IS NULL OR day = ?2)"
        found = self.run(f"SELECT {', '.join(StoredVerdict._fields)} {rows} ORDER BY day, time, rowid", day)
        return [StoredVerdict._make([*row, bool(late), bool(in_totals)]) for *row, late, in_totals in found]

    def add_verdict(
        self,
        day: int,
        word: str | None,
        probability: float | None,
        status: str,
        grids: int,
        *,
        afterwards: bool = False,
        in_totals: bool = True,
    ) -> None:
        """Append a verdict, unless it repeats the day's last one."""
        verdict = StoredVerdict(day, now(), word, probability, status, grids, afterwards, in_totals)
        with self.transaction():
            said = [(each.word, each.probability, each.status, each.grids) for each in self.verdicts(day)]
            if not said or said[-1] != (word, probability, status, grids):
                self._insert(verdict._asdict())

    def _insert(self, verdict: dict[str, Any]) -> None:
        self.database.insert(self._table, {self._column: self._key, **verdict})


class Entry(NamedTuple):
    share: Share
    source: str
    post_id: str
    time: datetime | None


class Archive(VerdictTable):
    """As one game sees it. Only purchases are counted across games."""

    def __init__(self, database: Database, game: Game) -> None:
        super().__init__(database, "verdicts", "game", game.code)
        self.game = game

    def of(self, game: Game) -> "Archive":
        return Archive(self.database, game)

    @cached_property
    def _secret(self) -> bytes:
        return bytes(self.database.execute("SELECT key FROM pseudonym_key").fetchone()[0])

    def pseudonym(self, source: str, player: str | None) -> str:
        if player is None or _PSEUDONYM.fullmatch(player):
            return player or ""
        return "p-" + hmac.digest(self._secret, storable(f"{source}\n{player}").encode(), "sha256").hex()[:16]

    def add(self, entries: Iterable[Entry], cursor: tuple[int, str, str | None] | None = None) -> int:
        """Store the entries and the (day, source, cursor) together, or neither. Returns how many were new."""
        rows = (
            (
                self.game.code,
                share.day,
                storable(source),
                storable(post_id),
                self.pseudonym(source, share.player),
                " ".join(share.rows),
                share.hard,
                time and time.isoformat(timespec="seconds"),
            )
            for share, source, post_id, time in entries
        )
        with self.transaction():
            added = self.database.connection.executemany(
                "INSERT OR IGNORE INTO shares VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows
            ).rowcount
            if cursor:
                self.run("INSERT OR REPLACE INTO cursors VALUES (?, ?, ?, ?)", *cursor)
        return max(added, 0)

    def cursor(self, day: int, source: str) -> str | None:
        query = "SELECT cursor FROM cursors WHERE game = ? AND day = ? AND source = ?"
        found = self.run(query, day, source).fetchone()
        return found[0] if found else None

    def _select(self, columns: str, day: int | None) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM shares WHERE game = ?"
        if day is None:
            return self.run(f"{query} ORDER BY rowid")
        return self.run(f"{query} AND day = ? ORDER BY rowid", day)

    def reading(self, day: int | None) -> Reading:
        """One day's shares, or all."""
        stored = self._select("day, rows, hard, player", day)
        return Reading("the archive", [_share(*columns) for columns in stored], game=self.game)

    def records(self, day: int | None) -> Iterator[dict[str, Any]]:
        stored = self._select("day, rows, hard, player, source, post_id, time", day)
        for *columns, source, post_id, time in stored:
            origin = {"source": source, "post_id": post_id, "time": time, "game": self.game.code}
            yield _share(*columns)._asdict() | origin

    def counts(self) -> dict[int, int]:
        return dict(self.run("SELECT day, count(*) FROM shares WHERE game = ? GROUP BY day ORDER BY day"))

    def delete(self, day: int) -> int:
        """Forget the day's shares and verdicts, and where its sources stopped."""
        with self.transaction():
            for table in ("cursors", "verdicts", "stories"):
                self.run(f"DELETE FROM {table} WHERE game = ? AND day = ?", day)
            return self.run("DELETE FROM shares WHERE game = ? AND day = ?", day).rowcount

    def bought_today(self) -> int:
        query = "SELECT total(posts) FROM purchases WHERE date = ?"
        return int(self.database.execute(query, [now()[:10]]).fetchone()[0])

    def reserve(self, most: int, least: int, cap: int) -> Purchase | None:
        """Count posts as bought before asking for them, so that no crash or second run passes the cap."""
        with self.transaction():
            posts = min(most, cap - self.bought_today())
            if posts < least:
                return None
            row = self.database.insert("purchases", {"date": now()[:10], "posts": posts})
            return Purchase(row.lastrowid or 0, posts)

    def settle(self, purchase: Purchase, posts: int) -> None:
        self.database.execute("UPDATE purchases SET posts = ? WHERE id = ?", (posts, purchase.id))

    def answers(self) -> dict[int, str]:
        """Those that were recorded for every group, in that order."""
        return dict(self.run("SELECT day, word FROM answers WHERE game = ? ORDER BY rowid"))

    def published_answers(self) -> dict[int, str]:
        """Those that came from the NYT unasked."""
        return dict(self.run("SELECT day, word FROM published_answers WHERE game = ?"))

    def add_published_answer(self, day: int, word: str) -> None:
        self.run("INSERT OR REPLACE INTO published_answers VALUES (?, ?, ?)", day, word)

    def stories(self) -> dict[tuple[int, str], str]:
        """Of the daily run's verdicts, by their day and time."""
        found = self.run("SELECT day, verdict_time, story FROM stories WHERE game = ?")
        return {(day, time): story for day, time, story in found}

    def add_story(self, day: int, time: str, story: str) -> None:
        self.run("INSERT OR REPLACE INTO stories VALUES (?, ?, ?, ?)", day, time, story)

    def seal_key(self, day: int, group: int | None) -> str:
        """The same at every run, and of no use in guessing another day's."""
        return hmac.digest(self._secret, f"seal {self.game.code} {group} {day}".encode(), "sha256").hex()[:32]

    def is_announced(self, day: int, service: str) -> bool:
        query = "SELECT 1 FROM announcements WHERE game = ? AND day = ? AND service = ?"
        return bool(self.run(query, day, service).fetchone())

    def claim_announcement(self, day: int, service: str) -> bool:
        return bool(self.run("INSERT OR IGNORE INTO announcements VALUES (?, ?, ?)", day, service).rowcount)

    def release_announcement(self, day: int, service: str) -> None:
        self.run("DELETE FROM announcements WHERE game = ? AND day = ? AND service = ?", day, service)


@contextmanager
def open_archive(path: Path, *, writing: bool = False, game: Game = ENGLISH) -> Iterator[Archive]:
    """With `writing`, an archive that cannot be written is refused at once."""
    with explained(path), closing(Database(path)) as database:
        if writing:
            with database.transaction():
                pass
        yield Archive(database, game)


def _share(day: int, rows: str, hard: int, player: str | None) -> Share:
    return Share(day, tuple(rows.split()), bool(hard), player or None)
