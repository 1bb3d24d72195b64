"""Runs a notebook in this process, and gives what each of its cells shows."""

from __future__ import annotations

import contextlib
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlib.boards.board import Board
from cardlib.boards.host import Host, hosting
from cardlib.boards.render import paper
from cardlib.boards.render.markup import tag
from cardlib.cards import Drawable
from cardlib.message import BadInput, Message
from cardlib.publish.navigation import read_notebook
from cardlib.publish.plain import Runner, plain_runner
from cardlib.publish.prose import Bundle, prose, still_output
from cardlib.publish.steps import is_for_lab
from cardlib.text import folder_language

# Such a notebook gets IPython and real widgets. A lesson of boards alone needs neither.
_USES_JUPYTER = re.compile(r"IPython|ipywidgets|display\(|get_ipython|^[ \t]*[%!]", re.MULTILINE)
Cells = dict[int, list[Markup | Board]]  # what each shows, by its number


@dataclass
class _Output:
    bundle: Bundle


def _ipython_runner() -> Runner:
    """It also shows what a cell passes to `display`."""
    from IPython.core.interactiveshell import InteractiveShell
    from ipywidgets import Widget
    from traitlets.config import Config

    no_history = Config(HistoryManager={"enabled": False}, InteractiveShell={"cache_size": 0})
    shell: Any = InteractiveShell.instance(config=no_history)
    shell.reset()
    shown: list[object] = []

    def keep(data: Bundle, *_: object, **__: object) -> None:
        shown.append(_Output(data))

    shell.display_formatter.ipython_display_formatter.for_type(Widget, shown.append)
    shell.display_pub.publish = shell.displayhook.write_format_data = keep
    shell.displayhook.write_output_prompt = lambda: None

    def run(source: str) -> list[object]:
        shown.clear()
        shell.run_cell(source).raise_error()
        return shown

    return run


def _drawn(value: Any, folder: Path) -> Iterator[Markup | Board]:
    if isinstance(board := getattr(value, "source", value), Board):  # inside its widget
        yield board
    elif hasattr(value, "model_id"):  # stock controls need a kernel, but may hold boards
        for child in getattr(value, "children", ()):
            yield from _drawn(child, folder)
    elif isinstance(value, _Output):
        yield still_output(folder, value.bundle)
    elif isinstance(value, Drawable):
        yield still_output(folder, value._repr_mimebundle_())
    elif value is not None:
        from IPython.core.formatters import DisplayFormatter

        formatter: Any = DisplayFormatter
        yield still_output(folder, formatter().format(value)[0])


def pictured(shown: Markup | Board) -> Markup:
    if isinstance(shown, Board):
        return paper.on_a_page(shown.activity, shown.voice, shown.number)
    return shown


def shown_cells(path: Path) -> Cells:
    found: Cells = {}
    cells = read_notebook(path).cells
    code = (cell.source for cell in cells if cell.cell_type == "code" and not is_for_lab(cell))
    plain = not any(map(_USES_JUPYTER.search, code))
    if "" not in sys.path:
        sys.path.append("")  # a notebook may import what lies beside it
    run = plain_runner() if plain else _ipython_runner()
    host = hosting(Host(folder_language(path.parent))) if plain else contextlib.nullcontext()
    with host, contextlib.chdir(path.parent):
        for number, cell in enumerate(cells, 1):
            shown = found[number] = []
            if is_for_lab(cell):
                continue
            if cell.cell_type == "markdown":
                shown.append(prose(path.parent, cell.source, cell.get("attachments")))
            if cell.cell_type != "code":
                continue
            try:
                with contextlib.redirect_stdout(io.StringIO()) as printed:
                    values = run(cell.source)
            except Exception as error:
                failure = Message("cli.cell_failed", path=str(path), number=number, why=str(error))
                raise BadInput(failure) from None
            if "show-source" in cell.metadata.get("tags", ()):
                shown.append(tag("pre.source", cell.source, tabindex=0))
            for value in values:
                shown += _drawn(value, path.parent)
            if text := printed.getvalue().strip("\r\n"):
                shown.append(tag("pre", text))
    return found
