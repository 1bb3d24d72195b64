"""What differs between best play after the right card and after a wrong one."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING, penalties
from cardlib.games.quodlibet.trick_deal import TrickState
from cardlib.message import Message, Seat, Suit
from cardlib.teaching.table.ending import Explanation

Line = Sequence[Trick]  # from the open trick to the last


def explanation(state: TrickState, seat: int, good: Line, bad: Line) -> Explanation:
    first = state.first_trick + len(state.tricks)
    good_costs, bad_costs = (
        [penalties(state.contract, [t], first=n).scores[seat] for n, t in enumerate(line, first)]
        for line in (good, bad)
    )
    key = max(range(len(good)), key=lambda place: bad_costs[place] - good_costs[place])
    exits = [t.cards[0] for t in good[1:] if t.leader == seat != t.winner]
    right, wrong = good[0].card_of(seat), bad[0].card_of(seat)
    assert right is not None
    wins, would_win = good[0].winner == seat, bad[0].winner == seat
    credit, culprit = good_costs[key] < 0, bad[key].card_of(seat)
    assert culprit is not None
    # In Bad Neighbor a seat pays for other people's cards.
    at_fault = state.contract != "bad_neighbor" and bad_costs[key] > 0
    thrown = any(t.card_of(seat) == culprit and t.cards[0].suit == right.suit for t in good[1:])
    holding = {  # the more telling ideas come first
        "cash": credit and wins and not would_win,
        "wait": credit and key > 0,
        "take_early": wins and not would_win and good_costs[0] == 0 and bool(exits),
        "exit": would_win and not wins and not state.trick.cards,
        "duck": would_win and not wins,
        "take_first": at_fault and wins and key > 0 and wrong in exits,
        "void": at_fault and thrown and RANKING.in_suit(state.hands[seat], right.suit) == (right,),
        "shed": at_fault and culprit == right and not (wins and good_costs[0]),
        "keep": at_fault and good[key].card_of(seat) == wrong and good[key].winner != seat,
        "count": True,
    }
    name = next(name for name, holds in holding.items() if holds)
    facts = {
        "right": right,
        "wrong": wrong,
        "seat": Seat(good[0].winner),
        "card": good[0].best,
        "number": first + key,
        "kept": good[key].card_of(seat),
        "better": good_costs[key],
        "suit": Suit(right.suit),
        "culprit": culprit,
        "exit": exits[0] if exits else None,
    }
    nudge, rule, gain = (Message(f"last_{p}.{name}", **facts) for p in ("nudge", "rule", "gain"))

    trick, cost = bad[key], bad_costs[key]
    priced = [card for card in trick.cards if card in CARD_PRICES.get(state.contract, ())]
    fault = Message(
        f"last_fault.{_harm(state.contract, trick.winner == seat, cost, bool(priced))}",
        wrong=wrong,
        number=first + key,
        cost=cost,
        seat=Seat(trick.winner),
        card=trick.best,
        own=trick.card_of(seat),
        priced=priced,
    )
    worse = [first + n for n in range(len(good)) if n != key and bad_costs[n] > good_costs[n]]
    more = (Message("last_fault.more", numbers=worse),) if worse else ()
    return Explanation(name, nudge, rule, gain, fault, refutation=more, stakes=more)


def _harm(contract: str, taken: bool, cost: int, priced: bool) -> str:
    if cost <= 0:
        return "misses"
    if taken:
        return "cards" if priced else "costs"
    return "lowest" if contract == "bribe" else "neighbor"
