"""What lessons need of the place in which they run. This plain host needs nothing itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from cardlib.session import Board

Shown = object  # what a cell returns: in a kernel a widget, under the plain host the board itself


class Control(Protocol):
    """A stock ipywidgets control."""

    @property
    def value(self) -> object: ...
    def observe(self, handler: Callable[[object], None], names: str) -> None: ...


@dataclass
class Host:
    language: str = "en"
    in_class: bool = False  # whether boards report to a teacher

    def show(self, board: Board) -> Shown:
        return board

    def follow(self, cell: Callable[..., Shown], controls: Mapping[str, Control]) -> Shown:
        """What `cell` makes of the controls' values."""
        return cell(**{name: control.value for name, control in controls.items()})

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
