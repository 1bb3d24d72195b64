"""The verdict on one decision, from one seat's view."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardlib.game import Move
from cardlib.game.advice import Estimate, Idea, Verdict
from cardlib.games.quodlibet.bots import LEVELS
from cardlib.games.quodlibet.coach.ideas import idea_for, indifference
from cardlib.games.quodlibet.coach.maxims import maxim
from cardlib.games.quodlibet.coach.options import Options, weigh
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN
from cardlib.message import Message

# A mistake costs more penalty points than this: less where a whole trick is only worth ten.
MISTAKE, SMALL_MISTAKE = 8, 4
SMALL_STAKES = ("plus", "minus", "bad_neighbor", OPEN)
WORTH_A_CHANGE = 1  # what a move must save before it is preferred to the usual one


def judge(view: View, rng: random.Random, played: Move | None = None) -> Verdict:
    """Without a played move, a hint. The best move does not depend on the played one."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return Verdict(moves[0], moves[0], remarks=(Message("aim.forced"),))
    if view.contract == BLIND:
        move, luck = played or rng.choice(moves), Idea("q_no_skill", Message("q_why.no_skill"))
        return Verdict(move, move, idea=luck, estimates=dict.fromkeys(moves, Estimate(0, 0)))
    options = weigh(view, np.random.default_rng(rng.getrandbits(64)))
    worth, usual = options.worth, LEVELS["steady"](view, rng).move
    ranked = worth.ranked()
    best = worth.advised(usual, ranked[:1], lambda _, error: max(WORTH_A_CHANGE, 1.5 * error))
    played = played or best
    loss = worth.gain(best, played)
    saved = {move: worth.gain(move, ranked[-1]) for move in ranked}
    verdict = Verdict(
        played, best, cost=max(loss.mean, 0), estimates=saved, deals=len(options.deals)
    )
    if loss.exceeds(SMALL_MISTAKE if view.contract in SMALL_STAKES else MISTAKE):
        if idea := _explained(options, best, [played]):
            return replace(verdict, mistake=True, idea=idea, remarks=_exception(view, best, played))
        if not maxim(view, played):  # no reproach for following the course, unless we can say why
            return replace(verdict, mistake=True, remarks=(Message("q_coach.no_idea"),))
    idea, remarks = _advice(options, best, usual)
    return replace(verdict, idea=idea, remarks=remarks)


def _advice(options: Options, best: Move, usual: Move) -> tuple[Idea | None, tuple[Message, ...]]:
    """Why the best move, set against the usual one or else against the worst."""
    view, worst_first = options.view, options.worth.ranked()[::-1]
    if idea := indifference(view):
        return idea, ()
    if idea := _explained(options, best, [usual]):
        return idea, () if maxim(view, best) else _exception(view, best, usual)
    worse = [move for move in worst_first if options.worth.gain(best, move).mean > WORTH_A_CHANGE]
    if not worse:
        return _explained(options, best, worst_first), (Message("q_coach.close"),)
    idea = _explained(options, best, worse)
    return idea, () if idea else (Message("q_coach.no_idea"),)


def _explained(options: Options, best: Move, others: Sequence[Move]) -> Idea | None:
    """Against the first of the others that an idea tells apart from the best move."""
    for other in others:
        gain = options.worth.gain(best, other)
        if other == best or gain.mean < -WORTH_A_CHANGE:
            continue
        if idea := idea_for(options.view, best, other, options.at_once(best, other)):
            shown = gain.exceeds(WORTH_A_CHANGE)
            return replace(idea, layout=options.layout(best, other) if shown else None)
    return None


def _exception(view: View, best: Move, taught: Move) -> tuple[Message, ...]:
    name = maxim(view, taught)
    if name is None:
        return ()
    key = "q_coach.finer" if maxim(view, best) == name else "q_coach.exception"
    return (Message(key, maxim=Message(f"q_maxim.{name}")),)
