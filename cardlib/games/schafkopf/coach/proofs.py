"""Endings solved with open cards in the deals that fit a view, and the errors that this proves.

All deals are searched side by side and without pruning, and a position that several of them reach
is searched once. So it needs no compiler, and is quick enough in a browser.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from cardlib.cards import Card
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.coach.masks import BITS, Flags, Masks, each_card, index_of
from cardlib.games.schafkopf.coach.playouts import SEATS, Playouts, legal_cards
from cardlib.games.schafkopf.coach.sampling import dealt_by
from cardlib.games.schafkopf.contracts import Aim
from cardlib.games.schafkopf.scoring import TO_WIN

FEW_CARDS = 4
LARGE_LOSS, OFTEN_SAVED = 5, 0.25  # card points on average; a share of the deals
FIRST_LOOK = 32  # deals
# With four cards in hand, by place in the trick: the deals times the cards that a browser solves in
# a third of a second. Up to 34,650 deals may fit. Shorter endings are always solved in full.
WORK = (450, 1400, 2200, 5000)


class Proof(NamedTuple):
    """With open cards, `better` is never worse than the card in question, and much better."""

    better: Card
    least: int  # card points that it gains, in the deal where it gains least
    mean: float
    saves: float  # the share of deals in which it turns a loss into a win
    deals: int  # so many fit the view
    solved: int  # all of them, or a sample if they are too many

    @property
    def certain(self) -> bool:
        return self.solved == self.deals


class _Positions(NamedTuple):
    deal: Masks  # the row of a deal that leads here
    left: Masks  # the cards still in hands
    key: Masks  # who holds them, and the sides
    seat: Masks  # to play
    ace: Masks  # while it is bound
    rest: Masks  # the points in hands
    led: Masks
    best: Masks
    winner: Masks
    pot: Masks

    def select(self, rows: Masks) -> _Positions:
        return _Positions(*(field[rows] for field in self))


class _Search:
    """Its values are the card points that the declaring side has yet to take."""

    def __init__(self, deals: Playouts) -> None:
        self.pack, self.called_suit, self.dealt = deals.pack, deals.called_suit, deals.dealt
        self.side: Flags = deals.side
        self.declared = (deals.dealt * deals.side).sum(axis=0)
        # In a key each card is a digit to base 5: its seat plus one, or 0 once it is played.
        live = (deals.out[0] & BITS != 0).astype(np.int64)
        self.digit = live * 5 ** (live.cumsum() - live)
        owners = ((deals.dealt[:, :, None] & BITS != 0) * (SEATS[:, :, None] + 1)).sum(axis=0)
        key = owners @ self.digit + ((deals.side << SEATS).sum(axis=0).astype(np.int64) << 40)
        leader = deals.seats[0].astype(np.int64)
        self.start = _Positions(
            deal=np.arange(deals.size),
            left=deals.out,
            key=key,
            seat=(leader + deals.place) & 3,
            ace=deals.ace,
            rest=deals.pack.points(deals.out),
            led=deals.led,
            best=deals.best,
            winner=(leader + deals.best_place) & 3,
            pot=deals.pot,
        )

    def after(self, now: _Positions, place: int, index: Masks, tricks: int) -> Masks:
        """The values after these cards. `tricks` are left, the open one included."""
        card, points = BITS[index], self.pack.points_at[index]
        led = now.led if place else self.pack.suit_at[index]
        overtakes = card & (led | self.pack.trumps) > now.best
        then = now._replace(
            left=now.left ^ card,
            key=now.key - (now.seat + 1) * self.digit[index],
            seat=(now.seat + 1) & 3,
            rest=now.rest - points,
            led=led,
            best=np.where(overtakes, card, now.best),
            winner=np.where(overtakes, now.seat, now.winner),
            pot=now.pot + points,
        )
        if place < 3:
            return self._value(then, place + 1, tricks)
        taken: Masks = then.pot * (then.best & self.declared[then.deal] != 0)
        nothing = np.zeros_like(card)
        then = then._replace(seat=then.winner, ace=then.ace & ~led, best=nothing, pot=nothing)
        return taken + (self._last_trick(then) if tricks == 2 else self._shared(then, tricks - 1))

    def _hand(self, now: _Positions) -> Masks:
        hand: Masks = self.dealt.take(now.seat * self.dealt.shape[1] + now.deal) & now.left
        return hand

    def _value(self, now: _Positions, place: int, tricks: int) -> Masks:
        hand = self._hand(now)
        legal = legal_cards(hand, now.led if place else None, now.ace, self.called_suit)
        rows, index = each_card(legal)
        sign = np.where(hand & self.declared[now.deal], 1, -1)
        values = sign[rows] * self.after(now.select(rows), place, index, tricks)
        best: Masks = np.maximum.reduceat(values, np.flatnonzero(np.diff(rows, prepend=-1)))
        return sign * best

    def _shared(self, now: _Positions, tricks: int) -> Masks:
        keys = now.key << 3 | now.seat << 1 | (now.ace & now.left != 0)
        _, rows, back = np.unique(keys, return_index=True, return_inverse=True)
        parts = np.array_split(rows, 1 + len(rows) // (1500 if tricks == 2 else 10_000))
        return np.concatenate([self._value(now.select(part), 0, tricks) for part in parts])[back]

    def _last_trick(self, now: _Positions) -> Masks:
        counting = now.left & (self.pack.suit_at[index_of(self._hand(now))] | self.pack.trumps)
        declared = self.declared[now.deal]
        points: Masks = now.rest * (counting & declared > counting & ~declared)
        return points


def final_points(view: View, dealt: Masks, cards: Sequence[Card]) -> dict[Card, Masks]:
    """Of the seat's side in each deal, after each card and best play with open cards."""
    deals = Playouts.of(view, dealt).after(view)
    search, size = _Search(deals), deals.size
    index = index_of(np.array([deals.pack.bit[card] for card in cards], np.int64))
    start = search.start.select(np.tile(np.arange(size), len(cards)))
    values = search.after(start, deals.place, np.repeat(index, size), deals.tricks_left)
    points = values.reshape(-1, size) + (deals.points * deals.declaring).sum(axis=0)
    return dict(zip(cards, np.where(deals.side[view.seat], points, 120 - points), strict=True))


