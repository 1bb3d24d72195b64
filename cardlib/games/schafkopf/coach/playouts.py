"""Many deals played side by side. Tests hold this copy of the rules to `State.play`."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

import numpy as np

from cardlib.cards import Card
from cardlib.games.schafkopf import Contract, View
from cardlib.games.schafkopf.coach.masks import Flags, Masks, above, first, index_of, pack_of
from cardlib.games.schafkopf.duties import CARDS_TO_RUN

SEATS = np.arange(4)[:, None]
NOBODY = -1
_BY_PLACE = ("seats", "hands", "declaring", "voids", "points", "drawn", "smeared")


class Taken(NamedTuple):
    """One trick in every deal."""

    cards: Masks
    lead: Masks
    best: Masks
    winner: Masks  # the seat

    def select(self, rows: Masks) -> Taken:
        return Taken(*(field[rows] for field in self))


def legal_cards(hand: Masks, led: Masks | None, bound_ace: Masks, called_suit: int) -> Masks:
    """`duties.duty`. `led` is the suit to follow, or None on lead."""
    ace = hand & bound_ace
    if led is not None:
        return first(ace & led, hand & led, hand & ~ace, hand)
    others = hand & called_suit & ~ace
    held_back: Masks = others * ((ace != 0) & (np.bitwise_count(others) < CARDS_TO_RUN))
    return hand & ~held_back


class Playouts:
    """It starts before the first card, from the hands of each deal: an array by seat and deal.

    Whatever is kept by `place` is turned with the lead, so that place 0 is always the leader. In a
    Hochzeit the `declarer` is the seat that accepted, and the `bride` the one without trumps.
    """

    def __init__(
        self, contract: Contract, dealt: Masks, forehand: int, declarer: int, bride: int = NOBODY
    ) -> None:
        self.contract, self.dealt, self.declarer = contract, dealt, declarer
        self.pack = pack = pack_of(contract.ranking)
        ace = contract.called_ace
        self.ace = np.full(self.size, pack.bit[ace] if ace else 0, np.int64)  # while it is bound
        self.called_suit = pack.mask(pack.order.in_suit(pack.bit, ace.suit)) if ace else 0
        self.side: Flags = np.isin(SEATS, (declarer, bride)) | (dealt & self.ace != 0)
        self.sides_known: Flags = self.ace == 0
        self.tricks: list[Taken] = []
        self.suits_led = np.zeros(self.size, np.int64)
        self.out = dealt.sum(axis=0)  # the cards still in hands
        self.seats = np.repeat(SEATS.astype(np.int8), self.size, axis=1)
        self.hands, self.declaring = dealt.copy(), self.side
        self.voids = (self.seats == bride) * np.int64(pack.trumps)  # the suits shown to be lacking
        self.points = np.zeros_like(self.seats)
        # Signs of being the partner: trumps led less plain cards led, and points given to the
        # declarer's tricks less those given to others.
        self.drawn, self.smeared = np.zeros_like(self.seats), np.zeros_like(self.seats)
        self._lead_from(np.full(self.size, forehand))

    @classmethod
    def of(cls, view: View, dealt: Masks) -> Playouts:
        assert view.contract is not None
        seats = [NOBODY if view.declarer is None else view.declarer]
        if view.couple:
            seats = [view.couple.partner, view.couple.bidder]
        return cls(view.contract, dealt, view.auction.forehand, *seats)

    def _lead_from(self, place: Masks) -> None:
        turned = ((SEATS + place) & 3) * self.size + np.arange(self.size)
        for name in _BY_PLACE:
            setattr(self, name, getattr(self, name).take(turned))
        self.place = 0
        nothing = np.zeros(self.size, np.int64)
        self.table = self.lead = self.led = self.best = self.best_place = self.pot = nothing

    def select(self, rows: Masks) -> Playouts:
        """A copy with these deals, each as often as it is named."""
        chosen = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(rows, axis=-1))
        chosen.tricks = [trick.select(rows) for trick in self.tricks]
        return chosen

    @property
    def size(self) -> int:
        return int(self.dealt.shape[1])

    @property
    def tricks_left(self) -> int:
        return self.contract.tricks - len(self.tricks)

    @property
    def hand(self) -> Masks:
        hand: Masks = self.hands[self.place]
        return hand

    def legal(self) -> Masks:
        return legal_cards(self.hand, self.led if self.place else None, self.ace, self.called_suit)

    def winning(self) -> Masks:
        """The cards that would take the trick over."""
        return above(self.best) & (self.led | self.pack.trumps)

    def lay(self, cards: Masks) -> None:
        pack, place = self.pack, self.place
        index = index_of(cards)
        points = pack.points_at[index]
        if not place:
            self.lead, self.led = cards, pack.suit_at[index]
        overtakes = cards & (self.led | pack.trumps) > self.best
        self._note_signs(cards, points, overtakes)
        self.voids[place] |= self.led * (cards & self.led == 0)
        self.best = np.where(overtakes, cards, self.best)
        self.best_place = np.where(overtakes, place, self.best_place)
        self.sides_known = self.sides_known | (cards == self.ace)
        self.table, self.out, self.pot = self.table | cards, self.out ^ cards, self.pot + points
        self.hands[place] ^= cards
        self.place += 1
        if self.place == 4:
            self._close_trick()

    def _note_signs(self, cards: Masks, points: Masks, overtakes: Flags) -> None:
        if not self.called_suit:
            return
        if not self.place:
            self.drawn[0] += np.where(cards & self.pack.trumps, 1, -1)
            return
        to_declarer = (self.seats[0] + self.best_place) & 3 == self.declarer
        self.smeared[self.place] += np.where(to_declarer, points, -points) * ~overtakes

    def _close_trick(self) -> None:
        winner = (self.seats[0] + self.best_place) & 3
        self.tricks.append(Taken(self.table, self.lead, self.best, winner))
        self.suits_led = self.suits_led | self.led
        self.ace = self.ace & ~self.led
        self.sides_known = self.sides_known | (self.ace == 0)
        pot = self.pot
        self._lead_from(self.best_place)
        self.points[0] += pot

    def lay_all(self, card: Card) -> None:
        self.lay(np.full(self.size, self.pack.bit[card], np.int64))

    def after(self, view: View) -> Playouts:
        """Itself, once the cards that the view has seen are laid."""
        for trick in (*view.tricks, view.trick):
            for card in trick.cards:
                self.lay_all(card)
        return self

    def finish(self, player: Callable[[Playouts], Masks]) -> None:
        while self.tricks_left:
            self.lay(self.hand.copy() if self.tricks_left == 1 else player(self))

    def taken(self) -> Masks:
        """The cards in each seat's tricks."""
        return sum((t.cards * (t.winner == SEATS) for t in self.tricks), np.zeros_like(self.dealt))
