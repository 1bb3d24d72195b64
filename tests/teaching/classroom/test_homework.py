"""Assignments, hand-in files, tournaments and what boards report to a class."""

import csv
import io
import json
import re
from urllib.parse import urlencode

import pytest

from assignments import COURSE, opened
from cardlib import records
from cardlib.boards.board import Board
from cardlib.boards.host import Host
from cardlib.boards.session import Session
from cardlib.lessons import ClassroomLesson, PracticeLesson, SchafkopfLesson
from cardlib.message import BadInput
from cardlib.teaching.classroom import fork_links, hand_in, results, tournament
from cardlib.teaching.classroom.assignment import read_assignment
from cardlib.teaching.classroom.cure import cure_poll
from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.syllabus import syllabus_of
from cardlib.text import Voice
from support import Driver, activities, wrong_answers


def saved(board):
    return board.click("hand_in").sent[-1]["download"]


def answer(board, right):
    exercise = getattr(board.activity, "exercise", board.activity)
    return board.answer(exercise.question.solutions()[0] if right else wrong_answers(exercise)[0])


def follow_exercise():
    return next(each for each in activities("03-follow-suit") if getattr(each, "topic", ""))


def reports(board):
    return [message["report"] for message in board.sent if "report" in message]


def in_class(activity):
    board = Driver(activity)
    board.board.source.session.host.in_class = True
    return board


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Lessons 4, 03 ", "lessons-3-4"),
        ("lesson 9a", "lessons-9a"),
        ("topic called ace", "topic-called_ace"),
        ("Check–Grobhäusern", "check-grobhaeusern"),
        ("tournament-quodlibet-May", "tournament-quodlibet-may"),
    ],
)
def test_an_assignment_is_read_as_people_type_it(typed, meant):
    assert str(read_assignment(typed, COURSE)) == meant


@pytest.mark.parametrize("typed", ["lessons", "lessons-99", "lessons-20", "check-skat", "<b>"])
def test_an_unknown_assignment_is_named(typed):
    board = opened("").click("scope", typed)
    assert f"no assignment “{typed}”" in board.text


def test_a_topic_gives_one_try_also_across_a_reload_and_ends_in_a_named_file():
    board = opened("topic-trumps").click("sign", " ")
    assert "1 to 40 characters" in board.text
    board.click("sign", " Jörg  K. ")
    for number in range(10):
        assert f"Question {number + 1} of 10" in board.text
        answer(board, right=number % 3 != 0)
        board = opened("topic-trumps", board.progress) if number == 3 else board.click("onward")
    assert "6 of 10 right" in board.text
    file = saved(board)
    assert file["name"] == "Jörg-K-topic-trumps.json"
    read = hand_in.read(file["text"].encode("utf-16"), COURSE)
    assert (read.name, read.result.score, read.result.finished) == ("Jörg K.", 6, True)
    assert [each.topic for each in read.answers] == ["trumps"] * 10
    assert Progress().imported(board.progress.exported()).entries == board.progress.entries


def test_a_final_checks_result_can_be_printed():
    check = {"game": "quodlibet", "seed": 1, "results": [True] * 9 + [False] * 3}
    board = Driver(PracticeLesson().practice(seed=1)).stored(Progress({"check": check}))
    (page,) = (message["print"] for message in board.click("print").sent if "print" in message)
    assert "9 of 12" in page
    assert "Round three" in page


def test_lessons_count_their_own_answers_and_the_file_holds_no_other_stars():
    progress = opened("lessons-3").click("sign", "Ben").progress
    for name in ("03-follow-suit", "02-trump-ranking"):
        cell = SchafkopfLesson(name).find("EO", "EO GO HA")
        progress = answer(answer(Driver(cell).stored(progress), False), True).progress
    text = saved(opened("lessons-3", progress))["text"]
    read = hand_in.read(text, COURSE)
    assert (read.result.score, read.result.done, read.result.finished) == (2, 1, False)
    assert [(each.topic, each.right) for each in read.answers] == [("follow", False)]
    assert "02-trump" not in text


