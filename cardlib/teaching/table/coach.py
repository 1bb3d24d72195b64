"""What a game must tell the shared hints and review so that they can coach it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from cardlib.game import Move, S, V, after_move, game_of
from cardlib.game.advice import Verdict
from cardlib.game.dealing import seeded
from cardlib.message import Message
from cardlib.teaching.scene.parts import Block


class Coach(ABC, Generic[S, V]):
    """Each call is one tick of a page, so it keeps to a fixed amount of work: under half a second.

    `units` names a section of the catalogues, with the texts in the game's own units:
    `pays` and `as_it_lay` head the columns of the estimates and of hindsight, `method` ({deals})
    and `hindsight` explain them, `price` and `bad_luck` say what a move cost ({cost}), and `line`
    says how the better line is played.
    """

    units: str
    luck = 0  # a sound move that cost more than this as the cards lay was unlucky

    def judge(self, view: V, move: Move | None, seed: str) -> Verdict:
        """The fair verdict on a move; without one, a hint. One view and seed give one verdict."""
        judge = game_of(view).judge
        assert judge is not None
        return judge(view, seeded(seed), move)

    @abstractmethod
    def moment(self, view: V) -> Message:
        """A word or two for a decision, such as "Trick 3"."""

    def price(self, view: V, verdict: Verdict) -> Message:
        return Message(f"{self.units}.price", cost=verdict.cost)

    def warm_up(self) -> bool:
        """Starts what hindsight needs without waiting for it, and says whether that is ready."""
        return True

    @abstractmethod
    def hindsight(self, states: Sequence[S], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        """What the options at `states[turn]` were worth as the cards lay; more is better.

        It holds the move played and the best one, or nothing if that is too much work.
        """

    def unjudged(self, view: V, verdict: Verdict) -> Message | None:
        """What to say where hindsight has given nothing."""
        return None

    def line(self, state: S, move: Move) -> tuple[S, ...]:
        """From this state and move to the end of the deal, as hindsight plays it."""
        states, rng = [state, after_move(state, move)], seeded(len(state.history))
        steady = game_of(state).bots["steady"]
        while (seat := states[-1].to_act) is not None:
            states.append(after_move(states[-1], steady(states[-1].view(seat), rng).move))
        return tuple(states)

    def overview(self, states: Sequence[S], seat: int) -> tuple[Block, ...]:
        """Such as a chart of the whole deal."""
        return ()


AnyCoach = Coach[Any, Any]
