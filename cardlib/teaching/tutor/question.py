"""A question knows its cards, works out its answers and explains them."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import islice
from typing import ClassVar, Self, TypeVar

from cardlib.cards import Card, Hand
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import Face, Scene, Text, parts

# Card codes, option names or a number, as text. A MARK answer is sorted.
Answer = tuple[str, ...]
ANSWER = Verb.CHOOSE  # what a click does on a card that can be part of an answer
CANDIDATES = 4000
MOST_IN_VAIN = 2000
_T = TypeVar("_T")


class Form(Enum):
    PICK = "pick one"
    MARK = "mark all"
    ORDER = "put in order"
    NUMBER = "give a number"


class Question(ABC):
    form: ClassVar[Form]
    skill: ClassVar[str]  # also the catalogue section of its prompt, nudge and rule
    has_relatives: ClassVar[bool] = True

    @abstractmethod
    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        """The prompt and the cards. With `aid`, supports such as the trump ladder too."""

    @abstractmethod
    def solutions(self) -> tuple[Answer, ...]:
        """Every answer that passes."""

    @abstractmethod
    def why_right(self, answer: Answer) -> tuple[Message, ...]: ...

    @abstractmethod
    def why_wrong(self, answer: Answer) -> tuple[Message, ...]: ...

    @abstractmethod
    def relatives(self, rng: random.Random) -> Iterator[Self]:
        """Endless random questions of the same kind and size. Narrow them only with `sift`."""

    def is_solvable(self) -> bool:
        return bool(self.solutions())

    def options(self) -> dict[str, Text]:
        """Answers that are not cards."""
        return {}

    def tokens(self) -> tuple[str, ...]:
        """Everything that can be clicked as part of an answer."""
        shown = parts(self.scene(False, None).blocks)
        cards = (part.card for part in shown if isinstance(part, Face) and part.action)
        return (*answer_of(*cards), *self.options())

    def spell(self, answer: Answer) -> Text:
        """An answer as it would be read out."""
        if self.form is Form.NUMBER:
            return int(answer[0])
        named = self.options()
        if not answer:
            return Message("exercise.none")
        if answer[0] in named:
            return Message("exercise.listed", items=tuple(named[token] for token in answer))
        order = answer if self.form is Form.ORDER else sorted(answer, key=self.tokens().index)
        return Hand(map(Card, order))

    def traits(self) -> tuple[object, ...]:
        """What makes this question what it is, most important first."""
        return ()

    def say(self, part: str, **arguments: object) -> Message:
        return Message(f"{self.skill}.{part}", **arguments)

    def nudge(self) -> Message:
        return self.say("nudge")

    def rule(self) -> Message:
        return self.say("rule")

    def another(self, rng: random.Random) -> Self:
        """A different question that turns on the same point, or on the nearest one found."""
        wanted = self.traits()
        best, best_match = self, (False,) * len(wanted)
        for candidate in islice(self.relatives(rng), CANDIDATES):
            if candidate == self:
                continue
            match = tuple(a == b for a, b in zip(candidate.traits(), wanted, strict=True))
            if all(match):
                return candidate
            if best is self or match > best_match:
                best, best_match = candidate, match
        return best


def sift(candidates: Iterable[_T], wanted: Callable[[_T], object]) -> Iterator[_T]:
    """Filters endless candidates, but gives up where none may ever be wanted."""
    in_vain = 0
    for candidate in candidates:
        if wanted(candidate):
            in_vain = 0
            yield candidate
        elif (in_vain := in_vain + 1) == MOST_IN_VAIN:
            return


def answering(token: object) -> Action:
    return Action(ANSWER, str(token))


def answer_of(*items: object) -> Answer:
    return tuple(str(item) for item in items)


def marked(*items: object) -> Answer:
    return tuple(sorted(answer_of(*items)))
