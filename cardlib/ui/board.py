"""The widget: shows an activity's scene, and passes the browser's clicks back to it."""

from __future__ import annotations

import json
import logging
from base64 import b64decode
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from cardlib import files
from cardlib.message import BadInput, Message
from cardlib.teach.progress import Changes, Remembering
from cardlib.teach.scene import Activity, Face, Scene, parts
from cardlib.text import PACKS, Voice
from cardlib.ui import paper
from cardlib.ui.assets import asset, version
from cardlib.ui.kit import kit_id
from cardlib.ui.markup import Html, tag
from cardlib.ui.page import Page
from cardlib.ui.painter import Painter

log = logging.getLogger("cardlib")
# Without a handler, logging would print tracebacks to the kernel's stderr, and so to visitors.
log.addHandler(logging.NullHandler())
LONGEST_VALUE = 1000


class Board(anywidget.AnyWidget):
    """An ipywidgets widget, so it can sit in any layout beside stock controls."""

    _esm = asset("widget.js")
    frame = traitlets.Dict().tag(sync=True)
    page_id = traitlets.Unicode().tag(sync=True)
    board_id = traitlets.Unicode().tag(sync=True)
    kit_id = traitlets.Unicode().tag(sync=True)
    kit_version = traitlets.Unicode(version()).tag(sync=True)

    def __init__(
        self,
        activity: Activity,
        page: Page,
        number: int | None = None,
        label: Message | None = None,
    ) -> None:
        """`label` is the text form of a board whose cards differ from run to run."""
        self._page, self.number, self._label = page, number, label
        self._turn = 0
        self._place = len(page.boards)
        self._activity = self._resumed(activity)
        self._scene = self._activity.scene()
        self._written: list[str] = []  # the entries that the last click stored
        own_id = uuid4().hex
        super().__init__(
            model_id=own_id,
            board_id=own_id,
            page_id=page.id,
            kit_id=kit_id(),
            frame=self._paint(self._scene, self._turn),
        )
        page.boards.add(self)
        self.on_msg(lambda _, content, __: self.attempt(lambda: self._receive(content)))

    @property
    def voice(self) -> Voice:
        return self._page.voice(self._scene.game)

    @property
    def activity(self) -> Activity:
        return self._activity

    def close(self) -> None:
        self._page.boards.discard(self)
        super().close()

    def set_state(self, sync_data: Any) -> None:
        """The browser sends clicks only; whatever it writes to a trait is ignored."""

    def show(self, activity: Activity) -> None:
        """Change to this activity, unless it cannot be drawn."""
        scene = activity.scene()
        frame = self._paint(scene, self._turn + 1)
        self._activity, self._scene, self._turn = activity, scene, self._turn + 1
        self._written = []
        if isinstance(activity, Remembering):
            self._store(activity.changes())
        if scene.download:
            self.send({"download": asdict(scene.download)})
        if scene.printout:
            self.send({"print": paper.printout(scene.printout, self.voice)})
        if self.frame["turn"] < self._turn:  # unless storing has drawn it
            self.frame = frame

    def refresh(self) -> None:
        """Follow the page's progress and pack. Clicks under way stay valid if they still can."""
        activity = self._resumed(self._activity)
        scene = activity.scene()
        changed = scene.actions() != self._scene.actions() or scene.blocks != self._scene.blocks
        turn = self._turn + changed
        frame = self._paint(scene, turn)
        self._activity, self._scene, self._turn = activity, scene, turn
        self.frame = frame

    def attempt(self, change: Callable[[], object]) -> None:
        """Run a handler. If it fails, say so on the board and leave the game as it was."""
        try:
            change()
        except Exception as error:
            log.exception("a click could not be handled")
            reason = error.reason if isinstance(error, BadInput) else Message("ui.failed")
            self._turn += 1
            failed = replace(self._scene, feedback=(reason,), tone="hint", wait_ms=None)
            self.frame = self._paint(failed, self._turn)

    def _resumed(self, activity: Activity) -> Activity:
        if isinstance(activity, Remembering):
            return activity.resume(self._page.progress)
        return activity

    def _store(self, changes: Changes) -> None:
        if new := self._page.store(changes):
            self.send({"store": new})
            self._written += new
            # An exercise changes only its own stars and the map; the map may change anything.
            everything = "pack" in new or self._scene.menus
            for board in list(self._page.boards):
                if everything or board._scene.menus:
                    board.refresh()

    def _receive(self, content: Any) -> None:
        page = self._page
        match content:
            case {"stored": dict(stored), "whole": bool(whole)}:
                if page.load(stored, whole):
                    page.refresh()
                if whole:
                    # A later cell may have changed a board since its picture was taken.
                    for board in list(page.boards):
                        if board._turn:
                            board.send({"frame": board.frame})
                    self.send({"loaded": True})
            case {"kept": False}:
                page.kept = False
                page.refresh()
            case {"action": "pack"}:
                self._store({"pack": next(pack for pack in PACKS if pack != self.voice.pack)})
            case {"action": str(action), "turn": self._turn} if action in self._scene.actions():
                typed = str(content.get("value", ""))[:LONGEST_VALUE]
                value = files.decode(b64decode(content["file"])) if "file" in content else typed
                activity = self._activity
                if isinstance(activity, Remembering):
                    activity = activity.recall(page.progress)
                self.show(activity.act(action, value))
                if page.lesson and action != "tick":
                    self._store({"place": f"{page.lesson}#{self._place}"})
            case {"missed": True} | {"action": str(), "turn": int()}:
                # The browser is behind: the last reply was lost, or has crossed this message.
                self.send({"store": page.as_stored(self._written), "frame": self.frame})

    def _paint(self, scene: Scene, turn: int) -> dict[str, object]:
        voice = self._page.voice(scene.game)
        painter = Painter(scene, voice)
        unkept = not self._page.kept and bool(turn or scene.menus or not self._place)
        notice = Message("map.not_kept") if unkept else None
        return {
            "place": self._place,
            "turn": turn,
            "html": str(painter.board(self.number, switch=True, notice=notice)),
            "spoken": painter.spoken(),
            "wait": scene.wait_ms,
            "projector": scene.projector,
            "silent": voice(Message("ui.silent")),
            "declined": voice(Message("ui.declined")),
            "language": voice.language,
        }

    def picture(self) -> Html:
        """The board as it is now, for a page that brings it to life by itself."""
        facts = {name: value for name, value in self.frame.items() if name != "html"}
        return tag(
            "div.board.projector" if facts["projector"] else "div.board",
            tag("div.stage", Html(self.frame["html"]), tabindex=-1),
            tag("div.unseen", role="status"),
            lang=facts["language"],
            data_turn=facts["turn"],
            data_waiting=json.dumps(facts["wait"] is not None),
            data_model=self.model_id,
            data_page=self.page_id,
            data_frame=json.dumps(facts),
        )

    def __repr__(self) -> str:
        """The task and its cards, without the answer: a saved notebook stores this."""
        if self._label:
            return f"[♦] {self.voice(self._label)}"
        scene = self._scene
        say = Painter(scene, self.voice).say
        shown = parts(scene.blocks)
        cards = " ".join(part.card.code for part in shown if isinstance(part, Face) and part.card)
        words = [say(text) for text in (scene.prompt, scene.context) if text]
        return f"[{self.number or '♦'}] " + " | ".join(filter(None, (*words, cards)))
