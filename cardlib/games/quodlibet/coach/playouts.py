"""Many deals played out side by side. A test holds this copy of the rules to `State.play`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from cardlib.cards import Card, parse
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.coach import sampling
from cardlib.games.quodlibet.coach.knowledge import ORDER
from cardlib.games.quodlibet.coach.players import Players, Turn
from cardlib.games.quodlibet.coach.sampling import ABOVE, BIT, PLACE, SUIT, Array, mask, masks
from cardlib.games.quodlibet.contracts import RANKING, scoring
from cardlib.games.quodlibet.snack import STAGE_PRICES, SnackView
from cardlib.games.quodlibet.trick_deal import OPEN, TrickView

PLAIN_TRICK = Trick(RANKING, 0, parse("EA EK E9 E8"))  # seat 0 takes it, and no card has a price
QUEENS, JACKS, HIGH, LOW = (
    mask(card for card in ORDER if card.rank in ranks) for ranks in ("O", "U", "AKO", "X987")
)


class Playouts(NamedTuple):
    """Each array starts with the axes option and deal."""

    scores: Array  # by seat, for the whole deal
    charges: Array  # by trick from the open one on, and seat
    cards: Array  # by trick, in the order of play
    leaders: Array  # by trick


def play_tricks(
    view: TrickView, deals: Array, options: Sequence[Card], players: Players
) -> Playouts:
    """Each option on each deal. Without options the players choose that card too."""
    table = _Tricks(view, np.tile(deals, (len(options) or 1, 1)), players)
    given = [np.full(len(table.rows), PLACE[card]) for card in view.trick.cards]
    given += [np.repeat([PLACE[card] for card in options], len(deals))] if options else []
    played = [table.play_trick(view.number, given)]
    played += [table.play_trick(view.number + step, []) for step in range(1, len(view.hand))]
    charges, cards, leaders = (np.stack(part, axis=1) for part in zip(*played, strict=True))
    how, scores = scoring(view.contract, view.rules), charges.sum(axis=1) + view.so_far.scores
    if view.first_trick == 1:
        scores[np.roll(table.taken == how.hundred_for, how.charged, axis=1)] = 100
    arrays = (scores, charges, cards, leaders)
    return Playouts(*(a.reshape(-1, len(deals), *a.shape[1:]) for a in arrays))


class _Tricks:
    def __init__(self, view: TrickView, deals: Array, players: Players) -> None:
        self.view, self.players, self.rows = view, players, np.arange(len(deals))
        held = deals[:, None, :] == np.arange(4)[:, None]
        self.hands = masks(held)
        # A seat that has played to the open trick gets a filler, which its mask does not hold.
        self.cards = np.argsort(~held, axis=2, kind="stable")[:, :, : len(view.hands[view.seat])]
        taken = [sum(trick.winner == seat for trick in view.tricks) for seat in range(4)]
        self.taken = np.tile(taken, (len(deals), 1))
        self.winner = np.full(len(deals), view.trick.leader)

    def play_trick(self, number: int, given: Sequence[Array]) -> tuple[Array, Array, Array]:
        """Its charges, its cards and its leader. It begins with the `given` cards."""
        leader, trick = self.winner, np.zeros((len(self.rows), 4), int)
        best = trick[:, 0]
        for place in range(4):
            seat = (leader + place) % 4
            card = (
                given[place]
                if place < len(given)
                else self._ask(seat, number, trick[:, :place], best)
            )
            trick[:, place] = card
            self.hands[self.rows, seat] &= ~BIT[card]
            over = (BIT[card] & ABOVE[best] > 0) | (place == 0)
            best, self.winner = np.where(over, card, best), np.where(over, seat, self.winner)
        self.taken[self.rows, self.winner] += 1
        return _charges(self.view, number, trick, leader, self.winner), trick, leader

    def _ask(self, seat: Array, number: int, trick: Array, best: Array) -> Array:
        contract, hands = self.view.contract, tuple(self.hands.T)
        hand, cards = self.hands[self.rows, seat], self.cards[self.rows, seat]
        following = hand & SUIT[best] if trick.shape[1] else hand
        legal = BIT[cards] & np.where(following, following, hand)[:, None] > 0
        right_is_ahead, open_hands = self.winner == (seat - 1) % 4, hands * (contract == OPEN)
        out = ((hands[0] | hands[1] | hands[2] | hands[3]) & ~hand)[:, None]
        turn = Turn(contract, number, trick, best, right_is_ahead, cards, hand, out, open_hands)
        return np.asarray(cards[self.rows, self.players.in_a_trick(seat, legal, turn)])


def _charges(view: TrickView, number: int, trick: Array, leader: Array, winner: Array) -> Array:
    plain = np.zeros(4, int)  # by seat, counted from the taker
    for item in scoring(view.contract, view.rules).rule(PLAIN_TRICK, number):
        plain[item.seat] += 0 if item.reason.cards else item.value
    charges: Array = np.array([np.roll(plain, seat) for seat in range(4)])[winner]
    rows, prices = np.arange(len(trick)), sampling.prices(view.contract)[trick]
    extra = prices.sum(axis=1)
    match view.contract:
        case "red_ruffians":
            extra[(prices > 0).sum(axis=1) == 2] = 100
        case "no_hearts":
            extra[prices.all(axis=1)] = 100
        case "queens_and_jacks":
            extra += 100 * ((BIT[trick] & QUEENS).any(axis=1) & (BIT[trick] & JACKS).any(axis=1))
        case "bribe":
            lowest = (leader + sampling.STRENGTH[trick].argmin(axis=1)) % 4
            charges[rows, lowest] += 20
            extra += 100 * (lowest == winner)
    charges[rows, winner] += extra
    return charges


def _fitting(hand: Array, laid: Array) -> Array:
    return np.asarray(hand & (JACKS | laid >> 1 & HIGH | laid << 1 & LOW))


def shuffled_piles(view: SnackView, deals: Array, rng: np.random.Generator) -> Array:
    """The undealt cards of each deal, in an order of drawing."""
    undealt = np.nonzero(deals == sampling.UNDEALT)[1].reshape(len(deals), sum(view.piles))
    return rng.permuted(undealt, axis=1)


def play_snack(
    view: SnackView, deals: Array, undealt: Array, options: Sequence[Card], players: Players
) -> Array:
    """The final scores by option, deal and seat."""
    hands = np.tile(masks(deals[:, None, :] == np.arange(4)[:, None]), (len(options), 1))
    bounds = pairwise(accumulate((*view.piles, 0), initial=0))  # an empty pile ends them
    stacked = np.stack([BIT[undealt[:, a:b]].sum(1, np.uint32) for a, b in bounds], axis=1)
    piles = np.tile(stacked, (len(options), 1))
    left = np.array([sum(view.piles[n:]) for n in range(len(view.piles) + 1)])
    rows = np.arange(len(hands))
    laid = np.full(len(rows), mask(view.laid), np.uint32)
    seat, stage = np.full(len(rows), view.seat), np.full(len(rows), len(view.gone_out))
    drawn, scores = np.zeros_like(rows), np.tile(view.so_far.scores, (len(rows), 1))
    first = np.repeat(np.array([mask([card]) for card in options], np.uint32), len(deals))
    while (stage < 3).any():
        hand = hands[rows, seat]
        playing = (stage < 3) & (hand > 0)
        fits = np.where(first, first, _fitting(hand, laid)) * playing
        first[:] = 0
        legal = np.unpackbits(fits.view(np.uint8), bitorder="little").reshape(-1, 32)
        place = players.in_snack(seat, legal, hand)
        pile = piles[rows, drawn] * (playing & (fits == 0))
        down = BIT[place] & fits | pile & JACKS
        hand = hands[rows, seat] = (hand | pile) & ~down
        laid |= down
        drawn += pile > 0
        out = np.flatnonzero(playing & (hand == 0))
        held = np.bitwise_count(hands[out]).astype(int)
        held += (held > 0) * (left[drawn[out]] * (stage[out] == 2))[:, None]
        scores[out] += held * np.array(STAGE_PRICES)[stage[out], None]
        stage[out] += 1
        again = (pile > 0) & (down == 0) & ((_fitting(hand, laid) > 0) | (not view.rules.one_pile))
        seat = np.where(again, seat, (seat + 1) % 4)
    return scores.reshape(len(options), len(deals), 4)
