"""What the boards of one notebook share: a voice, and the progress kept in the browser."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from uuid import uuid4
from weakref import WeakSet

from cardlib.teach.progress import Changes, Progress, is_entry
from cardlib.text import Voice

if TYPE_CHECKING:
    from cardlib.ui.board import Board


@dataclass
class Page:
    usual_voice: Voice
    lesson: str = ""  # the name that "continue where I stopped" leads to, if it should
    usual_packs: Mapping[str, str] = field(default_factory=dict)  # by game
    boards: WeakSet[Board] = field(default_factory=WeakSet)
    progress: Progress = field(default_factory=Progress)
    kept: bool = True  # whether the browser's storage works
    id: str = field(default_factory=lambda: uuid4().hex)

    def voice(self, game: str) -> Voice:
        """In the pack that the learner has chosen, if they have."""
        usual = self.usual_packs.get(game, self.usual_voice.pack)
        return replace(self.usual_voice, pack=self.progress.get("pack", usual))

    def store(self, changes: Changes) -> dict[str, str | None]:
        """Adopt changes. Returns those that are new, as the browser stores them."""
        progress = self.progress.put(changes)
        self.progress = Progress(progress.entries)
        return {k: None if v is None else json.dumps(v) for k, v in progress.changes.items()}

    def load(self, stored: Mapping[str, Any], whole: bool) -> None:
        """Take in what the browser holds: all of it, or what other tabs have changed."""
        if whole:
            self.progress = Progress()
        self.store({key: _entry(key, text) for key, text in stored.items()})

    def refresh(self) -> None:
        for board in list(self.boards):
            board.refresh()


def _entry(key: str, text: Any) -> Any:
    """A damaged entry counts as absent, and spoils no other."""
    try:
        value = json.loads(text)
    except (TypeError, ValueError, RecursionError):
        return None
    return value if is_entry(key, value) else None
