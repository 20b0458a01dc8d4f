"""Opening the archive's SQLite file: bringing it up to date, and refusing what must not be touched."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from harvest.errors import InputError
from reverse_wordle.archive.migrations import MIGRATIONS, migrate

APPLICATION_ID = 0x52574C45  # "RWLE"
_BUSY_SECONDS = 120
_OWNER_ONLY = 0o600
_CHECKED_BYTES = 20_000_000  # a larger file is searched for damage only before it is written
# Files that this process found undamaged, as it left them. A bot opens its archive for every message.
_SOUND: dict[Path, tuple[int, int, int]] = {}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def storable(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair


class Database:
    """The archive at its current version. Nothing is created or written before the first transaction."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._may_write = False
        self._is_sound = path.exists() and _SOUND.get(path) == _signature(path)
        self._connect(writing=False)

    def execute(self, statement: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        return self.connection.execute(statement, values)

    def insert(self, table: str, row: Mapping[str, object], on_conflict: str = "ABORT") -> sqlite3.Cursor:
        columns = f"({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.execute(f"INSERT OR {on_conflict} INTO {table} {columns}", [*row.values()])

    def snapshot(self) -> AbstractContextManager[None]:
        """Reads that no other run's write may come between."""
        return self._within("BEGIN")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, so that overlapping runs wait for each other instead of failing."""
        with explained(self._path):
            if not self._may_write:
                if self._is_copy:
                    self._connect(writing=True)
                self._check(self.connection)  # writing must not add to any damage
                _keep_private(self._path)
                self._may_write = True
            with self._within("BEGIN IMMEDIATE"):
                yield

    def close(self) -> None:
        self.connection.close()
        if self._is_sound and not self._is_copy:
            with suppress(OSError):
                _SOUND[self._path] = _signature(self._path)

    @contextmanager
    def _within(self, begin: str) -> Iterator[None]:
        if self.connection.in_transaction:  # the outer one decides
            yield
            return
        self.execute(begin)
        with self.connection:
            yield

    def _connect(self, *, writing: bool) -> None:
        path = self._path
        if writing and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(_OWNER_ONLY)
        is_there = writing or (path.exists() and path.stat().st_size > 0)
        with ExitStack() as on_failure:
            place = path if is_there else ":memory:"
            file = sqlite3.connect(place, timeout=_BUSY_SECONDS, isolation_level=None)
            on_failure.callback(file.close)
            is_outdated = _version(file, path) < len(MIGRATIONS)
            if is_there and (is_outdated or path.stat().st_size < _CHECKED_BYTES):
                self._check(file)
            if is_there and is_outdated:
                _keep_private(path)
            file.execute("PRAGMA secure_delete = ON")
            current = _current(file, path, writing) if is_outdated else file
            current.execute("PRAGMA foreign_keys = ON")
            if current is file:
                on_failure.pop_all()
        if writing:
            self.connection.close()
        self.connection: sqlite3.Connection = current
        self._is_copy: bool = not is_there or current is not file

    def _check(self, connection: sqlite3.Connection) -> None:
        if not self._is_sound and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        self._is_sound = True


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into advice."""
    try:
        yield
    except sqlite3.Error as error:
        raise InputError(f"The archive {path} {_trouble(error)}") from None


def _signature(path: Path) -> tuple[int, int, int]:
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns


def _keep_private(path: Path) -> None:
    with suppress(OSError):  # some file systems have no modes
        path.chmod(_OWNER_ONLY)


def _version(connection: sqlite3.Connection, path: Path) -> int:
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    owner, version, tables = connection.execute(query).fetchone()
    if version > len(MIGRATIONS):
        raise InputError(f"The archive {path} is from a newer reverse-wordle. Upgrade to open it.")
    if owner != APPLICATION_ID and (owner or version or tables):
        raise InputError(f"{path} is not an archive of reverse-wordle. Move it away.")
    return int(version)


def _current(connection: sqlite3.Connection, path: Path, writing: bool) -> sqlite3.Connection:
    """The archive after its migrations. To be read where it cannot be written, it is migrated in memory."""
    try:
        _migrate(connection, path)
    except sqlite3.OperationalError:
        if writing:
            raise
        copy = sqlite3.connect(":memory:", isolation_level=None)
        connection.backup(copy)
        _migrate(copy, path)
        return copy
    with suppress(sqlite3.OperationalError):
        connection.execute("VACUUM")  # gives back the room of what an older format had cached
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        migrate(connection, _version(connection, path))  # another run may have been first
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _trouble(error: sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "could not be written or read. Is the disk full? What was stored before is safe."
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "is held by another run. Try again when that is done."
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return "cannot be opened for this. Check its permissions."
    return "is damaged, and was left untouched. Restore it, or move it away to start a new one."
