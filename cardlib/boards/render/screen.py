"""A board that can be played: its screen, and the menu with what a learner rarely needs."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup

from cardlib.boards.render.forms import form
from cardlib.boards.render.markup import join, tag
from cardlib.boards.render.painter import Painter
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import PACES, Button, Menu, Scene, Table
from cardlib.text import Voice


def screen(
    painter: Painter, place: int, number: int | None, notice: Message | None, pace: str
) -> Markup:
    scene, voice = painter.scene, painter.voice.seated(0, 4)
    lists = [painter.block(block) for block in scene.below if isinstance(block, Menu)]
    forms = [form(each, voice) for each in scene.forms if not each.in_menu]
    kind = "fitted" if _is_fitted(scene) else ""
    return join(
        tag(f"div.screen.{kind}", painter.board(number, notice)),
        _drawer(painter, voice, place, pace),
        tag("div.below", *lists) if lists else None,
        tag("div.forms", *forms) if forms else None,
    )


def _is_fitted(scene: Scene) -> bool:
    """Whether it may take the whole of a step. A form that is still to be filled in comes first."""
    if scene.menus or scene.audience.projector:
        return False
    if any(not each.in_menu for each in scene.forms):
        return any(isinstance(block, Table) for block in scene.blocks)
    return bool(scene.blocks or scene.choices or scene.entry)


def _drawer(painter: Painter, voice: Voice, place: int, pace: str) -> Markup:
    """On a whole page the sheet and the settings stay in sight, and few boards show the menu."""
    scene = painter.scene
    forms = [form(each, voice) for each in scene.forms if each.in_menu]
    extras = tag("div.fields", *map(painter.button, scene.extras)) if scene.extras else None
    more = tag(
        "details.more.spare" if place and not (forms or extras or scene.paced) else "details.more",
        tag("summary", tag("span.unseen", painter.word("menu"))),
        tag("div.extras", extras, _preferences(voice, pace if scene.paced else "")),
    )
    sheet = tag("div.below", *map(painter.block, scene.sheet)) if scene.sheet else None
    return tag("div.drawer", more, sheet, tag("div.forms", *forms) if forms else None)


@lru_cache(32)
def _preferences(voice: Voice, pace: str) -> Markup:
    painter = Painter(Scene(), voice)
    pack = painter.button(Button(Message(f"ui.leave_{voice.pack}"), Action(Verb.PACK)))
    if not pace:
        return tag("div.fields", pack)
    paces = (
        tag(
            "button.button",
            voice(Message(f"pace.{each}")),
            type="button",
            data_action=Action(Verb.PACE, each),
            aria_pressed=str(each == pace).lower(),
        )
        for each in PACES
    )
    title = voice(Message("pace.title"))
    choice = tag(
        "div.fields",
        tag("strong", title),
        *paces,
        role="group",
        aria_label=title,
    )
    return join(choice, tag("div.fields", pack))
