"""The score pad's own blocks as HTML, and its spreadsheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from cardlib.boards.render.markup import classes, tag
from cardlib.message import Message
from cardlib.teaching.scene.activity import Spreadsheet
from cardlib.teaching.scene.parts import Button, Sheet, Stepper, Text
from cardlib.text import Voice
from cardlib.text.spreadsheet import as_sentence, as_text, csv_text

if TYPE_CHECKING:
    from cardlib.boards.render.painter import Painter


def sheet(block: Sheet, painter: Painter) -> Markup:
    grid, say = block.grid, painter.say

    def line(first: str, cells: tuple[Text, ...]) -> Markup:
        return tag("tr", tag("th", first, scope="row"), *(tag("td", say(each)) for each in cells))

    names = [say(row[0]) for row in grid.rows]
    for number, action in enumerate(block.opens):
        names[number] = painter.button(Button(names[number], action))
    table = tag(
        "table",
        tag("thead", tag("tr", *(tag("th", say(cell), scope="col") for cell in grid.head))),
        tag("tbody", *(line(name, row[1:]) for name, row in zip(names, grid.rows, strict=True))),
        tag("tfoot", line(say(grid.foot[0]), grid.foot[1:])) if grid.foot else None,
    )
    return tag(f"div.scores{classes(whole=grid.foot, many=len(grid.head) > 6)}", table)


def stepper(block: Stepper, painter: Painter) -> Markup:
    fewer, more = (
        Button(sign, action, key="none", name=Message(f"pad.{name}", what=block.label))
        for sign, action, name in (("−", block.fewer, "fewer"), ("+", block.more, "more"))
    )
    label, figure = tag("span", painter.say(block.label)), tag("b", painter.say(block.figure))
    return tag("div.stepper", label, painter.button(fewer), figure, painter.button(more))


def csv_file(table: Spreadsheet, voice: Voice) -> str:
    say = voice.seated(None, table.audience.seats, table.audience.names)

    def cell(text: Text) -> object:
        if isinstance(text, str):
            return text and as_text(text)
        return text if type(text) is int else as_sentence(say(text))

    return csv_text(([cell(text) for text in line] for line in table.lines), voice.language)
