"""Schafkopf endings: the learner's side takes as many card points as it can."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from cardlib.cards import Hand
from cardlib.game import check_number, replaced
from cardlib.games.schafkopf import Contract, Rules, State
from cardlib.games.schafkopf.auction import Auction
from cardlib.games.schafkopf.contracts import points
from cardlib.games.schafkopf.state import Terms
from cardlib.message import BadInput, Message
from cardlib.teach.goal import Ending
from cardlib.teach.schafkopf.positions import random_positions
from cardlib.tricks import Trick


@dataclass(frozen=True)
class SchafkopfEnding(Ending):
    start: State
    seat: int = 0

    def allies(self) -> tuple[int, ...]:
        side = self.start.side
        return tuple(seat for seat in range(4) if (seat in side) == (self.seat in side))

    def worth(self, state: State) -> int:
        allies = self.allies()
        return sum(points(trick.cards) for trick in state.tricks if trick.winner in allies)

    def say(self, part: str, **arguments: object) -> Message:
        return Message(f"ending.{part}", **arguments)

    def relative(self, rng: random.Random) -> SchafkopfEnding:
        assert self.start.contract is not None
        cards = min(max(len(self.start.hands[self.seat]), 2), 3)
        state = next(random_positions(self.start.contract, cards, rng))
        return SchafkopfEnding(replace(state, tricks=()), rng.randrange(4))


def last_tricks(
    hands: tuple[Hand, ...], contract: Contract, declarer: int, partner: int | None, leader: int
) -> State:
    """A deal with only these cards left. `partner` has played the called ace, if it is gone."""
    check_number("declarer", declarer, 0, 3)
    check_number("leader", leader, 0, 3)
    ace, dealt = contract.called_ace, hands
    if contract.kind == "rufer" and ace is None:
        raise BadInput(Message("contract.needs_suit", name=contract.name))
    if ace in hands[declarer]:
        raise BadInput(Message("call.own", ace=ace))
    played = ace is not None and not any(ace in hand for hand in hands)
    if played:
        if partner not in {0, 1, 2, 3} - {declarer}:
            raise BadInput(Message("ending.needs_partner", ace=ace))
        dealt = replaced(hands, partner, (*hands[partner], ace))
    terms = Terms(dealt, Auction(Rules(), leader, winner=declarer), contract)
    return State(terms, hands, (), Trick(contract.ranking, leader), leader, None if played else ace)
