"""The result of an assignment, and the file in which a pupil hands it in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardlib.cards.words import visible_name
from cardlib.game import files
from cardlib.game.files import Json
from cardlib.message import BadInput, Message
from cardlib.teaching.classroom import tournament
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.classroom.assignment import Assignment, read_assignment
from cardlib.teaching.scene.activity import Download
from cardlib.teaching.tutor.course import Chapter
from cardlib.teaching.tutor.progress import Progress

VERSION = 2
LONGEST_NAME = 24
LONGEST_SIGNATURE = 40  # a nickname with its number and a personal code


def nickname(text: str, longest: int = LONGEST_NAME) -> str:
    name = visible_name(text)
    if not 0 < len(name) <= longest:
        raise BadInput(Message("class.bad_name", most=longest))
    return name


@dataclass(frozen=True)
class Result:
    work: str  # the id of this piece of work
    score: int  # stars, right answers, or the sum of a tournament's scores
    most: int | None
    done: int  # exercises, questions or deals
    steps: int
    lines: tuple[tuple[str, int], ...] = ()  # each finished deal's moves and score

    @property
    def finished(self) -> bool:
        return self.done >= self.steps


def result_of(task: Assignment, progress: Progress, course: Sequence[Chapter]) -> Result:
    work = progress.get(task.key)
    if task.kind == "tournament":
        scores = tournament.scores(task, work["deals"])
        lines = tuple(zip(work["deals"], scores, strict=False))
        return Result(work["id"], sum(scores), None, len(scores), tournament.DEALS, lines)
    if task.kind == "lessons":
        lessons = task.lessons(course)
        stars = [n for each in lessons for n in progress.stars_in(each.name)[: each.exercises]]
        steps = sum(lesson.exercises for lesson in lessons)
        return Result(work["id"], sum(stars), 3 * steps, len(stars), steps)
    right, steps = [answer[2] for answer in work["answers"]], len(task.plan)
    return Result(work["id"], sum(right[:steps]), steps, len(right[:steps]), steps)


@dataclass(frozen=True)
class HandIn:
    task: Assignment
    name: str
    result: Result
    progress: Progress

    @property
    def answers(self) -> list[Answered]:
        return answers_in(self.progress.get(self.task.key))


def bearing_on(task: Assignment, progress: Progress, course: Sequence[Chapter]) -> Progress:
    """The work, and the stars of the lessons that were set."""
    lessons = tuple(f"stars/{lesson.name}/" for lesson in task.lessons(course))
    return progress.only(lambda key: key == task.key or key.startswith(lessons))


def write(task: Assignment, progress: Progress, course: Sequence[Chapter]) -> Download:
    """Only what bears on the assignment leaves the pupil's browser."""
    body = bearing_on(task, progress, course).merged(progress.only(is_belief)).as_saved()
    work = body["entries"].pop(task.key)
    name = "-".join(re.findall(r"\w+", f"{work['name']} {task}"))
    text = files.write("result", VERSION, {"task": str(task), "work": work, **body})
    return Download(f"{name}.json", text)


def read(data: str | bytes, course: Sequence[Chapter]) -> HandIn:
    body = files.read(data, "result", VERSION)
    for name, kind in (("task", str), ("work", dict), ("entries", dict)):
        if not isinstance(body.get(name), kind):
            raise BadInput(Message("file.bad_field", name=name))
    task, work = read_assignment(body["task"], course), body["work"]
    saved = Progress.from_saved({**body, "entries": {**body["entries"], task.key: work}})
    if not work["name"].strip():
        raise BadInput(Message("file.bad_field", name="name"))
    return HandIn(
        task,
        nickname(work["name"], LONGEST_SIGNATURE),
        result_of(task, saved, course),
        bearing_on(task, saved, course).merged(saved.only(is_belief)),
    )


def answers_in(work: Json) -> list[Answered]:
    return [Answered(id, topic, right, True, *at) for id, topic, right, *at in work["answers"]]


def is_belief(key: str) -> bool:
    return key.startswith("belief/")
