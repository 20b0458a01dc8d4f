"""What a group has learnt, as the archive keeps it."""

from reverse_wordle.engine.learning.checkpoints import OPTIONS_DIGITS, Checkpoint
from reverse_wordle.groups.storage import StoredGroup


class StoredCheckpoints:
    def __init__(self, group: StoredGroup) -> None:
        self._group = group

    def stored_keys(self) -> set[str]:
        return {key for (key,) in self._group.run("SELECT key FROM group_checkpoints WHERE group_id = ?")}

    def load(self, key: str) -> bytes:
        query = "SELECT saved FROM group_checkpoints WHERE group_id = ? AND key = ?"
        found = self._group.run(query, key).fetchone()
        return bytes(found[0]) if found else b""

    def add(self, new: Checkpoint) -> None:
        """It replaces the earlier ones that it does not list. Those of one other set of options stay."""
        run = self._group.run
        found = run(
            "SELECT key, day FROM group_checkpoints WHERE group_id = ? ORDER BY rowid DESC"
        ).fetchall()
        options = list(dict.fromkeys(key[:OPTIONS_DIGITS] for key, _ in [(new.key, 0), *found]))
        for key, day in found:
            age = options.index(key[:OPTIONS_DIGITS])
            if age > 1 or (age == 0 and day <= new.day and key not in new.kept):
                run("DELETE FROM group_checkpoints WHERE group_id = ? AND key = ?", key)
        run("INSERT OR REPLACE INTO group_checkpoints VALUES (?, ?, ?, ?)", *new[:3])
