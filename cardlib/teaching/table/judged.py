"""A question that a game's coach judges: every sound move passes."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Self

from cardlib.game import Move, V
from cardlib.game.advice import Verdict
from cardlib.message import Message
from cardlib.teaching.table import evidence
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of

MOST_IN_VAIN = 40  # positions in a row, after which one that is less clear has to do


@dataclass(frozen=True)
class Judged(Question, Generic[V]):
    view: V
    form = Form.PICK

    @abstractmethod
    def judge_each(self, rng: random.Random) -> Mapping[Move, Verdict]:
        """The coach's verdict on every legal move."""

    @abstractmethod
    def similar_views(self, rng: random.Random) -> Iterator[V]:
        """Endless decisions of the same kind, as the bots come to them."""

    @abstractmethod
    def fallacy(self, verdict: Verdict) -> Message | None:
        """A word against the common wrong belief that would lead to this error, if one would."""

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """By the move's token. The coach is asked only once an answer or a hint needs it."""
        return {str(move): each for move, each in self.judge_each(random.Random(0)).items()}

    @property
    def advice(self) -> Verdict:
        return next(each for each in self.verdicts.values() if each.played == each.best)

    def is_solvable(self) -> bool:
        return True

    def is_clear(self) -> bool:
        """Some move is a real mistake, and there is an idea for every verdict that matters."""
        errors = [each for each in self.verdicts.values() if not each.sound]
        explained = all(each.idea for each in (self.advice, *errors))
        return explained and any(each.mistake for each in errors)

    def solutions(self) -> tuple[Answer, ...]:
        sound = (each.played for each in self.verdicts.values() if each.sound)
        return tuple(map(answer_of, dict.fromkeys((self.advice.best, *sound))))

    def rule(self) -> Message:
        return self.advice.idea.lesson if self.advice.idea else self.say("rule")

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        verdict = self.verdicts[answer[0]]
        if verdict is self.advice:
            return verdict.reasons
        return evidence.judgement(stage_of(self.view), self.view, verdict)[1:]  # less its grade

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        if objection := self.view.objection(answer[0]):
            return (objection,)
        verdict = self.verdicts[answer[0]]
        price = stage_of(self.view).coach().price(self.view, verdict)
        return tuple(filter(None, (self.fallacy(verdict), *verdict.reasons, price)))

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        in_vain = 0
        for view in self.similar_views(rng):
            question, in_vain = replace(self, view=view), in_vain + 1
            if question.is_clear() or in_vain > MOST_IN_VAIN:
                in_vain = 0
                yield question
