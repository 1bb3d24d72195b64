"""A learner at a table, move by move."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Self

from cardlib.game import IllegalMove
from cardlib.message import Message
from cardlib.teach.progress import Remembering
from cardlib.teach.scene import (
    Scene,
)
from cardlib.teach.stage import MOVE, Stage

MOVE_MS, TRICK_MS = 600, 1500


@dataclass(frozen=True)
class Turn:
    before: Any
    move: Any
    reason: Message | None = None  # a bot's


@dataclass(frozen=True)
class Sitting(Remembering):
    """A learner at a table: the moves so far, and what the table has to say."""

    stage: Stage
    state: Any
    seat: int = 0
    seed: int = 0
    turns: tuple[Turn, ...] = ()
    feedback: tuple[Message, ...] = ()
    tone: str = ""
    tried: str = ""  # the last move that the learner attempted
    trick_on_table: bool = False  # a finished trick waits to be collected

    @property
    def my_turn(self) -> bool:
        return bool(self.state.to_act == self.seat) and not self.trick_on_table

    @property
    def over(self) -> bool:
        return self.state.to_act is None and not self.trick_on_table

    @property
    def wait_ms(self) -> int | None:
        if self.trick_on_table:
            return TRICK_MS
        return None if self.my_turn or self.over else MOVE_MS

    def moved(self, move: Any, reason: Message | None = None) -> Self:
        try:
            state = self.state.play(move)
        except IllegalMove as refusal:
            return replace(self, feedback=(refusal.reason,), tone="wrong", tried=str(move))
        move = next(each for each in self.state.legal_moves() if str(each) == str(move))
        taken = self.stage.trick_taken(state.view(self.seat))
        news = self.stage.news(self.state.view(self.seat), state.view(self.seat))
        # What was said before the first move has hardly been read yet.
        opening = () if self.turns or self.my_turn else self.feedback
        return replace(
            self,
            state=state,
            turns=(*self.turns, Turn(self.state, move, reason)),
            feedback=taken or (opening + news if news else () if self.my_turn else self.feedback),
            tone="",
            trick_on_table=bool(taken),
        )

    def rewound(self, turn: int) -> Self:
        state = self.turns[turn].before if self.turns else self.state
        return replace(
            self, state=state, turns=self.turns[:turn], feedback=(), tone="", trick_on_table=False
        )

    def own_turns(self) -> list[int]:
        return [i for i, turn in enumerate(self.turns) if turn.before.to_act == self.seat]

    def dressed(self, scene: Scene) -> Scene:
        """The table's scene with what has just happened at it."""
        last = () if self.tone else self.turns[-1:]
        return replace(
            scene,
            feedback=self.feedback,
            tone=self.tone,
            refused=MOVE.format(self.tried) if self.tone == "wrong" else "",
            announce=tuple(self.stage.announce(t.before.view(self.seat), t.move) for t in last),
            wait_ms=self.wait_ms,
        )
