"""The archive's formats, each as the step from the one before."""

from sqlite3 import Connection

from reverse_wordle.archive.format_9 import give_ids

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
    """
    CREATE TABLE serial (last INTEGER NOT NULL);
    CREATE TABLE group_players (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        name TEXT NOT NULL
    );
    CREATE TABLE group_handles (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        player INTEGER NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL
    );
    CREATE TABLE group_games (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, score INTEGER NOT NULL,
        posted_day INTEGER NOT NULL, posted_rows TEXT NOT NULL, player INTEGER, words TEXT,
        is_removed INTEGER NOT NULL, is_simulated INTEGER NOT NULL
    );
    CREATE TABLE group_sightings (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        game INTEGER NOT NULL, handle INTEGER, message INTEGER, time TEXT
    );
    CREATE INDEX group_games_by_day ON group_games (group_id, day);
    CREATE INDEX group_games_by_posted_day ON group_games (group_id, posted_day);
    CREATE INDEX group_sightings_by_game ON group_sightings (game);
    CREATE INDEX group_sightings_by_message ON group_sightings (group_id, message);
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, group_id INTEGER REFERENCES groups ON DELETE CASCADE,
        game TEXT NOT NULL, time TEXT NOT NULL, description TEXT NOT NULL, whose TEXT NOT NULL,
        is_bulk INTEGER NOT NULL, made_group INTEGER NOT NULL, undone INTEGER, edits TEXT NOT NULL
    );
    ALTER TABLE groups ADD COLUMN after_change INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE groups ADD COLUMN is_undone INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE group_verdicts ADD COLUMN after_change INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE channels ADD COLUMN removed_on TEXT
    """,
    """
    CREATE TABLE published_answers (
        game TEXT NOT NULL, day INTEGER NOT NULL, word TEXT NOT NULL, PRIMARY KEY (game, day)
    );
    CREATE TABLE stories (
        game TEXT NOT NULL, day INTEGER NOT NULL, verdict_time TEXT NOT NULL, story TEXT NOT NULL,
        PRIMARY KEY (game, day)
    )
    """,
    """
    ALTER TABLE group_games ADD COLUMN posted_score INTEGER;
    ALTER TABLE group_sightings ADD COLUMN is_talk INTEGER;
    CREATE TABLE group_questions (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        question TEXT NOT NULL, flag TEXT NOT NULL, UNIQUE (group_id, question)
    );
    DROP TABLE group_checkpoints;
    CREATE TABLE group_checkpoints (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE, first_day INTEGER NOT NULL,
        key TEXT NOT NULL, day INTEGER NOT NULL, saved BLOB NOT NULL, UNIQUE (group_id, key)
    )
    """,
]
_WITH_CODE = {9: give_ids}  # after the format's statements


def migrate(connection: Connection, version: int) -> None:
    """Bring a file of this version to the latest."""
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements.split(";"):
            connection.execute(statement)
        if number in _WITH_CODE:
            _WITH_CODE[number](connection)
