CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE, -- as shown, with a number for a namesake
    typed TEXT NOT NULL, -- without that number, and without capitals
    code TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL UNIQUE, -- in the cookie
    learner TEXT NOT NULL DEFAULT '', -- under which browsers keep their progress
    joined INTEGER NOT NULL DEFAULT 0, -- or else the row was made for a file
    lesson TEXT, -- the last one that they opened
    misses INTEGER NOT NULL DEFAULT 0 -- wrong answers in a row on it
);
CREATE TABLE merged_pupils ( -- whose code and cookie lead to another's row
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    code TEXT NOT NULL,
    secret TEXT NOT NULL,
    learner TEXT NOT NULL
);
CREATE TABLE answers (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    id TEXT NOT NULL,
    topic TEXT NOT NULL,
    correct INTEGER NOT NULL,
    first_try INTEGER NOT NULL,
    received TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    given INTEGER NOT NULL DEFAULT 0, -- milliseconds since 1970
    UNIQUE (pupil, id)
);
CREATE INDEX by_skill ON answers (pupil, topic, correct) WHERE first_try;
CREATE TABLE progress (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON
    history TEXT, -- JSON, as the browser keeps it; version 1 has only the value
    revision INTEGER NOT NULL DEFAULT 0, -- counts the pupil's changes
    PRIMARY KEY (pupil, key)
);
CREATE INDEX by_key ON progress (key);
CREATE TABLE work ( -- each file that was handed in, and each assignment as it was done in class
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task TEXT NOT NULL,
    is_file INTEGER NOT NULL,
    work TEXT NOT NULL,
    signed TEXT NOT NULL,
    progress TEXT NOT NULL -- JSON: the entries that bear on it
);
CREATE INDEX by_pupil ON work (pupil);
CREATE TABLE results ( -- worked out from `work`
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task TEXT NOT NULL,
    work TEXT NOT NULL,
    score INTEGER NOT NULL,
    most INTEGER,
    done INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    lines TEXT NOT NULL, -- JSON: each tournament deal's moves and score
    version INTEGER NOT NULL -- version 1 kept results without their work
);
CREATE INDEX by_task ON results (pupil, task);
CREATE TABLE votes (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    vote TEXT NOT NULL,
    choice INTEGER NOT NULL,
    PRIMARY KEY (vote, pupil)
);
