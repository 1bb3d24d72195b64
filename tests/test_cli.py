import json
import socket
import subprocess
import sys

import pytest

from cardlib.cli import main
from cardlib.publish.lab import WIDGET, copy_course, keep_text_of_widgets
from cardlib.teach.course import chapters


def test_copying_the_course_never_overwrites_an_edit(tmp_path):
    edited, deleted, *_ = copy_course(tmp_path)
    edited.write_text("mine")
    deleted.unlink()
    assert copy_course(tmp_path) == [deleted]
    assert edited.read_text() == "mine"
    assert chapters(edited.parent)[0].title == edited.stem


def test_a_saved_notebook_keeps_the_text_of_a_widget():
    model = {
        "type": "notebook",
        "content": {"cells": [{"outputs": [{"data": {WIDGET: {}, "text/plain": "x"}}]}, {}]},
    }
    keep_text_of_widgets(model)
    assert model["content"]["cells"][0]["outputs"] == [{"data": {"text/plain": "x"}}]


@pytest.mark.parametrize("command", ["lab", "serve"])
def test_a_busy_port_is_a_clear_error(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} cannot be used"):
            main([command, "--port", str(port), "--no-browser"])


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
