"""The style sheets, scripts and art that a page needs once for all its boards."""

from __future__ import annotations

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from cardlib.boards import art

WEB = Path(__file__).parent.parent / "web"
# Each imports only those before it.
_NAMES = "motion redraw storage store files keys forms fit position view state events board"
MODULES = tuple(f"{name}.js" for name in _NAMES.split())


@cache
def asset(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


@cache
def stylesheet() -> str:
    css = asset("board.css", "cards.css", "table.css", "charts.css", "menus.css", "projector.css")
    fitted = asset("fitted.css", "pad.css", "dashboard.css")
    css += fitted.replace("&", '[data-view="steps"] .cl-fitted')
    # Safari 15 has no container queries, but a served board is about as wide as the window.
    fallback = r"@supports not (container-type: inline-size) { @media \1 }"
    return re.sub(r"@container (.*?\n})", r"\g<0>\n" + fallback, css, flags=re.S)


@cache
def version() -> str:
    """Tells this cardlib's assets from another's, in a cache or in one JupyterLab window."""
    return sha256((asset(*MODULES) + stylesheet() + art.symbols()).encode()).hexdigest()[:12]
