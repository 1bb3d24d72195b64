"""The coach's hint on a position of which only one seat's view is known."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.game import AnyView
from cardlib.game.advice import Verdict
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Feedback, Row, Scene, Tone, faces
from cardlib.teaching.table import evidence, fallback
from cardlib.teaching.table.play import THINKING
from cardlib.teaching.table.stage import stage_of


@dataclass(frozen=True)
class WhatNow(Activity):
    view: AnyView | None = None
    advice: Verdict | None = None

    def act(self, action: Action, value: str = "") -> WhatNow:
        if action.verb is not Verb.TICK or self.view is None:
            raise UnknownAction(action)
        return replace(self, advice=fallback.hint(stage_of(self.view), self.view, "what now"))

    def scene(self) -> Scene:
        view, advice = self.view, self.advice
        if view is None:
            return Scene(Message("what_now.empty"), blocks=(Row(faces([None] * 4), style="fan"),))
        stage = stage_of(view)
        scene = replace(stage.scene(view), prompt=Message("what_now.prompt"))
        if advice is None:
            return replace(scene, wait=THINKING)
        return replace(
            scene,
            feedback=Feedback(evidence.hint(stage, view, advice), Tone.HINT),
            below=(*evidence.layout(advice), *evidence.figures(stage, view, advice)),
        )
