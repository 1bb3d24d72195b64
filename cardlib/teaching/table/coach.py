"""What a game must tell the shared hints and review so that they can coach it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from cardlib import analysis
from cardlib.game import Move, S, V, after_move, finished_result, game_of
from cardlib.game.advice import Verdict
from cardlib.game.dealing import seeded
from cardlib.message import Message
from cardlib.teaching.scene.parts import Block


class Coach(ABC, Generic[S, V]):
    """Each call is one tick of a page, so it keeps to a fixed amount of work: under half a second.

    `units` names a section of the catalogues, with the texts in the game's own units:
    `pays` and `as_it_lay` head the columns of the estimates and of hindsight, `method` ({deals})
    and `hindsight` explain them, `price` says what a move costs ({cost}), `bad_luck` what really
    happened ({real}) and what might have ({better}, {could}, {cost}), and `line` how the better
    line is played.
    """

    units: str

    def judge(self, view: V, move: Move | None, seed: str) -> Verdict:
        """The fair verdict on a move; without one, a hint. One view and seed give one verdict."""
        return analysis.judge(view, move, seed)

    @abstractmethod
    def moment(self, view: V) -> Message:
        """A word or two for a decision, such as "Trick 3"."""

    def price(self, view: V, verdict: Verdict) -> Message | None:
        """None if there is next to nothing to pay."""
        return Message(f"{self.units}.price", cost=verdict.cost)

    def warm_up(self) -> bool:
        """Starts what hindsight needs without waiting for it, and says whether that is ready."""
        return True

    @abstractmethod
    def hindsight(self, states: Sequence[S], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        """What the options at `states[turn]` were worth as the cards lay; more is better.

        It holds the move played and the best one, or nothing if that is too much work.
        """

    def outcome(self, states: Sequence[S], turn: int) -> int:
        """What really came of the move at `states[turn]`, in the units of `hindsight`."""
        state = states[turn]
        score = finished_result(states[-1].result()).scores[state.to_act or 0]
        return -score if game_of(state).low_wins else score

    def is_bad_luck(self, states: Sequence[S], turn: int, got: int, could: int) -> bool:
        """Whether that difference is worth a word."""
        return could > got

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
