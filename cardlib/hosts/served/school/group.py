"""One class: what its pupils send, what its teacher does, and what is going on at the moment."""

from __future__ import annotations

import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardlib.classroom import hand_in
from cardlib.classroom.answers import Answered
from cardlib.classroom.assignment import WORK, read_assignment
from cardlib.classroom.results import Row
from cardlib.files import MOST_BYTES, Json
from cardlib.hosts.served.school.front import Front
from cardlib.hosts.served.school.store import Pupil, Store
from cardlib.message import BadInput, Message
from cardlib.tutor.course import NOTEBOOKS, TOPICS, chapters
from cardlib.tutor.progress import Progress, read_stored

PRESENT_S = 10  # since a tablet was last heard


class Group:
    def __init__(self, store: Store, root: Path) -> None:
        self.store, self.root = store, root
        self.id, self.key = store.get("id"), store.get("key")
        self.course = chapters(NOTEBOOKS / "en")
        self.misses: Counter[int] = Counter()  # each pupil's wrong answers in a row
        self._seen: dict[int, tuple[float, str]] = {}
        self.front = Front(store, root)
        self._rows: tuple[int, list[Row]] = (-1, [])

    def rows(self) -> list[Row]:
        if self._rows[0] != (changes := self.store.db.total_changes):
            self._rows = (changes, self.store.rows())
        return self._rows[1]

    def see(self, pupil: int, lesson: str) -> None:
        if pupil in self._seen and self._seen[pupil][1] != lesson:
            self.misses[pupil] = 0  # whoever has moved on is no longer stuck
        self._seen[pupil] = (time.time(), lesson)

    def present(self) -> dict[int, str]:
        """Each pupil's lesson."""
        since = time.time() - PRESENT_S
        return {pupil: lesson for pupil, (at, lesson) in self._seen.items() if at > since}

    def erase(self, pupil: int | None) -> None:
        with self.store.db:
            self.store.erase(pupil)
        self._seen = {p: seen for p, seen in self._seen.items() if pupil not in (None, p)}

    def take_answers(self, pupil: int, answers: Sequence[Answered]) -> None:
        if not answers:
            return
        with self.store.db:
            new = self._add_answers(pupil, answers)
        for answer in new:
            self.misses[pupil] = 0 if answer.right else self.misses[pupil] + 1

    def _add_answers(self, pupil: int, answers: Sequence[Answered]) -> list[Answered]:
        known = (a if a.topic in TOPICS else a._replace(topic="") for a in answers)
        new = [answer for answer in known if self.store.add_answer(pupil, answer)]
        self.store.check_room(pupil)
        return new

    def take_progress(self, pupil: int, changes: Mapping[str, Json]) -> None:
        """A damaged entry counts as absent, as it does in the browser."""
        if not changes:
            return
        values = {key: read_stored(key, text) for key, text in changes.items()}
        with self.store.db:
            texts = {k: None if value is None else json.dumps(value) for k, value in values.items()}
            self.store.put(pupil, {key: text for key, text in texts.items() if key.isprintable()})
            stored = self.store.progress(pupil)
            if sum(len(key) + len(text) for key, text in stored.items()) > MOST_BYTES:
                raise BadInput(Message("class.too_much_progress"))
            if any(key.startswith((WORK, "stars/")) for key in changes):
                self._add_results(pupil, stored)

    def _add_results(self, pupil: int, stored: Mapping[str, str]) -> None:
        wanted = (key for key in stored if key.startswith((WORK, "stars/")))
        progress = Progress({key: json.loads(stored[key]) for key in wanted})
        for key in (key for key in stored if key.startswith(WORK)):
            with suppress(BadInput):  # such as an assignment of another version
                task = read_assignment(key.removeprefix(WORK), self.course)
                if key == task.key:
                    result = hand_in.result_of(task, progress, self.course)
                    self.store.add_result(pupil, task, result)
        self.store.check_room(pupil)

    def take_file(self, data: bytes) -> Message:
        """Says what became of it."""
        file = hand_in.read(data, self.course)
        with self.store.db:
            pupil, outcome = self._author(file)
            if not self.store.add_result(pupil.id, file.task, file.result):
                return Message("class.file_again", name=pupil.name)
            self._add_answers(pupil.id, file.answers)
            here = self.store.progress(pupil.id)
            # Another browser's fresh suspicion does not weaken what is known here.
            beliefs = {
                key: max(n, int(here.get(key, 0))) if n > 0 else n
                for key, n in file.beliefs.items()
            }
            self.store.put(pupil.id, {key: str(n) for key, n in beliefs.items()})
        return Message(f"class.file_{outcome}", name=pupil.name, task=file.task.title)

    def _author(self, file: hand_in.HandIn) -> tuple[Pupil, str]:
        store, name = self.store, file.name.casefold()
        if known := store.worker(file.result.work) or store.with_code(name.split()[-1]):
            return known, "counted"
        alike = [pupil for pupil in store.pupils() if name in (pupil.typed, pupil.name.casefold())]
        if len(alike) == 1 and not store.has_begun(alike[0].id, file.task):
            return alike[0], "counted"
        return store.add(file.name), "namesake" if alike else "new"
