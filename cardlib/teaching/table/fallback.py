"""If a built-in bot or a coach fails, something plainer stands in, and the error is logged."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cardlib import bots
from cardlib.game import AnyView, Choice, IllegalMove, Move
from cardlib.game.advice import Verdict
from cardlib.message import BadInput, Message
from cardlib.teaching.table.stage import AnyStage

log = logging.getLogger("cardlib")
STOOD_IN = Message("bot.stood_in")


@contextmanager
def survived(what: str) -> Iterator[None]:
    """Like `suppress`: what follows the block is the way out."""
    try:
        yield
    except Exception:
        log.exception("%s failed", what)


def built_in_choice(view: AnyView, level: str, seed: int | str) -> Choice | None:
    """None if the bot fails. A move that the table would refuse for ever is a failure too."""
    with survived(f"the bot {level!r}"):
        choice = bots.choose(view, level, seed)
        if objection := view.objection(choice.move):
            raise IllegalMove(objection)
        return choice
    return None


def stand_in(view: AnyView, level: str, seed: int | str) -> Move:
    """For a bot that has failed: the move of `steady`, or else the first legal one."""
    steady = None if level == "steady" else built_in_choice(view, "steady", seed)
    return steady.move if steady else view.legal_moves()[0]


def hint(stage: AnyStage, view: AnyView, seed: str) -> Verdict:
    """The coach's, or else the rule of thumb."""
    advice = verdict(stage, view, None, seed)
    return rule_of_thumb(view, seed, advice.remarks) if advice.failed else advice


def rule_of_thumb(view: AnyView, seed: str, trouble: tuple[Message, ...] = ()) -> Verdict:
    """The hint that `steady` gives, after the `trouble` that has led to asking it."""
    if usual := built_in_choice(view, "steady", seed):
        said = (*trouble, Message("coach.by_thumb")) if trouble else ()
        return Verdict(usual.move, usual.move, remarks=(*said, usual.reason), failed=bool(trouble))
    move, said = view.legal_moves()[0], trouble or (Message("coach.failed"),)
    return Verdict(move, move, remarks=(*said, Message("coach.only_legal")), failed=True)


def verdict(stage: AnyStage, view: AnyView, move: Move | None, seed: str) -> Verdict:
    """The coach's, or else one that only says that there is none."""
    try:
        return stage.coach().judge(view, move, seed)
    except Exception as error:
        log.exception("the coach failed")
        # Such as a lost connection, which the learner can mend.
        cause = (error.reason,) if isinstance(error, BadInput) else ()
        move = move or view.legal_moves()[0]
        return Verdict(move, move, remarks=(Message("coach.failed"), *cause), failed=True)
