"""Asking before the learner's work is thrown away."""

from __future__ import annotations

from dataclasses import dataclass

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Row, Scene, control, faces


@dataclass(frozen=True)
class Confirmation(Activity):
    question: Message
    present: Activity
    wanted: Activity

    def act(self, action: Action, value: str = "") -> Activity:
        if action.verb not in (Verb.DISCARD, Verb.KEEP):
            raise UnknownAction(action)
        return self.wanted if action.verb is Verb.DISCARD else self.present

    def at_stake(self) -> Message:
        return self.question

    def scene(self) -> Scene:
        """Nothing below it, so that the question stands next to the form that raised it."""
        return Scene(
            self.question,
            blocks=(Row(faces([None] * 4), style="fan"),),
            controls=(control(Verb.DISCARD), control(Verb.KEEP, primary=True)),
        )
