"""A built-in bot or coach that fails stops no game. The learner is told, and the error logged."""

import pytest

from assignments import opened
from cardlib import bots
from cardlib.game import Choice, game_named
from cardlib.lessons import GrobhaeusernLesson, PracticeLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.message import Message
from cardlib.teaching.classroom import tournament
from cardlib.teaching.classroom.assignment import Assignment
from cardlib.teaching.classroom.projector import Projector
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.what_now import WhatNow
from cardlib.teaching.tutor.mistakes import queue
from driving import logged_errors, playout
from own_hands import LOG
from own_mistakes import drills, kept, rufer
from support import Driver

LESSONS = {
    "schafkopf": SchafkopfLesson,
    "grobhaeusern": GrobhaeusernLesson,
    "quodlibet": QuodlibetLesson,
}
every_game = pytest.mark.parametrize("game", LESSONS)
SIMPLER = {"en": "so it made a simpler one", "de": "hat einen einfacheren Zug gemacht"}
NO_ANSWER = "The coach could not work this one out."


def broken(*_):
    raise ArithmeticError("on purpose")


def stage(game):
    return teaching_of(game).stage


@pytest.fixture
def fail(monkeypatch):
    """Breaks bots by level, and parts of the coach by name."""

    def fail(game, *parts):
        monkeypatch.setattr(Driver, "forgiving", True)
        for part in parts:
            if part in game_named(game).bots:
                monkeypatch.setitem(game_named(game).bots, part, broken)
            else:
                monkeypatch.setattr(type(stage(game).coach()), part, broken)

    return fail


def match(game, level="steady", language="en"):
    return Driver(LESSONS[game]("mine", language).play(seed=3, bots=level))


def move(table):
    return table.click(f"move:{table.activity.state.legal_moves()[0]}").wait()


def finished(table):
    table.wait()
    while not table.activity.over:
        move(table)
    return table


def played_deal(game):
    states = max((playout(game_named(game).deal(seed), seed) for seed in range(6)), key=len)
    return Driver(Play.after(stage(game), states))


def is_logged(caplog):
    records = [record for record in caplog.records if record.name == "cardlib"]
    return bool(records) and all(record.exc_info[0] is ArithmeticError for record in records)


@every_game
@pytest.mark.parametrize("language", SIMPLER)
def test_steady_stands_in_for_strong_through_undo_and_reload(game, language, fail, caplog):
    usual = finished(match(game)).activity.state
    fail(game, "strong")
    table = move(match(game, "strong", language).wait())
    assert SIMPLER[language] in table.text
    assert is_logged(caplog)
    move(table.click("undo"))
    again = match(game, "strong", language).stored(table.progress)
    assert finished(again).activity.state == usual


@every_game
def test_without_any_bot_a_deal_is_still_played_out_and_explained(game, fail):
    fail(game, "strong", "steady", "beginner")
    table = finished(match(game, "strong"))
    table.click("reasons")
    while SIMPLER["en"] not in table.text:
        table.click("next")
    assert finished(table.click("close").click("next_deal")).activity.over


def test_an_evening_that_was_stored_before_a_failing_bots_turn_goes_on(fail):
    table = match("schafkopf", "strong").wait().click("move:solo")
    assert table.activity.state.to_act == 1
    fail("schafkopf", "strong")
    assert match("schafkopf", "strong").stored(table.progress).wait().activity.my_turn


def test_the_notice_stays_until_the_learner_moves(fail, monkeypatch):
    fail("schafkopf", "steady")
    table = Driver(Play(stage("schafkopf"), rufer(forehand=1))).click("tick")
    monkeypatch.undo()
    assert SIMPLER["en"] in table.wait().text
    assert SIMPLER["en"] not in move(table).text


def test_a_move_that_the_table_would_refuse_is_a_failure_too(fail, monkeypatch):
    start = rufer(forehand=1)
    fail("schafkopf")
    not_held = Choice(start.hands[0][0], Message("aim.forced"))
    monkeypatch.setitem(game_named("schafkopf").bots, "strong", lambda view, rng: not_held)
    table = Driver(Play(stage("schafkopf"), start, level="strong")).click("tick")
    assert table.activity.state.to_act == 2


@every_game
def test_an_authors_bot_is_named_and_nothing_stands_in(game, fail):
    fail(game)
    start = game_named(game).deal(1)
    table = Driver(Play(stage(game), start, (start.to_act + 1) % 4, level=broken))
    table.send({"action": "tick", "turn": 0})
    assert "“broken”" in table.text
    assert "failed with ArithmeticError" in table.text
    assert table.activity.state == start


