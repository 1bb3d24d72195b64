"""A table's pace, and how a deal ends."""

import pytest

from cardlib.games import quodlibet
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.message import Message
from cardlib.teaching.scene.parts import Lines
from cardlib.teaching.table.sheet import score_sheet
from support import Driver, fill


def play_out(table):
    """The first legal move each time. Gives the pauses, in milliseconds."""
    paused = 0
    while not table.activity.over:
        wait = table.board.frame["wait"]
        paused += wait or 0
        table.click(f"move:{table.activity.state.legal_moves()[0]}" if wait is None else "tick")
    return paused


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (SchafkopfLesson, {"table": "pub"}),
        (GrobhaeusernLesson, {"players": 8}),
        (QuodlibetLesson, {"rounds": (3,)}),
    ],
)
def test_a_hand_at_the_quick_pace_has_under_ten_seconds_of_pauses(kind, settings):
    table = Driver(kind("table").play(seed=1)).set_up(**settings)
    table.send({"action": "pace:quick"})
    for _ in range(4):
        assert 0 < play_out(table) < 10_000
        if "next_deal" in table.actions:
            table.click("next_deal")


def test_the_pace_is_kept_for_every_table_and_an_unknown_one_is_ignored():
    first = Driver(SchafkopfLesson("one").play(seed=1))
    for pace in ("slow", "warp"):
        first.send({"action": f"pace:{pace}"})
    other = Driver(GrobhaeusernLesson("two").play(seed=1)).stored(first.progress)
    assert other.click("move:stake").board.frame["wait"] == 1200


@pytest.mark.parametrize(("holder", "said"), [(0, "Won +1"), (1, "Lost 0")])
def test_a_deal_ends_with_won_or_lost(holder, said):
    hands = ["EO GO HO SO EU GU HU SU" if seat == holder else "" for seat in range(4)]
    table = Driver(SchafkopfLesson().play_deal(fill(*hands), "solo H"))
    play_out(table)
    assert said in table.text


def test_a_match_ends_with_its_winner_and_the_way_to_another():
    table = Driver(GrobhaeusernLesson("table").play(seed=1)).set_up(deals=4)
    for _ in range(3):
        play_out(table)
        table.click("next_deal")
    play_out(table)  # it has folded whenever it could
    assert "Match lost" in table.text
    assert "New match" in table.text
    assert table.set_up().activity.match.rows == ()


@pytest.mark.parametrize(("scores", "charts"), [((0, 0, 0, 0), 0), ((10, 0, 30, 40), 1)])
def test_a_sheet_of_noughts_has_no_chart(scores, charts):
    match = quodlibet.Match(rows=((Message("play.deal"), scores),) * 3)
    assert sum(isinstance(block, Lines) for block in score_sheet(match, "abc")) == charts
