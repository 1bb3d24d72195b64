"""What the boards of one page share, and how it follows the browser's storage."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from cardlib.boards.host import Host
from cardlib.game.files import Json
from cardlib.teaching.scene.activity import (
    Activity,
)
from cardlib.teaching.scene.parts import Scene
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.tutor.browser import Browser
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.progress import Progress, today
from cardlib.text import Voice

if TYPE_CHECKING:
    from cardlib.boards.board import Board


class Reply(NamedTuple):
    """For one board in the browser. docs/architecture.md lists the messages."""

    board: Board
    message: dict[str, object]


@dataclass
class Session:
    """What the boards of one notebook share: a voice, and the progress kept in the browser."""

    usual_voice: Voice
    host: Host = field(default_factory=Host)
    lesson: str = ""  # the name that "continue where I stopped" leads to, if it should
    pack_is_set: bool = False  # by the author, for every game on the page
    boards: list[Board] = field(default_factory=list)
    progress: Progress = field(default_factory=Progress)
    renamed: dict[str, str] = field(default_factory=dict)  # entries, by their former keys
    browser: Browser = field(default_factory=Browser)
    address: str = ""  # of the page, once the browser has told it
    greet: Callable[[Scene, Progress], Scene] | None = None  # on its first board
    day: int = field(default_factory=today)  # of the last load: a kernel may outlast a night

    def voice(self, usual_pack: str | None) -> Voice:
        """In the pack that the learner has chosen, if they have."""
        if self.pack_is_set or not usual_pack:
            usual_pack = self.usual_voice.pack
        return replace(self.usual_voice, pack=self.progress.get("pack", usual_pack))

    def to_store(self, keys: Iterable[str]) -> dict[str, object]:
        return {"store": self.progress.as_stored(keys), "learner": self.browser.learner}

    def refresh(self) -> list[Reply]:
        return [reply for board in self.boards for reply in board.refresh()]

    def ends_work(self, activity: Activity) -> bool:
        """Whether it is the solved exercise that ends a lesson."""
        if not isinstance(activity, Exercise | Goal):
            return False
        keys = [getattr(board.activity, "key", "") for board in self.boards if board.number]
        starred = all(f"stars/{key}" in activity.progress.entries for key in keys)
        return activity.solved and bool(keys) and starred

    def hear_of_storage(self, asker: Board, message: Json) -> list[Reply]:
        match message:
            case {"stored": dict(), "whole": True}:
                return self.load(asker, message)
            case {"stored": dict(stored)}:
                return self.take_in(asker, stored)
            case {"kept": False}:
                self.browser = replace(self.browser, keeps=False)
                return self.refresh()
            case {"lasting": bool(lasting)}:
                self.browser = replace(self.browser, lasting=lasting)
                ending = [board for board in self.boards if self.ends_work(board.activity)]
                return [reply for board in ending for reply in board.refresh()]
        return []

    def load(self, asker: Board, message: Json) -> list[Reply]:
        """Start from all that the browser holds."""
        before, learner = self.browser, str(message.get("learner", ""))
        found = {id: Progress.from_stored(each) for id, each in message.get("others", {}).items()}
        others = {id: Progress().merged(each) for id, each in found.items()}
        self.browser = replace(before, learner=learner, others=others)
        shown, self.progress = self.progress, Progress()
        is_new_day, self.day = self.day != today(), today()
        replies = self._merge(asker, message["stored"])
        if before.learner not in ("", learner):
            replies += [reply for board in self.boards for reply in board.start_again()]
        elif self.progress.entries != shown.entries or others != before.others or is_new_day:
            replies += self.refresh()
        # A later cell may have changed a board since its picture was taken.
        replies += [board.catch_up() for board in self.boards if board.turn]
        return [*replies, Reply(asker, {"loaded": True})]

    def take_in(self, asker: Board, stored: Mapping[str, Json]) -> list[Reply]:
        """Merge what other tabs or the class have changed."""
        shown = self.progress.entries
        replies = self._merge(asker, stored)
        return replies + (self.refresh() if self.progress.entries != shown else [])

    def _merge(self, asker: Board, stored: Mapping[str, Json]) -> list[Reply]:
        """The browser is told of each entry that the merge leaves other than it has it."""
        before, theirs = self.progress, Progress.from_stored(stored)
        self.progress = before.merged(theirs).renamed(self.renamed)
        behind = [
            key
            for key in dict.fromkeys([*stored, *self.progress.differing(before)])
            if self.progress.history(key) != (theirs if key in stored else before).history(key)
        ]
        return [Reply(asker, self.to_store(behind))] if behind else []
