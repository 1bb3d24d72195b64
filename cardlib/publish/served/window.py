"""The server's window: it shows what goes wrong in a lesson, and nothing that buries the link."""

from __future__ import annotations

import logging
import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cardlib

QUIET_S = 10  # a page has two sockets, and a class makes the same click together
COLOURS_AND_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
PROGRESS_BAR = re.compile(r"^\r.*", re.MULTILINE)  # a line that is drawn over again
HARMLESS = re.compile(
    "is not trusted"  # stored outputs are never shown
    "|Kernel does not exist|^404 .*/api/(kernels|shutdown)/"  # a page from before a restart
    "|^No such comm"  # Voila closes one twice on every page with stock widgets
    "|websocket_ping_timeout"  # Tornado takes Jupyter's milliseconds for seconds
)
_last_printed: dict[str, float] = {}


def hide_harmless_warnings(server: logging.Logger) -> None:
    server.setLevel(
        logging.WARNING
    )  # or a record would be made of each kernel message, and dropped
    for log in (server, *map(logging.getLogger, ("tornado.access", "tornado.general"))):
        log.addFilter(lambda record: not HARMLESS.search(record.getMessage()))


def is_trouble(kind: str, content: Mapping[str, Any]) -> bool:
    """Of a kernel's message. The logger "cardlib" writes to stderr."""
    return kind == "error" or (kind == "stream" and content["name"] == "stderr")


def print_trouble(lesson: str, content: Mapping[str, Any]) -> None:
    if not (said := _described(content)):
        return
    text, now = f"{lesson}: {said}", time.monotonic()
    for old in [each for each, at in _last_printed.items() if now - at > QUIET_S]:
        del _last_printed[old]
    if text not in _last_printed:
        _last_printed[text] = now
        print(text, flush=True)


def _described(content: Mapping[str, Any]) -> str:
    """The text of a stream, or an error with only the author's own steps towards it."""
    if "text" in content:
        lines = _plain(PROGRESS_BAR.sub("", content["text"])).splitlines()
        return "\n".join(line for line in lines if not HARMLESS.search(line))
    *steps, error = map(_plain, content["traceback"] or [content["evalue"]])
    return "\n".join([error, *filter(_is_authors, steps)])


def _is_authors(step: str) -> bool:
    if not step.startswith("File "):
        return step.startswith("Cell ")
    file = Path(step.removeprefix("File ").partition("\n")[0]).expanduser()
    return "-packages" not in str(file) and not file.is_relative_to(Path(cardlib.__file__).parent)


def _plain(text: str) -> str:
    """It may quote what a visitor has typed, which must not steer the terminal."""
    return COLOURS_AND_CONTROLS.sub("", text).strip()
