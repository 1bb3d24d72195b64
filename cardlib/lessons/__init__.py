"""What a notebook calls: one lesson object, then one short cell for each exercise."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from cardlib.teaching.subjects import teach

if TYPE_CHECKING:
    from cardlib.boards.host import CardPicker, Shown
    from cardlib.lessons.classroom import ClassroomLesson
    from cardlib.lessons.grobhaeusern.cells import GrobhaeusernLesson
    from cardlib.lessons.practice import PracticeLesson
    from cardlib.lessons.quodlibet.cells import QuodlibetLesson
    from cardlib.lessons.schafkopf.cells import SchafkopfLesson
    from cardlib.teaching.tutor.own_questions import QuestionKind

__all__ = [
    "CardPicker",
    "ClassroomLesson",
    "GrobhaeusernLesson",
    "PracticeLesson",
    "QuestionKind",
    "QuodlibetLesson",
    "SchafkopfLesson",
    "Shown",
]
_HOMES = {
    "CardPicker": "cardlib.boards.host",
    "ClassroomLesson": "cardlib.lessons.classroom",
    "GrobhaeusernLesson": "cardlib.lessons.grobhaeusern.cells",
    "PracticeLesson": "cardlib.lessons.practice",
    "QuestionKind": "cardlib.teaching.tutor.own_questions",
    "QuodlibetLesson": "cardlib.lessons.quodlibet.cells",
    "SchafkopfLesson": "cardlib.lessons.schafkopf.cells",
    "Shown": "cardlib.boards.host",
}


def __getattr__(name: str) -> object:
    """Each class is imported on demand, so that a kernel holds only the game it teaches."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(_HOMES[name]), name)


teach("schafkopf", lambda: import_module("cardlib.lessons.schafkopf.teaching").TEACHING)
teach("grobhaeusern", lambda: import_module("cardlib.lessons.grobhaeusern.teaching").TEACHING)
teach("quodlibet", lambda: import_module("cardlib.lessons.quodlibet.teaching").TEACHING)
