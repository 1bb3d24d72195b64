"""A deal of one of the eleven trick contracts."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field

from cardlib.cards import BY_CODE, Card, parse_card
from cardlib.game import BaseState, IllegalMove, Move, SeatView, SeenHand, as_seen, turn_objection
from cardlib.game.tricks import Trick, lay_card
from cardlib.games.quodlibet.contracts import NAMES, RANKING, Result, Rules, penalties
from cardlib.message import Message, check_number
from cardlib.text.names import Names

BLIND, OPEN = "open_trousers", "good_hunting"


@dataclass(frozen=True)
class Blind:
    """An unseen card, by its place from 1 in the hand as it now is."""

    place: int

    def __str__(self) -> str:
        return f"#{self.place}"

    @property
    def name(self) -> Message:
        return Message("blind.card", place=self.place)


_PLACES = Names([(Blind(1), Blind(1).name)])
_BY_CODE: dict[str, Card | Blind] = {**BY_CODE, **{f"#{n}": Blind(n) for n in range(1, 9)}}


def read_move(move: Move | str) -> Card | Blind:
    if isinstance(move, Card | Blind):
        return move
    if known := _BY_CODE.get(str(move)):
        return known
    blind, place = _PLACES.find_numbered(str(move))
    return Blind(place) if blind else parse_card(str(move))


def allowed(contract: str, hand: tuple[Card, ...], trick: Trick) -> tuple[Card, ...]:
    if contract == BLIND or not trick.cards:
        return hand
    return RANKING.in_suit(hand, trick.cards[0].suit) or hand


def card_objection(
    contract: str, hand: tuple[Card, ...], trick: Trick, card: Card
) -> Message | None:
    if card not in hand:
        return Message("move.not_held", card=card)
    cards = allowed(contract, hand, trick)
    return None if card in cards else RANKING.why_follow(card, trick.cards[0], cards)


@dataclass(frozen=True, repr=False)
class TrickState(BaseState["TrickView"]):
    """A deal of Quodlibet that is played in tricks. It never changes: `play` gives the next."""

    contract: str
    rules: Rules
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    tricks: tuple[Trick, ...]
    trick: Trick
    to_act: int | None
    first_trick: int = 1  # later in an ending
    history: tuple[Move, ...] = field(default=(), compare=False)
    game = "quodlibet"

    def legal_moves(self) -> tuple[Card | Blind, ...]:
        if self.to_act is None:
            return ()
        hand = self.hands[self.to_act]
        return _places(hand) if self.contract == BLIND else allowed(self.contract, hand, self.trick)

    def play(self, move: Move | str) -> TrickState:
        seat = self.to_act or 0
        if move not in self.legal_moves() and (objection := self.view(seat).objection(move)):
            raise IllegalMove(objection)
        move = read_move(move)
        card = self.hands[seat][move.place - 1] if isinstance(move, Blind) else move
        after = lay_card(self.hands, self.tricks, self.trick, card)
        history = (*self.history, move)
        return TrickState(self.contract, self.rules, self.dealer, *after, self.first_trick, history)

    def view(self, seat: int) -> TrickView:
        check_number("seat", seat, 0, 3)
        return self._view(seat, {0, 1, 2, 3} - {seat} if self.contract == BLIND else [seat])

    def _view(self, seat: int, visible: Container[int]) -> TrickView:
        hands = as_seen(self.hands, range(4) if self.contract == OPEN else visible, RANKING.sort)
        return TrickView(
            seat,
            self.contract,
            self.rules,
            self.dealer,
            hands,
            self.tricks,
            self.trick,
            self.to_act,
            self.first_trick,
        )

    def result(self) -> Result | None:
        return self.view(0).so_far if self.to_act is None else None

    def __repr__(self) -> str:
        return (
            f"<Quodlibet: {self.contract}, {len(self.tricks)} tricks played, to act: {self.to_act}>"
        )


def _places(hand: SeenHand) -> tuple[Blind, ...]:
    return tuple(Blind(place) for place in range(1, len(hand) + 1))


@dataclass(frozen=True)
class TrickView(SeatView):
    """What one `seat` knows: its `hand`, the `contract`, the `tricks` and the open `trick`."""

    seat: int
    contract: str
    rules: Rules
    dealer: int
    hands: tuple[SeenHand, ...]
    tricks: tuple[Trick, ...]
    trick: Trick
    to_act: int | None
    first_trick: int
    game = "quodlibet"

    @property
    def number(self) -> int:
        """Of the open trick."""
        return self.first_trick + len(self.tricks)

    @property
    def so_far(self) -> Result:
        """The penalties of the finished tricks."""
        return penalties(self.contract, self.tricks, self.rules, self.first_trick)

    def legal_moves(self) -> tuple[Card | Blind, ...]:
        if self.to_act != self.seat:
            return ()
        if self.contract == BLIND:
            return _places(self.hands[self.seat])
        return allowed(self.contract, self.hand, self.trick)

    def objection(self, move: Move | str) -> Message | None:
        if str(move) not in _BY_CODE and NAMES.find(str(move)):
            return Message("choice.over")
        move = read_move(move)
        if objection := turn_objection(self.seat, self.to_act):
            return objection
        if self.contract == BLIND:
            # The same words for every named card: a refusal must not say where one lies.
            held = len(self.hands[self.seat])
            return None if move in self.legal_moves() else Message("blind.by_place", count=held)
        if isinstance(move, Blind):
            return Message("blind.by_name")
        return card_objection(self.contract, self.hand, self.trick, move)
