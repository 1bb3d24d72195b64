"""An upgrade renews the notebooks that nobody edited."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cardlib.publish.lab import course_copy
from cardlib.publish.lab.course_copy import copy_course

LESSON = "en/13-scherwenzel.ipynb"


def change(path, how):
    notebook = nbformat.read(path, 4)
    how(notebook)
    nbformat.write(notebook, path)


def run_and_save(notebook):
    notebook.metadata["language_info"] = {"name": "python", "version": "3.13.1"}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"other-{number}"
        cell.metadata.update(editable=True, slideshow={"slide_type": ""})
        cell.metadata.setdefault("tags", [])
        if cell.cell_type == "code":
            cell.update(execution_count=99, outputs=[new_output("stream", text="dealt")])
    notebook.cells.append(new_code_cell())  # what Shift+Enter adds after the last cell


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A course of one lesson, which the folder `mine` has a copy of."""
    monkeypatch.setattr(course_copy, "NOTEBOOKS", tmp_path / "package")
    (path := tmp_path / "package" / LESSON).parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# 13"), new_code_cell("1")]), path)
    copy_course(tmp_path / "mine")
    return path


def upgrade(shipped):
    change(shipped, lambda notebook: notebook.cells.append(new_code_cell("more")))


def test_a_notebook_that_was_only_run_is_renewed_by_each_upgrade_alone(shipped, tmp_path):
    mine = tmp_path / "mine" / LESSON
    for _ in range(2):
        change(mine, run_and_save)
        assert copy_course(tmp_path / "mine") == []
        upgrade(shipped)
        assert copy_course(tmp_path / "mine") == [mine]
        assert mine.read_bytes() == shipped.read_bytes()


@pytest.mark.parametrize(
    "edit",
    [
        lambda notebook: notebook.cells[0].update(source="# 13, with my note"),
        lambda notebook: notebook.cells[1].update(source="2"),
        lambda notebook: notebook.cells[1].metadata.update(tags=["show-source"]),
        lambda notebook: notebook.cells.append(new_code_cell("mine")),
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
    ],
)
def test_an_edited_notebook_stays(shipped, tmp_path, edit):
    change(mine := tmp_path / "mine" / LESSON, edit)
    edited = mine.read_bytes()
    upgrade(shipped)
    assert copy_course(tmp_path / "mine") == []
    assert mine.read_bytes() == edited


@pytest.mark.parametrize("release", ["6b3bf16", "9af0c88"])
def test_a_folder_of_a_release_is_renewed(shipped, tmp_path, release):
    (mine := tmp_path / "old" / LESSON).parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "earlier_lessons" / f"13-{release}.json", mine)
    change(mine, run_and_save)
    assert copy_course(tmp_path / "old") == [mine]
    assert mine.read_bytes() == shipped.read_bytes()


@pytest.mark.parametrize("folder", ["mine", "package"])
def test_a_lesson_that_is_renamed_comes_back_as_it_was_also_in_a_clone(shipped, tmp_path, folder):
    if not shutil.which("git"):
        pytest.skip("no git")
    for words in (["init"], ["add", "."]):
        subprocess.run(["git", *words], cwd=tmp_path / "package", check=True, capture_output=True)
    lesson, original = tmp_path / folder / LESSON, shipped.read_bytes()
    change(lesson, lambda notebook: notebook.cells[1].update(source="2"))
    assert copy_course(tmp_path / folder) == []
    kept = lesson.rename(lesson.with_name("my version.ipynb"))
    assert copy_course(tmp_path / folder) == [lesson]
    assert lesson.read_bytes() == original != kept.read_bytes()
