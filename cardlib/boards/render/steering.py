"""A dashboard's controls as part of its board: stock ipywidgets as plain fields, and the pack.

The fields need no widget library in the page. They read real controls and stand-ins alike.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from cardlib.boards.render.markup import classes, tag
from cardlib.boards.render.painter import Painter
from cardlib.teaching.scene.parts import Button, Row, Scene
from cardlib.text import Voice

_PLAIN = ("Checkbox", "Dropdown", "FloatSlider", "IntSlider", "Text", "Textarea")


def is_plain(control: object) -> bool:
    return type(control).__name__ in _PLAIN


def labelled_options(options: Any) -> list[tuple[str, object]]:
    """ipywidgets takes a dict by label, pairs of a label and a value, or bare values."""
    listed = list(options.items() if isinstance(options, Mapping) else options)
    if all(isinstance(each, tuple | list) and len(each) == 2 for each in listed):
        return [(str(label), value) for label, value in listed]
    return [(str(value), value) for value in listed]


def read(control: Any, typed: str) -> object:
    """The value for what the browser says is in the control's field."""
    match type(control).__name__:
        case "Checkbox":
            return typed == "True"
        case "Dropdown":
            return labelled_options(control.options)[int(typed)][1]
        case "IntSlider":
            return int(typed)
        case "FloatSlider":
            return float(typed)
    return typed


def drawn(
    fields: Mapping[str, Any], buttons: Sequence[Button], pack: Row | None, voice: Voice
) -> Markup | None:
    if not (fields or pack):
        return None
    painter = Painter(Scene(), voice)  # of its own, so that no card of the pack lights up as proof
    settings = (_labelled(name, control) for name, control in fields.items())
    bar = tag("div.fields", *settings, *map(painter.button, buttons), data_controls=True)
    return tag(f"div.steering{classes(with_pack=pack)}", bar, painter.block(pack) if pack else None)


def _labelled(name: str, control: Any) -> Markup:
    label = control.description or name
    field = _field(
        control,
        name=name,
        aria_label=label,
        data_on="input" if getattr(control, "continuous_update", True) else "change",
        disabled=control.disabled,
        autocomplete="off",
    )
    if type(control).__name__ == "Checkbox":
        return tag("label", field, label)
    return tag("label", label, field)


def _field(control: Any, **named: object) -> Markup:
    value = str(control.value)
    match type(control).__name__:
        case "Checkbox":
            return tag("input", type="checkbox", checked=control.value, **named, data_value=value)
        case "Dropdown":
            options = (
                tag("option", label, value=place, selected=place == control.index)
                for place, (label, _) in enumerate(labelled_options(control.options))
            )
            place = "" if control.index is None else control.index
            return tag("select", *options, **named, data_value=place)
        case "IntSlider" | "FloatSlider":
            value = format(control.value, ".12g")  # as a browser writes it
            span = {"min": control.min, "max": control.max, "step": control.step}
            slider = tag("input", type="range", **span, value=value, **named, data_value=value)
            return slider + tag("output", value)
    named |= {"placeholder": control.placeholder, "data_value": value}
    if type(control).__name__ == "Textarea":
        return tag("textarea", value, **named)
    return tag("input", type="text", value=value, **named)
