"""The auction as it is spoken: who would play, then duels, then the last one names the contract."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.games.schafkopf.auction import PASS, RUFER, SIE, Bid, bids_in_use, unknown_bid
from cardlib.games.schafkopf.calls import HOLD, PLAY, YIELD, Said
from cardlib.games.schafkopf.contracts import Rules, hand_objection
from cardlib.message import Message, Seat


@dataclass(frozen=True, slots=True)
class Asking:
    """From forehand each seat says once whether it would play."""

    forehand: int
    spoken: int = 0
    willing: tuple[int, ...] = ()
    task = "would_play"

    @property
    def to_act(self) -> int:
        return (self.forehand + self.spoken) % 4

    def candidates(self) -> tuple[Said, ...]:
        return (PASS, PLAY)

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Said, ...]:
        return self.candidates()

    def objection(self, hand: tuple[Card, ...], move: object) -> Message | None:
        return None if move in self.candidates() else Message("spoken.only_whether")

    def after(self, move: object) -> Asking:
        willing = (*self.willing, self.to_act) if move == PLAY else self.willing
        return Asking(self.forehand, self.spoken + 1, willing)


@dataclass(frozen=True, slots=True)
class Duel:
    """The second of those left challenges the first. With one left, that one names its contract."""

    rules: Rules
    left: tuple[int, ...]  # in the order of speaking
    promised: Bid = PASS  # the highest kind named so far; the winner must play that at least
    challenged: bool = False  # and the first has yet to answer

    @property
    def task(self) -> str:
        if len(self.left) == 1:
            return "declare"
        return "answer" if self.challenged else "challenge"

    @property
    def to_act(self) -> int:
        return self.left[1] if self.task == "challenge" else self.left[0]

    def candidates(self) -> tuple[Said, ...]:
        if self.task == "answer":
            return (YIELD, HOLD)
        bids = tuple(bid for bid in bids_in_use(self.rules) if bid not in (PASS, SIE))
        return (YIELD, *bids) if self.task == "challenge" else bids

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Said, ...]:
        moves = (*self.candidates(), SIE)
        return tuple(move for move in moves if not self.objection(hand, move))

    def objection(self, hand: tuple[Card, ...], move: object) -> Message | None:
        promised = self.promised.name
        if self.task == "answer":
            if move == HOLD and self.promised == SIE:
                return hand_objection(hand, "sie")
            return None if move in (HOLD, YIELD) else Message("spoken.hold_or_yield", bid=promised)
        if self.task == "challenge" and move == YIELD:
            return Message("spoken.promised_more") if self.promised == PASS else None
        if not isinstance(move, Bid) or move == PASS:
            return Message(f"spoken.{self.task}_now")
        if objection := unknown_bid(self.rules, move):
            return objection
        if self.task == "declare" and move.height < self.promised.height:
            return Message("spoken.promised", bid=move.name, promised=promised)
        if self.task == "challenge" and move == RUFER:
            return Message("spoken.promised_more")
        if self.task == "challenge" and move.height <= self.promised.height:
            return Message("spoken.not_higher", seat=Seat(self.left[0]), promised=promised)
        return hand_objection(hand, move.kind)

    def after(self, move: Said) -> Duel:
        if isinstance(move, Bid):
            return replace(self, promised=move, challenged=True)
        if move == HOLD:
            return replace(self, challenged=False)
        left = tuple(seat for seat in self.left if seat != self.to_act)
        return replace(self, left=left, challenged=False)
