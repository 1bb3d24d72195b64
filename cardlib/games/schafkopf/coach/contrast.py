"""Two cards played out on the same deals: what the ideas are checked against."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cardlib.cards import Card, Hand
from cardlib.game.advice import Idea, Layout
from cardlib.game.weighing import typical
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots.maxims import FAT, Counting
from cardlib.games.schafkopf.coach.masks import Flags, Floats, Masks, Pack, holds, pack_of
from cardlib.games.schafkopf.coach.playouts import Taken
from cardlib.games.schafkopf.coach.prospects import Prospect
from cardlib.games.schafkopf.contracts import POINTS, Aim
from cardlib.message import Message, Seat

USUALLY, OFTEN, CLEARLY = 0.6, 0.25, 0.1  # shares of the deals; the last is a difference
SURE = 0.99


def is_ruffed(trick: Taken, trumps: int) -> Flags:
    return ~holds(trick.lead, trumps) & holds(trick.best, trumps)


def hands_in(view: View, dealt: Masks, row: int) -> tuple[Hand, ...]:
    """What each seat still holds in one sampled deal."""
    pack = pack_of(view.trick.ranking)
    gone = pack.mask(card for trick in (*view.tricks, view.trick) for card in trick.cards)
    return tuple(Hand(pack.cards(int(hand) & ~gone)) for hand in dealt[:, row])


@dataclass(frozen=True, eq=False)
class Contrast:
    view: View
    dealt: Masks
    best: Card
    other: Card
    good: Prospect  # after `best`
    bad: Prospect  # after `other`
    gaps: Floats  # by how much `best` is better in each deal

    @cached_property
    def pack(self) -> Pack:
        return pack_of(self.view.trick.ranking)

    @cached_property
    def seat(self) -> Counting:
        return Counting(self.view)

    @property
    def now(self) -> int:
        return len(self.view.tricks)

    @property
    def leading(self) -> bool:
        return not self.view.trick.cards

    @property
    def richer(self) -> int:
        """How many more points `best` has than `other`."""
        return POINTS[self.best.rank] - POINTS[self.other.rank]

    @cached_property
    def points_gained(self) -> float:
        return float((self.good.points - self.bad.points).mean())

    @property
    def points_decide(self) -> bool:
        """Whether the two cards' own points can account for the difference between them."""
        return abs(self.richer) >= min(4, self.points_gained / 2)

    @property
    def is_gift(self) -> bool:
        """Whether `other` hands the other side an ace or ten for certain, as anyone can see."""
        lost = not self.leading and self.ours(self.bad) < 1 - SURE
        return lost and self.richer <= -6 and self.points_gained > 0

    def is_trump(self, card: Card) -> bool:
        return self.pack.order.is_trump(card)

    def overtakes(self, card: Card) -> bool:
        return self.leading or card in self.seat.winners()

    def ours(self, prospect: Prospect) -> float:
        """How often this trick goes to the seat's side."""
        return float(prospect.is_ours(prospect.tricks[self.now]).mean())

    def mine(self, prospect: Prospect) -> float:
        return float((prospect.tricks[self.now].winner == self.view.seat).mean())

    def home(self, prospect: Prospect, card: Card) -> Flags:
        return holds(prospect.ours, self.pack.bit[card])

    def gained(self, card: Card) -> float:
        """How much more often `best` brings this card to the seat's side."""
        return float(self.home(self.good, card).mean() - self.home(self.bad, card).mean())

    def takes_later(self, prospect: Prospect, card: Card, prey: Card | None = None) -> Flags:
        wanted, later = self.pack.bit[prey or card], prospect.tricks[self.now + 1 :]
        taken = sum((t.cards * (t.best == self.pack.bit[card]) for t in later), 0 * prospect.ours)
        return holds(taken, wanted)

    def haul(self, prospect: Prospect, card: Card) -> float:
        """The points in the trick that this card takes, on average where it takes one."""
        taken = sum(
            (t.cards * (t.best == self.pack.bit[card]) for t in prospect.tricks), 0 * prospect.ours
        )
        return float(self.pack.points(taken).sum() / max(1, (taken != 0).sum()))

    def trumped(self, prospect: Prospect, card: Card) -> Flags:
        """Whether the other side trumps the trick that this plain card falls in."""
        trumps, tricks = self.pack.trumps, prospect.tricks[self.now :]
        ruffed = sum((t.cards * is_ruffed(t, trumps) for t in tricks), 0 * prospect.ours)
        return holds(ruffed & ~prospect.ours, self.pack.bit[card])

    def fat(self, cards: Iterable[Card]) -> list[Card]:
        """Their aces and tens, those that `best` gains most often first."""
        return sorted((c for c in cards if POINTS[c.rank] >= FAT), key=self.gained, reverse=True)

    def in_figures(self) -> Message:
        """What the two cards lead to, where no idea tells them apart."""
        assert self.view.contract is not None
        names = {"best": self.best, "other": self.other}
        good, bad = float(self.good.won.mean()), float(self.bad.won.mean())
        gap = round(self.points_gained)
        if self.view.contract.aim is Aim.MOST_POINTS and good - bad < CLEARLY / 2 and gap > 0:
            return Message("why.more_points", [self.best], gap=gap, **names)
        if good - bad < 0.01:
            return Message("why.pays_more", [self.best], **names)
        return Message("why.more_wins", [self.best], good=good, bad=bad, **names)

    def idea(self, name: str, wording: str = "", card: Card | None = None, **facts: object) -> Idea:
        """`card` is the ace or ten that it is about."""
        proof = (self.best, card) if card else (self.best,)
        why = Message(
            f"why.{wording or name}", proof, best=self.best, other=self.other, card=card, **facts
        )
        return Idea(name, why, self._layout(card))

    def _layout(self, card: Card | None) -> Layout | None:
        paid = self.good.pays > self.bad.pays
        rows = paid if paid.mean() > CLEARLY / 2 else self.gaps > 0
        if card:
            rows = rows & self.home(self.good, card) & ~self.home(self.bad, card)
        row = typical(self.gaps, rows)
        if row is None or self.gaps.mean() < 1:
            return None
        return Layout(hands_in(self.view, self.dealt, row), self._threat(row, card))

    def _threat(self, row: int, card: Card | None) -> Message:
        assert self.view.contract is not None
        aim = self.view.contract.aim
        names = {"best": self.best, "other": self.other}
        if aim is Aim.NO_TRICK:
            return Message(
                f"threat.bettel_{'own' if self.view.seat == self.view.declarer else 'against'}",
                **names,
            )
        points = {"good": int(self.good.points[row]), "bad": int(self.bad.points[row])}
        if aim is Aim.FEW_POINTS:
            return Message("threat.ramsch", **names, **points)
        end = Message("threat.points", **names, **points)
        lost = int(self.good.ours[row] & ~self.bad.ours[row]) & self.pack.fat
        if not (card := card or next(iter(self.fat(self.pack.cards(lost))), None)):
            return end
        trick = next(t for t in self.bad.tricks if t.cards[row] & self.pack.bit[card])
        taker, seat = self.pack.card[int(trick.best[row])], Seat(trick.winner[row])
        key = "threat.brings_home" if taker is card else "threat.takes"
        return Message(key, seat=seat, card=card, taker=taker, **names, **points)
