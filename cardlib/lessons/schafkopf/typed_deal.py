"""A hand from a real table. Its eight tricks tell who held which card."""

from __future__ import annotations

from cardlib.cards import Card, Hand, parse
from cardlib.game import replay
from cardlib.games.schafkopf import Contract, State
from cardlib.games.schafkopf.setup import declared
from cardlib.message import BadInput, Message
from cardlib.tricks import Trick


def typed_deal(contract: Contract, declarer: int, forehand: int, tricks: str) -> tuple[State, ...]:
    """Every state of the hand, from its 32 cards in the order of play."""
    cards = parse(tricks)
    if len(cards) != 32:
        raise BadInput(Message("record.all_cards", count=len(cards)))
    hands: list[list[Card]] = [[], [], [], []]
    leader = forehand
    for start in range(0, 32, 4):
        trick = Trick(contract.ranking, leader, cards[start : start + 4])
        for card in trick.cards:
            hands[trick.seat_of(card)].append(card)
        leader = trick.winner
    return replay(declared(tuple(map(Hand, hands)), contract, declarer, forehand), cards)
