"""Choosing cards by tapping them in the whole pack."""

from __future__ import annotations

from collections.abc import Container, Sequence

from cardlib.cards import DECK, SUITS, Card, Hand
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import Face, Mark, Row


def pack_row(
    gone: Container[Card] = (),
    deck: Sequence[Card] = DECK,
    chosen: Container[Card] | None = None,
    verb: Verb = Verb.CARD,
) -> Row:
    """Suit by suit. Cards that are `gone` leave gaps; `chosen` ones stay, with a mark."""

    def face(card: Card) -> Face:
        if card in gone:
            return Face(None, mark=Mark.GONE)
        mark = Mark.SELECTED.when(card in (chosen or ()))
        return Face(card, Action(verb, card.code), mark, toggle=chosen is not None)

    cards = (card for suit in SUITS for card in reversed(deck) if card.suit == suit)
    return Row(tuple(map(face, cards)), style="pack")


def tapped(cards: Sequence[Card], card: Card, most: int) -> Hand:
    """A chosen card goes back. In a full hand the card that was chosen first makes way."""
    if card in cards:
        return Hand(each for each in cards if each is not card)
    return Hand((*cards, card)[-most:])
