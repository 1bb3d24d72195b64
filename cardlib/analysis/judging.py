"""The coach's verdict on a move, in any game."""

from __future__ import annotations

from cardlib.game import AnyView, IllegalMove, Move, game_of
from cardlib.game.advice import Verdict
from cardlib.game.dealing import Seed, seeded
from cardlib.message import BadInput, Message


def judge(view: AnyView, move: Move | str | None = None, seed: Seed = 0) -> Verdict:
    """The verdict on a `move` of the seat whose `view` this is; without a move, the hint.

    It has the `best` move, a `grade` from "best" to "blunder", the `cost` in the table's own
    score, and the `reasons`. One view and `seed` give one verdict.

    >>> verdict = analysis.judge(schafkopf.deal(seed=1).view(0), "wenz")
    >>> print(verdict.grade)
    blunder
    """
    if not hasattr(view, "game") or not hasattr(view, "objection"):
        raise BadInput(Message("coach.needs_view"))
    if not view.legal_moves():
        raise BadInput(Message("bot.not_to_act", number=view.seat))
    if move is not None and (objection := view.objection(move)):
        raise IllegalMove(objection)
    if not (coach := game_of(view).judge):
        raise BadInput(Message("coach.none"))
    return coach(view, seeded(seed), move)
