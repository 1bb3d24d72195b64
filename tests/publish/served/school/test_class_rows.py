"""Whose work is whose in a class: files, rows, zips, and a class of the earlier version."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from cardlib.message import BadInput
from cardlib.publish.served.school.group import Group
from cardlib.publish.served.school.overview import overview
from cardlib.publish.served.school.store import Store
from cardlib.teaching.classroom import bundle, hand_in
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.classroom.assignment import read_assignment
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.progress import Progress
from places import RELEASED

COURSE = chapters(NOTEBOOKS / "en")
TASK = read_assignment("lessons-3", COURSE)
BELIEF = "belief/king_over_ten"


@pytest.fixture
def opened(tmp_path):
    groups = []

    def start():
        for group in groups:
            group.store.db.close()
        groups.append(Group(Store(tmp_path), NOTEBOOKS))
        return groups[-1]

    yield start
    groups[-1].store.db.close()


@pytest.fixture
def group(opened):
    return opened()


def join(group, name):
    with group.store.db:
        return group.store.add(name)


def work(name, stars, work_id="a" * 8):
    """With the stars of these exercises of lesson 3."""
    signed = {"id": work_id, "name": name, "answers": [], "deals": []}
    earned = {f"stars/03-follow-suit/{number}": n for number, n in stars.items()}
    return Progress().put({TASK.key: signed, **earned})


def drop(group, progress):
    return str(group.take_file(hand_in.write(TASK, progress, COURSE).text.encode()))


def sync(group, pupil, progress):
    group.take_progress(pupil.id, progress.as_stored(progress.all_keys()))


def scores(group):
    return {row.name: row.results[TASK].score for row in group.rows() if row.results}


@pytest.mark.parametrize("file_first", [False, True])
def test_stars_from_class_and_from_home_are_added(group, file_first):
    ben = join(group, "Ben")
    in_class = work("Ben", {0: 3, 1: 3, 2: 3, 3: 3, 4: 3, 5: 2})
    at_home = work("Ben", dict.fromkeys(range(6, 11), 3), "b" * 8)
    steps = [lambda: sync(group, ben, in_class), lambda: drop(group, at_home)]
    for step in reversed(steps) if file_first else steps:
        step()
    assert scores(group) == {"Ben": 17 + 15}
    assert drop(group, at_home) == "Already counted for Ben."


def test_an_older_file_does_not_wipe_a_belief(group):
    ben, older = join(group, "Ben"), work("Ben", {}).put({BELIEF: -2})
    sync(group, ben, older.put({BELIEF: 7}))
    drop(group, older)
    assert group.rows()[0].beliefs == {"king_over_ten": 7}


def test_a_pupil_who_erases_their_progress_keeps_their_result(group):
    ben, done = join(group, "Ben"), work("Ben", {0: 3})
    sync(group, ben, done)
    sync(group, ben, done.erased(["", "03-follow-suit"]))
    assert Progress.from_stored(group.store.stored(ben.id)).entries == {}
    assert scores(group) == {"Ben": 3}


def test_a_file_is_never_counted_for_another_name_in_silence(group):
    mia = join(group, "Mia")
    drop(group, work("Mia", {0: 3}))
    said = drop(group, work("Tom", {0: 3, 1: 1}))
    assert "A new row for Tom" in said
    assert "before under the name “Mia”" in said
    assert scores(group) == {"Mia": 3, "Tom": 4}
    said = drop(group, work(f"Uwe {mia.code}", {}, "b" * 8))
    assert "Counted for Mia" in said
    assert "signed “Uwe”" in said


def test_a_namesakes_file_leaves_its_own_row_once_she_adds_her_code(group):
    _, second = join(group, "Anna"), join(group, "Anna")
    drop(group, work("Anna", {0: 2}))
    assert scores(group) == {"Anna (3)": 2}
    drop(group, work(f"Anna {second.code}", {0: 2}))
    assert scores(group) == {"Anna (2)": 2}
    assert [row.name for row in group.rows()] == ["Anna", "Anna (2)"]


def test_the_teacher_gives_a_file_to_a_row_and_a_later_copy_follows(group):
    ben = join(group, "Ben")
    drop(group, work("Benjamin", {0: 2}))
    group.give_file(group.store.files()[0].id, ben.id)
    assert "signed “Benjamin”" in drop(group, work("Benjamin", {0: 2, 1: 3}))
    assert scores(group) == {"Ben": 5}
    assert len(group.rows()) == 1


def test_merged_rows_count_a_position_once_and_both_codes_lead_there(group):
    one, other = join(group, "Ben"), join(group, "Benni")
    group.take_answers(one.id, [Answered("a" * 8, "follow", True, True, 20)])
    group.take_answers(other.id, [Answered(id * 8, "follow", id == "b", True, 10) for id in "ab"])
    sync(group, one, work("Ben", {0: 3, 1: 1}))
    sync(group, other, work("Benni", {1: 2, 2: 2}, "b" * 8))
    group.merge(other.id, one.id)
    group.rename(one.id, " Benedikt ")
    assert [(row.name, row.skills) for row in group.rows()] == [("Benedikt", {"follow": (1, 2)})]
    assert scores(group) == {"Benedikt": 3 + 2 + 2}
    assert (
        group.store.with_code(other.code).id == group.store.with_secret(other.secret).id == one.id
    )
    for wrong, cause in [((one.id, one.id), "another row"), ((other.id, one.id), "no longer")]:
        with pytest.raises(BadInput, match=cause):
            group.merge(*wrong)


def test_stuck_outlasts_a_restart_and_a_tap_on_the_nickname(opened):
    group = opened()
    ben = join(group, "Ben")
    group.see(ben.id, "03-follow-suit")
    group.take_answers(ben.id, [Answered(letter * 8, "follow", False) for letter in "abc"])
    group = opened()
    for lesson in ("", "03-follow-suit"):
        group.see(ben.id, lesson)
        assert overview(group, "en")["stuck"] == {ben.id}


def test_version_1_migrates_to_the_tables_of_a_new_class(tmp_path):
    def tables(folder):
        query = (
            "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY 1, cid"
        )
        with closing(Store(folder).db) as db:
            return db.execute(query).fetchall(), db.execute("PRAGMA user_version").fetchone()

    released = RELEASED / "9af0c88/class.sql"
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as db:
        db.executescript(released.read_text(encoding="utf-8"))
    assert tables(tmp_path) == tables(tmp_path / "new")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_zip_gives_its_files_without_what_a_system_has_added():
    file = json.dumps({"any": "thing"})
    data = zipped({"Jörg_1_file_/a.json": file, "__MACOSX/._a.json": "x", "Jörg_1_file_/": ""})
    found = [(name, read().decode()) for name, read in bundle.files_in(data)]
    assert found == [("Jörg_1_file_/a.json", file)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({}), "no files"),
        (lambda: zipped({"a": "b" * 99})[:60], "damaged"),
        (lambda: zipped(dict.fromkeys(map(str, range(501)), "")), "500 files at most"),
        (lambda: zipped(dict.fromkeys(map(str, range(21)), " " * 10**6)), "20 MB"),
        (lambda: zipped({"a": " " * 1_000_001}), "over 1 MB"),
        (lambda: zipped({"a": "b"}, zipfile.ZIP_BZIP2), "cannot read"),
    ],
)
def test_a_bad_zip_is_refused_with_its_cause(make, cause):
    with pytest.raises(BadInput, match=cause):
        [read() for _, read in bundle.files_in(make())]
