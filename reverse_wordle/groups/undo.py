"""Taking one change back, and doing it again. Both reverse an entry's edits, and log what that really did."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from harvest.errors import InputError, Note, excerpt
from harvest.names import visible
from reverse_wordle.groups.changes import LogEntry, changes, entries
from reverse_wordle.groups.ledger import ACCOUNT, KINDS, Edit, Ledger
from reverse_wordle.groups.storage import StoredGroup, changing_group


def undo(name: str, change: int | None = None) -> list[Note]:
    """Take back the change with this id, by default the newest. The first note's `description` says which."""
    with changing_group(name) as group:
        log, listed = entries(group), [each.id for each in changes(group)]
        if change is None and not listed:
            raise InputError(f"The group {excerpt(group.name)} has no change to take back.")
        entry = next((each for each in log if each.id == (listed[0] if change is None else change)), None)
        if entry is None:
            message = f"The group {excerpt(group.name)} has no change {change} to take back."
            raise InputError(message, "which change", group=group.name)
        if entry.undone:
            raise InputError(f"That has been taken back already: {entry.description}.")
        ledger = _flip(group, entry, log)
        notes = [Note(f"Took back: {entry.description}.", "undone", description=entry.description)]
        if entry.made_group and not (ledger.games or group.seals() or _has_bot(group)):
            group.run("UPDATE groups SET is_undone = 1 WHERE id = ?")
            notes.append(Note("That had made the group, so the group is gone too."))
        return notes


def redo(name: str) -> Note:
    """Do again what was last taken back, unless another change has been made since."""
    with changing_group(name, even_if_undone=True) as group:
        log = entries(group)
        entry = max((each for each in log if each.undone), key=lambda each: each.undone or 0, default=None)
        if entry is None:
            raise InputError(f"The group {excerpt(group.name)} has nothing to do again.")
        _flip(group, entry, log)
        group.run("UPDATE groups SET is_undone = 0 WHERE id = ?")
        note = f"Did again: {entry.description}."
        return Note(note, "changed", group=group.name, change=entry.id, description=entry.description)


def _flip(group: StoredGroup, entry: LogEntry, log: list[LogEntry]) -> Ledger:
    ledger, edits = Ledger.of(group).whole(), entry.edits(group.database)
    others = {each.id: each.edits(group.database) for each in log if each.id != entry.id and not each.undone}
    counted, waiting = _counted(ledger), _waiting(ledger)
    clashes = _reverse(ledger, edits)
    kept = _sweep(
        ledger, edits, _mentioned(edit for each in others.values() for edit in each), _has_bot(group)
    )
    clashes |= _broken(ledger)
    # A game that another one now keeps from counting would be lost by the way.
    rivals = set() if clashes else _rivals(ledger, _waiting(ledger) - waiting)
    touched = {_subject(edit): _columns(edit) for edit in [*ledger.edits(), *ledger.other_edits]}
    for later in (each for each in reversed(log) if each.id > entry.id and each.id in others):
        if not entry.undone and any(
            _subject(edit) in clashes | rivals or touched.get(_subject(edit), set()) & _columns(edit)
            for edit in others[later.id]
        ):
            message = f"That cannot be taken back alone. A later change is in the way: {later.description}."
            raise InputError(message, "in the way", group=group.name, change=later.id)
    if clashes:
        done = "done again" if entry.undone else "taken back"
        raise InputError(
            f"That cannot be {done}, as its players or games have changed since: {entry.description}."
        )
    left = _counted(ledger)
    for day in {day for number, day in counted.items() if left.get(number) != day}:
        query = "SELECT DISTINCT after_change FROM group_verdicts WHERE group_id = ? AND day = ?"
        ledger.other_edits[:0] = [
            Edit("group_verdicts", {"group_id": group.id, "day": day, "after_change": newest}, None)
            for (newest,) in group.run(query, day)
            if newest >= entry.id and not entry.undone  # such verdicts rest on grids that have just gone
        ]
    done_edits = json.dumps(ledger.save(group) + kept)
    undone = None if entry.undone else 1 + max(each.undone or 0 for each in log)
    statement = "UPDATE changes SET undone = ?, edits = ? WHERE id = ?"
    group.database.execute(statement, [undone, done_edits, entry.id])
    return ledger


def _reverse(ledger: Ledger, edits: list[Edit]) -> set[object]:
    """Restore what was edited or deleted. Returns the ids of the rows that have been edited again since."""
    clashes = set[object]()
    for edit in reversed(edits):
        table, before, after = edit
        if table not in KINDS:
            ledger.other_edits.append(Edit(table, after, before))
        elif before:
            now = ledger.get(KINDS[table], before["id"])
            if now is None and after in (None, before):
                ledger.put(KINDS[table](**before))
            elif now and after:
                if any(getattr(now, column) != after[column] for column in _columns(edit)):
                    clashes.add(now.id)
                ledger.put(now._replace(**{column: before[column] for column in _columns(edit)}))
    return clashes


