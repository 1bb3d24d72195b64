"""The games' states, views and matches share the docstrings of their protocols."""

from __future__ import annotations

from collections.abc import Callable
from inspect import isfunction
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


def documented_by(protocol: type) -> Callable[[_Class], _Class]:
    """A method or property without words of its own gets the protocol's, as if by inheritance."""

    def document(kind: _Class) -> _Class:
        for name, member in vars(kind).items():
            is_code = isfunction(member) or isinstance(member, property)
            if is_code and not member.__doc__ and name in vars(protocol):
                member.__doc__ = vars(protocol)[name].__doc__
        return kind

    return document
