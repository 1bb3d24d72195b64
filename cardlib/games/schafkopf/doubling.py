"""Legen after the first packet, and Kontra and Re once play begins. Each doubles every score."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.games.schafkopf.calls import KONTRA, LEGEN, RE, WAIT, Call
from cardlib.message import Message, Seat


@dataclass(frozen=True, slots=True)
class Legen:
    """From forehand each seat doubles or waits, seeing only its first packet."""

    forehand: int
    spoken: int = 0
    task = "legen"

    @property
    def to_act(self) -> int:
        return (self.forehand + self.spoken) % 4

    def candidates(self) -> tuple[Call, ...]:
        return (WAIT, LEGEN)

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Call, ...]:
        return self.candidates()

    def objection(self, hand: tuple[Card, ...], move: object) -> Message | None:
        return None if move in self.candidates() else Message("double.legen_now")


@dataclass(frozen=True, slots=True)
class Doublings:
    """Who has doubled."""

    legen: tuple[int, ...] = ()
    kontra: int | None = None
    re: int | None = None

    @property
    def reasons(self) -> list[Message]:
        said = [*((seat, LEGEN) for seat in self.legen), (self.kontra, KONTRA), (self.re, RE)]
        return [Message(f"double.by_{call}", seat=Seat(s)) for s, call in said if s is not None]

    def after(self, seat: int, call: Call) -> Doublings:
        if call == LEGEN:
            return replace(self, legen=(*self.legen, seat))
        return replace(self, kontra=seat) if call == KONTRA else replace(self, re=seat)

    def trick_for_re(self, seat: int, forehand: int) -> int:
        """How many tricks are over at this seat's first turn after the Kontra."""
        assert self.kontra is not None
        has_played = (seat - forehand) % 4 < (self.kontra - forehand) % 4
        return 1 if has_played else 0

    def objection(
        self, call: Call, seat: int, declaring: bool, tricks_over: int, forehand: int
    ) -> Message | None:
        """Why the seat to play may not say Kontra, or Re, before its card."""
        if call == KONTRA:
            if declaring:
                return Message("double.kontra_by_defenders")
            if self.kontra is not None:
                return Message("double.said_already", seat=Seat(self.kontra), call=call.name)
            return Message("double.kontra_too_late") if tricks_over else None
        if self.kontra is None:
            return Message("double.re_needs_kontra")
        if not declaring:
            return Message("double.re_by_declarers")
        if self.re is not None:
            return Message("double.said_already", seat=Seat(self.re), call=call.name)
        late = tricks_over > self.trick_for_re(seat, forehand)
        return Message("double.re_too_late") if late else None


NO_DOUBLINGS = Doublings()
