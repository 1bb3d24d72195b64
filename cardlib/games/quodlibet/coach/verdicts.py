"""The verdict on one decision, from one seat's view."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.game.advice import Estimate, Grade, Idea, Scale, Verdict
from cardlib.games.quodlibet import snack, trick_deal
from cardlib.games.quodlibet.bots import LEVELS
from cardlib.games.quodlibet.choosing import ChoiceView, Pick
from cardlib.games.quodlibet.coach.ideas import idea_for, indifference
from cardlib.games.quodlibet.coach.maxims import maxim
from cardlib.games.quodlibet.coach.options import Options, weigh
from cardlib.games.quodlibet.contracts import read_contract
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN
from cardlib.message import Message

SCALE = Scale(inaccuracy=3, mistake=8, blunder=24)  # in penalty points
DOUBT = {8: 2, 7: 2, 6: 1, 5: 1}  # added to each, by the cards in hand
SMALL_STAKES = ("plus", "minus", "bad_neighbor", OPEN)  # a trick is worth ten: points count double
WORTH_A_CHANGE = 1  # what a move must save before it is preferred to the usual one


def judge(view: View, rng: random.Random, move: Move | str | None = None) -> Verdict:
    """Without a move, a hint."""
    moves, played = view.legal_moves(), None if move is None else _read(view, move)
    if len(moves) == 1:
        return Verdict(moves[0], moves[0], remarks=(Message("aim.forced"),))
    if view.contract == BLIND:
        return _by_luck(moves, rng.choice(moves), played)
    options = weigh(view, np.random.default_rng(rng.getrandbits(64)))
    return _verdict(options, LEVELS["steady"](view, rng).move, played)


def judge_each(view: View, rng: random.Random) -> dict[Move, Verdict]:
    """What `judge` says of each move of a real choice, for the work of one verdict."""
    options = weigh(view, np.random.default_rng(rng.getrandbits(64)))
    usual = LEVELS["steady"](view, rng).move
    return {move: _verdict(options, usual, move) for move in options.moves}


def _verdict(options: Options, usual: Move, played: Move | None) -> Verdict:
    worth = options.worth
    ranked = worth.ranked()
    best = worth.advised(usual, ranked[:1], lambda _, error: max(WORTH_A_CHANGE, 1.5 * error))
    saved = {each: worth.gain(each, ranked[-1]) for each in ranked}
    hint = Verdict(best, best, estimates=saved, deals=len(options.deals))
    if played and played != best:
        return _on_another(options, hint, played)
    idea, remarks = _why_best(options, best, usual)
    return replace(hint, idea=idea, remarks=remarks)


def _read(view: View, move: Move | str) -> Move:
    if isinstance(view, ChoiceView):
        return Pick(read_contract(str(move)))
    return snack.read_move(move) if view.contract == "snack" else trick_deal.read_move(move)


def _by_luck(moves: Sequence[Move], best: Move, played: Move | None) -> Verdict:
    grade = Grade.BEST if played in (None, best) else Grade.SOUND
    idea, alike = (
        Idea("q_no_skill", Message("q_why.no_skill")),
        dict.fromkeys(moves, Estimate(0, 0)),
    )
    return Verdict(played or best, best, grade=grade, idea=idea, estimates=alike)


def _on_another(options: Options, hint: Verdict, played: Move) -> Verdict:
    view, best = options.view, hint.best
    loss, weight = options.worth.gain(best, played), 2 if view.contract in SMALL_STAKES else 1
    weighted = Estimate(weight * loss.mean, weight * loss.error)
    grade = SCALE.grade(weighted, DOUBT.get(len(view.hand), 0))
    verdict = replace(hint, played=played, grade=grade, cost=max(loss.mean, 0))
    if grade is Grade.SOUND:
        if idea := indifference(view):
            return replace(verdict, idea=idea)
        idea = _explained(options, played, [m for m in _worse(options, played) if m != best])
        return replace(verdict, idea=idea, remarks=(SCALE.excuse(weighted),))
    if idea := _explained(options, best, [played]):
        return replace(verdict, idea=idea, remarks=_exception(view, best, played))
    if maxim(view, played):  # no reproach for following the course without an idea
        grade = Grade.INACCURACY
    return replace(verdict, grade=grade, remarks=(_in_figures(options, best, played),))


def _why_best(options: Options, best: Move, usual: Move) -> tuple[Idea | None, tuple[Message, ...]]:
    """It is set against the usual move, or else against the next best that is really worse."""
    view = options.view
    if idea := indifference(view):
        return idea, ()
    if idea := _explained(options, best, [usual]):
        return idea, () if maxim(view, best) else _exception(view, best, usual)
    if not (worse := _worse(options, best)):
        return _explained(options, best, options.worth.ranked()), (Message("q_coach.close"),)
    idea = _explained(options, best, worse)
    return idea, () if idea else (_in_figures(options, best, worse[0]),)


def _worse(options: Options, move: Move) -> list[Move]:
    worth = options.worth
    return [other for other in worth.ranked() if worth.gain(move, other).mean > WORTH_A_CHANGE]


def _in_figures(options: Options, best: Move, other: Move) -> Message:
    first, second = (move if isinstance(move, Card) else move.name for move in (best, other))
    saved = round(options.worth.gain(best, other).mean)
    return Message("q_coach.saves", best=first, other=second, count=saved)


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
    if name in (None, "suits"):  # a better contract suits the hand too
        return ()
    key = "q_coach.finer" if maxim(view, best) == name else "q_coach.exception"
    return (Message(key, maxim=Message(f"q_maxim.{name}")),)
