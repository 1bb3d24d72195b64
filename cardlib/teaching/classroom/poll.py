"""“Ask the class”: lettered answers, hands or votes, then the belief behind each wrong one."""

from __future__ import annotations

import random
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from cardlib.cards import Card
from cardlib.game import replaced
from cardlib.game.tricks import Trick
from cardlib.message import Message, Seat
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import (
    Ballot,
    Block,
    Feedback,
    Mark,
    Option,
    Row,
    Scene,
    Text,
    control,
    faces,
)
from cardlib.teaching.scene.trick_table import trick_row
from cardlib.teaching.tutor.beliefs import Belief
from cardlib.teaching.tutor.question import Answer, Form, Question

LETTERS = "ABCD"


@dataclass(frozen=True)
class Asked:
    """A question on a position, the seat that it is about, and what to show with it."""

    question: Question
    seat: int
    blocks: tuple[Block, ...]
    prompt: Text = ""  # where the question's own words are wanted


def about_hand(
    question: Question, seat: int, hand: Iterable[Card], trick: Trick | None = None
) -> Asked:
    played = (trick_row(trick, Message("ask.trick")),) if trick and trick.cards else ()
    return Asked(question, seat, (*played, Row(faces(hand), Seat(seat), "fan")))


@dataclass(frozen=True)
class Tally:
    """What the teacher's server says of the tablets."""

    present: int
    cast: int
    votes: tuple[int, ...]  # for each option, but only while the vote is not open


@dataclass(frozen=True)
class Poll(Activity):
    asked: Asked
    position: Scene
    answers: tuple[tuple[Answer, tuple[Belief, ...]], ...]
    parent: Activity
    votes: tuple[int, ...] = (0,) * len(LETTERS)
    revealed: bool = False
    cures: Belief | None = None
    tally: Tally | None = None  # only on the teacher's projector, in a class
    voting: bool = False
    asking: str = ""  # the id of the tablets' vote, new each time that they are asked

    @property
    def id(self) -> str:
        """The same after a reload, so that its unfinished vote is found again."""
        asked = (self._prompt, self.asked.blocks, [answer for answer, _ in self.answers])
        return sha256(repr(asked).encode()).hexdigest()[:16]

    @property
    def _prompt(self) -> Text:
        asked = self.asked
        return asked.prompt or Message(f"ask.{asked.question.skill}", seat=Seat(asked.seat))

    @property
    def _counted(self) -> tuple[int, ...]:
        """The tablets' votes, once they are all in."""
        return self.tally.votes if self.tally and self.asking and not self.voting else ()

    def with_tally(self, asking: str, voting: bool, tally: Tally) -> Poll:
        """A poll that has not asked yet takes up the server's vote. Stale news changes nothing."""
        if self.revealed or (
            self.asking and (asking != self.asking or (voting and not self.voting))
        ):
            return self
        return replace(self, asking=asking, voting=voting, tally=tally)

    def act(self, action: Action, value: str = "") -> Activity:
        match action.verb:
            case Verb.MORE | Verb.FEWER:
                option = int(action.subject)
                count = self.votes[option] + (1 if action.verb is Verb.MORE else -1)
                return replace(self, votes=replaced(self.votes, option, count))
            case Verb.OPEN_VOTE if self.tally:
                hands = (0,) * len(LETTERS) if self.asking else self.votes
                asking, tally = secrets.token_hex(8), Tally(self.tally.present, 0, ())
                return replace(self, votes=hands, voting=True, asking=asking, tally=tally)
            case Verb.CLOSE_VOTE if self.tally:
                return replace(self, voting=False, tally=replace(self.tally, votes=()))
            case Verb.REVEAL:
                return replace(self, revealed=True)
            case Verb.ADDRESS:
                return self
            case Verb.CLOSE:
                return self.parent
        raise UnknownAction(action)

    def scene(self) -> Scene:
        verb = Verb.CLOSE if self.revealed else Verb.CLOSE_VOTE if self.voting else Verb.REVEAL
        counting = bool(self.asking) and not self.voting and not self._counted
        controls = [control(verb, not counting, primary=True, key="ArrowRight PageDown")]
        if not self.revealed:
            tablets = [control(Verb.OPEN_VOTE, key="t")] if self.tally and not self.voting else []
            controls = [control(Verb.CLOSE), *tablets, *controls]
        return Scene(
            self._prompt,
            self.position.context,
            self.asked.blocks,
            beside=(Ballot(tuple(map(self._option, range(len(self.answers))))),),
            heading=Message("ask.which") if self.asked.prompt else None,
            feedback=Feedback(self._said()),
            controls=tuple(controls),
            audience=self.position.audience,
        )

    def _said(self) -> tuple[Message, ...]:
        question, answers = self.asked.question, [answer for answer, _ in self.answers]
        if self.revealed:
            right = next(answer for answer in answers if answer in question.solutions())
            for letter, answer in zip(LETTERS, answers, strict=False):
                if answer != right and self.cures and (cure := self.cures.cure(question, answer)):
                    return (Message("ask.about", letter=letter), cure)
            return question.why_right(right)
        if self.tally and self.asking:
            key, cast = "ask.voting" if self.voting else "ask.voted", self.tally.cast
            return (Message(key, cast=cast, present=max(self.tally.present, cast)),)
        return (Message("ask.count_hands"),)

    def _option(self, number: int) -> Option:
        question, (answer, beliefs) = self.asked.question, self.answers[number]
        option = Option(LETTERS[number], question.spell(answer), self.votes[number])
        if not self.revealed:
            fewer = Action(Verb.FEWER, str(number)) if option.votes else None
            return replace(option, more=Action(Verb.MORE, str(number)), fewer=fewer)
        option = replace(option, votes=option.votes + sum(self._counted[number : number + 1]))
        if answer in question.solutions():
            return replace(option, mark=Mark.RIGHT)
        believed = tuple(Message("ask.belief", belief=belief.statement) for belief in beliefs[:1])
        return replace(option, mark=Mark.WRONG, notes=believed or question.why_wrong(answer)[-1:])


