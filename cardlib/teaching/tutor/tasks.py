"""One fresh task of a topic: a question to answer, or an ending to play."""

from __future__ import annotations

import random
from typing import Protocol, Self

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.parts import Face, Scene, Text, parts
from cardlib.teaching.tutor.course import ON_OFFER
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.levels import LEVELS, ending_level
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.question import Question
from cardlib.teaching.tutor.syllabus import Syllabus, syllabus_of


class Task(Protocol):
    """An `Exercise`, or the `Goal` of an ending. A goal's scene may ask for ticks."""

    @property
    def topic(self) -> str: ...
    @property
    def progress(self) -> Progress: ...
    @property
    def solved(self) -> bool: ...
    @property
    def closed(self) -> bool: ...
    @property
    def slips(self) -> int: ...
    @property
    def hints(self) -> int: ...
    @property
    def stars(self) -> int | None: ...
    def recall(self, progress: Progress) -> Self: ...
    def act(self, action: Action, value: str = "") -> Task: ...
    def scene(self) -> Scene: ...


class Endings(Protocol):
    """A game's supply of endings. Seeds in a row give different ones."""

    def __call__(
        self, level: int, seed: int, *, one_try: bool = False, position: str = ""
    ) -> Task: ...


def game_of_topic(topic: str) -> str:
    return next(game for game, topics in ON_OFFER.items() if topic in topics)


def syllabus_for(topic: str) -> Syllabus:
    return syllabus_of(game_of_topic(topic))


def fresh_task(
    topic: str,
    progress: Progress,
    seed: int,
    rng: random.Random | None = None,
    last: Task | None = None,
) -> Task:
    """Aimed at this learner, and other than `last`. A question is drawn with `rng`, if given."""
    if endings := syllabus_for(topic).endings.get(topic):
        return endings(ending_level(progress, topic), seed)
    asked = last.question if isinstance(last, Exercise) else None
    return fresh_exercise(topic, progress, rng or random.Random(seed), one_try=False, last=asked)


def fresh_exercise(
    topic: str, progress: Progress, rng: random.Random, one_try: bool, last: Question | None = None
) -> Exercise:
    syllabus = syllabus_for(topic)
    return Exercise(
        syllabus.fresh(topic, progress, rng, borrow=not one_try, last=last),
        aid=not one_try and progress.mastery(topic) < 0.5,
        syllabus=syllabus,
        topic=topic,
        one_try=one_try,
    )


def shows_cards(task: Task) -> bool:
    return any(isinstance(part, Face) and part.card for part in parts(task.scene().blocks))


def title_of(task: Task) -> Text:
    """Its topic, and an ending's level."""
    topic, level = Message(f"topic.{task.topic}"), getattr(task, "level", 0)
    return joined(topic, Message("goal.level", level=level, levels=LEVELS)) if level else topic