def _sweep(ledger: Ledger, edits: list[Edit], needed: set[object], has_bot: bool) -> list[Edit]:
    """Delete what was added, unless it is in use. Returns edits that restore the games which stay."""
    added = {edit.after["id"] for edit in edits if edit.table in KINDS and edit.after and not edit.before}
    concerned, kept = _mentioned(edits), []
    for sighting in [each for each in ledger.sightings.values() if each.id in added]:
        ledger.drop(sighting)
    for game in [each for each in ledger.games.values() if each.id in concerned]:
        if not ledger.sightings_of(game):
            ledger.drop(game)
        elif any(each.message is not None for each in ledger.sightings_of(game)):  # the chat may delete it
            kept.append(Edit("group_games", game._asdict(), game._asdict()))
    handles = {each.handle for each in ledger.sightings.values()}
    in_use = {each.player for each in ledger.handles.values() if each.id in handles}
    in_use |= {game.player for game in ledger.games.values() if game.player}
    concerned |= {each.player for each in ledger.handles.values() if each.id in concerned}
    for player in [each for each in ledger.players.values() if each.id in concerned]:
        own = [each for each in ledger.handles.values() if each.player == player.id]
        # A bot may meet its chat's members at any time, and must find them as they were.
        is_member = has_bot and any(each.kind == ACCOUNT for each in own)
        if not own or not (player.id in in_use or player.id in needed or is_member):
            ledger.drop(player, *own)
        elif player.id not in added:
            for handle in own:
                if handle.id in added and handle.id not in handles | needed and handle.value != player.name:
                    ledger.drop(handle)
    return kept


def _broken(ledger: Ledger) -> set[int]:
    """The ids of rows that are missed, and of those that claim the same shown name or account."""
    found = {each.player for each in ledger.handles.values()} - ledger.players.keys()
    found |= {each.player for each in ledger.games.values() if each.player} - ledger.players.keys()
    found |= {each.game for each in ledger.sightings.values()} - ledger.games.keys()
    found |= {each.handle for each in ledger.sightings.values() if each.handle} - ledger.handles.keys()
    claims = [(visible(each.name), each.id) for each in ledger.players.values()]
    claims += [(each.value, each.player) for each in ledger.handles.values() if each.kind == ACCOUNT]
    first: dict[str, int] = {}
    for claim, player in claims:
        if first.setdefault(claim, player) != player:
            found |= {first[claim], player}
    return found


def _counted(ledger: Ledger) -> dict[int, int]:
    """The day of each game that counts."""
    return {game.id: day for day in ledger.days() for game in ledger.counted(day)}


def _waiting(ledger: Ledger) -> set[int]:
    """The games that do not count, because their player has another grid that day."""
    shares = {share._replace(hard=False) for share in ledger.shares().values()}
    present = (game for game in ledger.games.values() if game.rows and not game.is_removed)
    return {game.id for game in present if ledger.share_of(game)._replace(hard=False) not in shares}


def _rivals(ledger: Ledger, games: set[int]) -> set[object]:
    """The rows of these games, and of their players' other games on those days."""
    return {
        number
        for game in map(ledger.games.__getitem__, games)
        for rival in ledger.games_on(game.day)
        if not rival.is_removed and ledger.owner(rival) == ledger.owner(game)
        for number in [rival.id, *(each.id for each in ledger.sightings_of(rival))]
    }


def _mentioned(edits: Iterable[Edit]) -> set[object]:
    """The ids of the edited rows, and of those that they point to."""
    rows = (row for edit in edits if edit.table in KINDS for row in _rows(edit))
    return {row.get(column) for row in rows for column in ("id", "player", "game", "handle")} - {None}


def _rows(edit: Edit) -> Iterator[dict[str, Any]]:
    return filter(None, [edit.before, edit.after])


def _subject(edit: Edit) -> object:
    """What two changes must not both have edited: a row, or a day's answer."""
    row = next(_rows(edit))
    return row["id"] if edit.table in KINDS else ("answer", row["day"]) if edit.table == "answers" else None


def _columns(edit: Edit) -> set[str]:
    if edit.before and edit.after:
        return {column for column, value in edit.before.items() if edit.after[column] != value}
    return set() if _subject(edit) is None else set(next(_rows(edit)))


def _has_bot(group: StoredGroup) -> bool:
    return bool(group.run("SELECT 1 FROM channels WHERE group_id = ?").fetchone())
