"""A question put to a learner: answering, feedback, the hint ladder, retry and another."""

from __future__ import annotations

import random
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import Card
from cardlib.message import Message, quoted
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.parts import (
    Button,
    Face,
    Feedback,
    Mark,
    Row,
    Scene,
    Tone,
    control,
    map_faces,
)
from cardlib.teaching.tutor.attempt import Attempt, attempt_at, with_attempt
from cardlib.teaching.tutor.beliefs import Belief
from cardlib.teaching.tutor.evidence import NAMED, diagnose, evidence, with_evidence
from cardlib.teaching.tutor.progress import Progress, Remembering
from cardlib.teaching.tutor.question import Answer, Form, Question, answering
from cardlib.teaching.tutor.syllabus import NO_SYLLABUS, Syllabus

HINTS = ("nudge", "rule", "solution")


def stars_for(slips: int, hints: int) -> int:
    """Three for a clean answer, at least one for any of the learner's own."""
    return 0 if hints == len(HINTS) else max(1, 3 - slips - hints)


def shown_stars(progress: Progress, key: str, earned: int | None, repeated: bool) -> int | None:
    """Those just earned, or else those that are kept."""
    kept: int | None = progress.get(f"stars/{key}")
    return kept if earned is None or (repeated and kept is not None) else earned


def way_to_more_stars(progress: Progress, key: str) -> tuple[Message, ...]:
    return (Message("exercise.seen"),) if progress.get(f"stars/{key}", 3) < 3 else ()


def hint_button(given: int, enabled: bool) -> Button:
    label = Message(f"button.{HINTS[min(given, len(HINTS) - 1)]}")
    return Button(label, Action(Verb.HINT) if enabled else None)


