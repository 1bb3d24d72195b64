"""What lessons need of the place in which they run. This plain host needs nothing itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

from cardlib.cards import Cards, Hand
from cardlib.teaching.tutor.course import lesson_names

if TYPE_CHECKING:
    from cardlib.boards.board import Board


class Shown(Protocol):
    """What a cell returns in a kernel: an ipywidgets widget, with four read-only traits.

    Under the plain host it is the board itself, which nothing can observe.
    """

    @property
    def answer(self) -> tuple[str, ...] | None:
        """The answer that has just been judged: card codes, a number or an option, as texts."""

    @property
    def right(self) -> bool | None:
        """Whether that answer was right. None while no answer is judged."""

    @property
    def stars(self) -> int | None:
        """The stars that the board shows, from 0 to 3."""

    @property
    def state(self) -> Any:
        """The state of a deal that the learner has played, once it is over; else None."""

    def observe(self, handler: Callable[[Any], object], names: str | Sequence[str]) -> None:
        """Call `handler` with each change of the traits in `names`, as any widget does."""


class CardPicker(Shown, Protocol):
    """What `card_picker` returns. Its `value` can be set, linked and observed like any widget's."""

    @property
    def value(self) -> Hand:
        """The chosen cards, in the order of tapping. It may be set to cards or their text."""

    @value.setter
    def value(self, cards: Cards) -> None: ...


class Control(Protocol):
    """A stock ipywidgets control, or a card picker."""

    value: Any


@dataclass
class Host:
    language: str = "en"
    in_class: bool = False  # whether boards report to a teacher
    shows_widgets: bool = False  # or else a dashboard draws its stock controls, as far as it can

    def show(self, board: Board) -> Shown:
        return cast(Shown, board)

    def remove(self, board: Board) -> None:
        """Takes a board off its page."""
        if board in board.session.boards:
            board.session.boards.remove(board)

    def is_control(self, given: object) -> bool:
        return hasattr(given, "value")

    def lessons(self) -> set[str]:
        """The names of those beside this one. A notebook runs in its own folder."""
        return lesson_names(Path.cwd())

    def address_for_others(self, address: str) -> str:
        """Where a class can open the page that the teacher has at this address, if anywhere."""
        return ""


HOST: ContextVar[Host | None] = ContextVar("host", default=None)


@contextmanager
def hosting(host: Host) -> Iterator[None]:
    """Lessons that are made meanwhile belong to this host."""
    token = HOST.set(host)
    try:
        yield
    finally:
        HOST.reset(token)
