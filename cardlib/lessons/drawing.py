"""Cards, hands, tricks and states as plain notebook output, with no widget."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.render.assets import stylesheet
from cardlib.boards.render.markup import tag
from cardlib.boards.render.painter import Painter
from cardlib.cards import Card, Hand
from cardlib.game import AnyState, AnyView
from cardlib.game.tricks import Trick
from cardlib.teaching.scene.parts import Feedback, Row, Scene, faces
from cardlib.teaching.scene.trick_table import trick_table
from cardlib.teaching.table.stage import stage_of
from cardlib.text import Voice, folder_language


def scene_of(thing: Card | Hand | Trick | AnyState | AnyView) -> Scene:
    match thing:
        case Card():
            return Scene(blocks=(Row(faces([thing])),))
        case Hand():
            return Scene(blocks=(Row(faces(thing), style="fan" if len(thing) <= 8 else "spread"),))
        case Trick():
            reason = (thing.reason,) if len(thing.cards) == 4 else ()
            return Scene(blocks=(trick_table(thing),), feedback=Feedback(reason))
    stage = stage_of(thing)
    if not hasattr(thing, "view"):
        return stage.scene(thing)
    state = cast(AnyState, thing)
    view = state.view(0)
    if view.to_act is not None:
        return stage.scene(view, revealed=state)
    verdict, result = stage.summary(state, 0)
    return replace(stage.closing_scene(state, 0), feedback=Feedback(verdict), below=result)


def mimebundle(thing: Any) -> dict[str, str]:
    voice = Voice(folder_language(Path.cwd()))
    board = Painter(scene_of(thing), voice).board()
    style = tag("style", Markup(stylesheet()))
    html = tag("div.board", style, Markup(art.symbols()), board, lang=voice.language)
    return {"text/html": str(html), "text/plain": repr(thing)}
