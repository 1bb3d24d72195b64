"""Cards to look at rather than to answer: one scene, or several behind tabs."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.teach.scene import Button, Scene, Text


@dataclass(frozen=True)
class Showcase:
    pages: tuple[tuple[Text, Scene], ...]
    shown: int = 0

    def act(self, action: str, value: str = "") -> Showcase:
        return replace(self, shown=int(action.removeprefix("page:")))

    def scene(self) -> Scene:
        tabs = tuple(
            Button(label, f"page:{page}", "selected" if page == self.shown else "", toggle=True)
            for page, (label, _) in enumerate(self.pages)
        )
        return replace(self.pages[self.shown][1], choices=tabs if len(tabs) > 1 else ())
