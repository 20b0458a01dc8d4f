"""A track record's verdicts. The daily run has one table of them, and the groups another."""

import sqlite3
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from reverse_wordle.archive.database import Database, now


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

    def verdicts(self) -> list[StoredVerdict]:
        """Oldest first."""
        found = self.run(
            f"SELECT {_COLUMNS} FROM {self._table} WHERE {self._column} = ? ORDER BY day, time, rowid"
        )
        return [StoredVerdict._make([*each[:-2], *map(bool, each[-2:])]) for each in found]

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
        query = (
            f"SELECT word, probability, status, grids FROM {self._table} WHERE {self._column} = ? AND day = ?"
        )
        with self.database.transaction():
            if self.run(f"{query} ORDER BY time DESC, rowid DESC", day).fetchone() != verdict[2:6]:
                self._insert(verdict)

    def _insert(self, verdict: StoredVerdict) -> None:
        self.run(
            f"INSERT INTO {self._table} ({self._column}, {_COLUMNS}) VALUES (?{', ?' * len(verdict)})",
            *verdict,
        )
