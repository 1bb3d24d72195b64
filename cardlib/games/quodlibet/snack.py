"""Snack: build a row of each suit outwards from its Jack, and get rid of your cards."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from cardlib.cards import BY_CODE, RANKS, Card, parse_card
from cardlib.game import (
    BaseState,
    IllegalMove,
    Move,
    SeatView,
    SeenHand,
    as_seen,
    replaced,
    turn_objection,
)
from cardlib.games.quodlibet.contracts import RANKING, Penalty, Result, Rules
from cardlib.message import Message, Seat, Suit
from cardlib.text.names import Names

JACK = RANKS.index("U")
PILES = (3, 3, 3, 3, 3, 1)  # in the order of drawing
STAGE_PRICES = (10, 20, 30)  # a card, when the first, second and third player goes out


@dataclass(frozen=True)
class NoCard:
    """A turn without a card to play: "draw" or "pass"."""

    action: str

    def __str__(self) -> str:
        return self.action

    @property
    def name(self) -> Message:
        return Message(f"snack.{self.action}")


DRAW, PASS = NoCard("draw"), NoCard("pass")
SnackMove = Card | NoCard
_NO_CARD = Names(
    [(move, move.name) for move in (DRAW, PASS)],
    {DRAW: "take, take pile, draw a pile, pile, ziehen, nehmen, Päckchen", PASS: "passe, weiter"},
)


def read_move(move: Move | str) -> SnackMove:
    text = str(move)
    return BY_CODE.get(text) or _NO_CARD.find(text) or parse_card(text)


def comes_after(card: Card) -> Card | None:
    """The card that must lie in the row before this one can: its neighbour towards the Jack."""
    place = RANKS.index(card.rank)
    return None if place == JACK else Card(card.suit + RANKS[place + (1 if place < JACK else -1)])


def fitting(hand: Sequence[Card], laid: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(card for card in hand if comes_after(card) in (None, *laid))


def moves(hand: Sequence[Card], laid: Sequence[Card], piles_left: int) -> tuple[SnackMove, ...]:
    return fitting(hand, laid) or (DRAW if piles_left else PASS,)


@dataclass(frozen=True, repr=False)
class SnackState(BaseState["SnackView"]):
    """A deal of Snack. It never changes: `play` gives the next state."""

    rules: Rules
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    piles: tuple[tuple[Card, ...], ...]  # undrawn
    to_act: int | None
    laid: tuple[Card, ...] = ()
    gone_out: tuple[int, ...] = ()
    items: tuple[Penalty, ...] = ()
    history: tuple[Move, ...] = field(default=(), compare=False)
    origin: SnackState | None = None  # before the first card
    contract = "snack"
    game = "quodlibet"

    def legal_moves(self) -> tuple[SnackMove, ...]:
        return (
            ()
            if self.to_act is None
            else moves(self.hands[self.to_act], self.laid, len(self.piles))
        )

    def play(self, move: Move | str) -> SnackState:
        move, seat = read_move(move), self.to_act or 0
        if objection := self.view(seat).objection(move):
            raise IllegalMove(objection)
        after = self._after(seat, move)
        return replace(after, history=(*self.history, move), origin=self.origin or self)

    def _after(self, seat: int, move: SnackMove) -> SnackState:
        if isinstance(move, Card):
            return self._lay(seat, (move,))._next_turn(seat)
        if move == PASS:
            return self._next_turn(seat)
        pile = self.piles[0]
        drawn = replace(
            self, hands=replaced(self.hands, seat, (*self.hands[seat], *pile)), piles=self.piles[1:]
        )
        if jacks := tuple(card for card in pile if card.rank == "U"):
            return drawn._lay(seat, jacks)._next_turn(seat)
        stuck = not fitting(drawn.hands[seat], self.laid)
        return drawn._next_turn(seat) if stuck and self.rules.one_pile else drawn

    def _lay(self, seat: int, cards: tuple[Card, ...]) -> SnackState:
        hand = tuple(card for card in self.hands[seat] if card not in cards)
        state = replace(self, hands=replaced(self.hands, seat, hand), laid=self.laid + cards)
        return state if hand else state._goes_out(seat)

    def _goes_out(self, seat: int) -> SnackState:
        stage, hands, piles = len(self.gone_out), self.hands, self.piles
        cause = f"penalty.stage_{stage + 1}"
        if stage == 2 and piles:
            cause = "penalty.stage_3_with_piles"
            rest = tuple(card for pile in piles for card in pile)
            hands, piles = tuple(hand and hand + rest for hand in hands), ()
        price = STAGE_PRICES[stage]
        charged = tuple(
            Penalty(
                other,
                Message(cause, out=Seat(seat), count=len(hand)),
                price * len(hand),
            )
            for other, hand in enumerate(hands)
            if hand
        )
        return replace(
            self,
            hands=hands,
            piles=piles,
            gone_out=(*self.gone_out, seat),
            items=self.items + charged,
        )

    def _next_turn(self, seat: int) -> SnackState:
        if len(self.gone_out) == 3:
            return replace(self, to_act=None)
        return replace(
            self, to_act=next(s % 4 for s in range(seat + 1, seat + 4) if self.hands[s % 4])
        )

    def _view(self, seat: int, visible: Container[int]) -> SnackView:
        hands = as_seen(self.hands, visible, RANKING.sort)
        sizes = tuple(map(len, self.piles))
        return SnackView(
            seat,
            self.rules,
            self.dealer,
            hands,
            sizes,
            self.to_act,
            self.laid,
            self.gone_out,
            Result(self.items),
        )

    def result(self) -> Result | None:
        return Result(self.items) if self.to_act is None else None

    def __repr__(self) -> str:
        return f"<Quodlibet: snack, {len(self.laid)} cards laid, to act: {self.to_act}>"


@dataclass(frozen=True)
class SnackView(SeatView):
    """What one `seat` knows in Snack: its `hand`, the cards `laid` and the sizes of the `piles`."""

    seat: int
    rules: Rules
    dealer: int
    hands: tuple[SeenHand, ...]
    piles: tuple[int, ...]  # their sizes
    to_act: int | None
    laid: tuple[Card, ...]
    gone_out: tuple[int, ...]
    so_far: Result
    contract = "snack"
    game = "quodlibet"

    def legal_moves(self) -> tuple[SnackMove, ...]:
        return moves(self.hand, self.laid, len(self.piles)) if self.to_act == self.seat else ()

    def objection(self, move: Move | str) -> Message | None:
        move = read_move(move)
        if objection := turn_objection(self.seat, self.to_act):
            return objection
        if move in self.legal_moves():
            return None
        if isinstance(move, Card):
            if move not in self.hand:
                return Message("move.not_held", card=move)
            key = "snack.gap" if Card(move.suit + "U") in self.laid else "snack.no_row"
            return Message(key, card=move, needed=comes_after(move), suit=Suit(move.suit))
        if cards := fitting(self.hand, self.laid):
            return Message("snack.must_play", cards, cards=cards)
        return Message("snack.must_draw" if self.piles else "snack.no_piles")
