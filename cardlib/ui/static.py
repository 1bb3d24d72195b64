"""Cards, hands, tricks and states as plain notebook output, with no widget."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from cardlib.cards import Card, Hand
from cardlib.teach.scene import Row, Scene, faces
from cardlib.teach.stage import stage_of
from cardlib.teach.trick_table import trick_table
from cardlib.text import LANGUAGES, Voice
from cardlib.tricks import Trick
from cardlib.ui import art
from cardlib.ui.assets import stylesheet
from cardlib.ui.markup import Html, tag
from cardlib.ui.painter import Painter


def folder_language() -> str:
    """A kernel starts in its notebook's folder, and that folder is named after the language."""
    name = Path.cwd().name
    return name if name in LANGUAGES else "en"


def scene_of(thing: Any) -> Scene:
    match thing:
        case Card():
            return Scene(blocks=(Row(faces([thing])),))
        case Hand():
            return Scene(blocks=(Row(faces(thing), style="fan" if len(thing) <= 8 else "spread"),))
        case Trick():
            reason = (thing.reason,) if len(thing.cards) == 4 else ()
            return Scene(blocks=(trick_table(thing),), feedback=reason)
    stage = stage_of(thing)
    if not hasattr(thing, "view"):
        return stage.scene(thing)
    view = thing.view(0)
    if view.to_act is not None:
        return stage.scene(view, revealed=thing)
    verdict, result = stage.summary(thing, 0)
    return replace(stage.closing_scene(thing, 0), feedback=verdict, below=result)


def mimebundle(thing: object) -> dict[str, str]:
    voice = Voice(folder_language())
    board = Painter(scene_of(thing), voice).board()
    style = tag("style", Html(stylesheet()))
    html = tag("div.board", style, Html(art.symbols()), board, lang=voice.language)
    return {"text/html": str(html), "text/plain": repr(thing)}
