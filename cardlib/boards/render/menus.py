"""Tiles of lessons and topics as HTML."""

from __future__ import annotations

from markupsafe import Markup

from cardlib.boards.render.charts import Say
from cardlib.boards.render.markup import classes, tag
from cardlib.teaching.scene.parts import Menu, Tile


def menu(listed: Menu, say: Say) -> Markup:
    title = tag("p.label", say(listed.title)) if listed.title else None
    tiles = tag("div.tiles", *(_tile(tile, say) for tile in listed.tiles))
    return tag(f"div.menu{classes(wordy=listed.wordy, large=listed.large)}", title, tiles)


def _tile(tile: Tile, say: Say) -> Markup:
    track = None
    if tile.share is not None:
        track = tag("span.track", tag("i", style=f"width:{100 * tile.share:.0f}%"))
    return tag(
        f"{'a' if tile.link else 'button'}.tile.{'chosen' if tile.chosen else ''}",
        tag("strong", say(tile.title)),
        tag("span", say(tile.note)) if tile.note else None,
        track,
        tag("span", say(tile.figure)) if tile.figure else None,
        href=tile.link or None,
        type=None if tile.link else "button",
        data_action=tile.action,
        aria_current=tile.chosen and not tile.link,
    )
