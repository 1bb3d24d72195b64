"""The reasons for a bet. Each is given only if it holds on the cards and chips."""

from __future__ import annotations

from collections.abc import Callable

from cardlib.game.advice import Idea, Layout
from cardlib.games.grobhaeusern import Bet
from cardlib.games.grobhaeusern.analysis.facts import Facts, compared, often
from cardlib.games.grobhaeusern.analysis.reading import random_chance
from cardlib.message import Message, Seat

# Each gets the better bet, and the one that it is set against.
Check = Callable[[Facts, Bet, Bet], Idea | None]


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


def held_pot(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    view = facts.view
    if facts.draw or not facts.price <= facts.chance < facts.cost / (facts.full_pot - view.held):
        return None
    return _idea("held_pot", facts, held=view.held, odds=_odds(facts))


def draw(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not facts.draw:
        return None
    return _idea("draw", facts, draw=_draw(facts, *facts.draw), cost=facts.cost)


def price(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    return _idea("price", facts, odds=_odds(facts)) if facts.chance >= facts.price else None


def pot_grows(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not facts.cost / facts.full_pot <= facts.chance < facts.price:
        return None
    return _idea("pot_grows", facts, odds=_odds(facts, facts.full_pot))


def cheap_look(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    rules = facts.view.betting.rules
    hopeful = facts.chance >= 0.75 * facts.cost / facts.full_pot
    if not facts.early or not hopeful or facts.cost > 2 * rules.min_stake:
        return None
    return _idea("cheap_look", facts, cost=facts.cost, more=rules.cards - 2)


def raise_tells(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    needed = facts.price if facts.cost else facts.fair_share
    if facts.raiser is None or not facts.chance < needed <= facts.against_random:
        return None
    key = "g_hand.too_dear" if facts.cost else "g_hand.too_weak"
    return _idea(
        "raise_tells",
        facts,
        facts.threat,
        seat=Seat(facts.raiser),
        random=often(facts.against_random),
        wins=compared(facts.chance, facts.against_random),
        then=Message(key, cost=facts.cost, total=facts.view.pot + facts.cost),
    )


def staked(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    betting = facts.view.betting
    own = betting.stakes[facts.view.seat]
    if own < max(2 * facts.cost, 4 * betting.rules.min_stake):
        return None
    reason = raise_tells(facts, best, other) or too_dear(facts, best, other)
    return _idea("staked", facts, reason.layout, own=own, reason=reason.why) if reason else None


def crowd(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if facts.early or facts.rivals < 3 or facts.chance >= (facts.price or 1 / 3):
        return None
    alone = random_chance(facts.view, 1)
    return _idea("crowd", facts, facts.threat, alone=often(alone)) if alone > 0.5 else None


def no_draw(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not facts.early or facts.draw or facts.chance >= min(facts.price, facts.fair_share):
        return None
    return _idea("no_draw", facts, cards=tuple(facts.view.hand), cost=facts.cost)


def too_dear(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if facts.chance >= facts.price:
        return None
    return _idea("too_dear", facts, facts.threat, odds=_odds(facts))


def more_to_pay(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    betting = facts.view.betting
    last_round = not facts.early and betting.raises == betting.rules.max_raises
    if last_round or not facts.price <= facts.chance < 0.5:
        return None
    return _idea("more_to_pay", facts, facts.threat, cost=facts.cost)


def raise_more(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not 0 < other.chips < best.chips or facts.chance <= facts.fair_share:
        return None
    return _idea("raise_more", facts, chips=best.chips, small=other.chips)


def raise_less(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    small, big = facts.prospects[best], facts.prospects[other]
    if other.chips <= best.chips or big.showdowns_won >= small.showdowns_won:
        return None
    return _idea("raise_less", facts, facts.threat, chips=best.chips, big=other.chips)


def raise_or_nothing(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not facts.unraised or facts.chance <= facts.fair_share:
        return None
    if facts.prospects[Bet("decline")].abeyance < 0.25:
        return None
    return _idea("raise_or_nothing", facts, pot=facts.view.pot)


def build_the_pot(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not facts.draw or facts.chance < 0.85 * facts.fair_share:
        return None
    return _idea("build_the_pot", facts, draw=_draw(facts, *facts.draw))


def value(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    return _idea("value", facts) if facts.chance > facts.fair_share else None


def pressure(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    unseen = facts.prospects[best].unseen
    if unseen < 0.2 or facts.chance > 0.5:
        return None
    return _idea("pressure", facts, folds=often(unseen), pot=facts.view.pot)


def cheap_shot(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    pot = facts.view.pot
    if not facts.unraised or best.chips / pot > min(0.25, facts.chance):
        return None
    return _idea("cheap_shot", facts, pot=pot, chips=best.chips)


def cap(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    rules = facts.view.betting.rules
    if facts.chance >= 0.5:
        return None
    if best.chips > 1 or rules.max_raise == 1 or facts.view.betting.raises + 1 < rules.max_raises:
        return None
    return _idea("cap", facts, most=rules.max_raise)


def wait(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if not facts.early or facts.chance > 1.2 * facts.fair_share:
        return None
    if facts.draw and facts.prospects[other].chips.mean() > facts.prospects[best].chips.mean():
        return None
    return _idea("wait", facts, more=facts.view.betting.rules.cards - 2)


def weak(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    if facts.early or facts.chance >= min(0.42, facts.fair_share):
        return None
    return _idea("weak", facts, facts.threat)


def better_hands_call(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    called = facts.prospects[other].showdowns_won
    if facts.early or called >= min(0.55, facts.chance):
        return None
    return _idea("better_hands_call", facts, facts.threat, called=compared(called, facts.chance))


# The most telling first.
CHECKS: dict[str, tuple[Check, ...]] = {
    "call": (held_pot, draw, price, pot_grows, cheap_look),
    "fold": (staked, raise_tells, crowd, no_draw, too_dear, more_to_pay),
    "raise": (
        raise_more,
        raise_less,
        raise_or_nothing,
        build_the_pot,
        value,
        pressure,
        cheap_shot,
        cap,
    ),
    "decline": (raise_tells, crowd, wait, weak, better_hands_call),
}


def explain(facts: Facts, best: Bet, other: Bet) -> Idea | None:
    return next(filter(None, (check(facts, best, other) for check in CHECKS[best.action])), None)
