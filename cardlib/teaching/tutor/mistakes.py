"""The learner's own mistakes, as a queue in their progress. `table.drills` sets them again."""

from __future__ import annotations

import hashlib
import json

from cardlib.teaching.scene.activity import Mistakes
from cardlib.teaching.tutor.progress import Progress

MOST_DRILLS = 20
LEARNT = 2  # right answers in a row


def queue(progress: Progress) -> list[str]:
    """The keys of the drills, the one that has waited longest first."""
    return _kept(progress)[:MOST_DRILLS]


def _kept(progress: Progress) -> list[str]:
    """Two copies that have merged may hold more than the queue does."""
    keys = (key for key in progress.entries if key.startswith("drill/"))
    return sorted(keys, key=lambda key: (progress.get(key)["place"], key))


def _last_place(progress: Progress) -> int:
    return 1 + max((int(progress.get(key)["place"]) for key in _kept(progress)), default=0)


def drill_key(record: str) -> str:
    return "drill/" + hashlib.sha256(record.encode()).hexdigest()[:12]


def with_mistakes(progress: Progress, found: Mistakes) -> Progress:
    """A position that is already there stays as it is. The oldest make room for new ones."""
    for text, seed in found.positions:
        record = json.loads(text)
        key = drill_key(text)
        entry = {"record": record, "seed": seed, "right": 0, "place": _last_place(progress)}
        progress = progress.put({key: progress.get(key, entry)})
    return progress.put(dict.fromkeys(_kept(progress)[:-MOST_DRILLS]))


def after_drill(progress: Progress, key: str, right: bool | None) -> Progress:
    """It goes to the back of the queue, or away once it is learnt. None: it was not answered."""
    entry = progress.get(key)
    if entry is None:
        return progress
    count = {None: entry["right"], True: entry["right"] + 1, False: 0}[right]
    later = {**entry, "right": count, "place": _last_place(progress)}
    return progress.put({key: later if count < LEARNT else None})
