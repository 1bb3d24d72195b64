"""Stock ipywidgets controls that set up what a board shows."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

import ipywidgets

from cardlib.boards.jupyter.observed import TRAITS, Observed
from cardlib.boards.jupyter.widget import BoardWidget
from cardlib.message import Message
from cardlib.teaching.scene.settings import FOLDED, Setting, SettingsForm
from cardlib.text import Voice


class Dashboard(Observed, ipywidgets.VBox):  # type: ignore[misc]
    """A board with its controls. It has the board's traits, to be observed in the same way."""

    def __init__(self, board: BoardWidget, *bars: ipywidgets.Widget) -> None:
        self.board = board
        super().__init__([board, *bars])
        board.observe(self._mirror, TRAITS)
        self._mirror()

    def _mirror(self, _: object = None) -> None:
        self.set_facts({name: getattr(self.board, name) for name in TRAITS})

    def __repr__(self) -> str:
        return repr(self.board)


def bar(controls: Iterable[ipywidgets.Widget]) -> ipywidgets.HBox:
    box = ipywidgets.HBox(list(controls))
    box.add_class("cl-settings")
    return box


def _control(setting: Setting, say: Voice) -> ipywidgets.Widget:
    name = say(Message(f"setting.{setting.name}"))
    if "\n" in setting.example:
        return ipywidgets.Textarea(description=name, placeholder=setting.example)
    if setting.example:
        # Sent letter by letter, the text would wait for the kernel, and Enter would overtake it.
        return ipywidgets.Text(
            description=name, placeholder=setting.example, continuous_update=False
        )
    if setting.options is None:
        return ipywidgets.Checkbox(description=name, value=setting.read(None), indent=False)
    options = [(say(text), value) for value, text in setting.options.items()]
    return ipywidgets.Dropdown(description=name, options=options, value=setting.read(None))


def form_bar(widget: BoardWidget, form: SettingsForm) -> ipywidgets.HBox:
    say = widget.source.voice.seated(0, 4)
    controls = {setting.name: _control(setting, say) for setting in form.settings}

    widget.forms.append(controls)

    def values() -> dict[str, object]:
        return {name: control.value for name, control in controls.items()}

    def submit(_: object) -> None:
        widget.handle(widget.source.submit, form, values())

    def keep(_: object) -> None:
        if not widget.filling_in:
            widget.host.deliver(widget.source.keep_text(form, values()))

    for control in controls.values():
        control.observe(keep, "value")
    go = ipywidgets.Button(description=say(Message(f"setting.{form.button}")))
    go.on_click(submit)
    shown = []
    for group, settings in groupby(form.settings, lambda setting: setting.group):
        members = [controls[setting.name] for setting in settings]
        if group == FOLDED:  # the styles hide its members until the button is pressed
            shown.append(ipywidgets.ToggleButton(description=say(Message(f"setting.{group}"))))
            for member in members:
                member.add_class("cl-folded")
        elif group:
            shown.append(ipywidgets.Label(say(Message(f"setting.{group}"))))
        shown += members
    return bar([*shown, go])
