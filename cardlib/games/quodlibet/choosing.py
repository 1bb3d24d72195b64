"""Before play: the dealer looks at eight cards and picks one of the round's contracts."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from cardlib.cards import Card, Hand, parse_card
from cardlib.game import BaseState, IllegalMove, Move, SeatView, SeenHand, as_seen, turn_objection
from cardlib.game.dealing import deal_packets
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.contracts import CONTRACTS, RANKING, ROUNDS, Rules, read_contract
from cardlib.games.quodlibet.snack import PILES, SnackState
from cardlib.games.quodlibet.trick_deal import BLIND, TrickState
from cardlib.message import BadInput, Message


@dataclass(frozen=True)
class Pick:
    contract: str

    def __str__(self) -> str:
        return self.contract

    @property
    def name(self) -> Message:
        return Message(f"contracts.{self.contract}")


def start_tricks(hands: tuple[Hand, ...], contract: str, dealer: int, rules: Rules) -> TrickState:
    leader = (dealer + 1) % 4
    return TrickState(
        contract, rules, dealer, hands, (), Trick(RANKING, leader), leader, 9 - len(hands[0])
    )


def start_snack(
    hands: tuple[Hand, ...], rest: Sequence[Card], dealer: int, rules: Rules
) -> SnackState:
    piles = tuple(tuple(rest[a:b]) for a, b in pairwise(accumulate(PILES, initial=0)))
    return SnackState(rules, dealer, hands, piles, (dealer + 1) % 4)


@dataclass(frozen=True, repr=False)
class ChoiceState(BaseState["ChoiceView"]):
    """A deal of Quodlibet before its dealer has chosen among the contracts that are `left`."""

    rules: Rules
    dealer: int
    hands: tuple[Hand, ...]
    left: tuple[str, ...]  # the round's unplayed contracts
    reshuffled: Hand  # the deck as it will lie if the cards are dealt afresh
    history = ()
    contract = None
    game = "quodlibet"

    @property
    def to_act(self) -> int:
        return self.dealer

    def legal_moves(self) -> tuple[Pick, ...]:
        return self.view(self.dealer).legal_moves()

    def play(self, move: Move | str) -> TrickState | SnackState:
        if objection := self.view(self.dealer).objection(move):
            raise IllegalMove(objection)
        contract, first = read_contract(str(move)), (self.dealer + 1) % 4
        chosen = (Pick(contract),)
        if contract == "snack":
            hands = deal_packets(self.reshuffled[:16], first)
            snack = start_snack(hands, self.reshuffled[16:], self.dealer, self.rules)
            return replace(snack, history=chosen)
        hands = deal_packets(self.reshuffled, first) if contract == BLIND else self.hands
        return replace(start_tricks(hands, contract, self.dealer, self.rules), history=chosen)

    def _view(self, seat: int, visible: Container[int]) -> ChoiceView:
        hands = as_seen(self.hands, visible, RANKING.sort)
        return ChoiceView(seat, self.rules, self.dealer, hands, self.left)

    def result(self) -> None:
        return None

    def __repr__(self) -> str:
        return f"<Quodlibet: seat {self.dealer} chooses from {', '.join(self.left)}>"


@dataclass(frozen=True)
class ChoiceView(SeatView):
    """What one `seat` knows before the dealer has chosen among the contracts that are `left`."""

    seat: int
    rules: Rules
    dealer: int
    hands: tuple[SeenHand, ...]
    left: tuple[str, ...]
    contract = None
    game = "quodlibet"

    @property
    def to_act(self) -> int:
        return self.dealer

    @property
    def round(self) -> int:
        """From 1 to 3."""
        return round_of(self.left[0])

    def legal_moves(self) -> tuple[Pick, ...]:
        return tuple(Pick(name) for name in self.left if not self.objection(name))

    def objection(self, move: Move | str) -> Message | None:
        if str(move) not in CONTRACTS and _is_card(move):
            return Message("choice.first")
        contract = read_contract(str(move))
        name = Pick(contract).name
        if objection := turn_objection(self.seat, self.dealer):
            return objection
        if contract == "snack" and self.left != ("snack",):
            return Message("choice.snack_last")
        if round_of(contract) != self.round:
            return Message("choice.other_round", name=name, its=round_of(contract), now=self.round)
        return None if contract in self.left else Message("choice.used_up", name=name)


def _is_card(move: object) -> bool:
    try:
        return bool(parse_card(str(move)))
    except BadInput:
        return False


def round_of(contract: str) -> int:
    return next(number for number, names in enumerate(ROUNDS, 1) if contract in names)
