"""Puts the first picture of each board into a served page, and a sketch into a notebook."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from cardlib.boards.jupyter.shared_assets import SERVED
from cardlib.boards.jupyter.widget import SVG, BoardWidget, Dashboard, sketch_of
from cardlib.boards.render.frame import first_picture

PICTURES = "application/vnd.cardlib.pictures+json"
WIDGET = "application/vnd.jupyter.widget-view+json"


def _boards_in(widget: ipywidgets.Widget) -> Iterator[BoardWidget]:
    if isinstance(widget, BoardWidget):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _boards_in(child)


def _with_pictures(widget: BoardWidget | ipywidgets.Box) -> dict[str, object]:
    """`stock` is left to the widget libraries, which move `nested` boards into their layout."""
    if isinstance(widget, BoardWidget):
        others = []
    elif isinstance(widget, Dashboard):
        others = widget.bars
    else:
        others = [widget]
    return {
        "text/plain": repr(widget),
        WIDGET: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id},
        PICTURES: {
            "boards": [
                first_picture(each.source.frame, each.page_id, each.board_id)
                for each in _boards_in(widget)
            ],
            "stock": [each.model_id for each in others],
            "nested": widget in others,
        },
    }


def _with_sketch(box: ipywidgets.Box) -> dict[str, object]:
    bundle: dict[str, object] = box._repr_mimebundle_()
    if boards := list(_boards_in(box)):
        bundle |= {"text/plain": "\n".join(map(repr, boards)), SVG: sketch_of(boards)}
    return bundle


def send_pictures() -> None:
    shell: Any = get_ipython()
    if SERVED in os.environ and shell:
        for kind in (BoardWidget, ipywidgets.Box):
            shell.display_formatter.mimebundle_formatter.for_type(kind, _with_pictures)
    elif shell:
        shell.display_formatter.mimebundle_formatter.for_type(ipywidgets.Box, _with_sketch)
