"""Computer players. A bot sees one seat's view and nothing else."""

from __future__ import annotations

from cardlib.dealing import Seed, seeded
from cardlib.game import AnyView, Choice, game_of
from cardlib.message import BadInput, Message, quoted

__all__ = ["Choice", "choose"]


def choose(view: AnyView, level: str = "steady", seed: Seed = None) -> Choice:
    """A move for the view's seat, with the reason. One view and seed give one move."""
    if not hasattr(view, "game") or not hasattr(view, "objection"):
        raise BadInput(Message("bot.needs_view"))
    levels = game_of(view).bots
    if level not in levels:
        raise BadInput(Message("input.one_of", text=quoted(level), known=tuple(levels)))
    if not view.legal_moves():
        raise BadInput(Message("bot.not_to_act", number=view.seat))
    return levels[level](view, seeded(seed))
