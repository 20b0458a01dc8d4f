"""A track record's verdicts. The daily run has one table of them, and the groups another."""

import sqlite3
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from reverse_wordle.archive.database import transaction
from reverse_wordle.archive.values import now


class StoredVerdict(NamedTuple):
    day: int
    time: str
    word: str | None
    probability: float | None
    status: str
    grids: int
    afterwards: bool = False  # it was worked out on a later day, from an import
    in_totals: bool = True  # the day's answer had not been recorded by then


_COLUMNS = ", ".join(StoredVerdict._fields)


class VerdictTable:
    """The rows of `table` whose `column` holds `key`."""

    def __init__(self, connection: sqlite3.Connection, table: str, column: str, key: int | str) -> None:
        self._db, self._table, self._column, self._key = connection, table, column, key

    def run(self, statement: str, *values: Any) -> sqlite3.Cursor:
        """Run a statement whose first parameter is the key: a group's id, or a game's code."""
        return self._db.execute(statement, (self._key, *values))

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self._db)

    def verdicts(self) -> list[StoredVerdict]:
        """Oldest first."""
        found = self.run(
            f"SELECT {_COLUMNS} FROM {self._table} WHERE {self._column} = ? ORDER BY day, time, rowid"
        )
        return [StoredVerdict._make([*each[:-2], *map(bool, each[-2:])]) for each in found]

    def add_verdict(
        self, day: int, word: str | None, probability: float | None, status: str, grids: int, **marks: bool
    ) -> None:
        """Append a verdict, unless it repeats the day's last one."""
        verdict = StoredVerdict(day, now(), word, probability, status, grids, **marks)
        query = (
            f"SELECT word, probability, status, grids FROM {self._table} WHERE {self._column} = ? AND day = ?"
        )
        with transaction(self._db):
            if self.run(f"{query} ORDER BY time DESC, rowid DESC", day).fetchone() != verdict[2:6]:
                self.restore_verdict(verdict)

    def restore_verdict(self, verdict: StoredVerdict) -> None:
        self.run(
            f"INSERT INTO {self._table} ({self._column}, {_COLUMNS}) VALUES (?{', ?' * len(verdict)})",
            *verdict,
        )
