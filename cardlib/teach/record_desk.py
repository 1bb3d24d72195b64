"""A table for deals from elsewhere: open a record, and take any seat at it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardlib import records
from cardlib.message import Message
from cardlib.teach.play import Play
from cardlib.teach.scene import Activity, Button, Face, Row, Scene, control
from cardlib.teach.stage import stage_of


@dataclass(frozen=True)
class RecordDesk:
    states: tuple[Any, ...] = ()
    seat: int = 0
    shown: Activity | None = None

    def act(self, action: str, value: str = "") -> RecordDesk:
        if action == "open_record":
            return desk_with(records.history(value))
        if action == "next_seat":
            return desk_with(self.states, (self.seat + 1) % len(self.states[0].hands))
        assert self.shown is not None
        return replace(self, shown=self.shown.act(action, value))

    def scene(self) -> Scene:
        opening = Button(Message("button.open_record"), "open_record", upload=True)
        if self.shown is None:
            empty = Row((Face(None),) * 4, style="fan")
            return Scene(Message("record.prompt"), blocks=(empty,), controls=(opening,))
        scene = self.shown.scene()
        own = (control("next_seat"), opening) if isinstance(self.shown, Play) else ()
        return replace(scene, controls=(*scene.controls, *own))


def desk_with(states: Sequence[Any], seat: int = 0) -> RecordDesk:
    """A finished deal shows its result; in an unfinished one, bots take the other seats."""
    return RecordDesk(tuple(states), seat, Play.after(stage_of(states[0]), states, seat))
