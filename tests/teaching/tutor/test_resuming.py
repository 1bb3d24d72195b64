"""A learner's work outlasts a retry, a reload and a stray click, and erased work stays erased."""

import pytest

from cardlib.lessons import GrobhaeusernLesson, PracticeLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.teaching.tutor.progress import Progress
from support import Driver, wrong_answers

KEY = "game/table/schafkopf-71235b97"
PASSED = "pass, pass, pass, pass"
each_game = pytest.mark.parametrize("kind", [SchafkopfLesson, GrobhaeusernLesson, QuodlibetLesson])


def finish_deal(table, pick=0):
    table.wait()
    while not table.activity.over:
        table.click(f"move:{table.activity.state.legal_moves()[pick]}").wait()
    return table


def test_a_retry_from_the_review_is_practice():
    saved = {"seed": 7, "settings": {"tariff": "True"}, "deals": ["rufer"]}
    table = finish_deal(Driver(SchafkopfLesson("table").play()).stored(Progress({KEY: saved})))
    played, kept, sheet = table.activity.state, table.progress.get(KEY), table.text
    table.click("review").wait().click("show:0").click("redo")
    assert "Practice: your score sheet stays as it is" in table.text
    finish_deal(table, pick=-1)
    assert table.activity.state != played
    assert "next_deal" not in table.actions
    assert table.progress.get(KEY) == kept
    assert table.click("close").text == sheet


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (SchafkopfLesson, "tariff", True),
        (GrobhaeusernLesson, "players", 6),
        (QuodlibetLesson, "rounds", (2,)),
    ],
)
def test_after_a_reload_the_settings_are_the_open_games(kind, name, value):
    before = Driver(kind("table").play()).set_up(**{name: value})
    assert before.fields[name] == str(value)
    assert Driver(kind("table").play()).stored(before.progress).fields == before.fields


@each_game
def test_a_new_game_asks_before_it_wipes_a_sheet(kind):
    table = finish_deal(Driver(kind("table").play(seed=3))).click("next_deal").wait()
    game, kept = table.activity, table.progress.entries
    for _ in range(2):
        table.set_up()
    assert "throws this one away" in table.text
    assert table.progress.entries == kept
    assert table.click("keep").activity == game
    table.set_up()
    assert table.click("discard").activity.match.rows == ()
    assert [len(entry["deals"]) for entry in table.progress.entries.values()] == [1]


def test_typed_text_is_back_after_a_reload_though_it_was_never_sent():
    before, text = SchafkopfLesson("mine").own_deal(), "1. EO H7 HK H8\n<b>Stich 2"
    Driver(before).send({"typed": "set_up:take_deal", "values": {"tricks": text}})
    after = SchafkopfLesson("mine").own_deal()
    exported = Driver(before).progress.exported()
    Driver(after).stored(Progress().imported(exported))
    assert Driver(after).fields["tricks"] == text


def test_a_final_check_goes_on_after_a_reload_and_gives_no_second_try():
    def reloaded(board):
        return Driver(PracticeLesson().practice()).stored(board.progress)

    board = Driver(PracticeLesson().practice(seed=1)).click("final:quodlibet")
    board.answer(board.activity.exercise.question.solutions()[0]).click("onward")
    again = reloaded(board)
    assert "question 2 of 12" in again.text
    assert again.activity.exercise.question == board.activity.exercise.question
    again = reloaded(again.answer(wrong_answers(again.activity.exercise)[0]))
    assert "question 3 of 12" in again.text
    for _ in range(10):
        again.answer(again.activity.exercise.question.solutions()[0]).click("onward")
    assert "You answered 11 of 12" in reloaded(again).text
    assert "Final check:" not in reloaded(again.click("scope:odds")).text


def test_a_match_of_over_a_thousand_hands_is_taken_up():
    saved = Progress({KEY: {"seed": 7, "settings": {}, "deals": [PASSED] * 1001 + [""]}})
    table = Driver(SchafkopfLesson("table").play()).stored(Progress().imported(saved.exported()))
    assert "Deal 1002" in table.text


@each_game
@pytest.mark.parametrize("detour", [[], ["reasons"]])
def test_a_match_in_another_tab_does_not_bring_erased_progress_back(kind, detour):
    table = finish_deal(Driver(kind("table").play(seed=3)))
    for action in detour:
        table.click(action)
    erased = table.progress.erased(["table", ""])
    table.send({"stored": erased.as_stored(erased.differing(table.progress)), "whole": False})
    if detour:
        table.click("close")
    table.wait()
    assert table.progress.entries == {}
    assert "Score sheet" not in table.text
