"""HTML built so that text stays text: only what `tag` returns is taken as markup."""

from __future__ import annotations

from markupsafe import Markup, escape

_VOID = ("img", "input")


def tag(name: str, /, *children: str | None, **attributes: object) -> Markup:
    """`tag("p.note", text, aria_label=label)`. None and False leave an attribute or child out."""
    element, *classes = name.split(".")
    if any(classes):
        attributes = {"class": " ".join(f"cl-{each}" for each in classes if each), **attributes}
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape("true" if value is True else str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    if element in _VOID:
        return Markup(f"<{element}{pairs}>")
    return Markup(f"<{element}{pairs}>{join(*children)}</{element}>")


def join(*children: str | None) -> Markup:
    return Markup().join(filter(None, children))
