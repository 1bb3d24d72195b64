"""A page of boards without any widget: messages in, replies out."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardlib.boards.host import Host, hosting
from cardlib.lessons import SchafkopfLesson
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.tutor.progress import Progress
from support import NAMES, activities, solution_steps


@pytest.fixture
def lesson():
    with hosting(Host()):
        return SchafkopfLesson("mine")


def heard(board, message):
    return {key: value for _, reply in board.receive(message) for key, value in reply.items()}


def test_a_lesson_and_a_match_run_with_the_widget_libraries_unimportable():
    *core, _dashboard = activities("03-follow-suit")  # whose control is a stock widget
    steps = [solution_steps(activity) for activity in core]
    script = [sys.executable, Path(__file__).with_name("without_widgets.py")]
    done = json.loads(subprocess.check_output(script, input=json.dumps(steps).encode()))
    progress = Progress.from_stored(done["stored"])
    assert progress.stars_in("03-follow-suit") == [3] * 12
    (match,) = (value for key, value in progress.entries.items() if key.startswith("game/"))
    assert len(match["deals"]) == 12
    assert "Partie" in done["last"]


def test_a_click_that_is_sent_again_counts_once_and_gets_the_lost_reply(lesson):
    board, click = lesson.winner("GA GX H7 GK"), {"action": "choose:H7", "turn": 0}
    first = heard(board, click)
    assert Progress.from_stored(first["store"]).stars_in("mine") == [3]
    assert heard(board, click) == heard(board, {"missed": True}) == first


def test_an_effect_happens_once_with_its_action(lesson):
    board = lesson.course_map()
    heard(board, {"stored": {"skill/trumps": "2"}, "whole": True})
    export = {"action": "export", "turn": board.turn}
    assert '"skill/trumps": 2' in heard(board, export)["download"]["text"]
    assert "download" not in heard(board, export) | heard(board, {"action": "pack"})


@pytest.mark.parametrize("name", NAMES)
def test_an_unknown_action_is_an_error_and_no_restart(name):
    for activity in activities(name):
        with pytest.raises(UnknownAction):
            activity.act(Action(Verb.FULLSCREEN))


def test_a_default_that_is_spelled_out_changes_no_id(lesson):
    spelled = lesson.winner("GA GX H7 GK", contract="rufer", leader=1)
    assert (
        spelled.activity.key == lesson.winner("GA GX H7 GK").activity.key == "mine/winner-4827b154"
    )
    assert lesson.winner("GA GX H7 GK", leader=2).activity.key != spelled.activity.key


def test_stars_under_a_released_id_with_a_spelled_out_default_move_to_the_new_id(lesson):
    board, former = lesson.winner("GA GX H7 GK"), "stars/mine/winner-c4b07ba6"
    replies = heard(board, {"stored": {former: "2"}, "whole": True})
    stored = Progress.from_stored({former: "2"} | replies["store"])
    assert stored.entries == {"stars/mine/winner-4827b154": 2}
    assert "★★☆" in board.frame["html"]
