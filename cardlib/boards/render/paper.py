"""Boards without a kernel: on a static page with the answer folded away, and on paper."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.render.assets import asset, stylesheet
from cardlib.boards.render.markup import join, tag
from cardlib.boards.render.painter import Painter
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Feedback, Scene
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.stage import moving
from cardlib.teaching.table.walkthrough import Walkthrough
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.question import Form
from cardlib.text import Voice


def still(scene: Scene, voice: Voice, number: int | None = None) -> Markup:
    """A scene with nothing to click."""
    choices = tuple(choice for choice in scene.choices if choice.action != Action(Verb.CHECK))
    quiet = replace(scene, choices=choices, controls=(), tools=(), entry=None)
    return tag("div.board", Painter(quiet, voice, live=False).board(number))


def _at_the_learners_turn(goal: Goal) -> Goal:
    while not goal.my_turn:
        goal = goal.act(Action(Verb.TICK))
    return replace(goal, feedback=())


def task_scene(task: Exercise | Goal) -> Scene:
    if isinstance(task, Goal):
        return _at_the_learners_turn(task).scene()
    return task.question.scene(task.aid, None) if task.question.form is Form.ORDER else task.scene()


def solution(task: Exercise | Goal, voice: Voice) -> Markup:
    """The answer and why, in words."""
    say = Painter(task_scene(task), voice).say
    if isinstance(task, Exercise):
        question = task.question
        first, *others = question.solutions()
        answer = say(Message("ui.sentence", text=question.spell(first)))
        reasons = [
            *question.why_right(first),
            *[Message("paper.others", count=len(others))] * bool(others),
        ]
        return join(tag("strong", answer), " ", " ".join(map(say, reasons)))
    goal = _at_the_learners_turn(task)
    move = goal.ending.best_move(goal.state)
    while not goal.over:
        goal = goal.act(
            moving(goal.ending.best_move(goal.state)) if goal.my_turn else Action(Verb.TICK)
        )
    own = tuple(goal.turns[turn].move for turn in goal.own_turns())
    reasons = [Message("paper.line", cards=own), *goal.feedback]
    return join(
        tag("strong", say(Message("goal.solution", move=move))), " ", " ".join(map(say, reasons))
    )


def _folded(label: str, *inside: Markup) -> Markup:
    return tag("details.fold", tag("summary", label), *inside)


def on_a_page(activity: Activity, voice: Voice, number: int | None) -> Markup:
    if isinstance(activity, Exercise | Goal):
        answer = _folded(voice(Message("paper.answer")), tag("p", solution(activity, voice)))
        return join(still(task_scene(activity), voice, number), answer)
    if isinstance(activity, Gallery):
        pages = [
            (label, still(replace(scene, prompt=""), voice)) for label, scene in activity.pages
        ]
        return join(pages[0][1], *(_folded(voice(label), page) for label, page in pages[1:]))
    scene = activity.scene()
    if isinstance(activity, Walkthrough):
        say = Painter(scene, voice).say
        steps = (
            replace(activity, step=n).scene().feedback.said for n in range(1, len(activity.states))
        )
        moves = tag("ol", *(tag("li", " ".join(map(say, said))) for said in steps))
        start = replace(
            scene, prompt="", feedback=scene.feedback if 0 in activity.notes else Feedback()
        )
        return join(still(start, voice), _folded(voice(Message("paper.moves")), moves))
    if scene.menus:
        return still(replace(scene, feedback=Feedback()), voice)
    return still(
        replace(scene, prompt="", below=(), feedback=Feedback((Message("paper.live_only"),))), voice
    )


def on_a_worksheet(task: Exercise | Goal, voice: Voice, number: int | None) -> Markup:
    form = "goal" if isinstance(task, Goal) else task.question.form.name.lower()
    scene = replace(task_scene(task), ladder=None, feedback=Feedback((Message(f"paper.{form}"),)))
    return still(scene, voice, number)


def document(title: str, language: str, body: Iterable[Markup]) -> str:
    """A page to print, complete in itself."""
    head = join(
        Markup('<meta charset="utf-8"><link rel="icon" href="data:,">'),
        tag("title", title),
        tag("style", Markup(stylesheet() + asset("paper.css"))),
    )
    page = tag("body", Markup(art.symbols()), tag("main.paper", *body))
    return "<!DOCTYPE html>\n" + str(tag("html", tag("head", head), page, lang=language))


def printout(scenes: Iterable[Scene], voice: Voice) -> str:
    return document(
        "cardlib", voice.language, [tag("div.tasks", *(still(s, voice) for s in scenes))]
    )
