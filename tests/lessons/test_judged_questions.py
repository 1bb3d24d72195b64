"""Questions that a coach judges, the drills for the middle seats, and the tables' names."""

import pytest

from cardlib import analysis
from cardlib.games import schafkopf
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson
from cardlib.lessons.schafkopf.judgement.seats import FirstRound, ShutOut, SmearAhead
from cardlib.message import BadInput
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.judged import Judged
from cardlib.teaching.tutor.exercise import Exercise
from support import Driver, activities, codes, fill, play

G, Q = GrobhaeusernLesson("test"), QuodlibetLesson("test")
ALL_IN = "stake, call, call, call, decline"
# What each lesson's text teaches for its positions, in order.
TAUGHT = {
    "12a-raising": "raise 4, decline, raise 1, raise 1, raise 4, raise 4, fold, decline, call, "
    "call, decline, raise 4, raise 1, decline, fold, raise 4",
    "17a-quodlibet-tactics": "H8, GO, EO, HK, EA, EU, GX, H9, EK, E7",
}


@pytest.mark.parametrize("name", TAUGHT)
def test_the_coach_bears_out_what_the_lesson_teaches(name):
    tasks = [each for each in activities(name) if isinstance(each, Exercise | Goal)]
    judged = [t.question for t in tasks if isinstance(getattr(t, "question", None), Judged)]
    assert len(judged) >= 10
    for question, taught in zip(judged, TAUGHT[name].split(", "), strict=True):
        assert (taught,) in question.solutions()
        assert question.advice.idea
    assert all(task.topic for task in tasks)


@pytest.mark.parametrize("name", TAUGHT)
def test_an_exercise_grades_as_a_review_would(name):
    question = activities(name)[0].question
    for move in question.view.legal_moves():
        assert analysis.judge(question.view, move, 0) == question.verdicts[str(move)]


@pytest.mark.parametrize(
    ("cell", "answer", "said"),
    [
        (lambda: G.best_bet("EA EK G7 H8", ALL_IN), "raise 4", "is not always the best"),
        (
            lambda: G.best_bet("EA EK E9 E7", f"{ALL_IN}, decline, raise 2"),
            "fold",
            "does not prove the best hand",
        ),
        (
            lambda: Q.best_card(
                "no_hearts", fill("HA H9 G7 G8 G9 S7 S8 S9", "", "", "EA"), "EA", 2
            ),
            "G7",
            "lowest card is not always the safest",
        ),
    ],
)
def test_a_common_wrong_belief_is_answered(cell, answer, said):
    board = Driver(cell()).answer((answer,))
    assert board.activity.slips == 1
    assert said in board.text


def test_a_card_that_does_not_follow_is_refused_with_the_rule():
    board = Driver(activities("17a-quodlibet-tactics")[0]).answer(("G7",))
    assert board.activity.feedback[0].key == "follow.suit"


@pytest.mark.parametrize(
    "cell",
    [
        lambda: G.best_bet("EA EK G7 H8", ""),
        lambda: G.best_bet("EA EK G7 H8", "stake"),
        lambda: G.best_bet("EA EK G7 H8", ALL_IN, players=9),
        lambda: Q.best_card("minus", fill("EA", "", "", ""), "EA"),
        lambda: Q.best_card("open_trousers", fill("", "", "", ""), ""),
    ],
)
def test_a_position_without_a_choice_for_the_learner_is_refused(cell):
    with pytest.raises(BadInput):
        cell()


# South defends or plays a heart Solo, and East leads.
@pytest.mark.parametrize(
    ("kind", "own", "led", "declarer", "right"),
    [
        (SmearAhead, "HA H7 E7 E8 G7 G8 S7 S8", "EO", 1, "HA"),
        (SmearAhead, "HA H7 E7 E8 G7 G8 S7 S8", "SU", 1, "H7"),
        (SmearAhead, "HA H7 E7 E8 G7 G8 S7 S8", "GO", 1, None),
        (SmearAhead, "HA H7 E7 E8 G7 G8 S7 S8", "EO", 3, None),
        (SmearAhead, "HA H7 E7 E8 G7 G8 S7 S8", "EO", 0, "H7"),
        (FirstRound, "EO GO HO EU HA H7 GA G7", "G9", 0, "GA"),
        (FirstRound, "EO GO HO EU HA H7 GA G7", "SA", 0, "HA"),
        (FirstRound, "EO GO HO EU HA H7 GA G7", "S7", 0, None),
        (ShutOut, "EO SU H7 E7 E8 G7 G8 S7", "HA", 0, "EO"),
        (ShutOut, "EO SU H7 E7 E8 G7 G8 S7", "H9", 0, None),
    ],
)
def test_a_drill_for_the_second_seat_is_set_only_where_it_is_clear(kind, own, led, declarer, right):
    start = schafkopf.position(fill(own, "", "", led), "solo H", declarer=declarer, forehand=3)
    question = kind(play(start, led).view(0))
    assert question.is_clear() == bool(right)
    assert not right or codes(question.right()) == {right}


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (lambda: Driver(Q.play(seed=1)), "Poldi Mizzi Ferdl"),
        (
            lambda: Driver(G.play(seed=1)).set_up(players=8),
            "Hanne Fritz Lotte Kurt Grete Paul Liese",
        ),
    ],
)
def test_opponents_have_names(table, names):
    text = table().wait().text
    assert all(name in text for name in names.split())
    assert not any(word in text for word in ("West", "Seat "))
