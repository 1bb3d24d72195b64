"""What a lone player can make sure of, however the unseen cards lie.

No deal is listed. A defender may play any unseen card after which some deal still fits, so one
search covers them all. A card is a bit, as in the open solver: the higher bit wins the trick.
Seats count from the player, who is 0.
"""

from __future__ import annotations

from collections.abc import Iterator

from cardlib.cards import Card
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.analysis.solver import OutOfWork, bits
from cardlib.games.schafkopf.contracts import POINTS, points

Barred = tuple[int, int, int]  # the cards that each defender cannot hold
# The cards left, who cannot hold which, the seat to act, and of the open trick: how many cards
# it has, the suit that it asks for, its best card, and that card's seat.
Moment = tuple[int, Barred, int, int, int, int, int]
Step = tuple[int, int, Moment]  # a card, its points, and the moment after it


def _each(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        cards ^= card
        yield card


def _fits(unseen: int, barred: Barred, room: list[int]) -> bool:
    """Hall's condition: no one or two hands are the only place for more cards than they hold."""
    left, middle, right = barred[0] & unseen, barred[1] & unseen, barred[2] & unseen
    return (
        not left & middle & right
        and (middle & right).bit_count() <= room[0]
        and (left & right).bit_count() <= room[1]
        and (left & middle).bit_count() <= room[2]
        and left.bit_count() <= room[1] + room[2]
        and middle.bit_count() <= room[0] + room[2]
        and right.bit_count() <= room[0] + room[1]
    )


class SureSearch:
    """From the view of a lone player. Values are card points, from the open trick on."""

    def __init__(self, view: View) -> None:
        order, trick, known = view.trick.ranking, view.trick, Deduction(view)
        self._bit = bit = bits(order)
        self._card = {bit[card]: card for card in bit}
        self._points = {bit[card]: POINTS[card.rank] for card in bit}
        suits = dict.fromkeys(order.suit_of.values(), 0)
        for card in bit:
            suits[order.suit_of[card]] |= bit[card]
        self._suit = {bit[card]: suits[order.suit_of[card]] for card in bit}
        self._trumps = sum(bit[card] for card in order.trumps)
        self._own = sum(bit[card] for card in view.hand)
        self._rest = points((*view.hand, *known.unseen, *trick.cards))
        self._pot = points(trick.cards)
        self._bounds: dict[tuple[int, Barred, int], tuple[int, int]] = {}
        self._known_steps: dict[Moment, list[Step]] = {}
        self.most_nodes = 1 << 62  # beyond them it raises `OutOfWork`

        def barred(seat: int) -> int:
            return sum(bit[card] for card, who in known.proofs if who == known.others[seat - 1])

        left, played = self._own + sum(bit[card] for card in known.unseen), len(trick.cards)
        led = best = winner = 0
        if played:
            led, best = self._suit[bit[trick.cards[0]]], bit[trick.best]
            winner = (trick.winner - view.seat) % 4
        seat = (trick.leader + played - view.seat) % 4
        self._start = (left, (barred(1), barred(2), barred(3)), seat, played, led, best, winner)

    @property
    def nodes(self) -> int:
        """The work done so far."""
        return len(self._known_steps)

    def value(self, card: Card | None = None) -> int:
        """Now, or after this card of the player's."""
        moment, pot = self._opening(card and self._lowest_alike(card))
        # From above: a layout that spoils a claim is found much sooner than a claim is proved.
        need = self._rest
        while need and (bound := self._bound(moment, pot, self._rest, need)) < need:
            need = bound
        return need

    def is_sure(self, card: Card, need: int) -> bool:
        """Whether this card of the player's brings at least so many points."""
        return self._bound(*self._opening(self._lowest_alike(card)), self._rest, need) >= need

    def worst_case(self, card: Card) -> list[Card]:
        """The cards after this one, where the player does their best and gets only what is sure."""
        (moment, pot), sure, rest = self._opening(card), self.value(card), self._rest
        line = []
        while moment[0]:
            left, barred, seat, played, _, _, winner = moment
            if played == 4:
                sure, rest, pot = sure if winner else sure - pot, rest - pot, 0
                seat, moment = winner, (left, barred, winner, 0, 0, 0, 0)
            need = sure + 1 if seat else sure
            bit, worth, moment = next(
                (bit, worth, after)
                for bit, worth, after in sorted(self._steps(moment), reverse=True)
                if (self._bound(after, pot + worth, rest, need) >= need) == (seat == 0)
            )
            pot += worth
            line.append(self._card[bit])
        return line

    def _lowest_alike(self, card: Card) -> Card:
        left, _, _, _, _, best, _ = self._start
        distinct = self._distinct(self._own, left | best)
        return self._card[max(each for each in distinct if each <= self._bit[card])]

    def _distinct(self, cards: int, in_play: int) -> list[int]:
        """Of two cards with equal points and none between them, the lower stands for both."""
        found, last = [], 0
        for card in _each(cards):
            touches = last & self._suit[card] and not in_play & card - 2 * last
            if not (touches and self._points[card] == self._points[last]):
                found.append(card)
            last = card
        return found

    def _opening(self, card: Card | None) -> tuple[Moment, int]:
        if card is None:
            return self._start, self._pot
        _, worth, moment = self._step(self._start, self._bit[card], self._start[1])
        return moment, self._pot + worth

    def _bound(self, moment: Moment, pot: int, rest: int, need: int) -> int:
        """Is the player sure of `need` of the rest? If so at least the result, else at most."""
        left, barred, _, played, _, _, winner = moment
        if played < 4:
            return self._best_bound(moment, pot, rest, need)
        taken, rest = 0 if winner else pot, rest - pot
        barred = (barred[0] & left, barred[1] & left, barred[2] & left)
        start = (left, barred, winner)
        low, high = self._bounds.get(start) or self._plain_bounds(left, winner, rest)
        if low < need - taken <= high:
            bound = self._best_bound((*start, 0, 0, 0, 0), 0, rest, need - taken)
            low, high = (bound, high) if bound >= need - taken else (low, bound)
        self._bounds[start] = low, high
        return taken + (low if low >= need - taken else high)

    def _best_bound(self, moment: Moment, pot: int, rest: int, need: int) -> int:
        ours = moment[2] == 0
        result = 0 if ours else rest
        steps = self._steps(moment)
        for place, (_, worth, after) in enumerate(steps):
            bound = self._bound(after, pot + worth, rest, need)
            if (bound >= need) == ours:
                steps.insert(0, steps.pop(place))  # it is likely to settle the next question too
                return bound
            if (bound > result) == ours:
                result = bound
        return result

    def _plain_bounds(self, left: int, leader: int, rest: int) -> tuple[int, int]:
        """What is plain without a search, at the start of a trick."""
        own, unseen = left & self._own, left & ~self._own
        if own.bit_count() == 1:
            if unseen & (self._suit[own] | self._trumps) > own:
                return 0, 0
            if leader == 0 or own & self._trumps:
                return rest, rest
        # A trump above all of the other side's brings its trick home, with three more cards.
        ours, theirs = (
            list(_each(cards & self._trumps & -(1 << other.bit_length())))
            for cards, other in ((own, unseen), (unseen, own))
        )
        cheapest = sorted(self._points[card] for card in _each(unseen))[: 3 * len(ours)]
        low = sum(cheapest) + sum(self._points[card] for card in ours)
        return low, rest - sum(self._points[card] for card in theirs)

    def _step(self, moment: Moment, card: int, barred: Barred) -> Step:
        left, _, seat, played, led, best, winner = moment
        led = led or self._suit[card]
        if card & (led | self._trumps) > best:
            best, winner = card, seat
        after = (left ^ card, barred, (seat + 1) % 4, played + 1, led, best, winner)
        return card, self._points[card], after

    def _steps(self, moment: Moment) -> list[Step]:
        """The likeliest to settle the matter come first. Their order never changes a value."""
        if (steps := self._known_steps.get(moment)) is not None:
            return steps
        if self.nodes > self.most_nodes:
            raise OutOfWork
        left, barred, seat, _, led, best, _ = moment
        if seat == 0:
            own = left & self._own
            cards = self._distinct(own & led or own, left | best)
            steps = [self._step(moment, card, barred) for card in reversed(cards)]
        else:
            steps = sorted(self._defences(moment), key=_promise)
        self._known_steps[moment] = steps
        return steps

    def _defences(self, moment: Moment) -> Iterator[Step]:
        left, barred, seat, played, led, best, _ = moment
        unseen, tricks_left = left & ~self._own, (left.bit_count() + played) // 4
        room = [tricks_left - ((seat - other) % 4 <= played) for other in (1, 2, 3)]
        shown_out = list(barred)
        shown_out[seat - 1] |= led
        free = unseen & ~barred[seat - 1]
        while free:
            suit = self._suit[free & -free]
            cards, free = free & suit, free & ~suit
            proved = barred if suit == led else (shown_out[0], shown_out[1], shown_out[2])
            if _fits(unseen ^ (cards & -cards), proved, room):
                for card in self._distinct(cards, left | best):
                    yield self._step(moment, card, proved)


def _promise(step: Step) -> int:
    """A defender tries rich cards on their own side's trick, and cheap ones on the player's."""
    _, worth, (_, _, _, _, _, _, winner) = step
    return -20 - worth if winner else worth
