"""Grobhäusern odds, counted or simulated with numpy. Opponents always hold random hands."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import chain, combinations, permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import DECK, RANKS, Card, Cards, parse
from cardlib.games.grobhaeusern.combinations import (
    BASE_RULES,
    FLUSHES,
    KIND_STEP,
    KINDS,
    LEVEL,
    POINTS,
    SETS,
    WILD_RANKS,
    Rules,
    check_players,
)
from cardlib.message import BadInput, Message, check_kind, check_number

Ints = NDArray[np.integer]
Seed = int | np.random.Generator | None
CHUNK = 8192  # deals at a time: small enough to stay in the processor's cache
Z_95 = 1.96


@dataclass(frozen=True)
class Chance:
    """A probability: its `value`, the 95% `error` on either side, and the `trials` behind it."""

    value: float
    error: float = 0.0  # half the width of the 95% interval; 0 if counted exactly
    trials: int = 0  # 0 if counted exactly


@cache
def all_hands(cards: int = 4) -> Ints:
    """The 35,960 hands, or the 201,376 of five cards, as rising rows of places in the deck."""
    places = chain.from_iterable(combinations(range(32), cards))
    return np.fromiter(places, np.int32).reshape(-1, cards)


@cache
def _masks(cards: int = 4) -> NDArray[np.uint32]:
    bits = np.uint32(1) << all_hands(cards).astype(np.uint32)
    masks: NDArray[np.uint32] = bits.sum(1, np.uint32)
    return masks


def _mask(cards: tuple[Card, ...]) -> np.uint32:
    return np.uint32(sum(1 << DECK.index(card) for card in cards))


def hands_with(cards: tuple[Card, ...], rules: Rules) -> Ints:
    """The rows of `all_hands` that hold all these cards."""
    return np.flatnonzero(_masks(rules.cards) & _mask(cards) == _mask(cards))


def hands_without(cards: tuple[Card, ...], rules: Rules) -> Ints:
    return np.flatnonzero(_masks(rules.cards) & _mask(cards) == 0)


def strengths(rules: Rules = BASE_RULES) -> Ints:
    """`evaluate(hand).strength` for each row of `all_hands(rules.cards)`."""
    ranking = rules.krikelkrakel, rules.wild, rules.faerbeln
    return _strengths(*ranking) if rules.cards == 4 else _strengths_of_five(*ranking)


@cache
def _strengths(krikelkrakel: bool, wild: str, faerbeln: bool) -> Ints:
    """The steps of `best_value`, on a byte of rank bits per suit."""
    held = [(_masks() >> (8 * suit) & 255).astype(np.int32) for suit in range(4)]
    jack, nine = (1 << RANKS.index(r) if r in WILD_RANKS[wild] else 0 for r in "U9")
    plain = [ranks & ~(jack | nine) for ranks in held]
    nines = [(ranks & nine > 0).astype(np.int32) for ranks in held]
    jacks = sum((ranks & jack > 0).astype(np.int32) for ranks in held)

    best = np.max([_flush_table()[p, n + jacks] for p, n in zip(plain, nines, strict=True)], axis=0)
    for rank in range(8):
        count = sum((p >> rank & 1) | n for p, n in zip(plain, nines, strict=True)) + jacks
        for size, kind in SETS.items():
            best = np.where(
                count == size, np.maximum(best, KINDS.index(kind) * KIND_STEP + rank), best
            )
    if krikelkrakel:
        counts = np.array([np.bitwise_count(ranks) for ranks in plain])
        ranks = np.bitwise_or.reduce(plain)
        spread = (counts + nines <= 1).all(axis=0) & (np.bitwise_count(ranks) == counts.sum(axis=0))
        for top in range(3, 8):
            fits = spread & (ranks & ~(15 << top - 3) == 0)
            best = np.where(fits, KINDS.index("krikelkrakel") * KIND_STEP + top, best)
    if faerbeln:
        best = np.where(best < LEVEL["three_flush"] * KIND_STEP, _sums(), best)
    return np.asarray(best, dtype=np.int16)


def _sums() -> Ints:
    """The strength of each four cards as Färbeln's points."""
    suits, ranks = np.divmod(all_hands(), 8)
    points = np.array([POINTS[rank] for rank in RANKS])[ranks]
    sums = [((of == of[:, [card]]) * points).sum(1) for of in (suits, ranks) for card in range(4)]
    return np.asarray(LEVEL["points"] * KIND_STEP + np.max(sums, axis=0))


