"""What a coach makes of one decision, as data. It comes from one seat's view and nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from cardlib.cards import Hand
from cardlib.game import Choice, Move
from cardlib.message import Message

ERRORS = 2.5  # a mistake costs more than this many standard errors


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error; 0 for an exact figure

    def exceeds(self, threshold: float) -> bool:
        """By more than sampling could explain."""
        return self.mean > max(threshold, ERRORS * self.error)


@dataclass(frozen=True)
class Layout:
    """One way that the unseen cards may lie. It is sampled, never the real deal."""

    hands: tuple[Hand, ...]  # by seat; empty for a seat that does not matter
    threat: Message  # what happens on it


@dataclass(frozen=True)
class Idea:
    """A reason for a move that has been checked on the cards."""

    name: str  # `idea.NAME` in the catalogues states it in general, as a thing to remember
    why: Message  # said of these cards
    layout: Layout | None = None

    @property
    def lesson(self) -> Message:
        return Message(f"idea.{self.name}")


@dataclass(frozen=True)
class Verdict:
    """On a move that was played, or for a hint on the best one."""

    played: Move
    best: Move
    _: KW_ONLY
    # Why `best` is best, against `played` after a mistake. Without an idea, the remarks say why.
    idea: Idea | None = None
    remarks: tuple[Message, ...] = ()  # said first: a maxim that does not hold here, or a limit
    mistake: bool = False
    cost: float = 0  # what `played` loses on average, in the game's own units
    # What each option pays on average, and on how many sampled deals. Empty: a rule of thumb.
    estimates: Mapping[Move, Estimate] = field(default_factory=dict)
    deals: int = 0
    failed: bool = False  # the coach broke down, and the remarks say so

    @property
    def reasons(self) -> tuple[Message, ...]:
        return (*self.remarks, self.idea.why) if self.idea else self.remarks

    @property
    def choice(self) -> Choice:
        """A `strong` bot plays what its coach would advise.

        Others read its reason, so that is the general idea, not words about "your" cards.
        """
        return Choice(self.best, self.idea.lesson if self.idea else self.remarks[-1])
