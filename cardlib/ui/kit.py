"""Gets the scripts, styles and art to a notebook's page once, not once a board."""

from __future__ import annotations

import os
from functools import cache

import ipywidgets
import traitlets

from cardlib.ui import art
from cardlib.ui.assets import MODULES, asset, stylesheet

SERVED = "CARDLIB_SERVED"  # set in the kernels of `cardlib serve`, whose pages link to the kit


class Kit(ipywidgets.Widget):  # type: ignore[misc]
    """Never shown: widget.js reads it."""

    markup = traitlets.Unicode().tag(sync=True)
    modules = traitlets.List[list[str]]().tag(sync=True)


@cache
def _kit() -> Kit:
    modules = [[name, asset(name)] for name in MODULES]
    return Kit(markup=f"<style>{stylesheet()}</style>{art.symbols()}", modules=modules)


def kit_id() -> str:
    if SERVED in os.environ:
        return ""
    if _kit().comm is None:  # a notebook may close every widget
        _kit.cache_clear()
    return str(_kit().model_id)