@every_game
def test_a_hint_falls_back_on_the_rule_of_thumb_and_then_on_a_legal_move(game, fail, caplog):
    start = game_named(game).deal(1)
    view, table = start.view(start.to_act), Play(stage(game), start, start.to_act, coach_hints=True)
    fail(game, "judge")
    board = Driver(table).click("hint").wait()
    assert f"{NO_ANSWER} This is the rule of thumb instead." in board.text
    assert board.activity.advice.best == bots.choose(view, "steady", table.seed_at(0)).move
    assert NO_ANSWER in Driver(WhatNow(view)).wait().text
    assert is_logged(caplog)
    fail(game, "steady")
    board = Driver(table, "de").click("hint").wait()
    assert "gut muss er nicht sein" in board.text
    assert board.activity.advice.best in view.legal_moves()


@every_game
def test_a_review_without_verdicts_ends_and_blames_nobody(game, fail, caplog):
    fail(game, "judge")
    table = played_deal(game).click("review").wait()
    assert f"{NO_ANSWER} Your choice counts as neither right nor wrong." in table.text
    assert all(decision.fair.failed for decision in table.activity.decisions)
    assert "Accuracy" not in table.text
    assert not queue(table.progress)
    assert is_logged(caplog)
    assert table.click("close").activity.over


@pytest.mark.parametrize(
    ("game", "part"), [*((game, "hindsight") for game in LESSONS), ("grobhaeusern", "overview")]
)
def test_a_review_without_hindsight_keeps_its_verdicts(game, part, fail, caplog):
    fail(game, part)
    table = played_deal(game).click("review").wait()
    assert "Accuracy" in table.text
    assert any(decision.fair.estimates for decision in table.activity.decisions)
    assert is_logged(caplog)


def test_a_log_says_how_many_decisions_have_no_verdict(fail):
    fail("schafkopf", "judge")
    log = Driver(SchafkopfLesson().open_record()).upload("open_record", LOG.encode("cp1252"))
    assert "could not work out 8 decisions" in log.click("choose:3").wait().text


def test_a_drill_without_a_verdict_is_not_counted(fail):
    progress = kept(rufer())
    fail("schafkopf", "judge")
    board = drills(progress).click("move:EO").wait()
    assert NO_ANSWER in board.text
    assert [board.progress.get(key)["right"] for key in queue(board.progress)] == [0]
    assert "move:EO" in board.click("onward").actions


@pytest.mark.parametrize("topic", ["tactics", "hand_strength"])
def test_practice_still_finds_questions(topic, fail, caplog):
    fail("schafkopf", "judge")
    board = Driver(PracticeLesson().practice(topic, seed=1))
    for _ in range(4):
        board.answer(board.activity.exercise.question.solutions()[0]).click("onward")
    assert is_logged(caplog)


def test_the_projector_plays_on(fail):
    fail("schafkopf", "steady")
    board = Driver(Projector((rufer(),))).click("next")
    assert SIMPLER["en"] in board.text
    assert len(board.activity.state.trick.cards) == 1


@every_game
def test_a_tournament_waits_for_its_own_bots_and_stays_valid(game, fail, monkeypatch):
    task = Assignment("tournament", (game,))
    board = opened(task).click("sign", "Cem").wait()
    while board.activity.table.my_turn:
        board.click(f"move:{board.activity.table.state.legal_moves()[-1]}")
    if board.activity.table.trick_on_table:
        board.click("tick")
    before = board.activity.table.state
    fail(game, "steady")
    with logged_errors() as errors:
        board.send({"action": "tick", "turn": board.board.frame["turn"]})
    assert "reload the page to go on" in board.text
    assert isinstance(errors[0], ArithmeticError)
    assert board.activity.table.state == before
    monkeypatch.undo()
    board = opened(task, board.progress).wait()
    while "onward" not in board.actions:
        board.click(f"move:{board.activity.table.state.legal_moves()[0]}").wait()
    deals = board.progress.get(task.key)["deals"]
    assert tournament.scores(task, deals) == [board.activity.table.state.result().scores[0]]


def test_the_tests_own_driver_does_not_overlook_a_fallback(monkeypatch):
    monkeypatch.setitem(game_named("schafkopf").bots, "steady", broken)
    with pytest.raises(ArithmeticError):
        Driver(Play(stage("schafkopf"), rufer(forehand=1))).click("tick")
