"""The scripts, styles and art of a served page."""

from __future__ import annotations

from functools import cache
from hashlib import sha256

from cardlib.boards import art
from cardlib.boards.jupyter.pictures import PICTURES
from cardlib.boards.render.assets import MODULES, asset, stylesheet, version

_MODULES = (*MODULES, "kernel.js", "served.js")


@cache
def asset_files() -> dict[str, str]:
    return {"boards.css": stylesheet(), **{name: asset(name) for name in _MODULES}}


@cache
def assets_for_template() -> dict[str, object]:
    return {
        "folder": sha256("".join(asset_files().values()).encode()).hexdigest()[:12],
        "version": version(),
        "modules": _MODULES,
        "compat": asset("compat.js"),
        "symbols": art.symbols(),
        "pictures": PICTURES,
    }
