"""What shared code knows of how each game is taught. `cardlib.lessons` supplies it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Generic

from cardlib.game import S, V
from cardlib.game.dealing import Seed
from cardlib.message import BadInput, Message, quoted

if TYPE_CHECKING:
    from cardlib.teaching.classroom.poll import Asked
    from cardlib.teaching.pad.scorer import Scorer
    from cardlib.teaching.table.stage import Stage
    from cardlib.teaching.tutor.question import Question
    from cardlib.teaching.tutor.syllabus import Syllabus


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
    syllabus: Syllabus | None = None
    examples: Mapping[str, Example[S]] = field(default_factory=dict)
    questions: Callable[[S], Iterable[Asked]] = lambda state: ()  # to ask a class
    # The deal that a teacher has typed: a seed, hands if any, and a contract or the like.
    set_up: Callable[[Seed, Sequence[str], str], S] | None = None
    contest: Callable[[str, int], S] | None = None  # a tournament's deal, by seed and number
    scorer: type[Scorer] | None = None  # for the score pad
    # The topic that practises an idea of the coach's, and one of its models if only that one does.
    practice_for: Callable[[str], tuple[str, Question | None]] | None = None


AnyTeaching = Teaching[Any, Any]
_LOADERS: dict[str, Callable[[], AnyTeaching]] = {}


def teach(game: str, load: Callable[[], AnyTeaching]) -> None:
    """Say how a game is taught. `load` runs once, when that is first needed."""
    _LOADERS[game] = cache(load)


def teaching_of(game: str) -> AnyTeaching:
    if game not in _LOADERS:
        raise BadInput(Message("input.one_of", text=quoted(game), known=tuple(_LOADERS)))
    return _LOADERS[game]()