@cache
def _strengths_of_five(krikelkrakel: bool, wild: str, faerbeln: bool) -> Ints:
    return _best_four(_lookup(krikelkrakel, wild, faerbeln), list(all_hands(5).T))


def _best_four(lookup: Ints, cards: Sequence[Ints]) -> Ints:
    """Strengths of many hands, given as a column for each card."""
    fours = (lookup[a << 15 | b << 10 | c << 5 | d] for a, b, c, d in combinations(cards, 4))
    best: Ints = reduce(np.maximum, fours)
    return best


@cache
def _flush_table() -> Ints:
    """The strength of one suit, by its rank bits and the wild cards that join it."""
    table = np.zeros((256, 5), np.int16)
    for bits, wenzels in np.ndindex(table.shape):
        held = [rank for place, rank in enumerate(RANKS) if bits >> place & 1]
        if 1 <= len(held) + wenzels <= 4:
            ranks = held + [rank for rank in POINTS if rank not in held][:wenzels]
            level = KINDS.index(FLUSHES[len(ranks) - 1])
            table[bits, wenzels] = level * KIND_STEP + sum(POINTS[rank] for rank in ranks)
    return table


@cache
def _lookup(krikelkrakel: bool, wild: str, faerbeln: bool) -> Ints:
    """Strength by four five-bit card numbers in any order, so dealt hands need no sorting."""
    table, cards = np.zeros(32**4, np.int16), all_hands().T
    for a, b, c, d in permutations(range(4)):
        table[cards[a] << 15 | cards[b] << 10 | cards[c] << 5 | cards[d]] = _strengths(
            krikelkrakel, wild, faerbeln
        )
    return table


