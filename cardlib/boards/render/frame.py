"""A frame: all that the browser gets to know of a board at one moment."""

from __future__ import annotations

import json
from itertools import chain
from typing import TypedDict

from markupsafe import Markup

from cardlib.boards.render.groups import groups
from cardlib.boards.render.markup import tag
from cardlib.boards.render.painter import Painter
from cardlib.boards.render.screen import screen
from cardlib.message import Message
from cardlib.teaching.scene.parts import Bars, Lines, Scene
from cardlib.text import Voice


class Frame(TypedDict):
    place: int  # among the boards of its page
    turn: int
    html: str
    spoken: str  # for screen readers
    wait: int | None  # milliseconds until the browser sends a tick
    projector: bool
    language: str
    silent: str  # what to say if nobody answers
    declined: str  # what to say of a click that came too early
    again: str  # what to say of a card that a finger has lifted


def paint_frame(
    scene: Scene,
    voice: Voice,
    *,
    place: int,
    turn: int,
    number: int | None,
    notice: Message | None,
    pace: str,
    steering: Markup | None = None,
) -> Frame:
    painter = Painter(scene, voice)
    return Frame(
        place=place,
        turn=turn,
        html=str(screen(painter, place, number, notice, pace, steering)),
        spoken=painter.spoken(),
        wait=scene.wait.at(pace) if scene.wait else None,
        projector=scene.audience.projector,
        language=voice.language,
        silent=voice(Message("ui.silent")),
        declined=voice(Message("ui.declined")),
        again=voice(Message("ui.again")),
    )


def first_picture(frame: Frame, page_id: str, board_id: str) -> Markup:
    """For a page that brings its boards to life by itself."""
    facts = {name: value for name, value in frame.items() if name != "html"}
    return tag(
        "div.board.projector" if frame["projector"] else "div.board",
        tag("div.stage", Markup(frame["html"]), tabindex=-1),
        tag("div.unseen", role="status"),
        lang=frame["language"],
        data_turn=frame["turn"],
        data_waiting=json.dumps(frame["wait"] is not None),
        data_model=board_id,
        data_page=page_id,
        data_frame=json.dumps(facts),
    )


def in_a_line(scene: Scene, voice: Voice) -> str:
    say = Painter(scene, voice).say
    said = [say(text) for text in (scene.prompt, scene.context) if text]
    for block in scene.blocks:
        if isinstance(block, Bars | Lines):
            said.append(say(block.title))
        for label, faces, _ in chain(*groups(block, say, scene.audience.you)):
            if cards := " ".join(face.card.code for face in faces if face.card):
                said.append(f"{label}: {cards}" if label else cards)
    return " | ".join(said)
