"""Stepping through a deal with all cards open, move by move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardlib.game import AnyState
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Feedback, Scene, control
from cardlib.teaching.table.stage import AnyStage


@dataclass(frozen=True)
class Walkthrough(Activity):
    stage: AnyStage
    states: tuple[AnyState, ...]
    notes: Mapping[int, Message]  # shown after that many moves
    seat: int = 0
    step: int = 0
    parent: Activity | None = None

    def act(self, action: Action, value: str = "") -> Activity:
        match action.verb:
            case Verb.NEXT:
                return replace(self, step=self.step + 1)
            case Verb.BACK:
                return replace(self, step=self.step - 1)
            case Verb.RESTART:
                return replace(self, step=0)
            case Verb.CLOSE if self.parent:
                return self.parent
        raise UnknownAction(action)

    def at_stake(self) -> Message | None:
        return self.parent.at_stake() if self.parent else None

    def scene(self) -> Scene:
        state = self.states[self.step]
        view = state.view(self.seat)
        taken = self.stage.trick_taken(view) if self.step else ()
        scene = self.stage.scene(view, last_trick=bool(taken), revealed=state)
        said: tuple[Message, ...] = ()
        if self.step:
            said = self.stage.narrate(self.states[self.step - 1], state, open_hand=True)
        note = [self.notes[self.step]] if self.step in self.notes else []
        steps = len(self.states) - 1
        return replace(
            scene,
            prompt=Message("walk.prompt", step=self.step, steps=steps),
            feedback=Feedback((*said, *taken, *note) or (Message("walk.start"),)),
            controls=(
                control(Verb.RESTART, self.step > 0),
                control(Verb.BACK, self.step > 0, key="ArrowLeft"),
                control(Verb.NEXT, self.step < steps, primary=True, key="ArrowRight"),
                *([control(Verb.CLOSE)] if self.parent else []),
            ),
        )