def _wrong_answers(
    question: Question, beliefs: Iterable[Belief]
) -> dict[Answer, tuple[Belief, ...]]:
    found: dict[Answer, tuple[Belief, ...]] = {}
    for belief in beliefs:
        if (prediction := belief.mistakes(question)) and prediction.facts is not None:
            found[prediction.answers[0]] = (*found.get(prediction.answers[0], ()), belief)
    return found


def _near_misses(question: Question) -> list[Answer]:
    right = question.solutions()[0]
    if question.form is Form.NUMBER:
        step = 10 if int(right[0]) % 10 == 0 else 1
        return [(str(int(right[0]) + step),), (str(int(right[0]) + 2 * step),)]
    if question.form is Form.ORDER:
        return [(right[1], right[0], *right[2:]), (*right[:-2], right[-1], right[-2])]
    if question.form is Form.MARK:
        return [tuple(sorted(set(right) ^ {token})) for token in question.tokens()]
    return [(token,) for token in question.tokens()]


def start_poll(
    candidates: Sequence[Asked], beliefs: Sequence[Belief], scene: Scene, parent: Activity
) -> Poll:
    """Of the questions on a position, the one that tells most wrong beliefs apart."""
    asked = max(candidates, key=lambda each: len(_wrong_answers(each.question, beliefs)))
    question = asked.question
    answers = {question.solutions()[0]: (), **_wrong_answers(question, beliefs)}
    for answer in _near_misses(question):
        if len(answers) < 3 and answer not in question.solutions():
            answers.setdefault(answer, ())
    chosen = list(answers.items())[: len(LETTERS)]
    random.Random(repr(chosen[0]) + repr(question.tokens())).shuffle(chosen)
    return Poll(asked, scene, tuple(chosen), parent)
