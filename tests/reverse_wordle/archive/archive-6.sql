PRAGMA application_id = 1381452869;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE "announcements" (
        game TEXT NOT NULL, day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (game, day, service)
    );
CREATE TABLE "answers" (
        game TEXT NOT NULL, day INTEGER NOT NULL, word TEXT NOT NULL, PRIMARY KEY (game, day)
    );
CREATE TABLE channel_ignored (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        member TEXT NOT NULL, avatar TEXT NOT NULL, PRIMARY KEY (group_id, member, avatar)
    );
CREATE TABLE channel_members (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        member TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, member)
    );
CREATE TABLE channel_posts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, kind TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (group_id, day, kind)
    );
CREATE TABLE channel_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        message INTEGER NOT NULL, day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
CREATE TABLE channels (
        group_id INTEGER PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
        is_on INTEGER NOT NULL, posts_cards INTEGER NOT NULL, last_message INTEGER NOT NULL DEFAULT 0
    );
CREATE TABLE "cursors" (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT,
        PRIMARY KEY (game, day, source)
    );
CREATE TABLE group_aliases (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        alias TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, alias)
    );
INSERT INTO "group_aliases" VALUES(1,'a','b');
CREATE TABLE group_answers (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, UNIQUE (group_id, day)
    );
CREATE TABLE group_changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        time TEXT NOT NULL, description TEXT NOT NULL, undo TEXT NOT NULL
    );
INSERT INTO "group_changes" VALUES(1,1,'2026-12-29T05:29:07+00:00','Added 2 shares of days 600 to 601','{"verdicts": {}, "removed": [], "added": [{"table": "group_shares", "rowid": 1, "group_id": 1, "day": 600, "rows": "bybbg ggggg", "hard": 0, "player": "a"}, {"table": "group_shares", "rowid": 2, "group_id": 1, "day": 601, "rows": "bybbg ggggg", "hard": 0, "player": "a"}, {"table": "group_verdicts", "rowid": 1, "group_id": 1, "day": 600, "time": "2026-12-29T05:29:07+00:00", "word": "whole", "probability": 0.0269, "status": "unsure", "grids": 1, "afterwards": 1, "in_totals": 1}, {"table": "group_verdicts", "rowid": 2, "group_id": 1, "day": 601, "time": "2026-12-29T05:29:07+00:00", "word": "place", "probability": 0.03017, "status": "unsure", "grids": 1, "afterwards": 0, "in_totals": 1}], "was_simulated": false, "description": "Added 2 shares of days 600 to 601", "is_bulk": true, "made_group": true}');
INSERT INTO "group_changes" VALUES(2,1,'2026-12-29T05:29:07+00:00','Renamed ''a'' to ''b''','{"verdicts": {"600": 1, "601": 1}, "removed": [{"table": "group_shares", "rowid": 1, "group_id": 1, "day": 600, "rows": "bybbg ggggg", "hard": 0, "player": "a"}, {"table": "group_shares", "rowid": 2, "group_id": 1, "day": 601, "rows": "bybbg ggggg", "hard": 0, "player": "a"}], "added": [{"table": "group_shares", "rowid": 1, "group_id": 1, "day": 600, "rows": "bybbg ggggg", "hard": 0, "player": "b"}, {"table": "group_shares", "rowid": 2, "group_id": 1, "day": 601, "rows": "bybbg ggggg", "hard": 0, "player": "b"}, {"table": "group_aliases", "rowid": 1, "group_id": 1, "alias": "a", "player": "b"}], "was_simulated": false, "description": "Renamed ''a'' to ''b''", "is_bulk": false, "made_group": false}');
CREATE TABLE group_checkpoints (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        key TEXT NOT NULL, day INTEGER NOT NULL, saved BLOB NOT NULL, UNIQUE (group_id, key)
    );
CREATE TABLE group_dropped (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
CREATE TABLE group_forgotten (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        salt TEXT NOT NULL, mark TEXT NOT NULL, UNIQUE (group_id, salt, mark)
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
INSERT INTO "group_shares" VALUES(1,600,'bybbg ggggg',0,'b');
INSERT INTO "group_shares" VALUES(1,601,'bybbg ggggg',0,'b');
CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    , afterwards INTEGER NOT NULL DEFAULT 0, in_totals INTEGER NOT NULL DEFAULT 1);
INSERT INTO "group_verdicts" VALUES(1,600,'2026-12-29T05:29:07+00:00','whole',0.0269,'unsure',1,1,1);
INSERT INTO "group_verdicts" VALUES(1,601,'2026-12-29T05:29:07+00:00','place',0.03017,'unsure',1,0,1);
CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    , game TEXT NOT NULL DEFAULT 'en', game_file TEXT);
INSERT INTO "groups" VALUES(1,'family','family',0,'en',NULL);
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'61072746827C67C4739AE467896C0837F1DA928F41B9A75003618E1FAF969480');
CREATE TABLE purchases (id INTEGER PRIMARY KEY, date TEXT NOT NULL, posts INTEGER NOT NULL);
CREATE TABLE "shares" (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL,
        player TEXT NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (game, day, source, post_id, player, rows)
    );
CREATE TABLE verdicts (
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    , game TEXT NOT NULL DEFAULT 'en', afterwards INTEGER NOT NULL DEFAULT 0, in_totals INTEGER NOT NULL DEFAULT 1);
CREATE INDEX channel_shares_by_message ON channel_shares (group_id, message);
CREATE INDEX channel_shares_by_day ON channel_shares (group_id, day);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('groups',1);
INSERT INTO "sqlite_sequence" VALUES('group_changes',2);
COMMIT;
