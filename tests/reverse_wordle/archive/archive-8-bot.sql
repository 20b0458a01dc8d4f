PRAGMA application_id = 1381452869;
PRAGMA user_version = 8;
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
INSERT INTO "channel_members" VALUES(1,'p-73a7228239815697','Gran');
INSERT INTO "channel_members" VALUES(1,'p-18a910287a3a5e8a','Sam');
INSERT INTO "channel_members" VALUES(1,'p-0023718890496c18','Sam (2)');
CREATE TABLE channel_posts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, kind TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (group_id, day, kind)
    );
CREATE TABLE channel_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        message INTEGER NOT NULL, day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
INSERT INTO "channel_shares" VALUES(1,10,602,'bybbg ggggg',0,'Gran');
INSERT INTO "channel_shares" VALUES(1,11,602,'bbbbb ggggg',0,'Sam');
INSERT INTO "channel_shares" VALUES(1,12,602,'ybbbb ggggg',0,'Sam (2)');
INSERT INTO "channel_shares" VALUES(1,13,602,'ybbbb ggggg',0,'Gran');
CREATE TABLE channels (
        group_id INTEGER PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
        is_on INTEGER NOT NULL, posts_cards INTEGER NOT NULL, last_message INTEGER NOT NULL DEFAULT 0
    , posts_recaps INTEGER NOT NULL DEFAULT 0, reads_screenshots INTEGER NOT NULL DEFAULT 0, hour INTEGER, zone TEXT, server INTEGER, bot INTEGER, topic INTEGER);
INSERT INTO "channels" VALUES(1,1,0,13,1,0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "cursors" (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT,
        PRIMARY KEY (game, day, source)
    );
CREATE TABLE group_aliases (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        alias TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (group_id, alias)
    );
INSERT INTO "group_aliases" VALUES(1,'Dad','Pa');
CREATE TABLE group_answers (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, UNIQUE (group_id, day)
    );
CREATE TABLE group_changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        time TEXT NOT NULL, description TEXT NOT NULL, undo TEXT NOT NULL
    );
INSERT INTO "group_changes" VALUES(1,1,'2026-12-30T02:25:32+00:00','Added 4 shares of days 600 to 601','{"verdicts": {}, "removed": [], "added": [{"table": "group_shares", "rowid": 1, "group_id": 1, "day": 600, "rows": "bybbg ggggg", "hard": 0, "player": "Mum"}, {"table": "group_shares", "rowid": 2, "group_id": 1, "day": 600, "rows": "bbbbb ggggg", "hard": 0, "player": "Dad"}, {"table": "group_shares", "rowid": 3, "group_id": 1, "day": 601, "rows": "ybbbb ggggg", "hard": 0, "player": "Mum"}], "was_simulated": false, "description": "Added 4 shares of days 600 to 601", "is_bulk": true, "made_group": true}');
INSERT INTO "group_changes" VALUES(2,1,'2026-12-30T02:25:32+00:00','Removed the share of ''Mum'' on day 601','{"verdicts": {}, "removed": [{"table": "group_shares", "rowid": 3, "group_id": 1, "day": 601, "rows": "ybbbb ggggg", "hard": 0, "player": "Mum"}], "added": [{"table": "group_dropped", "rowid": 1, "group_id": 1, "day": 601, "rows": "ybbbb ggggg", "hard": 0, "player": "Mum"}], "was_simulated": false, "description": "Removed the share of ''Mum'' on day 601", "is_bulk": false, "made_group": false}');
INSERT INTO "group_changes" VALUES(3,1,'2026-12-30T02:25:32+00:00','Renamed ''Dad'' to ''Pa''','{"verdicts": {}, "removed": [{"table": "group_shares", "rowid": 2, "group_id": 1, "day": 600, "rows": "bbbbb ggggg", "hard": 0, "player": "Dad"}], "added": [{"table": "group_shares", "rowid": 2, "group_id": 1, "day": 600, "rows": "bbbbb ggggg", "hard": 0, "player": "Pa"}, {"table": "group_aliases", "rowid": 1, "group_id": 1, "alias": "Dad", "player": "Pa"}], "was_simulated": false, "description": "Renamed ''Dad'' to ''Pa''", "is_bulk": false, "made_group": false}');
CREATE TABLE group_checkpoints (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        key TEXT NOT NULL, day INTEGER NOT NULL, saved BLOB NOT NULL, UNIQUE (group_id, key)
    );
CREATE TABLE group_dropped (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT
    );
INSERT INTO "group_dropped" VALUES(1,601,'ybbbb ggggg',0,'Mum');
CREATE TABLE group_forgotten (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        salt TEXT NOT NULL, mark TEXT NOT NULL, UNIQUE (group_id, salt, mark)
    );
INSERT INTO "group_forgotten" VALUES(1,'6dc624706edd135a','869d0bf91e2ab5480ba09aa3c2f724d0');
CREATE TABLE group_seals (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (group_id, day, word)
    );
CREATE TABLE group_shares (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, player TEXT,
        UNIQUE (group_id, day, player)
    );
INSERT INTO "group_shares" VALUES(1,600,'bybbg ggggg',0,'Mum');
INSERT INTO "group_shares" VALUES(1,600,'bbbbb ggggg',0,'Pa');
INSERT INTO "group_shares" VALUES(1,602,'bybbg ggggg',0,'Gran');
INSERT INTO "group_shares" VALUES(1,602,'bbbbb ggggg',0,'Sam');
INSERT INTO "group_shares" VALUES(1,602,'ybbbb ggggg',0,'Sam (2)');
CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    , afterwards INTEGER NOT NULL DEFAULT 0, in_totals INTEGER NOT NULL DEFAULT 1);
CREATE TABLE group_words (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, player TEXT NOT NULL, words TEXT NOT NULL
    );
CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    , game TEXT NOT NULL DEFAULT 'en', game_file TEXT);
INSERT INTO "groups" VALUES(1,'telegram-1','telegram-1',0,'en',NULL);
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'27EED325EDC8A49AD96CC48260C69D05A6D649A5CA593C371AFC4C495942E858');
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
INSERT INTO "sqlite_sequence" VALUES('group_changes',3);
COMMIT;
