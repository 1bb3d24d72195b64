"""The style sheets and scripts of a board, read once."""

from __future__ import annotations

from functools import cache
from pathlib import Path


@cache
def asset(*names: str) -> str:
    folder = Path(__file__).parent / "web"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def stylesheet() -> str:
    return asset("board.css", "cards.css", "table.css", "charts.css", "menus.css", "projector.css")
