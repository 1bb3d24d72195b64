"""Every exercise of the course, driven through its board."""

from dataclasses import replace

import pytest

from cardlib.lessons import QuodlibetLesson, SchafkopfLesson
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.walkthrough import Walkthrough
from cardlib.teaching.tutor.exercise import Exercise
from driving import PlainDriver
from support import NAMES, Driver, activities, answer_steps, wrong_answers

S, Q = SchafkopfLesson("test"), QuodlibetLesson("test")
each_notebook = pytest.mark.parametrize("name", NAMES)


def of_kind(name, kind):
    return [activity for activity in activities(name) if isinstance(activity, kind)]


def answered(exercise, answer):
    """Only its last step is drawn, in each language. The solutions also go through a widget."""
    *steps, last = answer_steps(exercise.question, answer)
    for action, _ in steps:
        exercise = exercise.act(Action(Verb.CHOOSE, action.removeprefix("choose:")))
    english = PlainDriver(exercise).click(*last)
    assert PlainDriver(english.activity, "de", "french").text != english.text
    return english.activity


def solve_and_fail(exercise):
    wrong = wrong_answers(exercise)
    assert wrong
    for answer in wrong:
        failed = answered(exercise, answer)
        assert (failed.tone, failed.solved) == ("wrong", False)
        assert failed.feedback
    for answer in exercise.question.solutions():
        assert Driver(exercise).answer(answer).activity.stars == 3
        assert answered(exercise, answer).stars == 3
    for voice in (("en", "bavarian"), ("de", "french")):
        hinted = Driver(exercise, *voice)
        assert len({hinted.click("hint").text for _ in range(3)}) == 3
        assert hinted.activity.stars == 0


@each_notebook
def test_every_exercise_can_be_solved_and_failed(name):
    for exercise in of_kind(name, Exercise):
        solve_and_fail(exercise)


@pytest.mark.slow
@each_notebook
def test_another_like_this_is_new_and_works_too(name):
    for exercise in of_kind(name, Exercise):
        board = Driver(replace(exercise, seed=1))
        if exercise.question.skill == "multiple_choice":  # the author wrote only this one
            assert "another" not in board.actions
            continue
        for _ in range(2):
            before = board.activity.question
            fresh = board.click("another").activity
            assert fresh.question != before
            assert fresh.question.traits()[:1] == before.traits()[:1]
            solve_and_fail(fresh)


def play_ending(goal, choose, language):
    board = Driver(goal, language).wait()
    while not board.activity.over:
        values = goal.ending.values(board.activity.state)
        board.click("hint").click(f"move:{choose(values, key=values.get)}").wait()
    return board.activity


@pytest.mark.slow
@each_notebook
def test_every_goal_can_be_reached_and_missed(name):
    for goal in of_kind(name, Goal):
        for each in (goal, replace(goal, seed=1).act(Action(Verb.ANOTHER))):
            for language in ("en", "de"):
                assert play_ending(each, max, language).tone == "right"
                assert play_ending(each, min, language).tone == "wrong"


@each_notebook
def test_walkthroughs_and_showcases_show_every_page(name):
    for walk in of_kind(name, Walkthrough):
        board = Driver(walk, "de")
        assert len({board.click("next").text for _ in walk.states[1:]}) == len(walk.states) - 1
        assert "next" not in board.actions
    for showcase in of_kind(name, Gallery):
        board = Driver(showcase, "de")
        tabs = [action for action in board.actions if action.startswith("page:")]
        assert len({board.click(tab).html for tab in tabs}) == len(tabs)


@pytest.mark.parametrize(
    ("chapters", "least"), [(range(8), 70), (range(10, 15), 35), (range(15, 19), 40)]
)
def test_the_number_of_exercises(chapters, least):
    names = [name for name in NAMES if int(name[:2]) in chapters]
    assert sum(len(of_kind(name, Exercise | Goal)) for name in names) >= least


@pytest.mark.parametrize(
    ("cell", "answer", "said"),
    [
        (lambda: S.find("SK", "EK SK"), ("EK",), "King of acorns. You want the rank King and the"),
        (lambda: Q.price_trick("no_hearts", "GK HA H7 G8"), ("30",), "the taker that makes +30"),
        (lambda: Q.who_pays("bad_neighbor", "GK GA G7 G8"), (), "Something is missing."),
        (lambda: S.settle("wenz", 74, 5, "EU GU SU"), ("60",), "sum with each of the three"),
    ],
)
def test_feedback_says_what_was_wanted_and_what_it_comes_to(cell, answer, said):
    assert said in Driver(cell()).answer(answer).text


def test_a_hidden_ending_tells_what_was_sure_from_what_the_cards_gave():
    (lucky,) = (goal for goal in of_kind("08-tactics", Goal) if goal.target == 70)
    said = str(play_ending(lucky, max, "en").feedback[0])
    assert said == "You took 74 points; 70 was the most that you could be sure of."


def test_a_walkthrough_tells_a_draw_once():
    board = Driver(of_kind("17-quodlibet-round-three", Walkthrough)[0])
    for _ in range(4):
        board.click("next")
    assert "East cannot play and takes a pile." in board.text
    assert "Take a pile" not in board.text
