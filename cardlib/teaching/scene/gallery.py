"""Cards to look at rather than to answer: one scene, or several behind tabs."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Scene, Text, tab


@dataclass(frozen=True)
class Gallery(Activity):
    pages: tuple[tuple[Text, Scene], ...]
    shown: int = 0

    def act(self, action: Action, value: str = "") -> Gallery:
        if action.verb is not Verb.PAGE:
            raise UnknownAction(action)
        return replace(self, shown=int(action.subject))

    def scene(self) -> Scene:
        tabs = tuple(
            tab(label, Verb.PAGE, page, page == self.shown)
            for page, (label, _) in enumerate(self.pages)
        )
        return replace(self.pages[self.shown][1], choices=tabs if len(tabs) > 1 else ())
