"""Votes on the tablets and sending everyone: the projector's board with the class's server."""

import os
import subprocess
import sys
import time
from urllib.parse import urlencode

import pytest

from cardlib.lessons import ClassroomLesson
from cardlib.lessons.classroom import _EXAMPLES
from cardlib.message import BadInput
from cardlib.publish.served.school.front import Front, Vote
from cardlib.publish.served.school.store import Store
from cardlib.teaching.classroom.projector import query_of
from cardlib.teaching.tutor.course import GAMES, NOTEBOOKS
from cardlib.teaching.tutor.syllabus import syllabus_of
from support import Driver

PROJECTOR = "en/20-classroom.ipynb"
TEACHERS = {"reveal", "open_vote", "ask", "more", "hand", "share", "slips", "open_record"}


class Room:
    """Three pupils, a server and a clock."""

    def __init__(self, folder):
        self.store, self.now = Store(folder), time.mktime((2026, 3, 2, 23, 59, 30, 0, 0, -1))
        with self.store.db:
            self.pupils = [self.store.add(name).id for name in ("Anna", "Ben", "Cem")]
        self.restart()

    def restart(self):
        self.front = Front(self.store, NOTEBOOKS)

    def vote(self, *choices):
        for pupil, choice in zip(self.pupils, choices, strict=False):
            self.front.cast(pupil, self.front.vote.id, choice)


@pytest.fixture
def room(tmp_path, monkeypatch):
    room = Room(tmp_path)
    monkeypatch.setattr(time, "time", lambda: room.now)
    yield room
    room.store.db.close()


def opened(query="", example="follow"):
    board = Driver(ClassroomLesson().projector(example))
    board.source.session.host.in_class = True
    board.send({"action": "address", "turn": 0, "value": f"http://school/{PROJECTOR}?{query}"})
    return board


def reports(board):
    return [message["report"] for message in board.sent if "report" in message]


class Page:
    """The projector, whose reports are passed on as front.js does."""

    def __init__(self, room, query=""):
        self.room, self.board, self.held = room, opened(query), ""
        self.sync()

    def sync(self):
        front, told = self.room.front, reports(self.board)[-1]["vote"]
        if self.held and self.held != (told and told["id"]):
            front.end_vote(self.held)
        self.held = ""
        if told:
            vote = front.hold_vote(Vote(**told))
            tally = [len(self.room.pupils), *front.count(vote)]
            self.board.send({"poll": vote.poll, "vote": vote.id, "open": vote.open, "tally": tally})
            self.held = vote.id
        return self

    def click(self, *actions):
        for action in actions:
            self.board.click(action)
            self.sync()
        return self

    def reloaded(self):
        self.room.front.leave_vote(self.held)
        return Page(self.room, reports(self.board)[-1]["query"])

    @property
    def spread(self):
        return [option.votes for option in self.board.activity.scene().beside[0].options[:3]]


@pytest.fixture
def page(room):
    """With an open vote in which two have chosen A, and one B."""
    page = Page(room).click("ask", "open_vote")
    room.vote(0, 0, 1)
    return page.sync()


def test_the_spread_is_hidden_until_it_is_revealed_and_hands_are_added(page):
    assert "3 of 3 are in" in page.board.text
    page.click("more:1").board.click("close_vote")
    assert "reveal" not in page.board.actions
    assert page.sync().spread == [0, 1, 0]
    assert page.click("reveal").spread == [2, 2, 0]


def test_the_tablets_can_be_asked_only_once_the_server_has_answered():
    assert "open_vote" not in opened().click("ask").actions


@pytest.mark.parametrize(
    "between",
    [
        ("close_vote", "more:0"),
        ("close_vote", "reveal", "close", "ask"),
        ("close_vote", "close", "ask"),
        ("close", "ask"),
    ],
)
def test_asking_again_starts_empty(room, page, between):
    first = room.front.vote.id
    page.click(*between)
    assert room.front.vote is None
    assert "0 of 3 are in" in page.click("open_vote").board.text
    with pytest.raises(BadInput, match="closed"):
        room.front.cast(room.pupils[1], first, 0)
    room.vote(2)
    assert page.click("close_vote", "reveal").spread == [0, 0, 1]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("closed", [False, True])
def test_a_reload_a_restart_and_midnight_lose_no_vote_and_no_hand(room, page, restart, closed):
    page.click("more:2", *["close_vote"] * closed)
    room.now += 600
    if restart:
        room.restart()
    page = page.reloaded()
    if not closed:
        assert "3 of 3 are in" in page.board.text
        page.click("close_vote")
    assert room.front.vote is None
    assert page.click("reveal").spread == [2, 1, 1]


