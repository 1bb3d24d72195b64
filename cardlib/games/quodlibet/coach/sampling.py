"""Deals that fit a view, many at once. A card is its place in `ORDER`, and a hand a bit mask."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import Card, Hand
from cardlib.games.quodlibet.coach.knowledge import ORDER, may_hold, unseen
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING
from cardlib.games.quodlibet.setup import View

Array = NDArray[Any]
PLACE = {card: place for place, card in enumerate(ORDER)}
UNDEALT, GONE = 4, 5  # a card's holder, if it is no seat
FACTORIALS = np.array([factorial(n) for n in range(33)], float)


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << PLACE[card] for card in cards)


BIT = np.array([mask([card]) for card in ORDER], np.uint32)  # these are all by place
STRENGTH = np.array([RANKING.strength[card] for card in ORDER], np.int32)
ABOVE = np.array([mask(c for c in ORDER if RANKING.beats(c, card)) for card in ORDER], np.uint32)
BELOW = np.array([mask(c for c in ORDER if RANKING.beats(card, c)) for card in ORDER], np.uint32)
SUIT = ABOVE | BIT | BELOW


@cache
def prices(contract: str) -> Array:
    return np.array([CARD_PRICES.get(contract, {}).get(card, 0) for card in ORDER], np.int32)


def masks(held: Array) -> Array:
    """From 32 flags in the last axis to one mask."""
    return np.ascontiguousarray(np.packbits(held, axis=-1, bitorder="little")).view("<u4")[..., 0]


def holders(hands: Sequence[Iterable[Card | None]]) -> Array:
    """Who holds each card, as far as these hands show it."""
    row = np.full(32, GONE, np.int8)
    for seat, hand in enumerate(hands):
        row[[PLACE[card] for card in hand if card]] = seat
    return row


def hands_of(deal: Array) -> tuple[Hand, ...]:
    return tuple(Hand(ORDER[n] for n in np.flatnonzero(deal == seat)) for seat in range(4))


def sample(view: View, count: int, rng: np.random.Generator) -> Array:
    """The holder of each card in `count` deals. All deals that fit are equally likely."""
    deals = np.tile(holders(view.hands), (count, 1))
    room = [hand.count(None) for hand in view.hands]
    room.append(len(unseen(view)) - sum(room))
    possible = [*(may_hold(view, seat) for seat in range(4)), ORDER]
    groups: dict[tuple[bool, ...], list[int]] = {}
    for card in unseen(view):
        takers = tuple(size > 0 and card in may for size, may in zip(room, possible, strict=True))
        groups.setdefault(takers, []).append(PLACE[card])
    shares = _shares({takers: len(cards) for takers, cards in groups.items()}, room)
    ways = 1 / FACTORIALS[shares].prod(axis=(1, 2))
    ends = shares[rng.choice(len(shares), count, p=ways / ways.sum())].cumsum(axis=2)
    for group, cards in enumerate(groups.values()):
        in_order = (np.arange(len(cards))[:, None] >= ends[:, group, None, :]).sum(axis=2)
        deals[:, cards] = rng.permuted(in_order, axis=1)
    return deals


def _shares(groups: dict[tuple[bool, ...], int], room: Sequence[int]) -> Array:
    """Every table of how many cards of each group each holder gets."""
    tables = np.zeros((1, 0, 5), int)
    for takers, size in groups.items():
        counts = (range(min(size, most) * may + 1) for may, most in zip(takers, room, strict=True))
        splits = np.array([split for split in product(*counts) if sum(split) == size])
        old, new = np.nonzero((tables.sum(axis=1)[:, None] + splits <= room).all(axis=2))
        tables = np.concatenate([tables[old], splits[new, None]], axis=1)
    return tables
