"""Quodlibet endings: the learner keeps their penalty as low as they can."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property

from cardlib.game import Move
from cardlib.games import quodlibet
from cardlib.games.quodlibet.bots import aims
from cardlib.games.quodlibet.contracts import penalties
from cardlib.games.quodlibet.trick_deal import TrickState
from cardlib.lessons.quodlibet.endings.ideas import explanation
from cardlib.lessons.quodlibet.endings.search import Search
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

    @cached_property
    def _search(self) -> Search:
        return Search(self.start.contract, self.seat)

    def value(self, state: TrickState) -> int:
        return self.worth(state) - self._search.penalty(state)

    def is_tempting(self, state: TrickState, right: Move, wrong: Move) -> bool:
        """It is simply the lowest or highest card, or what the rules of thumb play."""
        view = state.view(self.seat)
        return wrong in (aims.beginner(view).move, aims.steady(view).move)

    def tempting(self, state: TrickState, right: Move, wrong: list[Move]) -> Move:
        lures = [move for move in wrong if self.is_tempting(state, right, move)]
        return super().tempting(state, right, lures or wrong)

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
