"""In the browser: stands in for the ipywidgets controls of a dashboard, and for `display`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from cardlib.boards.render.steering import labelled_options


class Control:
    """It holds what `boards/render/steering.py` draws. The rest, such as a layout, is ignored."""

    value: Any = ""
    placeholder, disabled, continuous_update = "", False, True

    def __init__(self, value: Any = None, description: str = "", **more: Any) -> None:
        vars(self).update(more, description=description)
        if value is not None:
            self.value = value


class Text(Control):
    pass


class Textarea(Control):
    pass


class Checkbox(Control):
    value = False


class IntSlider(Control):
    value: float = 0
    step: float = 1

    def __init__(self, value: Any = None, min: Any = 0, max: Any = 100, **more: Any) -> None:
        super().__init__(value, min=min, max=max, **more)
        self.value = sorted((min, self.value, max))[1]


class FloatSlider(IntSlider):
    value, step = 0.0, 0.1


class Dropdown(Control):
    def __init__(
        self, *, options: Iterable[Any] = (), value: Any = None, index: int = 0, **more: Any
    ) -> None:
        self.options = labelled_options(options)
        super().__init__(self.options[index][1] if value is None else value, **more)

    @property
    def index(self) -> int:
        return [value for _, value in self.options].index(self.value)


class Box:
    def __init__(self, children: Iterable[object] = (), **_: object) -> None:
        self.children = tuple(children)


def _ignored(*_: object, **__: object) -> None:
    """A picture or a formula: the page has it already."""


def stand_in(display: Callable[..., None]) -> None:
    widgets, ipython, showing = map(ModuleType, ("ipywidgets", "IPython", "IPython.display"))
    vars(widgets).update(
        {kind.__name__: kind for kind in (Text, Textarea, Checkbox, IntSlider, FloatSlider)},
        **dict.fromkeys(("Dropdown", "Select", "RadioButtons", "ToggleButtons"), Dropdown),
        **dict.fromkeys(("Box", "HBox", "VBox"), Box),
        Layout=_ignored,
    )
    still = dict.fromkeys(("HTML", "Image", "Latex", "Markdown", "Math", "SVG"), _ignored)
    vars(showing).update(still, display=display)
    vars(ipython).update(display=showing)
    sys.modules.update({module.__name__: module for module in (widgets, ipython, showing)})
