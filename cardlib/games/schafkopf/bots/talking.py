"""What a bot says under the table rules, by rules of thumb."""

from __future__ import annotations

from cardlib.cards import Card
from cardlib.game import Choice
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.auction import PASS, RUFER, Bid, bids_in_use, bids_open_to
from cardlib.games.schafkopf.bots import bidding
from cardlib.games.schafkopf.calls import (
    ACCEPT,
    DECLINE,
    HOLD,
    KONTRA,
    LEGEN,
    PLAY,
    RE,
    WAIT,
    YIELD,
    Call,
)
from cardlib.games.schafkopf.contracts import SUITLESS_KINDS, ranking
from cardlib.games.schafkopf.doubling import Legen
from cardlib.games.schafkopf.hochzeit import GivingBack, Proposal
from cardlib.games.schafkopf.spoken import Asking, Duel
from cardlib.message import Message

_RUFER = ranking("rufer")


def choose(view: View) -> Choice:
    hand, talk = view.hand, view.talk
    trumps = _RUFER.in_suit(hand, TRUMPS)
    obers = sum(card.rank == "O" for card in trumps)
    match talk:
        case Legen():
            strong = obers >= 2 or (obers == 1 and len(trumps) >= 3)
            return _saying(LEGEN if strong else WAIT, trumps)
        case Proposal():
            strong = obers >= 1 and len(trumps) >= len(hand) // 2 + (obers < 2)
            return _saying(ACCEPT if strong and ACCEPT in view.legal_moves() else DECLINE, trumps)
        case GivingBack():
            plain = talk.legal_moves(hand)
            card = min(plain, key=lambda c: (c.rank == "A", len(_RUFER.in_suit(plain, c.suit))))
            return Choice(card, Message("talk.give_back", [card]))
        case Asking():
            good = wish(view)
            if good and (not talk.willing or good[0] != RUFER):
                return Choice(PLAY, good[1])
            return Choice(PASS, Message("talk.no_more") if good else bidding.judge(hand, RUFER)[1])
    assert isinstance(talk, Duel)
    return duel(view, talk, wish(view))


def _saying(call: Call, trumps: tuple[Card, ...]) -> Choice:
    return Choice(call, Message(f"talk.{call}", trumps, count=len(trumps)))


def wish(view: View) -> tuple[Bid, Message] | None:
    """The highest contract that the hand is good for."""
    for bid in reversed(bids_open_to(view.hand, bids_in_use(view.rules))):
        good, reason = bidding.judge(view.hand, bid)
        if good:
            return bid, reason
    return None


def duel(view: View, duel: Duel, wish: tuple[Bid, Message] | None) -> Choice:
    legal = view.legal_moves()
    reach = wish[0].height if wish else 0
    if duel.task == "answer":
        holds = reach >= duel.promised.height and HOLD in legal
        return Choice(HOLD if holds else YIELD, Message("talk.hold" if holds else "talk.yield"))
    lowest = next((move for move in legal if isinstance(move, Bid)), None)
    if duel.task == "declare" and wish and wish[0] in legal:
        return Choice(*wish)
    if lowest and (YIELD not in legal or lowest.height <= reach):
        return Choice(lowest, Message("talk.lowest"))
    return Choice(YIELD, Message("talk.yield"))


def doubling(view: View) -> Choice | None:
    """Kontra or Re, if it may be said and the hand is strong enough."""
    calls, contract = view.doubles(), view.contract
    if not calls or contract is None or not contract.for_points:
        return None
    trumps = contract.ranking.in_suit(view.hand, TRUMPS)
    if contract.tout:
        strong = calls == (KONTRA,) and contract.ranking.trumps[0] in trumps
    else:
        # Each trump counts 1, and each of the four highest once more.
        strength = len(trumps) + sum(card in contract.ranking.trumps[:4] for card in trumps)
        needed = 4 if contract.kind in SUITLESS_KINDS else 6 if contract.short else 7
        strong = strength >= needed + (3 if calls == (RE,) else 0)
    return _saying(calls[0], trumps) if strong else None
