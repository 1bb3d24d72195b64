"""A few tasks in a row, with an end: today's five, and those on the idea that costs most."""

from __future__ import annotations

import random
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Self

from cardlib.game import game_named
from cardlib.game.dealing import fresh_seed
from cardlib.game.files import Json
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.parts import Button, Feedback, Scene, Text, control
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table.drills import Drills
from cardlib.teaching.tutor.accuracy import costliest, your_play
from cardlib.teaching.tutor.course import TOPICS, Chapter
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.progress import Changes, Progress, Remembering, today
from cardlib.teaching.tutor.question import Question
from cardlib.teaching.tutor.spacing import MOST_MISTAKES, plan_for, weakest_topics
from cardlib.teaching.tutor.tasks import (
    Task,
    fresh_task,
    game_of_topic,
    shows_cards,
    syllabus_for,
    title_of,
)
from cardlib.teaching.tutor.ways import ways_back

ON_AN_IDEA = 3  # tasks
MOST_DRAWS = 10
APART = 100_003  # the seeds of one set, so that each task goes through all of its own day by day
_LEFT_OUT = (Message("button.another"), Message("button.onward"), Message("drill.skip"))


def _first_try(task: Task | Drills) -> bool | None:
    """Whether it was right, and without a hint. None until there has been one."""
    if isinstance(task, Drills):
        return task.verdict.sound if task.verdict else None
    return task.stars == 3 if task.solved or task.slips else None


@dataclass(frozen=True)
class ShortSet(Remembering):
    plan: tuple[str, ...] = ()  # topics, and the keys of kept mistakes
    seed: int = 0
    results: tuple[bool, ...] = ()  # of the first tries
    number: int = 0  # of the task on show
    exercise: Task | Drills | None = None  # None at the end

    @abstractmethod
    def _heading(self) -> Message: ...

    def _at(self, number: int) -> Self:
        if number >= len(self.plan):
            return replace(self, number=number, exercise=None)
        wanted = self.plan[number]
        drill = Drills.on(self.progress, wanted)
        # A mistake may have been put right elsewhere since the plan was made.
        topic = wanted if wanted in TOPICS else weakest_topics(self.progress)[0]
        task = drill or self._fresh(topic, self.seed + APART * number)
        return replace(self, number=number, exercise=task)

    def _fresh(self, topic: str, seed: int) -> Task:
        return fresh_task(topic, self.progress, seed)

    def _after(self, action: Action, value: str) -> Self:
        if self.exercise is None:
            raise UnknownAction(action)
        if action.verb is Verb.ONWARD:
            return self._noting(False)._at(self.number + 1)
        task = self.exercise.recall(self.progress).act(action, value)
        return replace(self, exercise=task, progress=task.progress)._noting(_first_try(task))

    def _noting(self, right: bool | None) -> Self:
        if right is None or len(self.results) > self.number:
            return self
        return replace(self, results=(*self.results, right))

    def _task_scene(self, task: Task | Drills) -> Scene:
        scene = task.scene()
        subject: Text = Message("today.mistake")
        if isinstance(task, Drills):
            done = task.verdict is not None
        else:
            done, subject = task.solved, title_of(task)
            pack = game_named(game_of_topic(task.topic)).usual_pack
            scene = replace(scene, audience=replace(scene.audience, pack=pack))
        own = (button for button in scene.controls if button.label not in _LEFT_OUT)
        onward = control(Verb.ONWARD, primary=True)
        if not done:
            onward = Button(Message("drill.skip"), onward.action)
        heading = joined(self._heading(), subject)
        return replace(scene, heading=heading, controls=(*own, onward), solved=False)


@dataclass(frozen=True)
class IdeaPractice(ShortSet):
    model: Question | None = None  # of the fresh positions, if not any of their topic
    parent: Remembering = field(kw_only=True)  # to which it returns

    def _heading(self) -> Message:
        return Message("today.idea", number=self.number + 1, count=len(self.plan))

    def _fresh(self, topic: str, seed: int) -> Task:
        if self.model is None:
            return super()._fresh(topic, seed)
        question = next(self.model.relatives(random.Random(seed)))
        return Exercise(question, syllabus=syllabus_for(topic), topic=topic)

    def act(self, action: Action, value: str = "") -> Activity:
        after = self._after(action, value)
        return after if after.exercise else self.parent.resume(after.progress)

    def scene(self) -> Scene:
        assert self.exercise is not None
        return self._task_scene(self.exercise)


def practise_costliest(parent: Remembering) -> Activity:
    """The learner's own mistakes against that idea, then fresh positions of its topic."""
    worst = costliest(parent.progress)
    practice_for = worst and teaching_of(worst.game).practice_for
    if not (worst and practice_for):
        return parent
    topic, model = practice_for(worst.idea)
    plan = (*worst.drills[-MOST_MISTAKES:], *[topic] * ON_AN_IDEA)[:ON_AN_IDEA]
    start = IdeaPractice(plan, fresh_seed(), model=model, parent=parent)
    return start.recall(parent.progress)._at(0)


@dataclass(frozen=True)
class TodaysFive(ShortSet):
    """Its seed is its day."""

    course: tuple[Chapter, ...] = ()

    def _heading(self) -> Message:
        return Message("today.step", number=self.number + 1, count=len(self.plan))

    def _fresh(self, topic: str, seed: int) -> Task:
        """The page should open with cards, which a few kinds of question do not have."""
        rng = random.Random(seed)
        for _ in range(MOST_DRAWS):
            task = fresh_task(topic, self.progress, seed, rng)
            if self.results or shows_cards(task):
                break
        return task

    def _entry(self) -> Json:
        return {"day": self.seed, "plan": list(self.plan), "results": list(self.results)}

    def bookmark(self) -> Changes:
        """An answer counts at once, so a reload gives no second first try."""
        return {"today": self._entry()} if self.results else {}

    def resume(self, progress: Progress) -> Self:
        """A set that is under way may be finished after midnight."""
        now, day, stored = self.recall(progress), today(), progress.get("today")
        if stored == self._entry() and (self.exercise or self.seed == day):
            return now
        if not (stored and stored["day"] == day):
            stored = {"day": day, "plan": list(plan_for(progress, day)), "results": []}
        if stored == self._entry():
            return now
        results = tuple(stored["results"])
        return replace(now, plan=tuple(stored["plan"]), seed=day, results=results)._at(len(results))

    def act(self, action: Action, value: str = "") -> Activity:
        if action.verb is Verb.CURE:
            return practise_costliest(self)
        return self._after(action, value)

    def scene(self) -> Scene:
        if self.exercise:
            return self._task_scene(self.exercise)
        played = your_play(self.course, self.progress)
        score = Message("today.score", right=sum(self.results), count=len(self.plan))
        return Scene(
            Message("today.done", score=score),
            menus=(*played, ways_back(self.course, self.progress, with_daily=False)),
            feedback=Feedback(() if played else (Message("accuracy.how"),)),
        )
