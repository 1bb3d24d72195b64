"""Stepping through a deal with all cards open, move by move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardlib.message import Message
from cardlib.teach.scene import Activity, Scene, control
from cardlib.teach.stage import Stage


@dataclass(frozen=True)
class Walkthrough:
    stage: Stage
    states: tuple[Any, ...]
    moves: tuple[Any, ...]
    notes: Mapping[int, Message]  # shown after that many moves
    seat: int = 0
    step: int = 0
    parent: Activity | None = None

    def act(self, action: str, value: str = "") -> Activity:
        if action == "close" and self.parent:
            return self.parent
        step = {"next": self.step + 1, "back": self.step - 1}.get(action, 0)
        return replace(self, step=step)

    def scene(self) -> Scene:
        state = self.states[self.step]
        view = state.view(self.seat)
        taken = self.stage.trick_taken(view) if self.step else ()
        scene = self.stage.scene(view, last_trick=bool(taken), revealed=state)
        said: tuple[Message, ...] = ()
        if self.step:
            before, move = self.states[self.step - 1], self.moves[self.step - 1]
            said = self.stage.narrate(before, move, state, open_hand=True)
        note = [self.notes[self.step]] if self.step in self.notes else []
        more = self.step < len(self.moves)
        return replace(
            scene,
            prompt=Message("walk.prompt", step=self.step, steps=len(self.moves)),
            feedback=(*said, *taken, *note) or (Message("walk.start"),),
            controls=(
                control("restart", self.step > 0),
                control("back", self.step > 0, key="ArrowLeft"),
                control("next", more, "primary", key="ArrowRight"),
                *([control("close")] if self.parent else []),
            ),
        )
