"""In the browser: stands in for the ipywidgets controls of a dashboard, and for `display`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import Any

from markupsafe import Markup

from cardlib.boards.render.markup import tag


class Control:
    """What it has no use for, such as a layout, it ignores."""

    usual: Any = ""

    def __init__(self, value: Any = None, description: str = "", **more: Any) -> None:
        self.value = self.usual if value is None else value
        self.description, self.more = description, more

    def read(self, typed: str) -> object:
        return typed

    def field(self, **named: object) -> Markup:
        hint = self.more.get("placeholder")
        return tag("input", type="text", value=self.value, placeholder=hint, **named)

    def labelled(self, name: str) -> Markup:
        event = "input" if self.more.get("continuous_update", True) else "change"
        label = self.description or name
        field = self.field(name=name, aria_label=label, data_on=event, autocomplete="off")
        return tag("label", field, label) if type(self) is Checkbox else tag("label", label, field)


class Textarea(Control):
    def field(self, **named: object) -> Markup:
        return tag("textarea", self.value, placeholder=self.more.get("placeholder"), **named)


class Checkbox(Control):
    usual = False

    def read(self, typed: str) -> object:
        return typed == "True"

    def field(self, **named: object) -> Markup:
        return tag("input", type="checkbox", checked=self.value, **named)


class IntSlider(Control):
    usual: Any = 0
    step = 1.0

    def __init__(self, value: Any = None, min: Any = 0, max: Any = 100, **more: Any) -> None:
        super().__init__(value, **more)
        self.range = {"min": min, "max": max, "step": more.get("step", self.step)}
        self.value = sorted((min, self.value, max))[1]

    def read(self, typed: str) -> object:
        return type(self.usual)(typed)

    def field(self, **named: object) -> Markup:
        slider = tag("input", type="range", **self.range, value=self.value, **named)
        return slider + tag("output", str(self.value))


class FloatSlider(IntSlider):
    usual, step = 0.0, 0.1


class Dropdown(Control):
    def __init__(self, *, options: Iterable[Any] = (), value: Any = None, **more: Any) -> None:
        listed = options.items() if isinstance(options, Mapping) else options
        pairs = [o if isinstance(o, tuple | list) and len(o) == 2 else (o, o) for o in listed]
        self.options = [(str(label), each) for label, each in pairs]
        super().__init__(self.options[more.get("index", 0)][1] if value is None else value, **more)

    def read(self, typed: str) -> object:
        return {str(value): value for _, value in self.options}[typed]

    def field(self, **named: object) -> Markup:
        options = (
            tag("option", label, value=str(value), selected=value == self.value)
            for label, value in self.options
        )
        return tag("select", *options, **named)


class Box:
    def __init__(self, children: Iterable[object] = (), **_: object) -> None:
        self.children = tuple(children)


def _ignored(*_: object, **__: object) -> None:
    """A picture or a formula: the page has it already."""


def stand_in(display: Callable[..., None]) -> None:
    widgets, ipython, showing = map(ModuleType, ("ipywidgets", "IPython", "IPython.display"))
    vars(widgets).update(
        {kind.__name__: kind for kind in (Textarea, Checkbox, IntSlider, FloatSlider)},
        **dict.fromkeys(("Dropdown", "Select", "RadioButtons", "ToggleButtons"), Dropdown),
        **dict.fromkeys(("Box", "HBox", "VBox"), Box),
        Text=Control,
        Layout=_ignored,
    )
    still = dict.fromkeys(("HTML", "Image", "Latex", "Markdown", "Math", "SVG"), _ignored)
    vars(showing).update(still, display=display)
    vars(ipython).update(display=showing)
    sys.modules.update({module.__name__: module for module in (widgets, ipython, showing)})
