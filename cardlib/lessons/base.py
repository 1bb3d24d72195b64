"""The cells that every lesson has, and what the games' cells share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from inspect import signature
from typing import Concatenate, ParamSpec, TypeVar

from cardlib.boards.host import Shown
from cardlib.cards import Cards, Hand, distinct, parse, parse_card
from cardlib.cards import some_cards as some_cards
from cardlib.game import split_moves
from cardlib.lessons.cell_ids import cell_id, cell_ids
from cardlib.lessons.dashboard import DashboardCells
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.scene.parts import Face, Row, Scene
from cardlib.teaching.scene.plot import Numbers, line_chart
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.record_viewer import RecordViewer
from cardlib.teaching.table.short_set import practise_costliest
from cardlib.teaching.tutor.card_questions import FindCard
from cardlib.teaching.tutor.course import NOTEBOOKS, TOPICS, chapters
from cardlib.teaching.tutor.course_map import CourseMap
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.own_questions import Note as Note
from cardlib.teaching.tutor.own_questions import (
    QuestionKind,
    checked_note,
    multiple_choice,
    own_question,
)
from cardlib.teaching.tutor.question import Question
from cardlib.text import PACKS

_Lesson = TypeVar("_Lesson", bound="Lesson")
_Cell = ParamSpec("_Cell")


Listed = str | Sequence[object]  # several things, or one text with commas between them


def listed(items: Listed) -> list[str]:
    return split_moves(items) if isinstance(items, str) else [str(item) for item in items]


def kept(
    method: Callable[Concatenate[_Lesson, _Cell], Exercise | Goal | Play],
) -> Callable[Concatenate[_Lesson, _Cell], Shown]:
    """A cell whose stars or game are part of the learner's progress."""

    @wraps(method)
    def cell(lesson: _Lesson, /, *given: _Cell.args, **named: _Cell.kwargs) -> Shown:
        activity = method(lesson, *given, **named)
        ids = cell_ids(method.__name__, signature(method).bind(lesson, *given, **named))
        return lesson._kept(activity, [f"{lesson._name}/{each}" for each in ids])

    # `wraps` would have Shift+Tab promise the activity, but the caller gets its board.
    cell.__annotations__ = method.__annotations__ | {"return": Shown}
    vars(cell)["__signature__"] = signature(method).replace(return_annotation="Shown")
    return cell


class Lesson(DashboardCells):
    """The boards of one notebook. They share a language and a pack, and number themselves."""

    def show(self, *rows: Cards) -> Shown:
        """Look at `rows` of cards with their names.

        >>> lesson.show("EO GO", "Herz Sau")
        [♦] EO GO | HA
        """
        named = [
            tuple(Face(card, caption=Message("ui.card_name", card=card)) for card in parse(row))
            for row in rows
        ]
        return self._look(Scene(blocks=tuple(map(Row, named))))

    def show_twins(self, cards: Cards) -> Shown:
        """The same cards in both packs."""
        rows = [tuple(Face(card, pack=pack) for card in parse(cards)) for pack in PACKS]
        return self._look(Scene(blocks=tuple(map(Row, rows))))

    @kept
    def find(self, card: str, among: Cards) -> Exercise:
        """Pick a `card` by its name from those `among` which it lies."""
        return self._find(card, among, twin=False)

    @kept
    def twin(self, card: str, among: Cards) -> Exercise:
        """Pick the Bavarian twin of a French-suited `card` from those `among` which it lies."""
        return self._find(card, among, twin=True)

    def _find(self, card: str, among: Cards, twin: bool) -> Exercise:
        target, cards = parse_card(card), some_cards(among, 2, 8)
        if target not in cards:
            raise BadInput(Message("author.not_among", card=target))
        return self._ask(FindCard(target, cards, twin))

    def course_map(self) -> Shown:
        """Every lesson with the learner's stars; export, import and erase."""
        listed = chapters(NOTEBOOKS / self._session.usual_voice.language)

        def own_lessons() -> set[str]:
            names, ours = {self._name, *self._session.host.lessons()}, {c.name for c in listed}
            # "" stands for the skills, beliefs and homework, which go with cardlib's own course.
            return names | ours | {""} if names & ours else names

        course = CourseMap(listed, own_lessons, practise_costliest)
        return self._show(course, label=Message("map.prompt"))

    def open_record(self) -> Shown:
        """Open the record of a deal of any game."""
        return self._show(RecordViewer())

    def ask(self, kind: QuestionKind, cards: Cards, skill: str = "") -> Shown:
        """A question of your own `kind` about some cards. `QuestionKind` has an example."""
        if not isinstance(kind, QuestionKind):
            raise BadInput(Message("own_code.kind", text=quoted(kind)))
        hand = some_cards(cards, 1, 32)
        key = cell_id("ask", {"kind": kind.name, "cards": sorted(map(str, hand))})
        return self._own(own_question(kind, hand), key, skill)

    def multiple_choice(
        self,
        name: str,
        prompt: Note,
        options: Sequence[tuple[Note, Note]],
        right: int,
        cards: Cards = "",
        hints: Note | Sequence[Note] = (),
        skill: str = "",
    ) -> Shown:
        """Pick one of the `options`, each a pair of its text and the feedback on it.

        `name` keeps its stars, so give each question its own. `right` counts from 0. `cards` lie
        below the `prompt`, and there may be two `hints`. A text is a str, or a dict by language.

        >>> options = [("The ten", "Yes: 10 points."), ("The King", "It has only 4.")]
        >>> lesson.multiple_choice("ten", "Which is worth more?", options, right=0, cards="EX EK")
        [1] Which is worth more? | EX EK
        """
        question = multiple_choice(name, prompt, options, right, parse(cards), hints)
        return self._own(question, cell_id("multiple_choice", {"name": name}), skill)

    def _own(self, question: Question, key: str, skill: str) -> Shown:
        if skill and skill not in TOPICS:
            raise BadInput(Message("input.one_of", text=quoted(skill), known=tuple(TOPICS)))
        exercise = self._ask(question)
        return self._kept(replace(exercise, topic=skill or exercise.topic), [f"{self._name}/{key}"])

    def plot(
        self,
        title: Note,
        x: Numbers,
        lines: Mapping[str, Numbers],
        errors: Mapping[str, Numbers] | None = None,
    ) -> Shown:
        """A chart under a `title`: up to four `lines` over `x`, each under its label.

        `errors` draws a band that far above and below the lines that it names.

        >>> lesson.plot("Tricks", [1, 2, 3], {"South": [0, 1, 1]}, errors={"South": [1, 0.5, 0.2]})
        [♦] Tricks
        """
        chart = line_chart(checked_note("title", title), x, lines, errors or {})
        return self._look(Scene(blocks=(chart,)))


def hand_and_trick(hand: Cards, trick: Cards) -> tuple[Hand, Hand]:
    held, played = some_cards(hand, 1, 8), some_cards(trick, 0, 3)
    distinct(held + played)
    return held, played
