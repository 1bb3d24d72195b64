"""One class: what its pupils send, what its teacher does, and what is going on at the moment."""

from __future__ import annotations

import json
import secrets
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from cardlib.classroom import hand_in
from cardlib.classroom.answers import Answered
from cardlib.classroom.assignment import WORK, read_assignment
from cardlib.classroom.results import Row
from cardlib.files import MOST_BYTES, Json
from cardlib.hosts.served.school.store import Pupil, Store
from cardlib.message import BadInput, Message
from cardlib.tutor.course import NOTEBOOKS, TOPICS, chapters
from cardlib.tutor.progress import Progress, read_stored

PRESENT_S = 10  # since a tablet was last heard
VOTE_S = 90  # since the projector was; a browser lets a hidden tab speak once a minute
SENT_S = 600  # for which a latecomer still follows


@dataclass(frozen=True)
class Vote:
    id: str
    options: int
    papers: Mapping[str, str]  # what the tablets show, by language
    heard: float


@dataclass(frozen=True)
class Sending:
    id: str
    notebook: str
    query: str
    at: float


class Group:
    def __init__(self, store: Store, root: Path) -> None:
        self.store, self.root = store, root
        self.id, self.key = store.get("id"), store.get("key")
        self.course = chapters(NOTEBOOKS / "en")
        self.misses: Counter[int] = Counter()  # each pupil's wrong answers in a row
        self._seen: dict[int, tuple[float, str]] = {}
        self._vote: Vote | None = None
        self._sending: Sending | None = None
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

    @property
    def vote(self) -> Vote | None:
        """The one that is open."""
        return self._vote if self._vote and time.time() - self._vote.heard < VOTE_S else None

    def hold_vote(
        self, poll: str, options: int, papers: Mapping[str, str], voting: bool
    ) -> tuple[int, int, list[int]]:
        """The projector repeats this, so a vote outlasts a restart. Another day has new votes."""
        vote = f"{date.today()}/{poll}"
        if voting:
            self._vote = Vote(vote, options, papers, time.time())
        elif self._vote and self._vote.id == vote:
            self._vote = None
        choices = list(self.store.votes(vote).values())
        spread = [] if voting else [choices.count(option) for option in range(options)]
        return len(self.present()), len(choices), spread

    def cast(self, pupil: int, vote: str, choice: int) -> None:
        if not (self.vote and self.vote.id == vote and 0 <= choice < self.vote.options):
            raise BadInput(Message("class.vote_closed"))
        with self.store.db:
            self.store.vote(pupil, vote, choice)

    def send(self, notebook: str, query: str) -> None:
        self._sending = Sending(secrets.token_hex(4), notebook, query, time.time())

    @property
    def sending(self) -> Sending | None:
        return self._sending if self._sending and time.time() - self._sending.at < SENT_S else None

    def translated(self, notebook: str, language: str) -> str | None:
        """The served notebook in this language if there is one, or else as it is."""
        folder, _, name = notebook.rpartition("/")
        twin = "/".join(filter(None, (folder.rpartition("/")[0], language, name)))
        return next((each for each in (twin, notebook) if (self.root / each).is_file()), None)
