"""What a teacher can set, named by a word such as `lessons-3-4`, and a pupil's work on it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.tutor.course import GAMES, TOPICS, Chapter
from cardlib.teaching.tutor.entries import MOST_NOTED
from cardlib.teaching.tutor.practice import check_plan
from cardlib.teaching.tutor.progress import Changes, Progress

TOPIC_LENGTH = 10
WORK = "homework/"  # how the progress entry of an assignment begins
_SUBJECTS = {"topic": tuple(TOPICS), "check": tuple(GAMES), "tournament": tuple(GAMES)}


@dataclass(frozen=True)
class Assignment:
    kind: str  # lessons, topic, check or tournament
    subjects: tuple[str, ...]  # the lessons' numbers, or one topic or game
    round: str = ""

    @classmethod
    def named(cls, word: str) -> Assignment:
        """From what `str` gave."""
        kind, *rest = word.split("-")
        return cls(kind, tuple(rest)) if kind == "lessons" else cls(kind, (rest[0],), *rest[1:])

    def __str__(self) -> str:
        return "-".join(filter(None, (self.kind, *self.subjects, self.round)))

    @property
    def key(self) -> str:
        return f"{WORK}{self}"

    @property
    def title(self) -> Message:
        what: object = self.subjects
        if self.kind != "lessons":
            what = Message(f"{'topic' if self.kind == 'topic' else 'game'}.{self.subjects[0]}")
        title = Message(f"homework.{self.kind}", what=what)
        return Message("ui.joined", first=title, second=self.round) if self.round else title

    @property
    def plan(self) -> tuple[str, ...]:
        """The topic of each question, if it has its own."""
        if self.kind == "check":
            return check_plan(self.subjects[0])
        return self.subjects * TOPIC_LENGTH if self.kind == "topic" else ()

    def lessons(self, course: Sequence[Chapter]) -> list[Chapter]:
        numbers = self.subjects if self.kind == "lessons" else ()
        return [chapter for chapter in course if lesson_number(chapter.name) in numbers]


def lesson_number(name: str) -> str:
    return re.sub(r"^0+(?=\d)", "", name.partition("-")[0])


def assignable(course: Sequence[Chapter]) -> list[Chapter]:
    return [chapter for chapter in course if chapter.exercises and chapter.for_learners]


def read_assignment(text: str, course: Sequence[Chapter]) -> Assignment:
    """From a link or as it is typed: `Lessons 4, 03` is `lessons-3-4`."""
    kind, *words = re.split(r"[\s,\-–]+", text.strip().lower().replace("ä", "ae"))
    numbers = [lesson_number(chapter.name) for chapter in assignable(course)]
    wanted = set(map(lesson_number, words))
    if kind in ("lesson", "lessons") and wanted and wanted <= set(numbers):
        return Assignment("lessons", tuple(number for number in numbers if number in wanted))
    for subject in _SUBJECTS.get(kind, ()):
        pattern = subject.replace("_", "[-_]") + "(?:-([a-z0-9]{1,20}))?"
        if found := re.fullmatch(pattern, "-".join(words)):
            return Assignment(kind, (subject,), found[1] or "")
    raise BadInput(Message("homework.unknown", text=quoted(text)))


def noted(progress: Progress, answer: Answered, lesson: str, key: str) -> Changes:
    """Adds a first answer to the work with this key, and to any that was set on this lesson."""

    def counts_for(name: str) -> bool:
        on_lessons = name.startswith(f"{WORK}lessons-")
        return name == key or (on_lessons and lesson_number(lesson) in name.split("-")[1:])

    given = [answer.id, answer.topic, answer.right, answer.at]
    return {
        name: {**work, "answers": [*work["answers"], given]}
        for name, work in progress.entries.items()
        if answer.first and counts_for(name) and len(work["answers"]) < MOST_NOTED
    }
