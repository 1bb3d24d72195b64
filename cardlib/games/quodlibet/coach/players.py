"""How the playouts are played: a copy of `steady`, for speed. A test holds it to the original."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from cardlib.games.quodlibet.bots import rows
from cardlib.games.quodlibet.bots.aims import lead_risk
from cardlib.games.quodlibet.coach.knowledge import ORDER
from cardlib.games.quodlibet.coach.sampling import ABOVE, BELOW, BIT, STRENGTH, SUIT, Array, prices
from cardlib.games.quodlibet.contracts import CARD_PRICES, TRICK_PRICES, WANTS_TRICKS

SLIP = 0.15  # how often another player plays any legal card
FIRST, SECOND = 200_000, 100_000  # above any finer point of a card's merit
SOON, LATE = 2 * FIRST, -2 * FIRST  # urges: to play a card as soon or as late as the rules allow


class Turn(NamedTuple):
    """All that the seat to play to a trick knows, with a row for each playout."""

    contract: str
    number: int
    trick: Array
    best: Array
    right_is_ahead: Array
    cards: Array  # those that the seat began with
    hand: Array
    out: Array  # the cards that are neither played nor the seat's own
    open_hands: tuple[Array, ...]  # in Good Hunting


@dataclass(frozen=True)
class Players:
    """The coached `seat` never slips, and without `rng` nobody does."""

    seat: int
    deals: int
    rng: np.random.Generator | None = None
    urges: Array | int = 0  # of the coached seat, by playout and card

    def in_a_trick(self, seat: Array, legal: Array, turn: Turn) -> Array:
        return self._pick(seat, legal, _merit(turn) + self.urges * (seat == self.seat)[:, None])

    def in_snack(self, seat: Array, legal: Array, hand: Array) -> Array:
        merit = _snack_merits().take(hand.view(np.uint8), axis=0)
        return self._pick(seat, legal, merit.reshape(-1, 32))

    def _pick(self, seat: Array, legal: Array, merit: Array) -> Array:
        """Every option meets the same slips, and the first quarter of the deals has none."""
        picks: Array = np.where(legal, merit, 2 * LATE).argmax(axis=1)
        if self.rng:
            draws = self.rng.random(self.deals) / SLIP
            draws[: self.deals // 4] = 1
            draws = np.tile(draws, len(seat) // self.deals)
            slipping = np.flatnonzero((draws < 1) & (seat != self.seat))
            counted = legal[slipping].cumsum(axis=1)
            picks[slipping] = (counted > (draws[slipping] * counted[:, -1])[:, None]).argmax(axis=1)
        return picks


@cache
def _snack_merits() -> Array:
    """By the cards held in a suit, as a byte, and the rank."""
    hands = [[card for n, card in enumerate(ORDER[:8]) if held >> n & 1] for held in range(256)]
    return np.array([[rows.merit(hand, card) for card in ORDER[:8]] for hand in hands], np.float32)


def _merit(turn: Turn) -> Array:
    high = STRENGTH[turn.cards]
    if turn.contract == "quadrature" and turn.number not in TRICK_PRICES[turn.contract]:
        return -high
    if turn.contract in WANTS_TRICKS:
        return _merit_to_take(turn, high)
    if turn.contract == "first_three_and_last" and 4 <= turn.number <= 7:
        return np.asarray(high)
    return _merit_to_avoid(turn, high) if turn.trick.shape[1] else _merit_to_lead(turn)


def _merit_to_take(turn: Turn, high: Array) -> Array:
    cards, place = turn.cards, turn.trick.shape[1]
    winning = BIT[cards] & ABOVE[turn.best][:, None] > 0 if place else np.full(cards.shape, True)
    sure = winning if place == 3 else winning & (ABOVE[cards] & turn.out == 0)
    tries = place == 2 if turn.contract == "plus" else place > 0
    merit = np.where(sure, FIRST - high, np.where(winning & tries, SECOND + high, -high))
    keeps = ~turn.right_is_ahead & (turn.contract == "bad_neighbor" and place > 0)
    return np.where(keeps[:, None], -high, merit)


def _merit_to_avoid(turn: Turn, high: Array) -> Array:
    last, price = turn.trick.shape[1] == 3, 10 * prices(turn.contract)[turn.cards]
    harmless = BIT[turn.cards] & ABOVE[turn.best][:, None] == 0
    if last and turn.contract in CARD_PRICES:
        harmless |= prices(turn.contract)[turn.trick].sum(axis=1, keepdims=True) + price == 0
    return np.asarray(np.where(harmless, FIRST + price + high, (high if last else -high) - price))


def _merit_to_lead(turn: Turn) -> Array:
    cards, out = turn.cards, turn.out
    above, below = np.bitwise_count(ABOVE[cards] & out), np.bitwise_count(BELOW[cards] & out)
    length = np.bitwise_count(SUIT[cards] & turn.hand[:, None])
    merit: Array = -10 * _lead_risks(turn.contract)[cards, above, below] - length
    for hand in turn.open_hands:
        other = hand[:, None] & out
        beaten = (other & ABOVE[cards] > 0) & (other & BELOW[cards] == 0)
        merit = np.where(beaten, FIRST + STRENGTH[cards], merit)
    return merit


@cache
def _lead_risks(contract: str) -> Array:
    """By card and the numbers of cards out above and below it, as places in an order."""
    risks = [lead_risk(contract, c, a, b) for c in ORDER for a in range(8) for b in range(8)]
    return np.unique(risks, return_inverse=True)[1].reshape(32, 8, 8)