def test_an_assignment_points_to_its_first_lesson_that_is_not_done():
    progress = opened("lessons-2-3").click("sign", "Ben").progress
    assert "Open 2 · " in opened("lessons-2-3", progress).text
    done = progress.put({f"stars/02-trump-ranking/{number}": 1 for number in range(12)})
    text = opened("lessons-2-3", done).text
    assert ("Open 2 · " in text, "Open 3 · " in text) == (False, True)


def test_the_spreadsheet_says_how_many_stars_were_to_be_had():
    task = read_assignment("lessons-3", COURSE)
    progress = opened(task).click("sign", "Ben").progress.with_stars("03-follow-suit/first", 2)
    row = results.Row(1, "Ben", results={task: hand_in.result_of(task, progress, COURSE)})
    text = results.spreadsheet([row], Voice("en")).decode("utf-8-sig")
    (read,) = csv.DictReader(io.StringIO(text))
    assert (read["Lesson 3: result"], read["Lesson 3: stars to be had"]) == ("2", "36")


def played(task, pick):
    """The moves of one deal, with the pupil's chosen by `pick`."""
    board = opened(task).click("sign", "Cem").wait()
    while "onward" not in board.actions:
        assert not {"hint", "undo"} & set(board.actions)
        board.click(f"move:{pick(board.activity.table.state.legal_moves())}").wait()
    return board


@pytest.mark.parametrize("game", GAMES)
def test_a_tournament_gives_all_the_same_deal_and_shows_where_lines_parted(game):
    task = read_assignment(f"tournament-{game}", COURSE)
    boards = [played(task, pick) for pick in (lambda m: m[0], lambda m: m[-1])]
    tables = [board.activity.table for board in boards]
    assert tables[0].states[0] == tables[1].states[0]
    lines = [hand_in.read(file_of(board, task), COURSE).result.lines[0] for board in boards]
    assert [score for _, score in lines] == [t.state.result().scores[0] for t in tables]
    assert opened(task, boards[0].progress).activity.table.state == tables[0].state

    (fork,) = tournament.forks([*lines, lines[1]])
    assert [(b.pupils, b.mean) for b in fork.branches] == [(2, lines[1][1]), (1, lines[0][1])]
    query = fork_links.query(tournament.deal(task, 0), fork)
    projector = Driver(ClassroomLesson().projector()).click("address", f"http://x/?{query}")
    there = projector.activity.state
    assert there.to_act == 0
    assert set(there.hands[0]) == set(tables[1].states[len(fork.moves)].hands[0])
    assert "Where the lines parted" in projector.text


def test_a_fork_that_changed_the_score_comes_first():
    lines = [("E7, GA", 10), ("E7, G7", -10), ("E9, GA", 0)]
    found = tournament.forks(lines)
    assert [(fork.moves, fork.level) for fork in found] == [(("E7",), False), ((), True)]


def file_of(board, task):
    return hand_in.write(task, board.progress, COURSE).text


def test_a_file_in_which_the_bots_play_otherwise_is_refused():
    task = read_assignment("tournament-quodlibet", COURSE)
    state, moves = tournament.deal(task, 0), []
    while state.to_act is not None:
        moves.append(str(state.legal_moves()[0]))
        state = state.play(moves[-1])
    with pytest.raises(BadInput, match="bots did not play as they do here"):
        tournament.scores(task, [", ".join(moves)])


def test_equal_totals_share_a_place_and_penalties_rank_the_other_way():
    totals = {1: 10, 2: 50, 3: 10, 4: -20}
    schafkopf, quodlibet = (read_assignment(f"tournament-{g}", COURSE) for g in list(GAMES)[::2])
    assert list(tournament.places(schafkopf, totals).items()) == [(2, 1), (1, 2), (3, 2), (4, 4)]
    assert tournament.places(quodlibet, totals) == {4: 1, 1: 2, 3: 2, 2: 4}


