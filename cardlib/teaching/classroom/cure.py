"""A question for the whole class, on which one wrong belief shows and can be put right."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.game import game_named
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.classroom.poll import Asked, Poll, start_poll
from cardlib.teaching.scene.actions import Action
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Block, Face, Row, Scene, Text
from cardlib.teaching.tutor.beliefs import Belief
from cardlib.teaching.tutor.card_questions import FindCard
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.evidence import NAMED
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.progress import Progress, Remembering
from cardlib.teaching.tutor.question import Answer, Question
from cardlib.teaching.tutor.syllabus import syllabus_of


class _ByNumber(FindCard):
    """Options that named their cards would give the answer away."""

    def spell(self, answer: Answer) -> Text:
        return Message("ask.card_number", number=self.cards.index(Card(answer[0])) + 1)

    def numbered(self, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        pack = "bavarian" if self.twin else None
        row = (Face(card, caption=n, pack=pack) for n, card in enumerate(self.cards, 1))
        return (*blocks[:-1], Row(tuple(row)))


@dataclass(frozen=True)
class TabletCure(Remembering):
    """The same question as a pupil's exercise, in the projector's pack."""

    exercise: Exercise
    pack: str

    def act(self, action: Action, value: str = "") -> TabletCure:
        exercise = self.exercise.recall(self.progress).act(action, value)
        return replace(self, exercise=exercise, progress=exercise.progress)

    def scene(self) -> Scene:
        scene = self.exercise.scene()
        return replace(scene, audience=replace(scene.audience, pack=self.pack))


def _cure(name: str) -> tuple[str, Belief, Question]:
    found = ((game, b) for game in GAMES for b in syllabus_of(game).beliefs if b.name == name)
    game, belief = next(found, ("", None))
    if belief is None:
        raise BadInput(Message("ask.no_belief", text=quoted(name)))
    syllabus, believer = syllabus_of(game), Progress({f"belief/{name}": NAMED})
    return game, belief, syllabus.fresh(belief.topic, believer, random.Random(name), borrow=False)


def cure_exercise(name: str) -> TabletCure:
    """The class may have seen this answer, so only the questions after it count."""
    game, belief, question = _cure(name)
    exercise = Exercise(question, syllabus=syllabus_of(game), topic=belief.topic, repeated=True)
    return TabletCure(exercise, game_named(game).usual_pack)


def cure_poll(name: str, parent: Activity) -> Poll:
    game, belief, question = _cure(name)
    scene = question.scene(False, None)
    # An exercise that is closed has no card to click.
    blocks = Exercise(question, aid=False, one_try=True, slips=1).scene().blocks
    blocks = blocks[: len(scene.blocks)]
    if isinstance(question, FindCard):
        question = _ByNumber(question.target, question.cards, question.twin)
        blocks = question.numbered(blocks)
    asked = Asked(question, 0, blocks, scene.prompt)
    audience = replace(scene.audience, pack=game_named(game).usual_pack, projector=True)
    beliefs = sorted(syllabus_of(game).beliefs, key=lambda each: each is not belief)
    poll = start_poll([asked], beliefs, replace(scene, audience=audience), parent)
    return replace(poll, cures=belief)
