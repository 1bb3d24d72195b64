"""Something to do on a board, and what it may ask of the browser."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action
from cardlib.teaching.scene.parts import Audience, Scene, Text


@dataclass(frozen=True)
class Download:
    name: str
    text: str


@dataclass(frozen=True)
class Printout:
    scenes: tuple[Scene, ...]


@dataclass(frozen=True)
class Spreadsheet:
    name: str
    lines: tuple[tuple[Text, ...], ...]  # a plain text is somebody's name
    audience: Audience


@dataclass(frozen=True)
class Reviewed:
    """A hand whose decisions have all been judged."""

    game: str
    id: str
    accuracy: int
    # The idea that was missed, the accuracy that it cost, and the record of a kept mistake.
    errors: tuple[tuple[str, int, str], ...]


@dataclass(frozen=True)
class Mistakes:
    """To be kept for practice. As an effect, it also gets out of a review within another board."""

    positions: tuple[tuple[str, str], ...]  # a record up to the decision, and the coach's seed
    hand: Reviewed | None = None


Effect = Download | Printout | Spreadsheet | Mistakes


class Activity(ABC):
    """It never changes, so a failed action leaves it as it was."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def act(self, action: Action, value: str = "") -> Activity:
        """The activity after an action that its scene offers. `value` is typed text or a file."""

    def lasting_scene(self) -> Scene:
        """For a saved notebook: the same in every run."""
        return self.scene()

    def effect(self, action: Action) -> Effect | None:
        """What the browser does for this action, besides showing the next scene."""
        return None

    def at_stake(self) -> Message | None:
        """What to ask before something else takes its place, if the learner would lose work."""
        return None
