"""A scene's cards as named groups, for the forms that have no table: text, and the sketch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Block, Chips, Face, Place, Row, Table, Text

Say = Callable[[Text], str]


class Group(NamedTuple):
    label: str
    faces: tuple[Face, ...]
    notes: tuple[str, ...] = ()


def groups(block: Block, say: Say, you: int | None) -> Iterator[list[Group]]:
    """Line by line. At a table: the other seats, the middle, and the nearest hand."""
    if isinstance(block, Row):
        yield [_middle(block, say)]
    elif isinstance(block, Table):
        own, *others = (_seat(place, say, you) for place in block.places)
        yield [seat for seat in others if seat.faces or seat.notes]
        yield [*(_middle(part, say) for part in block.centre or ()), *_trick(block, say)]
        yield [own] if own.faces or own.notes else []


def _middle(part: Row | Chips, say: Say) -> Group:
    if isinstance(part, Chips):
        return Group(say(part.label), (), (str(part.count),))
    return Group(say(part.label or ""), part.faces)


def _seat(place: Place, say: Say, you: int | None) -> Group:
    own = place.seat == you and any(face.card for face in place.hand)
    name = Message("sketch.hand") if own else Seat(place.seat)
    notes = [say(text) for text in (*place.tags, place.marker) if text]
    if place.chips:
        notes.append(f"{place.chips} {say(Message('ui.chips', count=place.chips))}")
    return Group(say(name), place.hand, tuple(notes))


def _trick(table: Table, say: Say) -> list[Group]:
    """In the order of play. On the table only the lead has a caption."""
    played = [(place.seat, place.played) for place in table.places if place.played]
    lead = next((n for n, (_, face) in enumerate(played) if face.caption), 0)
    cards = (replace(face, caption=Seat(seat)) for seat, face in played[lead:] + played[:lead])
    return [Group(say(Message("sketch.trick")), tuple(cards))] if played else []
