"""Trick-taking for four seats: ranking, following suit, and who wins and why."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cardlib.cards import DECK, SUITS, Card, Drawable, Hand
from cardlib.message import Message, Rank, Seat, Suit

TRUMPS = "T"  # trumps form a suit of their own


@dataclass(frozen=True)
class Ranking:
    """Which suit each card belongs to in play, and how strong it is there."""

    plain: str  # the ranks of a plain suit, highest first
    trumps: tuple[Card, ...] = ()  # highest first
    deck: tuple[Card, ...] = field(default=DECK, repr=False, compare=False)  # the cards in play
    suit_of: dict[Card, str] = field(init=False, repr=False, compare=False)
    strength: dict[Card, int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        suit_of = {card: TRUMPS if card in self.trumps else card.suit for card in DECK}
        strength = {card: 7 - self.plain.index(card.rank) for card in DECK}
        strength.update({card: 40 - place for place, card in enumerate(self.trumps)})
        object.__setattr__(self, "suit_of", suit_of)
        object.__setattr__(self, "strength", strength)

    def is_trump(self, card: Card) -> bool:
        """Whether the `card` is a trump."""
        return self.suit_of[card] == TRUMPS

    def in_suit(self, cards: Iterable[Card], suit: str) -> tuple[Card, ...]:
        found, suit_of = [], self.suit_of
        for card in cards:  # every turn comes this way, and in 3.11 a comprehension costs a call
            if suit_of[card] == suit:
                found.append(card)
        return tuple(found)

    def sort(self, cards: Iterable[Card]) -> Hand:
        """The `cards` with trumps first, then suit by suit, each from the top."""
        return Hand(sorted(cards, key=self._places.__getitem__))

    @cached_property
    def _places(self) -> dict[Card, tuple[int, int]]:
        order = TRUMPS + SUITS
        return {card: (order.index(self.suit_of[card]), -self.strength[card]) for card in DECK}

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes over a trick that `best` is winning."""
        suit = self.suit_of[card]
        if suit == self.suit_of[best]:
            return self.strength[card] > self.strength[best]
        return suit == TRUMPS

    def best(self, cards: Sequence[Card]) -> Card:
        """The strongest of the led suit and the trumps: any trump is stronger than a plain card."""
        best, suit_of, strength = cards[0], self.suit_of, self.strength
        for card in cards:
            if strength[card] > strength[best] and suit_of[card] in (suit_of[best], TRUMPS):
                best = card
        return best

    def suit_name(self, card: Card) -> Message:
        """What a lead of this card asks for."""
        if self.is_trump(card):
            return Message("trick.trumps")
        return Message("trick.suit", suit=Suit(card.suit))

    def why_higher(self, high: Card, low: Card) -> Message:
        """Why `high` beats `low`: by being a trump, or within their common suit."""
        if self.suit_of[high] != self.suit_of[low]:
            key = "trump_over_plain"
        elif high.rank == low.rank:
            key = "suit_order"
        elif not self.is_trump(high) or not self._trump_by_rank(high):
            key = "ten_is_high" if high.rank == "X" and low.rank in "KOU" else "rank_order"
        else:
            key = "rank_over_rank" if self._trump_by_rank(low) else "rank_over_suit"
        return Message(
            f"higher.{key}",
            (high, low),
            high=high,
            low=low,
            upper=Rank(high.rank),
            lower=Rank(low.rank),
            suit=Suit(low.suit),
        )

    def _trump_by_rank(self, card: Card) -> bool:
        return all(other in self.trumps for other in DECK if other.rank == card.rank)

    def why_follow(self, card: Card, led: Card, followers: tuple[Card, ...]) -> Message:
        """Why `card` may not be played while `followers` could follow the lead."""
        if self.is_trump(led):
            key = "follow.printed_lead" if card.suit == led.suit else "follow.trumps"
        else:
            key = "follow.printed_suit" if card.suit == led.suit else "follow.suit"
        held = self.sort(followers)
        return Message(key, (led, *held), card=card, led=led, suit=Suit(led.suit), held=held)


@dataclass(frozen=True, slots=True)
class Trick(Drawable):
    """Up to four `cards`, played clockwise from the `leader` under a `ranking`."""

    ranking: Ranking = field(repr=False)
    leader: int
    cards: tuple[Card, ...] = ()

    def seat_of(self, card: Card) -> int:
        """The seat that played the `card`."""
        return (self.leader + self.cards.index(card)) % 4

    def card_of(self, seat: int) -> Card | None:
        """The card that the `seat` has played, if it has."""
        place = (seat - self.leader) % 4
        return self.cards[place] if place < len(self.cards) else None

    @property
    def best(self) -> Card:
        """The card that takes the trick, or is taking it so far."""
        return self.ranking.best(self.cards)

    @property
    def winner(self) -> int:
        """The seat that takes the trick, or is taking it so far."""
        return (self.leader + self.cards.index(self.ranking.best(self.cards))) % 4

    @property
    def reason(self) -> Message:
        """Who wins, and why."""
        best = self.best
        if not self.ranking.is_trump(best):
            key = "trick.won_plain" if self.ranking.trumps else "trick.won_no_trumps"
        elif len(self.ranking.in_suit(self.cards, TRUMPS)) == 1:
            key = "trick.won_only_trump"
        else:
            key = "trick.won_trump"
        return Message(key, [best], seat=Seat(self.winner), card=best, suit=Suit(best.suit))

    def why_loses(self, card: Card) -> Message:
        """Why the `card` does not take the trick."""
        led = self.cards[0]
        if self.ranking.suit_of[card] in (TRUMPS, self.ranking.suit_of[led]):
            return self.ranking.why_higher(self.best, card)
        asked = self.ranking.suit_name(led)
        return Message("trick.off_suit", (led, card), card=card, led=led, asked=asked)


def lay_card(
    hands: tuple[tuple[Card, ...], ...], tricks: tuple[Trick, ...], trick: Trick, card: Card
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Trick, ...], Trick, int | None]:
    """Move a card to the trick. Returns the hands, finished tricks, open trick and next seat."""
    place = len(trick.cards)
    seat = (trick.leader + place) % 4
    hand = [*hands[seat]]
    hand.remove(card)
    rest = [*hands]
    rest[seat] = tuple(hand)
    trick = Trick(trick.ranking, trick.leader, (*trick.cards, card))
    if place < 3:
        return tuple(rest), tricks, trick, (seat + 1) % 4
    winner = trick.winner
    return (
        tuple(rest),
        (*tricks, trick),
        Trick(trick.ranking, winner),
        winner if rest[seat] else None,
    )
