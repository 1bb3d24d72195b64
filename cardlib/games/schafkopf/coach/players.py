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
    lowest,
    only_if,
)
from cardlib.games.schafkopf.coach.playouts import Turn


def usual_cards(turn: Turn) -> Masks:
    seat = _Seat(turn)
    match turn.contract.kind:
        case "ramsch":
            return seat.duck()
        case "bettel":
            return np.where(seat.declaring, seat.duck(), seat.attack())
    return seat.follow() if turn.place else seat.lead()


class _Seat:
    """`bots.maxims` and `bots.ducking`, roughly, for the seat whose turn it is in each deal."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.pack = turn, turn.pack
        self.hand, self.legal = turn.hand, turn.legal
        self.unseen, self.declaring = turn.unseen, turn.declaring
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
        turn, pack = self.turn, self.pack
        trumps, plain = self.legal & pack.trumps, self.legal & ~pack.trumps
        top = highest(trumps)
        partner = ~turn.declarer[0]
        draw = first(
            top & (self.tops | only_if(partner, ~pack.fat)), lowest(among(trumps, ~pack.fat))
        )
        called = turn.called_suit
        others = among(plain, ~called)
        cash = others & self.tops & ~(turn.suits_led * self.trumps_out)
        low = among(others, ~pack.fat)
        lone_is_next = turn.declarer[1] & turn.against_one
        low = among(low, np.where(lone_is_next, ~self.singles, self.singles))
        return first(
            draw * (self.declaring & self.trumps_out),
            self.cheapest(plain & called * ~self.declaring),
            lowest(among(cash, self.singles)),
            lowest(among(low, pack.blanks)),
            top & self.tops,
            self.cheapest(trumps),
        )

    def _holding(self) -> Masks:
        """The cards that, winning now, will very likely keep the trick."""
        turn, trumps = self.turn, self.pack.trumps
        behind = turn.allies[turn.place + 1 :]
        if not len(behind):
            return np.full_like(self.hand, -1)
        fresh = turn.led & ~turn.suits_led & ~trumps
        all_follow = np.bitwise_count(self.unseen & fresh) >= len(behind)
        holding: Masks = self.tops & trumps | only_if(all_follow, trumps)
        holding |= self.tops * (all_follow | ~self.trumps_out)
        return np.where(behind.all(axis=0), -1, holding)

    def follow(self) -> Masks:
        turn, pack, legal = self.turn, self.pack, self.legal
        ours = turn.ally_is_ahead
        holding, winners = self._holding(), legal & turn.winning
        pot = pack.points(turn.table)
        sure = lowest(among(winners & holding, pack.fat))
        spare = legal & ~pack.trumps & pack.blanks
        wasteful = (sure & pack.trumps & ~pack.fat != 0) & (spare != 0) & (pot < 3)
        thin = winners & only_if(~ours & ~wasteful, ~pack.fat)
        return first(
            self.richest(legal) * (ours & (turn.best & holding != 0)),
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
        if not self.turn.place:
            return self._safest(self.legal)
        thin = among(self.legal, ~self.pack.fat) if self.pack.trumps else self.legal
        forced = highest(thin) if self.turn.place == 3 else lowest(thin)
        return first(self._most_dangerous(self.legal & ~self.turn.winning), forced)

    def attack(self) -> Masks:
        turn, legal = self.turn, self.legal
        if not turn.place:
            return self._safest(among(legal, ~self._declarers_voids()))
        has_played = turn.declarer[: turn.place].any(axis=0)
        in_vain = (legal & turn.led == 0) | (has_played & turn.ally_is_ahead)
        under = highest(legal & ~turn.winning)
        over = np.where(has_played, highest(legal), lowest(legal))
        return first(self._most_dangerous(legal) * in_vain, under, over)

    def _declarers_voids(self) -> Masks:
        turn, voids = self.turn, np.zeros_like(self.hand)
        for trick in turn.tricks:
            led = self.pack.suit_of(trick.lead)
            voids |= led * (trick.cards & turn.played_by_declarer & led == 0)
        return voids
