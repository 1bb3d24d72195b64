"""An answer as a teacher gets to see it, whichever kind of exercise it was given to."""

from __future__ import annotations

import secrets
from typing import NamedTuple

from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.tutor.exercise import Exercise


class Answered(NamedTuple):
    id: str  # a first try has its position's, so that the position counts once
    topic: str  # empty if it counts for no skill
    right: bool  # a first try is right only without a hint
    first: bool = True
    at: int = 0  # when it was given; of two first tries on one position, the earlier counts


def answer_between(before: Activity, after: Activity) -> Answered | None:
    """The answer that one click has given, if any. Asking for the solution is a wrong one."""
    old, new = getattr(before, "exercise", before), getattr(after, "exercise", after)
    if not (isinstance(old, Exercise | Goal) and isinstance(new, Exercise | Goal)):
        return None
    if old.solved or not (new.solved or new.slips > old.slips):
        return None
    first = not (old.slips or old.repeated)
    right = new.stars == 3 if first else bool(new.stars)
    own_id = (first and new.position) or secrets.token_hex(8)
    return Answered(own_id, new.topic, right, first, new.progress.now())
