"""Stock ipywidgets controls that set up what a board shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets

from cardlib.game import fresh_seed
from cardlib.message import Message
from cardlib.teach.play import Play
from cardlib.teach.saved_game import Memo
from cardlib.teach.scene import Activity, Text
from cardlib.text import Voice
from cardlib.ui.board import Board
from cardlib.ui.page import Page


@dataclass(frozen=True)
class Setting:
    """A tick box, a list of `options` that starts at `default`, or a field with an `example`."""

    name: str
    options: Mapping[Any, Text] | None = None
    default: object = None
    example: str = ""

    def read(self, stored: str | None) -> object:
        """The option with this text. A game stored without the setting has the usual one."""
        values = list(self.options or (False, True))
        if stored is None:
            return values[0] if self.default is None else self.default
        return {str(value): value for value in values}[stored]


def levels(*names: str) -> Setting:
    return Setting("level", {name: Message(f"setting.{name}") for name in names})


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """A board with its controls."""

    def __init__(self, board: Board, *bars: ipywidgets.Widget) -> None:
        self.board = board
        super().__init__([board, *bars])

    def __repr__(self) -> str:
        return repr(self.board)


def bar(controls: Iterable[ipywidgets.Widget]) -> ipywidgets.HBox:
    box = ipywidgets.HBox(list(controls))
    box.add_class("cl-settings")
    return box


def _control(setting: Setting, say: Voice) -> ipywidgets.Widget:
    name = say(Message(f"setting.{setting.name}"))
    if setting.example:
        field = ipywidgets.Textarea if "\n" in setting.example else ipywidgets.Text
        return field(description=name, placeholder=setting.example)
    if setting.options is None:
        return ipywidgets.Checkbox(description=name, indent=False)
    options = [(say(text), value) for value, text in setting.options.items()]
    return ipywidgets.Dropdown(description=name, options=options, value=setting.read(None))


def form(
    board: Board, settings: Sequence[Setting], button: str, start: Callable[..., Activity]
) -> ipywidgets.HBox:
    """Settings take effect with the button, so a stray click on one loses no game."""
    say = board.voice.seated(0, 4)
    controls = {setting.name: _control(setting, say) for setting in settings}

    def submit() -> None:
        board.show(start(**{name: control.value for name, control in controls.items()}))

    go = ipywidgets.Button(description=say(Message(f"setting.{button}")))
    go.on_click(lambda _: board.attempt(submit))
    return bar([*controls.values(), go])


def with_settings(
    page: Page,
    key: str,
    start: Callable[..., Play],
    seed: int | None,
    settings: Sequence[Setting],
    label: Message,
) -> Dashboard:
    """A match that is kept under `key`, and the settings for the next one."""

    def begin(chosen: Mapping[str, str], seed: int) -> Play:
        values = {setting.name: setting.read(chosen.get(setting.name)) for setting in settings}
        return replace(start(seed, **values), memo=Memo(key, begin, chosen))

    def new_game(**values: object) -> Play:
        chosen = {name: str(value) for name, value in values.items()}
        return begin(chosen, fresh_seed() if seed is None else seed)

    first = new_game(**{setting.name: setting.read(None) for setting in settings})
    board = Board(first, page, label=label)
    return Dashboard(board, form(board, settings, "start", new_game))


def following(cell: Callable[..., Board], controls: Mapping[str, ipywidgets.Widget]) -> Dashboard:
    """One lasting board, which shows what `cell` makes of the controls' values."""

    def made() -> Board:
        return cell(**{name: control.value for name, control in controls.items()})

    def follow() -> None:
        new = made()
        board.show(new.activity)
        new.close()  # a widget that is never closed is never freed

    board = made()
    for control in controls.values():
        control.observe(lambda _: board.attempt(follow), "value")
    return Dashboard(board, bar(controls.values()))
