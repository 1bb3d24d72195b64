"""Which endings are worth setting, at which level, and where those that were found are kept.

Few positions pass, so tools/find_endings.py searches ahead of time.
"""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardlib.game import Move, after_move
from cardlib.teaching.table.ending import AnyEnding

CLEAR_LOSS = 10  # points, by which the tempting card must fail
SLIGHT_LOSS = 3  # no card may fail by as little as this, since nobody would see why
NO_IDEA = "count"  # what an explanation falls back on


class Level(NamedTuple):
    """An estimate from the position alone. No learner's results went into it."""

    cards: int  # in the learner's hand
    # The least and the most chance of guessing every card of the solution, as a product of the
    # share of right cards at each decision.
    chance: tuple[float, float]
    by_thumb: float  # the share of its endings whose first card the rules of thumb find
    hidden: bool = False


def wrong_moves(ending: AnyEnding) -> list[Move]:
    """At the start."""
    values = ending.values(ending.start)
    return [move for move, value in values.items() if value < max(values.values())]


def puzzle_idea(ending: AnyEnding, level: Level) -> str | None:
    """The idea that explains why a tempting first card fails, if the ending suits the level."""
    start = ending.start
    if len(start.legal_moves()) == 1 or not (wrong := wrong_moves(ending)):
        return None
    values, right = ending.values(start), ending.best_move(start)
    lure = ending.tempting(start, right, wrong)
    if values[right] - values[lure] < CLEAR_LOSS or not ending.is_tempting(start, right, lure):
        return None
    chance, (least, most) = 1.0, level.chance
    for losses in _decisions(ending):
        if any(0 < loss <= SLIGHT_LOSS for loss in losses):
            return None
        chance *= losses.count(0) / len(losses)
    if not least <= chance <= most:
        return None
    idea = ending.explain(start, right, lure).idea
    return None if idea == NO_IDEA else idea


def _decisions(ending: AnyEnding) -> Iterator[list[int]]:
    """At each of the learner's turns in best play, what each card loses."""
    state = ending.start
    while state.to_act is not None:
        if state.to_act == ending.seat:
            values = ending.values(state).values()
            yield [max(values) - value for value in values]
        state = after_move(state, ending.best_move(state))


@cache
def stored(path: Path, level: int) -> list[str]:
    """A level's endings, in the game's own short form."""
    return str(tomllib.loads(path.read_text("utf-8"))[f"level_{level}"]).split()


def stored_for(path: Path, level: int, seed: int) -> str:
    """Seeds in a row go through all of a level before one comes again."""
    found = stored(path, level)
    return found[seed % len(found)]
