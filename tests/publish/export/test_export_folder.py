"""An export takes the place of the earlier one, and of nothing else."""

import errno
import itertools
import json
from pathlib import Path

import pytest

from cardlib import BadInput
from cardlib.publish.export.folder import ASIDE, LIST, check, replace_export

EARLIER = {"index.html": b"1", "exam.html": b"2", "runtime/a.bin": b"3", "runtime/kit/a.js": b"4"}
LATER = {"index.html": b"5", "runtime/b.bin": b"6", "en/new.html": b"7"}
OWN = {"CNAME": b"mine", "runtime/notes.txt": b"mine", "en/own-key.html": b"<p>mine"}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def held(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def site(tmp_path):
    replace_export(tmp_path / "site", EARLIER)
    put(tmp_path / "site", OWN)
    return tmp_path / "site"


def test_what_is_no_longer_written_goes_and_own_files_stay(site):
    assert replace_export(site, LATER) == []
    assert held(site) == LATER | OWN
    assert not (site / "runtime/kit").exists()


def test_a_changed_page_that_leaves_the_site_stays_and_is_named(site):
    put(site, {"exam.html": b"mine now"})
    assert replace_export(site, LATER) == ["exam.html"]
    assert held(site) == LATER | OWN | {"exam.html": b"mine now"}


def test_an_own_file_is_not_overwritten(site):
    before = everything(site)
    with pytest.raises(BadInput, match=r"CNAME, but no export wrote"):
        replace_export(site, LATER | {"CNAME": b"8"})
    assert everything(site) == before


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_a_failure_at_any_step_leaves_the_earlier_export_whole(site, monkeypatch, method):
    before, real = everything(site), getattr(Path, method)
    for failing in itertools.count():
        steps = itertools.count()

        def fail_once(*arguments, steps=steps, failing=failing):
            if next(steps) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        monkeypatch.setattr(Path, method, fail_once)
        try:
            replace_export(site, LATER)
            break
        except OSError:
            assert everything(site) == before
    assert failing >= len(LATER)
    assert held(site) == LATER | OWN


def test_what_a_killed_export_left_is_cleared_away(tmp_path):
    put(tmp_path, {f"{ASIDE}/new-9": b"half"})
    check(tmp_path)
    replace_export(tmp_path, LATER)
    assert held(tmp_path) == LATER


def test_a_list_reaches_nothing_outside_its_folder(site):
    put(site.parent, {"outside": b"2"})
    digest = json.loads((site / LIST).read_text())["files"]["exam.html"]
    names = ("../outside", str(site.parent / "outside"), "index.html")
    (site / LIST).write_text(json.dumps({"version": 1, "files": dict.fromkeys(names, digest)}))
    replace_export(site, LATER)
    assert (site.parent / "outside").exists()


def test_a_released_export_is_replaced_though_it_kept_no_list(tmp_path):
    lesson = (
        b'<body class="cl-site"><a href="exam.html" aria-current="page">exam</a>'
        b'<a href="notes.html">Notes</a><a href="print/en/index.html">All</a>'
    )
    paper = b'<main class="cl-paper">'
    released = {
        LIST: b"",
        "index.html": b"1",
        "site.css": b"2",
        "exam.html": lesson,
        "exam-key.html": paper,
        "print/en/index.html": paper + b'<a href="guide.html">',
        "print/en/guide.html": paper,
        "offline.js": b'const VERSION = "0";\nconst FILES = ["runtime/wasm-0123456789ab.bin"];',
        "runtime/wasm-0123456789ab.bin": b"3",
        "manifest.json": b'{"name": "cardlib", "start_url": "index.html"}',
        "icon.png": b"4",
        "licences/numpy.txt": b"5",
    }
    own = OWN | {"notes.html": paper, "copy.html": lesson, "old/exam.html": lesson}
    own |= {"print/en/saved.html": paper, "licences/photos.txt": b"6", "runtime/own.bin": b"7"}
    put(tmp_path, released | own)
    assert replace_export(tmp_path, LATER) == []
    assert held(tmp_path) == LATER | own
