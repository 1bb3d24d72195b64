"""A notebook's metadata alone gives it its place in the course."""

import json

import pytest

from cardlib.lessons import SchafkopfLesson
from cardlib.message import BadInput
from cardlib.teaching.classroom.assignment import read_assignment
from cardlib.teaching.tutor.course import chapters
from cardlib.teaching.tutor.course_map import CourseMap
from support import Driver


def write(folder, name, **place):
    outputs = [{"data": {"text/plain": "[1] A question"}}]
    cells = [{"cell_type": "markdown", "source": f"# {name}", "outputs": outputs}]
    notebook = {"cells": cells, "metadata": {"cardlib": place} if place else {}}
    (folder / f"{name}.ipynb").write_text(json.dumps(notebook))


def test_new_notebooks_reach_the_map_and_homework(tmp_path):
    write(tmp_path, "00-start")
    write(tmp_path, "00a-quick", part="schafkopf", summary="A first hand")
    write(tmp_path, "20-teach", part="more", role="teachers")
    write(tmp_path, "23-pad", part="more", role="extra", summary="Keep score")
    course = chapters(tmp_path)
    scene = CourseMap(course, set, None).scene()
    ways, game, extras = scene.menus
    assert ways.tiles[0].link == "00a-quick.ipynb"
    assert [tile.note for tile in game.tiles] == ["A first hand"]
    ((pad,), (teach,)) = extras.tiles, scene.below[0].tiles
    assert (bool(teach.figure), bool(pad.figure), extras.title.key) == (False, True, "map.extras")
    assert str(read_assignment("lessons 23, 00a", course)) == "lessons-0a-23"
    with pytest.raises(BadInput):
        read_assignment("lessons 20", course)


@pytest.mark.parametrize(
    ("name", "place"),
    [("03-follow-suit", "03-follow-suit#0"), ("20-classroom", None), ("05-our-club", None)],
)
def test_a_copy_without_metadata_has_the_place_of_its_original(tmp_path, monkeypatch, name, place):
    write(tmp_path, name)
    monkeypatch.chdir(tmp_path)
    board = Driver(SchafkopfLesson(name).find("EO", "EO GO")).click("hint")
    assert board.progress.get("place") == place
