"""The search, compiled or not. numba is imported only here, and only when first needed."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from inspect import isfunction
from threading import Thread
from typing import Any

from cardlib.games.schafkopf.analysis import search


@dataclass(frozen=True)
class Engine:
    exact: Callable[..., int]
    compiled: bool

    def zeros(self, size: int) -> Any:
        """Plain Python is faster on a list than on an array."""
        if not self.compiled:
            return [0] * size
        import numpy as np

        return np.zeros(size, np.int64)


PLAIN = Engine(search.exact, compiled=False)


@cache
def fastest() -> Engine:
    """The first call takes seconds if numba has to compile, and under one from its cache."""
    try:
        import numba
    except ImportError:
        return PLAIN
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return PLAIN
    # A second copy of the module, so that its functions call each other's compiled forms.
    spec = spec_from_file_location(f"{search.__name__}_compiled", search.__file__)
    assert spec is not None
    assert spec.loader is not None
    copy = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(copy)
    types: dict[object, Any] = {int: numba.int64, None: numba.void, search.Table: numba.int64[::1]}
    types[search.Memory] = numba.types.CPointer(numba.int64)
    for name, function in list(vars(copy).items()):
        if name == "pointer":
            setattr(copy, name, numba.njit(lambda table: table.ctypes, inline="always"))
        elif isfunction(function):
            *arguments, result = (types[hint] for hint in function.__annotations__.values())
            setattr(copy, name, _compiled(numba.njit, result(*arguments), function))
    return Engine(copy.exact, compiled=True)


def _compiled(njit: Any, signature: object, function: object) -> Any:
    """numba fails in many ways if its cache is damaged, or if there is no folder for one."""
    with suppress(Exception):
        return njit(signature, cache=True)(function)
    with suppress(Exception):
        njit(cache=True)(function).recompile()  # which empties the cache
        return njit(signature, cache=True)(function)
    return njit(signature)(function)


def is_ready() -> bool:
    return fastest.cache_info().currsize > 0


@cache
def _compiler() -> Thread:
    thread = Thread(target=fastest, daemon=True)
    thread.start()
    return thread


def warm_up() -> bool:
    """Compiles on the side, so that a page goes on taking clicks. True once that is over."""
    if is_ready() or find_spec("numba") is None:
        return True
    return not _compiler().is_alive()
