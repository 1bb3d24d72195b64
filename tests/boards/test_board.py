"""The widget between Python and the browser, and what a learner reads on it."""

import pytest

from cardlib.cards import parse
from cardlib.games import schafkopf
from cardlib.lessons import SchafkopfLesson
from cardlib.message import Seat
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Audience, Row, Scene
from cardlib.teaching.table.play import Play
from support import Driver

DEAL = [
    "EO GO EU HA H9 G7 E7 S9",
    "HO SU H7 GK G9 EK SA S8",
    "SO HU HK GA G8 EX E9 SX",
    "GU HX H8 GX EA E8 SK S7",
]


@pytest.fixture
def lesson():
    return SchafkopfLesson()


def test_a_stale_or_repeated_click_plays_nothing(lesson):
    table = Driver(lesson.play_deal(DEAL, "rufer G"))
    click = {"action": "move:EO", "turn": 0}
    for message in (click, click, {"action": "tick", "turn": 0}, {"action": "move:HO", "turn": 1}):
        table.send(message)
    assert table.activity.state.trick.cards == parse("EO")


@pytest.mark.parametrize(
    "message",
    [
        None,
        [],
        "hint",
        {},
        {"action": 1, "turn": 0},
        {"action": "hint"},
        {"action": "undo", "turn": 0},
        {"action": "move:HO", "turn": 0},
    ],
)
def test_malformed_messages_change_nothing(lesson, message):
    table = Driver(lesson.play_deal(DEAL, "rufer G"))
    before = table.board.frame
    table.send(message)
    table.board.set_state({"frame": {"turn": 9}})
    assert table.board.frame == before


def test_a_failing_handler_says_so_and_keeps_the_game(lesson, monkeypatch, capsys):
    table = Driver(lesson.play_deal(DEAL, "rufer G"))
    before = table.activity
    with monkeypatch.context() as patch:
        patch.setattr(Play, "act", lambda *_: 1 / 0)
        table.send({"action": "move:EO", "turn": 0})
    assert table.activity is before
    assert "Nothing has changed" in table.text
    assert "Zero" not in table.html + capsys.readouterr().err
    assert table.click("move:EO").activity.state.to_act == 1


def test_an_illegal_card_is_refused_with_its_proof(lesson):
    table = Driver(lesson.play_deal(DEAL, "rufer G", forehand=3)).wait()
    assert str(table.activity.state.trick.cards[0]) == "GX"
    table.click("move:GO")
    assert "The Ober of leaves is a trump, so it does not count as leaves" in table.text
    assert table.html.count('class="cl-card cl-proof') == 2
    assert len(table.activity.state.hands[0]) == 8


def test_undo_returns_to_the_learners_last_decision(lesson):
    table = Driver(lesson.play_deal(DEAL, "rufer G"))
    second = table.click("move:EO").wait().activity.state
    assert table.click("move:GO").wait().click("undo").activity.state == second


def test_only_the_last_trick_can_be_looked_at(lesson):
    table = Driver(lesson.play_deal(DEAL, "rufer G"))
    table.click("move:EO").wait().click("move:GO").wait()
    assert 'data-card="GO"' not in table.html
    table.click("last_trick")
    assert 'data-card="GO"' in table.html
    assert 'data-card="EO"' not in table.html


def test_the_pack_switch_renames_feedback_on_every_board(lesson):
    first, second = (Driver(lesson.winner("EU SO GU HA")) for _ in range(2))
    assert "every Ober beats every Unter" in first.click("choose:EU").text
    second.send({"action": "pack"})
    assert "the Jack of clubs would beat the Queen of diamonds" in first.text


def test_typed_text_stays_text_and_costs_no_star(lesson):
    board = Driver(lesson.count_points("EA EX")).click("enter", "<img src=x>")
    assert "<img" not in board.html
    assert "“<img src=x>” is not a whole number" in board.text
    assert board.click("enter", " +21 ").activity.stars == 3


def test_equally_good_answers_all_pass(lesson):
    exercise = lesson.best_call("EO GO HU HA H8 H7 E7 S9").source.activity
    assert all(Driver(exercise).click(f"choose:{ace}").activity.solved for ace in ("EA", "SA"))


def test_a_wrong_order_can_be_mended(lesson):
    board = Driver(lesson.sort("HK HX EU")).answer(("EU", "HK", "HX"))
    assert "the ten comes right after the ace" in board.text
    assert board.click("choose:HK").click("choose:HK").activity.stars == 2
    again = board.click("retry").activity
    assert (again.chosen, again.solved, again.feedback) == ((), False, ())


def test_the_table_keeps_a_sheet_and_starts_over_with_new_rules(lesson):
    table = Driver(lesson.play(seed=4)).set_up(tariff=True)
    table.click("move:solo").wait().click("move:trumps H").wait()
    while not table.activity.over:
        table.click(f"move:{table.activity.state.legal_moves()[0]}").wait()
    assert "Base value: Solo 50" in table.text
    assert table.html.count("data-card=") == 32
    assert table.click("next_deal").activity.state.to_act == 1
    assert "Score sheet" in table.text


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (lambda lesson: lesson.winner("EA EX EK"), "exactly 4 cards"),
        (lambda lesson: lesson.legal_cards("EA EX", "EA"), "twice"),
        (lambda lesson: lesson.sort("EA GA"), "different plain suits"),
        (lambda lesson: lesson.play_card("E7 G7", "EA EX EK", win=True), "no right answer"),
        (lambda lesson: lesson.who_won(60, 1), "cannot hold 60"),
        (
            lambda lesson: lesson.walkthrough(DEAL, "EO GK", "rufer G"),
            r"Move 2 \(GK\).*must play a trump",
        ),
        (lambda lesson: lesson.ending(["EO", "GO", "HO", "SO"], "rufer G"), "which other seat"),
    ],
)
def test_an_authors_mistake_names_its_cause(lesson, cell, cause):
    with pytest.raises(ValueError, match=cause):
        cell(lesson)


def test_cards_hands_and_tricks_draw_themselves():
    trick = schafkopf.position(DEAL, "wenz").play("G7").play("GK").trick
    for thing, count in ((parse("EO")[0], 1), (parse("EO HX G7"), 3), (trick, 2)):
        assert thing._repr_mimebundle_()["text/html"].count("data-card=") == count


def test_seat_zero_is_named_like_any_other():
    rows = tuple(Row((), Seat(seat)) for seat in range(4))
    assert (
        "You West North East"
        in Driver(Gallery((("", Scene(blocks=rows, audience=Audience(0))),))).text
    )
