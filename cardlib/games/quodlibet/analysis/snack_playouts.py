"""Plays many Snacks out side by side, as `steady` players would. A test holds it to the engine."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from cardlib.cards import Card
from cardlib.games.quodlibet.analysis.knowledge import ORDER
from cardlib.games.quodlibet.analysis.sampling import (
    BIT,
    UNDEALT,
    Array,
    any_of,
    mask,
    masks,
    slips,
)
from cardlib.games.quodlibet.bots.rows import merit
from cardlib.games.quodlibet.snack import STAGE_PRICES, SnackView

JACKS, HIGH, LOW = (mask(c for c in ORDER if c.rank in ranks) for ranks in ("U", "AKO", "X987"))


@cache
def _merits() -> Array:
    """By the cards held in a suit, as a byte, and the rank."""
    hands = [[card for n, card in enumerate(ORDER[:8]) if held >> n & 1] for held in range(256)]
    return np.array([[merit(hand, card) for card in ORDER[:8]] for hand in hands], np.float32)


def _fitting(hand: Array, laid: Array) -> Array:
    return np.asarray(hand & (JACKS | laid >> 1 & HIGH | laid << 1 & LOW))


def shuffled_piles(view: SnackView, deals: Array, rng: np.random.Generator) -> Array:
    """The undealt cards of each deal, in an order of drawing."""
    undealt = np.nonzero(deals == UNDEALT)[1].reshape(len(deals), sum(view.piles))
    return rng.permuted(undealt, axis=1)


def play_out(
    view: SnackView,
    deals: Array,
    undealt: Array,
    options: Sequence[Card],
    rng: np.random.Generator | None,
) -> Array:
    """The final scores by option, deal and seat. Without `rng` nobody slips."""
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
        merits = _merits().take(hand.view(np.uint8), axis=0).reshape(-1, 32)
        place = ((merits + 1) * legal).argmax(axis=1)
        slipping, draws = slips(len(deals), len(options), rng)
        slipped = any_of(legal[slipping], draws)
        place[slipping] = np.where(seat[slipping] == view.seat, place[slipping], slipped)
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
