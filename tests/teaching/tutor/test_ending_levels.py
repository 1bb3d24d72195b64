"""Endings as a topic of practice and homework, at a level that follows the learner."""

import random
from collections import Counter

import pytest

from cardlib.lessons import PracticeLesson
from cardlib.teaching.classroom.answers import answer_between
from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.puzzles import wrong_moves
from cardlib.teaching.tutor.course import ENDINGS, NOTEBOOKS, chapters
from cardlib.teaching.tutor.evidence import is_reliable
from cardlib.teaching.tutor.levels import ending_level, with_ending
from cardlib.teaching.tutor.practice import next_topic
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.tasks import fresh_task
from driving import play_ending
from support import Driver, activities

each_topic = pytest.mark.parametrize("topic", ENDINGS.values())


def practice(topic, rung=0, language="en"):
    board = Driver(PracticeLesson(language=language).practice(topic, seed=1))
    return board.stored(Progress({f"rung/{topic}": rung, f"skill/{topic}": 0}))


def a_wrong_card(board):
    return board.click(f"move:{wrong_moves(board.activity.exercise.ending)[0]}")


def test_two_solved_lead_up_and_one_missed_leads_down():
    progress, levels = Progress(), []
    for solved in "-++++-++++++++--":
        progress = with_ending(progress, "endings", solved == "+")
        levels.append(ending_level(progress, "endings"))
    assert levels == [1, 1, 2, 2, 3, 2, 2, 3, 3, 4, 4, 5, 5, 5, 4, 3]
    assert ending_level(Progress().imported(progress.exported()), "endings") == 3
    assert ending_level(progress, "quodlibet_endings") == 1


@each_topic
def test_the_board_follows_the_learner_and_says_so(topic):
    board = practice(topic, rung=1)
    assert "level 1 of 5" in board.text
    assert "On to level 2." in play_ending(board).text
    assert board.progress.level(topic) == 1
    assert "level 2 of 5" in board.click("onward").text
    assert "The next one is from level 1." in play_ending(a_wrong_card(board)).text
    play_ending(board.click("retry"))
    assert (board.activity.exercise.stars, board.progress.get(f"rung/{topic}")) == (2, 0)


@pytest.mark.parametrize(("hints", "rung"), [(0, 3), (1, 2), (3, 0)])
def test_a_hint_holds_the_level_and_the_solution_is_a_miss(hints, rung):
    board = practice("endings", rung=2)
    for _ in range(hints):
        board.click("hint")
    assert play_ending(board).progress.get("rung/endings") == rung


def test_taking_a_wrong_card_back_is_a_miss_and_skipping_is_none():
    board = practice("endings", rung=2)
    assert board.click("onward").progress.get("rung/endings") == 2
    assert a_wrong_card(board).click("retry").progress.get("rung/endings") == 0


@pytest.mark.parametrize(("rung", "counted"), [(6, True), (8, False)])
def test_hidden_levels_show_no_other_hand_and_the_last_leaves_the_counting(rung, counted):
    board = practice("endings", rung)
    state = board.activity.exercise.state
    assert not any(f'data-card="{card}"' in board.html for hand in state.hands[1:] for card in hand)
    assert ("Who can hold what" in board.text) == counted
    assert ("The tricks so far" in board.text) != counted


@each_topic
def test_homework_rises_through_the_levels_and_stops_at_a_wrong_card(topic):
    board = Driver(Homework(chapters(NOTEBOOKS / "en")))
    board.click("address", f"http://localhost/?task=topic-{topic}").click("sign", "Anna")
    levels = []
    for number in range(10):
        levels.append(board.activity.exercise.level)
        assert not {"hint", "retry", "onward"} & set(board.actions)
        if number < 3:
            play_ending(board)
        else:
            assert "It went wrong" in a_wrong_card(board).text
            assert (board.actions[0], board.board.frame["wait"]) == ("onward", None)
        board.click("onward")
    assert levels == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert "3 of 10" in board.text
    assert board.progress.get(f"rung/{topic}") is None


@pytest.mark.parametrize(
    ("name", "topic"), [("08-tactics", "endings"), ("17a-quodlibet-tactics", "quodlibet_endings")]
)
def test_a_lessons_ending_counts_for_the_skill_and_the_teacher_but_sets_no_level(name, topic):
    before = goal = next(each for each in activities(name) if isinstance(each, Goal))
    while not goal.over:
        move = Action(Verb.MOVE, str(goal.ending.best_move(goal.state))) if goal.my_turn else None
        before, goal = goal, goal.act(move or Action(Verb.TICK))
    assert answer_between(before, goal)[1:3] == (topic, True)
    assert (goal.progress.level(topic), goal.progress.get(f"rung/{topic}")) == (1, None)


def test_missed_endings_neither_crowd_out_untested_beliefs_nor_mark_a_guesser():
    progress, rng = Progress({"skill/follow": 0, "skill/endings": -1}), random.Random(0)
    dealt = Counter(next_topic("met", "", progress, rng) for _ in range(300))
    assert dealt["follow"] > dealt["endings"] > 0
    missed = {f"skill/{topic}": -1 for topic in (*ENDINGS.values(), "raising")}
    assert is_reliable(Progress({"skill/cards": 2, "skill/trumps": 2, **missed}))


@each_topic
def test_one_seed_gives_one_ending_and_the_next_another(topic):
    first, again, following = (fresh_task(topic, Progress(), seed).state for seed in (7, 7, 8))
    assert first == again != following
