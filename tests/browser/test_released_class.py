"""The class that the release 9af0c88 saved, and the spreadsheet that it wrote of it."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlib.publish.served.school.store import Store
from pages import Server
from school import Client, teachers_link
from test_class import enter

RELEASED = Path(__file__).parents[1] / "released" / "9af0c88"


def restore(folder):
    with closing(sqlite3.connect(folder / "class.sqlite")) as database:
        database.executescript((RELEASED / "class.sql").read_text(encoding="utf-8"))
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = restore(tmp_path_factory.mktemp("7b"))
    with Server(["serve", "--results", str(folder), "--token", "door"], folder) as server:
        yield server


@pytest.fixture
def teacher(server):
    """With the link that they bookmarked then."""
    client = Client(server.url)
    assert client.ask("class/teacher?key=bpFq2HMpQuZE1HULKFIjfD73")[0] == 200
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
    then = list(csv.DictReader(io.StringIO((RELEASED / "class.csv").read_text(encoding="utf-8"))))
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
        "class/teacher/file", (RELEASED / f"hand-in-{file}.json").read_bytes()
    )
    assert status == 200
    assert name in reply["said"]
    assert teacher.ask("class/teacher/results.csv") == before


def test_the_votes_are_kept(tmp_path):
    """No page shows the vote of an earlier day."""
    store = Store(restore(tmp_path))
    with closing(store.db):
        assert store.votes("2026-12-29/poll") == {1: 0, 2: 2, 3: 0}


def test_a_tablet_of_then_sends_what_it_had_not_yet_sent(visit, tmp_path):
    """Its one pupil's progress lay under `cardlib.1.`, and waiting answers had no time."""
    with closing(Store(restore(tmp_path)).db) as database:
        (owner,) = database.execute("SELECT learner FROM pupils WHERE name = 'Anna'").fetchone()
    kept = {
        "cardlib.class.owner": owner,
        "cardlib.1.stars/03-follow-suit/unsent": "2",
        f"cardlib.class.answer.{owner}.{'a' * 16}": f'["{"a" * 16}", "follow", false, true]',
    }
    arguments = ["serve", "--results", str(tmp_path), "--token", "door"]
    with Server(arguments, tmp_path) as server:
        tablet = visit(f"{server.url}/?token=door")
        tablet.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
        enter(tablet, "code", "rn5c8u")
        teacher = visit(teachers_link(server))
        expect(teacher.locator("#grid tbody tr").first).to_have_text(re.compile(r"4/5\s*★ 14/36"))
