"""The Quodlibet coach at a table. In hindsight, `steady` players finish the real deal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardlib.game import Move
from cardlib.game.advice import Verdict
from cardlib.games.quodlibet import State, View
from cardlib.games.quodlibet.choosing import ChoiceView
from cardlib.games.quodlibet.snack import SnackView
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.message import Message
from cardlib.teaching.table.coach import Coach

BAD_LUCK = 40  # penalty points


class QuodlibetCoach(Coach[State, View]):
    units = "q_coach"

    def moment(self, view: View) -> Message:
        if isinstance(view, ChoiceView):
            return Message("q_coach.choice")
        if isinstance(view, SnackView):
            return Message("q_coach.card", number=len(view.laid) + 1)
        return Message("review.trick", number=view.number)

    def hindsight(self, states: Sequence[State], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        state = states[turn]
        if state.contract in (None, BLIND):
            return {}
        return {move: self.outcome(self.line(state, move), 0) for move in state.legal_moves()}

    def is_bad_luck(self, states: Sequence[State], turn: int, got: int, could: int) -> bool:
        return could - got > BAD_LUCK


COACH = QuodlibetCoach()
