"""The ids under which a cell's stars or game are kept. Changing any of this loses them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from inspect import BoundArguments
from itertools import combinations


def cell_id(method: str, arguments: Mapping[str, object]) -> str:
    """Made from what a cell asks, not from where it stands, so a lesson can be reordered."""
    text = json.dumps(arguments, sort_keys=True, default=_plain)
    return f"{method}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def cell_ids(method: str, call: BoundArguments) -> list[str]:
    """The cell's id, which ignores defaults; then its released ids, with defaults spelled out."""
    usual = {
        name: parameter.default
        for name, parameter in call.signature.parameters.items()
        if parameter.default is not parameter.empty and name != "aid"
    }
    asked = {
        name: value
        for name, value in call.arguments.items()
        if name not in ("self", "aid") and (name not in usual or value != usual[name])
    }
    unsaid = [item for item in usual.items() if item[0] not in asked]
    spellings = (some for size in range(len(unsaid) + 1) for some in combinations(unsaid, size))
    return [cell_id(method, asked | dict(spelled)) for spelled in spellings]


def _plain(value: object) -> object:
    """Rules count only by what differs from the usual, so that a new rule changes no id."""
    if not is_dataclass(value):
        return str(value)
    return {f.name: held for f in fields(value) if (held := getattr(value, f.name)) != f.default}
