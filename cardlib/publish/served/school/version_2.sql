ALTER TABLE pupils ADD learner TEXT NOT NULL DEFAULT '';
ALTER TABLE pupils ADD joined INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD lesson TEXT;
ALTER TABLE pupils ADD misses INTEGER NOT NULL DEFAULT 0;
UPDATE pupils SET
    learner = (SELECT value FROM settings WHERE name = 'id') || '-' || id,
    joined = id IN (SELECT pupil FROM progress WHERE key NOT GLOB 'belief/*')
        OR id NOT IN (SELECT pupil FROM results);
UPDATE pupils SET lesson = '' WHERE joined;
CREATE TABLE merged_pupils (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    code TEXT NOT NULL,
    secret TEXT NOT NULL,
    learner TEXT NOT NULL
);
ALTER TABLE answers ADD given INTEGER NOT NULL DEFAULT 0;
ALTER TABLE progress ADD history TEXT;
ALTER TABLE progress ADD revision INTEGER NOT NULL DEFAULT 0;
CREATE TABLE work (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task TEXT NOT NULL,
    is_file INTEGER NOT NULL,
    work TEXT NOT NULL,
    signed TEXT NOT NULL,
    progress TEXT NOT NULL
);
CREATE INDEX by_pupil ON work (pupil);
ALTER TABLE results RENAME TO results_1;
CREATE TABLE results (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task TEXT NOT NULL,
    work TEXT NOT NULL,
    score INTEGER NOT NULL,
    most INTEGER,
    done INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    lines TEXT NOT NULL,
    version INTEGER NOT NULL
);
CREATE INDEX by_task ON results (pupil, task);
INSERT INTO results SELECT *, 1 FROM results_1;
DROP TABLE results_1;
