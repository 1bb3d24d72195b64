"""Questions that an author writes in a notebook: a new kind about cards, and multiple choice."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from cardlib.cards import DECK, Card, Cards, Hand, parse
from cardlib.message import BadInput, Message, check_number, quoted
from cardlib.teaching.scene.parts import Face, Row, Scene, Text, faces
from cardlib.teaching.tutor.own_code import OwnCodeError, blaming, check_call, fault_of, tell_author
from cardlib.teaching.tutor.question import (
    Answer,
    Form,
    Question,
    answer_of,
    answering,
    marked,
    sift,
)
from cardlib.text import LANGUAGES, note

Note = str | Mapping[str, str]  # an author's words: one text, or one for each language
LARGEST_NUMBER = 9_999_999  # that the field for a number takes


def checked_note(name: str, text: object) -> Message:
    texts: Mapping[Any, Any] = text if isinstance(text, Mapping) else {"en": text}
    if not texts or not all(k in LANGUAGES and isinstance(v, str) for k, v in texts.items()):
        raise BadInput(Message("own_code.text", name=name, text=quoted(text), known=LANGUAGES))
    return note(texts)


def _hints(hints: Note | Sequence[Note]) -> tuple[Message, ...]:
    several = hints if isinstance(hints, list | tuple) else [hints]
    if len(several) > 2:
        raise BadInput(Message("own_code.hints", count=len(several)))
    return tuple(checked_note("hints", hint) for hint in several)


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip():
        raise BadInput(Message("own_code.name", text=quoted(name)))


@dataclass(frozen=True, eq=False)
class QuestionKind:
    """A new kind of question about cards, for `lesson.ask`.

    name     keeps its stars apart from other kinds'; all else may be edited
    prompt   the question; every text is a str, or {"en": ..., "de": ...}
    answer   a function of the cards. It returns a whole number to type, True or False, a card
             to pick or a list of cards to mark; or None if the cards make no such question
    explain  a function of the cards: the text that comes with the right answer
    hints    up to two texts; the third hint is the solution
    wrong    a function of the cards and a wrong answer: the text to show, or None for the usual
    deal     a function of a `random.Random`: the cards for "Another"; by default any, as many

    >>> aces = QuestionKind(
    ...     "aces",
    ...     "Mark the aces.",
    ...     answer=lambda cards: [card for card in cards if card.rank == "A"],
    ...     explain=lambda cards: "An ace is worth 11 points.",
    ... )
    >>> lesson.ask(aces, "EA EX GA S7")
    [1] Mark the aces. | EA EX GA S7
    """

    name: str
    prompt: Note
    answer: Callable[[Hand], object]
    explain: Callable[[Hand], Note]
    hints: Note | Sequence[Note] = ()
    wrong: Callable[[Hand, Any], Note | None] | None = None
    deal: Callable[[random.Random], Cards] | None = None

    def __post_init__(self) -> None:
        _check_name(self.name)
        checked_note("prompt", self.prompt)
        _hints(self.hints)
        check_call("answer", self.answer, "cards")
        check_call("explain", self.explain, "cards")
        if self.wrong is not None:
            check_call("wrong", self.wrong, "cards", "given")
        if self.deal is not None:
            check_call("deal", self.deal, "rng")


@dataclass(frozen=True)
class _Written(Question):
    prompt: Message
    cards: Hand
    right: Answer
    hints: tuple[Message, ...]

    def solutions(self) -> tuple[Answer, ...]:
        return (self.right,)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        shown = faces(self.cards)
        if self.form is not Form.NUMBER and not self.options():
            shown = tuple(Face(card, answering(card)) for card in self.cards)
        return Scene(self.prompt, blocks=(Row(shown),) if shown else ())

    def nudge(self) -> Message:
        return self.hints[0] if self.hints else super().nudge()

    def rule(self) -> Message:
        return self.hints[1] if self.hints[1:] else super().rule()


@dataclass(frozen=True)
class OwnQuestion(_Written):
    kind: QuestionKind
    explanation: Message = field(compare=False)
    skill = "own_question"

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.explanation,)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        given, usual = self._mistake(answer)
        if wrong := self.kind.wrong:
            try:
                with blaming("wrong", wrong):
                    own = wrong(self.cards, given)
                    return (checked_note("wrong", own) if own else usual,)
            except OwnCodeError as fault:
                tell_author(fault)
        return (usual,)

    def _mistake(self, answer: Answer) -> tuple[object, Message]:
        """The answer as the author's function would return it, and the usual feedback on it."""
        raise NotImplementedError

    def relatives(self, rng: random.Random) -> Iterator[Any]:
        yield from sift(self._attempts(rng), lambda question: type(question) is type(self))
        cards = self._deal(rng)
        try:  # so many cards in a row have made no question that the author must hear why
            with blaming("answer", self.kind.answer):
                _checked_answer(self.kind, cards, self.kind.answer(cards))
        except OwnCodeError as fault:
            tell_author(fault)

    def _attempts(self, rng: random.Random) -> Iterator[OwnQuestion | None]:
        """Cards on which a function fails are passed over. The author hears of the first fault."""
        told = False
        while True:
            cards, value, question = self._deal(rng), None, None
            with suppress(Exception):  # such as `max` of no trumps: these cards make no question
                value = self.kind.answer(cards)
            try:
                with blaming("explain", self.kind.explain):
                    question = None if value is None else _question(self.kind, cards, value)
            except OwnCodeError as fault:
                if not told:
                    tell_author(fault)
                told = True
            yield question

    def _deal(self, rng: random.Random) -> Hand:
        if not (deal := self.kind.deal):
            return parse(rng.sample(DECK, len(self.cards)))
        with blaming("deal", deal):
            return parse(deal(rng))

    def traits(self) -> tuple[object, ...]:
        return (bool(self.right),)  # "mark nothing" is a question of its own


