"""A board that shows what an author's function makes of its controls' values."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from markupsafe import Markup

from cardlib.boards.board import Board
from cardlib.boards.host import Control
from cardlib.boards.picker import picker_of
from cardlib.boards.render import steering
from cardlib.boards.session import Reply, Session
from cardlib.game.files import Json
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Button, Row, Scene, control, tab
from cardlib.teaching.scene.picker import pack_row
from cardlib.teaching.tutor.entries import LONGEST_TYPED
from cardlib.text import Voice


class DashboardBoard(Board):
    """Its card pickers share one pack, which is part of this board.

    So are the stock controls, as plain `fields`, unless the host shows them as widgets.
    """

    def __init__(
        self, session: Session, cell: Callable[..., Board], controls: Mapping[str, Control]
    ) -> None:
        """`cell` gives a board that is on no page."""
        self.cell, self.controls = cell, controls
        self.pickers = {name: p for name, each in controls.items() if (p := picker_of(each))}
        self.stock = {name: each for name, each in controls.items() if name not in self.pickers}
        are_plain = all(map(steering.is_plain, self.stock.values()))
        self.fields = self.stock if are_plain and not session.host.shows_widgets else {}
        self.filling = next(iter(self.pickers), "")  # the picker that a tap goes to
        self._tapped_at = -1  # the turn that came with the last tap
        if waiting := self._waiting():
            super().__init__(session, waiting)
        else:
            first = self._made()
            super().__init__(session, first.activity, first.number, first._label)

    def follow(self) -> list[Reply]:
        return self.show(self._waiting() or self._made().activity)

    def _made(self) -> Board:
        return self.cell(**{name: each.value for name, each in self.controls.items()})

    def _waiting(self) -> Activity | None:
        """The function is not asked about a hand that lacks cards."""
        for picker in self.pickers.values():
            if len(picker.value) < picker.picking.least:
                return Gallery((("", picker.picking.so_far()),))
        return None

    def _receive(self, message: Json) -> list[Reply]:
        match message:
            case {"control": str(name), "value": str(typed)} if name in self.fields:
                return self._set(name, steering.read(self.fields[name], typed[:LONGEST_TYPED]))
            # A tap still counts if a control has moved the turn on meanwhile, but only once.
            case {"action": str(name), "turn": int(turn)} if self._tapped_at < turn <= self.turn:
                if action := self._taps().get(name):
                    self._tapped_at = turn
                    return self._tap(action)
        return super()._receive(message)

    def _tap(self, action: Action) -> list[Reply]:
        if action.verb is Verb.PICKER:
            self.filling = list(self.pickers)[int(action.subject)]
            return self.show(self.activity)
        return self._set(self.filling, self.pickers[self.filling].picking.act(action).cards)

    def _set(self, name: str, value: object) -> list[Reply]:
        turn = self.turn
        self.controls[name].value = value
        return self.follow() if self.turn == turn else []  # a widget has had it follow already

    def _picking(self) -> tuple[tuple[Button, ...], Row | None]:
        """The buttons and the pack. Another picker's cards are gone from it."""
        if not self.pickers:
            return (), None
        tabs = [
            tab(picker.picking.label, Verb.PICKER, number, name == self.filling)
            for number, (name, picker) in enumerate(self.pickers.items())
        ]
        chosen = self.pickers[self.filling].value
        gone = {card for picker in self.pickers.values() for card in picker.value} - {*chosen}
        clear = control(Verb.CLEAR, bool(chosen))
        return (*tabs, clear) if len(tabs) > 1 else (clear,), pack_row(gone, chosen=chosen)

    def _taps(self) -> dict[str, Action]:
        buttons, pack = self._picking()
        offered = Scene(blocks=(pack,) if pack else (), controls=buttons).actions()
        return {str(action): action for action in offered}

    def _steering(self, voice: Voice) -> Markup | None:
        return steering.drawn(self.fields, *self._picking(), voice)
