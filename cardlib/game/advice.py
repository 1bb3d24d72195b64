"""What a coach makes of one decision, as data. It comes from one seat's view and nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cardlib.cards import Hand
from cardlib.game import Choice, Move
from cardlib.message import Message

ERRORS, FEWER_ERRORS = 2.5, 1.5  # standard errors that a mistake must exceed, and an inaccuracy


class Grade(StrEnum):
    BEST = "best"
    SOUND = "sound"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def credit(self) -> int:
        """What it counts towards accuracy, in percent."""
        return {Grade.INACCURACY: 60, Grade.MISTAKE: 25, Grade.BLUNDER: 0}.get(self, 100)

    def at_worst(self, limit: Grade) -> Grade:
        return min(self, limit, key=list(Grade).index)

    def at_best(self, limit: Grade) -> Grade:
        return max(self, limit, key=list(Grade).index)


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error; 0 for an exact figure

    def exceeds(self, threshold: float, errors: float = ERRORS) -> bool:
        """By more than sampling could explain."""
        return self.mean > max(threshold, errors * self.error)


class Scale(NamedTuple):
    """The losses above which a move has each grade."""

    inaccuracy: float
    mistake: float
    blunder: float

    def grade(self, loss: Estimate, doubt: float = 0) -> Grade:
        """Of a move other than the best. `doubt` allows for playouts that may be biased."""
        if loss.exceeds(self.mistake + doubt):
            return Grade.BLUNDER if loss.exceeds(self.blunder + doubt) else Grade.MISTAKE
        slip = loss.exceeds(self.inaccuracy + doubt, FEWER_ERRORS)
        return Grade.INACCURACY if slip else Grade.SOUND

    def excuse(self, loss: Estimate) -> Message:
        """For a sound move, which may owe that to doubt."""
        return Message("coach.playable" if loss.mean > self.inaccuracy else "coach.close")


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
    """On a move that was `played`, or for a hint on the `best` one, which is the same for all."""

    played: Move
    best: Move
    _: KW_ONLY
    grade: Grade = Grade.BEST
    # Why `best` is best. A sound move is never argued against: the idea, if any, speaks for it.
    idea: Idea | None = None
    remarks: tuple[Message, ...] = ()  # said first: a maxim that does not hold here
    cost: float = 0  # what `played` loses on average, in the units of the table's score
    # What each option pays on average, and on how many sampled deals. Empty: a rule of thumb.
    estimates: Mapping[Move, Estimate] = field(default_factory=dict)
    deals: int = 0
    failed: bool = False  # the coach broke down, and the remarks say so

    @property
    def sound(self) -> bool:
        return self.grade in (Grade.BEST, Grade.SOUND)

    @property
    def mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def reasons(self) -> tuple[Message, ...]:
        return (*self.remarks, self.idea.why) if self.idea else self.remarks

    @property
    def choice(self) -> Choice:
        """A `strong` bot plays what its coach would advise.

        Others read its reason, so that is the general idea, not words about "your" cards.
        """
        return Choice(self.best, self.idea.lesson if self.idea else self.remarks[-1])


def accuracy(verdicts: Iterable[Verdict]) -> int | None:
    """The average credit of the moves that were weighed, if there are any."""
    earned = [verdict.grade.credit for verdict in verdicts if verdict.estimates]
    return round(sum(earned) / len(earned)) if earned else None
