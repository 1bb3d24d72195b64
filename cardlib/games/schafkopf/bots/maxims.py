"""Card play by the beginner's maxims."""

from __future__ import annotations

import random
from collections.abc import Iterable

from cardlib.cards import Card
from cardlib.game import Choice
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.message import Message

FAT = 10  # aces and tens


def choose(view: View) -> Choice:
    seat = Counting(view)
    if len(seat.legal) == 1:
        card, maxim = seat.legal[0], "forced"
    else:
        card, maxim = seat.follow() if view.trick.cards else seat.lead()
    return Choice(card, Message(f"maxim.{maxim}", [card]))


def grab(view: View, rng: random.Random) -> Choice:
    """A beginner takes any trick that can be taken, whoever is winning it."""
    seat = Counting(view)
    if not view.trick.cards:
        return Choice(rng.choice(seat.legal), Message("maxim.any_lead"))
    if winners := seat.winners():
        return Choice(seat.strongest(winners), Message("maxim.grab"))
    return Choice(seat.cheapest(seat.legal), Message("maxim.cheap"))


class Counting:
    """What one seat has counted, and what the maxims make of it."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.order = order = view.trick.ranking
        self.hand = view.hand
        self.legal = [move for move in view.legal_moves() if isinstance(move, Card)]
        played = {card for trick in (*view.tricks, view.trick) for card in trick.cards}
        self.unseen = [card for card in order.deck if card not in played and card not in self.hand]
        self.trumps_out = order.in_suit(self.unseen, TRUMPS)
        self.suits_led = {order.suit_of[trick.cards[0]] for trick in view.tricks}

    def is_top(self, card: Card) -> bool:
        rivals = self.order.in_suit(self.unseen, self.order.suit_of[card])
        return not any(self.order.beats(rival, card) for rival in rivals)

    def are_equals(self, card: Card, other: Card) -> bool:
        """Of one suit and about the same points, with no card in play between them."""
        suit = self.order.suit_of[card]
        rivals = self.order.in_suit((*self.unseen, *self.view.trick.cards), suit)
        between = any(self.order.beats(r, card) != self.order.beats(r, other) for r in rivals)
        alike = abs(POINTS[card.rank] - POINTS[other.rank]) <= 1
        return suit == self.order.suit_of[other] and alike and not between

    def length(self, card: Card) -> int:
        return len(self.order.in_suit(self.hand, self.order.suit_of[card]))

    def strongest(self, cards: Iterable[Card]) -> Card:
        return max(cards, key=self.order.strength.__getitem__)

    def weakest(self, cards: Iterable[Card]) -> Card:
        return min(cards, key=self.order.strength.__getitem__)

    def cheapest(self, cards: Iterable[Card]) -> Card:
        def cost(card: Card) -> tuple[int, int, int]:
            keep = self.order.is_trump(card) * (5 + 3 * (card.rank == "O") + 9 * self.is_top(card))
            return POINTS[card.rank] + keep, self.length(card), self.order.strength[card]

        return min(cards, key=cost)

    def winners(self) -> list[Card]:
        return [card for card in self.legal if self.order.beats(card, self.view.trick.best)]

    def lead(self) -> tuple[Card, str]:
        view = self.view
        assert view.declarer is not None
        trumps = self.order.in_suit(self.legal, TRUMPS)
        plain = [card for card in self.legal if card not in trumps]
        ace = view.bound_ace
        if view.is_ally(view.declarer):
            if trumps and self.trumps_out:
                top = self.strongest(trumps)
                if self.is_top(top) or (view.seat != view.declarer and POINTS[top.rank] < FAT):
                    return top, "draw_trumps"
                thin = [card for card in trumps if POINTS[card.rank] < FAT]
                return self.weakest(thin or trumps), "draw_trumps"
        elif ace and (called := self.order.in_suit(plain, ace.suit)):
            return self.cheapest(called), "search"
        if ace and (others := [card for card in plain if card.suit != ace.suit]):
            plain = others
        fresh = [c for c in plain if c.suit not in self.suits_led or not self.trumps_out]
        if tops := [card for card in fresh if self.is_top(card)]:
            return min(tops, key=self.length), "cash"
        if not plain:
            top = self.strongest(trumps)
            return top if self.is_top(top) else self.cheapest(trumps), "only_trumps"
        return self._low_lead(plain)

    def _low_lead(self, plain: list[Card]) -> tuple[Card, str]:
        view = self.view
        lone = view.contract and view.contract.side_size == 1
        low = [card for card in plain if POINTS[card.rank] < FAT] or plain
        if lone and view.declarer == (view.seat + 1) % 4:
            return max(low, key=lambda c: (self.length(c), -POINTS[c.rank])), "long_suit"
        maxim = "short_suit" if lone and view.declarer == (view.seat - 1) % 4 else "low_lead"
        return min(low, key=lambda c: (self.length(c), POINTS[c.rank])), maxim

    def holds(self, card: Card) -> bool:
        """Whether this card, winning now, will very likely keep the trick."""
        trick = self.view.trick
        behind = [(trick.leader + place) % 4 for place in range(len(trick.cards) + 1, 4)]
        if all(self.view.is_ally(seat) for seat in behind):
            return True
        led = self.order.suit_of[trick.cards[0]]
        still_out = len(self.order.in_suit(self.unseen, led))
        others_follow = led not in self.suits_led and still_out >= len(behind)
        if self.order.is_trump(card):
            return self.is_top(card) or (led != TRUMPS and others_follow)
        return self.is_top(card) and (others_follow or not self.trumps_out)

    def follow(self) -> tuple[Card, str]:
        trick = self.view.trick
        ours = self.view.is_ally(trick.winner)
        if ours and self.holds(trick.best):
            return self._smear()
        winners = self.winners()
        if not winners:
            return self.cheapest(self.legal), "cheap_ours" if ours else "cheap"
        if sure := [card for card in winners if self.holds(card)]:
            return self._take(sure)
        thin = [card for card in winners if POINTS[card.rank] < FAT]
        if thin and not ours:
            if points(trick.cards) >= FAT:
                return self.strongest(thin), "fight"
            return self.weakest(thin), "try_cheaply"
        return self.cheapest(self.legal), "unsure"

    def _smear(self) -> tuple[Card, str]:
        is_trump = self.order.is_trump
        spare = [card for card in self.legal if not (is_trump(card) and card.rank in "OU")]
        if not spare:
            return self.weakest(self.legal), "cheap_ours"
        card = max(spare, key=lambda c: POINTS[c.rank] - 8 * is_trump(c) - 2 * self.is_top(c))
        return card, "smear" if POINTS[card.rank] else "cheap_ours"

    def _take(self, sure: list[Card]) -> tuple[Card, str]:
        if fat := [card for card in sure if POINTS[card.rank] >= FAT]:
            return self.weakest(fat), "bring_home"
        card = self.weakest(sure)
        spare = [c for c in self.legal if not self.order.is_trump(c) and POINTS[c.rank] == 0]
        if self.order.is_trump(card) and spare and points(self.view.trick.cards) < 3:
            return self.cheapest(spare), "save_trump"
        return card, "overtake"
