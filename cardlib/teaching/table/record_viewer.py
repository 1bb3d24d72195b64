"""A table for deals from elsewhere: open a record and take any seat at it, or open a log."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib import records
from cardlib.game import AnyState
from cardlib.message import BadInput, Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Effect
from cardlib.teaching.scene.parts import Button, Face, Row, Scene, control
from cardlib.teaching.table.log_review import LogReview
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.stage import stage_of


@dataclass(frozen=True)
class RecordViewer(Activity):
    states: tuple[AnyState, ...] = ()
    seat: int = 0
    shown: Activity | None = None

    def act(self, action: Action, value: str = "") -> RecordViewer:
        if action.verb is Verb.OPEN_RECORD:
            return _opened(value)
        if action.verb is Verb.NEXT_SEAT:
            return viewer_with(self.states, (self.seat + 1) % len(self.states[0].hands))
        if self.shown is None:
            raise UnknownAction(action)
        return replace(self, shown=self.shown.act(action, value))

    def effect(self, action: Action) -> Effect | None:
        return self.shown.effect(action) if self.shown else None

    def at_stake(self) -> Message | None:
        return self.shown.at_stake() if self.shown else None

    def scene(self) -> Scene:
        opening = Button(Message("button.open_record"), Action(Verb.OPEN_RECORD), upload=True)
        if self.shown is None:
            empty = Row((Face(None),) * 4, style="fan")
            return Scene(Message("record.prompt"), blocks=(empty,), controls=(opening,))
        scene = self.shown.scene()
        own: tuple[Button, ...] = ()
        if isinstance(self.shown, Play):
            own = (control(Verb.NEXT_SEAT), opening)
        elif isinstance(self.shown, LogReview) and not self.shown.opened:
            own = (opening,)
        return replace(scene, controls=(*scene.controls, *own))


def _opened(text: str) -> RecordViewer:
    try:
        return viewer_with(records.history(text))
    except BadInput as error:
        if error.reason.key != "file.damaged" or text.lstrip().startswith("{"):
            raise
        no_record = error.reason
    try:
        return RecordViewer(shown=LogReview(records.read_log(text)))
    except BadInput:
        raise BadInput(Message("log.neither", **no_record.arguments)) from None


def viewer_with(states: Sequence[AnyState], seat: int = 0) -> RecordViewer:
    """A finished deal shows its result; in an unfinished one, bots take the other seats."""
    return RecordViewer(tuple(states), seat, Play.after(stage_of(states[0]), states, seat))
