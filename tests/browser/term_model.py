"""A plain model of a pupil's school term: each copy knows a set of the things that happened."""

from typing import NamedTuple


class Step(NamedTuple):
    """How an exercise stood after something was done on it."""

    at: float
    exercise: int
    slips: int = 0
    hints: int = 0
    solved: bool = False
    stars: int | None = None


class Erasure(NamedTuple):
    at: float


def erased_at(known):
    return max((event.at for event in known if isinstance(event, Erasure)), default=0)


def alive(known):
    since = erased_at(known)
    return {event for event in known if isinstance(event, Step) and event.at > since}


def imported(known, file):
    """A file brings back what was erased."""
    return known | {step._replace(at=max(step.at, erased_at(known) + 0.5)) for step in file}


def standing(known, exercise):
    steps = [step for step in alive(known) if step.exercise == exercise]
    slips = max((step.slips for step in steps), default=0)
    hints = max((step.hints for step in steps), default=0)
    return slips, hints, any(step.solved for step in steps)


def stars(known):
    earned = sorted((step.stars, step.exercise) for step in alive(known) if step.stars is not None)
    return {exercise: best for best, exercise in earned}


def after(known, at, exercise, deed):
    """The step that a deed makes, and whether its first try was right, if it was one."""
    slips, hints, solved = standing(known, exercise)
    if solved:
        return None, None
    first = not slips
    if deed == "wrong":
        return Step(at, exercise, slips + 1, hints), False if first else None
    if deed == "hint" and hints < 2:
        return Step(at, exercise, slips, hints + 1), None
    if deed == "hint":  # the third shows the solution
        return Step(at, exercise, slips, 3, True, 0), False if first else None
    earned = max(1, 3 - slips - hints)
    return Step(at, exercise, slips, hints, True, earned), (earned == 3) if first else None
