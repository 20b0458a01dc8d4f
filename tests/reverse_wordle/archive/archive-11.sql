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
INSERT INTO "changes" VALUES(1,1,'en','2026-12-29T06:25:12+00:00','Added 2 shares of days 600 to 601','[]',1,1,NULL,'[["group_sightings", null, {"id": 4, "game": 1, "handle": 7, "message": null, "time": null}], ["group_games", null, {"id": 1, "day": 600, "rows": "bybbg ggggg", "hard": 0, "score": 2, "posted_day": 600, "posted_rows": "bybbg ggggg", "words": null, "player": null, "is_removed": false, "is_simulated": false}], ["group_sightings", null, {"id": 6, "game": 5, "handle": 7, "message": null, "time": null}], ["group_games", null, {"id": 5, "day": 601, "rows": "bybbg ggggg", "hard": 0, "score": 2, "posted_day": 601, "posted_rows": "bybbg ggggg", "words": null, "player": null, "is_removed": false, "is_simulated": false}], ["group_verdicts", null, {"group_id": 1, "day": 600, "time": "2026-12-29T06:25:12+00:00", "word": "whole", "probability": 0.0269, "status": "unsure", "grids": 1, "afterwards": 1, "in_totals": 1}], ["group_verdicts", null, {"group_id": 1, "day": 601, "time": "2026-12-29T06:25:12+00:00", "word": "place", "probability": 0.03017, "status": "unsure", "grids": 1, "afterwards": 0, "in_totals": 1}]]');
INSERT INTO "changes" VALUES(2,1,'en','2026-12-29T06:25:12+00:00','Renamed ''a'' to ''b''','["a", "b"]',0,0,NULL,'[["group_players", {"id": 2, "name": "a"}, {"id": 2, "name": "b"}], ["group_handles", null, {"id": 3, "player": 2, "kind": "name", "value": "b"}], ["group_sightings", {"id": 4, "game": 1, "handle": 7, "message": null, "time": null}, {"id": 4, "game": 1, "handle": 3, "message": null, "time": null}], ["group_sightings", {"id": 6, "game": 5, "handle": 7, "message": null, "time": null}, {"id": 6, "game": 5, "handle": 3, "message": null, "time": null}]]');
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
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE, first_day INTEGER NOT NULL,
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
    , posted_score INTEGER);
INSERT INTO "group_games" VALUES(1,1,600,'bybbg ggggg',0,2,600,'bybbg ggggg',NULL,NULL,0,0,NULL);
INSERT INTO "group_games" VALUES(5,1,601,'bybbg ggggg',0,2,601,'bybbg ggggg',NULL,NULL,0,0,NULL);
CREATE TABLE group_handles (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        player INTEGER NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL
    );
INSERT INTO "group_handles" VALUES(3,1,2,'name','b');
INSERT INTO "group_handles" VALUES(7,1,2,'name','a');
CREATE TABLE group_players (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        name TEXT NOT NULL
    );
INSERT INTO "group_players" VALUES(2,1,'b');
CREATE TABLE group_questions (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        question TEXT NOT NULL, flag TEXT NOT NULL, UNIQUE (group_id, question)
    );
CREATE TABLE group_seals (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, word TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (group_id, day, word)
    );
CREATE TABLE group_sightings (
        id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        game INTEGER NOT NULL, handle INTEGER, message INTEGER, time TEXT
    , is_talk INTEGER);
INSERT INTO "group_sightings" VALUES(4,1,1,3,NULL,NULL,NULL);
INSERT INTO "group_sightings" VALUES(6,1,5,3,NULL,NULL,NULL);
CREATE TABLE group_verdicts (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        day INTEGER NOT NULL, time TEXT NOT NULL, word TEXT, probability REAL, status TEXT NOT NULL,
        grids INTEGER NOT NULL
    , afterwards INTEGER NOT NULL DEFAULT 0, in_totals INTEGER NOT NULL DEFAULT 1, after_change INTEGER NOT NULL DEFAULT 0);
INSERT INTO "group_verdicts" VALUES(1,600,'2026-12-29T06:25:12+00:00','whole',0.0269,'unsure',1,1,1,1);
INSERT INTO "group_verdicts" VALUES(1,601,'2026-12-29T06:25:12+00:00','place',0.03017,'unsure',1,0,1,1);
CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        simulated INTEGER NOT NULL DEFAULT 0
    , game TEXT NOT NULL DEFAULT 'en', game_file TEXT, after_change INTEGER NOT NULL DEFAULT 0, is_undone INTEGER NOT NULL DEFAULT 0);
INSERT INTO "groups" VALUES(1,'family','family',0,'en',NULL,0,0);
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO "pseudonym_key" VALUES(X'D68C0D1366A165CD4BAC218C3DB6E3D8922111D64EEFF577159ED259901E0FC5');
CREATE TABLE published_answers (
        game TEXT NOT NULL, day INTEGER NOT NULL, word TEXT NOT NULL, PRIMARY KEY (game, day)
    );
INSERT INTO "published_answers" VALUES('en',598,'moist');
CREATE TABLE purchases (id INTEGER PRIMARY KEY, date TEXT NOT NULL, posts INTEGER NOT NULL);
CREATE TABLE serial (last INTEGER NOT NULL);
INSERT INTO "serial" VALUES(8);
CREATE TABLE "shares" (
        game TEXT NOT NULL, day INTEGER NOT NULL, source TEXT NOT NULL, post_id TEXT NOT NULL,
        player TEXT NOT NULL, rows TEXT NOT NULL, hard INTEGER NOT NULL, time TEXT,
        UNIQUE (game, day, source, post_id, player, rows)
    );
CREATE TABLE stories (
        game TEXT NOT NULL, day INTEGER NOT NULL, verdict_time TEXT NOT NULL, story TEXT NOT NULL,
        PRIMARY KEY (game, day)
    );
INSERT INTO "stories" VALUES('en',598,'2023-02-07T07:17:00+00:00','[["MOIST leads, with 96.2%.", ["bybbg", "ggggg"], [], 1]]');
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
INSERT INTO "sqlite_sequence" VALUES('changes',2);
COMMIT;
PRAGMA application_id = 1381452869;
PRAGMA user_version = 11;
