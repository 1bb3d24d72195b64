"""A card to take to a real table: what to ask before the first deal, and what people say."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Effect, Printout
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Button, Grid, Scene, Text

_LINES = {
    "ask": ("tariff", "pack", "contracts", "all_pass", "doubling", "end"),
    "say": ("play", "pass", "second", "duel", "call", "aces", "ober", "kontra", "legen"),
}


def _grid(name: str) -> Grid:
    rows = tuple(
        (Message(f"pocket.{line}"), Message(f"pocket.{line}_means")) for line in _LINES[name]
    )
    return Grid(Message(f"pocket.{name}"), rows, wordy=True, note=Message(f"pocket.{name}_note"))


_TITLE, _GRIDS = Message("pocket.title"), tuple(map(_grid, _LINES))
SIDES = tuple(Scene(_TITLE, blocks=(grid,)) for grid in _GRIDS)  # side by side on paper, to fold


@dataclass(frozen=True)
class PocketCard(Gallery):
    pages: tuple[tuple[Text, Scene], ...] = ((_TITLE, Scene(_TITLE, blocks=_GRIDS)),)

    def scene(self) -> Scene:
        button = Button(Message("pocket.print"), Action(Verb.SLIPS))
        return replace(super().scene(), controls=(button,))

    def act(self, action: Action, value: str = "") -> Gallery:
        return replace(self) if action.verb is Verb.SLIPS else super().act(action, value)

    def effect(self, action: Action) -> Effect | None:
        return Printout(SIDES) if action.verb is Verb.SLIPS else None
