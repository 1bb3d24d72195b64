"""The Hochzeit: a hand with one trump finds a partner, and swaps it for a plain card."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.cards import Card, Hand
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf.calls import ACCEPT, DECLINE, Call
from cardlib.games.schafkopf.contracts import ranking
from cardlib.message import Message

_ORDER = ranking("hochzeit")


@dataclass(frozen=True, slots=True)
class Proposal:
    """From the bidder's left each seat accepts or declines."""

    bidder: int
    declined: int = 0
    task = "proposal"

    @property
    def to_act(self) -> int:
        return (self.bidder + 1 + self.declined) % 4

    def candidates(self) -> tuple[Call, ...]:
        return (DECLINE, ACCEPT)

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Call, ...]:
        return tuple(call for call in self.candidates() if not self.objection(hand, call))

    def objection(self, hand: tuple[Card, ...], move: object) -> Message | None:
        if move == ACCEPT and all(map(_ORDER.is_trump, hand)):
            return Message("hochzeit.needs_plain_card")
        return None if move in self.candidates() else Message("hochzeit.answer_now")


@dataclass(frozen=True, slots=True)
class GivingBack:
    to_act: int  # the partner, who has the trump by now
    task = "give_back"

    def candidates(self) -> tuple[Call, ...]:
        return ()

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card for card in hand if not _ORDER.is_trump(card))

    def objection(self, hand: tuple[Card, ...], move: object) -> Message | None:
        if not isinstance(move, Card):
            return Message("hochzeit.give_now")
        if move not in hand:
            return Message("move.not_held", card=move)
        return (
            Message("hochzeit.no_trump_back", [move], card=move) if _ORDER.is_trump(move) else None
        )


@dataclass(frozen=True, slots=True)
class Couple:
    bidder: int
    partner: int
    swapped: tuple[Card, ...] = ()  # the trump, then the plain card; only these two seats see them

    def hands_after(self, dealt: tuple[Hand, ...]) -> tuple[Hand, ...]:
        hands = [list(hand) for hand in dealt]
        ways = ((self.bidder, self.partner), (self.partner, self.bidder))
        for card, (giver, taker) in zip(self.swapped, ways, strict=False):
            hands[giver].remove(card)
            hands[taker].append(card)
        return tuple(map(Hand, hands))

    def as_seen_by(self, seat: int) -> Couple:
        return self if seat in (self.bidder, self.partner) else replace(self, swapped=())


def wed(dealt: tuple[Hand, ...], bidder: int, partner: int) -> Couple:
    return Couple(bidder, partner, _ORDER.in_suit(dealt[bidder], TRUMPS))
