"""Taking one change back, and doing it again. Both reverse an entry's edits, and log what that really did."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from harvest.errors import InputError, Note
from harvest.names import visible
from harvest.share import Share
from reverse_wordle.groups.changes import LogEntry, LogRows, changes, entries
from reverse_wordle.groups.storage import changing_group
from reverse_wordle.groups.tables import ACCOUNT, KINDS, Edit, GroupTables


def undo(name: str, change: int | None = None) -> tuple[str, list[Note]]:
    """Take back the change with this id, by default the newest. Returns its description, and notes."""
    with changing_group(name) as tables:
        standing = changes(tables)
        if change is None and not standing:
            raise InputError(f"{tables.title} has no change to take back.")
        entry = _entry(tables, standing[0].id if change is None else change, "take back")
        if entry.undone:
            raise InputError(f"That has been taken back already: {entry.description}.")
        _flip(tables, entry)
        notes = [Note(f"Took back: {entry.description}.", "undone", group=tables.name, change=entry.id)]
        if _is_gone_with(entry, tables):
            tables.run("UPDATE groups SET is_undone = 1 WHERE id = ?")
            notes.append(Note("That had made the group, so the group is gone too."))
        return entry.description, notes


def redo(name: str, change: int | None = None) -> tuple[str, list[Note]]:
    """Do again the change with this id, by default the last that was taken back. A new change ends that."""
    with changing_group(name, even_if_undone=True) as tables:
        undone = {each.undone: each.id for each in entries(tables) if each.undone}
        if change is None and not undone:
            raise InputError(f"{tables.title} has nothing to do again.")
        entry = _entry(tables, undone[max(undone)] if change is None else change, "do again")
        if not entry.undone:
            raise InputError(f"That is in force already: {entry.description}.")
        _flip(tables, entry)
        tables.run("UPDATE groups SET is_undone = 0 WHERE id = ?")
        note = Note(f"Did again: {entry.description}.", "changed", group=tables.name, change=entry.id)
        return entry.description, [note]


def discard(name: str, change: int, pushed_out: LogRows) -> None:
    """Take back a change as if it had never been made, and give the log back the rows that it lost."""
    with changing_group(name) as tables:
        entry = _entry(tables, change, "take back")
        if not entry.undone:
            _flip(tables, entry)
        tables.database.execute("DELETE FROM changes WHERE id = ?", [change])
        for row in pushed_out:
            tables.database.execute(f"INSERT OR IGNORE INTO changes VALUES (?{', ?' * (len(row) - 1)})", row)
        if _is_gone_with(entry, tables):
            tables.delete()


def _entry(tables: GroupTables, change: int, purpose: str) -> LogEntry:
    if entry := next((each for each in entries(tables) if each.id == change), None):
        return entry
    message = f"{tables.title} has no change {change} to {purpose}."
    raise InputError(Note(message, "which change" if purpose == "take back" else None, group=tables.name))


def _is_gone_with(entry: LogEntry, tables: GroupTables) -> bool:
    return entry.made_group and not (tables.claims or tables.seals() or _has_bot(tables))


def _flip(tables: GroupTables, entry: LogEntry) -> None:
    """Reverse the entry's edits, and keep in it those that would reverse that in turn."""
    log = entries(tables)
    edits = entry.edits(tables.database)
    others = {each.id: each.edits(tables.database) for each in log if each.id != entry.id and not each.undone}
    before = _grids(tables)
    clashes = _reverse(tables, edits)
    kept = _sweep(tables, edits, _mentioned(chain(*others.values())))
    clashes |= _broken(tables)
    touched = {_subject(edit): _columns(edit) for edit in [*tables.edits(), *tables.other_edits]}

    def is_in_the_way(edit: Edit) -> bool:
        return _subject(edit) in clashes or bool(touched.get(_subject(edit), set()) & _columns(edit))

    for later in reversed(log):
        if not entry.undone and later.id > entry.id and any(map(is_in_the_way, others.get(later.id, ()))):
            message = f"That cannot be taken back alone. A later change is in the way: {later.description}."
            raise InputError(Note(message, "in the way", group=tables.name, change=later.id))
    if clashes:
        refusal = "That cannot be done again" if entry.undone else "That cannot be taken back"
        raise InputError(f"{refusal}, as its players or games have changed since: {entry.description}.")
    if not entry.undone:
        after = _grids(tables)
        for day in before:
            if before[day] != after.get(day):
                _drop_verdicts(tables, day, since=entry.id)
    done = json.dumps(tables.save() + kept)
    undone = None if entry.undone else 1 + max(each.undone or 0 for each in log)
    tables.database.execute("UPDATE changes SET undone = ?, edits = ? WHERE id = ?", [undone, done, entry.id])


