"""Forms below a board that set up what it shows. A host draws them with its own controls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cardlib.message import Message
from cardlib.scene.activity import Activity
from cardlib.scene.parts import Text

Options = Mapping[object, Text]  # what to call each value


@dataclass(frozen=True)
class Setting:
    """A tick box, a list of `options` that starts at `default`, or a field with an `example`."""

    name: str
    options: Options | None = None
    default: object = None
    example: str = ""

    def read(self, stored: str | None) -> object:
        """The option with this text. A game stored without the setting has the usual one."""
        values: list[object] = list(self.options or (False, True))
        if stored is None:
            return values[0] if self.default is None else self.default
        return {str(value): value for value in values}[stored]


def levels(*names: str) -> Setting:
    return Setting("level", {name: Message(f"setting.{name}") for name in names})


@dataclass(frozen=True)
class SettingsForm:
    """Settings take effect with the button, so a stray click on one loses no game."""

    settings: Sequence[Setting]
    button: str
    start: Callable[..., Activity]  # gets the settings' values by name
