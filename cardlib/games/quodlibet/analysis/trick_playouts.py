"""Plays many deals of a trick contract out side by side, as `steady` players would.

This is a second copy of the rules and of `aims.steady`, for speed. A test holds it to both.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cardlib.cards import Card, parse
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.analysis.knowledge import ORDER
from cardlib.games.quodlibet.analysis.sampling import BIT, PLACE, Array, any_of, mask, masks, slips
from cardlib.games.quodlibet.bots.aims import lead_risk, strength
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING, scoring
from cardlib.games.quodlibet.trick_deal import OPEN, TrickView

STRENGTH = np.array([strength(card) for card in ORDER], np.int32)
ABOVE = np.array([mask(c for c in ORDER if RANKING.beats(c, card)) for card in ORDER], np.uint32)
BELOW = np.array([mask(c for c in ORDER if RANKING.beats(card, c)) for card in ORDER], np.uint32)
SUIT = ABOVE | BIT | BELOW
PLAIN_TRICK = Trick(RANKING, 0, parse("EA EK E9 E8"))  # seat 0 takes it, and no card has a price
FIRST, SECOND = 200_000, 100_000  # above any finer point of a card's merit
SOON, LATE = 2 * FIRST, -2 * FIRST


class Plan(NamedTuple):
    """To play like `steady`, but one card as soon or as late as the rules allow."""

    card: Card | None = None
    urge: int = 0


class Playouts(NamedTuple):
    """Each array starts with the axes option and deal."""

    scores: Array  # by seat, for the whole deal
    charges: Array  # by trick from the open one on, and seat
    cards: Array  # by trick, in the order of play
    leaders: Array  # by trick


@cache
def _prices(contract: str) -> Array:
    return np.array([CARD_PRICES.get(contract, {}).get(card, 0) for card in ORDER], np.int32)


@cache
def _lead_risks(contract: str) -> Array:
    """By card and the numbers of cards out above and below it, as places in an order."""
    risks = [lead_risk(contract, c, a, b) for c in ORDER for a in range(8) for b in range(8)]
    return np.unique(risks, return_inverse=True)[1].reshape(32, 8, 8)


def play_out(
    view: TrickView,
    deals: Array,
    options: Sequence[Card | None],
    rng: np.random.Generator | None,
    plans: Sequence[Plan] = (),
) -> Playouts:
    """Each option on each deal; None leaves that card to `steady`. Without `rng` nobody slips.

    `plans` has one plan for each option, by which the view's seat goes on.
    """
    held = deals[:, None, :] == np.arange(4)[:, None]
    size = len(view.hands[view.seat])
    # A seat that has played to the open trick gets a filler, which its mask does not hold.
    slots = np.tile(np.argsort(~held, axis=2, kind="stable")[:, :, :size], (len(options), 1, 1))
    hands = np.tile(masks(held), (len(options), 1))
    rows = np.arange(len(hands))
    urges = [[plan.urge * (card is plan.card) for card in view.hand] for plan in plans]
    urge = np.repeat(urges or np.zeros((len(options), size), int), len(deals), axis=0)
    cards = np.zeros((len(rows), size, 4), int)
    charges, leaders = np.zeros_like(cards), np.zeros((len(rows), size), int)
    taken = np.tile(
        [sum(t.winner == seat for t in view.tricks) for seat in range(4)], (len(rows), 1)
    )
    winner = np.full(len(rows), view.trick.leader)
    for step in range(size):
        leader = leaders[:, step] = winner
        trick, number = cards[:, step], view.number + step
        best = trick[:, 0]
        for place in range(4):
            seat = (leader + place) % 4
            if step == 0 and place < len(view.trick.cards):
                card = np.full(len(rows), PLACE[view.trick.cards[place]])
            elif step == 0 and place == len(view.trick.cards) and all(options):
                card = np.repeat([PLACE[option] for option in options if option], len(deals))
            else:
                hand, own = hands[rows, seat], slots[rows, seat]
                following = hand & SUIT[best] if place else hand
                legal = BIT[own] & np.where(following, following, hand)[:, None] > 0
                turn = _Turn(view.contract, number, trick[:, :place], best, own, hand, hands)
                merit = _merit(turn, after_right=winner == (seat - 1) % 4)
                merit = merit + urge * (seat == view.seat)[:, None]
                slot = np.where(legal, merit, 2 * LATE).argmax(axis=1)
                slipping, draws = slips(len(deals), len(options), rng)
                slipped = any_of(legal[slipping], draws)
                slot[slipping] = np.where(seat[slipping] == view.seat, slot[slipping], slipped)
                card = own[rows, slot]
            trick[:, place] = card
            hands[rows, seat] &= ~BIT[card]
            over = BIT[card] & ABOVE[best] > 0 if place else np.full(len(rows), True)
            best, winner = np.where(over, card, best), np.where(over, seat, winner)
        charges[:, step] = _charges(view, number, trick, leader, winner)
        taken[rows, winner] += 1
    how = scoring(view.contract, view.rules)
    scores = charges.sum(axis=1) + view.so_far.scores
    if view.first_trick == 1:
        scores[np.roll(taken == how.hundred_for, how.charged, axis=1)] = 100
    arrays = (scores, charges, cards, leaders)
    return Playouts(*(a.reshape(len(options), len(deals), *a.shape[1:]) for a in arrays))


def _charges(view: TrickView, number: int, trick: Array, leader: Array, winner: Array) -> Array:
    plain = np.zeros(4, int)  # by seat, counted from the taker
    for item in scoring(view.contract, view.rules).rule(PLAIN_TRICK, number):
        plain[item.seat] += 0 if item.reason.cards else item.value
    charges: Array = np.array([np.roll(plain, seat) for seat in range(4)])[winner]
    rows, prices = np.arange(len(trick)), _prices(view.contract)[trick]
    extra = prices.sum(axis=1)
    match view.contract:
        case "red_ruffians":
            extra[(prices > 0).sum(axis=1) == 2] = 100
        case "no_hearts":
            extra[prices.all(axis=1)] = 100
        case "queens_and_jacks":
            extra += 100 * ((prices == 30).any(axis=1) & (prices == 20).any(axis=1))
        case "bribe":
            lowest = (leader + STRENGTH[trick].argmin(axis=1)) % 4
            charges[rows, lowest] += 20
            extra += 100 * (lowest == winner)
    charges[rows, winner] += extra
    return charges


class _Turn(NamedTuple):
    contract: str
    number: int
    trick: Array
    best: Array
    cards: Array  # those that the seat began with
    hand: Array
    hands: Array  # only Good Hunting looks at them one by one

    @property
    def out(self) -> Array:
        """The cards that are neither played nor the seat's own, which everybody can count."""
        first, second, third, fourth = self.hands.T
        return np.asarray((first | second | third | fourth) & ~self.hand)[:, None]


