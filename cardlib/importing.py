"""Starts a server or an export sooner. Most of its start is importing."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    """For modules that stay until the process ends, so the collector need never look at them."""
    # jsonschema would spend two seconds on this optional check, which no command needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
