"""The written test of each teaching unit, as lesson cells, so that the engine writes its key."""

from __future__ import annotations

from collections.abc import Iterator

from cardlib.boards.board import Board
from cardlib.boards.host import Host, Shown, hosting
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson


# The units refer to these questions by number.
def _schafkopf() -> Iterator[Shown]:
    lesson = SchafkopfLesson()
    yield lesson.winner("S9 EA SK GA", aid=False)
    yield lesson.count_points("GA EO S9 HK", aid=False)
    yield lesson.mark_trumps("GA SO H8 EK GU SX HX E9", aid=False)
    yield lesson.winner("HA EU SO HX", aid=False)
    yield lesson.legal_cards("SO GU SK S8 EA H9", trick="SA", aid=False)
    yield lesson.legal_cards("GA EO S9 H8 GK", trick="HK", aid=False)
    yield lesson.callable_aces("EO GO SU HA H9 GA G8 E9", aid=False)
    yield lesson.legal_cards("HU EA E9 GK S7", trick="EK", contract="rufer E", aid=False)
    yield lesson.winner("GK GO HA GX", contract="wenz", aid=False)
    yield lesson.mark_trumps("HA EO G7 SK HU GX H9 EA", contract="solo G", aid=False)
    yield lesson.auction_winner("rufer, solo, pass, solo")
    yield lesson.who_won(points=60, tricks=4, margins=True)


def _grobhaeusern() -> Iterator[Shown]:
    lesson = GrobhaeusernLesson()
    yield lesson.name_hand("EA SA G8 HO", aid=False)
    yield lesson.name_hand("G7 H7 S7 SK", aid=False)
    yield lesson.hand_points("EO EU E9 HA", aid=False)
    yield lesson.showdown("EK GK SK H9", "H7 H8 HU HO", aid=False)
    yield lesson.showdown("GO G9 E7 S8", "HK H9 EA SX", aid=False)
    yield lesson.who_may_raise("stake, call, call, fold")
    yield lesson.call_cost("stake, call, call, call, raise 4")
    yield lesson.how_it_ends("stake, call, fold, fold, decline, decline, decline")


def _quodlibet() -> Iterator[Shown]:
    lesson = QuodlibetLesson()
    yield lesson.winner("SX HA SO S8")
    yield lesson.match_winner([60, 210, 130, -30])
    yield lesson.price_deal("plus", taken=[0, 3, 3, 2], aid=False)
    yield lesson.who_pays("bad_neighbor", "E8 EK E9 GA", aid=False)
    yield lesson.price_trick("red_ruffians", "HA HK SO H7", aid=False)
    yield lesson.price_trick("no_hearts", "EK H8 HK E7", aid=False)
    yield lesson.price_trick("queens_and_jacks", "GA GO GU G8", aid=False)
    yield lesson.price_trick("first_three_and_last", "S7 SK S9 EA", number=2, aid=False)


_QUESTIONS = {"schafkopf": _schafkopf, "grobhaeusern": _grobhaeusern, "quodlibet": _quodlibet}


def unit_questions(game: str, language: str) -> list[Board]:
    with hosting(Host(language)):
        return [board for board in _QUESTIONS[game]() if isinstance(board, Board)]
