PRAGMA application_id = 1667330660;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    id TEXT NOT NULL,
    topic TEXT NOT NULL,
    correct INTEGER NOT NULL,
    first_try INTEGER NOT NULL,
    received TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE (pupil, id)
);
INSERT INTO "answers" VALUES(1,'a15c5a3580b52259','follow',1,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(1,'9f7bc7906d5c72c7','follow',1,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(1,'22e87d607b202ebf','follow',1,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(1,'c698d472869b3a8b','follow',1,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'e4a7ca3fd62f8c00','follow',0,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'31a5e239d33ed1d3','follow',1,0,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'6704ddf21af2c631','follow',0,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'fb780007a1c21ad9','follow',1,0,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'1c894b5f596f33fc','follow',0,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'3ee532a55b57885f','follow',1,0,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'d1f9683a68497419','follow',0,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'dc86af53d054a342','follow',1,0,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(2,'88986aa00a0efc7d','follow',1,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(3,'cc844da122b13612','follow',0,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(3,'81b824034363b40f','follow',1,0,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(3,'f4e2df357762fac7','follow',1,1,'2026-12-29 13:34:41');
INSERT INTO "answers" VALUES(4,'1f0fadf48a4744f4','follow',0,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'787f50ce6b5c32c0','follow',0,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'c6348b68e699252a','follow',0,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'da9b8128930ba537','follow',1,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'03c4272677b17e5b','follow',1,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'67170b8bdd133328','follow',1,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'fdcb6be62e7cefa9','follow',1,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'a81164d9f169e7dd','follow',1,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'8795e1abdc556791','follow',1,1,'2026-12-29 13:34:42');
INSERT INTO "answers" VALUES(4,'7e0e39502b1501b5','follow',1,1,'2026-12-29 13:34:42');
CREATE TABLE progress (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON, as the browser keeps it
    PRIMARY KEY (pupil, key)
);
INSERT INTO "progress" VALUES(1,'place','"03-follow-suit#4"');
INSERT INTO "progress" VALUES(1,'homework/lessons-3','{"id": "5365609afb2c0e12", "answers": [["a15c5a3580b52259", "follow", true], ["9f7bc7906d5c72c7", "follow", true], ["22e87d607b202ebf", "follow", true], ["c698d472869b3a8b", "follow", true]], "deals": [], "name": "Anna"}');
INSERT INTO "progress" VALUES(1,'skill/follow','4');
INSERT INTO "progress" VALUES(1,'stars/03-follow-suit/play_card-f40a3674','3');
INSERT INTO "progress" VALUES(1,'belief/must_overtake','-3');
INSERT INTO "progress" VALUES(1,'stars/03-follow-suit/legal_cards-f99a877f','3');
INSERT INTO "progress" VALUES(1,'belief/printed_suit','-2');
INSERT INTO "progress" VALUES(1,'belief/void_must_trump','-1');
INSERT INTO "progress" VALUES(1,'stars/03-follow-suit/legal_cards-bf467466','3');
INSERT INTO "progress" VALUES(1,'stars/03-follow-suit/legal_cards-0fe5fde6','3');
INSERT INTO "progress" VALUES(2,'belief/unexplained/follow','7');
INSERT INTO "progress" VALUES(2,'skill/follow','1');
INSERT INTO "progress" VALUES(2,'place','"03-follow-suit#5"');
INSERT INTO "progress" VALUES(2,'stars/03-follow-suit/play_card-f40a3674','2');
INSERT INTO "progress" VALUES(2,'belief/must_overtake','0');
INSERT INTO "progress" VALUES(2,'stars/03-follow-suit/legal_cards-f99a877f','2');
INSERT INTO "progress" VALUES(2,'belief/printed_suit','2');
INSERT INTO "progress" VALUES(2,'stars/03-follow-suit/legal_cards-bf467466','2');
INSERT INTO "progress" VALUES(2,'stars/03-follow-suit/legal_cards-0fe5fde6','2');
INSERT INTO "progress" VALUES(2,'stars/03-follow-suit/legal_cards-38466d40','3');
INSERT INTO "progress" VALUES(3,'belief/unexplained/follow','7');
INSERT INTO "progress" VALUES(3,'skill/follow','1');
INSERT INTO "progress" VALUES(3,'place','"19a-homework#0"');
INSERT INTO "progress" VALUES(3,'stars/03-follow-suit/play_card-f40a3674','2');
INSERT INTO "progress" VALUES(3,'belief/must_overtake','-1');
INSERT INTO "progress" VALUES(3,'stars/03-follow-suit/legal_cards-f99a877f','3');
INSERT INTO "progress" VALUES(3,'homework/tournament-schafkopf','{"id": "47003f0448ed5251", "answers": [], "deals": ["wenz, pass, pass, pass, HX, H8, HA, SX, EA, E9, EK, GA, SA, S8, SO, S9, G7, G9, GK, GX, G8, HO, E7, GO, H7, HK, EX, E8, S7, SK, SU, EO, GU, H9, EU, HU", "pass, pass, solo, pass, trumps H, E8, EX, H8, E7, HK, H9, HA, GU, SA, S7, SK, S8, S9, HU, GK, SO, G9, GX, GA, G8, EU, SU, EO, EA, G7, EK, HO, HX, GO, E9, H7, SX", "pass, pass, solo, pass, trumps H, GK, G8, G7, GX, EA, SX, EX, EK, E7, S9, E8, E9, HO, GO, HX, HA, G9, H7, SK, GA, H8, GU, H9, SU, SA, S7, SO, HU, EO, EU, HK, S8", "solo, pass, pass, pass, trumps S, EO, HO, SK, HU, GO, S8, G7, SX, S7, EU, EA, SA, GX, E7, G9, GA, S9, G8, E8, SO, EX, E9, HA, HK, HX, SU, H9, H7, GU, GK, H8, EK"], "name": "J\u00f6rg"}');
INSERT INTO "progress" VALUES(4,'belief/must_overtake','-3');
INSERT INTO "progress" VALUES(4,'belief/only_hearts_answer','-3');
INSERT INTO "progress" VALUES(4,'belief/printed_suit','-3');
INSERT INTO "progress" VALUES(4,'belief/unexplained/follow','17');
INSERT INTO "progress" VALUES(4,'belief/void_must_trump','-2');
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE, -- as shown, with a number for a namesake
    typed TEXT NOT NULL, -- without that number, and without capitals
    code TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL UNIQUE -- in the cookie
);
INSERT INTO "pupils" VALUES(1,'Anna','anna','rn5c8u','012e91f7ccc4230309e35de431ed0d94');
INSERT INTO "pupils" VALUES(2,'Anna (2)','anna','4efjek','b300ac9f0c79d14b6cf599434fe49375');
INSERT INTO "pupils" VALUES(3,'Jörg','jörg','3qeafa','ab667e61345961005da6bb4cb6e8a117');
INSERT INTO "pupils" VALUES(4,'Dora','dora','u84xtp','d9822c43dd7dd5baee26d904c74059d4');
INSERT INTO "pupils" VALUES(5,'Emil','emil','hems4c','3e7a4fc8c991d383a16198c0a455ca96');
CREATE TABLE results (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task TEXT NOT NULL,
    work TEXT NOT NULL,
    score INTEGER NOT NULL,
    most INTEGER,
    done INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    lines TEXT NOT NULL, -- JSON: each tournament deal's moves and score
    PRIMARY KEY (pupil, task)
);
INSERT INTO "results" VALUES(1,'lessons-3','5365609afb2c0e12',12,36,4,12,'[]');
INSERT INTO "results" VALUES(3,'tournament-schafkopf','47003f0448ed5251',-580,NULL,4,4,'[["wenz, pass, pass, pass, HX, H8, HA, SX, EA, E9, EK, GA, SA, S8, SO, S9, G7, G9, GK, GX, G8, HO, E7, GO, H7, HK, EX, E8, S7, SK, SU, EO, GU, H9, EU, HU", -300], ["pass, pass, solo, pass, trumps H, E8, EX, H8, E7, HK, H9, HA, GU, SA, S7, SK, S8, S9, HU, GK, SO, G9, GX, GA, G8, EU, SU, EO, EA, G7, EK, HO, HX, GO, E9, H7, SX", -50], ["pass, pass, solo, pass, trumps H, GK, G8, G7, GX, EA, SX, EX, EK, E7, S9, E8, E9, HO, GO, HX, HA, G9, H7, SK, GA, H8, GU, H9, SU, SA, S7, SO, HU, EO, EU, HK, S8", -180], ["solo, pass, pass, pass, trumps S, EO, HO, SK, HU, GO, S8, G7, SX, S7, EU, EA, SA, GX, E7, G9, GA, S9, G8, E8, SO, EX, E9, HA, HK, HX, SU, H9, H7, GU, GK, H8, EK", -50]]');
INSERT INTO "results" VALUES(4,'topic-follow','65bc9b7e049b9846',7,10,10,10,'[]');
INSERT INTO "results" VALUES(5,'tournament-schafkopf','f1f9425ccf0ca245',-180,NULL,4,4,'[["pass, pass, pass, pass", 0], ["pass, pass, solo, pass, trumps H, E8, EX, H8, E9, HK, H9, HA, GU, SA, S7, SK, S8, S9, HU, GK, SO, G9, GX, GA, G8, EU, HX, EO, EA, G7, EK, HO, E7, GO, SU, H7, SX", 50], ["pass, pass, solo, pass, trumps E, GK, G8, GA, G9, H9, EA, HX, HA, GX, H7, HK, G7, EO, HU, EX, EK, GO, EU, E8, E9, E7, H8, GU, HO, S7, SU, SX, SA, SO, S9, SK, S8", -180], ["solo, pass, pass, pass, trumps S, EO, S8, SK, HU, GO, EU, G7, SO, S7, HO, EA, SA, GK, E7, G9, GA, GU, G8, E8, SX, E9, GX, H7, EX, EK, S9, HA, H8, SU, H9, HK, HX", -50]]');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('id','sk8jtrsx');
INSERT INTO "settings" VALUES('key','bpFq2HMpQuZE1HULKFIjfD73');
INSERT INTO "settings" VALUES('token','wnutvd854q');
INSERT INTO "settings" VALUES('site','https://school.example/cards/');
CREATE TABLE votes (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    vote TEXT NOT NULL,
    choice INTEGER NOT NULL,
    PRIMARY KEY (vote, pupil)
);
INSERT INTO "votes" VALUES(1,'2026-12-29/poll',0);
INSERT INTO "votes" VALUES(2,'2026-12-29/poll',2);
INSERT INTO "votes" VALUES(3,'2026-12-29/poll',0);
CREATE INDEX by_skill ON answers (pupil, topic, correct) WHERE first_try;
CREATE INDEX by_key ON progress (key);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('pupils',5);
COMMIT;
