"""What one Schafkopf seat can prove about the other hands, and the deals that fit it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from cardlib.cards import Card
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.duties import CARDS_TO_RUN
from cardlib.message import Message

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Room = tuple[int, ...]  # how many more cards each seat takes
Hands = tuple[tuple[Card, ...], ...]


class Deduction:
    """Deals are counted exactly, so chances are exact and samples have no bias.

    The called suit is tied up by the call and by running away, so its cards are tried in every
    combination. Each other card only has seats that it cannot go to.
    """

    def __init__(self, view: View, lean: Mapping[tuple[Card, int], float] | None = None) -> None:
        """A deal counts `lean[card, seat]` times for each such card outside the called suit."""
        self.view, self._lean = view, lean or {}
        self.tricks = tuple(trick for trick in (*view.tricks, view.trick) if trick.cards)
        self.order = order = view.trick.ranking
        self.played = {card: t.seat_of(card) for t in self.tricks for card in t.cards}
        self.unseen = order.sort(
            c for c in order.deck if c not in self.played and c not in view.hand
        )
        self.others = tuple((view.seat + step) % 4 for step in (1, 2, 3))
        self.ace = view.contract.called_ace if view.contract else None
        self.proofs = dict(self._proofs())
        self._tied = order.in_suit(self.unseen, self.ace.suit) if self.ace else ()
        self._free = tuple(card for card in self.unseen if card not in self._tied)
        self._counted: dict[Room, float] = {}

    def _proofs(self) -> Iterator[tuple[tuple[Card, int], Message]]:
        """Why a seat cannot hold a card. The earliest proof comes last, and so stands."""
        for number, trick in reversed(list(enumerate(self.tricks, 1))):
            led = self.order.suit_of[trick.cards[0]]
            for card in trick.cards[1:]:
                seat = trick.seat_of(card)
                if self.order.suit_of[card] != led:
                    void = Message("proof.void", number=number)
                    yield from (((c, seat), void) for c in self.order.in_suit(self.unseen, led))
                elif self.ace and number - 1 == self._search:
                    yield (self.ace, seat), Message("proof.searched", number=number)
        if self.ace and self.view.declarer is not None:
            yield (self.ace, self.view.declarer), Message("proof.call")
        yield from self._table_proofs()

    def _table_proofs(self) -> Iterator[tuple[tuple[Card, int], Message]]:
        """Kontra and Re show a side. A Hochzeit's bidder has given away the only trump."""
        doublings, couple = self.view.doublings, self.view.couple
        if self.ace and doublings.kontra is not None:
            yield (self.ace, doublings.kontra), Message("proof.kontra")
        if self.ace and doublings.re not in (None, self.view.declarer):
            for seat in {0, 1, 2, 3} - {doublings.re, self.view.declarer}:
                yield (self.ace, seat), Message("proof.re")
        if couple:
            proof = Message("proof.hochzeit")
            yield from (((card, couple.bidder), proof) for card in self.order.trumps)
            for card, holder in zip(couple.swapped, (couple.partner, couple.bidder), strict=False):
                yield from (((card, seat), proof) for seat in range(4) if seat != holder)

    @cached_property
    def _search(self) -> int | None:
        """The place of the first trick that was led in the called suit."""
        leads = (self.order.suit_of[trick.cards[0]] for trick in self.tricks)
        return next((n for n, suit in enumerate(leads) if self.ace and suit == self.ace.suit), None)

    def _seats(self, card: Card) -> list[int]:
        return [seat for seat in self.others if (card, seat) not in self.proofs]

    def _suit_fits(self, seats: tuple[int, ...]) -> bool:
        """The declarer was dealt a card of the called suit, and running away takes four."""
        if self.ace is None:
            return True
        owner = dict.fromkeys(self.view.hand, self.view.seat) | self.played
        owner |= dict(zip(self._tied, seats, strict=True))
        suit = self.order.in_suit(self.order.deck, self.ace.suit)
        if all(owner[card] != self.view.declarer for card in suit):
            return False
        if self._search is None:
            return True
        search = self.tricks[self._search]
        if search.leader != owner[self.ace] or search.cards[0] is self.ace:
            return True
        gone = {card for trick in self.tricks[: self._search] for card in trick.cards}
        return sum(owner[c] == search.leader and c not in gone for c in suit) > CARDS_TO_RUN

    @cached_property
    def _starts(self) -> dict[tuple[int, ...], Room]:
        """Each way to place the called suit, and the room that it leaves for the other cards."""
        sizes = [0 if s == self.view.seat else len(hand) for s, hand in enumerate(self.view.hands)]
        starts = {}
        for seats in product(*map(self._seats, self._tied)):
            room = tuple(size - seats.count(seat) for seat, size in enumerate(sizes))
            if min(room) >= 0 and self._suit_fits(seats) and self._ways(room):
                starts[seats] = room
        return starts

    def _steps(self, room: Room) -> dict[int, Room]:
        """Where the next free card can go, and the room after that."""
        seats = self._seats(self._free[-sum(room)])
        return {s: (*room[:s], room[s] - 1, *room[s + 1 :]) for s in seats if room[s]}

    def _ways(self, room: Room) -> float:
        if room not in self._counted:
            self._counted[room] = sum(self._ways_by_seat(room).values()) if any(room) else 1
        return self._counted[room]

    def _ways_by_seat(self, room: Room) -> dict[int, float]:
        card, steps = self._free[-sum(room)], self._steps(room)
        return {s: self._lean.get((card, s), 1) * self._ways(after) for s, after in steps.items()}

    @cached_property
    def count(self) -> int:
        return round(sum(map(self._ways, self._starts.values())))

    @cached_property
    def chances(self) -> dict[Card, dict[int, float]]:
        """For each unseen card the seats that can hold it, with their share of all deals."""
        deals: dict[Card, dict[int, float]] = {card: defaultdict(int) for card in self.unseen}
        for seats, room in self._starts.items():
            for card, seat in zip(self._tied, seats, strict=True):
                deals[card][seat] += self._ways(room)
        reached = Counter(self._starts.values())
        for card in self._free:
            earlier, reached = reached, Counter()
            for room, paths in earlier.items():
                for seat, after in self._steps(room).items():
                    deals[card][seat] += paths * self._ways(after)
                    reached[after] += paths
        return {c: {s: n / self.count for s, n in by.items() if n} for c, by in deals.items()}

    def deals(self) -> Iterator[Hands]:
        """Every deal that fits; there are `count` of them."""
        return map(self.hands, self.owners())

    def owners(self) -> Iterator[list[int]]:
        """For every deal that fits, the seat of each unseen card."""
        places = [(self._tied + self._free).index(card) for card in self.unseen]

        def rest(room: Room) -> Iterator[tuple[int, ...]]:
            if not any(room):
                yield ()
                return
            for seat, after in self._steps(room).items():
                yield from ((seat, *more) for more in rest(after))

        for tied, room in self._starts.items():
            for free in rest(room):
                seats = tied + free
                yield [seats[place] for place in places]

    def hands(self, owners: list[int]) -> Hands:
        """All four hands, from the seat of each unseen card."""
        dealt = list(zip(self.unseen, owners, strict=True))
        return tuple(
            self.view.hand if seat == self.view.seat else tuple(c for c, s in dealt if s == seat)
            for seat in range(4)
        )

    def sample(self, size: int, rng: np.random.Generator) -> NDArray[np.int64]:
        """Random deals, all equally likely: for each a row with the seat of each unseen card."""
        import numpy as np

        # As floats: there are up to 9 billion deals, and in a browser numpy counts in 32 bits.
        weights = np.array([self._ways(room) for room in self._starts.values()], np.float64)
        chosen = rng.choice(len(weights), size, p=weights / weights.sum())
        tied = np.array(list(self._starts), np.int64).reshape(len(weights), -1)[chosen]
        columns = dict(zip(self._tied, tied.T, strict=True))
        places = 9 ** np.arange(4)  # a room as one number
        rooms = np.array(list(self._starts.values()))[chosen] @ places
        odds = np.zeros((9**4, 4))
        for room in filter(any, self._counted):
            number = places @ room
            for seat, ways in self._ways_by_seat(room).items():
                odds[number, seat] = ways
        for card in self._free:
            limits = odds[rooms].cumsum(axis=1)
            columns[card] = (rng.random((size, 1)) * limits[:, -1:] >= limits).sum(axis=1)
            rooms -= places[columns[card]]
        return np.array([columns[card] for card in self.unseen], np.int64).reshape(-1, size).T
