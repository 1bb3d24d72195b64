"""What has happened on an exercise outlasts the page, and belongs to one learner."""

import pytest

from cardlib.lessons import SchafkopfLesson
from cardlib.teaching.classroom import hand_in
from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.progress import Progress
from support import Driver, activities, solution_steps, wrong_answers

COURSE = chapters(NOTEBOOKS / "en")
LESSON = "02-trump-ranking"


def page(progress=None):
    """Hearts are trumps, so H7 takes this trick."""
    board = Driver(SchafkopfLesson(LESSON).winner("GA GX H7 GK")).stored(progress or Progress())
    board.source.session.host.in_class = True
    return board


@pytest.fixture(autouse=True)
def _no_class_afterwards():
    host = SchafkopfLesson(LESSON)._session.host
    yield
    host.in_class = False


def first_tries(*boards):
    sent = (message for board in boards for message in board.sent if "report" in message)
    return [tuple(each["report"]["answer"][:3]) for each in sent if each["report"]["answer"][3]]


@pytest.mark.parametrize(
    ("before", "stars"),
    [(["choose:GA"], 2), (["hint"], 2), (["choose:GA", "hint"], 1), (["hint"] * 3, 0)],
)
def test_a_reload_forgets_no_slip_hint_or_shown_solution(before, stars):
    first = page()
    for action in before:
        first.click(action)
    second = page(first.progress).click("choose:H7")
    assert second.progress.stars_in(LESSON) == [stars]
    assert [right for *_, right in first_tries(first, second)] == [False]


def test_a_position_counts_once_for_the_grid_the_level_and_the_evidence():
    def evidence(board):
        return {
            k: n for k, n in board.progress.entries.items() if k.startswith(("skill", "belief"))
        }

    for card in ("choose:GA", "choose:H7"):
        visits = [page().click(card)]
        for _ in range(3):
            visits.append(page(visits[-1].progress).click(card))
        assert len(first_tries(*visits)) == 1
        assert evidence(visits[-1]) == evidence(visits[0]) != {}


def test_two_devices_report_one_position_under_one_id():
    (one, *_), (other, *_) = first_tries(page().click("choose:GA"), page().click("choose:H7"))
    assert one == other


def test_another_like_this_earns_the_stars_back_and_the_board_says_so():
    shown = page().click("hint").click("hint").click("hint")
    board = page(shown.progress).click("choose:H7")
    assert "“Another like this” does" in board.text
    board.click("another").answer(board.activity.question.solutions()[0])
    assert board.progress.stars_in(LESSON) == [3]


def test_an_ending_remembers_its_hint():
    goal = next(each for each in activities("08-tactics") if isinstance(each, Goal))
    board = Driver(goal).stored(Driver(goal).wait().click("hint").progress)
    for action, _ in solution_steps(goal):
        board.wait().click(action)
    assert board.wait().progress.stars_in("08-tactics") == [2]


def homework(task="topic-follow"):
    board = Driver(Homework(COURSE))
    board.send({"stored": {}, "whole": True, "learner": "1"})
    return board.click("address", f"https://school.example/19a-homework.html?task={task}")


def finish(board, right):
    for _ in range(10):
        exercise = board.activity.exercise
        board.answer((exercise.question.solutions() if right else wrong_answers(exercise))[0])
        board.click("onward")
    return board


def make_way(board, action, kept):
    """The browser's part: it keeps what was there, and sends the other learner's progress."""
    kept[board.source.session.browser.learner] = board.progress.as_stored(board.progress.all_keys())
    learner = board.click(action).sent[-1]["become"]
    others = {name: stored for name, stored in kept.items() if name != learner}
    board.send(
        {"stored": kept.get(learner, {}), "whole": True, "learner": learner, "others": others}
    )


def handed_in(board):
    file = hand_in.read(board.click("hand_in").sent[-1]["download"]["text"], COURSE)
    return file.name, file.result.score


def test_a_brother_starts_afresh_and_his_sister_finds_her_work_again():
    board, kept = finish(homework().click("sign", "Mia"), right=True), {}
    make_way(board, "someone_else", kept)
    assert "10 of 10" not in board.text
    assert handed_in(finish(board.click("sign", "Tom"), right=False)) == ("Tom", 0)
    assert "I am Mia" in board.text
    make_way(board, "someone_else:1", kept)
    assert handed_in(board) == ("Mia", 10)


def test_correcting_a_name_keeps_the_work():
    board = finish(homework().click("sign", "Mai"), right=True)
    assert handed_in(board.click("rename").click("sign", "Mia")) == ("Mia", 10)


@pytest.mark.parametrize("lasting", [True, False])
def test_the_file_is_offered_at_the_end_unless_the_browser_promises_to_keep_things(lasting):
    lesson = SchafkopfLesson(LESSON)
    first, last = Driver(lesson.find("EO", "EO GO")), Driver(lesson.winner("GA GX H7 GK"))
    work = homework().click("sign", "Mia")
    for board in (first, work):
        board.send({"lasting": lasting})
    assert "export" not in first.click("choose:EO").actions + work.actions
    assert ("export" in last.click("choose:H7").actions) != lasting
    assert "export" not in finish(work, right=True).actions  # or the wrong file is handed in
    if not lasting:
        saved = next(each for each in last.click("export").sent if "download" in each)
        assert Progress().imported(saved["download"]["text"]).stars_in(LESSON) == [3, 3]
