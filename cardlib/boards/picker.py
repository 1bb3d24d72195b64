"""The board of a card picker."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from cardlib.boards.board import Board
from cardlib.boards.session import Reply
from cardlib.cards import Cards, Hand, some_cards
from cardlib.teaching.scene.picker import Picking


class PickerBoard(Board):
    """Where there are no widgets, it is itself the control with the `value`."""

    @property
    def picking(self) -> Picking:
        return cast(Picking, self.activity)

    @property
    def value(self) -> Hand:
        return self.picking.cards

    @value.setter
    def value(self, cards: Cards) -> None:
        self.choose(cards)

    def checked(self, cards: Cards) -> Hand:
        return some_cards(cards, 0, self.picking.most)

    def choose(self, cards: Cards) -> list[Reply]:
        return self.show(replace(self.picking, cards=self.checked(cards)))


def picker_of(control: object) -> PickerBoard | None:
    board = getattr(control, "source", control)  # a widget's board is its source
    return board if isinstance(board, PickerBoard) else None
