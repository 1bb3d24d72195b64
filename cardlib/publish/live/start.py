"""In the browser: prepares Python for the pages. numpy is fetched when it is first imported."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable
from importlib import invalidate_caches

from cardlib.message import BadInput, Message


class NotFetched(BadInput):
    """No ImportError, which code would take for a package that does not exist."""


class _NumpyFetcher:
    def __init__(self, fetch: Callable[[], None]) -> None:
        self.fetch, self.fetched = fetch, False

    def find_spec(self, name: str, *_: object) -> None:
        """Python's own finders come next, and find the files."""
        if name != "numpy" or self.fetched:
            return
        try:
            self.fetch()
        except Exception as error:
            raise NotFetched(Message("live.part_missing")) from error
        self.fetched = True
        invalidate_caches()


def start(fetch_numpy: Callable[[], None]) -> None:
    logging.basicConfig()  # the cause of a failed click goes to the browser's console
    sys.meta_path.insert(0, _NumpyFetcher(fetch_numpy))
