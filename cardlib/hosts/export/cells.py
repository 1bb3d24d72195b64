"""Runs a notebook in this process, and gives what each of its cells shows."""

from __future__ import annotations

import ast
import contextlib
import io
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlib.cards import Drawable
from cardlib.host import Host, hosting
from cardlib.hosts.export.handouts import markdown
from cardlib.hosts.navigation import read_notebook
from cardlib.message import BadInput, Message
from cardlib.render.markup import tag
from cardlib.session import Board
from cardlib.text import folder_language

# Such a notebook gets IPython and real widgets. A lesson of boards alone needs neither.
_USES_JUPYTER = re.compile(r"IPython|ipywidgets|display\(|get_ipython|^\s*[%!]", re.MULTILINE)
Runner = Callable[[str], list[object]]


def plain_runner() -> Runner:
    """Like a kernel, it shows the value of a cell's last expression."""
    scope: dict[str, object] = {"__name__": "__main__"}

    def run(source: str) -> list[object]:
        body = ast.parse(source).body
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), "<cell>", "exec"), scope)
        if not isinstance(last, ast.Expr):
            return []
        return [eval(compile(ast.Expression(last.value), "<cell>", "eval"), scope)]

    return run


def _ipython_runner() -> Runner:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    no_history = Config(HistoryManager={"enabled": False}, InteractiveShell={"cache_size": 0})
    shell: Any = InteractiveShell.instance(config=no_history)
    shell.reset()

    def run(source: str) -> list[object]:
        outcome = shell.run_cell(source)
        outcome.raise_error()
        return [outcome.result]

    return run


def _drawn(value: object) -> Iterator[Markup | Board]:
    value = getattr(getattr(value, "board", value), "source", value)  # inside its widgets
    if isinstance(value, Board):
        yield value
    elif isinstance(value, Drawable):
        yield Markup(value._repr_mimebundle_()["text/html"])
    elif html := getattr(value, "_repr_html_", lambda: None)():
        yield Markup(html)


def shown_cells(path: Path) -> Iterator[Markup | Board]:
    cells = read_notebook(path).cells
    plain = not any(_USES_JUPYTER.search(c.source) for c in cells if c.cell_type == "code")
    if "" not in sys.path:
        sys.path.append("")  # a notebook may import what lies beside it
    run = plain_runner() if plain else _ipython_runner()
    host = hosting(Host(folder_language(path.parent))) if plain else contextlib.nullcontext()
    with host, contextlib.chdir(path.parent), contextlib.redirect_stdout(io.StringIO()):
        for number, cell in enumerate(cells, 1):
            tags = cell.metadata.get("tags", ())
            if cell.cell_type == "markdown" and "lab-only" not in tags:
                yield tag("div.prose", markdown(cell.source))
            if cell.cell_type != "code":
                continue
            try:
                values = run(cell.source)
            except Exception as error:
                failure = Message("cli.cell_failed", path=str(path), number=number, why=str(error))
                raise BadInput(failure) from None
            if "show-source" in tags:
                yield tag("pre.source", cell.source, tabindex=0)
            for value in values:
                yield from _drawn(value)
