"""Wrong beliefs as faulty rules that answer questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar, cast

from cardlib.cards import Card
from cardlib.game.tricks import Ranking
from cardlib.message import Message
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.question import Answer, Question, answer_of

Answers = tuple[Answer, ...]


@dataclass(frozen=True)
class Prediction:
    answers: Answers  # all that a believer might give
    facts: Mapping[str, object] | None = None  # for the cure; None where its words do not fit


def predict(*answers: Answer, **facts: object) -> Prediction:
    return Prediction(answers, facts)


@dataclass(frozen=True, eq=False)
class Belief:
    name: str  # its evidence and its texts are kept under this, so it never changes
    topic: str
    kinds: tuple[type, ...]  # of question that the tutor sets to test it
    rule: Callable[[Question], Prediction | None]  # None for a question that it has no bearing on

    @property
    def statement(self) -> Message:
        return Message(f"belief.{self.name}")

    def mistakes(self, question: Question) -> Prediction | None:
        """What a believer answers, if all of that is wrong."""
        prediction = self.rule(question)
        if prediction and prediction.answers:
            return None if set(prediction.answers) & set(question.solutions()) else prediction
        return None

    def gives(self, question: Question, answer: Answer) -> Prediction | None:
        """The prediction, if this answer is part of it."""
        prediction = self.rule(question)
        return prediction if prediction and answer in prediction.answers else None

    def cure(self, question: Question, answer: Answer) -> Message | None:
        """What to say of a wrong answer, if it is one that a believer gives."""
        prediction = self.gives(question, answer)
        if prediction is None or prediction.facts is None:
            return None
        proof = [fact for fact in prediction.facts.values() if isinstance(fact, Card)]
        return Message(f"cure.{self.name}", proof, **prediction.facts)


_Q = TypeVar("_Q", bound=Question)
_Rule = Callable[[_Q], Prediction | None]


class Beliefs:
    """The beliefs about one game. `@beliefs.about(name, topic, *kinds)` adds a faulty rule."""

    def __init__(self) -> None:
        self._all: list[Belief] = []

    def about(
        self,
        name: str,
        topic: str,
        *kinds: type,
        elsewhere: Callable[[Question], Iterable[Answer]] = lambda _: (),
    ) -> Callable[[_Rule[_Q]], _Rule[_Q]]:
        """`elsewhere` answers whatever else the belief bears on: as evidence, without a cure."""

        def add(rule: _Rule[_Q]) -> _Rule[_Q]:
            def answer(question: Question) -> Prediction | None:
                if isinstance(question, kinds) and (prediction := rule(cast(_Q, question))):
                    return prediction
                answers = tuple(elsewhere(question))
                return Prediction(answers) if answers else None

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
