"""Many deals played side by side. Tests hold this copy of the rules to `State.play`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.coach.masks import Flags, Masks, above, first, holds, only_if, pack_of
from cardlib.games.schafkopf.duties import CARDS_TO_RUN


class Taken(NamedTuple):
    """One trick in every deal."""

    cards: Masks
    lead: Masks
    best: Masks
    winner: Masks  # the seat


class Playouts:
    """It starts before the first card, from the hands of each deal: an array by seat and deal.

    Whatever is kept by `place` is turned with the lead, so that place 0 is always the leader.
    """

    def __init__(self, view: View, dealt: Masks) -> None:
        assert view.contract is not None
        self.contract, self.dealt = view.contract, dealt
        self.pack = pack = pack_of(view.contract.ranking)
        self.size = size = dealt.shape[1]
        self.declarer = -1 if view.declarer is None else view.declarer
        ace, seats = view.contract.called_ace, np.arange(4)[:, None]
        self.ace = np.full(size, pack.bit[ace] if ace else 0, np.int64)  # while it is bound
        self.called_suit = pack.mask(pack.order.in_suit(pack.bit, ace.suit)) if ace else 0
        partner = view.couple.partner if view.couple else -1
        self.side: Flags = (seats == self.declarer) | (seats == partner) | (dealt & self.ace != 0)
        self.sides_known: Flags = self.ace == 0
        self.tricks: list[Taken] = []
        self.suits_led = np.zeros(size, np.int64)
        self.out = dealt.sum(axis=0)  # the cards still in hands
        self.seats = np.repeat(seats, size, axis=1)
        self.hands, self.declaring = dealt.copy(), self.side
        self._lead_from(np.full(size, view.auction.forehand))

    def _lead_from(self, place: Masks) -> None:
        turned = ((np.arange(4)[:, None] + place) % 4) * self.size + np.arange(self.size)
        self.seats, self.hands = self.seats.take(turned), self.hands.take(turned)
        self.declaring = self.declaring.take(turned)
        self.place = 0
        nothing = np.zeros(self.size, np.int64)
        self.table = self.lead = self.led = self.best = self.best_place = nothing
        self.best_declares: Flags = nothing != 0

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.contract.tricks

    @property
    def hand(self) -> Masks:
        hand: Masks = self.hands[self.place]
        return hand

    def legal(self) -> Masks:
        """`duties.duty`, for the place whose turn it is."""
        hand, ace = self.hand, self.hand & self.ace
        if self.place:
            return first(ace & self.led, hand & self.led, hand & ~ace, hand)
        others = hand & self.called_suit & ~ace
        held_back: Masks = others * ((ace != 0) & (np.bitwise_count(others) < CARDS_TO_RUN))
        return hand & ~held_back

    def winning(self) -> Masks:
        """The cards that would take the trick over."""
        return above(self.best) & (self.led | self.pack.trumps)

    def lay(self, cards: Masks) -> None:
        if not self.place:
            self.lead, self.led = cards, self.pack.suit_of(cards)
        overtakes = cards & (self.led | self.pack.trumps) > self.best
        self.best = np.where(overtakes, cards, self.best)
        self.best_place = np.where(overtakes, self.place, self.best_place)
        self.best_declares = np.where(overtakes, self.declaring[self.place], self.best_declares)
        self.sides_known = self.sides_known | (cards == self.ace)
        self.table, self.out = self.table | cards, self.out ^ cards
        self.hands[self.place] ^= cards
        self.place += 1
        if self.place == 4:
            winner = (self.seats[0] + self.best_place) % 4
            self.tricks.append(Taken(self.table, self.lead, self.best, winner))
            self.suits_led = self.suits_led | self.led
            self.ace = self.ace & ~self.led
            self.sides_known = self.sides_known | (self.ace == 0)
            self._lead_from(self.best_place)

    def lay_all(self, card: int) -> None:
        self.lay(np.full(self.size, card, np.int64))

    def finish(self, players: Players) -> None:
        while not self.over:
            last = len(self.tricks) == self.contract.tricks - 1
            self.lay(self.hand.copy() if last else players(Turn(self)))

    def taken(self) -> Masks:
        """The cards in each seat's tricks."""
        seats = np.arange(4)[:, None]
        return sum((t.cards * (t.winner == seats) for t in self.tricks), np.zeros_like(self.dealt))


class Turn:
    """All that the seat to play knows, in each deal. Players get this, and never the deals."""

    def __init__(self, deals: Playouts) -> None:
        self.contract, self.pack, self.place = deals.contract, deals.pack, deals.place
        self.hand, self.legal, self.unseen = deals.hand, deals.legal(), deals.out & ~deals.hand
        self.table, self.led, self.suits_led = deals.table, deals.led, deals.suits_led
        self.best, self.winning = deals.best, deals.winning()
        self.called_suit = only_if(deals.ace != 0, deals.called_suit)  # while the ace is bound
        self.declaring: Flags = deals.declaring[deals.place]
        self.declarer: Flags = deals.seats == deals.declarer  # by place
        self.against_one: Flags = deals.side.sum(axis=0) == 1
        knows_sides = deals.sides_known | holds(self.hand, deals.ace)
        self.allies: Flags = (deals.declaring == self.declaring) & knows_sides  # by place
        self.ally_is_ahead: Flags = (deals.best_declares == self.declaring) & knows_sides
        self.tricks = tuple(deals.tricks)
        self.played_by_declarer: Masks = deals.dealt[deals.declarer] & ~deals.out


Players = Callable[[Turn], Masks]  # the card that they play in each deal
