BEGIN TRANSACTION;
CREATE TABLE "announcements" (
        game TEXT NOT NULL, day INTEGER NOT NULL, service TEXT NOT NULL, PRIMARY KEY (game, day, service)
    );
CREATE TABLE "answers" (
        game TEXT NOT NULL, day INTEGER NOT NULL, word TEXT NOT NULL, PRIMARY KEY (game, day)
    );
CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, group_id INTEGER REFERENCES groups ON DELETE CASCADE,
        game TEXT NOT NULL, time TEXT NOT NULL, description TEXT NOT NULL, whose TEXT NOT NULL,
        is_bulk INTEGER NOT NULL, made_group INTEGER NOT NULL, undone INTEGER, edits TEXT NOT NULL
    );
INSERT INTO "changes" VALUES(1,1,'en','2026-12-31T08:46:34+00:00','Added 8 shares of days 600 to 602','["Mum", "Dad", "Gran", "Son"]',1,1,NULL,'[["group_players", null, {"id": 2, "name": "Mum"}], ["group_handles", null, {"id": 3, "player": 2, "kind": "name", "value": "Mum"}], ["group_players", null, {"id": 4, "name": "Dad"}], ["group_handles", null, {"id": 5, "player": 4, "kind": "name", "value": "Dad"}], ["group_players", null, {"id": 6, "name": "Son"}], ["group_handles", null, {"id": 7, "player": 6, "kind": "name", "value": "Son"}], ["group_players", null, {"id": 8, "name": "Gran"}], ["group_handles", null, {"id": 9, "player": 8, "kind": "name", "value": "Gran"}], ["group_games", null, {"id": 10, "day": 600, "rows": "bybbg ggggg", "hard": false, "score": 2, "posted_day": 600, "posted_rows": "bybbg ggggg", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 11, "game": 10, "handle": 3, "message": null, "time": "2023-02-09T08:00:00"}], ["group_games", null, {"id": 12, "day": 600, "rows": "bbbbb ggggg", "hard": false, "score": 2, "posted_day": 600, "posted_rows": "bbbbb ggggg", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 13, "game": 12, "handle": 5, "message": null, "time": "2023-02-09T08:00:00"}], ["group_games", null, {"id": 14, "day": 601, "rows": "ybbbb ggggg", "hard": false, "score": 2, "posted_day": 601, "posted_rows": "ybbbb ggggg", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 15, "game": 14, "handle": 3, "message": null, "time": "2023-02-10T08:00:00"}], ["group_games", null, {"id": 16, "day": 601, "rows": "", "hard": false, "score": 1, "posted_day": 601, "posted_rows": "", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 17, "game": 16, "handle": 5, "message": null, "time": "2023-02-10T08:00:00"}], ["group_games", null, {"id": 18, "day": 601, "rows": "", "hard": false, "score": 4, "posted_day": 601, "posted_rows": "", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 19, "game": 18, "handle": 9, "message": null, "time": "2023-02-10T08:00:00"}], ["group_games", null, {"id": 20, "day": 602, "rows": "bybbg ggggg", "hard": false, "score": 2, "posted_day": 602, "posted_rows": "bybbg ggggg", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 21, "game": 20, "handle": 3, "message": null, "time": "2023-02-11T08:00:00"}], ["group_games", null, {"id": 22, "day": 602, "rows": "bbbbg ggggg", "hard": false, "score": 2, "posted_day": 602, "posted_rows": "bbbbg ggggg", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 23, "game": 22, "handle": 7, "message": null, "time": "2023-02-11T08:00:00"}], ["group_games", null, {"id": 24, "day": 602, "rows": "bbbbb ybbbb ggggg", "hard": false, "score": 3, "posted_day": 602, "posted_rows": "bbbbb ybbbb ggggg", "player": null, "words": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 25, "game": 24, "handle": 9, "message": null, "time": "2023-02-14T08:00:00"}]]');
INSERT INTO "changes" VALUES(2,1,'en','2026-12-31T08:46:34+00:00','Removed the share of ''Mum'' on day 601','["Mum"]',0,0,NULL,'[["group_games", {"id": 14, "day": 601, "rows": "ybbbb ggggg", "hard": 0, "score": 2, "posted_day": 601, "posted_rows": "ybbbb ggggg", "player": null, "words": null, "is_removed": 0, "is_simulated": 0}, {"id": 14, "day": 601, "rows": "ybbbb ggggg", "hard": 0, "score": 2, "posted_day": 601, "posted_rows": "ybbbb ggggg", "player": null, "words": null, "is_removed": true, "is_simulated": 0}]]');
INSERT INTO "changes" VALUES(3,1,'en','2026-12-31T08:46:34+00:00','Corrected the share of ''Son'' on day 602: gave it to ''Dad''','["Son", "Dad"]',0,0,NULL,'[["group_games", {"id": 22, "day": 602, "rows": "bbbbg ggggg", "hard": 0, "score": 2, "posted_day": 602, "posted_rows": "bbbbg ggggg", "player": null, "words": null, "is_removed": 0, "is_simulated": 0}, {"id": 22, "day": 602, "rows": "bbbbg ggggg", "hard": 0, "score": 2, "posted_day": 602, "posted_rows": "bbbbg ggggg", "player": 4, "words": null, "is_removed": 0, "is_simulated": 0}]]');
INSERT INTO "changes" VALUES(4,1,'en','2026-12-31T08:46:34+00:00','Corrected the share of ''Mum'' on day 600: replaced its grid','["Mum"]',0,0,NULL,'[["group_games", {"id": 10, "day": 600, "rows": "bybbg ggggg", "hard": 0, "score": 2, "posted_day": 600, "posted_rows": "bybbg ggggg", "player": null, "words": null, "is_removed": 0, "is_simulated": 0}, {"id": 10, "day": 600, "rows": "bbybg ggggg", "hard": false, "score": 2, "posted_day": 600, "posted_rows": "bybbg ggggg", "player": null, "words": null, "is_removed": 0, "is_simulated": 0}]]');
CREATE TABLE channel_posts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, kind TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (group_id, day, kind)
    );
