"""What every game's lessons share."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from cardlib.cards import Cards, Hand, distinct, parse, parse_card
from cardlib.game import fresh_seed, moves_between, replay
from cardlib.message import BadInput, Message
from cardlib.teach.card_questions import FindCard
from cardlib.teach.course import NOTEBOOKS, USUAL_PACKS, chapters
from cardlib.teach.course_map import CourseMap
from cardlib.teach.exercise import Exercise
from cardlib.teach.goal import Ending, Goal, set_goal
from cardlib.teach.play import Play
from cardlib.teach.question import Question
from cardlib.teach.record_desk import RecordDesk
from cardlib.teach.saved_game import Memo
from cardlib.teach.scene import Face, Row, Scene, Text
from cardlib.teach.showcase import Showcase
from cardlib.teach.stage import Stage
from cardlib.teach.syllabus import Syllabus
from cardlib.teach.walkthrough import Walkthrough
from cardlib.text import PACKS, Voice, note
from cardlib.ui.board import Board
from cardlib.ui.page import Page
from cardlib.ui.pictures import send_pictures_if_served
from cardlib.ui.settings import Dashboard, Setting, following, with_settings
from cardlib.ui.static import folder_language

Note = str | Mapping[str, str]
_Lesson = TypeVar("_Lesson", bound="Lesson")
_Cell = ParamSpec("_Cell")


def some_cards(cards: Cards, low: int, high: int) -> Hand:
    hand = parse(cards)
    if not low <= len(hand) <= high:
        key = "input.exact_count" if low == high else "input.card_count"
        raise BadInput(Message(key, count=len(hand), size=low, low=low, high=high))
    return hand


def cell_id(method: str, arguments: Mapping[str, object]) -> str:
    """Made from what a cell asks, not from where it stands, so a lesson can be reordered."""
    asked = {name: value for name, value in arguments.items() if name not in ("self", "aid")}
    text = json.dumps(asked, sort_keys=True, default=_plain)
    return f"{method}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def _plain(value: Any) -> object:
    """Rules count only by what differs from the usual, so that a new rule changes no id."""
    if not is_dataclass(value):
        return str(value)
    return {f.name: held for f in fields(value) if (held := getattr(value, f.name)) != f.default}


def kept(
    method: Callable[Concatenate[_Lesson, _Cell], Exercise | Goal | Play],
) -> Callable[Concatenate[_Lesson, _Cell], Board]:
    """A cell whose stars or game are part of the learner's progress."""

    @wraps(method)
    def cell(lesson: _Lesson, /, *given: _Cell.args, **named: _Cell.kwargs) -> Board:
        activity = method(lesson, *given, **named)
        arguments = signature(method).bind(lesson, *given, **named).arguments
        return lesson._kept(activity, f"{lesson._name}/{cell_id(method.__name__, arguments)}")

    return cell


class Lesson:
    """The boards of one notebook. They share a language and a pack, and number themselves."""

    _stage: Stage
    _syllabus = Syllabus()
    _usual_pack = "bavarian"

    def __init__(
        self, name: str = "", language: str | None = None, pack: str | None = None
    ) -> None:
        """Without a `language`, that of the notebook's folder, and otherwise English."""
        self._name = name
        voice = Voice(language or folder_language(), pack or self._usual_pack)
        resumable = name if "01" <= name[:2] <= "19" else ""
        self._page = Page(voice, resumable, usual_packs={} if pack else USUAL_PACKS)
        self._numbers: dict[str, int] = {}
        send_pictures_if_served()

    def show(self, *rows: Cards) -> Board:
        """Rows of cards with their names."""
        named = [
            tuple(Face(card, caption=Message("ui.card_name", card=card)) for card in parse(row))
            for row in rows
        ]
        return self._look(Scene(blocks=tuple(map(Row, named))))

    def show_twins(self, cards: Cards) -> Board:
        """The same cards in both packs."""
        rows = [tuple(Face(card, pack=pack) for card in parse(cards)) for pack in PACKS]
        return self._look(Scene(blocks=tuple(map(Row, rows))))

    @kept
    def find(self, card: str, among: Cards) -> Exercise:
        """Pick a card by its name."""
        return self._find(card, among, twin=False)

    @kept
    def twin(self, card: str, among: Cards) -> Exercise:
        """Pick the Bavarian twin of a French-suited card."""
        return self._find(card, among, twin=True)

    def _find(self, card: str, among: Cards, twin: bool) -> Exercise:
        target, cards = parse_card(card), some_cards(among, 2, 8)
        if target not in cards:
            raise BadInput(Message("author.not_among", card=target))
        return self._ask(FindCard(target, cards, twin))

    def course_map(self) -> Board:
        """Every lesson with the learner's stars; export, import and erase."""
        listed = chapters(NOTEBOOKS / self._page.usual_voice.language)
        return Board(CourseMap(listed), self._page, label=Message("map.prompt"))

    def open_record(self) -> Board:
        """Open the record of a deal of any game."""
        return Board(RecordDesk(), self._page)

    def dashboard(self, cell: Callable[..., Board], **controls: Any) -> Dashboard:
        """A board that follows stock ipywidgets controls: `cell` gets their values by name."""
        return following(cell, controls)

    def _ask(self, question: Question, aid: bool = True) -> Exercise:
        if not question.solutions():
            raise BadInput(Message("author.no_solution"))
        topic = self._syllabus.topic_of(self._name, question)
        return Exercise(question, aid, fresh_seed(), syllabus=self._syllabus, topic=topic)

    def _goal(self, ending: Ending) -> Goal:
        return set_goal(self._stage, ending, fresh_seed())

    def _kept(self, activity: Exercise | Goal | Play, key: str) -> Board:
        if isinstance(activity, Play):

            def begin(settings: Mapping[str, str], seed: int) -> Play:
                return replace(activity, memo=Memo(f"game/{key}", begin))

            return Board(begin({}, activity.seed), self._page)
        # A cell that is run again keeps its number.
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        return Board(replace(activity, key=key), self._page, number)

    def _table(
        self, start: Callable[..., Play], seed: int | None, settings: Sequence[Setting], label: str
    ) -> Dashboard:
        key = f"game/{self._name}/{cell_id(label, {'seed': seed})}"
        return with_settings(self._page, key, start, seed, settings, Message(f"table.{label}"))

    def _look(self, scene: Scene) -> Board:
        return self._tabs([("", scene)])

    def _tabs(self, pages: Sequence[tuple[Text, Scene]]) -> Board:
        return Board(Showcase(tuple(pages)), self._page)

    def _walk(self, start: Any, moves: Sequence[Any], notes: Mapping[int, Note] | None) -> Board:
        states = replay(start, moves)
        made = moves_between(states)
        for step in notes or {}:
            if step not in range(len(states)):
                raise BadInput(Message("author.stray_note", step=step, steps=len(made)))
        said = {step: note(text) for step, text in (notes or {}).items()}
        return Board(Walkthrough(self._stage, states, made, said), self._page)


def hand_and_trick(hand: Cards, trick: Cards) -> tuple[Hand, Hand]:
    held, played = some_cards(hand, 1, 8), some_cards(trick, 0, 3)
    distinct(held + played)
    return held, played
