"""A card to take to a real table: the rules, what to ask before the first deal, what people say."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.cards import Hand
from cardlib.games.schafkopf import Contract
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Effect, Printout
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Button, Grid, Scene, Text

_RULES = ("suits", "points", "follow", "bid", "call", "ace", "wenz", "solo", "tips")
_LINES = {
    "ask": ("tariff", "pack", "contracts", "all_pass", "doubling", "end"),
    "say": ("play", "pass", "second", "duel", "call", "aces", "ober", "kontra", "legen"),
}


def _rows(section: str, lines: tuple[str, ...]) -> tuple[tuple[Text, Text], ...]:
    return tuple((Message(f"{section}.{n}"), Message(f"{section}.{n}_means")) for n in lines)


def _phrases(name: str) -> Grid:
    note = Message(f"pocket.{name}_note")
    return Grid(Message(f"pocket.{name}"), _rows("pocket", _LINES[name]), wordy=True, note=note)


_TITLE = Message("pocket.title")
_TRUMPS = (Message("crib.trumps"), Hand(Contract("rufer").ranking.trumps))
_CRIB = Grid("", (_TRUMPS, *_rows("crib", _RULES)), wordy=True)
CRIB = (Message("pocket.rules_tab"), Scene(_TITLE, blocks=(_CRIB,)))
_PHRASES = tuple(
    (Message(f"pocket.{name}_tab"), Scene(_TITLE, blocks=(_phrases(name),))) for name in _LINES
)
# Side by side on paper, to fold.
SIDES = (CRIB[1], Scene(_TITLE, blocks=tuple(map(_phrases, _LINES))))


@dataclass(frozen=True)
class PocketCard(Gallery):
    pages: tuple[tuple[Text, Scene], ...] = (*_PHRASES, CRIB)

    def scene(self) -> Scene:
        button = Button(Message("pocket.print"), Action(Verb.SLIPS))
        return replace(super().scene(), tools=(button,))

    def act(self, action: Action, value: str = "") -> Gallery:
        return replace(self) if action.verb is Verb.SLIPS else super().act(action, value)

    def effect(self, action: Action) -> Effect | None:
        return Printout(SIDES) if action.verb is Verb.SLIPS else None
