"""The class that the release 9af0c88 saved, and the spreadsheet that it wrote of it."""

import csv
import io
import re
from contextlib import closing

import pytest

from cardlib.publish.served.school.store import Store
from places import RELEASED
from school import Client, released_class, teachers_link
from servers import Server

BOOKMARK = "class/teacher?key=bpFq2HMpQuZE1HULKFIjfD73"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = released_class(tmp_path_factory.mktemp("7b"))
    with Server(["serve", "--results", str(folder), "--token", "door"], folder) as server:
        yield server


@pytest.fixture
def teacher(server):
    """With the link that they bookmarked then."""
    client = Client(server.url)
    assert client.ask(BOOKMARK)[0] == 200
    return client


def test_the_grid_shows_what_the_pupils_did(teacher):
    rows = teacher.ask("class/teacher/live")[1]["grid"].split("<tr>")[2:]
    assert [" ".join(re.sub("<[^>]+>", " ", row).split()) for row in rows] == [
        "Anna 4/4 ★ 12/36 …",
        "Anna (2) 1/5",
        "Dora 7/10 7/10",
        "Emil −180",
        "Jörg 1/2 −580",
    ]


def test_the_spreadsheet_keeps_every_cell(teacher):
    then = list(
        csv.DictReader(
            io.StringIO((RELEASED / "9af0c88" / "class.csv").read_text(encoding="utf-8"))
        )
    )
    now = csv.DictReader(io.StringIO(teacher.ask("class/teacher/results.csv")[1]))
    assert [{column: row[column] for column in then[0]} for row in now] == then


def test_a_pupil_returns_with_their_code_and_finds_their_stars(server):
    anna = Client(server.url).join(code="rn5c8u").me
    stars = [value for key, value in anna["progress"].items() if key.startswith("stars/")]
    assert (anna["name"], stars) == ("Anna", ["3"] * 4)


@pytest.mark.parametrize(("file", "name"), [("topic", "Dora"), ("tournament-schafkopf", "Emil")])
def test_a_file_that_was_handed_in_then_does_not_count_twice(teacher, file, name):
    before = teacher.ask("class/teacher/results.csv")
    status, reply = teacher.ask(
        "class/teacher/file", (RELEASED / "9af0c88" / f"hand-in-{file}.json").read_bytes()
    )
    assert status == 200
    assert name in reply["said"]
    assert teacher.ask("class/teacher/results.csv") == before


def test_the_votes_are_kept(tmp_path):
    """No page shows the vote of an earlier day."""
    store = Store(released_class(tmp_path))
    with closing(store.db):
        assert store.votes("2026-12-29/poll") == {1: 0, 2: 2, 3: 0}


def test_a_new_key_shuts_out_the_old_link_for_good_and_keeps_the_class(tmp_path):
    arguments = ["serve", "--results", str(released_class(tmp_path)), "--new-key"]
    with Server(arguments, tmp_path) as server:
        link, teacher = teachers_link(server), Client(server.url)
        assert teacher.ask(BOOKMARK)[0] == 403
        assert teacher.ask(link.removeprefix(f"{server.url}/"))[0] == 200
        assert "Jörg" in teacher.ask("class/teacher/live")[1]["grid"]
    with closing((store := Store(tmp_path)).db):
        assert link.endswith(f"?key={store.get('key')}")
