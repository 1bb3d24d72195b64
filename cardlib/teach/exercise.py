"""A question put to a learner: answering, feedback, the hint ladder, retry and another."""

from __future__ import annotations

import random
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.message import Message, quoted
from cardlib.teach.beliefs import NAMED, Belief, diagnose, evidence, weighed
from cardlib.teach.progress import Remembering
from cardlib.teach.question import ANSWER, Answer, Form, Question
from cardlib.teach.scene import Block, Button, Face, Row, Scene, Table, control
from cardlib.teach.syllabus import Syllabus

HINTS = ("nudge", "rule", "solution")
NO_SYLLABUS = Syllabus()


def stars_for(slips: int, hints: int) -> int:
    """Three for a clean answer, at least one for any of the learner's own."""
    return 0 if hints == len(HINTS) else max(1, 3 - slips - hints)


def hint_button(given: int, enabled: bool) -> Button:
    label = Message(f"button.{HINTS[min(given, len(HINTS) - 1)]}")
    return Button(label, "hint" if enabled else "")


@dataclass(frozen=True)
class Exercise(Remembering):
    question: Question
    aid: bool = True
    seed: int = 0
    chosen: Answer = ()
    feedback: tuple[Message, ...] = ()
    tone: str = ""
    solved: bool = False
    slips: int = 0
    hints: int = 0
    syllabus: Syllabus = NO_SYLLABUS
    key: str = ""  # under which its stars are kept
    topic: str = ""  # the skill that it counts for
    repeated: bool = False  # the answer has been seen, so it earns and proves nothing
    one_try: bool = False
    named: Belief | None = None  # as the learner's, in the feedback

    @property
    def closed(self) -> bool:
        return self.solved or (self.one_try and self.slips > 0)

    @property
    def stars(self) -> int | None:
        return stars_for(self.slips, self.hints) if self.solved else None

    def act(self, action: str, value: str = "") -> Exercise:
        verb, _, token = action.partition(":")
        match verb:
            case "choose":
                return self._choose(token)
            case "check":
                return self._grade(tuple(sorted(self.chosen)))
            case "enter":
                return self._enter(value)
            case "hint":
                return self._hint()
            case "retry" if self.solved:
                return replace(self._reset(self.question), repeated=True)
            case "retry":
                return replace(self, chosen=(), feedback=(), tone="")
        question = self.syllabus.another(self.question, self.progress, random.Random(self.seed))
        return replace(self._reset(question), seed=self.seed + 1)

    def _reset(self, question: Question) -> Exercise:
        return Exercise(
            question,
            self.aid,
            self.seed,
            syllabus=self.syllabus,
            key=self.key,
            topic=self.topic,
            progress=self.progress,
        )

    def _choose(self, token: str) -> Exercise:
        if self.question.form is Form.PICK:
            return self._grade((token,))
        rest = tuple(each for each in self.chosen if each != token)
        chosen = rest if token in self.chosen else (*rest, token)
        if self.question.form is Form.ORDER and len(chosen) == len(self.question.solutions()[0]):
            return self._grade(chosen)
        # The last explanation stays in sight while the learner mends the answer.
        return replace(self, chosen=chosen, tone="hint" if self.feedback else "")

    def _enter(self, value: str) -> Exercise:
        text = unicodedata.normalize("NFKC", value).strip()
        number = re.fullmatch(r"([-+−–]?)\s*([0-9]{1,7})(?:[.,]0)?\s*%?", text)
        if number is None:
            key = "exercise.not_a_number" if text else "exercise.no_number"
            return replace(self, feedback=(Message(key, text=quoted(text)),), tone="hint")
        sign = 1 if number[1] in ("", "+") else -1
        return self._grade((str(sign * int(number[2])),))

    def _grade(self, answer: Answer) -> Exercise:
        question, beliefs = self.question, self.syllabus.beliefs
        right, progress = answer in question.solutions(), self.progress
        # Only a first answer shows what the learner thinks, and a right one only without hints.
        telling = not (self.repeated or self.slips or (right and self.hints))
        if telling:
            progress = weighed(progress, beliefs, question, answer).with_answer(self.topic, right)
        graded = replace(self, chosen=answer, progress=progress, named=None)
        if not right:
            named, feedback = diagnose(progress, beliefs, question, answer)
            return replace(
                graded, feedback=feedback, tone="wrong", slips=self.slips + 1, named=named
            )
        shaken = [b for b in beliefs if evidence(progress, b) < NAMED <= evidence(self.progress, b)]
        praise = (Message("tutor.overcome", belief=belief.statement) for belief in shaken)
        feedback = (*question.why_right(answer), *praise)
        return replace(graded, feedback=feedback, tone="right", solved=True)._starred()

    def _starred(self) -> Exercise:
        stars = None if self.repeated else self.stars
        return replace(self, progress=self.progress.with_stars(self.key, stars))

    def _hint(self) -> Exercise:
        hinted = replace(self, hints=self.hints + 1, tone="hint")
        if self.hints < 2:
            message = self.question.rule() if self.hints else self.question.nudge()
            chosen = () if self.question.form is Form.PICK else self.chosen
            return replace(hinted, feedback=(message,), chosen=chosen)
        answer = self.question.solutions()[0]
        if not (self.repeated or self.slips):
            hinted = replace(hinted, progress=self.progress.with_answer(self.topic, False))
        feedback = self.question.why_right(answer)
        return replace(hinted, chosen=answer, feedback=feedback, solved=True)._starred()

    def scene(self) -> Scene:
        form = self.question.form
        scene = self.question.scene(self.aid, self.chosen if self.solved else None)
        blocks = tuple(_map_faces(block, self._face) for block in scene.blocks)
        if form is Form.ORDER:
            blocks = (*blocks, self._slots())
        choices = tuple(
            Button(label, self._action(token), self._mark(token), toggle=form is Form.MARK)
            for token, label in self.question.options().items()
        )
        if form is Form.MARK:
            choices += (control("check", not self.closed, "primary"),)
        entry = Button(Message("button.check"), "" if self.closed else "enter", "primary")
        return replace(
            scene,
            blocks=blocks,
            choices=choices,
            entry=entry if form is Form.NUMBER else None,
            feedback=self.feedback,
            tone=self.tone,
            stars=self.stars if self.solved else self.progress.get(f"stars/{self.key}"),
            controls=(
                hint_button(self.hints, not self.solved),
                control("retry", bool(self.chosen or self.feedback)),
                control("another", mark="primary" if self.solved else ""),
            ),
        )

    def _action(self, token: str) -> str:
        return "" if self.closed else f"choose:{token}"

    def _mark(self, token: str) -> str:
        if token not in self.chosen:
            return ""
        if self.solved:
            return "right"
        return "wrong" if self.question.form is Form.PICK else "selected"

    def _face(self, face: Face) -> Face:
        if face.action != ANSWER or face.card is None:
            return face
        token = face.card.code
        if self.question.form is Form.ORDER and token in self.chosen:
            return Face(None, mark="gone")  # the gap stays, so no card slides under the pointer
        toggle = self.question.form is Form.MARK
        return replace(face, action=self._action(token), mark=self._mark(token), toggle=toggle)

    def _slots(self) -> Row:
        mark = "right" if self.solved else ""
        placed = [Face(Card(code), self._action(code), mark) for code in self.chosen]
        empty = [Face(None, mark="slot")] * (len(self.question.solutions()[0]) - len(placed))
        slots = (replace(face, caption=place) for place, face in enumerate(placed + empty, 1))
        return Row(tuple(slots), Message("exercise.highest_first"))


def _map_faces(block: Block, change: Callable[[Face], Face]) -> Block:
    if isinstance(block, Row):
        return replace(block, faces=tuple(map(change, block.faces)))
    if isinstance(block, Table):
        places = (
            replace(p, hand=tuple(map(change, p.hand)), played=p.played and change(p.played))
            for p in block.places
        )
        return replace(block, places=tuple(places))
    return block
