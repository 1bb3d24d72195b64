"""The verdict on a bet, by the chips that it wins against the hands that the betting suggests."""

from __future__ import annotations

import random
from dataclasses import replace

from cardlib.game import Move
from cardlib.game.advice import ERRORS, Estimate, Grade, Idea, Scale, Verdict
from cardlib.games.grobhaeusern import Bet, View
from cardlib.games.grobhaeusern.betting import STAKE, read_bet
from cardlib.games.grobhaeusern.coach.ideas import explain
from cardlib.games.grobhaeusern.coach.options import DEALS, Facts, tried, weigh
from cardlib.message import Message

# In minimum stakes:
CLOSE = 0.15  # the coach leaves the usual bet only to gain more than this
SCALE = Scale(inaccuracy=0.2, mistake=0.5, blunder=1.5)
DOUBT = 0.1  # added to each in the first phase
CALL, FOLD, DECLINE = Bet("call"), Bet("fold"), Bet("decline")


def judge(view: View, rng: random.Random, move: Move | str | None = None) -> Verdict:
    """Without a move, a hint."""
    if view.betting.task == STAKE:
        return Verdict(Bet("stake"), Bet("stake"), remarks=(Message("wager.must_stake"),))
    played = None if move is None else read_bet(str(move))
    return _verdict(weigh(view, rng.getrandbits(64), played), played)


def judge_each(view: View, rng: random.Random) -> dict[Move, Verdict]:
    """What `judge` says of each bet that the coach tries, for the work of one verdict."""
    facts = weigh(view, rng.getrandbits(64), None)
    return {bet: _verdict(facts, bet) for bet in tried(view)}


def _verdict(facts: Facts, played: Bet | None) -> Verdict:
    view, best = facts.view, _best(facts)
    played = played or best
    loss, unit = facts.worth.gain(best, played), view.betting.rules.min_stake
    in_stakes = Estimate(loss.mean / unit, loss.error / unit)
    grade = SCALE.grade(in_stakes, DOUBT * facts.early)
    estimates, cost = facts.worth.estimates(), max(loss.mean, 0)
    verdict = Verdict(played, best, grade=grade, cost=cost, estimates=estimates, deals=DEALS)
    if played == best:
        verdict, idea = replace(verdict, grade=Grade.BEST), _reason(facts, best)
    elif grade is Grade.SOUND:
        # The reason for a call would be the opposite of that for the fold that was advised.
        idea = _reason(facts, played) if played.action == best.action else None
        return replace(verdict, idea=idea, remarks=(SCALE.excuse(in_stakes),))
    else:
        idea = explain(facts, best, played)
    maxim = None if verdict.sound else _maxim(facts, played, best)
    remarks = (maxim, None if idea else Message("g_remark.no_idea"))
    return replace(verdict, idea=idea, remarks=tuple(filter(None, remarks)))


def _opposite(facts: Facts, bet: Bet) -> Bet:
    """The best bet of the other kind."""
    return facts.worth.ranked(each for each in tried(facts.view) if each.action != bet.action)[0]


def _reason(facts: Facts, bet: Bet) -> Idea | None:
    return explain(facts, bet, _opposite(facts, bet))


def _best(facts: Facts) -> Bet:
    """What the course teaches, unless another bet is clearly better."""
    top = facts.worth.ranked(tried(facts.view))[0]
    if facts.cost:
        usual = CALL if facts.chance >= facts.price else FOLD
    elif facts.unraised and facts.chance > 0.5:
        usual = _opposite(facts, DECLINE)
    else:
        usual = DECLINE
    if _reason(facts, top) and not _reason(facts, usual):
        return top
    margin = (CLOSE if _reason(facts, top) else SCALE.mistake) * facts.view.betting.rules.min_stake
    return facts.worth.advised(usual, [top], lambda _, error: max(margin, ERRORS * error))


def _maxim(facts: Facts, played: Bet, best: Bet) -> Message | None:
    """The course's maxim, if it speaks for a bet that is a mistake here."""
    if played == CALL and max(facts.chance, facts.against_random) >= facts.price:
        return Message("g_remark.call" if facts.chance < facts.price else "g_remark.call_again")
    if played == FOLD and min(facts.chance, facts.against_random) < facts.price:
        return Message("g_remark.fold")
    good = facts.against_random > facts.fair_share
    if best == DECLINE and not facts.early and good:
        return Message("g_remark.raise" if facts.unraised else "g_remark.raise_again")
    return None
