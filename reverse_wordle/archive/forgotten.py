"""The players whom a group forgot, so that the next export does not bring them back.

Only salted hashes of their names are kept, with one salt for all the names of a player. An avatar's name is a
coarse fingerprint that must be compared by nearness, so it is kept as it is.
"""

import hashlib
import secrets
from collections.abc import Iterable

from harvest.pictures.avatars import is_avatar
from reverse_wordle.archive.groups import StoredGroup


def marks(group: StoredGroup) -> list[tuple[str, str]]:
    """Each salt with a name's hash."""
    return group.run("SELECT salt, mark FROM group_forgotten WHERE group_id = ? ORDER BY rowid").fetchall()


def add_marks(group: StoredGroup, new: Iterable[tuple[str, str]]) -> None:
    for pair in new:
        group.run("INSERT OR IGNORE INTO group_forgotten VALUES (?, ?, ?)", *pair)


def keep_away(group: StoredGroup, names: Iterable[str], salt: str | None = None) -> None:
    salt = salt or secrets.token_hex(8)
    add_marks(group, ((salt, _mark(salt, name)) for name in names))


def salts_of(name: str, pairs: list[tuple[str, str]]) -> set[str]:
    """Empty unless the name is that of a forgotten player."""
    return {salt for salt, mark in pairs if mark == _mark(salt, name)}


def ask_back(group: StoredGroup, name: str) -> bool:
    """Let a player in again, under all their names. Returns whether they had been forgotten."""
    for salt in (salts := salts_of(name, marks(group))):
        group.run("DELETE FROM group_forgotten WHERE group_id = ? AND salt = ?", salt)
    return bool(salts)


def _mark(salt: str, name: str) -> str:
    text = f"{salt}:{name.casefold()}".encode(errors="replace")
    return name if is_avatar(name) else hashlib.sha256(text).hexdigest()[:32]
