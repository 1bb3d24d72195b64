"""Schafkopf bots by level."""

from __future__ import annotations

import random

from cardlib.game import Bot, Choice, Move
from cardlib.game.advice import Verdict
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots import bidding, ducking, maxims, talking


def _at_any_table(level: Bot[View]) -> Bot[View]:
    """The table rules are played by rules of thumb."""

    def choose(view: View, rng: random.Random) -> Choice:
        if view.talk:
            return talking.choose(view)
        if view.contract and not view.contract.for_points:
            return ducking.choose(view)
        return talking.doubling(view) or level(view, rng)

    return choose


def beginner(view: View, rng: random.Random) -> Choice:
    return maxims.grab(view, rng) if view.contract else bidding.choose(view)


def steady(view: View, rng: random.Random) -> Choice:
    return maxims.choose(view) if view.contract else bidding.choose(view)


def judge(view: View, rng: random.Random, move: Move | str | None = None) -> Verdict:
    from cardlib.games.schafkopf.coach import verdicts  # numpy, which rule lessons do without

    return verdicts.judge(view, rng, move)


def strong(view: View, rng: random.Random) -> Choice:
    if view.contract and len(view.legal_moves()) == 1:
        return maxims.choose(view)
    return judge(view, rng).choice


LEVELS = {
    "beginner": _at_any_table(beginner),
    "steady": _at_any_table(steady),
    "strong": strong,
}
