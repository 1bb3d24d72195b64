"""Quodlibet bots by level."""

from __future__ import annotations

import random
from functools import partial

from cardlib.game import Bot, Choice, Move
from cardlib.game.advice import Verdict
from cardlib.games.quodlibet.bots import aims, picking, rows
from cardlib.games.quodlibet.choosing import ChoiceView
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.message import Message


def _choose(view: View, rng: random.Random, careful: bool) -> Choice:
    if isinstance(view, ChoiceView):
        return picking.choose(view)
    moves = view.legal_moves()
    if view.contract == BLIND:
        return Choice(rng.choice(moves), Message("aim.blind"))
    if len(moves) == 1:
        return Choice(moves[0], Message("aim.forced"))
    if isinstance(view, SnackView):
        return rows.choose(view, careful)
    return aims.steady(view) if careful else aims.beginner(view)


def judge(view: View, rng: random.Random, move: Move | str | None = None) -> Verdict:
    from cardlib.games.quodlibet.coach import verdicts  # numpy, which rule lessons do without

    return verdicts.judge(view, rng, move)


LEVELS: dict[str, Bot[View]] = {
    "beginner": partial(_choose, careful=False),
    "steady": partial(_choose, careful=True),
    "strong": lambda view, rng: judge(view, rng).choice,
}
