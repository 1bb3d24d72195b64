"""The verdict on a bet, by the chips that it wins against the hands that the betting suggests."""

from __future__ import annotations

import random
from collections.abc import Iterable

import numpy as np

from cardlib.game.advice import Estimate, Idea, Verdict
from cardlib.game.weighing import estimate
from cardlib.games.grobhaeusern import Bet, View
from cardlib.games.grobhaeusern.analysis.facts import Facts
from cardlib.games.grobhaeusern.analysis.ideas import explain
from cardlib.games.grobhaeusern.analysis.playout import prospects
from cardlib.games.grobhaeusern.analysis.reading import suggested
from cardlib.games.grobhaeusern.betting import STAKE
from cardlib.message import Message

DEALS = 1500
# In minimum stakes:
CLOSE = 0.15  # the coach leaves the usual bet only to gain more than this
MISTAKE = 0.5
SIZES = 4  # of raises that are tried
CALL, FOLD, DECLINE = Bet("call"), Bet("fold"), Bet("decline")


def judge(view: View, rng: random.Random, played: Bet | None = None) -> Verdict:
    """Without a bet that was played, a hint."""
    if view.betting.task == STAKE:
        return Verdict(Bet("stake"), Bet("stake"), remarks=(Message("wager.must_stake"),))
    unit, options = view.betting.rules.min_stake, _options(view)
    facts = _weighed(view, options, rng.getrandbits(64), played)
    best = _best(facts, options)
    played = played or best
    loss = _gain(facts, best, played)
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
        estimates={bet: estimate(each.chips) for bet, each in facts.prospects.items()},
        deals=DEALS,
    )


def _options(view: View) -> list[Bet]:
    most = view.betting.rules.max_raise
    sizes = {0, *(max(1, most * step // SIZES) for step in range(1, SIZES + 1))}
    return [bet for bet in view.legal_moves() if bet.chips in sizes]


def _weighed(view: View, options: list[Bet], seed: int, played: Bet | None) -> Facts:
    deals = suggested(view, DEALS, np.random.default_rng([seed, 0]))
    found = prospects(view, deals, options, np.random.default_rng([seed, 1]))
    if played and played not in found:  # apart, so that it cannot change what the hint was
        found |= prospects(view, deals, [played], np.random.default_rng([seed, 1]))
    return Facts(view, deals, found)


def _gain(facts: Facts, bet: Bet, other: Bet) -> Estimate:
    return estimate(facts.prospects[bet].chips - facts.prospects[other].chips)


def _top(facts: Facts, bets: Iterable[Bet]) -> Bet:
    return max(bets, key=lambda bet: facts.prospects[bet].chips.mean())


def _opposite(facts: Facts, bet: Bet) -> Bet:
    """The best bet of the other kind."""
    return _top(facts, (other for other in _options(facts.view) if other.action != bet.action))


def _reason(facts: Facts, bet: Bet) -> Idea | None:
    return explain(facts, bet, _opposite(facts, bet))


def _best(facts: Facts, options: list[Bet]) -> Bet:
    """What the course teaches, unless another bet is clearly better."""
    top = _top(facts, options)
    if facts.cost:
        usual = CALL if facts.chance >= facts.price else FOLD
    elif facts.unraised and facts.chance > 0.5:
        usual = _opposite(facts, DECLINE)
    else:
        usual = DECLINE
    if _reason(facts, top) and not _reason(facts, usual):
        return top
    margin = (CLOSE if _reason(facts, top) else MISTAKE) * facts.view.betting.rules.min_stake
    return top if _gain(facts, top, usual).exceeds(margin) else usual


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
