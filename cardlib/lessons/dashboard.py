"""A board that follows controls, through an author's function. It is checked for every host."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from cardlib.boards.host import Control, Host, Shown
from cardlib.boards.session import Board
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.tutor.own_code import blaming, check_call, fault_of


def dashboard(host: Host, cell: Callable[..., Shown], controls: Mapping[str, Control]) -> Shown:
    check_call("dashboard", cell, **controls)
    for name, control in controls.items():
        if not host.is_control(control):
            raise BadInput(Message("own_code.control", name=name, text=quoted(control)))

    def checked(**values: object) -> Shown:
        # Bad input is what a learner has typed into a control, so the board explains it.
        with blaming("dashboard", cell, but=BadInput):
            shown = cell(**values)
        board = getattr(shown, "source", shown)  # a widget's board is its source
        if not isinstance(board, Board) or board.forms:
            raise fault_of("dashboard", cell, BadInput(Message("author.needs_board")))
        return shown

    return host.follow(checked, controls)
