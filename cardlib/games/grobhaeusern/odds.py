"""Grobhäusern odds, counted or simulated with numpy. Opponents always hold random hands."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, permutations

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import PACK, RANKS, Card, Cards, parse
from cardlib.games.grobhaeusern.combinations import (
    BASE_RULES,
    FLUSHES,
    KIND_STEP,
    KINDS,
    POINTS,
    SETS,
    WILD_RANKS,
    Rules,
)
from cardlib.message import BadInput, Message, check_kind, check_number

Ints = NDArray[np.integer]
Seed = int | np.random.Generator | None
CHUNK = 8192  # deals at a time: small enough to stay in the processor's cache
Z_95 = 1.96


@dataclass(frozen=True)
class Chance:
    value: float
    error: float = 0.0  # half the width of the 95% interval; 0 if counted exactly
    trials: int = 0  # 0 if counted exactly


@cache
def all_hands() -> Ints:
    """The 35,960 hands as rows of places in the pack."""
    return np.fromiter(chain.from_iterable(combinations(range(32), 4)), np.int32).reshape(-1, 4)


@cache
def _masks() -> NDArray[np.uint32]:
    masks: NDArray[np.uint32] = (np.uint32(1) << all_hands().astype(np.uint32)).sum(1, np.uint32)
    return masks


def _mask(cards: tuple[Card, ...]) -> np.uint32:
    return np.uint32(sum(1 << PACK.index(card) for card in cards))


def strengths(rules: Rules = BASE_RULES) -> Ints:
    """`evaluate(hand).strength` for each row of `all_hands()`."""
    return _strengths(rules.krikelkrakel, rules.wild)


@cache
def _strengths(krikelkrakel: bool, wild: str) -> Ints:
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
    return np.asarray(best, dtype=np.int16)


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
def _lookup(krikelkrakel: bool, wild: str) -> Ints:
    """Strength by four five-bit card numbers in any order, so dealt hands need no sorting."""
    table, cards = np.zeros(32**4, np.int16), all_hands().T
    for a, b, c, d in permutations(range(4)):
        table[cards[a] << 15 | cards[b] << 10 | cards[c] << 5 | cards[d]] = _strengths(
            krikelkrakel, wild
        )
    return table


def frequencies(rules: Rules = BASE_RULES, holding: Cards = "") -> dict[str, int]:
    """How many four-card hands that contain `holding` are of each kind."""
    check_kind("rules", rules, Rules)
    mask = _mask(parse(holding))
    counts = np.bincount(
        strengths(rules)[_masks() & mask == mask] // KIND_STEP, minlength=len(KINDS)
    )
    return dict(zip(rules.kinds, counts.tolist(), strict=False))


def chances(rules: Rules = BASE_RULES, holding: Cards = "") -> dict[str, float]:
    """The chance of ending with each kind, from the cards held so far."""
    check_kind("rules", rules, Rules)
    counts = frequencies(rules, _few(holding, range(5)))
    return {kind: count / sum(counts.values()) for kind, count in counts.items()}


def _few(hand: Cards, sizes: range) -> tuple[Card, ...]:
    cards = parse(hand)
    if len(cards) not in sizes:
        raise BadInput(Message("odds.two_or_four", count=len(cards)))
    return cards


def deal_strengths(
    deals: int, players: int = 4, rules: Rules = BASE_RULES, holding: Cards = "", seed: Seed = None
) -> Ints:
    """Strengths of random deals, a row per player. Player 0's hand includes `holding`."""
    check_number("deals", deals, 1, 10**8)
    check_number("players", players, 1, 8)
    fixed = [PACK.index(card) for card in _few(holding, range(5))]
    pack = np.array(fixed + [place for place in range(32) if place not in fixed], np.uint8)
    rng, lookup = np.random.default_rng(seed), _lookup(rules.krikelkrakel, rules.wild)
    result = np.empty((players, deals), np.int16)
    for start in range(0, deals, CHUNK):
        size = min(CHUNK, deals - start)
        decks, column = np.repeat(pack, size), np.arange(size)
        for player in range(players):
            index = np.zeros(size, np.int32)
            for drawn in range(4 * player, 4 * player + 4):
                top = decks[drawn * size : (drawn + 1) * size]
                if drawn < len(fixed):
                    card = top
                else:  # one step of a Fisher-Yates shuffle, in every deck at once
                    spot = rng.integers(drawn, 32, size) * size + column
                    card = decks[spot]
                    decks[spot] = top
                index = index << 5 | card
            result[player, start : start + size] = lookup[index]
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
    """Of winning a showdown from two or four cards: counted against one hand, else simulated."""
    check_kind("rules", rules, Rules)
    cards = _few(hand, range(2, 5, 2))
    check_number("opponents", opponents, 1, 7)
    if opponents > 1:
        shares = win_shares(deal_strengths(trials, opponents + 1, rules, cards, seed))
        return estimate(float(shares.mean()), trials)
    mask, masks, strength = _mask(cards), _masks(), strengths(rules)
    own, apart = masks & mask == mask, masks & mask == 0
    rivals, rival_strength = masks[apart], strength[apart]
    halves = pairs = 0
    for completed, value in zip(masks[own], strength[own], strict=True):
        possible = rivals & completed == 0
        halves += int(np.count_nonzero(possible & (rival_strength < value)))
        halves += int(np.count_nonzero(possible & (rival_strength <= value)))
        pairs += int(np.count_nonzero(possible))
    return Chance(halves / (2 * pairs))
