"""The step to format 9, in which players and games got ids. It knows both formats' tables, and no other code.

A group's present rows are converted first. Its undo log is then gone through from the newest entry back:
each entry is undone on the new rows in memory, and what that changed is the new entry.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from sqlite3 import Connection
from typing import Any

from harvest.errors import printable
from harvest.names import plain_name, visible
from harvest.share import Share

Row = dict[str, Any]
_GAMES = ("group_shares", "group_dropped")  # the old tables of the games that count, and of the removed ones
_OF_BOTS = ("channel_shares", "channel_members", "channel_ignored")
_GONE = (*_GAMES, "group_aliases", "group_words", "group_changes", *_OF_BOTS)
_UNCHANGED = ("group_answers", "group_seals", "group_verdicts")


def give_ids(connection: Connection) -> None:
    ids = count(1)
    groups = connection.execute("SELECT id, name, game, simulated FROM groups").fetchall()
    for number, name, game, is_simulated in groups:
        service = name.partition("-")[0]  # if it is a bot's group
        _Conversion(connection, number, ids).run(service, game, bool(is_simulated))
    connection.execute("INSERT INTO serial VALUES (?)", [next(ids)])
    for table in _GONE:
        connection.execute(f"DROP TABLE {table}")


class _Conversion:
    """One group. Players are looked up by the names that the old rows give them."""

    def __init__(self, connection: Connection, group: int, ids: Iterator[int]) -> None:
        self._db, self._group, self._ids = connection, group, ids
        self._rows: dict[int, tuple[str, Row]] = {}
        self._earlier: dict[int, tuple[str, Row | None]] = {}  # as they were before the entry in hand
        self._players: dict[str, int] = {}  # ids, by old name
        self._handles: dict[str, int] = {}  # ids, by value
        self._games = defaultdict[object, list[int]](list)  # ids, by day and grid
        self._sightings = defaultdict[int, list[int]](list)  # ids, by game
        self._words = {_whose(row): row["words"] for row in self._old("group_words")}

    def run(self, service: str, game: str, is_simulated: bool) -> None:
        log = [row | json.loads(row["undo"]) for row in self._old("group_changes")]
        self._convert(service, log, is_simulated)
        for number, (table, row) in self._rows.items():
            self._insert(table, {"id": number, **row})
        self._date_verdicts(log)
        for entry in reversed(log):
            rows = entry["removed"] + entry["added"]
            names = {row.get(column) for row in rows for column in ("player", "alias")} - {None}
            kept = {key: entry[key] for key in ("id", "time", "description", "is_bulk", "made_group")}
            whose = json.dumps([] if entry["is_bulk"] else sorted(names))
            edits = json.dumps(self._edits(entry))
            self._insert("changes", kept | {"game": game, "whose": whose, "edits": edits})

    def _convert(self, service: str, log: list[Row], is_simulated: bool) -> None:
        real_until = max((at for at, entry in enumerate(log) if not entry["was_simulated"]), default=None)
        since = _added_grids(log[real_until:])
        games: dict[object, int] = {}
        for table in _GAMES:
            for row in self._old(table):
                is_made_up = is_simulated and (real_until is None or _grid(row) in since)
                number = self._new_game(row, is_removed=table == "group_dropped", is_simulated=is_made_up)
                games.setdefault(_whose(row), number)
        for row in self._old("group_aliases"):
            self._point(row["alias"], row["player"])
        accounts = {}
        for row in self._old("channel_members"):
            accounts[row["player"]] = self._point(_account(service, row["member"]), row["player"], "account")
        imported = _added_grids([entry for entry in log if entry["is_bulk"]])
        for row in self._old("channel_shares"):
            if _whose(row) not in games:  # a second grid, or a copy
                copied = None if row["player"] else next(iter(self._games[_grid(row)]), None)
                games[_whose(row)] = copied or self._new_game(row, is_imported=False)
            number = games[_whose(row)]
            is_bots = not self._row(number)["is_removed"] and _grid(row) not in imported
            if is_bots and (row["player"] or not self._poster(number)):
                self._unimport(number)
            handle = accounts.get(row["player"]) or self._handle(row["player"])
            self._sight(number, handle, row["message"])
        for row in self._old("channel_ignored"):
            mark = row["avatar"] or _account(service, row["member"])
            self._insert("group_forgotten", {"salt": row["member"].removeprefix("p-"), "mark": mark})

    def _date_verdicts(self, log: list[Row]) -> None:
        """An old entry says how many verdicts each of its days had before it."""
        by_day = defaultdict(list)
        for row in self._old("group_verdicts"):
            by_day[row["day"]].append(row["rowid"])
        for entry in log:
            for day in {row["day"] for row in _of(entry["added"], "group_shares")}:
                for rowid in by_day[day][entry["verdicts"].get(str(day), 0) :]:
                    statement = "UPDATE group_verdicts SET after_change = ? WHERE rowid = ?"
                    self._db.execute(statement, (entry["id"], rowid))

    def _edits(self, entry: Row) -> list[tuple[str, Row | None, Row | None]]:
        self._earlier = {}
        removed = entry["removed"]
        added = entry["added"]
        found = [(row, self._find(row)) for row in _of(added, *_GAMES)]
        worded = [self._find(row | {"table": "group_shares"}) for row in _of(added, "group_words")]
        for number in filter(None, worded):
            self._set(number, words=None)
        for row in _of(added, "group_words"):
            self._words.pop(_whose(row), None)
        self._words |= {_whose(row): row["words"] for row in _of(removed, "group_words")}
        self._undo_names(entry)
        self._undo_games(found, removed, entry["is_bulk"])
        for row in _of(removed, "group_words"):
            if game := self._find(row | {"table": "group_shares"}):
                self._set(game, words=row["words"])
        edits: list[tuple[str, Row | None, Row | None]] = []
        for number, (table, after) in self._earlier.items():
            before = self._row(number) or None
            if before != after:
                edits.append((table, before and {"id": number, **before}, after and {"id": number, **after}))
        for row in _of(added, *_UNCHANGED):
            columns = {key: row[key] for key in row if key not in ("table", "rowid")}
            edits.append((row["table"], None, columns))
        return edits

    def _undo_names(self, entry: Row) -> None:
        before = {row["alias"]: row["player"] for row in _of(entry["removed"], "group_aliases")}
        after = {row["alias"]: row["player"] for row in _of(entry["added"], "group_aliases")}
        for old, new in ((old, new) for old, new in after.items() if old not in before):
            if entry["description"].startswith("Renamed") and new in self._players:
                self._players[old] = self._players.pop(new)
                self._set(self._players[old], name=_shown(old))
                self._drop(None if new in before else self._handles.pop(new, None))
            elif any(row.get("player") == old for row in entry["removed"]):
                self._point(old, old)
            else:
                self._drop(self._handles.pop(old, None))
        for alias, player in before.items():
            self._point(alias, player)
        for row in _of(entry["removed"], "channel_members"):
            for value in [each for each in self._handles if each.endswith(_account("", row["member"]))]:
                self._point(value, row["player"], "account")

    def _undo_games(self, found: list[tuple[Row, int | None]], removed: list[Row], is_bulk: bool) -> None:
        gone = {(row["table"], row["rowid"]): row for row in _of(removed, *_GAMES)}
        for row, number in ((row, number) for row, number in found if number):
            place = row["table"], row["rowid"]
            old = gone.get(place)
            if old and (not is_bulk or _grid(old) == _grid(row)):  # in bulk, a rowid may have been used again
                self._set(number, **self._columns(gone.pop(place)))
                self._games[_grid(old)].append(number)
                for each in self._sightings[number]:
                    if self._handle_of(each).get("kind") != "account":
                        self._set(each, handle=self._handle(old["player"]))
            else:
                self._unimport(number)
                self._drop(None if self._sightings[number] else number)
        for row in gone.values():
            self._new_game(row, is_removed=row["table"] == "group_dropped")

    def _find(self, row: Row) -> int | None:
        """The game of an old row. Of equal nameless ones, each call gives another."""
        wanted = _grid(row), row["table"] == "group_dropped", self._players.get(row["player"])
        for number in reversed(self._games[_grid(row)]):
            game = self._row(number)
            if game and (_grid(game), game["is_removed"], self._poster(number)) == wanted:
                if not row["player"]:
                    self._games[_grid(row)].remove(number)
                return number
        return None

    def _row(self, number: int) -> Row:
        """Empty if there is no such row."""
        return self._rows[number][1] if number in self._rows else {}

    def _handle_of(self, sighting: int) -> Row:
        return self._row(self._row(sighting)["handle"])

    def _poster(self, game: int) -> int | None:
        handles = map(self._handle_of, self._sightings[game])
        return next((handle["player"] for handle in handles if handle), None)

    def _new_game(
        self, row: Row, *, is_removed: bool = False, is_simulated: bool = False, is_imported: bool = True
    ) -> int:
        flags = {"player": None, "is_removed": is_removed, "is_simulated": is_simulated}
        number = self._new("group_games", self._columns(row) | flags)
        self._games[_grid(row)].append(number)
        if is_imported:
            self._sight(number, self._handle(row["player"]), None)
        return number

    def _columns(self, row: Row) -> Row:
        day, rows = _grid(row)
        score = Share(day, tuple(rows.split())).score
        played = {"day": day, "rows": rows, "hard": row["hard"], "score": score}
        return played | {"posted_day": day, "posted_rows": rows, "words": self._words.get(_whose(row))}

    def _sight(self, game: int, handle: int | None, message: int | None) -> None:
        row = {"game": game, "handle": handle, "message": message, "time": None}
        self._sightings[game].append(self._new("group_sightings", row))

    def _unimport(self, game: int) -> None:
        for each in [each for each in self._sightings[game] if self._row(each)["message"] is None]:
            self._sightings[game].remove(each)
            self._drop(each)

    def _handle(self, name: str | None) -> int | None:
        return self._point(name, name) if name else None

    def _point(self, value: str, name: str, kind: str = "name") -> int:
        """The handle with this value, which from now on is that player's."""
        if name not in self._players:
            # Names that differed only by invisible marks could not be told apart in typing.
            taken = {visible(self._row(each)["name"]) for each in self._players.values()}
            choices = (_shown(name) if number == 1 else f"{_shown(name)} ({number})" for number in count(1))
            shown = next(each for each in choices if visible(each) not in taken)
            self._players[name] = self._new("group_players", {"name": shown})
            self._point(name, name)
        if value not in self._handles:
            row = {"player": 0, "kind": kind, "value": _shown(value)}
            self._handles[value] = self._new("group_handles", row)
        self._set(self._handles[value], player=self._players[name])
        return self._handles[value]

    def _new(self, table: str, row: Row) -> int:
        number = next(self._ids)
        self._earlier[number] = table, None
        self._rows[number] = table, row
        return number

    def _set(self, number: int, **columns: object) -> None:
        table, row = self._rows[number]
        self._earlier.setdefault(number, (table, row))
        self._rows[number] = table, row | columns

    def _drop(self, number: int | None) -> None:
        if number:
            self._earlier.setdefault(number, self._rows.pop(number))

    def _old(self, table: str) -> list[Row]:
        query = f"SELECT rowid AS rowid, * FROM {table} WHERE group_id = ? ORDER BY rowid"
        found = self._db.execute(query, [self._group])
        columns = [each[0] for each in found.description]
        return [dict(zip(columns, values, strict=True)) for values in found]

    def _insert(self, table: str, row: Row) -> None:
        columns = f"(group_id, {', '.join(row)}) VALUES (?{', ?' * len(row)})"
        self._db.execute(f"INSERT OR IGNORE INTO {table} {columns}", [self._group, *row.values()])


def _of(rows: list[Row], *tables: str) -> list[Row]:
    return [row for row in rows if row["table"] in tables]


def _added_grids(log: list[Row]) -> set[tuple[int, str]]:
    return {_grid(row) for entry in log for row in _of(entry["added"], "group_shares")}


def _grid(row: Row) -> tuple[int, str]:
    return row["day"], row["rows"]


def _whose(row: Row) -> tuple[int, str, str | None]:
    return row["day"], row["rows"], row["player"]


def _shown(name: str) -> str:
    return plain_name(printable(name)) if visible(name) else "Somebody"


def _account(service: str, member: str) -> str:
    """A member's pseudonym was made with the archive's own key."""
    return f"{service} archive {member.removeprefix('p-')}"
