"""The templates and names of every language, read from disk when they are first needed."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "de")
PACKS = ("bavarian", "french")
_PACKAGE = Path(__file__).parent.parent


@cache
def catalogue(language: str) -> dict[str, Any]:
    """Every template of a language by its dotted key: the shared ones, then each game's."""
    entries: dict[str, Any] = {}
    for pattern in (f"text/{language}/*.toml", f"*/*/{language}.toml", f"*/*/*/{language}.toml"):
        for path in sorted(_PACKAGE.glob(pattern)):
            for section, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
                entries.update({f"{section}.{key}": value for key, value in table.items()})
    return entries
