"""The cells that dashboards are made of: the controls' board, the card picker and the panel."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any, cast

from cardlib.boards.board import Board
from cardlib.boards.dashboard import DashboardBoard
from cardlib.boards.host import CardPicker, Control, Shown
from cardlib.boards.picker import PickerBoard
from cardlib.cards import DECK, Card, Cards, parse, parse_card, some_cards
from cardlib.game.tricks import Ranking
from cardlib.lessons.page import Page, Words, words
from cardlib.message import BadInput, Message, check_kind, check_number, quoted
from cardlib.teaching.scene.panel import Panel, bar_chart, judged_hand, refusals
from cardlib.teaching.scene.parts import Block, Feedback, Row, Scene, Text, faces
from cardlib.teaching.scene.picker import Picking
from cardlib.teaching.tutor.own_code import blaming, check_call, fault_of
from cardlib.teaching.tutor.own_questions import checked_note


def _label(key: object) -> Text:
    if isinstance(key, Card):
        return Message("ui.card_name", card=key)
    if isinstance(key, Integral) and not isinstance(key, bool):
        return int(key)
    return key if isinstance(key, Message) else checked_note("bars", str(key))


def _dict(name: str, given: object) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping | None):
        raise BadInput(Message("own_code.dict", name=name, text=quoted(given)))
    return given or {}


class DashboardCells(Page):
    def dashboard(self, cell: Callable[..., Shown], **controls: Control) -> Shown:
        """A board that follows `controls`: `cell` gets their values by name, and returns a board.

        They are stock ipywidgets, and card pickers.

        >>> from ipywidgets import Text
        >>> lesson.dashboard(lambda cards: lesson.show(cards), cards=Text("EA HX"))
        [♦] EA HX
        """
        host = self._session.host
        check_call("dashboard", cell, **controls)
        for name, control in controls.items():
            if not host.is_control(control):
                raise BadInput(Message("own_code.control", name=name, text=quoted(control)))

        def checked(**values: object) -> Board:
            # Bad input is what a learner has typed into a control, so the board explains it.
            with blaming("dashboard", cell, but=BadInput):
                shown = cell(**values)
            board = getattr(shown, "source", shown)  # a widget's board is its source
            if not isinstance(board, Board) or board.forms:
                raise fault_of("dashboard", cell, BadInput(Message("author.needs_board")))
            board.session.host.remove(board)
            return board

        return host.show(DashboardBoard(self._session, checked, controls))

    def card_picker(
        self, value: Cards = "", most: int = 8, least: int = 0, description: Words = ""
    ) -> CardPicker:
        """A widget whose `value` is the cards that are tapped, at `most` so many.

        A dashboard waits until it has at `least` so many. The `description` names it.

        >>> lesson.card_picker("Eichel Ober, HA", most=2).value
        (EO, HA)
        """
        check_number("most", most, 1, len(DECK))
        check_number("least", least, 0, most)
        label = words("description", description or Message("picker.cards"))
        cards = some_cards(value, 0, most)
        board = PickerBoard(self._session, Picking(cards, least, most, label))
        return cast(CardPicker, self._session.host.show(board))

    def panel(
        self,
        hand: Cards = "",
        text: Words | Sequence[Words] = (),
        *,
        ranking: Ranking | None = None,
        trick: Cards = "",
        objections: Mapping[Card, Words | None] | None = None,
        title: Words = "",
        bars: Mapping[Any, float] | None = None,
        marked: object = None,
    ) -> Shown:
        """Cards, a chart and `text` on one board. Any of them may be left out.

        A contract's `ranking` sorts the hand and marks its trumps. `objections` maps cards to why
        they are refused, or to None. `bars` maps labels to shares from 0 to 1, or to other numbers;
        the chart has a `title`, and one label may be `marked`.

        >>> lesson.panel("EA G7", "Two cards.", title="Points", bars={"Ace": 11, "Seven": 0})
        [♦] EA G7 | Points
        """
        if ranking is not None:
            check_kind("ranking", ranking, Ranking)
        reasons = {
            parse_card(card): None if why is None else words("objections", why)
            for card, why in _dict("objections", objections).items()
        }
        blocks: list[Block] = []
        if played := parse(trick):
            blocks.append(Row(faces(played), Message("sketch.trick"), "past"))
        if held := parse(hand):
            blocks.append(judged_hand(held, ranking, reasons))
        if values := [(_label(key), value) for key, value in _dict("bars", bars).items()]:
            # A card may be marked by its code.
            chosen = next((_label(key) for key in bars or () if str(key) == str(marked)), None)
            blocks.append(bar_chart(words("title", title), values, chosen))
        texts = text if isinstance(text, list | tuple) else [text]
        said = Feedback(tuple(words("text", each) for each in texts))
        scene = Scene(blocks=tuple(blocks), feedback=said, below=refusals(reasons))
        return self._show(Panel((("", scene),)))
