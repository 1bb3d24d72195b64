"""The Quodlibet coach at a table. In hindsight, `steady` players finish the real deal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardlib.game import Move, finished_result
from cardlib.game.advice import Verdict
from cardlib.games.quodlibet import State, View
from cardlib.games.quodlibet.choosing import ChoiceView, Pick
from cardlib.games.quodlibet.snack import SnackView
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.message import Message
from cardlib.teaching.table.coach import Coach


class QuodlibetCoach(Coach[State, View]):
    units = "q_coach"
    luck = 40

    def moment(self, view: View) -> Message:
        if isinstance(view, ChoiceView):
            return Message("q_coach.choice")
        if isinstance(view, SnackView):
            return Message("q_coach.card", number=len(view.laid) + 1)
        return Message("review.trick", number=view.number)

    def hindsight(self, states: Sequence[State], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        state = states[turn]
        if state.contract == BLIND:
            return {}
        paid = {move: self._penalty(state, move) for move in state.legal_moves()}
        return {move: max(paid.values()) - penalty for move, penalty in paid.items()}

    def _penalty(self, state: State, move: Move) -> int:
        """A contract is measured against the table's average, as in the fair verdict."""
        if move == Pick(BLIND):
            return 0
        scores = finished_result(self.line(state, move)[-1].result()).scores
        return scores[state.to_act or 0] - (sum(scores) // 4 if isinstance(move, Pick) else 0)


COACH = QuodlibetCoach()
