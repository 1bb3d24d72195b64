"""Forms that set up what a board shows."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Form, Setting


def levels(*names: str) -> Setting:
    return Setting("level", {name: Message(f"setting.{name}") for name in names})


@dataclass(frozen=True)
class SettingsForm:
    """Settings take effect with the button, so a stray click on one loses no game."""

    settings: Sequence[Setting]
    button: str
    start: Callable[..., Activity]  # gets the settings' values by name
    # The entry of the progress that fills it in: an open game's, or one of its own for typed text.
    key: str = ""

    @property
    def keeps_text(self) -> bool:
        return self.key.startswith("form/")

    @property
    def action(self) -> Action:
        return Action(Verb.SET_UP, self.button)

    def filled_in(self, stored: Mapping[str, str]) -> Form:
        values = tuple(map(str, self.values(stored).values()))
        return Form(tuple(self.settings), values, self.action, not self.keeps_text)

    def values(self, stored: Mapping[str, str]) -> dict[str, object]:
        values = {}
        for setting in self.settings:
            try:
                values[setting.name] = setting.read(stored.get(setting.name))
            except KeyError:  # an option that no longer exists
                values[setting.name] = setting.read(None)
        return values
