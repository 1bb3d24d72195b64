"""A learner's path in Safari's engine, served and on the playable site."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

import webkit as engine
from cardlib.teaching.tutor.course import NOTEBOOKS
from file_host import FileHost
from pages import HURRY, eventually
from servers import Server
from support import activities, solution_steps

LESSON = "01-cards-and-tricks"
# South leads, and holds HO GO EO HX HK H9 E9 E8.
TABLE = "from cardlib.lessons import SchafkopfLesson\nSchafkopfLesson('table').play(seed=5)"
STARS = "board => board.querySelector('.cl-stars')?.textContent ?? ''"
HAND = "board => [...board.querySelectorAll('.cl-spot-0 [data-card]')].map(c => c.dataset.card)"


@pytest.fixture
def webkit(tmp_path):
    if not engine.INSTALLED:
        advice = "WebKit is not installed: apt-get install webkit2gtk-driver xvfb xauth"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    with engine.started(tmp_path) as browser:
        yield browser


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    shutil.copy(NOTEBOOKS / "en" / f"{LESSON}.ipynb", folder)
    table = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(TABLE)])
    nbformat.write(table, folder / "table.ipynb")
    return folder


@pytest.fixture(scope="module")
def served(course, tmp_path_factory):
    with Server(["serve", str(course)], tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture(scope="module")
def exported(course, tmp_path_factory):
    site = tmp_path_factory.mktemp("exported") / "cards"
    command = [sys.executable, "-m", "cardlib", "export", site, "--live", "--folder", course]
    subprocess.run(command, check=True)
    return site


@pytest.fixture
def site(exported):
    with FileHost(exported) as host:
        yield host


@pytest.fixture(params=["served", "site"])
def host(request):
    return request.getfixturevalue(request.param)


def exercises(webkit):
    """The lesson's boards that can be solved, each with its steps."""
    eventually(lambda: len(webkit.find(".cl-board[data-live]")) == len(activities(LESSON)))
    steps = map(solution_steps, activities(LESSON))
    return [pair for pair in zip(webkit.find(".cl-board"), steps, strict=True) if pair[1]]


def stars(webkit):
    return [webkit.run(STARS, board).count("★") for board, _ in exercises(webkit)]


def test_a_lesson_is_finished_and_its_stars_outlast_a_reload(webkit, host):
    webkit.open(host.lesson(LESSON))
    assert stars(webkit) == [0] * 13
    for board, steps in exercises(webkit):
        while not webkit.run("board => board.offsetHeight", board):
            webkit.next_step()
        for action, typed in steps:
            webkit.click(board, action, typed)
    webkit.next_step()
    webkit.reload()
    assert stars(webkit) == [3] * 13
    assert "39 of 39 stars" in webkit.run("() => document.body.innerText")


def test_an_own_rufer_has_a_hint_outlasts_a_reload_and_is_reviewed(webkit, host):
    webkit.open(host.lesson("table"))
    (board,) = webkit.find(".cl-board")
    for action in ("move:rufer", "move:call EA", "hint"):
        webkit.click(board, action)
    assert "Suggestion" in webkit.text(board)
    webkit.click(board, "move:EO")

    webkit.reload()
    (board,) = webkit.find(".cl-board[data-live]")
    eventually(lambda: "as you left it" in webkit.text(board))
    hand = webkit.run(HAND, board)
    assert set(hand) == {"HO", "GO", "HX", "HK", "H9", "E9", "E8"}

    webkit.run(f"() => {{ {HURRY} }}")
    webkit.play_to_the_end(board)
    webkit.click(board, "review")
    assert "One thing to remember" in webkit.text(board)


def test_a_lesson_that_was_never_opened_plays_offline(webkit, exported):
    with FileHost(exported) as host:
        host.headers["Cache-Control"] = "no-store"  # so that only the site's own copy can serve
        webkit.open(host.lesson("table"))
        (note,) = webkit.find("#cl-offline:not([hidden])")
        assert "works offline" in webkit.text(note)
    webkit.open(host.lesson(LESSON))
    webkit.reload()
    board, steps = exercises(webkit)[0]
    for action, typed in steps:
        webkit.click(board, action, typed)
    assert "★★★" in webkit.text(board)