CREATE TABLE channels (
        group_id INTEGER PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
        is_on INTEGER NOT NULL, posts_cards INTEGER NOT NULL, last_message INTEGER NOT NULL DEFAULT 0
    , posts_recaps INTEGER NOT NULL DEFAULT 0, reads_screenshots INTEGER NOT NULL DEFAULT 0, hour INTEGER, zone TEXT, server INTEGER, bot INTEGER, topic INTEGER, removed_on TEXT);
CREATE TABLE "cursors" (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, cursor TEXT,
        PRIMARY KEY (game, day, source)
    );
CREATE TABLE group_answers (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, UNIQUE (group_id, day)
    );
CREATE TABLE group_checkpoints (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        key TEXT NOT NULL, day INTEGER NOT NULL, saved BLOB NOT NULL, UNIQUE (group_id, key)
    );
CREATE TABLE group_forgotten (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        salt TEXT NOT NULL, mark TEXT NOT NULL, UNIQUE (group_id, salt, mark)
    );
CREATE TABLE group_games (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, score INTEGER NOT NULL,
        posted_day INTEGER NOT NULL, posted_rows TEXT NOT NULL, player INTEGER, words TEXT,
        is_removed INTEGER NOT NULL, is_simulated INTEGER NOT NULL
    );
INSERT INTO "group_games" VALUES(10,1,600,'bbybg ggggg',0,2,600,'bybbg ggggg',NULL,NULL,0,0);
INSERT INTO "group_games" VALUES(12,1,600,'bbbbb ggggg',0,2,600,'bbbbb ggggg',NULL,NULL,0,0);
INSERT INTO "group_games" VALUES(14,1,601,'ybbbb ggggg',0,2,601,'ybbbb ggggg',NULL,NULL,1,0);
INSERT INTO "group_games" VALUES(16,1,601,'',0,1,601,'',NULL,NULL,0,0);
INSERT INTO "group_games" VALUES(18,1,601,'',0,4,601,'',NULL,NULL,0,0);
INSERT INTO "group_games" VALUES(20,1,602,'bybbg ggggg',0,2,602,'bybbg ggggg',NULL,NULL,0,0);
INSERT INTO "group_games" VALUES(22,1,602,'bbbbg ggggg',0,2,602,'bbbbg ggggg',4,NULL,0,0);
INSERT INTO "group_games" VALUES(24,1,602,'bbbbb ybbbb ggggg',0,3,602,'bbbbb ybbbb ggggg',NULL,NULL,0,0);
CREATE TABLE group_handles (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        player INTEGER NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL
    );
