"""The level of a topic's endings follows the learner: two solved lead up, and one missed down."""

from __future__ import annotations

from cardlib.teaching.tutor.entries import TOP_RUNG
from cardlib.teaching.tutor.progress import Progress

RUNGS = 2  # of a level. A learner settles where they solve two endings in three
LEVELS = (TOP_RUNG + 1) // RUNGS


def ending_level(progress: Progress, topic: str) -> int:
    """From 1 to `LEVELS`."""
    return int(progress.get(f"rung/{topic}", 0)) // RUNGS + 1


def with_ending(progress: Progress, topic: str, solved: bool) -> Progress:
    rung = progress.get(f"rung/{topic}", 0) + (1 if solved else -RUNGS)
    return progress.noted({f"rung/{topic}": min(max(rung, 0), TOP_RUNG)})
