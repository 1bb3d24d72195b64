"""Endless exercises aimed at a learner's weak spots, and a final check for each game."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardlib.game import game_named
from cardlib.game.files import Json
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Effect, Printout
from cardlib.teaching.scene.figures import joined, whole_percent
from cardlib.teaching.scene.parts import Bar, Bars, Feedback, Menu, Scene, Text, Tile, control
from cardlib.teaching.tutor.course import GAMES, ON_OFFER, TOPICS
from cardlib.teaching.tutor.evidence import NAMED, PASSED, evidence
from cardlib.teaching.tutor.progress import Changes, Progress, Remembering
from cardlib.teaching.tutor.tasks import (
    Task,
    fresh_exercise,
    fresh_task,
    game_of_topic,
    shows_cards,
    syllabus_for,
    title_of,
)

MET = "met"  # the scope of every topic that the learner has met
CHECK_LENGTH = 12  # or the next multiple of the game's number of topics
DOUBT_STEP = 2048.0  # far more than a skill's whole range of levels, so that doubt outweighs them


def check_plan(game: str) -> tuple[str, ...]:
    topics = tuple(GAMES[game])
    return topics * math.ceil(CHECK_LENGTH / len(topics))


def _evidence(topic: str, progress: Progress) -> list[int]:
    return [evidence(progress, b) for b in syllabus_for(topic).beliefs if b.topic == topic]


def _doubt(topic: str, progress: Progress) -> float:
    """A suspected belief counts much, an untested one 1, a passed one little. A miss makes 1."""
    level = progress.level(topic) or 0
    weights = _evidence(topic, progress) or [min(-level, 0)]  # judgement never outweighs a belief
    return max(sum(DOUBT_STEP ** min(max(n, PASSED), 1) for n in weights), level < 0)


def next_topic(scope: str, last: str, progress: Progress, rng: random.Random) -> str:
    """Topics in doubt come first, and each level of a skill halves how often it comes up."""
    met = [topic for topic in TOPICS if progress.level(topic) is not None]
    topics = [scope] if scope in TOPICS else list(GAMES.get(scope) or met or ["cards"])
    if last in topics and len(topics) > 1:
        # A suspicion is settled at once. Overcoming a named belief may take long, so it has breaks.
        top = max(_evidence(last, progress), default=PASSED)
        if top > 0 and (top < NAMED or rng.random() < 0.9):
            return last
        # For variety the topic changes, unless it alone has something left untested.
        if top != 0 or any(_doubt(t, progress) >= 1 for t in topics if t != last):
            topics.remove(last)
    weights = [_doubt(t, progress) * 0.5 ** (progress.level(t) or 0) for t in topics]
    return rng.choices(topics, weights)[0]


@dataclass(frozen=True)
class Practice(Remembering):
    exercise: Task
    scope: str = MET  # or a game, or a topic
    seed: int = 0
    touched: bool = False
    plan: tuple[str, ...] = ()  # the topics of a final check, in order
    results: tuple[bool, ...] = ()  # of its finished questions

    def resume(self, progress: Progress) -> Self:
        """The first exercise is dealt before the browser has said what it has stored."""
        check = progress.get("check")
        if check and check["game"] in GAMES and check != self._check():
            return replace(self, progress=progress)._taken_up(check)
        if self.plan and not check:  # it has been erased or left, perhaps in another tab
            return replace(self, progress=progress, plan=(), results=())._dealt()
        if self.touched or all(progress.level(t) == self.progress.level(t) for t in TOPICS):
            return self.recall(progress)
        scope = progress.get("practice", MET) if self.scope == MET else self.scope
        return replace(self, progress=progress, scope=scope)._dealt()

    def _check(self) -> Json:
        """A final check as it is stored. An answer counts at once: a reload gives no second try."""
        if not self.plan:
            return None
        answered = self.exercise.closed and not self._checked
        results = [*self.results, *[self.exercise.solved] * answered]
        return {"game": self.scope, "seed": self.seed, "results": results}

    def _taken_up(self, check: Json) -> Self:
        plan = check_plan(check["game"])
        results = tuple(check["results"][: len(plan)])
        now = replace(self, scope=check["game"], plan=plan, results=results, seed=check["seed"])
        return replace(now if now._checked else now._dealt(), touched=True)

    def bookmark(self) -> Changes:
        return {"check": self._check()}

    def act(self, action: Action, value: str = "") -> Practice:
        now, name = replace(self, touched=True), action.subject
        match action.verb:
            case Verb.SCOPE:
                progress = self.progress.put({"practice": name})
                return replace(now, scope=name, progress=progress, plan=(), results=())._dealt()
            case Verb.FINAL:
                return replace(
                    now, scope=name, plan=check_plan(name), results=(), seed=self.seed + 1
                )._dealt()
            case Verb.PRINT:
                return self
            case Verb.ONWARD if self.plan:
                now = replace(now, results=(*self.results, self.exercise.solved))
                return now if now._checked else now._dealt()
            case Verb.ONWARD | Verb.GIVE_UP:
                return replace(now, plan=(), results=())._dealt()
        exercise = self.exercise.recall(self.progress).act(action, value)
        return replace(now, exercise=exercise, progress=exercise.progress)

    def effect(self, action: Action) -> Effect | None:
        return Printout((replace(self._result(), below=()),)) if action.verb is Verb.PRINT else None

    @property
    def _checked(self) -> bool:
        return bool(self.plan) and len(self.results) == len(self.plan)

    def _dealt(self) -> Self:
        if self.plan:  # the seed stays, so that a reload finds the same question
            number = len(self.results)
            rng = random.Random(f"{self.seed}/{number}")
            exercise = fresh_exercise(self.plan[number], self.progress, rng, one_try=True)
            return replace(self, exercise=exercise)
        rng = random.Random(self.seed)
        topic = next_topic(self.scope, self.exercise.topic, self.progress, rng)
        task = fresh_task(topic, self.progress, self.seed, rng, last=self.exercise)
        return replace(self, exercise=task, seed=self.seed + 1)

    def scene(self) -> Scene:
        if self._checked:
            return self._result()
        exercise = self.exercise
        scene, pack = exercise.scene(), game_named(game_of_topic(exercise.topic)).usual_pack
        scene = replace(scene, audience=replace(scene.audience, pack=pack))
        topic = title_of(exercise)
        onward = control(Verb.ONWARD, primary=exercise.closed)
        if self.plan:
            step = Message("practice.step", number=len(self.results) + 1, count=len(self.plan))
            onward = onward if exercise.closed else control(Verb.ONWARD, False)
            return replace(
                scene, heading=step, controls=(onward, control(Verb.GIVE_UP)), stars=None
            )
        controls = (*scene.controls[:2], onward)
        return replace(scene, heading=topic, controls=controls, below=scene.below + self._menus())

    def _menus(self) -> tuple[Menu, ...]:
        def tile(scope: str, title: Text, share: float | None = None) -> Tile:
            figure = None if share is None else whole_percent(share)
            return Tile(
                title, Action(Verb.SCOPE, scope), "", None, share, figure, scope == self.scope
            )

        menus = [Menu(Message("practice.choose"), (tile(MET, Message("practice.met")),))]
        for game, topics in ON_OFFER.items():
            tiles = [tile(t, Message(f"topic.{t}"), self.progress.mastery(t)) for t in topics]
            tiles += [tile(game, Message("practice.mixed"))]
            tiles += [Tile(Message("practice.final"), Action(Verb.FINAL, game))]
            menus.append(Menu(Message(f"game.{game}"), tuple(tiles)))
        return tuple(menus)

    def _result(self) -> Scene:
        bars = skill_bars(list(zip(self.plan, self.results, strict=True)))
        weak = tuple(bar.label for bar in bars.bars if bar.share < 1)
        return Scene(
            Message("practice.result", right=sum(self.results), count=len(self.plan)),
            joined(Message(f"game.{self.scope}"), Message("practice.final")),
            (bars,),
            feedback=Feedback(
                (Message("practice.weak" if weak else "practice.flawless", topics=weak),)
            ),
            controls=(control(Verb.PRINT),),
            below=self._menus(),
        )


def skill_bars(answers: Sequence[tuple[str, bool]]) -> Bars:
    """From each answer's topic, and whether it was right."""
    bars = []
    for topic in TOPICS:
        if own := [right for asked, right in answers if asked == topic]:
            score = Message("practice.score", right=sum(own), count=len(own))
            bars.append(Bar(Message(f"topic.{topic}"), sum(own) / len(own), score))
    return Bars(Message("practice.by_skill"), tuple(bars))


def start_practice(scope: str, seed: int) -> Practice:
    """The page should open with cards, which a few kinds of question do not have."""
    rng, nothing = random.Random(seed), Progress()
    while True:
        first = fresh_task(next_topic(scope, "", nothing, rng), nothing, seed, rng)
        if shows_cards(first):
            return Practice(first, scope, seed + 1)
