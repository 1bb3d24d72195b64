"""Best play after the right card, beside best play after a wrong one."""

from __future__ import annotations

from dataclasses import dataclass

from cardlib.cards import Card
from cardlib.game.tricks import Ranking, Trick
from cardlib.games.schafkopf import State

Line = tuple[Trick, ...]  # from the open trick to the last


def trick_with(card: Card, line: Line) -> Trick:
    return next(trick for trick in line if card in trick.cards)


def wins(card: Card, line: Line) -> bool:
    return trick_with(card, line).best == card


def trumped(trick: Trick) -> bool:
    return trick.ranking.is_trump(trick.best) and not trick.ranking.is_trump(trick.cards[0])


@dataclass(frozen=True)
class Lines:
    before: State  # with the learner to act
    seat: int
    allies: tuple[int, ...]
    right: Card
    wrong: Card
    good: Line
    bad: Line

    @property
    def order(self) -> Ranking:
        return self.before.trick.ranking

    @property
    def leading(self) -> bool:
        return not self.before.trick.cards

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.before.hands[self.seat]

    def ours(self, trick: Trick) -> bool:
        return trick.winner in self.allies

    def partners(self, trick: Trick) -> bool:
        return self.ours(trick) and trick.winner != self.seat

    def their_cards(self, trick: Trick) -> list[Card]:
        return [card for card in trick.cards if trick.seat_of(card) not in self.allies]

    def gained(self, card: Card) -> bool:
        """Whether it ends with the learner's side after the right card, and only then."""
        return self.ours(trick_with(card, self.good)) and not self.ours(trick_with(card, self.bad))

    def promoted(self) -> list[Card]:
        """The learner's cards that take a trick after the right card, and only then."""
        return [card for card in self.hand if wins(card, self.good) and not wins(card, self.bad)]
