"""Runs the conformance suite and the files `inside_*.py` in the Python of the playable site."""

import json
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cardlib.publish.live.runtime import Runtime
from readings import READINGS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SUITES = [HERE.parent / "game/test_conformance.py", *sorted(HERE.glob("inside_*.py"))]
FOR_PYTEST = ("pytest", "_pytest", "iniconfig", "packaging", "pluggy", "py", "pygments")
FOR_CARDLIB = ("charset_normalizer", "markupsafe", "segno")


def copy_packages(library):
    """Only these, since the others would bring numba and this machine's numpy."""
    for name in (*FOR_PYTEST, *FOR_CARDLIB):
        origin = Path(find_spec(name).origin)
        if origin.name == "__init__.py":
            compiled = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
            shutil.copytree(origin.parent, library / name, ignore=compiled)
        else:
            shutil.copy(origin, library)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """The entries of pytest's report. All suites share one run, since a start takes seconds."""
    runtime, work = Runtime(print), tmp_path_factory.mktemp("pyodide")
    copy_packages(work)
    on_cpython = {name: read() for name, read in READINGS.items()}
    (work / "on_cpython.json").write_text(json.dumps(on_cpython))
    (work / "pytest.ini").write_text("[pytest]\npythonpath = /project/tests/helpers")
    mounts = {"/project": ROOT, "/numpy": runtime.numpy, "/work": work}
    command = [runtime.node, HERE / "run.mjs", runtime.pyodide, json.dumps(mounts, default=str)]
    command += [f"/project/{suite.relative_to(ROOT).as_posix()}" for suite in SUITES]
    command += ["-c", "/work/pytest.ini", "--rootdir=/project", "--junitxml=/work/report.xml"]
    command += ["--noconftest", "--capture=sys", "--tb=short", "-q"]
    command += ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900)
    finished = done.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    assert finished, done.stdout + done.stderr
    assert (work / "report.xml").exists(), done.stdout + done.stderr
    return list(ElementTree.parse(work / "report.xml").iter("testcase"))


@pytest.mark.parametrize("suite", [suite.stem for suite in SUITES])
def test_a_suite_passes_in_pyodide(cases, suite):
    own = [case for case in cases if case.get("classname").endswith(suite)]
    assert own
    faults = {
        case.get("name"): part.text
        for case in own
        for part in case
        if part.tag in ("failure", "error", "skipped")
    }
    if faults:
        told = (f"{name}\n{text}" for name, text in faults.items())
        pytest.fail("\n\n".join([f"{len(faults)} failed in Pyodide", *told]), pytrace=False)
