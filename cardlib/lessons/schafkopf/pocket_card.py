"""A card to take to a real table: what to ask before the first deal, and what people say."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.message import Message
from cardlib.scene.actions import Action, Verb
from cardlib.scene.activity import Effect, Printout
from cardlib.scene.gallery import Gallery
from cardlib.scene.parts import Button, Grid, Scene, Text

_LINES = {
    "ask": ("tariff", "pack", "contracts", "all_pass", "doubling", "end"),
    "say": ("play", "pass", "second", "duel", "call", "aces", "ober", "kontra", "legen"),
}


def _side(name: str) -> Scene:
    rows = tuple(
        (Message(f"pocket.{line}"), Message(f"pocket.{line}_means")) for line in _LINES[name]
    )
    grid = Grid("", rows, wordy=True, note=Message(f"pocket.{name}_note"))
    return Scene(Message(f"pocket.{name}"), blocks=(grid,))


SIDES = tuple(map(_side, _LINES))


@dataclass(frozen=True)
class PocketCard(Gallery):
    pages: tuple[tuple[Text, Scene], ...] = tuple((side.prompt, side) for side in SIDES)

    def scene(self) -> Scene:
        button = Button(Message("pocket.print"), Action(Verb.SLIPS))
        return replace(super().scene(), controls=(button,))

    def act(self, action: Action, value: str = "") -> Gallery:
        return replace(self) if action.verb is Verb.SLIPS else super().act(action, value)

    def effect(self, action: Action) -> Effect | None:
        return Printout(SIDES) if action.verb is Verb.SLIPS else None
