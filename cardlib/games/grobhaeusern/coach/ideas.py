"""The reasons for a bet. Each is given only if it holds on the cards and chips."""

from __future__ import annotations

from collections.abc import Iterator

from cardlib.game.advice import Idea, Layout
from cardlib.games.grobhaeusern import Bet
from cardlib.games.grobhaeusern.coach.options import Facts, compared, often
from cardlib.games.grobhaeusern.coach.sampling import random_chance
from cardlib.message import Message, Seat


def _idea(name: str, facts: Facts, layout: Layout | None = None, /, **said: object) -> Idea:
    said = {"hand": facts.hand, "wins": often(facts.chance), "rivals": facts.rivals, **said}
    return Idea(f"g_{name}", Message(f"g_why.{name}", facts.hand.cards, **said), layout)


def _odds(facts: Facts, pot: int | None = None) -> Message:
    """The price of the call against the chance."""
    total = pot or facts.view.pot + facts.cost
    price = facts.cost / total
    shares = {"needs": often(price, 0), "wins": compared(facts.chance, price)}
    return Message("g_hand.odds", hand=facts.hand, cost=facts.cost, total=total, **shares)


def _draw(facts: Facts, kind: str, share: float) -> Message:
    goal = Message(f"g_goal.{kind}")
    return Message("g_hand.draw", cards=tuple(facts.view.hand), goal=goal, often=often(share))


def _for_a_call(facts: Facts) -> Iterator[Idea]:
    view, chance, rules = facts.view, facts.chance, facts.view.betting.rules
    if facts.draw:
        yield _idea("draw", facts, draw=_draw(facts, *facts.draw), cost=facts.cost)
    elif facts.price <= chance < facts.cost / (facts.full_pot - view.held):
        yield _idea("held_pot", facts, held=view.held, odds=_odds(facts))
    if chance >= facts.price:
        yield _idea("price", facts, odds=_odds(facts))
    elif chance >= facts.cost / facts.full_pot:
        yield _idea("pot_grows", facts, odds=_odds(facts, facts.full_pot))
    hopeful = chance >= 0.75 * facts.cost / facts.full_pot
    if facts.early and hopeful and facts.cost <= 2 * rules.min_stake:
        yield _idea("cheap_look", facts, cost=facts.cost, more=rules.cards - 2)


def _raise_tells(facts: Facts) -> Iterator[Idea]:
    needed = facts.price if facts.cost else facts.fair_share
    if facts.raiser is not None and facts.chance < needed <= facts.against_random:
        key = "g_hand.too_dear" if facts.cost else "g_hand.too_weak"
        if facts.cost and facts.chance > 0.85 * facts.price:
            key = "g_hand.break_even"
        yield _idea(
            "raise_tells",
            facts,
            facts.threat,
            seat=Seat(facts.raiser),
            random=often(facts.against_random),
            wins=compared(facts.chance, facts.against_random),
            then=Message(key, cost=facts.cost, total=facts.view.pot + facts.cost),
        )


def _crowd(facts: Facts) -> Iterator[Idea]:
    outnumbered = not facts.early and facts.rivals >= 3 and facts.chance < (facts.price or 1 / 3)
    if outnumbered and (alone := random_chance(facts.view, 1)) > 0.5:
        yield _idea("crowd", facts, facts.threat, alone=often(alone))


def _for_a_fold(facts: Facts) -> Iterator[Idea]:
    betting, too_dear = facts.view.betting, facts.chance < facts.price
    price = _idea("too_dear", facts, facts.threat, odds=_odds(facts))
    own = betting.stakes[facts.view.seat]
    if too_dear and own >= max(2 * facts.cost, 4 * betting.rules.min_stake):
        reason = next(_raise_tells(facts), price)
        yield _idea("staked", facts, reason.layout, own=own, reason=reason.why)
    yield from _raise_tells(facts)
    yield from _crowd(facts)
    if too_dear and facts.early and not facts.draw and facts.chance < facts.fair_share:
        yield _idea("no_draw", facts, cards=tuple(facts.view.hand), cost=facts.cost)
    if too_dear:
        yield price
    elif facts.chance < 0.5 and (facts.early or betting.raises < betting.rules.max_raises):
        yield _idea("more_to_pay", facts, facts.threat, cost=facts.cost)


def _for_a_raise(facts: Facts, best: Bet, other: Bet) -> Iterator[Idea]:
    ahead, prospects = facts.chance > facts.fair_share, facts.prospects
    if ahead and 0 < other.chips < best.chips:
        yield _idea("raise_more", facts, chips=best.chips, small=other.chips)
    if other.chips > best.chips and prospects[other].showdowns_won < prospects[best].showdowns_won:
        yield _idea("raise_less", facts, facts.threat, chips=best.chips, big=other.chips)
    if ahead and facts.unraised and prospects[Bet("decline")].abeyance >= 0.25:
        yield _idea("raise_or_nothing", facts, pot=facts.view.pot)
    if facts.draw and facts.chance >= 0.85 * facts.fair_share:
        yield _idea("build_the_pot", facts, draw=_draw(facts, *facts.draw))
    if ahead:
        yield _idea("value", facts)
    yield from _for_a_raise_from_behind(facts, best)


def _for_a_raise_from_behind(facts: Facts, best: Bet) -> Iterator[Idea]:
    pot, unseen, betting = facts.view.pot, facts.prospects[best].unseen, facts.view.betting
    if unseen >= 0.2 and facts.chance <= 0.5:
        yield _idea("pressure", facts, folds=often(unseen), pot=pot)
    if facts.unraised and best.chips / pot <= min(0.25, facts.chance):
        yield _idea("cheap_shot", facts, pot=pot, chips=best.chips)
    last_raise = betting.raises + 1 >= betting.rules.max_raises
    if last_raise and facts.chance < 0.5 and best.chips == 1 < betting.rules.max_raise:
        yield _idea("cap", facts, most=betting.rules.max_raise)


def _for_declining(facts: Facts, best: Bet, other: Bet) -> Iterator[Idea]:
    yield from _raise_tells(facts)
    yield from _crowd(facts)
    if facts.early:
        draw_pays = facts.draw and facts.worth.gain(other, best).mean > 0
        if facts.chance <= 1.2 * facts.fair_share and not draw_pays:
            yield _idea("wait", facts, more=facts.view.betting.rules.cards - 2)
        return
    if facts.chance < min(0.42, facts.fair_share):
        yield _idea("weak", facts, facts.threat)
    if (called := facts.prospects[other].showdowns_won) < min(0.55, facts.chance):
        yield _idea("better_hands_call", facts, facts.threat, called=compared(called, facts.chance))


def findings(facts: Facts, best: Bet, other: Bet) -> Iterator[Idea]:
    """The ideas that speak for `best` against `other`, the most telling first."""
    if facts.cost:
        return _for_a_call(facts) if best.action == "call" else _for_a_fold(facts)
    return (_for_a_raise if best.chips else _for_declining)(facts, best, other)


def explain(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    return next(findings(facts, best, other), None)
