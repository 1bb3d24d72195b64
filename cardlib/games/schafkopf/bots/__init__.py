"""Schafkopf bots by level."""

from __future__ import annotations

import random

from cardlib.game import Bot, Choice
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots import bidding, maxims


def beginner(view: View, rng: random.Random) -> Choice:
    return maxims.grab(view, rng) if view.contract else bidding.choose(view)


def steady(view: View, rng: random.Random) -> Choice:
    return maxims.choose(view) if view.contract else bidding.choose(view)


def strong(view: View, rng: random.Random) -> Choice:
    from cardlib.games.schafkopf.bots.search import choose  # numpy, which rule lessons do without

    return choose(view, rng)


LEVELS: dict[str, Bot[View]] = {"beginner": beginner, "steady": steady, "strong": strong}
