"""Forms below a board that set up what it shows. A host draws them with its own controls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cardlib.message import Message
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Text

Options = Mapping[object, Text]  # what to call each value
FOLDED = "further_rules"  # the group that a beginner need not see


@dataclass(frozen=True)
class Setting:
    """A tick box, a list of `options` that starts at `default`, or a field with an `example`."""

    name: str
    options: Options | None = None
    default: object = None
    example: str = ""
    group: str = ""  # the heading that it stands under
    formerly: str | None = None  # in a game that was stored without it, if not the default

    def read(self, stored: str | None) -> object:
        """The option with this text. A game stored without the setting has the usual one."""
        if self.example:
            return stored or ""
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
    # The entry of the progress that fills it in: an open game's, or one of its own for typed text.
    key: str = ""

    @property
    def keeps_text(self) -> bool:
        return self.key.startswith("form/")

    def values(self, stored: Mapping[str, str]) -> dict[str, object]:
        values = {}
        for setting in self.settings:
            try:
                values[setting.name] = setting.read(stored.get(setting.name))
            except KeyError:  # an option that no longer exists
                values[setting.name] = setting.read(None)
        return values
