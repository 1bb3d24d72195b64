"""Wrong beliefs as faulty rules that answer questions, and the evidence that a learner has one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar, cast

from cardlib.cards import Card
from cardlib.message import Message
from cardlib.tricks import Ranking
from cardlib.tutor.card_questions import PickWinner, SortCards
from cardlib.tutor.progress import Progress
from cardlib.tutor.question import Answer, Form, Question, answer_of

# Evidence is roughly the log of how much likelier the answers are with the belief than without.
# No single answer adds more than 4, so no single slip names a belief.
CLEARED, SUSPECTED, NAMED, MOST = -2, 2, 6, 8


@dataclass(frozen=True)
class Prediction:
    answers: tuple[Answer, ...]  # all that a believer might give
    facts: Mapping[str, object]  # for the sentence that cures the belief


def predict(*answers: Answer, **facts: object) -> Prediction:
    return Prediction(answers, facts)


@dataclass(frozen=True)
class Belief:
    name: str  # its evidence and its texts are kept under this, so it never changes
    topic: str
    kinds: tuple[type, ...]  # of question
    rule: Callable[[Question], Prediction | None]  # None for a question of another kind

    @property
    def statement(self) -> Message:
        return Message(f"belief.{self.name}")

    def mistakes(self, question: Question) -> Prediction | None:
        """What a believer answers, if all of that is wrong."""
        prediction = self.rule(question)
        if prediction and prediction.answers:
            return None if set(prediction.answers) & set(question.solutions()) else prediction
        return None

    def cure(self, question: Question, answer: Answer) -> Message | None:
        """What to say of a wrong answer, if it is one that a believer gives."""
        prediction = self.rule(question)
        if prediction is None or answer not in prediction.answers:
            return None
        proof = [fact for fact in prediction.facts.values() if isinstance(fact, Card)]
        return Message(f"cure.{self.name}", proof, **prediction.facts)


_Q = TypeVar("_Q", bound=Question)
_Rule = Callable[[_Q], Prediction | None]


class Beliefs:
    """The beliefs about one game. `@beliefs.about(name, topic, *kinds)` adds a faulty rule."""

    def __init__(self) -> None:
        self._all: list[Belief] = []

    def about(self, name: str, topic: str, *kinds: type) -> Callable[[_Rule[_Q]], _Rule[_Q]]:
        def add(rule: _Rule[_Q]) -> _Rule[_Q]:
            def answer(question: Question) -> Prediction | None:
                return rule(cast(_Q, question)) if isinstance(question, kinds) else None

            self._all.append(Belief(name, topic, kinds, answer))
            return rule

        return add

    def __iter__(self) -> Iterator[Belief]:
        return iter(self._all)


def misranked(question: SortCards | PickWinner, order: Ranking) -> Prediction | None:
    """The answer under a faulty ranking, with a pair of cards that it gets the wrong way round."""
    if isinstance(question, PickWinner):
        low = order.best(question.trick.cards)
        return predict(answer_of(low), high=question.trick.best, low=low)
    cards = order.sort(question.cards)
    for low, high in pairwise(cards):
        if question.setting.ranking.beats(high, low):
            return predict(answer_of(*cards), high=high, low=low)
    return None


def evidence(progress: Progress, belief: Belief) -> int:
    """Zero until a question has tested the belief."""
    return int(progress.get(f"belief/{belief.name}", 0))


def weighed(
    progress: Progress, beliefs: Iterable[Belief], question: Question, answer: Answer
) -> Progress:
    """Progress with what a first answer says for and against each belief."""
    tested = {b: prediction for b in beliefs if (prediction := b.mistakes(question))}
    fitting = [belief for belief in tested if answer in tested[belief].answers]
    changes = {}
    for belief, prediction in tested.items():
        total = evidence(progress, belief)
        if belief in fitting:
            # An answer that fits several beliefs speaks mainly for the likeliest.
            rivals = sum(evidence(progress, other) >= total for other in fitting)
            total += max(_surprise(question, prediction) // rivals, 1)
            total = max(total, SUSPECTED) if len(fitting) == 1 else total
        else:
            total -= 2 if answer in question.solutions() else 1
        changes[f"belief/{belief.name}"] = min(max(total, CLEARED), MOST)
    return progress.put(changes)


def _surprise(question: Question, prediction: Prediction) -> int:
    """The easier a slip hits the believer's answer, the less that answer says."""
    wrong = 8
    if question.form is Form.PICK:
        wrong = len(question.tokens()) - len(question.solutions())
    elif question.form is not Form.NUMBER:
        wrong = len(question.tokens())
    ways = wrong / len(prediction.answers)
    return 2 if ways < 2 else 3 if ways < 5 else 4


def diagnose(
    progress: Progress, beliefs: Iterable[Belief], question: Question, answer: Answer
) -> tuple[Belief | None, tuple[Message, ...]]:
    """The belief to name as the learner's, if any, and the feedback on a wrong answer."""
    cures = {belief: cure for belief in beliefs if (cure := belief.cure(question, answer))}
    named = [belief for belief in cures if evidence(progress, belief) >= NAMED]
    if len(named) == 1:
        return named[0], (cures[named[0]], Message("tutor.named", belief=named[0].statement))
    return None, tuple(cures.values()) if len(cures) == 1 else question.why_wrong(answer)
