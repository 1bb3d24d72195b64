"""Deals that fit a view, many at once. A card is its place in `ORDER`, and a hand a bit mask."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import Card, Hand
from cardlib.games.quodlibet.analysis.knowledge import ORDER, may_hold, unseen
from cardlib.games.quodlibet.setup import View

Array = NDArray[Any]
PLACE = {card: place for place, card in enumerate(ORDER)}
UNDEALT, GONE = 4, 5  # a card's holder, if it is no seat
SLIP = 0.15  # how often another player plays any legal card
FACTORIALS = np.array([factorial(n) for n in range(33)], float)


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << PLACE[card] for card in cards)


BIT = np.array([mask([card]) for card in ORDER], np.uint32)  # by place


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


def slips(deals: int, options: int, rng: np.random.Generator | None) -> tuple[Array, Array]:
    """The rows in which a player slips now, and a number from 0 to 1 for each to choose by.

    Every option meets the same slips, and the first quarter of the deals has none.
    """
    if rng is None:
        return np.zeros(0, int), np.zeros(0)
    draws = rng.random(deals) / SLIP
    draws[: deals // 4] = 1
    draws = np.tile(draws, options)
    rows = np.flatnonzero(draws < 1)
    return rows, draws[rows]


def any_of(legal: Array, draws: Array) -> Array:
    """One of each row's legal places."""
    counted = legal.cumsum(axis=1)
    return np.asarray((counted > (draws * counted[:, -1])[:, None]).argmax(axis=1))
