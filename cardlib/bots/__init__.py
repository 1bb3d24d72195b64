"""Computer players. A bot sees one seat's view and nothing else."""

from __future__ import annotations

import random

from cardlib.bots import schafkopf
from cardlib.bots.choice import Bot, Choice
from cardlib.game import View
from cardlib.games import schafkopf as schafkopf_game
from cardlib.message import BadInput, Message, quoted

__all__ = ["Choice", "choose"]

_LEVELS: dict[type, dict[str, Bot]] = {schafkopf_game.View: schafkopf.LEVELS}


def choose(view: View, level: str = "steady", seed: int | str | None = None) -> Choice:
    """A move for the view's seat, with the reason. One view and seed give one move."""
    levels = _LEVELS.get(type(view))
    if levels is None:
        raise BadInput(Message("bot.needs_view"))
    if level not in levels:
        raise BadInput(Message("input.one_of", text=quoted(level), known=tuple(levels)))
    moves = view.legal_moves()
    if not moves:
        raise BadInput(Message("bot.not_to_act", number=view.seat))
    return levels[level](view, random.Random(seed))
