"""The verdict on a bet, by the chips that it wins against the hands that the betting suggests."""

from __future__ import annotations

import random

from cardlib.game import Move
from cardlib.game.advice import ERRORS, Idea, Verdict
from cardlib.games.grobhaeusern import Bet, View
from cardlib.games.grobhaeusern.betting import STAKE
from cardlib.games.grobhaeusern.coach.ideas import explain
from cardlib.games.grobhaeusern.coach.options import DEALS, Facts, tried, weigh
from cardlib.message import Message

# In minimum stakes:
CLOSE = 0.15  # the coach leaves the usual bet only to gain more than this
MISTAKE = 0.5
CALL, FOLD, DECLINE = Bet("call"), Bet("fold"), Bet("decline")


def judge(view: View, rng: random.Random, played: Move | None = None) -> Verdict:
    """Without a bet that was played, a hint."""
    if view.betting.task == STAKE:
        return Verdict(Bet("stake"), Bet("stake"), remarks=(Message("wager.must_stake"),))
    assert played is None or isinstance(played, Bet)
    unit, facts = view.betting.rules.min_stake, weigh(view, rng.getrandbits(64), played)
    best = _best(facts)
    played = played or best
    loss = facts.worth.gain(best, played)
    mistake = loss.exceeds(MISTAKE * unit)
    # A bet that is as good, or differs only in size, has its own reason told.
    as_good = not mistake and (played.action == best.action or loss.mean <= CLOSE * unit)
    if as_good and _reason(facts, played):
        best = played
    idea = explain(facts, best, played) if mistake else _reason(facts, best)
    remarks = [maxim] if mistake and (maxim := _maxim(facts, played, best)) else []
    if not mistake and best != played:
        remarks.append(Message("g_remark.close", best=best.name))
    if not idea:
        remarks.append(Message("g_remark.no_idea"))
    return Verdict(
        played,
        best if mistake else played,  # a sound bet stands, and the remark names a close rival
        idea=idea,
        remarks=tuple(remarks),
        mistake=mistake,
        cost=loss.mean if mistake else 0,
        estimates=facts.worth.estimates(),
        deals=DEALS,
    )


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
    margin = (CLOSE if _reason(facts, top) else MISTAKE) * facts.view.betting.rules.min_stake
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