def can_solve(view: View) -> bool:
    for_points = view.contract is not None and view.contract.aim is Aim.MOST_POINTS
    return for_points and 1 < len(view.hand) <= FEW_CARDS


def large_errors(view: View, cards: Sequence[Card]) -> dict[Card, list[Proof]]:
    """Those among these cards, each with its proofs. They hang on no seed, only on the view."""
    if len(cards) < 2 or not can_solve(view):
        return {}
    known, generator = Deduction(view), np.random.default_rng(0)
    work = WORK[len(view.trick.cards)] if len(view.hand) == FEW_CARDS else known.count * len(cards)
    # A few deals clear most cards. For a sample, a lower bar allows for the luck of the draw.
    if known.count > FIRST_LOOK:
        suspects = _errors(known, known.sample(FIRST_LOOK, generator), cards, bar=0.5)
        rivals = {proof.better for proofs in suspects.values() for proof in proofs}
        cards = [card for card in cards if card in suspects or card in rivals]
        if not cards:
            return {}
    if known.count * len(cards) > work:
        return _errors(known, known.sample(work // len(cards), generator), cards, bar=0.9)
    return _errors(known, np.array(list(known.owners())), cards)


def _errors(
    known: Deduction, owners: Masks, cards: Sequence[Card], bar: float = 1
) -> dict[Card, list[Proof]]:
    view, found = known.view, defaultdict(list)
    points = final_points(view, dealt_by(known, owners), cards)
    needed = TO_WIN if view.seat in (view.declarer, view.partner) else TO_WIN - 1
    for card, better in permutations(cards, 2):
        gains = points[better] - points[card]
        least, mean = int(gains.min()), float(gains.mean())
        saves = float(((points[better] >= needed) & (points[card] < needed)).mean())
        if least >= 0 and (mean >= bar * LARGE_LOSS or saves >= bar * OFTEN_SAVED):
            found[card].append(Proof(better, least, mean, saves, known.count, len(owners)))
    return dict(found)
