"""The verdict on one decision, from one seat's view."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardlib.game import Move
from cardlib.game.advice import Estimate, Idea, Verdict
from cardlib.game.weighing import estimate
from cardlib.games.quodlibet.analysis.ideas import idea_for, indifference
from cardlib.games.quodlibet.analysis.maxims import maxim
from cardlib.games.quodlibet.analysis.weighing import Weighing, weigh
from cardlib.games.quodlibet.bots import LEVELS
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
    weighed = weigh(view, np.random.default_rng(rng.getrandbits(64)))
    ranked = sorted(weighed.options, key=lambda move: weighed.of(move).mean())
    usual = LEVELS["steady"](view, rng).move
    gain = estimate(weighed.of(usual) - weighed.of(ranked[0]))
    best = ranked[0] if gain.mean > max(WORTH_A_CHANGE, 1.5 * gain.error) else usual
    played = played or best
    loss = estimate(weighed.of(played) - weighed.of(best))
    mistake = loss.exceeds(SMALL_MISTAKE if view.contract in SMALL_STAKES else MISTAKE)
    idea = _explained(weighed, best, [played]) if mistake else None
    if not idea and maxim(view, played):
        mistake = False  # no reproach for following the course, unless we can say why
    if mistake:
        remarks = _exception(view, best, played) if idea else (Message("q_coach.no_idea"),)
    else:
        idea, remarks = _advice(weighed, best, usual, ranked)
    return Verdict(
        played,
        best,
        idea=idea,
        remarks=remarks,
        mistake=mistake,
        cost=max(loss.mean, 0),
        estimates={move: estimate(weighed.of(ranked[-1]) - weighed.of(move)) for move in ranked},
        deals=len(weighed.deals),
    )


def _advice(
    weighed: Weighing, best: Move, usual: Move, ranked: Sequence[Move]
) -> tuple[Idea | None, tuple[Message, ...]]:
    """Why the best move, set against the usual one or else against the worst."""
    view = weighed.view
    if idea := indifference(view):
        return idea, ()
    if idea := _explained(weighed, best, [usual]):
        return idea, () if maxim(view, best) else _exception(view, best, usual)
    clearly_worse = [
        move for move in ranked if (weighed.of(move) - weighed.of(best)).mean() > WORTH_A_CHANGE
    ]
    if not clearly_worse:
        return _explained(weighed, best, ranked[::-1]), (Message("q_coach.close"),)
    idea = _explained(weighed, best, clearly_worse[::-1])
    return idea, () if idea else (Message("q_coach.no_idea"),)


def _explained(weighed: Weighing, best: Move, others: Sequence[Move]) -> Idea | None:
    """Against the first of the others that an idea tells apart from the best move."""
    for other in others:
        gain = estimate(weighed.of(other) - weighed.of(best))
        if other == best or gain.mean < -WORTH_A_CHANGE:
            continue
        if idea := idea_for(weighed.view, best, other, weighed.at_once(best, other)):
            shown = gain.exceeds(WORTH_A_CHANGE)
            return replace(idea, layout=weighed.layout(best, other) if shown else None)
    return None


def _exception(view: View, best: Move, taught: Move) -> tuple[Message, ...]:
    name = maxim(view, taught)
    if name is None:
        return ()
    key = "q_coach.finer" if maxim(view, best) == name else "q_coach.exception"
    return (Message(key, maxim=Message(f"q_maxim.{name}")),)
