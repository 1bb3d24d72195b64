"""The notebooks of each release, taken from git, run on today's package and find their stars."""

import json
import shutil
import subprocess
import zipfile
from io import BytesIO

import pytest

from cardlib.boards.jupyter.widget import BoardWidget
from cardlib.publish.plain import plain_runner
from cardlib.teaching.tutor.progress import Progress
from places import RELEASED, ROOT
from support import Driver, cells

EXERCISES = {"6b3bf16": "exercises.json", "9af0c88": "9af0c88/exercises.json"}


def code_of(release):
    """Each notebook's code cells, which were the same in both languages."""
    command = ["git", "archive", "--format=zip", f"{release}:notebooks/en"]
    found = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not found:
        pytest.skip(f"this copy has no history back to {release}")
    with zipfile.ZipFile(BytesIO(found)) as archive:
        for name in archive.namelist():
            held = json.loads(archive.read(name))["cells"]
            code = ["".join(cell["source"]) for cell in held if cell["cell_type"] == "code"]
            yield name.removesuffix(".ipynb"), code


@pytest.mark.parametrize("release", EXERCISES)
def test_a_released_notebook_runs_and_shows_its_stars(release):
    exercises = json.loads((RELEASED / EXERCISES[release]).read_text("utf-8"))
    for name, code in code_of(release):
        if code == ["".join(cell["source"]) for cell in cells(name)][: len(code)]:
            continue  # today's notebook begins so, and other tests run that
        run = plain_runner()
        shown = [getattr(value, "board", value) for cell in code for value in run(cell)]
        boards = [Driver(each) for each in shown if isinstance(each, BoardWidget)]
        ids = exercises.get(name, [])
        boards[0].stored(Progress({f"stars/{name}/{each}": 2 for each in ids}))
        if ids:
            stars = [board.text.count("★") for board in boards if board.source.number]
            assert stars == [2] * len(ids), name
