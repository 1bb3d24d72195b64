"""One class: what its pupils send, what its teacher does, and what is going on at the moment."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardlib.game.files import MOST_BYTES, Json
from cardlib.message import BadInput, Message
from cardlib.publish.served.school.front import Front
from cardlib.publish.served.school.marking import Marking, bears_on_results
from cardlib.publish.served.school.store import Pupil, Store
from cardlib.teaching.classroom import hand_in
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.classroom.results import Row
from cardlib.teaching.tutor.course import NOTEBOOKS, TOPICS, chapters
from cardlib.teaching.tutor.entries import ERASED
from cardlib.teaching.tutor.progress import Progress

PRESENT_S = 10  # since a tablet was last heard


class Group:
    def __init__(self, store: Store, root: Path) -> None:
        self.store, self.root = store, root
        self.id, self.key = store.get("id"), store.get("key")
        # After a restart the file may be a backup, so tablets then send all that they have.
        self.run = secrets.token_hex(4)
        self.course = chapters(NOTEBOOKS / "en")
        self.front = Front(store, root)
        self._marking = Marking(store, self.course)
        self._seen: dict[int, tuple[float, str]] = {}
        self._rows: dict[int, Row] = {}

    @contextmanager
    def _changing(self, pupil: int | None = None) -> Iterator[None]:
        """One pupil's row, or any."""
        self._rows = {each: row for each, row in self._rows.items() if pupil not in (None, each)}
        with self.store.db:
            yield

    def rows(self) -> list[Row]:
        pupils = self.store.pupils()
        self._rows = {p.id: self._rows.get(p.id) or self._marking.row(p) for p in pupils}
        return list(self._rows.values())

    def see(self, pupil: int, lesson: str) -> None:
        """Whoever has moved on to another lesson is no longer stuck."""
        self._seen[pupil] = (time.time(), lesson)
        if lesson and (known := self.store.pupil(pupil)).lesson != lesson:
            with self.store.db:
                self.store.update(known._replace(lesson=lesson, misses=0))

    def present(self) -> dict[int, str]:
        """Each pupil's lesson."""
        since = time.time() - PRESENT_S
        return {pupil: lesson for pupil, (at, lesson) in self._seen.items() if at > since}

    # From pupils

    def admit(self, pupil: Pupil) -> Pupil:
        """A row that was made for a file becomes a pupil's once they use its code."""
        if not pupil.joined:
            with self.store.db:
                self.store.update(pupil._replace(joined=True))
        return pupil

    def take_answers(self, pupil: int, answers: Sequence[Answered]) -> None:
        if not answers:
            return
        with self._changing(pupil):
            known = self.store.pupil(pupil)
            for answer in answers:
                topic = answer.topic if answer.topic in TOPICS else ""
                if self.store.add_answer(pupil, answer._replace(topic=topic)):
                    known = known._replace(misses=0 if answer.right else known.misses + 1)
            self.store.update(known)
            self.store.check_room(pupil)

    def take_progress(self, pupil: int, sent: Mapping[str, Json]) -> dict[str, str | None]:
        """Merges a browser's entries in, and returns them as they then stand."""
        theirs = Progress.from_stored(sent)
        if not theirs.all_keys():
            return {}
        stored = self.store.stored(pupil)
        if not any(key.startswith(ERASED) for key in sent):  # the others cannot change
            stored = {k: text for k, text in stored.items() if k in sent or k.startswith(ERASED)}
        before = Progress.from_stored(stored)
        after = before.merged(theirs)
        with self._changing(pupil):
            self._put(pupil, before, after)
        return after.as_stored(theirs.all_keys())

    def take_over(self, pupil: int, found: Mapping[str, Json]) -> None:
        """Progress that was found in a browser, and that the pupil says is theirs."""
        with self._changing(pupil):
            self._restore(pupil, found)

    def _restore(self, pupil: int, stored: Mapping[str, Json]) -> None:
        before = Progress.from_stored(self.store.stored(pupil))
        found = Progress().merged(Progress.from_stored(stored))
        self._put(pupil, before, before.restored(found))

    def _put(self, pupil: int, before: Progress, after: Progress) -> None:
        changed = after.differing(before)
        self.store.put(pupil, after, changed)
        if sum(len(key) + len(text) for key, text in self.store.stored(pupil).items()) > MOST_BYTES:
            raise BadInput(Message("class.too_much_progress"))
        if any(map(bears_on_results, changed)):
            self._marking.settle(pupil)

    # From the teacher

    def take_file(self, data: bytes) -> Message:
        """Says what became of it."""
        file = hand_in.read(data, self.course)
        with self._changing():
            return self._marking.take(file)

    def give_file(self, file: int, pupil: int) -> None:
        holders = [each.pupil for each in self.store.files() if each.id == file]
        if not holders:
            raise BadInput(Message("class.gone"))
        (work,) = (each for each in self.store.work(holders[0]) if each.id == file)
        with self._changing():
            self._marking.give(work, self.store.pupil(pupil).id)

    def rename(self, pupil: int, name: str) -> None:
        with self._changing(pupil):
            self.store.rename(self.store.pupil(pupil).id, hand_in.nickname(name))

    def merge(self, other: int, kept: int) -> None:
        if self.store.pupil(other) == self.store.pupil(kept):
            raise BadInput(Message("class.same_row"))
        with self._changing():
            stored = self.store.stored(other)
            self.store.absorb(kept, other)
            self._restore(kept, stored)
            self._marking.settle(kept)
        self._seen.pop(other, None)

    def erase(self, pupil: int | None) -> None:
        with self._changing(pupil):
            self.store.erase(pupil)
        self._seen = {p: seen for p, seen in self._seen.items() if pupil not in (None, p)}
