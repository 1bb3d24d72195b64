"""The widget: shows an activity's scene, and passes the browser's clicks back to it."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets

from cardlib.message import Message
from cardlib.teach.scene import Activity, Face, Scene, parts
from cardlib.text import PACKS, Voice
from cardlib.ui import art
from cardlib.ui.assets import asset, stylesheet
from cardlib.ui.painter import Painter

log = logging.getLogger("cardlib")
# Without a handler, logging would print tracebacks to the kernel's stderr, and so to visitors.
log.addHandler(logging.NullHandler())
LONGEST_VALUE = 200


@dataclass
class Page:
    """What the boards of one notebook share."""

    voice: Voice
    boards: WeakSet[Board] = field(default_factory=WeakSet)

    def switch_pack(self, pack: str) -> None:
        self.voice = replace(self.voice, pack=pack)
        for board in list(self.boards):
            board.redraw()


class Board(anywidget.AnyWidget):
    """An ipywidgets widget, so it can sit in any layout beside stock controls."""

    _esm = f"const SYMBOLS = {json.dumps(art.symbols())};\n" + asset("motion.js", "board.js")
    _css = stylesheet()
    frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        activity: Activity,
        page: Page,
        number: int | None = None,
        label: Message | None = None,
    ) -> None:
        """`label` is the text form of a board whose cards differ from run to run."""
        self._page, self._number, self._label = page, number, label
        self._turn = 0
        self._first = not page.boards
        self._activity = activity
        self._scene = activity.scene()
        super().__init__(frame=self._paint(self._scene, self._turn))
        page.boards.add(self)
        self.on_msg(lambda _, content, buffers: self._receive(content))

    def set_state(self, sync_data: Any) -> None:
        """The browser sends clicks only; whatever it writes to a trait is ignored."""

    def show(self, activity: Activity) -> None:
        """Change to this activity, unless it cannot be drawn."""
        scene = activity.scene()
        frame = self._paint(scene, self._turn + 1)
        self._activity, self._scene, self._turn = activity, scene, self._turn + 1
        self.frame = frame

    def redraw(self) -> None:
        self.frame = {**self._paint(self._scene, self._turn), "spoken": ""}

    def attempt(self, change: Callable[[], object]) -> None:
        """Run a handler. If it fails, say so on the board and leave the game as it was."""
        try:
            change()
        except Exception:
            log.exception("a click could not be handled")
            self._turn += 1
            failed = replace(
                self._scene, feedback=(Message("ui.failed"),), tone="hint", wait_ms=None
            )
            self.frame = self._paint(failed, self._turn)

    def _receive(self, content: Any) -> None:
        match content:
            case {"action": "pack"}:
                self._page.switch_pack(next(p for p in PACKS if p != self._page.voice.pack))
            case {"action": str(action), "turn": self._turn} if action in self._scene.actions():
                value = str(content.get("value", ""))[:LONGEST_VALUE]
                self.attempt(lambda: self.show(self._activity.act(action, value)))

    def _paint(self, scene: Scene, turn: int) -> dict[str, object]:
        voice = self._page.voice
        painter = Painter(scene, voice)
        return {
            "turn": turn,
            "html": str(painter.board(self._number, switch=True)),
            "spoken": painter.spoken(),
            "wait": scene.wait_ms,
            "first": self._first,
            "language": voice.language,
        }

    def __repr__(self) -> str:
        """The task and its cards, without the answer: a saved notebook stores this."""
        if self._label:
            return f"[♦] {self._page.voice(self._label)}"
        scene = self._scene
        say = Painter(scene, self._page.voice).say
        shown = parts(scene.blocks)
        cards = " ".join(part.card.code for part in shown if isinstance(part, Face) and part.card)
        words = [say(text) for text in (scene.prompt, scene.context) if text]
        return f"[{self._number or '♦'}] " + " | ".join(filter(None, (*words, cards)))
