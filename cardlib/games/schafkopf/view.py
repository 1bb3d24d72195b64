"""What one seat knows of a hand."""

from __future__ import annotations

from dataclasses import dataclass

from cardlib.cards import Card
from cardlib.game import SPECTATOR, Move, SeatView, SeenHand, turn_objection
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf.auction import Auction
from cardlib.games.schafkopf.calls import KONTRA, RE, Call, OwnMove, Said, read_any_move
from cardlib.games.schafkopf.contracts import Contract, Rules
from cardlib.games.schafkopf.doubling import NO_DOUBLINGS, Doublings
from cardlib.games.schafkopf.duties import card_objection, duty
from cardlib.games.schafkopf.hochzeit import Couple
from cardlib.games.schafkopf.terms import Phase, Talk
from cardlib.message import Message


@dataclass(frozen=True)
class View(SeatView):
    """One seat's own cards and everything that happened in the open.

    It has the `seat`, its `hand`, the `contract` or None, the finished `tricks` and the open
    `trick`.
    """

    seat: int
    to_act: int | None
    hands: tuple[SeenHand, ...]
    auction: Auction
    contract: Contract | None
    tricks: tuple[Trick, ...]
    trick: Trick
    bound_ace: Card | None
    talk: Talk | None = None
    said: tuple[tuple[int, Said], ...] = ()
    doublings: Doublings = NO_DOUBLINGS
    couple: Couple | None = None
    stock: int = 0
    game = "schafkopf"

    @property
    def rules(self) -> Rules:
        """Those of its table."""
        return self.auction.rules

    @property
    def phase(self) -> Phase:
        """Until there is a contract."""
        return self.talk or self.auction

    @property
    def declarer(self) -> int | None:
        """The seat that chose the contract, once there is one."""
        return self.auction.winner if self.contract else None

    @property
    def partner(self) -> int | None:
        """The declarer's partner, once this seat can know it."""
        if self.couple:
            return self.couple.partner
        ace = self.contract.called_ace if self.contract else None
        if ace is None:
            return None
        if ace in self.hand:
            return self.seat
        for trick in (*self.tricks, self.trick):
            if ace in trick.cards:
                return trick.seat_of(ace)
            if len(trick.cards) == 4 and trick.ranking.suit_of[trick.cards[0]] == ace.suit:
                return trick.leader
        if self.doublings.re not in (None, self.declarer):
            return self.doublings.re
        others = {0, 1, 2, 3} - {self.declarer, self.seat, self.doublings.kontra}
        return others.pop() if len(others) == 1 else None

    def is_ally(self, seat: int) -> bool | None:
        """Whether that `seat` is on this seat's side; None while it cannot be known."""
        if seat == self.seat:
            return True
        if self.contract is None or self.seat == SPECTATOR:
            return None
        if not self.contract.side_size:
            return False
        side = (self.declarer, self.partner)
        if self.contract.called_ace and self.partner is None:
            if seat == self.declarer or (
                self.seat == self.declarer and seat == self.doublings.kontra
            ):
                return False
            return None
        return (seat in side) == (self.seat in side)

    def doubles(self) -> tuple[Call, ...]:
        """Kontra or Re, if this seat may say it before its card."""
        if not self.rules.kontra:
            return ()
        return tuple(call for call in (KONTRA, RE) if not self._doubling_objection(call))

    def _doubling_objection(self, call: Call) -> Message | None:
        if not self.rules.kontra:
            return Message("auction.not_in_use", bid=call.name)
        if self.declarer is None:
            return Message("double.not_in_ramsch")
        declaring = self.seat in (self.declarer, self.partner)
        tricks_over, forehand = len(self.tricks), self.auction.forehand
        return self.doublings.objection(call, self.seat, declaring, tricks_over, forehand)

    def legal_moves(self) -> tuple[OwnMove, ...]:
        if self.to_act != self.seat:
            return ()
        if self.contract is None:
            return self.phase.legal_moves(self.hand)
        return (*duty(self.hand, self.trick, self.bound_ace)[1], *self.doubles())

    def objection(self, move: Move | str) -> Message | None:
        move = read_any_move(move, None if self.contract else self.auction)
        if objection := turn_objection(self.seat, self.to_act):
            return objection
        if self.contract is None:
            return self.phase.objection(self.hand, move)
        if isinstance(move, Card):
            return card_objection(self.hand, self.trick, self.bound_ace, move)
        if isinstance(move, Call) and move in (KONTRA, RE):
            return self._doubling_objection(move)
        return Message("auction.over")
