"""A group's undo log. Each entry holds the rows that one change removed and added, in every table."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from reverse_wordle.archive.forgotten import keep_away
from reverse_wordle.archive.groups import StoredGroup
from reverse_wordle.archive.values import now

_CHANGES_KEPT = 50
_TABLES = ["group_shares", "group_aliases", "group_dropped", "group_answers", "group_verdicts", "group_seals"]
_TABLES += ["group_words", "channel_shares", "channel_members"]
Row = dict[str, Any]  # by column, with its "rowid" and its "table"


class Change(NamedTuple):
    """Something that was done to a group, and can be taken back."""

    id: int
    time: str
    description: str


@dataclass
class Draft:
    """The entry for a change that is under way."""

    description: str
    is_bulk: bool = False  # it stays meaningful if some of its rows are erased, as an intake does
    made_group: bool = False


@contextmanager
def undoable(group: StoredGroup, draft: Draft) -> Iterator[Draft]:
    """Make the block one transaction, and log what it changed. Verdicts alone are no change."""
    with group.transaction():
        before, was_simulated = _rows(group), group.is_simulated
        yield draft
        after = _rows(group)
        removed, added = (
            [one[key] for key in one if key not in other] for one, other in [(before, after), (after, before)]
        )
        if not draft.made_group and all(row["table"] == "group_verdicts" for row in removed + added):
            return
        days = {row["day"] for row in added if row["table"] == "group_shares"}
        verdicts = [row["day"] for row in before.values() if row["table"] == "group_verdicts"]
        undo = {
            "verdicts": Counter(day for day in verdicts if day in days),
            "removed": removed,
            "added": added,
            "was_simulated": was_simulated,
            **vars(draft),
        }
        group.run(
            "INSERT INTO group_changes VALUES (NULL, ?, ?, ?, ?)", now(), draft.description, json.dumps(undo)
        )
        newest = "SELECT id FROM group_changes WHERE group_id = ?1 ORDER BY id DESC LIMIT ?2"
        group.run(f"DELETE FROM group_changes WHERE group_id = ?1 AND id NOT IN ({newest})", _CHANGES_KEPT)


def changes(group: StoredGroup) -> list[Change]:
    """Newest first."""
    found = group.run("SELECT id, time, description FROM group_changes WHERE group_id = ? ORDER BY id DESC")
    return list(map(Change._make, found))


def undo(group: StoredGroup, change: Change) -> None:
    """Take back the newest change. A group that it made goes too, unless cards or a bot rely on it."""
    (text,) = group.run("SELECT undo FROM group_changes WHERE group_id = ? AND id = ?", change.id).fetchone()
    entry, grids = json.loads(text), Counter(share.day for share in group.shares())
    for row in entry["added"]:
        columns = _columns(row)
        same = " AND ".join(f"{name} IS ?" for name in ["group_id", *columns])
        one = f"SELECT max(rowid) FROM {row['table']} WHERE {same}"
        group.run(f"DELETE FROM {row['table']} WHERE rowid = ({one})", *columns.values())
    for row in entry["removed"]:
        # Shares are listed in the order of their rowids, so a row takes its old one if that is free.
        columns = _columns(row)
        insert = f"INSERT OR IGNORE INTO {row['table']} (group_id, rowid, {', '.join(columns)})"
        for rowid in (row["rowid"], None):
            if group.run(f"{insert} VALUES (?, ?{', ?' * len(columns)})", rowid, *columns.values()).rowcount:
                break
    left = Counter(share.day for share in group.shares())
    for day in grids - left:  # verdicts since the change rest on grids that have just gone
        of_day = "FROM group_verdicts WHERE group_id = ?1 AND day = ?2"
        earlier = f"SELECT rowid {of_day} ORDER BY rowid LIMIT ?3"
        group.run(f"DELETE {of_day} AND rowid NOT IN ({earlier})", day, entry["verdicts"].get(str(day), 0))
    group.run("UPDATE groups SET simulated = ?2 WHERE id = ?1", entry["was_simulated"])
    group.run("DELETE FROM group_changes WHERE group_id = ? AND id = ?", change.id)
    is_followed = group.run("SELECT 1 FROM channels WHERE group_id = ?").fetchone()
    if entry["made_group"] and not (left or group.seals() or is_followed):
        group.delete()


def forget_player(group: StoredGroup, player: str, *, keeps_away: bool = True) -> int:
    """Erase a player under all their names, from the undo log too. Returns how many shares went."""
    names = {player, *(alias for alias, name in group.aliases().items() if name == player)}
    games = {(share.day, " ".join(share.rows)) for share in group.shares() if share.player == player}

    def is_theirs(row: Row) -> bool:
        is_unnamed = row.get("player") is None and (row.get("day"), row.get("rows")) in games
        return is_unnamed or row.get("player") in names or row.get("alias") in names

    with group.transaction():
        _erase(group, is_theirs)
        keep_away(group, names if keeps_away else ())
        return group.erase_player(player)


def forget_day(group: StoredGroup, day: int) -> int:
    """Erase a day, from the undo log too. Returns how many shares went."""
    with group.transaction():
        _erase(group, lambda row: row.get("day") == day)
        return group.erase_day(day)


def _erase(group: StoredGroup, is_erased: Callable[[Row], bool]) -> None:
    for number, text in group.run("SELECT id, undo FROM group_changes WHERE group_id = ?").fetchall():
        entry = json.loads(text)
        kept = {side: [row for row in entry[side] if not is_erased(row)] for side in ("removed", "added")}
        if entry | kept == entry:
            continue
        left = [row for rows in kept.values() for row in rows if row["table"] != "group_verdicts"]
        # An intake or a rename can be undone for the rows that are left, but half of a correction cannot.
        if left and (entry["is_bulk"] or any(row["table"] == "group_aliases" for row in left)):
            statement = "UPDATE group_changes SET undo = ?3 WHERE group_id = ?1 AND id = ?2"
            group.run(statement, number, json.dumps(entry | kept))
        else:
            group.run("DELETE FROM group_changes WHERE group_id = ? AND id = ?", number)


def _rows(group: StoredGroup) -> dict[tuple[object, ...], Row]:
    rows: dict[tuple[object, ...], Row] = {}
    for table in _TABLES:
        found = group.run(f"SELECT rowid, * FROM {table} WHERE group_id = ? ORDER BY rowid")
        names = ["table", *(column[0] for column in found.description)]
        rows |= {(table, *values): dict(zip(names, (table, *values), strict=True)) for values in found}
    return rows


def _columns(row: Row) -> Row:
    return {name: value for name, value in row.items() if name not in ("table", "rowid", "group_id")}
