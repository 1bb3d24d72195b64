"""What one seat's view proves about the other hands, and about its own cards in a trick."""

from __future__ import annotations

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


def loses(view: TrickView, card: Card) -> bool:
    """To a card that already lies in the trick."""
    return bool(view.trick.cards) and not RANKING.beats(card, view.trick.best)


def to_come(view: TrickView) -> list[Card]:
    """The cards that the seats behind may hold."""
    held = {card for seat in behind(view) for card in may_hold(view, seat)}
    return [card for card in ORDER if card in held]


def beaters(view: TrickView, card: Card) -> list[Card]:
    return [other for other in to_come(view) if RANKING.beats(other, card)]


def wins(view: TrickView, card: Card) -> bool:
    """However the cards lie."""
    return not loses(view, card) and not beaters(view, card)


def must_be_beaten(view: TrickView, card: Card) -> bool:
    """Of a lead: whoever holds a certain higher card has no lower one to duck with."""
    suits = [RANKING.in_suit(may_hold(view, seat), card.suit) for seat in behind(view)]
    over = [min(map(strength, held)) > strength(card) for held in suits if held]
    return any(over) if not unseen(view) else bool(over) and all(over)


def touching(view: TrickView, card: Card, other: Card) -> bool:
    """Whether the two cards do the same, now and later."""
    return (
        card.suit == other.suit
        and rivals(view, card, higher=True) == rivals(view, other, higher=True)
        and loses(view, card) == loses(view, other)
        and price(view, card) == price(view, other)
        and (view.contract != "bribe" or card is other)
    )
