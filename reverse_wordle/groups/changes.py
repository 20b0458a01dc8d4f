"""The log of changes. Each entry holds the rows that one action edited, so that undo.py can take it back."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from harvest.names import visible
from reverse_wordle.archive.database import Database, now
from reverse_wordle.archive.store import Archive
from reverse_wordle.groups.tables import KINDS, Edit, GroupTables
from reverse_wordle.report.display import listed

_CHANGES_KEPT = 50
_MOST_NAMED = 5
# An answer is recorded for all the groups of a game, so each that was there at the time lists that change.
_OF_GROUP = """FROM changes WHERE (group_id = ?1 OR group_id IS NULL AND EXISTS (
    SELECT 1 FROM groups WHERE id = ?1 AND game = changes.game AND after_change < changes.id))"""


LogRows = list[tuple[object, ...]]  # as the table has them


class Change(NamedTuple):
    """Something that was done to a group, and can be taken back."""

    id: int
    time: str
    description: str


class LogEntry(NamedTuple):
    id: int
    time: str
    action: str
    whose: list[str]  # the players whom it names, so that forgetting them finds it
    is_bulk: bool  # it stays meaningful if some of its rows are erased, as an intake does
    made_group: bool
    undone: int | None  # grows with the time at which it was taken back

    @property
    def description(self) -> str:
        is_named = self.is_bulk and self.whose
        return f"{self.action}, by {listed(self.whose, _MOST_NAMED)}" if is_named else self.action

    def edits(self, database: Database) -> list[Edit]:
        (text,) = database.execute("SELECT edits FROM changes WHERE id = ?", [self.id]).fetchone()
        return list(map(Edit._make, json.loads(text)))


def entries(tables: GroupTables) -> list[LogEntry]:
    """Newest first, with those that were taken back."""
    columns = "id, time, description, whose, is_bulk, made_group, undone"
    found = tables.run(f"SELECT {columns} {_OF_GROUP} ORDER BY id DESC")
    return [LogEntry._make([*row[:3], json.loads(row[3]), *row[4:]]) for row in found]


def changes(tables: GroupTables) -> list[Change]:
    """Those that can be taken back, newest first."""
    standing = [each for each in entries(tables) if each.undone is None][:_CHANGES_KEPT]
    return [Change(each.id, each.time, each.description) for each in standing]


def log(
    owner: GroupTables | Archive,
    description: str,
    edits: list[Edit],
    whose: Iterable[str] = (),
    *,
    is_bulk: bool = False,
    made_group: bool = False,
) -> int:
    """Add an entry for a group, or for all of a game's. Returns its id. It ends the chance to redo others."""
    database = owner.database
    game, group = (owner.game_code, owner.id) if isinstance(owner, GroupTables) else (owner.game.code, None)
    database.execute("DELETE FROM groups WHERE is_undone")
    concerned = "game = ?1 AND (group_id = ?2 OR group_id IS NULL OR ?2 IS NULL)"
    database.execute(f"DELETE FROM changes WHERE undone AND {concerned}", [game, group])
    names = json.dumps(list(dict.fromkeys(whose)))
    values = group, game, now(), description, names, is_bulk, made_group, json.dumps(edits)
    added = database.execute("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, ?)", values)
    own = "FROM changes WHERE game = ?1 AND group_id IS ?2"
    newest = f"SELECT id {own} ORDER BY id DESC LIMIT ?3"
    database.execute(f"DELETE {own} AND id NOT IN ({newest})", [game, group, _CHANGES_KEPT])
    return added.lastrowid or 0


def rows_at_risk(tables: GroupTables) -> LogRows:
    """The log's rows that the next change may push out: those that were taken back, and the oldest."""
    oldest = "SELECT min(id) FROM changes WHERE group_id = ?1"
    return tables.run(f"SELECT * {_OF_GROUP} AND (undone OR id = ({oldest}))").fetchall()


def erase_from_log(tables: GroupTables, ids: Collection[int], names: Iterable[str], day: int | None) -> None:
    """Leave no trace of these rows, of these names or of this day."""
    tables.run("DELETE FROM changes WHERE group_id = ? AND undone")
    gone = set(map(visible, names))

    def is_erased(edit: Edit) -> bool:
        return any(
            row.get("id") in ids
            or visible(row.get("name") or row.get("value") or "") in gone
            or (day is not None and day in (row.get("day"), row.get("posted_day")))
            for row in edit.rows
        )

    for entry in entries(tables):
        edits = entry.edits(tables.database)
        whose = [each for each in entry.whose if visible(each) not in gone]
        kept = [edit for edit in edits if edit.table == "answers" or not is_erased(edit)]
        if (kept, whose) == (edits, entry.whose):
            continue
        if _does_something(kept) and (entry.is_bulk or whose == entry.whose):
            statement = "UPDATE changes SET edits = ?2, whose = ?3 WHERE id = ?1"
            tables.database.execute(statement, [entry.id, json.dumps(kept), json.dumps(whose)])
        else:
            tables.database.execute("DELETE FROM changes WHERE id = ?", [entry.id])


def _does_something(edits: Sequence[Edit]) -> bool:
    """New players, handles and verdicts only come along with a change."""
    return any(
        edit.table in ("group_games", "group_sightings", "answers") or (edit.table in KINDS and edit.before)
        for edit in edits
    )
