"""An author's functions. Their faults go to the author, with name and line, and to no learner."""

from __future__ import annotations

import linecache
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature, unwrap
from traceback import walk_tb
from types import CodeType, FrameType

from cardlib.message import BadInput, Message, quoted

log = logging.getLogger("cardlib.own_code")
MOST_LINES = 5  # of a traceback
Function = Callable[..., object]


class OwnCodeError(BadInput):
    """Its `reason` may quote code and answers, so no board shows it."""


def tell_author(fault: BadInput) -> None:
    log.error("%s", BadInput.in_a_notebook(fault.reason))


def check_function(role: str, function: object) -> None:
    if not callable(function):
        raise BadInput(Message("own_code.function", name=role, text=quoted(function)))


def check_call(role: str, function: Function, /, *given: str, **named: object) -> None:
    """Refuses now a function that a later click would call with the wrong arguments."""
    check_function(role, function)
    try:
        takes = signature(function)
    except ValueError:  # a built-in function need not tell
        return
    try:
        takes.bind(*given, **named)
    except TypeError:
        names = (str(each).split(":")[0] for each in takes.parameters.values())
        key = "own_code.arguments" if given else "own_code.controls"
        why = Message(key, gets=", ".join([*given, *named]), takes=", ".join(names))
        raise fault_of(role, function, BadInput(why)) from None


@contextmanager
def blaming(role: str, function: Function, but: type[Exception] = OwnCodeError) -> Iterator[None]:
    """Whatever fails meanwhile is this function's fault, `but` for one kind of error."""
    try:
        yield
    except but:
        raise
    except Exception as error:
        raise fault_of(role, function, error) from error


def fault_of(role: str, function: Function | None, error: BaseException) -> OwnCodeError:
    """It names the author's lines that led to the error, or else the function's first."""
    places = [(f.f_code, line) for f, line in walk_tb(error.__traceback__) if _is_own(f)]
    inner = unwrap(getattr(function, "func", function))  # type: ignore[arg-type]
    if not places and (code := getattr(inner, "__code__", None)) and _is_authors(inner.__module__):
        places = [(code, code.co_firstlineno)]
    why = error.reason if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
    reason = Message("own_code.fault", role=role, why=why)
    for code, line in places[-MOST_LINES:]:
        reason = _with_place(reason, code, line)
    return OwnCodeError(reason)


def _with_place(reason: Message, code: CodeType, line: int) -> Message:
    source = linecache.getline(code.co_filename, line).strip()
    place = {"line": str(line), "name": code.co_name, "source": source and f": {source}"}
    return Message("own_code.place", reason=reason, **place)


def _is_own(frame: FrameType) -> bool:
    installed = "-packages" in frame.f_code.co_filename
    return _is_authors(frame.f_globals.get("__name__")) and not installed


def _is_authors(module: str | None) -> bool:
    return (module or "").partition(".")[0] not in {"cardlib", *sys.stdlib_module_names}