def test_a_file_of_another_kind_or_with_an_impossible_field_names_the_cause():
    good = json.loads(saved(opened("lessons-3").click("sign", "Ben"))["text"])
    deal = tournament.deal(read_assignment("tournament-schafkopf", COURSE), 0)
    for text, cause in [
        (records.dumps(deal), "record of a deal, not a file to hand in"),
        (json.dumps({**good, "version": 3}), "newer cardlib"),
        (json.dumps({**good, "task": 3}), "“task”"),
        (json.dumps({**good, "work": {**good["work"], "answers": [[1]]}}), "homework/lessons-3"),
        (json.dumps({**good, "entries": {"stars/03-follow-suit/a": 9}}), "stars/03"),
    ]:
        with pytest.raises(BadInput, match=cause):
            hand_in.read(text, COURSE)


def test_a_board_reports_each_answer_once_and_again_for_a_browser_that_missed_it():
    board = answer(answer(in_class(follow_exercise()), False).click("retry"), True)
    wrong, right = (report["answer"] for report in reports(board))
    assert (wrong[1:4], right[1:4]) == (["follow", False, True], ["follow", True, False])
    board.send({"missed": True})
    assert reports(board)[-1] == {"answer": right}
    hinted = answer(in_class(follow_exercise()).click("hint"), True)
    assert [report["answer"][2:4] for report in reports(hinted)] == [[False, True]]


def test_without_a_class_nothing_is_reported():
    assert reports(answer(Driver(follow_exercise()), True)) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_belief_has_a_poll_with_its_mistake_and_its_cure(game):
    for belief in syllabus_of(game).beliefs:
        poll = cure_poll(belief.name, Homework(COURSE))
        board = Board(Session(Voice("de"), Host("de", in_class=True)), poll)
        assert "choose:" not in board.frame["html"]
        board.receive({"action": "reveal", "turn": 0})
        scene = board.activity.scene()
        assert scene.feedback.said[-1].key == f"cure.{belief.name}"
        notes = [note.arguments for option in scene.beside[0].options for note in option.notes]
        assert {"belief": belief.statement} in notes


def test_a_poll_on_finding_a_card_does_not_name_the_cards():
    poll = cure_poll("ober_for_unter", Homework(COURSE))
    shown = {face.caption: face.card for face in poll.scene().blocks[-1].faces}
    options = poll.act(Action(Verb.REVEAL)).scene().beside[0].options
    assert all(re.fullmatch(r"Card \d", str(option.answer)) for option in options)
    (right,) = (str(option.answer) for option in options if option.mark == "right")
    assert str(poll.scene().prompt) == "Find the Ober of bells."
    assert shown[int(right[-1])].code == "SO"


def test_a_link_to_an_unknown_belief_says_so():
    board = Driver(ClassroomLesson().projector())
    board.send({"action": "address", "turn": 0, "value": "?" + urlencode({"belief": "luck"})})
    assert "no belief called “luck”" in board.text


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
def test_nicknames_stay_text_in_a_spreadsheet(language, separator):
    plain = ["Jörg", "Anna (2)", 'Al "B"; C, D']
    risky = ["=1+1", "+A1", "-2", "@SUM(A1)", "007", "1.2.", "Mai 5", "WAHR", "x;=A1"]
    plain += ["Maike", "Marc", "Jan Huber", "Augustin", "Mo", "Wahrmund"]
    risky += [
        "Dezember",
        "DEZ.",
        "März",
        "Mrz",
        "Jänner",
        "May",
        "Sept",
        "Jan (2)",
        "Friday",
        "NaN",
    ]
    rows = [results.Row(n, name, {"follow": (3, 4)}) for n, name in enumerate(plain + risky)]
    data = results.spreadsheet(rows, Voice(language))
    assert data.startswith(b"\xef\xbb\xbf")
    _, *read = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
    assert read == [[name, "3", "4", ""] for name in plain + [f"'{name}" for name in risky]]


def test_the_commonest_beliefs_come_first_and_held_ones_count_more():
    first, second, third = (belief.name for belief in syllabus_of("schafkopf").beliefs[:3])
    rows = [
        results.Row(1, "A", beliefs={first: 2, second: 6}),
        results.Row(2, "B", beliefs={first: 5, second: 1, third: 0}),
    ]
    found = [(each.belief.name, each.held, each.suspected) for each in results.commonest(rows)]
    assert found == [(second, ["A"], ["B"]), (first, [], ["A", "B"])]
