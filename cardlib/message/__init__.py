"""Reasons as data. They become sentences only at the edge, in `cardlib.text`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from cardlib.cards import Card


class Message:
    """A sentence as data: its catalogue `key`, its `arguments`, and the `cards` that prove it.

    `str` gives it in English, and a `Voice` in any language.
    """

    __slots__ = ("arguments", "cards", "key")

    # Set by cardlib.text, which lies above this module, so that str() gives English.
    in_english: ClassVar[Callable[[Message], str]] = repr

    def __init__(self, key: str, proof: Iterable[Card] = (), /, **arguments: object) -> None:
        self.key = key
        self.cards = tuple(proof)
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.key, self.cards, self.arguments) == (other.key, other.cards, other.arguments)

    def __hash__(self) -> int:
        return hash((self.key, self.cards))

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.cards!r}, **{self.arguments!r})"

    def __str__(self) -> str:
        return Message.in_english(self)


class Seat(int):
    """A seat number as a message argument: it reads as a name, or as "you"."""

    def __bool__(self) -> bool:
        """Seat 0 is somebody too."""
        return True


class Suit(str):
    """A suit letter as a message argument: it reads as that suit in the pack on screen."""


class Rank(str):
    """A rank letter as a message argument: it reads as that rank in the pack on screen."""


class BadInput(ValueError):
    """Input that cannot be used. `reason` says why, in any language."""

    in_a_notebook: ClassVar[Callable[[Message], str]] = str  # a lesson sets its own language

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback: the cause lies in the cell, not in ours."""
        return [BadInput.in_a_notebook(self.reason)]


def quoted(value: object) -> str:
    """Somebody's input, cut to a length that fits a message."""
    text = str(value)
    return text if len(text) <= 40 else text[:40] + "…"


def check_number(name: str, value: object, low: int, high: int) -> None:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not low <= value.__index__() <= high
    ):
        raise BadInput(Message("input.range", name=name, text=quoted(value), low=low, high=high))


def check_kind(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise BadInput(Message("input.kind", name=name, text=quoted(value), kind=kind.__name__))


def settle_switches(rules: object, *names: str) -> None:
    """Makes these fields of a frozen dataclass True or False."""
    for name in names:
        value = getattr(rules, name)
        if value not in (False, True, None):
            raise BadInput(Message("input.switch", name=name, text=quoted(value)))
        object.__setattr__(rules, name, bool(value))
