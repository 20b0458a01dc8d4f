PRAGMA application_id = 1381452869;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE announcements (day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (day, service));
INSERT INTO "announcements" VALUES(600,'Discord');
CREATE TABLE answers (day INTEGER PRIMARY KEY, word TEXT NOT NULL);
INSERT INTO "answers" VALUES(599,'shire');
CREATE TABLE channel_ignored (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        member TEXT NOT NULL, avatar TEXT NOT NULL, PRIMARY KEY (group_id, member, avatar)
    );
INSERT INTO "channel_ignored" VALUES(1,'p-0123456789abcdef','');
CREATE TABLE channel_members (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        member TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, member)
    );
INSERT INTO "channel_members" VALUES(1,'p-5de115105d830f22','a');
CREATE TABLE channel_posts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, kind TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (group_id, day, kind)
    );
INSERT INTO "channel_posts" VALUES(1,600,'card','00');
CREATE TABLE channel_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        message INTEGER NOT NULL, day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
INSERT INTO "channel_shares" VALUES(1,5,600,'bybbg ggggg',0,'a');
CREATE TABLE channels (
        group_id INTEGER PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
        is_on INTEGER NOT NULL, posts_cards INTEGER NOT NULL, last_message INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "channels" VALUES(1,1,1,5);
CREATE TABLE cursors (day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT, PRIMARY KEY (day, source));
CREATE TABLE group_aliases (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        alias TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, alias)
    );
CREATE TABLE group_seals (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (group_id, day, word)
    );
CREATE TABLE group_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT,
        UNIQUE (group_id, day, player)
    );
INSERT INTO "group_shares" VALUES(1,600,'bybbg ggggg',0,'a');
CREATE TABLE group_studies (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        digest TEXT NOT NULL, study BLOB NOT NULL, UNIQUE (group_id, digest)
    );
CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    );
CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "groups" VALUES(1,'discord-20','discord-20',0);
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'079A0EE1972C51550E196AF3B914605DDC65B96C94A510511E369681DCE73C2B');
CREATE TABLE purchases (id INTEGER PRIMARY KEY, date TEXT NOT NULL, posts INTEGER NOT NULL);
CREATE TABLE shares (
        day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL, player TEXT NOT NULL,
        rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (day, source, post_id, player, rows)
    );
CREATE TABLE verdicts (
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    );
CREATE INDEX channel_shares_by_message ON channel_shares (group_id, message);
CREATE INDEX channel_shares_by_day ON channel_shares (group_id, day);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('groups',1);
COMMIT;
