"""A class's file is whole or refused, has one server, and says when it cannot be written."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from cardlib.message import BadInput
from cardlib.publish.served.school.database import open_class
from cardlib.publish.served.school.store import Store
from places import RELEASED

PAGE = 4096
RELEASED_CLASS = RELEASED / "9af0c88" / "class.sql"
HOLD = """
import pathlib, sys
from cardlib.publish.served.school.store import Store
store = Store(pathlib.Path(sys.argv[1]))
print(flush=True)
input()
"""


@pytest.fixture
def file(tmp_path):
    """The released class, with a text of several pages."""
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as db:
        db.executescript(RELEASED_CLASS.read_text(encoding="utf-8"))
        with db:
            db.execute("INSERT INTO progress VALUES (1, 'long', ?)", [json.dumps("x" * 20_000)])
    return tmp_path / "class.sqlite"


@contextmanager
def disk_full(at):
    """No file of this process can grow past so many bytes."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (at, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def assert_refused(file, content, cause):
    file.write_bytes(content)
    with pytest.raises(BadInput, match=f"{re.escape(str(file))} is {cause}"):
        Store(file.parent)
    assert file.read_bytes() == content


def test_any_zeroed_page_is_refused_and_left_as_it_is(file):
    whole = file.read_bytes()
    assert len(whole) > 15 * PAGE
    for at in range(0, len(whole), PAGE):
        assert_refused(file, whole[:at] + bytes(PAGE) + whole[at + PAGE :], "damaged")
    file.write_bytes(whole)
    Store(file.parent).db.close()


def test_an_empty_or_cut_file_is_refused_and_left_as_it_is(file):
    whole = file.read_bytes()
    assert_refused(file, b"", "empty")
    for length in (50, PAGE, len(whole) - PAGE, len(whole) - 1000):
        assert_refused(file, whole[:length], "(damaged|not a class)")


def test_a_class_that_cannot_be_made_leaves_no_file(tmp_path):
    with disk_full(at=PAGE), pytest.raises(BadInput, match="cannot be opened"):
        Store(tmp_path)
    assert [each.name for each in tmp_path.iterdir()] == ["class.lock"]
    (tmp_path / "class.sqlite.new").write_text("half a class, left by a killed server")
    with closing(Store(tmp_path).db):
        assert sorted(each.name for each in tmp_path.iterdir()) == ["class.lock", "class.sqlite"]


def test_a_second_server_is_refused_until_the_first_is_killed(tmp_path):
    command = [sys.executable, "-c", HOLD, str(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(BadInput, match="already open in another server"):
            Store(tmp_path)
        first.kill()
        first.stdout.read()  # on Windows the real Python ends a moment after its launcher
    Store(tmp_path).db.close()


def test_a_failed_write_is_a_fault_until_writing_works_again(tmp_path):
    store = Store(tmp_path)
    with closing(store.db):
        with disk_full(at=store.path.stat().st_size):
            assert store.db.fault() == ""
            with pytest.raises(sqlite3.OperationalError), store.db:
                store.set("site", "x" * 10_000)
            with store.db:
                store.set("closed", "yes")  # this still fits
            assert store.db.fault()
            assert store.db.fault()
        assert store.db.fault() == ""
        assert (store.get("site"), store.get("closed")) == ("", "yes")


def test_migrations_run_once_and_all_or_not_at_all(file):
    def add(db):
        db.execute("CREATE TABLE more (text)")

    before = file.read_bytes()
    with pytest.raises(BadInput, match="already exists"):
        open_class(file.parent, {}, [add, add])
    assert file.read_bytes() == before
    for _ in range(2):
        with closing(open_class(file.parent, {}, [add])) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (2,)