def test_votes_count_while_the_projector_is_away(room):
    page = Page(room, "belief=ober_for_unter").click("open_vote")
    room.front.leave_vote(page.held)
    room.now += 5
    room.vote(1)
    room.restart()
    room.vote(1, 2)
    room.now += 120
    assert room.front.vote is None
    room.front.cast(room.pupils[2], page.held, 2)  # a tap that was long on its way
    assert page.reloaded().click("close_vote", "reveal").spread == [0, 1, 2]


def test_the_tablets_soon_put_away_the_question_of_a_projector_that_was_closed(room, page):
    room.front.leave_vote(page.held)
    room.now += 30
    assert room.front.vote is None


def test_a_revealed_vote_is_not_taken_up_after_a_restart(room, page):
    page.click("close_vote", "reveal")
    room.restart()
    assert page.reloaded().click("reveal").spread == [0, 0, 0]


def test_a_vote_is_forgotten_an_hour_after_the_projector_was_last_heard(room, page):
    for _ in range(3):
        room.now += 3000
        room.restart()
        page = page.reloaded()
        assert "3 of 3 are in" in page.board.text
    room.now += 3700
    assert page.reloaded().click("reveal").spread == [0, 0, 0]


def test_another_question_takes_up_nothing(room, page):
    assert Page(room, "belief=ober_for_unter").click("reveal").spread == [0, 0, 0]


def test_a_second_tab_cannot_reopen_a_vote(room, page):
    second = page.reloaded()
    page.click("close_vote")
    second.sync()
    assert room.front.vote is None
    page.click("open_vote")
    assert second.sync().click("reveal").spread == [2, 1, 0]
    assert room.front.vote.id == page.held


def test_a_pupils_vote_does_not_void_the_teachers_click(room, page):
    turn = page.board.board.frame["turn"]
    room.vote(2)
    assert page.sync().board.board.frame["turn"] == turn


@pytest.mark.parametrize("example", _EXAMPLES)
def test_a_polls_address_leads_back_to_it(example):
    board = opened(example=example)
    for _ in range(8):
        if "ask" in board.actions:
            poll = board.click("ask").activity
            assert opened(urlencode(query_of(poll))).activity.id == poll.id
            board.click("close")
        if "next" in board.actions:
            board.click("next")


def test_a_poll_is_known_again_by_another_process():
    program = """
from cardlib.teaching.classroom.cure import cure_poll
from cardlib.lessons.classroom import _EXAMPLES, _example
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.syllabus import syllabus_of
print([cure_poll(b.name, None).id for game in GAMES for b in syllabus_of(game).beliefs])
print([each._poll().id for each in map(_example, _EXAMPLES) if each._questions()])
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    "query", ["task=topic-follow", "?task=topic-follow", "?token=door&task=topic-follow"]
)
def test_an_assignment_is_sent_as_it_is_but_without_the_token(room, query):
    room.front.send("en/19a-homework.ipynb", query)
    assert room.front.sending.query == "task=topic-follow"


def on_a_tablet(room, query):
    room.front.send(PROJECTOR, query)
    tablet = opened(room.front.sending.query)
    assert not TEACHERS & {action.partition(":")[0] for action in tablet.actions}
    return tablet


@pytest.mark.parametrize("game", GAMES)
def test_a_cure_is_an_exercise_on_the_tablets_and_no_first_try(room, game):
    for belief in syllabus_of(game).beliefs:
        projector = opened(f"belief={belief.name}")
        tablet = on_a_tablet(room, reports(projector)[-1]["query"])
        assert tablet.activity.scene().prompt == projector.activity.scene().prompt
        assert tablet.source.voice.pack == ("french" if game == "quodlibet" else "bavarian")
        tablet.answer(projector.activity.asked.question.solutions()[0])
        assert reports(tablet)[-1]["answer"][1:4] == [belief.topic, True, False]


def test_a_position_is_sent_without_its_poll_and_can_be_stepped_through(room):
    projector = opened().click("next")
    state = projector.activity.state
    tablet = on_a_tablet(room, reports(projector.click("ask"))[-1]["query"])
    assert tablet.activity.state.history == state.history
    assert "ask" not in tablet.click("back").actions
    assert "next" in on_a_tablet(room, "").actions