def frequencies(rules: Rules = BASE_RULES, holding: Cards = "") -> dict[str, int]:
    """How many whole hands that contain `holding` are of each kind, under these `rules`.

    >>> odds.frequencies()["quartet"]
    8
    """
    check_kind("rules", rules, Rules)
    held = strengths(rules)[hands_with(parse(holding), rules)]
    counts = np.bincount(held // KIND_STEP, minlength=len(KINDS))
    return {kind: int(counts[LEVEL[kind]]) for kind in rules.kinds}


def chances(rules: Rules = BASE_RULES, holding: Cards = "") -> dict[str, float]:
    """The chance of ending with each kind under these `rules`, from the cards in `holding`."""
    check_kind("rules", rules, Rules)
    counts = frequencies(rules, _few(holding, range(rules.cards + 1), rules))
    return {kind: count / sum(counts.values()) for kind, count in counts.items()}


def _few(hand: Cards, sizes: Container[int], rules: Rules) -> tuple[Card, ...]:
    cards = parse(hand)
    if len(cards) not in sizes:
        key = "odds.two_or_four" if rules.cards == 4 else "odds.two_or_five"
        raise BadInput(Message(key, count=len(cards)))
    return cards


def deal_strengths(
    deals: int, players: int = 4, rules: Rules = BASE_RULES, holding: Cards = "", seed: Seed = None
) -> Ints:
    """Strengths of random deals, a row per player. Player 0's hand includes `holding`."""
    check_number("deals", deals, 1, 10**8)
    check_players(players, rules, fewest=1)
    fixed = [DECK.index(card) for card in _few(holding, range(rules.cards + 1), rules)]
    deck = np.array(fixed + [place for place in range(32) if place not in fixed], np.uint8)
    rng, lookup = (
        np.random.default_rng(seed),
        _lookup(rules.krikelkrakel, rules.wild, rules.faerbeln),
    )
    result = np.empty((players, deals), np.int16)
    for start in range(0, deals, CHUNK):
        size = min(CHUNK, deals - start)
        decks, column = np.repeat(deck, size), np.arange(size)
        for player in range(players):
            hand = []
            for drawn in range(rules.cards * player, rules.cards * (player + 1)):
                top = decks[drawn * size : (drawn + 1) * size]
                if drawn < len(fixed):
                    card = top
                else:  # one step of a Fisher-Yates shuffle, in every deck at once
                    spot = rng.integers(drawn, 32, size) * size + column
                    card = decks[spot]
                    decks[spot] = top
                hand.append(card.astype(np.int32))
            result[player, start : start + size] = _best_four(lookup, hand)
    return result


def win_shares(dealt: Ints) -> NDArray[np.float64]:
    """Player 0's share of each showdown. A tie goes by seat, and the seat is taken as random."""
    tied = dealt == dealt.max(axis=0)
    shares: NDArray[np.float64] = tied[0] / tied.sum(axis=0)
    return shares


def estimate(share: float, trials: int) -> Chance:
    """A simulated share with its error (Agresti and Coull's, which holds near 0 and 1 too)."""
    padded = (share * trials + 2) / (trials + 4)
    return Chance(share, Z_95 * (padded * (1 - padded) / (trials + 4)) ** 0.5, trials)


def win_chance(
    hand: Cards, opponents: int = 1, rules: Rules = BASE_RULES, trials: int = 50_000, seed: Seed = 0
) -> Chance:
    """Of winning a showdown with a `hand` of two cards or all, under these `rules`.

    Against one of the `opponents` it is counted; against more, `trials` deals are drawn from
    `seed`.
    """
    check_kind("rules", rules, Rules)
    cards = _few(hand, (2, rules.cards), rules)
    check_number("opponents", opponents, 1, rules.most_players - 1)
    if opponents > 1:
        shares = win_shares(deal_strengths(trials, opponents + 1, rules, cards, seed))
        return estimate(float(shares.mean()), trials)
    return Chance(_against_one(cards, rules))


@lru_cache(1024)  # a bot asks about the same hand at each of its turns
def _against_one(cards: tuple[Card, ...], rules: Rules) -> float:
    """Every way to complete the hand, against every rival that shares no card with it.

    Five cards make 328 million such pairs. So a completion is set against all rivals, less those
    that hold one of its new cards, plus those that hold two, and so on: inclusion and exclusion.
    """
    mask, masks, hands = _mask(cards), _masks(rules.cards), all_hands(rules.cards)
    own, apart, strength = masks & mask == mask, masks & mask == 0, strengths(rules)
    places = np.cumsum(np.bincount(strength) > 0) - 1  # strengths, with the gaps closed
    width, missing = int(places[-1]) + 1, rules.cards - len(cards)
    ours, theirs = places[strength[own]], places[strength[apart]]
    completed, rivals = hands[own], np.ascontiguousarray(hands[apart].T)
    is_new = ~np.isin(completed, [DECK.index(card) for card in cards])
    new = completed[is_new].reshape(len(completed), missing).T
    halves = 0
    for shared in range(missing + 1):
        cells = _subsets(rivals, shared) * width + theirs
        equal = np.bincount(cells.ravel(), minlength=comb(32, shared) * width).reshape(-1, width)
        won = 2 * equal.cumsum(axis=1) - equal  # two halves for a win, one for a tie
        halves += (-1) ** shared * int(won[_subsets(new, shared), ours].sum(dtype=np.int64))
    return halves / (2 * len(completed) * comb(32 - rules.cards, rules.cards))


def _subsets(cards: Ints, size: int) -> Ints:
    """A number below `comb(32, size)` for each choice of that many rows of rising cards."""
    numbers = np.zeros((comb(len(cards), size), cards.shape[1]), np.int32)
    for place in range(size):
        worth = np.array([comb(card, place + 1) for card in range(32)], np.int32)[cards]
        for number, rows in zip(numbers, combinations(range(len(cards)), size), strict=True):
            number += worth[rows[place]]
    return numbers