def _drop_verdicts(tables: GroupTables, day: int | None, since: int) -> None:
    """Those that came after this change, as they rest on grids that it brought."""
    query = "SELECT DISTINCT after_change FROM group_verdicts WHERE group_id = ? AND day = ?"
    tables.other_edits[:0] = [
        Edit("group_verdicts", {"group_id": tables.id, "day": day, "after_change": change}, None)
        for (change,) in tables.run(query, day)
        if change >= since
    ]


def _grids(tables: GroupTables) -> dict[int | None, Counter[tuple[Share, int | None]]]:
    """Each day's, with their players' ids, since a new name changes no verdict."""
    ids = {player.name: player.id for player in tables.players.values()}
    return {
        day: Counter((each._replace(player=None), ids.get(each.player or "")) for each in picked.shares)
        for day, picked in tables.picks().items()
    }


def _reverse(tables: GroupTables, edits: list[Edit]) -> set[object]:
    """Restore what was edited or deleted. Returns the ids of the rows that have been edited again since."""
    clashes = set[object]()
    for edit in reversed(edits):
        table, before, after = edit
        if table not in KINDS:
            tables.other_edits.append(Edit(table, after, before))
        elif before:
            now = tables.get(KINDS[table], before["id"])
            if now is None and after in (None, before):
                tables.put(KINDS[table](**before))
            elif now and after:
                if any(getattr(now, column) != after[column] for column in _columns(edit)):
                    clashes.add(now.id)
                tables.put(now._replace(**{column: before[column] for column in _columns(edit)}))
    return clashes


def _sweep(tables: GroupTables, edits: list[Edit], needed: set[object]) -> list[Edit]:
    """Delete what was added, unless it is in use. Returns edits that restore the claims which stay."""
    added = {edit.after["id"] for edit in edits if edit.table in KINDS and edit.after and not edit.before}
    tables.drop(*(each for each in tables.sightings.values() if each.id in added))
    concerned = _mentioned(edits)
    kept = []
    for claim in [each for each in tables.claims.values() if each.id in concerned]:
        if tables.sightings_of(claim):  # those may be gone by the time that this is done again
            kept.append(Edit("group_games", claim._asdict(), claim._asdict()))
        else:
            tables.drop(claim)
    handles = {each.handle for each in tables.sightings.values()}
    in_use = {each.player for each in tables.handles.values() if each.id in handles}
    in_use |= {claim.player for claim in tables.claims.values() if claim.player}
    concerned |= {each.player for each in tables.handles.values() if each.id in concerned}
    for player in [each for each in tables.players.values() if each.id in concerned]:
        own = [each for each in tables.handles.values() if each.player == player.id]
        # A bot may meet its chat's members at any time, and must find them as they were.
        is_member = any(each.kind == ACCOUNT for each in own) and _has_bot(tables)
        if not own or not (player.id in in_use or player.id in needed or is_member):
            tables.drop(player, *own)
        elif player.id not in added:
            for handle in own:
                if handle.id in added and handle.id not in handles | needed and handle.value != player.name:
                    tables.drop(handle)
    return kept


def _broken(tables: GroupTables) -> set[int]:
    """The ids of rows that are missed, and of players with the same shown name or account."""
    found = {each.player for each in tables.handles.values()} - tables.players.keys()
    found |= {each.player for each in tables.claims.values() if each.player} - tables.players.keys()
    found |= {each.game for each in tables.sightings.values()} - tables.claims.keys()
    found |= {each.handle for each in tables.sightings.values() if each.handle} - tables.handles.keys()
    unique = [(visible(each.name), each.id) for each in tables.players.values()]
    unique += [(each.value, each.player) for each in tables.handles.values() if each.kind == ACCOUNT]
    holders: dict[str, int] = {}
    for value, player in unique:
        if holders.setdefault(value, player) != player:
            found |= {holders[value], player}
    return found


def _mentioned(edits: Iterable[Edit]) -> set[object]:
    """The ids of the edited rows, and of those that they point to."""
    rows = (row for edit in edits if edit.table in KINDS for row in edit.rows)
    return {row.get(column) for row in rows for column in ("id", "player", "game", "handle")} - {None}


def _subject(edit: Edit) -> object:
    """What two changes must not both have edited: a row, or a day's answer."""
    if edit.table in KINDS:
        return edit.rows[0]["id"]
    return ("answer", edit.rows[0]["day"]) if edit.table == "answers" else None


def _columns(edit: Edit) -> set[str]:
    if edit.before and edit.after:
        return {column for column, value in edit.before.items() if edit.after[column] != value}
    return set() if _subject(edit) is None else set(edit.rows[0])


def _has_bot(tables: GroupTables) -> bool:
    return bool(tables.run("SELECT 1 FROM channels WHERE group_id = ?").fetchone())
