"""Stars, skills, the pack and open games, across kernels and through files."""

import json
import re

import pytest

from cardlib.games.grobhaeusern import Rules
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.teaching.tutor.progress import Progress
from support import Driver

# Version 1 as released. It must open in every later version.
VERSION_1 = """{
 "format": "cardlib-progress",
 "version": 1,
 "entries": {
  "stars/02-trump-ranking/winner-4827b154": 2,
  "skill/trumps": 3,
  "belief/king_over_ten": 4,
  "pack": "french",
  "place": "02-trump-ranking#7",
  "practice": "trumps",
  "game/09-play-schafkopf/schafkopf-71235b97": {
   "seed": 7, "settings": {"tariff": "True"}, "deals": ["pass, pass, pass, pass", "wenz"]
  }
 }
}
"""


def lesson(language="en"):
    return SchafkopfLesson("02-trump-ranking", language)


def course_map(progress=None):
    return Driver(SchafkopfLesson("00-start").course_map()).stored(progress or Progress())


@pytest.mark.parametrize("version", [1, 2])  # test_drills.py has the entries that version 2 added
def test_an_early_version_opens_whole(version):
    file = VERSION_1.replace('"version": 1', f'"version": {version}')
    board = course_map().upload("import", file.encode())
    assert board.progress.entries == json.loads(VERSION_1)["entries"]
    assert 'href="02-trump-ranking.ipynb#board-7"' in board.html
    assert "★ 2 of 36" in board.text
    assert "★★☆" in Driver(lesson().winner("GA GX H7 GK")).stored(board.progress).text
    table = Driver(SchafkopfLesson("09-play-schafkopf").play()).stored(board.progress)
    assert len(table.activity.match.rows) == 1
    assert table.activity.state.rules.tariff
    assert str(table.activity.state.terms.auction.standing) == "wenz"
    assert str(table.activity.state.hands[0]) == "S7 SA S8 HU EK EO H8 EX"


def test_stars_follow_an_exercise_to_another_place_kernel_and_language():
    before = Driver(lesson().winner("GA GX H7 GK")).click("choose:GA").click("choose:H7")
    german = lesson("de")
    other, same = (
        Driver(german.winner("EA EX H7 EK")),
        Driver(german.winner(trick="GA GX H7 GK", aid=False)),
    )
    same.stored(before.progress)
    assert "★★☆" in same.text
    assert "★" not in other.text


def test_a_new_rule_with_a_default_changes_no_id():
    cells = GrobhaeusernLesson("x")
    plain, runs = (
        cells.name_hand("EA EK G7 H8", rules).source.activity.key
        for rules in (Rules(), Rules(True))
    )
    assert plain == cells.name_hand("EA EK G7 H8").source.activity.key != runs
    released = Progress({"stars/x/name_hand-b2a7b9c1": 2})  # with its rules spelled out
    assert "★★☆" in Driver(cells.name_hand("EA EK G7 H8", Rules())).stored(released).text


def test_the_best_stars_stand_and_a_seen_answer_earns_none():
    board = Driver(lesson().winner("GA GX H7 GK"))
    board.click("hint").click("hint").click("hint").click("retry").click("choose:H7")
    assert board.progress.stars_in("02-trump-ranking") == [0]
    for hints in (0, 2):
        board.click("another")
        for _ in range(hints):
            board.click("hint")
        board.answer(board.activity.question.solutions()[0])
        assert board.progress.stars_in("02-trump-ranking") == [3]


def test_a_tab_writes_only_what_it_changed():
    board = Driver(lesson().winner("GA GX H7 GK")).stored(Progress({"stars/other/x": 1}))
    board.click("choose:H7")
    keys = {key for message in board.sent for key in message.get("store", ())}
    assert {key.split("/")[0] for key in keys} == {"stars", "attempt", "skill", "place"}
    assert "stars/other/x" not in keys


@pytest.mark.parametrize("kind", [SchafkopfLesson, GrobhaeusernLesson, QuodlibetLesson])
def test_a_match_is_resumed_from_its_seed_and_moves(kind):
    board = Driver(kind("table").play()).wait()
    while len(board.activity.match.rows) < 2 or not board.activity.own_turns():
        game = board.activity
        board.click("next_deal" if game.over else f"move:{game.state.legal_moves()[-1]}").wait()
    again = Driver(kind("table", "de").play()).stored(board.progress)
    assert (again.activity.state, again.activity.match) == (
        board.activity.state,
        board.activity.match,
    )
    (saved,) = board.progress.entries.values()
    stored_cards = re.findall(r"\b[EGHS][789XUOKA]\b", saved["deals"][-1])
    assert not {str(card) for hand in board.activity.state.hands for card in hand} & set(
        stored_cards
    )


def test_damaged_storage_and_an_impossible_game_spoil_nothing():
    board = Driver(SchafkopfLesson("09-play-schafkopf").play())
    before, key = board.activity.state, board.activity.saved.key
    game = json.dumps({"seed": 1, "settings": {}, "deals": ["EO"]})
    board.send(
        {"stored": {key: game, "pack": '"french"', "skill/x": "{", "stars/a/b": "9"}, "whole": True}
    )
    assert board.activity.state == before
    assert board.progress.entries.keys() == {key, "pack"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_resaved_on_windows_loads(encoding):
    progress = Progress({"stars/übung/x": 2})
    data = progress.exported().replace("\n", "\r\n").encode(encoding)
    assert course_map().upload("import", data).progress.entries == progress.entries


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (VERSION_1[:90].encode(), "line 5"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not from cardlib"),
        (b'{"cells": []}', "not a progress file"),
        (b"[" * 100_000, "not a progress file"),
        (b'{"format": "cardlib-record", "version": 1}', "record of a deal"),
        (VERSION_1.replace('"version": 1', '"version": 5').encode(), "newer cardlib"),
        (VERSION_1.replace('trumps": 3', 'trumps": 3.5').encode(), "skill/trumps"),
        (VERSION_1.replace('"pack"', '"<img src=x>"').encode(), "“<img src=x>”"),
        (VERSION_1.replace('"pack"', '"place"').encode(), "twice"),
        (VERSION_1.encode() + b" " * 1_000_000, "over 1 MB"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    board = course_map(Progress({"stars/a/b": 3})).upload("import", data)
    assert cause in board.text
    assert "<img" not in board.html
    assert board.progress.entries == {"stars/a/b": 3}


def test_an_import_loses_nothing_and_erasing_asks_first():
    board = course_map(Progress({"skill/trumps": 5, "stars/a/b": 1}))
    board.upload("import", VERSION_1.encode()).click("erase").click("keep")
    assert (board.progress.get("skill/trumps"), board.progress.get("stars/a/b")) == (5, 1)
    assert board.click("erase").click("erase_all").progress.entries == {"stars/a/b": 1}  # not ours
