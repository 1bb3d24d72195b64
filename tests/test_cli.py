import errno
import json
import os
import re
import socket
import subprocess
import sys

import pytest

from cardlib.cli import main
from cardlib.publish.lab.command import WIDGET, copy_course, keep_text_of_widgets
from cardlib.publish.launch import token_for
from cardlib.publish.navigation import find_lesson
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from places import ROOT


def test_the_version_is_the_newest_in_the_changelog(capsys):
    newest = re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1]
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"cardlib {newest}\n"


def test_redirected_output_keeps_letters_that_the_code_page_lacks(tmp_path):
    command = [sys.executable, "-m", "cardlib", "export", tmp_path, "--folder", tmp_path / "Łódź"]
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Łódź".encode() in subprocess.run(command, env=as_on_windows, capture_output=True).stderr


def test_copying_the_course_never_overwrites_an_edit(tmp_path):
    edited, deleted, *_ = copy_course(tmp_path)
    edited.write_text("mine")
    deleted.unlink()
    assert copy_course(tmp_path) == [deleted]
    assert edited.read_text() == "mine"
    assert chapters(edited.parent)[0].title == edited.stem


@pytest.mark.parametrize(("source", "kept"), [("import cardlib", {}), ("import os", {WIDGET: {}})])
def test_a_saved_lesson_keeps_the_text_of_a_widget_and_another_notebook_all_of_it(source, kept):
    cell = {"source": source, "outputs": [{"data": {WIDGET: {}, "text/plain": "x"}}]}
    keep_text_of_widgets({"type": "notebook", "content": {"cells": [cell, {}]}})
    assert cell["outputs"] == [{"data": {**kept, "text/plain": "x"}}]


@pytest.mark.parametrize("command", ["lab", "serve"])
def test_a_busy_port_is_a_clear_error(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} cannot be used"):
            main([command, "--port", str(port), "--no-browser"])


@pytest.mark.parametrize(("command", "usual"), [("lab", 8888), ("serve", 8866)])
def test_a_server_does_not_move_when_its_usual_port_is_busy(command, usual, monkeypatch):
    def busy(address, family):
        assert address == ("127.0.0.1", usual)
        raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(socket, "create_server", busy)
    with pytest.raises(SystemExit, match=f"Port {usual} cannot be used.*stop it.*--port.*progress"):
        main([command, "--no-browser"])


def test_importing_a_game_loads_no_heavy_library():
    code = "import sys, json, cardlib.analysis; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert not {"numba", "numpy", "ipywidgets", "anywidget", "IPython"} & set(loaded)


def test_a_rule_lesson_loads_neither_numpy_nor_numba():
    code = (
        "import sys; from cardlib.lessons import SchafkopfLesson as Lesson;"
        "Lesson().ending(['SO GA', 'EU S7', 'G8 S8', 'GX E7'], 'wenz'); Lesson().play();"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("serve --new-key", "Add --results"),
        ("serve --lesson skat", "no lesson “skat”. Choose 00-start, 00a-quick"),
        ("serve --lesson fr/03-follow-suit", "no lesson"),
        ("serve --lesson 99 --language de", "Die Lektion „99“ gibt es nicht"),
        ("serve --class-size 30 --max-visitors 20", "class of 30 does not fit"),
        ("serve no-such-folder", "no notebooks in"),
    ],
)
def test_a_bad_option_is_a_clear_error(arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        main(arguments.split())


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("3", "en"), ("03-follow-suit", "en"), ("de/3", "de"), ("de/03-follow-suit.ipynb", "de")],
)
def test_a_lesson_is_found_by_name_or_number(wanted, found):
    assert find_lesson(NOTEBOOKS, "en", wanted) == f"{found}/03-follow-suit.ipynb"


@pytest.mark.parametrize(("host", "shared"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_only_a_network_gets_a_token_by_default(host, shared):
    assert bool(token_for(host, None)) == shared
    assert (token_for(host, "mine"), token_for(host, "")) == ("mine", "")


def test_a_damaged_lesson_is_named_before_any_kernel_starts(tmp_path):
    (tmp_path / "torn.ipynb").write_text("{")
    with pytest.raises(SystemExit, match=r"torn\.ipynb is not a readable notebook"):
        main(["serve", str(tmp_path), "--class-size", "30"])
