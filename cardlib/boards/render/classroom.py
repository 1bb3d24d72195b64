"""The projector's own blocks as HTML: a show of hands, a voting paper, and a code to share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from cardlib.boards.render.markup import classes, tag
from cardlib.message import Message
from cardlib.teaching.scene.parts import Ballot, Button, Mark, Option, Share

if TYPE_CHECKING:
    from cardlib.boards.render.painter import Painter


def ballot(block: Ballot, painter: Painter) -> Markup:
    total = sum(option.votes for option in block.options) or 1

    def row(option: Option) -> Markup:
        count = [tag("strong.votes", str(option.votes))]
        if option.more:
            fewer, more = (
                Button(sign, action, key=key, name=Message(f"ask.{name}", letter=option.letter))
                for sign, action, key, name in (
                    ("−", option.fewer, "none", "fewer"),
                    ("+", option.more, option.letter.lower(), "more"),
                )
            )
            count = [painter.button(fewer), *count, painter.button(more)]
        sign = {Mark.RIGHT: " ✓", Mark.WRONG: " ✗"}.get(option.mark, "")
        return tag(
            f"div.option.{option.mark}",
            tag("strong", option.letter + sign),
            tag("span.answer", *painter.inline(option.answer)),
            *count,
            tag("span.track", tag("i", style=f"width:{100 * option.votes / total:.0f}%")),
            *(tag("p.note", painter.say(note)) for note in option.notes),
        )

    return tag("div.ballot", *map(row, block.options))


def voting_paper(painter: Painter) -> Markup:
    """A poll's scene as a pupil's tablet shows it."""
    scene = painter.scene
    (listed,) = scene.beside
    assert isinstance(listed, Ballot)
    options = (
        tag(
            "button.option",
            tag("strong", option.letter),
            tag("span.answer", *painter.inline(option.answer)),
            type="button",
            data_option=number,
        )
        for number, option in enumerate(listed.options)
    )
    context = tag("span.context", painter.say(scene.context)) if scene.context else None
    heading = tag("span.heading", painter.say(scene.heading)) if scene.heading else None
    cloth = tag("div.cloth", tag("div.main", *map(painter.block, scene.blocks)))
    return tag(
        "div.board",
        tag("div.head", tag("p.prompt", heading, painter.say(painter.scene.prompt))),
        tag("div.felt", tag("div.strip", context), cloth, tag("div.options", *options)),
    )


def share(block: Share, painter: Painter) -> Markup:
    picture = None
    if block.link:
        import segno

        svg = segno.make(block.link).svg_inline(omitsize=True, light="#fff")
        picture = tag("span.qr", Markup(svg), role="img", aria_label=painter.word("qr_code"))
    copied = painter.word("copied")
    copy = tag("button.button", painter.word("copy"), type="button", data_copy=copied)
    words = tag(
        "div",
        tag("p.code", block.code) if block.code else None,
        tag("p.link", block.link) if block.link else None,
        copy if block.can_copy else None,
    )
    return tag(f"div.share{classes(to_copy=block.can_copy)}", picture, words)
