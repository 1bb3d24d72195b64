"""What one seat's view proves about the other hands, and about its own cards in a trick."""

from __future__ import annotations

from functools import cached_property

from cardlib.cards import DECK, Card
from cardlib.games.quodlibet.bots.aims import rivals, strength
from cardlib.games.quodlibet.choosing import ChoiceView
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView
from cardlib.games.quodlibet.trick_deal import TrickView

ORDER = RANKING.sort(DECK)


def unseen(view: View) -> list[Card]:
    seen = {card for hand in view.hands for card in hand}
    if isinstance(view, SnackView):
        seen.update(view.laid)
    elif isinstance(view, TrickView):
        seen.update(card for trick in (*view.tricks, view.trick) for card in trick.cards)
    return [card for card in ORDER if card not in seen]


def may_hold(view: View, seat: int) -> list[Card]:
    if all(view.hands[seat]):
        return [card for card in view.hands[seat] if card]
    if isinstance(view, ChoiceView):
        return unseen(view)
    if isinstance(view, SnackView):
        # Only a hand without a Jack draws, and a drawn Jack goes down at once.
        return [card for card in unseen(view) if card.rank != "U" or not _has_drawn(view, seat)]
    voids = {
        trick.cards[0].suit
        for trick in (*view.tricks, view.trick)
        if (card := trick.card_of(seat)) and card.suit != trick.cards[0].suit
    }
    return [card for card in unseen(view) if card.suit not in voids]


def _has_drawn(view: SnackView, seat: int) -> bool:
    """A seat that has had a turn and still holds four cards must have drawn."""
    earlier = (seat - view.dealer - 1) % 4 < (view.seat - view.dealer - 1) % 4
    had_a_turn = earlier or len(view.hand) < 4
    return len(view.hands[seat]) > (3 if had_a_turn else 4)


def price(view: TrickView, card: Card) -> int:
    return CARD_PRICES.get(view.contract, {}).get(card, 0)


def behind(view: TrickView) -> list[int]:
    """The seats that play to this trick after the view's."""
    return [(view.seat + step) % 4 for step in range(1, 4 - len(view.trick.cards))]


def to_come(view: TrickView) -> list[Card]:
    """The cards that the seats behind may hold."""
    held = {card for seat in behind(view) for card in may_hold(view, seat)}
    return [card for card in ORDER if card in held]


class CardFacts:
    """One of the seat's cards, as things stand in the open trick."""

    def __init__(self, view: TrickView, card: Card) -> None:
        trick = view.trick
        self.view, self.card, self.suit, self.rank = view, card, card.suit, card.rank
        self.strength, self.price = strength(card), price(view, card)
        self.over, self.under = rivals(view, card, higher=True), rivals(view, card, higher=False)
        self.danger = len(self.under) / (len(self.under) + len(self.over) or 1)
        self.is_discard = bool(trick.cards) and card.suit != trick.cards[0].suit
        self.loses = bool(trick.cards) and not RANKING.beats(card, trick.best)  # already
        self.beaters = [other for other in to_come(view) if other in self.over]
        self.wins = not self.loses and not self.beaters  # however the cards lie

    def beats(self, other: CardFacts) -> bool:
        return RANKING.beats(self.card, other.card)

    @cached_property
    def held(self) -> list[CardFacts]:
        """The seat's cards of this suit, from the highest down."""
        return [CardFacts(self.view, card) for card in RANKING.in_suit(self.view.hand, self.suit)]

    @property
    def guarded(self) -> list[CardFacts]:
        """The seat's really higher cards of the suit, if this is its lowest."""
        *higher, lowest = self.held
        return [each for each in higher if each.over != self.over and lowest.card is self.card]

    @property
    def must_be_beaten(self) -> bool:
        """Of a lead: whoever holds a certain higher card has no lower one to duck with."""
        suits = [RANKING.in_suit(may_hold(self.view, s), self.suit) for s in behind(self.view)]
        over = [min(map(strength, held)) > self.strength for held in suits if held]
        return any(over) if not unseen(self.view) else bool(over) and all(over)

    def touches(self, other: CardFacts) -> bool:
        """Whether the two cards do the same, now and later."""
        if self.view.contract == "bribe" or self.suit != other.suit:
            return self.card is other.card
        return (self.over, self.loses, self.price) == (other.over, other.loses, other.price)