def _merit(turn: _Turn, after_right: Array) -> Array:
    """`steady` plays the first legal card of the highest merit."""
    contract, cards, place = turn.contract, turn.cards, turn.trick.shape[1]
    high = STRENGTH[cards]
    winning = BIT[cards] & ABOVE[turn.best][:, None] > 0 if place else np.full(cards.shape, True)
    if contract == "quadrature" and turn.number not in (4, 8):
        return -high
    if contract in ("plus", "bad_neighbor", "quadrature"):
        sure = winning if place == 3 else winning & (ABOVE[cards] & turn.out == 0)
        tries = place == 2 if contract == "plus" else place > 0
        merit = np.where(sure, FIRST - high, np.where(winning & tries, SECOND + high, -high))
        keeps = ~after_right & (contract == "bad_neighbor" and place > 0)
        return np.where(keeps[:, None], -high, merit)
    if contract == "first_three_and_last" and 4 <= turn.number <= 7:
        return np.asarray(high)
    if place == 0:
        return _lead_merit(turn)
    price = 10 * _prices(contract)[cards]
    harmless = ~winning
    if place == 3 and contract in CARD_PRICES:
        harmless |= _prices(contract)[turn.trick].sum(axis=1, keepdims=True) + price == 0
    taking = (high if place == 3 else -high) - price
    return np.asarray(np.where(harmless, FIRST + price + high, taking))


def _lead_merit(turn: _Turn) -> Array:
    cards, out = turn.cards, turn.out
    above, below = np.bitwise_count(ABOVE[cards] & out), np.bitwise_count(BELOW[cards] & out)
    length = np.bitwise_count(SUIT[cards] & turn.hand[:, None])
    merit: Array = -10 * _lead_risks(turn.contract)[cards, above, below] - length
    for seat in range(4) if turn.contract == OPEN else ():
        other = turn.hands[:, seat, None] & out
        beaten = (other & ABOVE[cards] > 0) & (other & BELOW[cards] == 0)
        merit = np.where(beaten, FIRST + STRENGTH[cards], merit)
    return merit
