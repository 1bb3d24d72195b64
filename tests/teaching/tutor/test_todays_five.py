"""What comes back when, by a simulated clock, and what reviews say of a learner's play."""

import json
import re
import time
from collections import defaultdict
from pathlib import Path

import pytest

from cardlib.lessons import PracticeLesson
from cardlib.teaching.scene.activity import Reviewed
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table.drills import Drills
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.tutor import progress as progress_module
from cardlib.teaching.tutor.accuracy import costliest, with_hand
from cardlib.teaching.tutor.course import ON_OFFER
from cardlib.teaching.tutor.progress import Progress, today
from cardlib.teaching.tutor.spacing import plan_for
from cardlib.text import catalogue
from driving import play_ending
from own_mistakes import kept, rufer
from support import Driver, playout, wrong_answers

BLUNDER = rufer("E9 EX EA", forehand=2)  # West can trump 21 points with H7, or throw SA on them


class Calendar:
    def __init__(self):
        self.turn_to(0)

    def turn_to(self, day, hour=18):
        self.now = int(time.mktime((2027, 5, 1 + day, hour, 0, 0, 0, 0, -1))) * 1000

    def clock(self):
        self.now += 1
        return self.now


@pytest.fixture
def calendar(monkeypatch):
    simulated = Calendar()
    monkeypatch.setattr(progress_module, "clock", simulated.clock)
    return simulated


def five(progress, language="en"):
    return Driver(PracticeLesson(language=language).todays_five()).stored(progress)


def answered(progress, right=(), wrong=()):
    for topic in (*right, *wrong):
        progress = progress.with_answer(topic, topic in right)
    return progress


def do(board, right=True):
    """The task on show. Gives its topic."""
    task = board.activity.exercise
    if isinstance(task, Drills):
        board.click("move:H7" if right else "move:SA").wait()
    elif isinstance(task, Goal):
        play_ending(board)
    else:
        board.answer(task.question.solutions()[0] if right else wrong_answers(task)[0])
    board.click("onward")
    return getattr(task, "topic", "mistake")


def test_a_month_on_two_devices(calendar):
    """Trumps always go right, following once wrong, and two topics stay the weakest."""
    weak, came = ("cards", "calling"), defaultdict(list)
    progress = answered(kept(BLUNDER), right=("trumps", "follow") * 5, wrong=weak)
    for day in range(1, 32):
        calendar.turn_to(day, hour=7 if day % 2 else 22)
        if day == 10:  # a file takes the progress to a new phone
            left_behind, progress = progress, Progress().imported(progress.exported())
        if day == 20:  # and the old device is used again, with a file from the phone
            progress = left_behind.imported(progress.exported())
        board = five(progress)
        for _ in range(4):
            topic = getattr(board.activity.exercise, "topic", "")
            missed = topic in weak or (topic, day) == ("follow", 11)
            came[do(board, right=not missed)].append(day)
        assert board.activity.exercise.topic == "endings"
        assert "That is all for today" in board.click("onward").text
        progress = board.progress
    assert came["trumps"] == [1, 3, 7, 15, 31]
    # On day 1 five things are due, so one has to wait.
    assert came["follow"] == [2, 5, 11, 12, 13, 15, 19, 27]
    assert came["mistake"] == [1, 4]
    assert set(came["cards"]) == set(came["calling"]) == set(range(1, 32))


def test_the_set_outlasts_a_reload_and_a_change_of_device_and_ends(calendar):
    board = five(answered(Progress(), right=("trumps", "follow")), "de")
    assert "today" not in board.progress.entries
    plan = board.activity.plan
    do(board)
    board.answer(wrong_answers(board.activity.exercise)[0])
    board = five(Progress().imported(board.progress.exported()))
    assert (board.activity.plan, "3 of 5" in board.text) == (plan, True)
    assert [do(board) for _ in range(3)][-1] == "endings"
    for each in (board, five(board.progress)):
        assert "4 of 5 right" in each.text
        assert each.actions == []
    calendar.turn_to(1, hour=0)
    assert "1 of 5" in five(board.progress).text
    assert "1 of 5" in board.stored(board.progress).text


def test_answers_on_two_devices_make_one_schedule(calendar):
    phone = tablet = answered(Progress(), right=("trumps",) * 5, wrong=("cards", "calling"))
    calendar.turn_to(1)
    phone = answered(phone, right=["trumps"])
    calendar.turn_to(3)
    tablet = answered(tablet, right=["trumps"])
    for both in (phone.merged(tablet), tablet.merged(phone)):
        assert ["trumps" in plan_for(both, today() + n) for n in (3, 4)] == [False, True]


