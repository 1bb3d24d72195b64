"""The teacher's file. Whatever changes it does so within `with store.db:`, which commits."""

from __future__ import annotations

import json
import secrets
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardlib.classroom.answers import Answered
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.hand_in import Result
from cardlib.classroom.results import Row
from cardlib.hosts.launch import TOKEN_LETTERS
from cardlib.hosts.served.school.database import FILE, Migration, open_class
from cardlib.message import BadInput, Message

MIGRATIONS: tuple[Migration, ...] = ()  # each raises the version by one; schema.sql is the newest
MOST_PUPILS, MOST_ANSWERS, MOST_RESULTS = 500, 20_000, 100
CODE_LENGTH = 6


class Pupil(NamedTuple):
    id: int
    name: str
    typed: str
    code: str
    secret: str


def _letters(length: int) -> str:
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(length))


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        if_new = {"id": _letters(8), "key": secrets.token_urlsafe(18), "token": _letters(10)}
        self.db = open_class(folder, if_new, MIGRATIONS)

    def _number(self, query: str, *values: object) -> int:
        return int(self.db.execute(query, values).fetchone()[0] or 0)

    def get(self, name: str) -> str:
        found = self.db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(found[0]) if found else ""

    def set(self, name: str, value: str) -> None:
        self.db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def pupils(self) -> list[Pupil]:
        found = map(Pupil._make, self.db.execute("SELECT * FROM pupils"))
        return sorted(found, key=lambda pupil: (pupil.typed, pupil.id))

    def with_secret(self, secret: str) -> Pupil | None:
        found = self.db.execute("SELECT * FROM pupils WHERE secret = ?", (secret,)).fetchone()
        return Pupil._make(found) if found else None

    def with_code(self, typed: str) -> Pupil | None:
        code = "".join(filter(str.isalnum, typed)).lower()
        return next((pupil for pupil in self.pupils() if pupil.code == code), None)

    def add(self, name: str) -> Pupil:
        pupils = self.pupils()
        if len(pupils) >= MOST_PUPILS:
            raise BadInput(Message("class.full", most=MOST_PUPILS))
        names, codes = {p.name.casefold() for p in pupils}, {p.code for p in pupils}
        numbered = (name if n == 1 else f"{name} ({n})" for n in count(1))
        shown = next(each for each in numbered if each.casefold() not in names)
        code = next(each for _ in count() if (each := _letters(CODE_LENGTH)) not in codes)
        fields = (shown, name.casefold(), code, secrets.token_hex(16))
        added = self.db.execute("INSERT INTO pupils VALUES (NULL, ?, ?, ?, ?)", fields)
        return Pupil(added.lastrowid or 0, *fields)

    def erase(self, pupil: int | None) -> None:
        """One pupil, or all."""
        self.db.execute("DELETE FROM pupils WHERE id = coalesce(?, id)", (pupil,))

    def add_answer(self, pupil: int, answer: Answered) -> bool:
        """Whether it is new."""
        query = "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, CURRENT_TIMESTAMP)"
        return bool(self.db.execute(query, (pupil, *answer)).rowcount)

    def check_room(self, pupil: int) -> None:
        answers = self._number("SELECT count(*) FROM answers WHERE pupil = ?", pupil)
        results = self._number("SELECT count(*) FROM results WHERE pupil = ?", pupil)
        if answers > MOST_ANSWERS or results > MOST_RESULTS:
            raise BadInput(Message("class.no_room", answers=MOST_ANSWERS, results=MOST_RESULTS))

    def progress(self, pupil: int) -> dict[str, str]:
        return dict(self.db.execute("SELECT key, value FROM progress WHERE pupil = ?", (pupil,)))

    def put(self, pupil: int, changes: Mapping[str, str | None]) -> None:
        for key, value in changes.items():
            if value is None:
                self.db.execute("DELETE FROM progress WHERE pupil = ? AND key = ?", (pupil, key))
            else:
                self.db.execute("REPLACE INTO progress VALUES (?, ?, ?)", (pupil, key, value))

    def worker(self, work: str) -> Pupil | None:
        query = "SELECT pupils.* FROM pupils JOIN results ON pupil = id WHERE work = ?"
        found = self.db.execute(query, (work,)).fetchone()
        return Pupil._make(found) if found else None

    def has_begun(self, pupil: int, task: Assignment) -> bool:
        query = "SELECT sum(done) FROM results WHERE pupil = ? AND task = ?"
        return bool(self._number(query, pupil, str(task)))

    def add_result(self, pupil: int, task: Assignment, result: Result) -> bool:
        """Whether it stands: it must have got further than the last, or have more stars."""
        query = "SELECT done, score FROM results WHERE pupil = ? AND task = ?"
        done, score = self.db.execute(query, (pupil, str(task))).fetchone() or (-1, 0)
        bettered = task.kind == "lessons" and result.done == done and result.score > score
        if result.done <= done and not bettered:
            return False
        fields = (result.work, result.score, result.most, result.done, result.steps)
        row = (pupil, str(task), *fields, json.dumps(result.lines))
        self.db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        return True

    def vote(self, pupil: int, vote: str, choice: int) -> None:
        self.db.execute("REPLACE INTO votes VALUES (?, ?, ?)", (pupil, vote, choice))

    def votes(self, vote: str) -> dict[int, int]:
        return dict(self.db.execute("SELECT pupil, choice FROM votes WHERE vote = ?", (vote,)))

    def rows(self) -> list[Row]:
        rows = {pupil.id: Row(pupil.id, pupil.name) for pupil in self.pupils()}
        for pupil, topic, right, asked in self.db.execute(
            "SELECT pupil, topic, sum(correct), count(*) FROM answers WHERE first_try GROUP BY 1, 2"
        ):
            rows[pupil].skills[topic] = (right, asked)
        for pupil, key, value in self.db.execute(
            "SELECT * FROM progress WHERE key GLOB 'belief/*' AND CAST(value AS INTEGER) > 0"
        ):
            rows[pupil].beliefs[key.removeprefix("belief/")] = int(value)
        for pupil, task, work, score, most, done, steps, lines in self.db.execute(
            "SELECT * FROM results"
        ):
            deals = tuple((moves, scored) for moves, scored in json.loads(lines))
            rows[pupil].results[Assignment.named(task)] = Result(
                work, score, most, done, steps, deals
            )
        return list(rows.values())
