"""Shuffling and dealing, and reading hands that somebody has dealt."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable, Sequence
from typing import SupportsIndex, TypeVar, cast

from cardlib.cards import DECK, Card, Cards, Hand, distinct, parse
from cardlib.cards.typed import without_labels
from cardlib.cards.words import seat_named
from cardlib.message import BadInput, Message, quoted

Seed = int | str | None


_S = TypeVar("_S", bound=Seed)


def plain_seed(seed: _S) -> _S:
    """A numpy integer gives the same deal as Python's."""
    if type(seed) in (int, str):  # the usual cases, and the check against a protocol is slow
        return seed
    if isinstance(seed, SupportsIndex):
        return cast(_S, operator.index(seed))
    if not isinstance(seed, str | bytes | float | None):
        raise BadInput(Message("input.seed", text=quoted(seed)))
    return seed


def seeded(seed: Seed) -> random.Random:
    return random.Random(plain_seed(seed))


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(48)


def shuffled(seed: int | str | None) -> list[Card]:
    cards = list(DECK)
    seeded(seed).shuffle(cards)
    return cards


def deal_packets(cards: Sequence[Card], first: int, packet: int = 4) -> tuple[Hand, ...]:
    """Four hands, dealt in packets clockwise from the seat `first`."""
    hands: list[list[Card]] = [[], [], [], []]
    for turn, start in enumerate(range(0, len(cards), packet), first):
        hands[turn % 4] += cards[start : start + packet]
    return tuple(map(Hand, hands))


def parse_hands(hands: Iterable[Cards]) -> tuple[Hand, ...]:
    """Like `parse` for each seat, but a refusal names the seat."""
    read = []
    for seat, hand in enumerate(hands):
        try:
            read.append(parse(hand))
        except BadInput as error:
            raise BadInput(Message("input.in_hand", number=seat, why=error.reason)) from None
        # Hands go by their order, so a seat's name must not promise another one.
        if isinstance(hand, str) and ":" in hand:
            name = without_labels(hand)[0]
            if seat_named(name) not in (None, seat):
                raise BadInput(Message("input.seat_order", text=quoted(name), place=seat + 1))
    return tuple(read)


def read_hands(hands: Sequence[Cards], size: int | None) -> tuple[Hand, ...]:
    """Four hands of `size` cards (None: of any one size) with no card twice."""
    if isinstance(hands, str) or len(hands) != 4:
        raise BadInput(
            Message("input.four_hands", count=1 if isinstance(hands, str) else len(hands))
        )
    read = parse_hands(hands)
    size = size or len(read[0]) or 1
    for seat, hand in enumerate(read):
        if len(hand) != size:
            raise BadInput(Message("input.hand_size", number=seat, count=len(hand), size=size))
    distinct(card for hand in read for card in hand)
    return read
