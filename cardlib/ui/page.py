"""What the boards of one notebook share: a voice, and the progress kept in the browser."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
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
        return self.as_stored(progress.changes)

    def as_stored(self, keys: Iterable[str]) -> dict[str, str | None]:
        entries = self.progress.entries
        return {key: json.dumps(entries[key]) if key in entries else None for key in keys}

    def load(self, stored: Mapping[str, Any], whole: bool) -> bool:
        """Take in what the browser holds: all of it, or what other tabs have changed.

        Returns whether any of it is news.
        """
        before = self.progress.entries
        if whole:
            self.progress = Progress()
        self.store({key: _entry(key, text) for key, text in stored.items()})
        return self.progress.entries != before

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
