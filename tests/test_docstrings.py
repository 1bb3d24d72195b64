"""Shift+Tab on any public name tells what it does and takes, and its examples are true."""

import doctest
import inspect
import re
import typing
from pathlib import Path

import pytest

import cardlib
from cardlib import analysis, bots, lessons, records
from cardlib.analysis import odds
from cardlib.cards import Card, Hand, deal_around, parse
from cardlib.game.tricks import Ranking, Trick
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.text import Voice

MODULES = (cardlib, analysis, odds, bots, lessons, records, schafkopf, grobhaeusern, quodlibet)
OTHERS = (
    Card,
    Hand,
    parse,
    Voice,
    Trick,
    Ranking.beats,
    Ranking.is_trump,
    Ranking.sort,
    deal_around,
)
# The library makes these, so nobody needs their constructors' arguments.
HANDED_OUT = r"State|View|Value|Shown|CardPicker|Error|BadInput|IllegalMove|Hand"
DOCS = Path(__file__).parent.parent / "docs"


def with_members(thing):
    yield f"{thing.__module__}.{thing.__qualname__}", thing
    for base in thing.__mro__ if inspect.isclass(thing) else ():
        for name in vars(base) if base.__module__.startswith("cardlib") else ():
            member = getattr(thing, name, None)
            if name[0] != "_" and (inspect.isroutine(member) or isinstance(member, property)):
                yield f"{base.__module__}.{base.__name__}.{name}", member


def public():
    for thing in (*(getattr(m, name) for m in MODULES for name in m.__all__), *OTHERS):
        for each in typing.get_args(thing) or [thing]:  # Quodlibet's State is one of three
            if getattr(each, "__module__", "").startswith("cardlib"):
                yield from with_members(each)


PUBLIC = dict(public())


def faults(name, thing):
    words = inspect.cleandoc(thing.__doc__ or "")
    if not words or words.startswith(name.rpartition(".")[2] + "("):  # a dataclass makes one up
        return ["no docstring"]
    if isinstance(thing, property) or re.search(f"({HANDED_OUT})$", name):
        return []
    arguments = set(inspect.signature(thing).parameters) - {"self"}
    return [each for each in arguments if not re.search(f"`{each}`|^{each}  ", words, re.M)]


def test_every_public_name_has_a_docstring_with_its_arguments():
    assert len(PUBLIC) > 250
    assert {name: found for name, thing in PUBLIC.items() if (found := faults(name, thing))} == {}


def test_a_missing_docstring_or_argument_is_noticed():
    def told(hand, trick):
        """Of a `hand`."""

    assert faults("silent", lambda: None) == ["no docstring"]
    assert faults("told", told) == ["trick"]


@pytest.mark.parametrize("page", ["api.md", "lessons.md"])
def test_every_call_in_the_manual_is_among_those_names(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    called = set(re.findall(r"`(?:[\w.]*\.)?(\w+)\(", text))
    assert len(called) > 20
    assert called - {name.rpartition(".")[2] for name in PUBLIC} <= {"str", "sum"}


@pytest.mark.parametrize("name", [n for n, each in PUBLIC.items() if ">>>" in (each.__doc__ or "")])
def test_an_example_is_true(name):
    scope = globals() | {"lesson": lessons.SchafkopfLesson(), "QuestionKind": lessons.QuestionKind}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, scope, name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_every_cell_says_that_it_returns_a_board():
    cells = [each for name, each in PUBLIC.items() if re.search(r"(Lesson|Cells)\.\w+$", name)]
    assert len(cells) > 80
    for cell in cells:
        assert inspect.signature(cell).return_annotation in ("Shown", "CardPicker"), cell
        assert typing.get_type_hints(cell)["return"] in (lessons.Shown, lessons.CardPicker)