@dataclass(frozen=True)
class Exercise(Remembering):
    question: Question
    aid: bool = True
    seed: int = 0
    chosen: Answer = ()
    feedback: tuple[Message, ...] = ()
    tone: Tone = Tone.NONE
    solved: bool = False
    slips: int = 0
    hints: int = 0
    syllabus: Syllabus = NO_SYLLABUS
    key: str = ""  # under which its stars are kept
    position: str = ""  # the id of a question that comes again after a reload
    seen: tuple[Question, ...] = ()  # those that were tried before this one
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

    def recall(self, progress: Progress) -> Self:
        """With the slips and hints of earlier visits, and of other tabs and devices."""
        now = replace(self, progress=progress)
        if not (self.key and self.position):
            return now
        attempt = attempt_at(progress, self.key)
        if attempt == Attempt() != attempt_at(self.progress, self.key):  # it has been erased
            return now._reset(self.question)
        if self.solved or self.repeated:
            return now
        if attempt.solved:
            return replace(now, repeated=True)
        hints = min(max(self.hints, attempt.hints), len(HINTS) - 1)
        return replace(now, slips=max(self.slips, attempt.slips), hints=hints)

    def act(self, action: Action, value: str = "") -> Exercise:
        after = self._after(action, value)
        if not (after.position and (after.slips or after.hints or after.solved)):
            return after
        attempt = Attempt(after.slips, after.hints, after.solved)
        return replace(after, progress=with_attempt(after.progress, self.key, attempt))

    def _after(self, action: Action, value: str) -> Exercise:
        match action.verb:
            case Verb.CHOOSE:
                return self._choose(action.subject)
            case Verb.CHECK:
                return self._grade(tuple(sorted(self.chosen)))
            case Verb.ENTER:
                return self._enter(value)
            case Verb.HINT:
                return self._hint()
            case Verb.RETRY if self.solved:
                return replace(self._reset(self.question), repeated=True)
            case Verb.RETRY:
                return replace(self, chosen=(), feedback=(), tone=Tone.NONE)
            case Verb.ANOTHER:
                return self._another()
        raise UnknownAction(action)

    def _another(self) -> Exercise:
        question = self.syllabus.another(self.question, self.progress, random.Random(self.seed))
        tried = self.solved or self.slips or self.hints or self.repeated
        seen = (*self.seen, self.question) if tried else self.seen
        # Without an attempt on record, the stars that another earns would mark this one as solved.
        progress = with_attempt(self.progress, self.key, Attempt())
        fresh = replace(self._reset(question), seed=self.seed + 1, progress=progress, position="")
        return replace(fresh, seen=seen, repeated=question in seen)

    def _reset(self, question: Question) -> Self:
        return type(self)(
            question,
            self.aid,
            self.seed,
            syllabus=self.syllabus,
            key=self.key,
            position=self.position,
            seen=self.seen,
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
        return replace(self, chosen=chosen, tone=Tone.HINT if self.feedback else Tone.NONE)

    def _enter(self, value: str) -> Exercise:
        text = unicodedata.normalize("NFKC", value).strip()
        number = re.fullmatch(r"([-+−–]?)\s*([0-9]{1,7})(?:[.,]0)?\s*%?", text)
        if number is None:
            key = "exercise.not_a_number" if text else "exercise.no_number"
            return replace(self, feedback=(Message(key, text=quoted(text)),), tone=Tone.HINT)
        sign = 1 if number[1] in ("", "+") else -1
        return self._grade((str(sign * int(number[2])),))

    def _grade(self, answer: Answer) -> Exercise:
        question, beliefs = self.question, self.syllabus.beliefs
        right, progress = answer in question.solutions(), self.progress
        # Only a first answer shows what the learner thinks, and a right one only without hints.
        telling = not (self.repeated or self.slips or (right and self.hints))
        if telling:
            progress = with_evidence(progress, beliefs, question, answer)
            progress = progress.with_answer(self.topic, right, self.position)
        graded = replace(self, chosen=answer, progress=progress, named=None)
        if not right:
            named, feedback = diagnose(progress, beliefs, question, answer)
            return replace(
                graded, feedback=feedback, tone=Tone.WRONG, slips=self.slips + 1, named=named
            )
        shaken = [b for b in beliefs if evidence(progress, b) < NAMED <= evidence(self.progress, b)]
        praise = (Message("tutor.overcome", belief=belief.statement) for belief in shaken)
        feedback = (*question.why_right(answer), *praise)
        if self.repeated and question.has_relatives:
            feedback += way_to_more_stars(progress, self.key)
        return replace(graded, feedback=feedback, tone=Tone.RIGHT, solved=True)._starred()

    def _starred(self) -> Exercise:
        stars = None if self.repeated else self.stars
        return replace(self, progress=self.progress.with_stars(self.key, stars))

    def _hint(self) -> Exercise:
        hinted = replace(self, hints=self.hints + 1, tone=Tone.HINT)
        if self.hints < 2:
            message = self.question.rule() if self.hints else self.question.nudge()
            chosen = () if self.question.form is Form.PICK else self.chosen
            return replace(hinted, feedback=(message,), chosen=chosen)
        answer = self.question.solutions()[0]
        if not (self.repeated or self.slips):
            progress = self.progress.with_answer(self.topic, False, self.position)
            hinted = replace(hinted, progress=progress)
        feedback = self.question.why_right(answer)
        return replace(hinted, chosen=answer, feedback=feedback, solved=True)._starred()

    def scene(self) -> Scene:
        form = self.question.form
        scene = self.question.scene(self.aid, self.chosen if self.solved else None)
        blocks = tuple(map_faces(block, self._face) for block in scene.blocks)
        if form is Form.ORDER:
            blocks = (*blocks, self._slots())
        choices = tuple(
            Button(label, self._action(token), self._mark(token), toggle=form is Form.MARK)
            for token, label in self.question.options().items()
        )
        if form is Form.MARK:
            choices += (control(Verb.CHECK, not self.closed, primary=True),)
        enter = None if self.closed else Action(Verb.ENTER)
        entry = Button(Message("button.check"), enter, Mark.PRIMARY)
        another = (control(Verb.ANOTHER),)
        return replace(
            scene,
            blocks=blocks,
            choices=choices,
            entry=entry if form is Form.NUMBER else None,
            feedback=Feedback(self.feedback, self.tone),
            stars=shown_stars(self.progress, self.key, self.stars, self.repeated),
            solved=self.solved and bool(self.key),  # practice leads on by itself
            controls=(
                hint_button(self.hints, not self.solved),
                control(Verb.RETRY, bool(self.chosen or self.feedback)),
                *(another if self.question.has_relatives else ()),
            ),
        )

    def _action(self, token: str) -> Action | None:
        return None if self.closed else answering(token)

    def _mark(self, token: str) -> Mark:
        if token not in self.chosen:
            return Mark.NONE
        if self.solved:
            return Mark.RIGHT
        return Mark.WRONG if self.question.form is Form.PICK else Mark.SELECTED

    def _face(self, face: Face) -> Face:
        if face.action is None or face.card is None:
            return face
        token = face.card.code
        if self.question.form is Form.ORDER and token in self.chosen:
            return Face(None, mark=Mark.GONE)  # the gap stays, so no card slides under the pointer
        toggle = self.question.form is Form.MARK
        return replace(face, action=self._action(token), mark=self._mark(token), toggle=toggle)

    def _slots(self) -> Row:
        mark = Mark.RIGHT.when(self.solved)
        placed = [Face(Card(code), self._action(code), mark) for code in self.chosen]
        empty = [Face(None, mark=Mark.SLOT)] * (len(self.question.solutions()[0]) - len(placed))
        slots = (replace(face, caption=place) for place, face in enumerate(placed + empty, 1))
        return Row(tuple(slots), Message("exercise.highest_first"))
