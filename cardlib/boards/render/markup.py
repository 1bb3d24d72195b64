"""HTML built so that text stays text: only what `tag` returns is taken as markup."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup, escape

_VOID = ("img", "input")
# A frame has hundreds of tags, and nearly all their words were in the frame before it.
_escaped = lru_cache(4096, typed=True)(escape)


def tag(name: str, /, *children: str | None, **attributes: object) -> Markup:
    """`tag("p.note", text, aria_label=label)`. None and False leave an attribute or child out."""
    element, start = _start(name)
    for key, value in attributes.items():
        if value is not None and value is not False:
            start += _attribute(key, "true" if value is True else str(value))
    if element in _VOID:
        return Markup(f"{start}>")
    return Markup(f"{start}>{_joined(children)}</{element}>")


def classes(**wanted: object) -> str:
    """To end a tag's name with: those that are true. A style's `:has()` would slow each redraw."""
    return "".join(f".{name.replace('_', '-')}" for name, applies in wanted.items() if applies)


def join(*children: str | None) -> Markup:
    return Markup(_joined(children))


def _joined(children: tuple[str | None, ...]) -> str:
    return "".join([each if type(each) is Markup else _escaped(each) for each in children if each])


@lru_cache(1024)
def _start(name: str) -> tuple[str, str]:
    """The element, and its start tag as far as the classes."""
    element, *classes = name.split(".")
    listed = " ".join(f"cl-{each}" for each in classes if each)
    return element, f"<{element}{_attribute('class', listed) if listed else ''}"


@lru_cache(4096)
def _attribute(key: str, value: str) -> str:
    return f' {key.replace("_", "-")}="{escape(value)}"'
