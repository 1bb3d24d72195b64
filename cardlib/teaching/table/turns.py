"""A learner takes turns with others at a table. Free play and endings both build on this."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self

from cardlib.game import AnyState, IllegalMove, Move
from cardlib.message import Message
from cardlib.teaching.scene.parts import Feedback, Scene, Tone, Wait
from cardlib.teaching.table.stage import AnyStage
from cardlib.teaching.tutor.progress import Remembering

BEFORE_A_MOVE, AFTER_A_TRICK = Wait(600, quick=110), Wait(1500, quick=550)


@dataclass(frozen=True)
class Turn:
    before: AnyState
    move: Move
    reason: Message | None = None  # a bot's


@dataclass(frozen=True)
class TurnTaking(Remembering):
    """The moves so far, and what the table has to say."""

    stage: AnyStage
    state: AnyState
    seat: int = 0
    seed: int = 0
    turns: tuple[Turn, ...] = ()
    feedback: tuple[Message, ...] = ()
    tone: Tone = Tone.NONE
    tried: str = ""  # the last move that the learner attempted
    trick_on_table: bool = False  # a finished trick waits to be collected

    @property
    def my_turn(self) -> bool:
        return self.state.to_act == self.seat and not self.trick_on_table

    @property
    def over(self) -> bool:
        return self.state.to_act is None and not self.trick_on_table

    @property
    def states(self) -> tuple[AnyState, ...]:
        return (*(turn.before for turn in self.turns), self.state)

    def moved(self, move: Move | str, reason: Message | None = None) -> Self:
        try:
            state = self.state.play(move)
        except IllegalMove as refusal:
            return replace(self, feedback=(refusal.reason,), tone=Tone.WRONG, tried=str(move))
        view = state.view(self.seat)
        taken = self.stage.trick_taken(view)
        return replace(
            self,
            state=state,
            turns=(*self.turns, Turn(self.state, state.history[-1], reason)),
            feedback=taken or self._told_with(self.stage.news(self.state.view(self.seat), view)),
            tone=Tone.NONE,
            trick_on_table=bool(taken),
        )

    def _told_with(self, news: tuple[Message, ...]) -> tuple[Message, ...]:
        """Words stay on the table until the learner moves or there is news."""
        if self.my_turn:
            return news
        if not self.turns:  # what was said before the first move has hardly been read yet
            return self.feedback + news
        return news or self.feedback

    def rewound(self, turn: int) -> Self:
        return replace(
            self,
            state=self.states[turn],
            turns=self.turns[:turn],
            feedback=(),
            tone=Tone.NONE,
            trick_on_table=False,
        )

    def own_turns(self) -> list[int]:
        return [i for i, turn in enumerate(self.turns) if turn.before.to_act == self.seat]

    def with_news(self, scene: Scene) -> Scene:
        """The table's scene with what has just happened at it, and the pause before the next."""
        if self.tone is Tone.WRONG:
            feedback = Feedback(self.feedback, self.tone, refused=self.tried)
        elif self.tone or not self.turns:
            feedback = Feedback(self.feedback, self.tone)
        else:
            last = self.turns[-1]
            announced = self.stage.announce(last.before.view(self.seat), last.move)
            feedback = Feedback(self.feedback, announced=(announced,))
        return replace(scene, feedback=feedback, wait=self._pause(), paced=True)

    def _pause(self) -> Wait | None:
        if self.trick_on_table:
            return AFTER_A_TRICK
        if self.my_turn or self.over:
            return None
        return BEFORE_A_MOVE
