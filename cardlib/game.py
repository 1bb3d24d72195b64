"""What all games share: a state is one deal, a view is what one seat knows of it."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol, Self, TypeVar

from cardlib.cards import PACK, Card, Cards, Drawable, Hand, distinct, parse
from cardlib.message import BadInput, Message, Seat, quoted

# A hand as one seat sees it: None stands for a card that it cannot see.
SeenHand = tuple[Card | None, ...]
# A score sheet: what was played, and each seat's score for it.
Rows = tuple[tuple[Message, tuple[int, ...]], ...]
_Result = TypeVar("_Result")


class IllegalMove(BadInput):
    """A well-formed move that the rules forbid. `reason` names the rule and its proof."""


@dataclass(frozen=True)
class Item:
    """One line of a result: its cause, and what it is worth."""

    reason: Message
    value: int


class Result(Protocol):
    @property
    def scores(self) -> tuple[int, ...]: ...


class View(Protocol):
    """All that one seat may know. It holds no reference to the state."""

    @property
    def seat(self) -> int: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def hands(self) -> tuple[SeenHand, ...]: ...

    def legal_moves(self) -> tuple[Any, ...]:
        """This seat's moves; none while another seat is to act."""

    def objection(self, move: Any) -> Message | None:
        """Why this seat may not make the move now, or None if it may."""


class State(Protocol):
    """One deal. It never changes: `play` returns the next state."""

    @property
    def to_act(self) -> int | None: ...

    def legal_moves(self) -> tuple[Any, ...]: ...
    def play(self, move: Any) -> Self: ...
    def view(self, seat: int) -> View: ...
    def result(self) -> Result | None: ...


class SeatView(Drawable):
    """What the views of all games have in common."""

    seat: int
    hands: tuple[SeenHand, ...]

    @property
    def hand(self) -> Hand:
        """The seat's own cards, as far as it may see them."""
        return Hand(card for card in self.hands[self.seat] if card)


def as_seen(
    hands: Sequence[Sequence[Card]], visible: Container[int], arrange: Callable[[Any], Hand] = Hand
) -> tuple[SeenHand, ...]:
    """The hands of the visible seats, and of the others only their sizes."""
    return tuple(arrange(h) if s in visible else (None,) * len(h) for s, h in enumerate(hands))


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(48)


def shuffled(seed: int | str | None) -> list[Card]:
    cards = list(PACK)
    random.Random(seed).shuffle(cards)
    return cards


def deal_packets(cards: Sequence[Card], first: int, packet: int = 4) -> tuple[Hand, ...]:
    """Four hands, dealt in packets clockwise from the seat `first`."""
    hands: list[list[Card]] = [[], [], [], []]
    for turn, start in enumerate(range(0, len(cards), packet), first):
        hands[turn % 4] += cards[start : start + packet]
    return tuple(Hand(hand) for hand in hands)


def parse_hands(hands: Iterable[Cards]) -> tuple[Hand, ...]:
    """Like `parse` for each seat, but a refusal names the seat."""
    read = []
    for seat, hand in enumerate(hands):
        try:
            read.append(parse(hand))
        except BadInput as error:
            raise BadInput(Message("input.in_hand", number=seat, why=error.reason)) from None
    return tuple(read)


def read_hands(hands: Sequence[Cards], size: int | None) -> tuple[Hand, ...]:
    """Four hands of `size` cards (None: of any one size) with no card twice."""
    if isinstance(hands, str) or len(hands) != 4:
        raise BadInput(
            Message("input.four_hands", count=1 if isinstance(hands, str) else len(hands))
        )
    read = parse_hands(hands)
    size = size or len(read[0]) or 1
    for seat, hand in enumerate(read):
        if len(hand) != size:
            raise BadInput(Message("input.hand_size", number=seat, count=len(hand), size=size))
    distinct(card for hand in read for card in hand)
    return read


def check_number(name: str, value: object, low: int, high: int) -> None:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not low <= value.__index__() <= high
    ):
        raise BadInput(Message("input.range", name=name, text=quoted(value), low=low, high=high))


def turn_objection(seat: int, to_act: int | None) -> Message | None:
    if to_act is None:
        return Message("move.deal_over")
    return None if seat == to_act else Message("move.not_your_turn", seat=Seat(to_act))


def replaced(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])


def replay(
    start: Any, moves: Iterable[Any], read: Callable[[Any, Any], Any] = lambda _, move: move
) -> tuple[Any, ...]:
    """The state before each move, and the last one. A refusal names the move's number."""
    states = [start]
    for number, move in enumerate(moves, 1):
        try:
            states.append(states[-1].play(read(states[-1], move)))
        except BadInput as error:
            place = Message("walk.bad_move", number=number, move=quoted(move), why=error.reason)
            raise type(error)(place) from None
    return tuple(states)


def moves_between(states: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(next(m for m in a.legal_moves() if a.play(m) == b) for a, b in pairwise(states))


def split_moves(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]


def finished_result(result: _Result | None) -> _Result:
    if result is None:
        raise BadInput(Message("move.deal_not_over"))
    return result


def totals(rows: Rows, seats: int) -> tuple[int, ...]:
    return tuple(sum(scores[seat] for _, scores in rows) for seat in range(seats))


def best_seats(scores: Sequence[int], best: Callable[[Sequence[int]], int]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == best(scores))


def game_of(thing: object) -> str | None:
    """The name of the game that a state or view belongs to."""
    package = type(thing).__module__.split(".")
    return package[2] if package[:2] == ["cardlib", "games"] else None
