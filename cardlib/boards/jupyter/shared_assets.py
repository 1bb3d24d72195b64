"""Gets the scripts, styles and art to a notebook's page once, not once a board."""

from __future__ import annotations

import gzip
import json
import os
from base64 import b64encode
from functools import cache

import ipywidgets
import traitlets

from cardlib.boards import art
from cardlib.boards.render.assets import MODULES, asset, stylesheet

SERVED = "CARDLIB_SERVED"  # set in the kernels of `cardlib serve`, whose pages link to them


class SharedAssets(ipywidgets.Widget):  # type: ignore[misc]
    """Never shown: widget.js reads it."""

    packed = traitlets.Unicode().tag(sync=True)  # JSON, gzipped, in base 64


@cache
def _assets() -> SharedAssets:
    markup = f"<style>{stylesheet()}</style>{art.symbols()}"
    content = json.dumps({"markup": markup, "modules": [[name, asset(name)] for name in MODULES]})
    return SharedAssets(packed=b64encode(gzip.compress(content.encode())).decode())


def assets_id() -> str:
    if SERVED in os.environ:
        return ""
    if _assets().comm is None:  # a notebook may close every widget
        _assets.cache_clear()
    return str(_assets().model_id)