def test_a_clock_that_was_years_ahead_keeps_nothing_away(calendar):
    calendar.turn_to(4000)
    progress = answered(Progress(), right=("trumps",) * 5, wrong=("cards", "calling"))
    calendar.turn_to(0)
    assert "trumps" in plan_for(progress, today())


def test_the_ending_is_of_the_learners_games(calendar):
    def endings(*met):
        return {plan_for(answered(Progress(), met), today() + n)[-1] for n in range(2)}

    assert endings("round_one") == {"quodlibet_endings"}
    assert endings("round_one", "follow") == {"quodlibet_endings", "endings"}
    assert endings("betting") == {"betting"}


def test_the_daily_ending_does_not_come_again_for_months(calendar):
    progress, endings = answered(Progress(), ["follow"]), set()
    for day in range(0, 200, 40):
        calendar.turn_to(day)
        entry = {"day": today(), "plan": ["follow"] * 4 + ["endings"], "results": [True] * 4}
        endings.add(five(progress.put({"today": entry})).activity.exercise.state)
    assert len(endings) == 5


def test_released_progress_opens_whole_and_is_due():
    file = Path(__file__).parents[2] / "released/9af0c88/progress.json"
    entries = json.loads(file.read_bytes())["entries"]
    board = five(Progress().imported(file.read_bytes()))
    assert board.progress.entries == entries
    assert [each.startswith("drill/") for each in board.activity.plan[:4]] == [0, 1, 1, 0]
    for _ in range(5):
        board.click("onward")
    assert board.progress.entries.items() > entries.items()


def with_hands(progress, *accuracies, game="schafkopf", errors=()):
    for accuracy in accuracies:
        hand = Reviewed(game, f"{progress.now():016x}", accuracy, errors)
        progress = with_hand(progress, hand)
    return progress


def course_map(progress, language="en"):
    return Driver(PracticeLesson(language=language).course_map()).stored(progress)


def test_accuracy_sets_the_last_hands_against_those_before(calendar):
    phone = with_hands(Progress(), 0, *[60] * 10)
    tablet = with_hands(with_hands(Progress(), *[80, 90] * 5), 70, game="quodlibet")
    assert phone.merged(tablet).entries == tablet.merged(phone).entries
    both = Progress().imported(phone.merged(tablet).exported())
    said = course_map(both).text
    assert "Schafkopf: 85% accuracy Last reviewed: 10 hands. In the 10 before: 60%." in said
    assert "Quodlibet: 70% accuracy Last reviewed: 1 hand." in said
    assert "Genauigkeit" in course_map(both, "de").text


def test_the_costliest_idea_adds_up_and_is_outgrown(calendar):
    errors = (("smear", 40, ""), ("smear", 40, ""), ("search", 75, ""), ("no_such_idea", 100, ""))
    progress = with_hands(Progress(), 50, errors=errors)
    assert costliest(progress).idea == "smear"
    assert costliest(with_hands(progress, *[100] * 5)) is None


def test_a_review_counts_once_and_its_idea_can_be_practised():
    states = [*(rufer(moves, 2) for moves in ("", "E9", "E9 EX")), BLUNDER]
    states += playout(BLUNDER.play("SA"), 0)
    table = Driver(Play.after(stage_of(BLUNDER), states, 1)).click("review").wait()
    (hand,) = table.click("close").click("review").wait().progress.get("hands/schafkopf")
    assert f"Accuracy: {hand['accuracy']}%" in table.text
    board = course_map(table.progress).click("cure")
    assert "1 of 3 · Your own mistake" in board.text
    for _ in range(3):
        board.click("onward")
    assert "What costs you most" in board.text


@pytest.mark.parametrize(
    ("game", "names"), [("schafkopf", "(?![gq]_)"), ("grobhaeusern", "g_"), ("quodlibet", "q_")]
)
def test_every_idea_has_a_topic_to_practise(game, names):
    ideas = [key[5:] for key in catalogue("en") if re.match(rf"idea\.{names}", key)]
    assert len(ideas) > 20
    assert {teaching_of(game).practice_for(idea)[0] for idea in ideas} <= ON_OFFER[game].keys()


def test_a_smear_is_practised_on_smears():
    board = course_map(with_hands(Progress(), 50, errors=(("smear", 75, ""),))).click("cure")
    assert type(board.activity.exercise.question).__name__ == "SmearOrSave"
    assert (do(board), board.progress.level("tactics")) == ("tactics", 1)
