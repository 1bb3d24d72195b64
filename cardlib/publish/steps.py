"""Cuts a notebook's cells into the steps that a page shows one at a time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from cardlib.boards.render.markup import join, tag

Cell = Mapping[str, Any]
_BEGINNINGS = ("slide", "subslide")


def _slide_type(cell: Cell) -> str:
    slideshow = cell["metadata"].get("slideshow")
    return str(slideshow.get("slide_type")) if isinstance(slideshow, dict) else ""


def is_for_lab(cell: Cell) -> bool:
    """Outside JupyterLab it is neither shown nor run."""
    return "lab-only" in cell["metadata"].get("tags", ())


def asks_for_steps(cells: Iterable[Cell]) -> bool:
    return any(_slide_type(cell) in _BEGINNINGS for cell in cells)


class Steps:
    """Takes the cells in turn, since a served page is sent while its later cells still run.

    A step begins at a heading and after an output, unless a cell's slide type says otherwise.
    """

    start, end = Markup('<div class="cl-step">'), Markup("</div>")

    def __init__(self) -> None:
        self._empty = True
        self._finished = False  # whatever is shown next begins a step

    def place(self, cell: Cell, shown: str) -> Markup:
        """The HTML that a cell shows, with the boundary between two steps if one is due."""
        kind, html = _slide_type(cell), Markup(shown.strip())
        is_text = cell["cell_type"] == "markdown"
        self._finished |= kind in _BEGINNINGS
        if not html:
            return html
        if kind in ("skip", "notes"):
            return tag("div.page-only", html)
        if kind == "fragment":
            self._empty, self._finished = False, self._finished or not is_text
            return tag("div.fragment", html)
        heading = is_text and cell["source"].lstrip().startswith("#")
        begins = (self._finished or heading) and not self._empty
        self._empty, self._finished = False, not is_text
        return join(self.end, self.start, html) if begins else html