INSERT INTO "group_handles" VALUES(3,1,2,'name','Mum');
INSERT INTO "group_handles" VALUES(5,1,4,'name','Dad');
INSERT INTO "group_handles" VALUES(7,1,6,'name','Son');
INSERT INTO "group_handles" VALUES(9,1,8,'name','Gran');
CREATE TABLE group_players (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        name TEXT NOT NULL
    );
INSERT INTO "group_players" VALUES(2,1,'Mum');
INSERT INTO "group_players" VALUES(4,1,'Dad');
INSERT INTO "group_players" VALUES(6,1,'Son');
INSERT INTO "group_players" VALUES(8,1,'Gran');
CREATE TABLE group_seals (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (group_id, day, word)
    );
CREATE TABLE group_sightings (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        game INTEGER NOT NULL, handle INTEGER, message INTEGER, time TEXT
    );
INSERT INTO "group_sightings" VALUES(11,1,10,3,NULL,'2023-02-09T08:00:00');
INSERT INTO "group_sightings" VALUES(13,1,12,5,NULL,'2023-02-09T08:00:00');
INSERT INTO "group_sightings" VALUES(15,1,14,3,NULL,'2023-02-10T08:00:00');
INSERT INTO "group_sightings" VALUES(17,1,16,5,NULL,'2023-02-10T08:00:00');
INSERT INTO "group_sightings" VALUES(19,1,18,9,NULL,'2023-02-10T08:00:00');
INSERT INTO "group_sightings" VALUES(21,1,20,3,NULL,'2023-02-11T08:00:00');
INSERT INTO "group_sightings" VALUES(23,1,22,7,NULL,'2023-02-11T08:00:00');
INSERT INTO "group_sightings" VALUES(25,1,24,9,NULL,'2023-02-14T08:00:00');
CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    , afterwards INTEGER NOT NULL DEFAULT 0, in_totals INTEGER NOT NULL DEFAULT 1, after_change INTEGER NOT NULL DEFAULT 0);
CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    , game TEXT NOT NULL DEFAULT 'en', game_file TEXT, after_change INTEGER NOT NULL DEFAULT 0, is_undone INTEGER NOT NULL DEFAULT 0);
INSERT INTO "groups" VALUES(1,'g','g',0,'en',NULL,0,0);
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'06CC0B6715CE5D4C473DA28FED4111D9B81B794F14CC751A7C14FAE7CE81CED9');
CREATE TABLE published_answers (
        game TEXT NOT NULL, day INTEGER NOT NULL, word TEXT NOT NULL, PRIMARY KEY (game, day)
    );
CREATE TABLE purchases (id INTEGER PRIMARY KEY, date TEXT NOT NULL, posts INTEGER NOT NULL);
CREATE TABLE serial (last INTEGER NOT NULL);
INSERT INTO "serial" VALUES(29);
CREATE TABLE "shares" (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL,
        player TEXT NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (game, day, source, post_id, player, rows)
    );
CREATE TABLE stories (
        game TEXT NOT NULL, day INTEGER NOT NULL, verdict_time TEXT NOT NULL, story TEXT NOT NULL,
        PRIMARY KEY (game, day)
    );
CREATE TABLE verdicts (
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    , game TEXT NOT NULL DEFAULT 'en', afterwards INTEGER NOT NULL DEFAULT 0, in_totals INTEGER NOT NULL DEFAULT 1);
CREATE INDEX group_games_by_day ON group_games (group_id, day);
CREATE INDEX group_games_by_posted_day ON group_games (group_id, posted_day);
CREATE INDEX group_sightings_by_game ON group_sightings (game);
CREATE INDEX group_sightings_by_message ON group_sightings (group_id, message);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('groups',1);
INSERT INTO "sqlite_sequence" VALUES('changes',4);
COMMIT;
PRAGMA application_id = 1381452869;
PRAGMA user_version = 10;
