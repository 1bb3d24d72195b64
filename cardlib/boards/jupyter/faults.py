"""Faults in an author's code, in a notebook, where what a click prints would be out of sight."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cardlib.teaching.tutor.own_code import fault_of, log, tell_author


class _Showing(logging.Handler):
    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self.show = show

    def emit(self, record: logging.LogRecord) -> None:
        self.show(record.getMessage())


@contextmanager
def faults_shown(show: Callable[[str], None]) -> Iterator[None]:
    """But under any Voila the reader is a visitor, and faults stay on stderr."""
    handler = _Showing(show)
    if not os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


@dataclass(frozen=True)
class Observer:
    """If it fails, the author hears of it, and the other observers are still called."""

    handler: Callable[[Any], object]

    def __call__(self, change: object) -> None:
        try:
            self.handler(change)
        except Exception as error:
            tell_author(fault_of("observe", self.handler, error))
