"""How the playouts are played: by the maxims, from each seat's own cards and what is public."""

from __future__ import annotations

import numpy as np

from cardlib.games.schafkopf.coach.masks import (
    Flags,
    Masks,
    above,
    among,
    first,
    highest,
    holds,
    lowest,
    only_if,
)
from cardlib.games.schafkopf.coach.playouts import Playouts


def usual_cards(deals: Playouts) -> Masks:
    seat = _Seat(deals)
    match deals.contract.kind:
        case "ramsch":
            return seat.duck()
        case "bettel":
            return np.where(seat.declaring, seat.duck(), seat.attack())
    return seat.follow() if deals.place else seat.lead()


class _Seat:
    """`bots.maxims` and `bots.ducking`, roughly, for the seat whose turn it is in each deal."""

    def __init__(self, deals: Playouts) -> None:
        self.deals, self.pack = deals, deals.pack
        self.hand, self.legal = deals.hand, deals.legal()
        self.unseen = deals.out & ~self.hand
        self.declaring: Flags = deals.declaring[deals.place]
        self.trumps_out: Flags = self.unseen & self.pack.trumps != 0
        self.tops = self.singles = np.zeros_like(self.hand)
        for suit in self.pack.suits:
            self.tops = self.tops | above(self.unseen & suit) & suit
            held = self.hand & suit
            self.singles = self.singles | held * (held == lowest(held))

    def cheapest(self, cards: Masks) -> Masks:
        pack = self.pack
        plain, trumps = cards & ~pack.trumps, cards & pack.trumps & ~self.tops
        return lowest(
            first(
                among(plain & pack.blanks, self.singles),
                plain & ~pack.fat,
                trumps & ~pack.fat & ~pack.rank["O"] & ~pack.rank["K"],
                trumps & pack.rank["K"],
                plain & pack.rank["X"],
                trumps & ~pack.fat,
                plain,
                cards,
            )
        )

    def richest(self, cards: Masks) -> Masks:
        pack = self.pack
        plain = cards & ~pack.trumps
        return lowest(
            first(
                among(plain & pack.fat, ~self.tops, pack.rank["X"]),
                plain & pack.rank["K"],
                cards & pack.fat,
                plain & ~pack.blanks,
                among(plain, self.singles),
                highest(cards & ~pack.courts & pack.rank["K"]),
                cards,
            )
        )

    def lead(self) -> Masks:
        deals, pack = self.deals, self.pack
        trumps, plain = self.legal & pack.trumps, self.legal & ~pack.trumps
        top = highest(trumps)
        partner = deals.seats[0] != deals.declarer
        draw = first(
            top & (self.tops | only_if(partner, ~pack.fat)), lowest(among(trumps, ~pack.fat))
        )
        called = only_if(deals.ace != 0, deals.called_suit)
        others = among(plain, ~called)
        cash = others & self.tops & ~(deals.suits_led * self.trumps_out)
        low = among(others, ~pack.fat)
        lone_is_next = (deals.seats[1] == deals.declarer) & (deals.side.sum(axis=0) == 1)
        low = among(low, np.where(lone_is_next, ~self.singles, self.singles))
        return first(
            draw * (self.declaring & self.trumps_out),
            self.cheapest(plain & called * ~self.declaring),
            lowest(among(cash, self.singles)),
            lowest(among(low, pack.blanks)),
            top & self.tops,
            self.cheapest(trumps),
        )

    def _knows_sides(self) -> Flags:
        return self.deals.sides_known | holds(self.hand, self.deals.ace)

    def _holding(self) -> Masks:
        """The cards that, winning now, will very likely keep the trick."""
        deals, trumps = self.deals, self.pack.trumps
        behind = deals.declaring[deals.place + 1 :]
        if not len(behind):
            return np.full_like(self.hand, -1)
        only_allies = (behind == self.declaring).all(axis=0) & self._knows_sides()
        fresh = deals.led & ~deals.suits_led & ~trumps
        all_follow = np.bitwise_count(self.unseen & fresh) >= len(behind)
        holding: Masks = self.tops & trumps | only_if(all_follow, trumps)
        holding |= self.tops * (all_follow | ~self.trumps_out)
        return np.where(only_allies, -1, holding)

    def follow(self) -> Masks:
        deals, pack, legal = self.deals, self.pack, self.legal
        ours = (deals.best_declares == self.declaring) & self._knows_sides()
        holding, winners = self._holding(), legal & deals.winning()
        pot = pack.points(deals.table)
        sure = lowest(among(winners & holding, pack.fat))
        spare = legal & ~pack.trumps & pack.blanks
        wasteful = (sure & pack.trumps & ~pack.fat != 0) & (spare != 0) & (pot < 3)
        thin = winners & only_if(~ours & ~wasteful, ~pack.fat)
        return first(
            self.richest(legal) * (ours & (deals.best & holding != 0)),
            sure * ~wasteful,
            np.where(pot >= 10, highest(thin), lowest(thin)),
            self.cheapest(legal),
        )

    def _by_rank(self, cards: Masks, ranks: str) -> Masks:
        return among(cards, *(self.pack.rank[rank] for rank in ranks))

    def _most_dangerous(self, cards: Masks) -> Masks:
        pack = self.pack
        if pack.trumps:
            cards = among(cards, pack.fat, pack.trumps)
        return highest(first(cards & pack.trumps, self._by_rank(cards, pack.order.plain)))

    def _safest(self, cards: Masks) -> Masks:
        cards = among(cards, ~self.tops)
        return lowest(self._by_rank(cards, self.pack.order.plain[::-1]))

    def duck(self) -> Masks:
        if not self.deals.place:
            return self._safest(self.legal)
        thin = among(self.legal, ~self.pack.fat) if self.pack.trumps else self.legal
        forced = highest(thin) if self.deals.place == 3 else lowest(thin)
        return first(self._most_dangerous(self.legal & ~self.deals.winning()), forced)

    def attack(self) -> Masks:
        deals, legal = self.deals, self.legal
        if not deals.place:
            return self._safest(among(legal, ~self._declarers_voids()))
        has_played = deals.declaring[: deals.place].any(axis=0)
        in_vain = (legal & deals.led == 0) | (has_played & ~deals.best_declares)
        under = highest(legal & ~deals.winning())
        over = np.where(has_played, highest(legal), lowest(legal))
        return first(self._most_dangerous(legal) * in_vain, under, over)

    def _declarers_voids(self) -> Masks:
        deals, voids = self.deals, np.zeros_like(self.hand)
        for trick in deals.tricks:
            led = self.pack.suit_of(trick.lead)
            voids |= led * (trick.cards & deals.dealt[deals.declarer] & led == 0)
        return voids
