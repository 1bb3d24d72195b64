"""What the policy is told: the seat's own cards and what is public, as small whole numbers.

Nothing here names a card or a suit, so what is learned of one contract serves its relatives.
The weights hang on these lists: after any change, train them again with tools/train_policy.py.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.games.schafkopf.coach.masks import BITS, Flags, Masks, above, highest, holds
from cardlib.games.schafkopf.coach.playouts import Playouts
from cardlib.games.schafkopf.scoring import TO_WIN

Features = NDArray[np.float32]  # by feature, and then by deal or card
count = np.bitwise_count


class Sight:
    """What the seat whose turn it is sees in each deal. Other seats are counted from its left."""

    def __init__(self, deals: Playouts) -> None:
        self.deals, self.pack = deals, deals.pack
        self.hand, self.unseen = deals.hand, deals.out & ~deals.hand
        self.others = others = [(deals.place + step) % 4 for step in (1, 2, 3)]
        self.declaring = deals.declaring[deals.place]
        self.knows_sides = deals.sides_known | holds(self.hand, deals.ace)
        self.is_declarer = deals.seats[others] == deals.declarer
        known = self.knows_sides | self.is_declarer
        together = (deals.declaring[others] == self.declaring) & (deals.contract.side_size > 0)
        self.allies, self.foes = known & together, known & ~together
        self.voids = deals.voids[others]
        self.may_hold = self.unseen & ~self.voids
        self.may_trump = holds(self.may_hold, self.pack.trumps)
        self.behind = 3 - deals.place  # so many have yet to play
        self.is_winning = (deals.best_place == np.array(others)[:, None]) & (deals.place > 0)
        # What those behind may hold, unless they are known allies.
        self.threats = _union(self.may_hold[: self.behind], ~self.allies[: self.behind])
        self.tops = np.zeros_like(self.hand)
        for suit in self.pack.suits:
            self.tops |= above(self.unseen & suit) & suit

    def of_position(self) -> Features:
        rows = [*self._seats(), *self._score(), *self._holding()]
        if self.deals.place:
            rows += self._trick()
        return np.array(rows, np.float32)

    def _seats(self) -> list[Any]:
        deals, unsure = self.deals, ~self.knows_sides & ~self.is_declarer
        return [
            self.declaring,
            deals.seats[deals.place] == deals.declarer,
            deals.sides_known,
            *self.is_declarer,
            *self.allies,
            *self.foes,
            *self.may_trump,
            (self.may_trump & ~self.allies).any(axis=0),
            *np.sign(deals.drawn[self.others]) * unsure,
            *deals.smeared[self.others] // 5 * unsure,
        ]

    def _score(self) -> list[Any]:
        deals = self.deals
        points = deals.points[self.others]
        ours = deals.points[deals.place] + (points * self.allies).sum(axis=0)
        theirs = (points * self.foes).sum(axis=0)
        if not deals.contract.side_size:
            theirs = points.max(axis=0)
        return [
            ours // 4,
            theirs // 4,
            np.clip(TO_WIN - ~self.declaring - ours - deals.pot, 0, 16) // 2,
            np.clip(TO_WIN - self.declaring - theirs - deals.pot, 0, 16) // 2,
        ]

    def _holding(self) -> list[Any]:
        deals, pack, hand, unseen = self.deals, self.pack, self.hand, self.unseen
        trumps, plain = hand & pack.trumps, hand & ~pack.trumps
        left = deals.out & pack.trumps
        top_trumps = []
        for _ in range(4):
            top_trumps.append(holds(hand, top := highest(left)))
            left = left ^ top
        constants = [deals.tricks_left, deals.tricks_left == 2, deals.tricks_left == 3]
        constants += [deals.contract.short, len(pack.order.trumps) == 4]
        return [
            *(np.full(deals.size, each, np.int8) for each in constants),
            *top_trumps,
            count(trumps),
            trumps == 0,
            count(trumps & self.tops),
            count(trumps & pack.fat),
            count(unseen & pack.trumps),
            count(unseen & pack.trumps & pack.fat),
            count(unseen & pack.trumps & above(trumps)),
            count(plain & self.tops),
            count(plain & pack.fat),
            count(plain & pack.fat & ~self.tops),
            count(unseen & pack.fat & ~pack.trumps),
            sum(~holds(hand, suit) & holds(unseen, suit) for suit in pack.plain_suits),
            deals.ace != 0,
            count(hand & deals.called_suit) * (deals.ace != 0),
        ]

    def _trick(self) -> list[Any]:
        deals, pack, led = self.deals, self.pack, self.deals.led
        lacking = ~holds(self.may_hold, led)
        behind = np.arange(3)[:, None] < self.behind
        ruffing = lacking & self.may_trump & behind
        unsure = self.is_winning & ~self.knows_sides & ~self.is_declarer
        winning = deals.winning()
        return [
            *(np.full(deals.size, deals.place == place) for place in (1, 2, 3)),
            deals.pot // 2,
            (self.is_winning & self.allies).any(axis=0),
            (self.is_winning & self.foes).any(axis=0),
            (self.is_winning & self.is_declarer).any(axis=0),
            (np.sign(deals.drawn[self.others]) * unsure).sum(axis=0),
            deals.best_place == 0,
            (self.allies & behind).any(axis=0),
            (~self.allies & behind).any(axis=0),
            (ruffing & self.allies).any(axis=0),
            (ruffing & ~self.allies).any(axis=0),
            holds(led, pack.trumps),
            holds(led, deals.suits_led),
            holds(led, deals.ace & self.unseen),
            holds(led, self.hand),
            count(led & self.unseen),
            count(led & self.unseen & pack.fat),
            holds(deals.best, pack.trumps),
            holds(deals.best, self.tops),
            count(winning & self.unseen),
            holds(winning & led, self.threats),
            holds(winning, self.threats),
        ]

    def of_cards(self, rows: Masks, index: Masks) -> Features:
        """For each card, given by the row of its deal and the number of its bit."""
        deals, pack = self.deals, self.pack
        card, suit = BITS[index], pack.suit_at[index]
        higher, lower = suit & -2 * card, suit & card - 1
        hand, unseen, tops = self.hand[rows], self.unseen[rows], self.tops[rows]
        own, out = hand & suit, unseen & suit
        above_it, below_it = count(unseen & higher), count(unseen & lower)
        ruffed = _union(self.voids, self.may_trump & ~self.allies)
        ruffed_by_ally = _union(self.voids, self.may_trump & self.allies)
        found = [
            pack.points_at[index],
            holds(card, pack.trumps),
            holds(card, pack.fat),
            holds(card, pack.courts),
            holds(suit, deals.ace[rows]),
            holds(suit, deals.suits_led[rows]),
            above_it,
            above_it == 0,
            above_it == 1,
            below_it,
            below_it == 0,
            count(own & higher),
            count(own & lower),
            own == card,
            count(own & tops),
            holds(own & ~card, pack.fat),
            count(out & pack.fat),
            holds(suit, ruffed[rows]),
            holds(suit, ruffed_by_ally[rows]),
        ]
        threats = self.threats[rows]
        if deals.place:
            wins = holds(card, deals.winning()[rows])
            found += [wins, wins & ~holds(threats, higher), wins * pack.points_at[index]]
        else:
            found += [holds(suit, voids[rows]) for voids in self.voids]
            found += [holds(threats, higher), out == 0]
        return np.array(found, np.float32)


def _union(masks: Masks, chosen: Flags) -> Masks:
    """Over the seats."""
    union: Masks = np.bitwise_or.reduce(masks * chosen, axis=0)
    return union
