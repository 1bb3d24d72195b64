"""Computer players. A bot sees one seat's view and nothing else."""

from __future__ import annotations

import random
from importlib import import_module

from cardlib.bots.choice import Bot, Choice
from cardlib.game import View, game_of
from cardlib.message import BadInput, Message, quoted

__all__ = ["Choice", "choose"]


def choose(view: View, level: str = "steady", seed: int | str | None = None) -> Choice:
    """A move for the view's seat, with the reason. One view and seed give one move."""
    if game_of(view) is None or not hasattr(view, "objection"):
        raise BadInput(Message("bot.needs_view"))
    # Imported on demand, so that one game's lessons do not pay for another's numpy.
    levels: dict[str, Bot] = import_module(f"cardlib.bots.{game_of(view)}").LEVELS
    if level == "strong" and level not in levels:
        raise BadInput(Message("bot.no_strong", game=Message(f"game.{game_of(view)}")))
    if level not in levels:
        raise BadInput(Message("input.one_of", text=quoted(level), known=tuple(levels)))
    moves = view.legal_moves()
    if not moves:
        raise BadInput(Message("bot.not_to_act", number=view.seat))
    return levels[level](view, random.Random(seed))
