"""Tiles of lessons and topics as HTML."""

from __future__ import annotations

from cardlib.teach.scene import Menu, Tile
from cardlib.ui.charts import Say
from cardlib.ui.markup import Html, tag


def menu(listed: Menu, say: Say) -> Html:
    title = tag("p.label", say(listed.title)) if listed.title else None
    return tag("div.menu", title, tag("div.tiles", *(_tile(tile, say) for tile in listed.tiles)))


def _tile(tile: Tile, say: Say) -> Html:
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
        data_action=tile.action or None,
        aria_current=tile.chosen and not tile.link,
    )
