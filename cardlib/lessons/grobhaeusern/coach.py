"""The Grobhäusern coach at a table: what a bet really brought, and what another would have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardlib.game import Move, finished_result
from cardlib.game.advice import Verdict
from cardlib.games.grobhaeusern import State, View
from cardlib.message import Message
from cardlib.teaching.table.coach import Coach


class GrobhaeusernCoach(Coach[State, View]):
    units = "g_coach"

    def moment(self, view: View) -> Message:
        log = view.betting.log
        earlier = sum(seat == view.seat and bet.action != "stake" for _, seat, bet in log)
        return Message("g_coach.moment", number=earlier + 1)

    def hindsight(self, states: Sequence[State], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        state, bets = states[turn], {verdict.best}
        if verdict.sound:
            if not _decided_the_loss(states, turn):
                return {}
            bets |= {bet for bet in state.legal_moves() if not bet.chips}
        others = sorted(bets - {verdict.played}, key=str)
        lines = {verdict.played: states[turn:]} | {bet: self.line(state, bet) for bet in others}
        return {bet: self.outcome(line, 0) for bet, line in lines.items()}

    def outcome(self, states: Sequence[State], turn: int) -> int:
        state, result = states[turn], finished_result(states[-1].result())
        seat, share = state.to_act or 0, round(result.carried / len(state.hands))
        return result.scores[seat] + share + state.betting.stakes[seat]


def _decided_the_loss(states: Sequence[State], turn: int) -> bool:
    """Bad luck is told once: of the last chips that a whole hand paid, or of giving it up."""
    state, after, end = states[turn], states[turn + 1], states[-1]
    seat = state.to_act or 0
    if state.betting.phase == 1 or finished_result(end.result()).winner in (seat, None):
        return False
    last = after.betting.stakes[seat] == end.betting.stakes[seat]
    return last and after.history[-1].action != "decline"


COACH = GrobhaeusernCoach()
