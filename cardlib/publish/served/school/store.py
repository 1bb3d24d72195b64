"""The teacher's file. Whatever changes it does so within `with store.db:`, which commits."""

from __future__ import annotations

import json
import secrets
import sqlite3
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardlib.message import BadInput, Message
from cardlib.publish.launch import TOKEN_LETTERS
from cardlib.publish.served.school.database import FILE, Migration, open_class
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.classroom.assignment import Assignment
from cardlib.teaching.classroom.hand_in import Result
from cardlib.teaching.tutor.progress import Progress

MOST_PUPILS, MOST_ANSWERS, MOST_RESULTS = 500, 20_000, 100
CODE_LENGTH = 6
# Of two first tries on one position the earlier counts, and of two at one time the wrong one.
_EARLIER_STANDS = """ON CONFLICT DO UPDATE SET correct = excluded.correct, given = excluded.given
    WHERE (excluded.given, excluded.correct) < (given, correct)"""


def _to_version_2(db: sqlite3.Connection) -> None:
    for statement in Path(__file__).with_name("version_2.sql").read_text("utf-8").split(";"):
        db.execute(statement)


MIGRATIONS: tuple[Migration, ...] = (_to_version_2,)  # schema.sql is the newest version


class Pupil(NamedTuple):
    """schema.sql says what each field holds."""

    id: int
    name: str
    typed: str
    code: str
    secret: str
    learner: str
    joined: bool
    lesson: str | None
    misses: int


class Work(NamedTuple):
    id: int | None
    pupil: int
    task: str
    is_file: bool
    work: str
    signed: str
    stored: str

    @property
    def progress(self) -> Progress:
        return Progress.from_stored(json.loads(self.stored))

    def holding(self, progress: Progress) -> Work:
        return self._replace(stored=json.dumps(progress.as_stored(sorted(progress.all_keys()))))


def _letters(length: int) -> str:
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(length))


