"""Tells the files of an export that kept no list from those that somebody has put beside them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote

# These names and marks are those of the released exports. They do not follow today's.
_ALWAYS = ("index.html", "site.css", "site.js", "boards.css")
_LICENCES = "README pyodide python numpy cardlib-tutor charset-normalizer markupsafe segno"
_LESSON, _PAPER = '<body class="cl-site">', '<main class="cl-paper">'


def recognised(target: Path) -> set[str]:
    paths = {*(target / name for name in _ALWAYS), *_pages(target), *_playable(target)}
    return {Path(os.path.relpath(path, target)).as_posix() for path in paths if path.is_file()}


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace") if path.is_file() else ""


def _pages(target: Path) -> Iterator[Path]:
    for up, pattern in (("", "*.html"), ("../", "[!.]*/*.html")):
        for page in target.glob(pattern):
            if _is_lesson(page, up):
                yield page
                sheets = (page.with_stem(f"{page.stem}-{kind}") for kind in ("worksheet", "key"))
                yield from (sheet for sheet in sheets if _PAPER in _text(sheet))
    for index in (target / "print" / language / "index.html" for language in ("en", "de")):
        if _PAPER in (html := _text(index)):
            links = re.findall(r'<a href="([^"]*)"', html)
            linked = (index.parent / unquote(unescape(link)) for link in links)
            yield from (page for page in (index, *linked) if _PAPER in _text(page))


def _is_lesson(page: Path, up: str) -> bool:
    """A page names itself in its list of lessons, and leads to the top. A copy gets one wrong."""
    html = _text(page)
    current = re.findall(r'<a href="([^"]*)"[^<>]* aria-current', html)
    named = page.name in (unquote(unescape(link)) for link in current)
    return _LESSON in html and named and f'href="{up}print/' in html


def _playable(target: Path) -> Iterator[Path]:
    if (script := _text(target / "offline.js")).startswith('const VERSION = "'):
        yield target / "offline.js"
        yield from (target / name for name in re.findall(r'"(runtime/[^"]+)"', script))
    # A plain export over a playable one left these behind.
    if _text(target / "manifest.json").startswith('{"name": "cardlib", "start_url"'):
        yield from (target / "manifest.json", target / "icon.png")
        yield from (target / "licences" / f"{name}.txt" for name in _LICENCES.split())
