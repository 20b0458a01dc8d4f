"""Opening the archive's SQLite file: its format, migrations, and refusing what must not be touched."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from harvest.errors import InputError

APPLICATION_ID = 0x52574C45  # "RWLE"
_BUSY_SECONDS = 120
_OWNER_ONLY = 0o600
_CHECKED_BYTES = 20_000_000

# A file's version is how many of these it has had. Released ones never change: add another.
MIGRATIONS = [
    """
    CREATE TABLE shares (
        day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL, player TEXT NOT NULL,
        rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (day, source, post_id, player, rows)
    );
    CREATE TABLE cursors (day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT, PRIMARY KEY (day, source));
    CREATE TABLE purchases (id INTEGER PRIMARY KEY, date TEXT NOT NULL, posts INTEGER NOT NULL);
    CREATE TABLE verdicts (
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    );
    CREATE TABLE announcements (day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (day, service));
    CREATE TABLE pseudonym_key (key BLOB NOT NULL);
    INSERT INTO pseudonym_key VALUES (randomblob(32))
    """,
    """
    CREATE TABLE answers (day INTEGER PRIMARY KEY, word TEXT NOT NULL);
    CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE group_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT,
        UNIQUE (group_id, day, player)
    );
    CREATE TABLE group_aliases (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        alias TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, alias)
    );
    CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    );
    CREATE TABLE group_seals (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (group_id, day, word)
    );
    CREATE TABLE group_studies (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        digest TEXT NOT NULL, study BLOB NOT NULL, UNIQUE (group_id, digest)
    )
    """,
    """
    CREATE TABLE channels (
        group_id INTEGER PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
        is_on INTEGER NOT NULL, posts_cards INTEGER NOT NULL, last_message INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE channel_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        message INTEGER NOT NULL, day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
    CREATE INDEX channel_shares_by_message ON channel_shares (group_id, message);
    CREATE INDEX channel_shares_by_day ON channel_shares (group_id, day);
    CREATE TABLE channel_members (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        member TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, member)
    );
    CREATE TABLE channel_ignored (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        member TEXT NOT NULL, avatar TEXT NOT NULL, PRIMARY KEY (group_id, member, avatar)
    );
    CREATE TABLE channel_posts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, kind TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (group_id, day, kind)
    )
    """,
    """
    ALTER TABLE groups ADD COLUMN game TEXT NOT NULL DEFAULT 'en';
    ALTER TABLE groups ADD COLUMN game_file TEXT;
    ALTER TABLE verdicts ADD COLUMN game TEXT NOT NULL DEFAULT 'en';
    CREATE TABLE new_shares (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL,
        player TEXT NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (game, day, source, post_id, player, rows)
    );
    INSERT INTO new_shares SELECT 'en', * FROM shares ORDER BY rowid;
    DROP TABLE shares;
    ALTER TABLE new_shares RENAME TO shares;
    CREATE TABLE new_cursors (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT,
        PRIMARY KEY (game, day, source)
    );
    INSERT INTO new_cursors SELECT 'en', day, source, cursor FROM cursors;
    DROP TABLE cursors;
    ALTER TABLE new_cursors RENAME TO cursors;
    CREATE TABLE new_announcements (
        game TEXT NOT NULL, day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (game, day, service)
    );
    INSERT INTO new_announcements SELECT 'en', * FROM announcements;
    DROP TABLE announcements;
    ALTER TABLE new_announcements RENAME TO announcements;
    CREATE TABLE new_answers (
        game TEXT NOT NULL, day INTEGER NOT NULL, word TEXT NOT NULL, PRIMARY KEY (game, day)
    );
    INSERT INTO new_answers SELECT 'en', * FROM answers;
    DROP TABLE answers;
    ALTER TABLE new_answers RENAME TO answers
    """,
    """
    ALTER TABLE verdicts ADD COLUMN afterwards INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE verdicts ADD COLUMN in_totals INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE group_verdicts ADD COLUMN afterwards INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE group_verdicts ADD COLUMN in_totals INTEGER NOT NULL DEFAULT 1
    """,
    """
    DROP TABLE group_studies;
    CREATE TABLE group_checkpoints (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        key TEXT NOT NULL, day INTEGER NOT NULL, saved BLOB NOT NULL, UNIQUE (group_id, key)
    );
    CREATE TABLE group_changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        time TEXT NOT NULL, description TEXT NOT NULL, undo TEXT NOT NULL
    );
    CREATE TABLE group_dropped (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
    CREATE TABLE group_forgotten (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        salt TEXT NOT NULL, mark TEXT NOT NULL, UNIQUE (group_id, salt, mark)
    );
    CREATE TABLE group_answers (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, UNIQUE (group_id, day)
    )
    """,
    """
    CREATE TABLE group_words (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, player TEXT NOT NULL, words TEXT NOT NULL
    )
    """,
    """
    ALTER TABLE channels ADD COLUMN posts_recaps INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE channels ADD COLUMN reads_screenshots INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE channels ADD COLUMN hour INTEGER;
    ALTER TABLE channels ADD COLUMN zone TEXT;
    ALTER TABLE channels ADD COLUMN server INTEGER;
    ALTER TABLE channels ADD COLUMN bot INTEGER;
    ALTER TABLE channels ADD COLUMN topic INTEGER
    """,
]


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Takes the write lock at once, so that overlapping runs wait for each other instead of failing."""
    if connection.in_transaction:  # the outer one decides
        yield
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def connected(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """The archive at its current version. Reading one that does not exist creates nothing."""
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(_OWNER_ONLY)
    target = path if writing or (path.exists() and path.stat().st_size) else ":memory:"
    try:
        with closing(sqlite3.connect(target, timeout=_BUSY_SECONDS, isolation_level=None)) as connection:
            outdated = _version(connection, path) < len(MIGRATIONS)
            # Writing must not add to any damage. Reading a large file notices only the damage that it meets.
            thorough = writing or outdated or path.stat().st_size < _CHECKED_BYTES
            if thorough and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            if target == path and (writing or outdated):
                with suppress(OSError):  # some file systems have no modes
                    path.chmod(_OWNER_ONLY)
            connection.execute("PRAGMA secure_delete = ON")
            with closing(_current(connection, path, writing) if outdated else connection) as current:
                current.execute("PRAGMA foreign_keys = ON")
                yield current
    except sqlite3.Error as error:
        raise InputError(f"The archive {path} {_trouble(error)}") from None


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
        connection.backup(copy := sqlite3.connect(":memory:", isolation_level=None))
        _migrate(copy, path)
        return copy
    with suppress(sqlite3.OperationalError):
        connection.execute("VACUUM")  # gives back the room of what an older format had cached
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    with transaction(connection):
        for migration in MIGRATIONS[_version(connection, path) :]:  # another run may have been first
            for statement in migration.split(";"):
                connection.execute(statement)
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