class Store:
    def __init__(self, folder: Path, new_key: bool = False) -> None:
        self.path = folder / FILE
        if_new = {"id": _letters(8), "key": secrets.token_urlsafe(18), "token": _letters(10)}
        self.db = open_class(folder, if_new, MIGRATIONS)
        if new_key:
            with self.db:
                self.set("key", if_new["key"])

    def _number(self, query: str, *values: object) -> int:
        return int(self.db.execute(query, values).fetchone()[0] or 0)

    def get(self, name: str) -> str:
        found = self.db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(found[0]) if found else ""

    def set(self, name: str, value: str) -> None:
        self.db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    # Pupils

    def pupils(self) -> list[Pupil]:
        found = map(Pupil._make, self.db.execute("SELECT * FROM pupils"))
        return sorted(found, key=lambda pupil: (pupil.typed, pupil.id))

    def pupil(self, id: int) -> Pupil:
        if found := self.db.execute("SELECT * FROM pupils WHERE id = ?", (id,)).fetchone():
            return Pupil._make(found)
        raise BadInput(Message("class.gone"))

    def _with(self, column: str, value: str) -> Pupil | None:
        merged = f"SELECT pupil FROM merged_pupils WHERE {column} = :value"
        query = f"SELECT * FROM pupils WHERE {column} = :value OR id IN ({merged})"
        found = self.db.execute(query, {"value": value}).fetchone()
        return Pupil._make(found) if found else None

    def with_secret(self, secret: str) -> Pupil | None:
        return self._with("secret", secret)

    def with_code(self, typed: str) -> Pupil | None:
        return self._with("code", "".join(filter(str.isalnum, typed)).lower())

    def learners(self) -> dict[str, int]:
        """The pupil to whom each belongs."""
        query = "SELECT learner, id FROM pupils UNION SELECT learner, pupil FROM merged_pupils"
        return dict(self.db.execute(query))

    def _free_name(self, name: str, pupil: int | None = None) -> str:
        taken = {other.name.casefold() for other in self.pupils() if other.id != pupil}
        numbered = (name if n == 1 else f"{name} ({n})" for n in count(1))
        return next(each for each in numbered if each.casefold() not in taken)

    def add(self, name: str, joined: bool = True) -> Pupil:
        if self._number("SELECT count(*) FROM pupils") >= MOST_PUPILS:
            raise BadInput(Message("class.full", most=MOST_PUPILS))
        code = next(each for _ in count() if not self.with_code(each := _letters(CODE_LENGTH)))
        # Not by the row's number, which a restored backup would give to somebody else.
        learner = f"{self.get('id')}-{_letters(8)}"
        fields = (self._free_name(name), name.casefold(), code, secrets.token_hex(16), learner)
        query = "INSERT INTO pupils VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, 0)"
        return self.pupil(self.db.execute(query, (*fields, joined)).lastrowid or 0)

    def update(self, pupil: Pupil) -> None:
        query = "UPDATE pupils SET joined = ?, lesson = ?, misses = ? WHERE id = ?"
        self.db.execute(query, (pupil.joined, pupil.lesson, pupil.misses, pupil.id))

    def rename(self, pupil: int, name: str) -> None:
        fields = (self._free_name(name, pupil), name.casefold(), pupil)
        self.db.execute("UPDATE pupils SET name = ?, typed = ? WHERE id = ?", fields)

    def absorb(self, kept: int, other: int) -> None:
        """The other row's answers, work, code and cookie pass to this one, and the row goes."""
        for query in (
            "INSERT INTO answers SELECT :kept, id, topic, correct, first_try, received, given"
            f" FROM answers WHERE pupil = :other {_EARLIER_STANDS}",
            "UPDATE work SET pupil = :kept WHERE pupil = :other",
            "UPDATE results SET pupil = :kept WHERE pupil = :other",
            "UPDATE OR IGNORE votes SET pupil = :kept WHERE pupil = :other",
            "UPDATE merged_pupils SET pupil = :kept WHERE pupil = :other",
            "INSERT INTO merged_pupils SELECT :kept, code, secret, learner"
            " FROM pupils WHERE id = :other",
            "UPDATE pupils SET joined = joined OR (SELECT joined FROM pupils WHERE id = :other)"
            " WHERE id = :kept",
            "DELETE FROM pupils WHERE id = :other",
        ):
            self.db.execute(query, {"kept": kept, "other": other})

    def erase(self, pupil: int | None) -> None:
        """One pupil, or all."""
        self.db.execute("DELETE FROM pupils WHERE id = coalesce(?, id)", (pupil,))

    def check_room(self, pupil: int) -> None:
        answers = self._number("SELECT count(*) FROM answers WHERE pupil = ?", pupil)
        work = self._number("SELECT count(*) FROM work WHERE pupil = ?", pupil)
        if answers > MOST_ANSWERS or work > MOST_RESULTS:
            raise BadInput(Message("class.no_room", answers=MOST_ANSWERS, results=MOST_RESULTS))

    # Answers

    def add_answer(self, pupil: int, answer: Answered) -> bool:
        """Whether it counts from now on."""
        query = "INSERT INTO answers VALUES (?, ?, ?, ?, ?, CURRENT_TIMESTAMP, ?) "
        return bool(self.db.execute(query + _EARLIER_STANDS, (pupil, *answer)).rowcount)

    def first_tries(self, pupil: int) -> list[Answered]:
        query = "SELECT id, topic, correct, 1, given FROM answers WHERE pupil = ? AND first_try"
        return list(map(Answered._make, self.db.execute(query, (pupil,))))

    def skills(self, pupil: int) -> dict[str, tuple[int, int]]:
        query = (
            "SELECT topic, sum(correct), count(*) FROM answers"
            " WHERE pupil = ? AND first_try GROUP BY topic"
        )
        return {topic: (right, asked) for topic, right, asked in self.db.execute(query, (pupil,))}

    # Progress

    def stored(self, pupil: int, since: int = -1) -> dict[str, str]:
        """The entries that have changed since this revision, as a browser keeps them."""
        query = (
            "SELECT key, coalesce(history, value) FROM progress WHERE pupil = ? AND revision > ?"
        )
        return dict(self.db.execute(query, (pupil, since)))

    def revision(self, pupil: int) -> int:
        return self._number("SELECT max(revision) FROM progress WHERE pupil = ?", pupil)

    def put(self, pupil: int, progress: Progress, keys: Iterable[str]) -> None:
        revision = self.revision(pupil) + 1
        for key, history in progress.as_stored(keys).items():
            if history is None:
                self.db.execute("DELETE FROM progress WHERE pupil = ? AND key = ?", (pupil, key))
            else:
                row = (pupil, key, json.dumps(progress.get(key)), history, revision)
                self.db.execute("REPLACE INTO progress VALUES (?, ?, ?, ?, ?)", row)

    def beliefs(self, pupil: int) -> dict[str, int]:
        """Those with any evidence for them."""
        query = (
            "SELECT substr(key, 8), CAST(value AS INTEGER) AS weight FROM progress"
            " WHERE pupil = ? AND key GLOB 'belief/*' AND weight > 0"
        )
        return dict(self.db.execute(query, (pupil,)))

    # Assignments

    def work(self, pupil: int) -> list[Work]:
        return list(
            map(Work._make, self.db.execute("SELECT * FROM work WHERE pupil = ?", (pupil,)))
        )

    def work_with_id(self, work: str) -> list[Work]:
        return list(map(Work._make, self.db.execute("SELECT * FROM work WHERE work = ?", (work,))))

    def files(self) -> list[Work]:
        """Without their contents."""
        query = "SELECT id, pupil, task, is_file, work, signed, '' FROM work WHERE is_file"
        return list(map(Work._make, self.db.execute(query)))

    def put_work(self, work: Work) -> None:
        self.db.execute("REPLACE INTO work VALUES (?, ?, ?, ?, ?, ?, ?)", work)

    def with_result(self, work: str) -> list[Pupil]:
        query = "SELECT * FROM pupils WHERE id IN (SELECT pupil FROM results WHERE work = ?)"
        return list(map(Pupil._make, self.db.execute(query, (work,))))

    def put_result(self, pupil: int, task: Assignment, result: Result | None) -> None:
        query = "DELETE FROM results WHERE pupil = ? AND task = ? AND version > 1"
        self.db.execute(query, (pupil, str(task)))
        if result:
            fields = (result.work, result.score, result.most, result.done, result.steps)
            row = (pupil, str(task), *fields, json.dumps(result.lines))
            self.db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, 2)", row)

    def results(self, pupil: int) -> dict[Assignment, Result]:
        """One that version 1 kept stands until the work has got further, or has more stars."""
        query = (
            "SELECT task, work, score, most, done, steps, lines FROM results WHERE pupil = ?"
            " ORDER BY done, iif(task GLOB 'lessons-*', score, 0), version DESC"
        )
        found = {}
        for task, work, score, most, done, steps, lines in self.db.execute(query, (pupil,)):
            deals = tuple((moves, scored) for moves, scored in json.loads(lines))
            found[Assignment.named(task)] = Result(work, score, most, done, steps, deals)
        return found

    # Votes

    def vote(self, pupil: int, vote: str, choice: int) -> None:
        self.db.execute("REPLACE INTO votes VALUES (?, ?, ?)", (pupil, vote, choice))

    def votes(self, vote: str) -> dict[int, int]:
        return dict(self.db.execute("SELECT pupil, choice FROM votes WHERE vote = ?", (vote,)))
