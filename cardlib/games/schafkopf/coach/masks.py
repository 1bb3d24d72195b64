"""Sets of cards as bit masks, with one entry for each of many deals.

The bits are the solver's: each suit is a run, stronger cards are higher, and trumps are highest.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import RANKS, SUITS, Card
from cardlib.game.tricks import Ranking
from cardlib.games.schafkopf.analysis.solver import bits
from cardlib.games.schafkopf.contracts import POINTS

Masks = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
BITS = 1 << np.arange(32, dtype=np.int64)
_EXPONENT = 0x7FF << 52


def lowest(cards: Masks) -> Masks:
    return cards & -cards


def highest(cards: Masks) -> Masks:
    """A float without its mantissa is the highest bit."""
    return (cards.astype(np.float64).view(np.int64) & _EXPONENT).view(np.float64).astype(np.int64)


def above(cards: Masks) -> Masks:
    """Every bit above the highest of these; all bits if there are none."""
    return -np.maximum(2 * highest(cards), 1)


def index_of(cards: Masks) -> Masks:
    """The number of each single card's bit."""
    return np.bitwise_count(cards - 1).astype(np.intp)


def each_card(cards: Masks) -> tuple[Masks, Masks]:
    """For every card of every mask, in order: the mask's row, and the number of the card's bit."""
    flags = np.unpackbits(cards.astype("<u4").view(np.uint8), bitorder="little")
    found = np.flatnonzero(flags.view(np.bool_))
    return found >> 5, found & 31


def distinct(dealt: Masks) -> tuple[Masks, Masks]:
    """Each deal once, and for each of the given ones its row among them."""
    # The pack is the same in all, so two sets of cards tell the four hands apart.
    keys = (dealt[0] | dealt[1]) << 32 | dealt[0] | dealt[2]
    _, rows, back = np.unique(keys, return_index=True, return_inverse=True)
    return dealt[:, rows], back


def holds(cards: Masks, wanted: Masks | int) -> Flags:
    """Whether any of the wanted cards is among them."""
    return (cards & wanted).astype(np.bool_)


def only_if(flags: Flags, cards: int) -> Masks:
    """The cards, or none. The browser's numpy would give a plain product only 32 bits."""
    return flags * np.int64(cards)


def first(*choices: Masks) -> Masks:
    """For each deal, the first of these that is not empty."""
    chosen = choices[0]
    for choice in choices[1:]:
        chosen = chosen + choice * (chosen == 0)
    return chosen


def among(cards: Masks, *kinds: Masks | int) -> Masks:
    """The cards of the first kind that there are any of, or else all of them."""
    return first(*(cards & kind for kind in kinds), cards)


class Pack:
    """The masks of one ranking."""

    def __init__(self, order: Ranking) -> None:
        self.order, self.bit = order, bits(order)
        self.card = {bit: card for card, bit in self.bit.items()}
        self.trumps = self.mask(order.trumps)
        self.plain_suits = [mask for s in SUITS if (mask := self.mask(order.in_suit(self.bit, s)))]
        self.suits = [*self.plain_suits, self.trumps]
        self.rank = {rank: self.mask(c for c in self.bit if c.rank == rank) for rank in RANKS}
        self.fat, self.blanks = self.ranks("AX"), self.ranks("987")
        self.courts = self.ranks("OU") & self.trumps
        # By the number of a card's bit.
        cards = [self.card[1 << index] for index in range(32)]
        self.points_at = np.array([POINTS[card.rank] for card in cards], np.int64)
        self.suit_at = self.suit_of(BITS)

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(self.bit[card] for card in cards)

    def ranks(self, ranks: str) -> int:
        return sum(self.rank[rank] for rank in ranks)

    def cards(self, mask: int) -> list[Card]:
        return [card for bit, card in self.card.items() if bit & mask]

    def suit_of(self, cards: Masks) -> Masks:
        return first(*(only_if(cards & suit != 0, suit) for suit in self.suits))

    def points(self, cards: Masks) -> Masks:
        total = np.zeros_like(cards)
        for rank in "AXKOU":
            total += POINTS[rank] * np.bitwise_count(cards & self.rank[rank])
        return total


pack_of = cache(Pack)
