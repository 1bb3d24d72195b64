CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE, -- as shown, with a number for a namesake
    typed TEXT NOT NULL, -- without that number, and without capitals
    code TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL UNIQUE -- in the cookie
);
CREATE TABLE answers (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    id TEXT NOT NULL,
    topic TEXT NOT NULL,
    correct INTEGER NOT NULL,
    first_try INTEGER NOT NULL,
    received TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE (pupil, id)
);
CREATE INDEX by_skill ON answers (pupil, topic, correct) WHERE first_try;
CREATE TABLE progress (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON, as the browser keeps it
    PRIMARY KEY (pupil, key)
);
CREATE INDEX by_key ON progress (key);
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
CREATE TABLE votes (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    vote TEXT NOT NULL,
    choice INTEGER NOT NULL,
    PRIMARY KEY (vote, pupil)
);
