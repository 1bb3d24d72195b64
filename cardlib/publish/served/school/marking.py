"""Assignments in a class: whose a file is, and what a pupil's work comes to in all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce

from cardlib.message import BadInput, Message
from cardlib.publish.served.school.store import Pupil, Store, Work
from cardlib.teaching.classroom import hand_in
from cardlib.teaching.classroom.assignment import WORK, Assignment, read_assignment
from cardlib.teaching.classroom.hand_in import HandIn
from cardlib.teaching.classroom.results import Row
from cardlib.teaching.tutor.course import TOPICS, Chapter
from cardlib.teaching.tutor.progress import Progress


def _all_of(copies: Iterable[Progress]) -> Progress:
    return reduce(Progress.merged, copies, Progress())


def bears_on_results(key: str) -> bool:
    return key.startswith((WORK, "stars/"))


class Marking:
    """Its methods belong within `with store.db:`."""

    def __init__(self, store: Store, course: Sequence[Chapter]) -> None:
        self.store, self.course = store, course

    def settle(self, pupil: int) -> None:
        """Works the pupil's results out from their progress and their files."""
        stored = self.store.stored(pupil)
        own = Progress.from_stored({k: text for k, text in stored.items() if bears_on_results(k)})
        kept = self.store.work(pupil)
        begun = {key.removeprefix(WORK) for key in own.entries if key.startswith(WORK)}
        for word in begun | {work.task for work in kept}:
            with suppress(BadInput):  # such as an assignment of another version
                task = read_assignment(word, self.course)
                if word == str(task):
                    self._settle(pupil, task, own, [work for work in kept if work.task == word])
        self.store.check_room(pupil)

    def _settle(self, pupil: int, task: Assignment, own: Progress, kept: list[Work]) -> None:
        """What was done in class is copied, so that a pupil cannot erase their result."""
        new = Work(None, pupil, str(task), False, "", "", "{}")
        in_class = next((work for work in kept if not work.is_file), new)
        done = in_class.progress.merged(hand_in.bearing_on(task, own, self.course))
        if entry := done.get(task.key):
            in_class = in_class._replace(work=entry["id"], signed=entry["name"])
        if done.all_keys() and in_class.holding(done) not in kept:
            self.store.put_work(in_class.holding(done))
        whole = _all_of([done, *(work.progress for work in kept)])
        result = hand_in.result_of(task, whole, self.course) if whole.get(task.key) else None
        self.store.put_result(pupil, task, result)

    def take(self, file: HandIn) -> Message:
        """Says what became of it."""
        name, _, code = file.name.rpartition(" ")
        coded = self.store.with_code(code)
        signed = (name or coded.name) if coded else file.name
        same_work = self.store.work_with_id(file.result.work)
        known = [work for work in same_work if work.signed.casefold() == signed.casefold()]
        pupil, outcome = (coded, "counted") if coded else self._author(file, known)
        new = Work(None, pupil.id, str(file.task), True, file.result.work, signed, "{}")
        before = next((work for work in known if work.is_file and work.task == new.task), new)
        after = before.holding(before.progress.merged(file.progress))
        if (after, after.pupil) == (before, pupil.id):
            outcome = "again"
        self.give(after, pupil.id)
        said = Message(f"class.file_{outcome}", name=pupil.name, task=file.task.title)
        if signed.casefold() not in (pupil.typed, pupil.name.casefold()):
            return Message("class.file_signed", said=said, name=signed)
        if others := [work.signed for work in same_work if work not in known]:
            return Message("class.file_begun_as", said=said, name=others[0])
        return said

    def _author(self, file: HandIn, known: Sequence[Work]) -> tuple[Pupil, str]:
        store, name = self.store, file.name.casefold()
        if known:  # a file first, since the teacher may have given it to a row
            return store.pupil(max(known, key=lambda work: work.is_file).pupil), "counted"
        alike = [pupil for pupil in store.pupils() if name in (pupil.typed, pupil.name.casefold())]
        if counted := [pupil for pupil in store.with_result(file.result.work) if pupil in alike]:
            return counted[0], "counted"
        # Somebody who has joined is known to be the only one of their name.
        if len(alike) == 1 and (alike[0].joined or file.task not in store.results(alike[0].id)):
            return alike[0], "counted"
        return store.add(file.name, joined=False), "namesake" if alike else "new"

    def give(self, file: Work, pupil: int) -> None:
        """A row that was only there for this file goes."""
        store, former = self.store, file.pupil
        store.put_work(file._replace(pupil=pupil))
        self.settle(pupil)
        if former != pupil:
            store.put_result(former, Assignment.named(file.task), None)
            self.settle(former)
            if not (store.pupil(former).joined or store.results(former)):
                store.erase(former)

    def row(self, pupil: Pupil) -> Row:
        store = self.store
        results = store.results(pupil.id)
        files = [work for work in store.work(pupil.id) if work.is_file] if results else []
        if not files:
            skills, beliefs = store.skills(pupil.id), store.beliefs(pupil.id)
            return Row(pupil.id, pupil.name, skills, beliefs, results)
        stored = {k: text for k, text in store.stored(pupil.id).items() if hand_in.is_belief(k)}
        copies = [file.progress for file in files]
        whole = _all_of([Progress.from_stored(stored), *copies]).only(hand_in.is_belief)
        beliefs = {key.partition("/")[2]: n for key, n in whole.entries.items() if n > 0}
        answers = store.first_tries(pupil.id)
        for file, copy in zip(files, copies, strict=True):
            answers += hand_in.answers_in(copy.get(WORK + file.task))
        latest_first = sorted(answers, key=lambda answer: (answer.at, answer.right), reverse=True)
        row = Row(pupil.id, pupil.name, {}, beliefs, results)
        for answer in {answer.id: answer for answer in latest_first}.values():
            topic = answer.topic if answer.topic in TOPICS else ""
            right, asked = row.skills.get(topic, (0, 0))
            row.skills[topic] = (right + answer.right, asked + 1)
        return row
