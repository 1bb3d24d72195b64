"""What has happened on an exercise's own position. It outlasts the page."""

from __future__ import annotations

from hashlib import sha256
from typing import NamedTuple

from cardlib.teaching.tutor.progress import Progress

MOST_SLIPS = 3  # that are kept: more cost no further star


class Attempt(NamedTuple):
    slips: int = 0
    hints: int = 0
    solved: bool = False  # by the learner, or by the last hint


def attempt_at(progress: Progress, exercise: str) -> Attempt:
    if kept := progress.get(f"attempt/{exercise}"):
        return Attempt(**kept)
    return Attempt(solved=f"stars/{exercise}" in progress.entries)  # as versions 1 to 3 knew it


def with_attempt(progress: Progress, exercise: str, attempt: Attempt) -> Progress:
    kept = attempt_at(progress, exercise)
    slips = min(max(attempt.slips, kept.slips), MOST_SLIPS)
    both = Attempt(slips, max(attempt.hints, kept.hints), attempt.solved or kept.solved)
    return progress.put({f"attempt/{exercise}": both._asdict()}) if exercise else progress


def position_id(what: object) -> str:
    """The same on every device, so that a first try counts once."""
    return sha256(str(what).encode()).hexdigest()[:16]
