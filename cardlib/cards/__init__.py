"""The 32 cards, and hands of them from text."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import NoReturn

from cardlib.cards.typed import read_codes
from cardlib.cards.words import fold, suit_words, typed_words
from cardlib.message import BadInput, Message, quoted

SUITS = "EGHS"
RANKS = "789XUOKA"


class Drawable:
    """Draws itself as the last value of a notebook cell."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from cardlib.lessons.drawing import mimebundle

        return mimebundle(self)


class Card(Drawable):
    """One of 32 shared objects, from its `code` or name. It has a `suit` and a `rank`.

    Cards have no order: rank belongs to the contract.

    >>> Card("Eichel Ober").suit, Card("H10").rank
    ('E', 'X')
    """

    __slots__ = ("code", "rank", "suit")
    code: str
    rank: str
    suit: str

    def __new__(cls, code: str) -> Card:
        return BY_CODE.get(code) or parse_card(code)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("cards cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)

    def __repr__(self) -> str:
        return self.code


class Hand(tuple[Card, ...], Drawable):
    """A tuple of cards that draws itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(card.code for card in self)


def _print_card(suit: str, rank: str) -> Card:
    card = object.__new__(Card)
    for name, value in (("suit", suit), ("rank", rank), ("code", suit + rank)):
        object.__setattr__(card, name, value)
    return card


DECK = Hand(_print_card(suit, rank) for suit in SUITS for rank in RANKS)
BY_CODE = {card.code: card for card in DECK}

Cards = str | Iterable[Card | str]


def parse(text: Cards) -> Hand:
    """Read cards from a `text` or a list. Bad text raises a ValueError with the cause.

    >>> parse("Eichel Ober, H10, Q♠")
    (EO, HX, GO)
    """
    if isinstance(text, str):
        codes = text.replace(",", " ").split()
        if not all(code in BY_CODE for code in codes):
            codes = read_codes(text)
        return distinct(BY_CODE[code] for code in codes)
    if isinstance(text, Card):
        return Hand((text,))
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise BadInput(Message("parse.not_cards", text=quoted(text)))
    return distinct(parse_card(item) for item in text)


def some_cards(cards: Cards, low: int, high: int) -> Hand:
    hand = parse(cards)
    if not low <= len(hand) <= high:
        key = "input.exact_count" if low == high else "input.card_count"
        raise BadInput(Message(key, count=len(hand), size=low, low=low, high=high))
    return hand


def deal_around(hand: Cards, seed: int | str = 0) -> list[Hand]:
    """This `hand` of eight, and three more of the other cards, shuffled by the `seed`."""
    own = some_cards(hand, 8, 8)
    rest = random.Random(str(seed)).sample([card for card in DECK if card not in own], 24)
    return [own, Hand(rest[:8]), Hand(rest[8:16]), Hand(rest[16:])]


def parse_card(text: Card | str) -> Card:
    if isinstance(text, Card):
        return text
    if isinstance(text, str) and text in BY_CODE:
        return BY_CODE[text]
    cards = parse(text) if isinstance(text, str) else ()
    if len(cards) != 1:
        raise BadInput(Message("parse.one_card", text=quoted(text)))
    return cards[0]


def parse_suit(text: str) -> str:
    """The suit letter for a letter, word or symbol."""
    if text in tuple(SUITS):
        return str(text)
    suit = suit_words().get(fold(" ".join(typed_words(str(text)))))
    if suit is None:
        raise BadInput(Message("parse.not_a_suit", text=quoted(text)))
    return suit


def distinct(cards: Iterable[Card]) -> Hand:
    """The cards as a hand, provided that none comes twice."""
    seen: list[Card] = []
    for card in cards:
        if card in seen:
            raise BadInput(Message("parse.twice", [card], card=card, code=card.code))
        seen.append(card)
    return Hand(seen)
