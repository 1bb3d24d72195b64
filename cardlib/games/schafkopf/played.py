"""A hand that is known only by its cards in the order of play: who held what, and who revoked."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Card, Hand, parse
from cardlib.game import replay
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf.contracts import Contract, Rules, call_objection, contract_from_text
from cardlib.games.schafkopf.duties import card_objection
from cardlib.games.schafkopf.setup import BASE_RULES, declared
from cardlib.games.schafkopf.state import State
from cardlib.message import BadInput, Message, Seat
from cardlib.text import said_of

Hands = tuple[Hand, ...]
_LINE = re.compile(r"(?:([^:\n]{1,60})\s(?:von|by)\s+([0-9]{1,2})|(ramsch))\s?:(.*)", re.I | re.S)


def players(contract: Contract, forehand: int, cards: Sequence[Card]) -> list[int]:
    """The seat that played each card, and then the seat that is next."""
    seats = [forehand]
    for count in range(1, len(cards) + 1):
        if count % 4:
            seats.append((seats[-1] + 1) % 4)
        else:
            seats.append(Trick(contract.ranking, seats[-4], tuple(cards[count - 4 : count])).winner)
    return seats


def hands_of(cards: Sequence[Card], seats: Sequence[int]) -> Hands:
    played = list(zip(seats, cards, strict=False))
    return tuple(Hand(card for by, card in played if by == seat) for seat in range(4))


def until_over(start: State, cards: Sequence[Card]) -> tuple[State, ...]:
    """Every state of the play. A Bettel that is lost leaves the later cards in the hands."""
    if start.contract and start.contract.kind == "bettel":
        leaders = players(start.contract, start.to_act or 0, cards)[4::4]
        cards = (
            cards[: 4 * (leaders.index(start.declarer) + 1)] if start.declarer in leaders else cards
        )
    return replay(start, cards)


def read_line(text: str, rules: Rules = BASE_RULES) -> tuple[State, ...] | None:
    """From "Rufspiel Blaue von 1: so h9 …", where forehand is 0. None for any other text."""
    found = _LINE.fullmatch(text.strip())
    if not found:
        return None
    contract, cards = contract_from_text(found[1] or found[3]), parse(found[4])
    if contract.kind in ("hochzeit", "sie"):
        raise BadInput(Message("played.not_by_tricks", name=contract.name))
    short = len(cards) == 24 and not any(card.rank in "78" for card in cards)
    if not short and len(cards) != 32:
        raise BadInput(Message("played.all_cards", count=len(cards)))
    contract, rules = replace(contract, short=short), replace(rules, short=short)
    hands = hands_of(cards, players(contract, 0, cards))
    return until_over(declared(hands, contract, int(found[2] or 0), 0, rules), cards)


@dataclass(frozen=True)
class Evidence:
    """The cards seen so far, each with the seat that held it. Some may not have been `played`."""

    contract: Contract
    declarer: int
    cards: Sequence[Card]
    seats: Sequence[int]
    played: int

    def fault(self) -> Message | None:
        """A broken rule that these cards prove, however the unseen ones lie."""
        order, bound = self.contract.ranking, self.contract.called_ace
        for place, card in enumerate(self.cards[: self.played]):
            seat, lead = self.seats[place], place - place % 4
            trick = Trick(order, self.seats[lead], tuple(self.cards[lead:place]))
            led = order.suit_of[self.cards[lead]]
            hand = self._held(seat, place, without=led if trick.cards else "")
            if why := card_objection(hand, trick, bound, card):
                facts = {"trick": place // 4 + 1, "seat": Seat(seat), "card": card}
                return Message("played.revoke", why=_said_of(why, seat), **facts)
            if bound and place % 4 == 3 and led == bound.suit:
                if bound not in self.cards and not self._may_have_run(lead, bound):
                    return Message("played.ace_kept", ace=bound, trick=place // 4 + 1)
                bound = None
        return self._call_fault()

    def _known(self, seat: int, since: int = 0) -> Hand:
        return hands_of(self.cards[since:], self.seats[since:])[seat]

    def _held(self, seat: int, since: int, without: str = "", spare: int = 0) -> Hand:
        """Its hand at that card, filled up from the unseen cards as best suits its innocence."""
        order, ace = self.contract.ranking, self.contract.called_ace
        unseen = [card for card in order.deck if card not in self.cards and card is not ace]
        excuses = [card for card in unseen if order.suit_of[card] != without]
        excuses.sort(key=lambda card: not ace or order.suit_of[card] != ace.suit)
        unknown = self.contract.tricks - len(self._known(seat))
        return Hand((*self._known(seat, since), *excuses[: unknown - spare]))

    def _may_have_run(self, lead: int, ace: Card) -> bool:
        """Only the leader may keep the ace back, and only by running away."""
        seat = self.seats[lead]
        if seat == self.declarer or len(self._known(seat)) == self.contract.tricks:
            return False
        hand, trick = (*self._held(seat, lead, spare=1), ace), Trick(self.contract.ranking, seat)
        return card_objection(hand, trick, ace, self.cards[lead]) is None

    def _call_fault(self) -> Message | None:
        order, ace = self.contract.ranking, self.contract.called_ace
        if ace is None:
            return None
        hand = (*self._known(self.declarer), *order.in_suit(self._held(self.declarer, 0), ace.suit))
        why = call_objection(hand, ace)
        return why and _said_of(why, self.declarer)


def _said_of(why: Message, seat: int) -> Message:
    """Seat 0 is whoever tells the hand."""
    return said_of(why, seat) if seat else why
