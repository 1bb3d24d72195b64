"""How one game is taught: the part of its `Game` that only lessons load."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from cardlib.classroom.poll import Asked
from cardlib.dealing import Seed
from cardlib.game import S, V
from cardlib.table.stage import Stage
from cardlib.tutor.exercise import NO_SYLLABUS
from cardlib.tutor.syllabus import Syllabus


@dataclass(frozen=True)
class Example(Generic[S]):
    """A position worth asking a class about."""

    start: S
    moves: str  # that lead to the moment to ask about
    further: str = ""  # what follows, where a bot would spoil the point


@dataclass(frozen=True)
class Teaching(Generic[S, V]):
    """With a stage alone a game can be played and its records opened."""

    stage: Stage[S, V]
    syllabus: Syllabus = NO_SYLLABUS
    examples: Mapping[str, Example[S]] = field(default_factory=dict)
    questions: Callable[[S], Iterable[Asked]] = lambda state: ()  # to ask a class
    # The deal that a teacher has typed: a seed, hands if any, and a contract or the like.
    set_up: Callable[[Seed, Sequence[str], str], S] | None = None
    contest: Callable[[str, int], S] | None = None  # a tournament's deal, by seed and number
    penalties: bool = False  # whether the lowest score wins
