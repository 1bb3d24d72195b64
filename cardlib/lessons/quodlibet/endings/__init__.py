"""Quodlibet endings: the learner keeps their penalty as low as they can."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from cardlib.game import Move
from cardlib.games import quodlibet
from cardlib.games.quodlibet.contracts import penalties
from cardlib.games.quodlibet.trick_deal import TrickState
from cardlib.lessons.quodlibet.endings.ideas import explanation
from cardlib.message import Message
from cardlib.teaching.table.ending import Ending, Explanation


def random_ending(contract: str, cards: int, rng: random.Random) -> TrickState:
    state = quodlibet.deal(rng.getrandbits(32), dealer=rng.randrange(4), contract=contract)
    assert isinstance(state, TrickState)
    while len(state.tricks) < 8 - cards:
        state = state.play(rng.choice(state.legal_moves()))
    return replace(state, tricks=(), first_trick=9 - cards)


@dataclass(frozen=True)
class QuodlibetEnding(Ending[TrickState]):
    """The learner keeps their penalty down, and all three others try to raise it."""

    start: TrickState
    seat: int = 0

    def allies(self) -> tuple[int, ...]:
        return (self.seat,)

    def worth(self, state: TrickState) -> int:
        return -penalties(state.contract, state.tricks, first=state.first_trick).scores[self.seat]

    def say(self, part: str, **arguments: object) -> Message:
        shown = {
            name: -value if isinstance(value, int) else value for name, value in arguments.items()
        }
        return Message(f"last_tricks.{part}", **shown)

    def explain(
        self, state: TrickState, right: Move, wrong: Move, over: bool = False
    ) -> Explanation:
        good, bad = (self.played_out(state, m).tricks[len(state.tricks) :] for m in (right, wrong))
        return explanation(state, self.seat, good, bad)

    def relative(self, rng: random.Random) -> QuodlibetEnding:
        cards = min(max(len(self.start.hands[self.seat]), 2), 3)
        return QuodlibetEnding(random_ending(self.start.contract, cards, rng))
