"""The Schafkopf coach at a table: its hindsight, its words for a price, and its chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardlib.advice import Verdict
from cardlib.dealing import seeded
from cardlib.game import Move
from cardlib.games.schafkopf import State, View
from cardlib.games.schafkopf.bots import steady
from cardlib.message import Message
from cardlib.table.coach import Coach


class SchafkopfCoach(Coach[State, View]):
    units = "schafkopf_coach"

    def judge(self, view: View, move: Move | None, seed: str) -> Verdict:
        usual = steady(view, seeded(seed))
        return Verdict(move or usual.move, usual.move, remarks=(usual.reason,))

    def moment(self, view: View) -> Message:
        return Message("review.trick", number=len(view.tricks) + 1)

    def hindsight(self, states: Sequence[State], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        return {}

    def line(self, state: State, move: Move) -> tuple[State, ...]:
        return ()


COACH = SchafkopfCoach()