class _Count(OwnQuestion):
    form = Form.NUMBER

    def _mistake(self, answer: Answer) -> tuple[object, Message]:
        given = int(answer[0])
        return given, self.say("too_high" if given > int(self.right[0]) else "too_low")


class _YesOrNo(OwnQuestion):
    form = Form.PICK

    def options(self) -> dict[str, Text]:
        return {word: self.say(word) for word in ("yes", "no")}

    def _mistake(self, answer: Answer) -> tuple[object, Message]:
        return answer == ("yes",), self.say("other_way")


class _PickCard(OwnQuestion):
    form = Form.PICK

    def _mistake(self, answer: Answer) -> tuple[object, Message]:
        return Card(answer[0]), self.say("not_that", card=Card(answer[0]))


class _MarkCards(OwnQuestion):
    form = Form.MARK

    def _mistake(self, answer: Answer) -> tuple[object, Message]:
        given = Hand(card for card in self.cards if card.code in answer)
        if extra := [card for card in given if card.code not in self.right]:
            return given, self.say("one_too_many", card=extra[0])
        return given, Message("exercise.one_missing")


def own_question(kind: QuestionKind, cards: Hand) -> OwnQuestion:
    """The author's functions run now, so that their faults show in the cell."""
    return _question(kind, cards, kind.answer(cards))


def _question(kind: QuestionKind, cards: Hand, value: object) -> OwnQuestion:
    shape, right = _checked_answer(kind, cards, value)
    explanation = kind.explain(cards)
    with blaming("explain", kind.explain):
        why = checked_note("explain", explanation)
    return shape(note(kind.prompt), cards, right, _hints(kind.hints), kind, why)


def _checked_answer(
    kind: QuestionKind, cards: Hand, value: object
) -> tuple[type[OwnQuestion], Answer]:
    if (read := _read_answer(value, cards)) is None:
        unfit = Message("own_code.answer", name=kind.name, cards=str(cards), text=quoted(value))
        raise fault_of("answer", kind.answer, BadInput(unfit))
    return read


def _read_answer(value: Any, cards: Hand) -> tuple[type[OwnQuestion], Answer] | None:
    if type(value).__name__ == "bool":  # numpy's too
        return _YesOrNo, answer_of("yes" if value else "no")
    if isinstance(value, Card):
        return (_PickCard, answer_of(value)) if value in cards else None
    if isinstance(value, Iterable):
        with suppress(BadInput):
            if set(wanted := parse(value)) <= set(cards):
                return _MarkCards, marked(*wanted)
    elif isinstance(value, SupportsIndex) and abs(operator.index(value)) <= LARGEST_NUMBER:
        return _Count, answer_of(operator.index(value))
    return None


@dataclass(frozen=True)
class MultipleChoice(_Written):
    offered: tuple[tuple[Message, Message], ...]  # each option, and the feedback on it
    form = Form.PICK
    skill = "multiple_choice"
    has_relatives = False

    def options(self) -> dict[str, Text]:
        return {str(place): text for place, (text, _) in enumerate(self.offered)}

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.offered[int(answer[0])][1],)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return self.why_right(answer)

    def relatives(self, rng: random.Random) -> Iterator[MultipleChoice]:
        return iter(())


def multiple_choice(
    name: str,
    prompt: Note,
    options: Sequence[tuple[Note, Note]],
    right: int,
    cards: Hand,
    hints: Note | Sequence[Note],
) -> MultipleChoice:
    _check_name(name)
    listed = isinstance(options, list | tuple) and 2 <= len(options) <= 8
    if not listed or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in options):
        raise BadInput(Message("own_code.options"))
    check_number("right", right, 0, len(options) - 1)
    offered = tuple((checked_note("options", a), checked_note("options", b)) for a, b in options)
    question = checked_note("prompt", prompt)
    return MultipleChoice(question, cards, answer_of(int(right)), _hints(hints), offered)
