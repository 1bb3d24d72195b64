"""The text of a hand's tricks, checked line by line."""

from __future__ import annotations

from dataclasses import dataclass

from cardlib.cards import DECK, Card
from cardlib.cards.typed import read_row, rows
from cardlib.cards.words import check_length, seat_named
from cardlib.message import BadInput, Message, quoted

_MOST_NAMED = 8  # a longer list of missing cards helps nobody


@dataclass(frozen=True)
class Typed:
    """A card, and where it was typed."""

    card: Card
    line: Message
    seat: int | None  # if a seat is named right before it


def read_tricks(text: str) -> list[Typed]:
    """The whole deck, in the order of play."""
    groups = _groups(text)
    typed = [each for group in groups for each in group]
    absent = [card for card in DECK if card not in {each.card for each in typed}]
    missing = Message("typed.missing", cards=absent) if 0 < len(absent) <= _MOST_NAMED else None

    def refusal(reason: Message) -> BadInput:
        return BadInput(Message("typed.both", first=reason, then=missing) if missing else reason)

    if repeated := _repeated(typed):
        raise refusal(repeated)
    # Some type one card to a line, or all in one: then a line's length says nothing.
    if 2 * sum(len(group) == 4 for group in groups) >= len(groups):
        for group in groups:
            if len(group) % 4:
                raise refusal(Message("typed.not_four", line=group[0].line, count=len(group)))
    if absent:
        raise refusal(Message("record.all_cards", count=len(typed)))
    return typed


def read_tricks_so_far(text: str) -> list[Typed]:
    """The last trick may be open."""
    groups = _groups(text)
    typed = [each for group in groups for each in group]
    if repeated := _repeated(typed):
        raise BadInput(repeated)
    if 1 < len(groups) < len(typed):  # neither all in one line, nor one card to a line
        for group in groups:
            if len(group) % 4 and (group is not groups[-1] or len(group) > 4):
                raise BadInput(Message("typed.not_four", line=group[0].line, count=len(group)))
    return typed


def _groups(text: str) -> list[list[Typed]]:
    check_length(text)
    return [
        group
        for number, line in enumerate(text.splitlines(), 1)
        for row in rows(line)
        if (group := _read(row, Message("typed.line", number=number, text=quoted(row.strip()))))
    ]


def _repeated(typed: list[Typed]) -> Message | None:
    seen: dict[Card, Typed] = {}
    for each in typed:
        if (first := seen.setdefault(each.card, each)) is not each:
            key = "typed.twice_in_line" if first.line == each.line else "typed.twice"
            return Message(key, card=each.card, first=first.line, line=each.line)
    return None


def _read(row: str, line: Message) -> list[Typed]:
    try:
        name, codes = read_row(row)
    except BadInput as error:
        raise BadInput(Message("typed.unreadable", line=line, why=error.reason)) from None
    seat = seat_named(name)
    return [Typed(Card(code), line, None if at else seat) for at, code in enumerate(codes)]
