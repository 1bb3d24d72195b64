"""What a game must tell the score pad: what to ask about a deal, and what the answers come to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from cardlib.message import Message
from cardlib.teaching.scene.interview import Answers, Ask
from cardlib.teaching.scene.parts import Setting, Text


@dataclass(frozen=True)
class Standing:
    """The pad as a row finds it."""

    dealer: int
    totals: tuple[int, ...]
    carried: int = 0  # the Stock, or the pot that is held over
    others: Sequence[Answers] = ()  # all other rows, the later ones too
    written: Answers = field(default_factory=dict)  # the row itself, if it is on the pad already


@dataclass(frozen=True)
class Settled:
    """What a row comes to, and why."""

    name: Text  # short, for the sheet
    scores: tuple[int | None, ...]  # None for whoever sits out
    said: tuple[Message, ...]
    items: tuple[tuple[Text, int], ...] = ()
    total: Text | None = None  # what the items add up to, if they do
    carried: int = 0


class Extra(NamedTuple):
    """A number that is mostly 0, and so is not asked for but stepped up beside the price."""

    name: str
    first: int = 1  # the least that counts
    is_switch: bool = False


class Scorer(ABC):
    settings: ClassVar[tuple[Setting, ...]]
    emblem: ClassVar[str]  # cards that stand for the game
    carries: ClassVar[str] = ""  # the key of the message that says what is carried over

    @abstractmethod
    def __init__(self, players: int, values: Mapping[str, Any]) -> None:
        """`values` are those of its settings. It refuses a table that the game does not allow."""

    @abstractmethod
    def questions(self, standing: Standing, given: Answers) -> Iterator[Ask]: ...

    @abstractmethod
    def settle(self, standing: Standing, row: Answers) -> Settled: ...

    def extras(self, given: Answers) -> tuple[Extra, ...]:
        return ()

    def dealer_after(self, last: Standing) -> int:
        """`last` has the last row's dealer, and the rows and totals with that row."""
        return (last.dealer + 1) % len(last.totals)

    def sits_out(self, standing: Standing) -> bool:
        """Whether the dealer does."""
        return False
