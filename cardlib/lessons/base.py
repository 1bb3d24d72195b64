"""What every game's lessons share."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from cardlib.cards import Cards, Hand, distinct, parse, parse_card
from cardlib.message import BadInput, Message
from cardlib.teach.card_questions import FindCard
from cardlib.teach.exercise import Exercise
from cardlib.teach.goal import Ending, set_goal
from cardlib.teach.question import Question
from cardlib.teach.scene import Activity, Face, Row, Scene, Text
from cardlib.teach.showcase import Showcase
from cardlib.teach.stage import Stage
from cardlib.teach.walkthrough import Walkthrough, replay
from cardlib.text import PACKS, Voice, note
from cardlib.ui.board import Board, Page
from cardlib.ui.static import folder_language

Note = str | Mapping[str, str]


def some_cards(cards: Cards, low: int, high: int) -> Hand:
    hand = parse(cards)
    if not low <= len(hand) <= high:
        key = "input.exact_count" if low == high else "input.card_count"
        raise BadInput(Message(key, count=len(hand), size=low, low=low, high=high))
    return hand


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(48)


class Lesson:
    """The boards of one notebook. They share a language and a pack, and number themselves."""

    _stage: Stage
    _usual_pack = "bavarian"

    def __init__(
        self, name: str = "", language: str | None = None, pack: str | None = None
    ) -> None:
        """Without a `language`, that of the notebook's folder, and otherwise English."""
        self._name = name
        self._page = Page(Voice(language or folder_language(), pack or self._usual_pack))
        self._numbers: dict[object, int] = {}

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

    def find(self, card: str, among: Cards) -> Board:
        """Pick a card by its name."""
        return self._find(card, among, twin=False)

    def twin(self, card: str, among: Cards) -> Board:
        """Pick the Bavarian twin of a French-suited card."""
        return self._find(card, among, twin=True)

    def _find(self, card: str, among: Cards, twin: bool) -> Board:
        target, cards = parse_card(card), some_cards(among, 2, 8)
        if target not in cards:
            raise BadInput(Message("author.not_among", card=target))
        return self._ask(FindCard(target, cards, twin))

    def _ask(self, question: Question, aid: bool = True) -> Board:
        if not question.solutions():
            raise BadInput(Message("author.no_solution"))
        return self._numbered(Exercise(question, aid, fresh_seed()), question)

    def _goal(self, ending: Ending) -> Board:
        return self._numbered(set_goal(self._stage, ending, fresh_seed()), repr(ending.start.hands))

    def _numbered(self, activity: Activity, identity: object) -> Board:
        """A cell that is run again keeps its number."""
        number = self._numbers.setdefault(identity, len(self._numbers) + 1)
        return Board(activity, self._page, number)

    def _look(self, scene: Scene) -> Board:
        return self._tabs([("", scene)])

    def _tabs(self, pages: Sequence[tuple[Text, Scene]]) -> Board:
        return Board(Showcase(tuple(pages)), self._page)

    def _walk(self, start: Any, moves: Sequence[Any], notes: Mapping[int, Note] | None) -> Board:
        states = replay(start, moves)
        made = tuple(
            next(move for move in before.legal_moves() if before.play(move) == after)
            for before, after in pairwise(states)
        )
        for step in notes or {}:
            if step not in range(len(states)):
                raise BadInput(Message("author.stray_note", step=step, steps=len(made)))
        said = {step: note(text) for step, text in (notes or {}).items()}
        return Board(Walkthrough(self._stage, states, made, said), self._page)


def hand_and_trick(hand: Cards, trick: Cards) -> tuple[Hand, Hand]:
    held, played = some_cards(hand, 1, 8), some_cards(trick, 0, 3)
    distinct(held + played)
    return held, played


def split_moves(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
