"""The seats of a table, around a trick or around what lies in the middle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from cardlib.boards.render.markup import classes, tag
from cardlib.message import Seat
from cardlib.teaching.scene.actions import Verb
from cardlib.teaching.scene.parts import Chips, Place, Row, Table, Text

if TYPE_CHECKING:
    from cardlib.boards.render.painter import Painter


def table(shown: Table, painter: Painter, last: Markup | None = None) -> Markup:
    """`last` follows the hand at the bottom: the moves that are not cards, or the outcome."""
    if shown.centre is not None:
        return _ring(shown, shown.centre, painter, last)
    own, *others = (_place(place, spot, painter) for spot, place in enumerate(shown.places))
    seen = [face.card for place in shown.places[1:] for face in place.hand]
    is_empty = not any(place.played for place in shown.places)
    kinds = classes(
        open=any(seen),
        dealt=seen and not any(seen),
        bare=is_empty and not seen,
        bidding=is_empty
        and not any(seen)
        and len(painter.scene.choices) > 1
        and painter.choice is Verb.MOVE,
    )
    return tag(f"div.table{kinds}", *others, _trick(shown, painter), own, last)


def _trick(shown: Table, painter: Painter) -> Markup:
    """In the order of play, each card with its player's name for those who cannot see its place."""
    places = sorted(enumerate(shown.places), key=lambda each: (each[1].seat - shown.leader) % 4)
    cards = [
        painter.card(
            place.played,
            extra=f"at-{spot}",
            player=painter.say(Seat(place.seat)),
            data_from=place.seat,
            data_to=shown.collector,
        )
        for spot, place in places
        if place.played
    ]
    if not cards:
        return tag("div.trick")
    kinds = classes(live=any(place.played and place.played.action for place in shown.places))
    return tag(f"div.trick{kinds}", *cards, role="group", aria_label=painter.word("trick"))


def _ring(
    shown: Table, middle: tuple[Chips | Row, ...], painter: Painter, last: Markup | None
) -> Markup:
    """Two to eight seats: up the left side, along the top and down the right."""
    own, *others = (_place(each, min(spot, 1), painter) for spot, each in enumerate(shown.places))
    side = 0 if len(others) == 1 else 1 if len(others) < 6 else 2
    end = len(others) - side
    centre = (
        _chips(part.count, painter, part.label) if isinstance(part, Chips) else painter.block(part)
        for part in middle
    )
    is_layout = any(isinstance(part, Row) for part in middle)
    return tag(
        f"div.ring{classes(crowd=len(others) > 3, throng=side == 2, layout=is_layout)}",
        tag("div.left", *others[:side]),
        tag("div.top", *others[side:end]),
        tag("div.right", *others[end:]),
        tag("div.centre", *centre),
        own,
        last,
    )


def _chips(count: int, painter: Painter, label: Text | None = None) -> Markup:
    discs = (tag("i") for _ in range(min(count, 6)))
    words = painter.say(label) if label else None
    unit = tag("span.unseen", painter.word("chips", count=count))
    return tag("span.chips", words, tag("span.stack", *discs), tag("strong", str(count)), unit)


def _place(place: Place, spot: int, painter: Painter) -> Markup:
    say, is_own = painter.say, place.seat == painter.scene.audience.you
    team = None if is_own else place.team
    plate = tag(
        f"div.plate.{place.team or ''}.{'active' if place.active else ''}",
        tag("strong", say(Seat(place.seat))),
        *(tag("span.tag", say(text)) for text in place.tags),
        tag("span.tag.team", painter.word(team)) if team else None,
        _chips(place.chips, painter) if place.chips else None,
        tag("span.marker", say(place.marker), data_token="marker") if place.marker else None,
        data_seat=place.seat,
    )
    name = painter.word("your_hand") if is_own else None
    hand = painter.cards(place.hand, "fan", name) if place.hand else None
    return tag(f"div.place.spot-{spot}.{'out' if place.out else ''}", plate, hand)
