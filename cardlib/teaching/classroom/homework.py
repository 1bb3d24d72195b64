"""A pupil's board for an assignment. It keeps all in the progress, so it needs no server."""

from __future__ import annotations

import random
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import parse_qs, urlsplit

from cardlib.cards import parse
from cardlib.game import game_named
from cardlib.game.files import Json
from cardlib.message import BadInput, Message
from cardlib.teaching.classroom import hand_in, tournament
from cardlib.teaching.classroom.assignment import WORK, Assignment, read_assignment
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Effect
from cardlib.teaching.scene.figures import joined, signed
from cardlib.teaching.scene.parts import (
    Block,
    Button,
    Feedback,
    Grid,
    Mark,
    Menu,
    Row,
    Scene,
    Text,
    Tile,
    Tone,
    control,
    faces,
)
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.tutor.attempt import position_id
from cardlib.teaching.tutor.course import ON_OFFER, Chapter
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.levels import LEVELS
from cardlib.teaching.tutor.practice import skill_bars
from cardlib.teaching.tutor.progress import Progress, Remembering
from cardlib.teaching.tutor.syllabus import syllabus_of
from cardlib.teaching.tutor.tasks import Task

_OBERS = Row(faces(parse("EO GO HO SO")))


@dataclass(frozen=True)
class Homework(Remembering):
    course: tuple[Chapter, ...]
    task: Assignment | None = None
    addressed: bool = False  # the page's address has been read
    refusal: Message | None = None
    renaming: bool = False
    exercise: Task | None = None
    table: Play | None = None
    number: int = 0  # of the question or deal on show

    @property
    def key(self) -> str:
        return self.task.key if self.task else ""

    @property
    def _work(self) -> Json:
        return self.progress.get(self.key)

    @property
    def personal(self) -> bool:
        return self.addressed

    def resume(self, progress: Progress) -> Self:
        now = self.recall(progress)
        work, answered = now._work, self.exercise is not None and self.exercise.closed
        # Its own answer joins the work after the click, and the verdict should stay on show.
        if work == self._work or (work and answered and len(work["answers"]) == self.number + 1):
            return now
        return now._taken_up()

    def act(self, action: Action, value: str = "") -> Homework:
        now = replace(self, refusal=None)
        match action.verb:
            case Verb.ADDRESS:
                named = parse_qs(urlsplit(value).query).get("task", [""])[0]
                now = replace(now, addressed=True)
                return now._opened(named) if named else now
            case Verb.SCOPE:
                return now._opened(action.subject or value)
            case Verb.SIGN:
                return now._signed(value)
            case Verb.RENAME:
                return replace(now, renaming=True)
            case Verb.HAND_IN:
                return now
            case Verb.ONWARD if self.table and self.number + 1 < tournament.DEALS:
                return now._with(deals=[*self._work["deals"][: self.number + 1], ""])._taken_up()
            case Verb.ONWARD:
                return now._taken_up()
        if self.exercise:
            exercise = self.exercise.recall(self.progress).act(action, value)
            return replace(now, exercise=exercise, progress=exercise.progress)
        if self.table is None:
            raise UnknownAction(action)
        table = self.table.act(action, value)
        assert isinstance(table, Play)
        moves = ", ".join(str(turn.move) for turn in table.turns)
        return replace(now, table=table)._with(deals=[*self._work["deals"][: self.number], moves])

    def effect(self, action: Action) -> Effect | None:
        if self.task and action.verb is Verb.HAND_IN:
            return hand_in.write(self.task, self.progress, self.course)
        return None

    def _with(self, **fields: Json) -> Self:
        new = {"id": secrets.token_hex(8), "begun": self.progress.now(), "answers": [], "deals": []}
        work = self._work or new
        return replace(self, progress=self.progress.put({self.key: {**work, **fields}}))

    def _opened(self, text: str) -> Self:
        try:
            return replace(self, task=read_assignment(text, self.course))._taken_up()
        except BadInput as error:
            return replace(self, refusal=error.reason)

    def _signed(self, text: str) -> Self:
        try:
            name = hand_in.nickname(text, hand_in.LONGEST_SIGNATURE)
        except BadInput as error:
            return replace(self, refusal=error.reason)
        return replace(self, renaming=False)._with(name=name)._taken_up()

    def _taken_up(self) -> Self:
        """The next question or deal. A reload finds the same, and gives no second try."""
        now, task, work = replace(self, exercise=None, table=None), self.task, self._work
        if not (task and work) or task.kind == "lessons":
            return now
        if hand_in.result_of(task, self.progress, self.course).finished:
            return now
        if task.kind == "tournament":
            *earlier, moves = work["deals"] or [""]
            states = tournament.line(task, len(earlier), moves)
            table = replace(Play.after(stage_of(states[0]), states), recorded=0, stand_ins=False)
            return replace(now, table=table, number=len(earlier))
        number = len(work["answers"])
        topic, seed = task.plan[number], f"{work['id']}/{number}"
        syllabus = syllabus_of(self._game)
        if endings := syllabus.endings.get(topic):  # through all levels, whatever the pupil's own
            level, serial = 1 + number * LEVELS // len(task.plan), int(work["id"], 16) + number
            goal = endings(level, serial, one_try=True, position=position_id(seed))
            return replace(now, exercise=goal, number=number)
        question = syllabus.fresh(topic, Progress(), random.Random(seed), borrow=False)
        exercise = Exercise(question, aid=False, syllabus=syllabus, topic=topic, one_try=True)
        return replace(now, exercise=replace(exercise, position=position_id(seed)), number=number)

    @property
    def _game(self) -> str:
        subject = self.task.subjects[0] if self.task else ""
        return next((game for game, topics in ON_OFFER.items() if subject in topics), subject)

    def scene(self) -> Scene:
        task = self.task
        if task is None:
            return self._choosing()
        if not self._work:
            return self._asking("name", Verb.SIGN, task.title)
        signed_task = joined(task.title, self._work["name"])
        if self.renaming:
            return self._asking("correction", Verb.SIGN, signed_task)
        if self.exercise:
            scene, onward = self.exercise.scene(), self.exercise.closed
            step = Message("homework.step", number=self.number + 1, count=len(task.plan))
        elif self.table:
            scene, onward = self.table.scene(), self.table.over
            step = Message("play.deal_of", number=self.number + 1, count=tournament.DEALS)
        else:
            return self._result(task)
        peek = (b for b in scene.controls if b.action == Action(Verb.LAST_TRICK))
        return replace(
            scene,
            heading=joined(signed_task, step),
            controls=(*peek, control(Verb.ONWARD, onward, primary=onward)),
            tools=(),
            stars=None,
            audience=replace(scene.audience, pack=game_named(self._game).usual_pack),
        )

    def _asking(self, what: str, verb: Verb, heading: Text | None = None) -> Scene:
        said = self.refusal or Message(f"homework.{what}_help")
        name = Message(f"homework.{what}")
        return Scene(
            Message(f"homework.ask_{what}"),
            blocks=(_OBERS,),
            heading=heading,
            entry=Button(Message("button.next"), Action(verb), Mark.PRIMARY, name=name),
            feedback=Feedback((said,), Tone.HINT if self.refusal else Tone.NONE),
        )

    def _choosing(self) -> Scene:
        scene, begun = self._asking("task", Verb.SCOPE), []
        if not self.addressed:  # the browser presses this by itself
            return replace(scene, entry=None, controls=(control(Verb.ADDRESS),))
        for key in sorted(key for key in self.progress.entries if key.startswith(WORK)):
            with suppress(BadInput):
                task = read_assignment(key.removeprefix(WORK), self.course)
                begun.append(Tile(task.title, Action(Verb.SCOPE, str(task))))
        menu = Menu(Message("homework.begun"), tuple(begun))
        return replace(scene, below=(menu,) if begun else ())

    def _result(self, task: Assignment) -> Scene:
        result = hand_in.result_of(task, self.progress, self.course)
        blocks: tuple[Block, ...] = ()
        if task.plan:
            answers = self._work["answers"]
            blocks = (skill_bars([(topic, right) for _, topic, right, *_ in answers]),)
        elif result.lines:
            rows = tuple((n, signed(score)) for n, (_, score) in enumerate(result.lines, 1))
            blocks = (Grid("", rows, (Message("homework.deal"), Message("homework.score"))),)
        lessons = task.lessons(self.course)
        to_do = [
            each for each in lessons if len(self.progress.stars_in(each.name)) < each.exercises
        ]
        tiles = tuple(self._tile(lesson, is_next=lesson in to_do[:1]) for lesson in lessons)
        return Scene(
            Message(f"homework.{task.kind}_result", score=result.score, most=result.most),
            blocks=blocks,
            menus=(Menu("", tiles),) if tiles else (),
            heading=joined(task.title, self._work["name"]),
            feedback=Feedback((Message("homework.done" if result.finished else "homework.to_do"),)),
            controls=(control(Verb.RENAME), control(Verb.HAND_IN, primary=result.finished)),
        )

    def _tile(self, lesson: Chapter, is_next: bool) -> Tile:
        most = 3 * lesson.exercises
        stars = min(sum(self.progress.stars_in(lesson.name)), most)
        figure = Message("map.stars", stars=stars, most=most)
        title = Message("homework.go_to", title=lesson.title) if is_next else lesson.title
        return Tile(title, link=lesson.link, share=stars / most, figure=figure, chosen=is_next)
