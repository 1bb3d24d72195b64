"""A board that can be played: its screen, and the menu with what a learner rarely needs."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup

from cardlib.boards.render.forms import form
from cardlib.boards.render.markup import classes, join, tag
from cardlib.boards.render.painter import Painter
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import PACES, Button, Menu, Scene, Table
from cardlib.text import Voice


def screen(
    painter: Painter,
    place: int,
    number: int | None,
    notice: Message | None,
    pace: str,
    steering: Markup | None = None,
) -> Markup:
    """A dashboard's controls, the `steering`, come before all else."""
    scene, voice = painter.scene, painter.voice.seated(0, 4)
    lists = [painter.block(block) for block in scene.below if isinstance(block, Menu)]
    forms = [form(each, voice) for each in scene.forms if not each.in_menu]
    is_at_table = any(isinstance(block, Table) for block in scene.blocks)
    is_plain = not (scene.menus or scene.audience.projector)
    form_first = is_plain and forms and not is_at_table  # it is still to be filled in
    kinds = classes(
        fitted=is_plain and not form_first and (scene.blocks or scene.choices or scene.entry),
        form_first=form_first,
        steered=steering,
        at_table=is_at_table and len(scene.blocks) == 1,
        with_buttons=scene.controls,
        numbered=number,
        headless=not scene.prompt,
        playing=scene.paced and not scene.outcome,
        reviewing=painter.choice is Verb.SHOW,
        spare=place
        and not (scene.forms or scene.extras or scene.paced),  # a whole page hides its menu
    )
    return join(
        tag("div.menus.greeting", painter.block(scene.greeting)) if scene.greeting else None,
        tag(f"div.screen{kinds}", steering, painter.board(number, notice)),
        _drawer(painter, voice, pace),
        tag("div.below", *lists) if lists else None,
        tag("div.forms", *forms) if forms else None,
    )


def _drawer(painter: Painter, voice: Voice, pace: str) -> Markup:
    """On a whole page the sheet and the settings stay in sight."""
    scene = painter.scene
    forms = [form(each, voice) for each in scene.forms if each.in_menu]
    extras = tag("div.fields", *map(painter.button, scene.extras)) if scene.extras else None
    more = tag(
        "details.more",
        tag("summary", tag("span.unseen", painter.word("menu"))),
        tag("div.extras", extras, _preferences(voice, pace if scene.paced else "")),
    )
    sheet = tag("div.below", *map(painter.block, scene.sheet)) if scene.sheet else None
    return tag(
        f"div.drawer{classes(deep=sheet or forms)}",
        more,
        sheet,
        tag("div.forms", *forms) if forms else None,
    )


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
