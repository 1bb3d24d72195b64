"""Stock ipywidgets controls that set up a new game on a board."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets

from cardlib.game import fresh_seed
from cardlib.message import Message
from cardlib.teach.play import Play
from cardlib.teach.saved_game import Memo
from cardlib.ui.board import Board
from cardlib.ui.page import Page


@dataclass(frozen=True)
class Setting:
    """A tick box or, with `options`, a list that starts at `default` or else at its top."""

    name: str
    options: Mapping[Any, Message | str] | None = None
    default: object = None

    def read(self, stored: str | None) -> object:
        """The option with this text. A game stored without the setting has the usual one."""
        values = list(self.options or (False, True))
        if stored is None:
            return values[0] if self.default is None else self.default
        return {str(value): value for value in values}[stored]


LEVELS = Setting("level", {level: Message(f"setting.{level}") for level in ("steady", "beginner")})


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """A board with its controls."""

    def __init__(self, board: Board, controls: Sequence[ipywidgets.Widget]) -> None:
        self.board = board
        bar = ipywidgets.HBox(controls)
        bar.add_class("cl-settings")
        super().__init__([board, bar])

    def __repr__(self) -> str:
        return repr(self.board)


def with_settings(
    page: Page,
    key: str,
    start: Callable[..., Play],
    seed: int | None,
    settings: Sequence[Setting],
    label: Message,
) -> Dashboard:
    """Settings take effect with the button, so a stray click on one loses no game."""
    say = page.voice

    def control(setting: Setting) -> ipywidgets.Widget:
        name = say(Message(f"setting.{setting.name}"))
        if setting.options is None:
            return ipywidgets.Checkbox(description=name, indent=False)
        options = [(say(text), value) for value, text in setting.options.items()]
        value = options[0][1] if setting.default is None else setting.default
        return ipywidgets.Dropdown(description=name, options=options, value=value)

    controls = {setting.name: control(setting) for setting in settings}

    def begin(chosen: Mapping[str, str], seed: int) -> Play:
        values = {setting.name: setting.read(chosen.get(setting.name)) for setting in settings}
        return replace(start(seed, **values), memo=Memo(key, begin, chosen))

    def new_game() -> Play:
        chosen = {name: str(widget.value) for name, widget in controls.items()}
        return begin(chosen, fresh_seed() if seed is None else seed)

    board = Board(new_game(), page, label=label)
    button = ipywidgets.Button(description=say(Message("setting.start")))
    button.on_click(lambda _: board.attempt(lambda: board.show(new_game())))
    return Dashboard(board, [*controls.values(), button])
