"""Entering something by taps: one question to a screen, and a way back through the answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlib.cards import BY_CODE, DECK, Card
from cardlib.message import BadInput, Message, Seat, quoted
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import Button, Face, Mark, Row, Scene, Text
from cardlib.teaching.scene.picker import pack_row, tapped

Answers = Mapping[str, str]  # by the question's name: an option, a number or card codes
_NUMBER = re.compile(r"-?[0-9]{1,9}")


def whole_number(typed: str) -> int:
    text = typed.strip().removeprefix("+").replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise BadInput(Message("interview.no_number", text=quoted(typed.strip())))
    return int(text)


def cards_of(answer: str) -> tuple[Card, ...]:
    return tuple(BY_CODE[code] for code in answer.split() if code in BY_CODE)


def by_name(seats: Iterable[int]) -> dict[str, Text]:
    return {str(seat): Seat(seat) for seat in seats}


def by_number(numbers: Iterable[int]) -> dict[str, Text]:
    return {str(number): number for number in numbers}


class NumberField(NamedTuple):
    label: Text
    check: Callable[[int], None]  # raises BadInput with the rule


@dataclass(frozen=True)
class Ask:
    """A question that is answered with one of its `options`, or by typing a `number`."""

    name: str
    prompt: Text
    options: Mapping[str, Text] = field(default_factory=dict)
    number: NumberField | None = None

    def is_answered(self, answer: str) -> bool:
        if answer in self.options or not self.number:
            return answer in self.options
        try:
            self.number.check(whole_number(answer))
        except BadInput:
            return False
        return True

    def answer(self, before: str, action: Action, typed: str) -> str:
        if action.verb is not Verb.ENTER or not self.number:
            return action.subject
        self.number.check(number := whole_number(typed))
        return str(number)

    def scene(self, before: str) -> Scene:
        """An earlier answer is marked, for whoever has come back to it."""
        choices = tuple(
            Button(label, Action(Verb.CHOOSE, option), Mark.SELECTED.when(option == before))
            for option, label in self.options.items()
        )
        entry = self.number and Button(
            Message("interview.enter"), Action(Verb.ENTER), name=self.number.label, digits=True
        )
        return Scene(self.prompt, choices=choices, entry=entry)


@dataclass(frozen=True)
class AskCards(Ask):
    """A question that is answered by tapping so many cards, or with an option in their place."""

    count: int = 1
    gone: Collection[Card] = ()
    deck: Sequence[Card] = DECK

    def is_answered(self, answer: str) -> bool:
        cards = set(cards_of(answer)) & set(self.deck) - set(self.gone)
        return answer in self.options or len(cards) == len(answer.split()) == self.count

    def _so_far(self, before: str) -> list[Card]:
        cards = [card for card in cards_of(before) if card in self.deck and card not in self.gone]
        return cards[: self.count - 1]

    def answer(self, before: str, action: Action, typed: str) -> str:
        if action.verb is not Verb.CARD:
            return action.subject
        return str(tapped(self._so_far(before), Card(action.subject), self.count))

    def scene(self, before: str) -> Scene:
        cards = self._so_far(before)
        picked = tuple(Face(card, Action(Verb.CARD, card.code)) for card in cards)
        slots = (Face(None, mark=Mark.SLOT),) * (self.count - len(cards))
        rows = (Row(picked + slots),) if self.count > 1 else ()
        pack = pack_row([*self.gone, *cards], self.deck)
        return Scene(self.prompt, blocks=(*rows, pack), choices=super().scene("").choices)


# It may read the answer to each question as soon as it has yielded that.
Questions = Callable[[Answers], Iterator[Ask]]


@dataclass(frozen=True)
class Interview:
    """Answers beyond the `step` stay, so that going back to one loses none of the others."""

    answers: Answers = field(default_factory=dict)
    step: int | None = 0  # how many questions lie behind; None for all that have an answer

    def follow(self, questions: Questions) -> tuple[Answers, Ask | None]:
        """The answers that hold, and the question that is open after them."""
        given: dict[str, str] = {}
        for ask in questions(given):
            answer = self.answers.get(ask.name, "")
            if len(given) == self.step or not ask.is_answered(answer):
                return given, ask
            given[ask.name] = answer
        return given, None

    def answered(self, questions: Questions, action: Action, typed: str) -> Interview:
        given, ask = self.follow(questions)
        assert ask is not None
        answer = ask.answer(self.answers.get(ask.name, ""), action, typed)
        return Interview({**self.answers, ask.name: answer}, len(given) + ask.is_answered(answer))

    def back(self, questions: Questions) -> Interview:
        return Interview(self.answers, max(len(self.follow(questions)[0]) - 1, 0))

    def changed(self, name: str, answer: object) -> Interview:
        return Interview({**self.answers, name: str(answer)}, self.step)

    def stored(self) -> dict[str, Answers] | None:
        """As a form's entry in the progress."""
        step = {} if self.step is None else {"step": str(self.step)}
        return {"settings": {**self.answers, **step}} if self.answers else None

    @staticmethod
    def from_stored(entry: Mapping[str, Answers] | None) -> Interview:
        answers = dict(entry["settings"]) if entry else {"step": "0"}
        step = answers.pop("step", "")
        return Interview(answers, int(step) if _NUMBER.fullmatch(step) else None)
