"""An entry's history: its changes with their times, as far as they still bear on its value.

Two copies of an entry merge by pooling their changes. So the order in which copies meet does not
matter, and meeting twice changes nothing.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from cardlib.game.files import Json
from cardlib.teaching.tutor.entries import MASTERED, MISSED, SKILL, is_time, kind_of

MOST_CHANGES = 20  # and so the answers that a level follows


class Change(NamedTuple):
    at: int  # milliseconds since 1970; 0 for what versions 1 to 3 stored
    value: Json  # None removes the entry


History = tuple[Change, ...]  # the oldest first


def _in_order(changes: list[Change]) -> list[Change]:
    """Of two at one time, the higher number or the longer game counts as the newer."""
    if len({change.at for change in changes}) == len(changes):
        return sorted(changes, key=lambda change: change.at)
    placed = {}
    for at, value in changes:
        text = json.dumps(value, sort_keys=True)
        placed[at, value if type(value) is int else 100 + len(text), text] = Change(at, value)
    return [placed[place] for place in sorted(placed)]


def pooled(key: str, changes: Iterable[Change], erased: int) -> History:
    """Without what was erased or removed, and without what newer changes have made needless."""
    kind = kind_of(key)
    assert kind is not None, key
    kept: list[Change] = []
    combined = None
    for change in reversed(_in_order([each for each in changes if each.at > erased])):
        if change.value is None:
            kept.append(change)
            break
        both = kind.combine(change.value, combined) if kept else change.value
        if both != combined or kind is SKILL:
            kept.append(change)
        combined = both
    return tuple(reversed(kept[:MOST_CHANGES]))


def value(key: str, history: History) -> Json:
    kind = kind_of(key)
    values = [change.value for change in history if change.value is not None]
    if not (kind and values):
        return None
    if kind is SKILL:
        return _level(values)
    combined = reduce(kind.combine, values)
    is_evidence = isinstance(combined, dict) and "at_least" in combined
    return combined["at_least"] if is_evidence else combined


def _level(values: list[Json]) -> int:
    """A miss undoes three right answers, so that practice soon returns to its topic."""
    level, answered = 0, set()
    for each in values:
        if isinstance(each, int):
            level = each
            continue
        position, right = each
        if position not in answered:
            level = min(max(level, 0) + 1, MASTERED) if right else max(level - 3, MISSED)
        if position:
            answered.add(position)
    return level


def read_history(key: str, written: Json) -> History | None:
    """From a list of [time, value], or from a value without a time. None if it is damaged."""
    kind = kind_of(key)
    changes = written if isinstance(written, list) else [[0, written]]
    if kind is None or written is None or not 0 < len(changes) <= MOST_CHANGES:
        return None
    for change in changes:
        match change:
            case [at, held] if is_time(at) and (held is None or kind.holds(held)):
                continue
        return None
    return tuple(Change(*change) for change in changes)
