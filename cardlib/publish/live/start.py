"""In the browser: prepares Python for the pages. Large parts are fetched when first needed."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable
from importlib import invalidate_caches

from cardlib.message import BadInput, Message

# The download that each of these modules needs.
LATE = {"numpy": "numpy", "cardlib.games.schafkopf.coach.policy": "weights"}


class NotFetched(BadInput):
    """No ImportError, which code would take for a package that does not exist."""


class _Fetcher:
    def __init__(self, fetch: Callable[[str], None]) -> None:
        self.fetch, self.missing = fetch, dict(LATE)

    def find_spec(self, name: str, *_: object) -> None:
        """Python's own finders come next, and find the files."""
        if name not in self.missing:
            return
        try:
            self.fetch(self.missing[name])
        except Exception as error:
            raise NotFetched(Message("live.part_missing")) from error
        del self.missing[name]
        invalidate_caches()


def start(fetch: Callable[[str], None]) -> None:
    logging.basicConfig()  # the cause of a failed click goes to the browser's console
    sys.meta_path.insert(0, _Fetcher(fetch))
