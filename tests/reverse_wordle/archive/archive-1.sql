BEGIN TRANSACTION;
CREATE TABLE announcements (day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (day, service));
CREATE TABLE cursors (day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT, PRIMARY KEY (day, source));
INSERT INTO "cursors" VALUES(600,'x','next');
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'F4EC0153811BAE637CAFF83AD26456C7B7CF0F3D7F5A3F56AD5357B65741F9D0');
CREATE TABLE purchases (id INTEGER PRIMARY KEY, date TEXT NOT NULL, posts INTEGER NOT NULL);
CREATE TABLE shares (
        day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL, player TEXT NOT NULL,
        rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (day, source, post_id, player, rows)
    );
INSERT INTO "shares" VALUES(600,'x','19','p-0123456789abcdef','bybbg ggggg',1,NULL);
CREATE TABLE verdicts (
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    );
INSERT INTO "verdicts" VALUES(600,'2026-12-25T07:37:24+00:00','cabin',0.5,'unsure',1);
COMMIT;
PRAGMA application_id = 1381452869;
PRAGMA user_version = 1;
