"""`cardlib export --live`: puts playable boards in the place of the pictures."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlib.boards.board import Board
from cardlib.boards.render.markup import join, tag
from cardlib.message import Message
from cardlib.publish.export.cells import Cells, pictured
from cardlib.publish.live import files
from cardlib.publish.live.runtime import Runtime
from cardlib.publish.navigation import read_notebook
from cardlib.publish.steps import Steps, asks_for_steps, is_for_lab
from cardlib.teaching.tutor.course import lesson_names
from cardlib.text import Voice


def _own_modules(folder: Path) -> dict[str, str]:
    """Those that a notebook has imported from beside itself. No other file is published."""
    found = {}
    for name, module in list(sys.modules.items()):
        stem = name.replace(".", "/")
        for file in (f"{stem}.py", f"{stem}/__init__.py"):
            if getattr(module, "__dict__", {}).get("__file__") == str(folder / file):
                found[file] = (folder / file).read_text("utf-8-sig")
    return found


_lessons_in = cache(lesson_names)


def _described(root: Path, path: Path) -> dict[str, Any]:
    cells = enumerate(read_notebook(path).cells, 1)
    return {
        "folder": path.parent.relative_to(root).as_posix(),
        "cells": {
            str(n): cell.source
            for n, cell in cells
            if cell.cell_type == "code" and not is_for_lab(cell)
        },
        "modules": _own_modules(path.parent),
        "lessons": sorted(_lessons_in(path.parent)),
    }


class LiveSite:
    def __init__(self, runtime: Runtime, root: Path, paths: list[Path]) -> None:
        """The notebooks must have run here already. Now they are tried in Pyodide."""
        runtime.tell(Message("live.building"))
        self.pages = {path: _described(root, path) for path in paths}
        self.files, self.scripts_folder, tried = files.build(runtime, list(self.pages.values()))
        self.tried = dict(zip(paths, tried, strict=True))
        self.warnings: list[Message] = []

    def lesson(self, path: Path, cells: Cells, voice: Voice) -> tuple[Markup, Mapping[str, object]]:
        """A page's body, and what its template needs to bring that to life."""
        tried, parts, playable = self.tried[path], [], False
        written, steps = read_notebook(path).cells, Steps()
        for number, shown in cells.items():
            outputs, why = tried["outputs"].get(str(number), []), tried["failures"].get(str(number))
            if not why and len(outputs) != sum(isinstance(each, Board) for each in shown):
                why = Message("live.other_boards")
            if why:
                warning = Message("live.cannot_run", number=number, path=str(path), why=why)
                self.warnings.append(warning)
                note = tag("p.aside", voice(Message("live.only_a_picture"))) if shown else None
                parts.append(steps.place(written[number - 1], join(*map(pictured, shown), note)))
                continue
            playable |= bool(outputs)
            live = map(Markup, outputs)
            html = (
                join(next(live), tag("noscript.still", pictured(each)))
                if isinstance(each, Board)
                else each
                for each in shown
            )
            parts.append(steps.place(written[number - 1], join(*html)))
        described = self.pages[path] | {"pictures": tried["pictures"]}
        page = files.compressed(json.dumps(described).encode())
        self.files[f"{files.FOLDER}/{(name := files.named('page', page))}"] = page
        return join(steps.start, *parts, steps.end), {
            "in_steps": asks_for_steps(written),
            "scripts_folder": self.scripts_folder,
            "page": playable and name,
        }
