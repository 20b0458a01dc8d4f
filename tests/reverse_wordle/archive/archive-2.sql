BEGIN TRANSACTION;
CREATE TABLE announcements (day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (day, service));
CREATE TABLE answers (day INTEGER PRIMARY KEY, word TEXT NOT NULL);
INSERT INTO "answers" VALUES(599,'shire');
CREATE TABLE cursors (day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT, PRIMARY KEY (day, source));
CREATE TABLE group_aliases (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        alias TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, alias)
    );
INSERT INTO "group_aliases" VALUES(1,'a','b');
CREATE TABLE group_seals (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (group_id, day, word)
    );
INSERT INTO "group_seals" VALUES(1,600,'cabin','00');
CREATE TABLE group_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT,
        UNIQUE (group_id, day, player)
    );
INSERT INTO "group_shares" VALUES(1,600,'bybbg ggggg',1,'b');
INSERT INTO "group_shares" VALUES(1,600,'bbbbb ggggg',0,NULL);
CREATE TABLE group_studies (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        digest TEXT NOT NULL, study BLOB NOT NULL, UNIQUE (group_id, digest)
    );
CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    );
INSERT INTO "group_verdicts" VALUES(1,600,'2026-12-25T16:22:24+00:00','cabin',0.5,'unsure',2);
CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "groups" VALUES(1,'family','Family',0);
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'22BA1190D94B6BA2EA208B452C1352CF2491555FE02FC15DF75904CAA3157FAE');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('groups',1);
COMMIT;
PRAGMA application_id = 1381452869;
PRAGMA user_version = 2;
