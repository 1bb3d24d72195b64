"""Snack: open the way for your own cards, and not for other people's."""

from __future__ import annotations

from collections.abc import Container

from cardlib.cards import RANKS, Card
from cardlib.game import Choice
from cardlib.games.quodlibet.snack import JACK, SnackView, comes_after, fitting
from cardlib.message import Message


def beyond(card: Card) -> list[Card]:
    """The cards that cannot be laid until this one is."""
    place = RANKS.index(card.rank)
    ranks = (RANKS[:place] if place <= JACK else "") + (RANKS[place + 1 :] if place >= JACK else "")
    return [Card(card.suit + rank) for rank in ranks]


def waiting(hand: Container[Card], card: Card) -> tuple[Card, ...]:
    return tuple(other for other in beyond(card) if other in hand)


def merit(hand: Container[Card], card: Card) -> float:
    """Own cards behind it count, double if they follow at once; other people's count against."""
    own = waiting(hand, card)
    at_once = sum(comes_after(other) is card for other in own)
    return len(own) + at_once - 0.1 * (len(beyond(card)) - len(own))


def choose(view: SnackView, careful: bool) -> Choice:
    cards = fitting(view.hand, view.laid)
    card = max(cards, key=lambda c: merit(view.hand, c) if careful else len(waiting(view.hand, c)))
    own = waiting(view.hand, card)
    return Choice(
        card, Message("aim.opens_own" if own else "aim.opens_least", (card, *own), cards=own)
    )
