"""Rules of thumb for the auction. The lessons grade bids by the same ones."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.cards import SUITS, Card
from cardlib.game import Choice
from cardlib.game.tricks import TRUMPS, Ranking
from cardlib.games.schafkopf import Bid, Contract, Naming, View, callable_aces
from cardlib.games.schafkopf.auction import PASS, RUFER
from cardlib.games.schafkopf.bots import ducking
from cardlib.games.schafkopf.contracts import KINDS, points, ranking
from cardlib.message import Message, Rank, Suit

Hand = tuple[Card, ...]


def choose(view: View) -> Choice:
    hand = view.hand
    if not view.auction.closed:
        verdicts = [(bid, *judge(hand, bid)) for bid in view.legal_moves() if isinstance(bid, Bid)]
        sound = [Choice(bid, reason) for bid, good, reason in verdicts if good]
        if sound:
            return sound[-1]
        outbid = view.auction.winner is not None
        return Choice(PASS, Message("bidding.outbid") if outbid else judge(hand, Bid("rufer"))[1])
    if view.auction.standing.kind == "rufer":
        ace = min(
            shortest_calls(hand), key=lambda a: -points(ranking("rufer").in_suit(hand, a.suit))
        )
        return Choice(Naming(ace.suit, call=True), Message("bidding.shortest", ace=ace))
    suit = best_suit(hand, view.auction.standing.kind)
    return Choice(Naming(suit), Message("bidding.longest", suit=Suit(suit)))


def accepted(hand: Hand, legal: Sequence[Bid]) -> list[Bid]:
    """What the course counts as right, highest first."""
    sound = [bid for bid in reversed(legal) if judge(hand, bid)[0]]
    trumps = len(ranking("rufer").in_suit(hand, TRUMPS))
    # Four trumps, or five poor ones: tables differ, so Rufer and pass are equally good.
    borderline = trumps == 4 and sound == [RUFER] if sound else trumps >= 5
    return [RUFER, PASS] if borderline and RUFER in legal else sound or [PASS]


def shortest_calls(hand: Hand) -> tuple[Card, ...]:
    length = {ace: len(ranking("rufer").in_suit(hand, ace.suit)) for ace in callable_aces(hand)}
    return tuple(ace for ace in length if length[ace] == min(length.values()))


def best_suit(hand: Hand, kind: str) -> str:
    def merit(suit: str) -> tuple[int, int]:
        order = ranking(kind, suit)
        return len(order.in_suit(hand, TRUMPS)), -len(losers(hand, order))

    return max(SUITS, key=merit)


def losers(hand: Hand, order: Ranking) -> Hand:
    """Plain cards that do not head their suit. A suit of four from the ace runs by itself."""
    found: list[Card] = []
    for suit in SUITS:
        held = order.sort(order.in_suit(hand, suit))
        ranks = [card.rank for card in held]
        sure = 0 if ranks[:1] != ["A"] else 2 if ranks[1:2] == ["X"] else 1
        found += held[sure:][: None if sure == 0 or len(held) < 4 else 2 - sure]
    return tuple(found)


def judge(hand: Hand, bid: Bid) -> tuple[bool, Message]:
    """Whether the hand is good for this bid, and why."""
    if bid.kind == "pass":
        return False, Message("kind.pass")
    if bid.kind == "sie":
        return True, Message("bidding.sie")
    if bid.kind == "hochzeit":
        aces = [card for card in hand if card.rank == "A" and card.suit != "H"]
        return bool(aces), Message("bidding.hochzeit" if aces else "bidding.no_hochzeit", aces)
    if bid.kind == "bettel":
        risky = ducking.risky_cards(hand)
        return not risky, Message("bidding.no_bettel" if risky else "bidding.bettel", risky)
    return _judge_rufer(hand) if bid == RUFER else _judge_lone(hand, bid)


def _judge_lone(hand: Hand, bid: Bid) -> tuple[bool, Message]:
    kind = KINDS[bid.kind]
    suit = best_suit(hand, bid.kind) if kind.names_suit else None
    contract = Contract(bid.kind, suit, bid.tout)
    order = contract.ranking
    trumps, weak = order.sort(order.in_suit(hand, TRUMPS)), losers(hand, order)
    top_rank = kind.trump_ranks[0]
    top = sum(card.rank == top_rank for card in trumps)
    if bid.tout:
        unbroken = trumps == order.trumps[: len(trumps)] and 2 * len(trumps) >= len(order.trumps)
        good = unbroken and all(card.rank == "A" for card in hand if card not in trumps)
    elif suit is None:
        good = top + (order.trumps[0] in hand) >= 3 and len(weak) <= top - 1
    else:
        courts = sum(card.rank in kind.trump_ranks for card in trumps)
        enough = 6 if len(hand) == 8 else 5
        good = len(trumps) >= enough and top >= 2 and courts - 2 * len(weak) >= 2
    key = "bidding.lone" if good else "bidding.not_lone"
    facts = {"trumps": len(trumps), "top": top, "rank": Rank(top_rank), "losers": len(weak)}
    return good, Message(key, trumps if good else weak, name=contract.name, **facts)


def _judge_rufer(hand: Hand) -> tuple[bool, Message]:
    order = ranking("rufer")
    trumps = order.in_suit(hand, TRUMPS)
    obers, courts = (sum(card.rank in ranks for card in trumps) for ranks in ("O", "OU"))
    side_ace = any(card.rank == "A" and card not in trumps for card in hand)
    void = any(not order.in_suit(hand, suit) for suit in "EGS")
    enough = 5 if len(hand) == 8 else 4
    if len(trumps) < (enough - 1 if courts >= 3 and side_ace else enough):
        key = "few_trumps"
    elif not obers or courts < 2:
        key = "low_trumps"
    elif not (side_ace or void or len(trumps) > enough):
        key = "no_side_strength"
    elif not callable_aces(hand):
        key = "no_call"
    else:
        key = "rufer"
    return key == "rufer", Message(f"bidding.{key}", trumps, trumps=len(trumps))
