"""What gets installed, and where."""

import ast
import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}


def imported():
    for path in (ROOT / "cardlib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared_with_a_lower_bound():
    distributions = packages_distributions()
    for module in set(imported()) - sys.stdlib_module_names - {"cardlib"}:
        name = canonicalize_name(distributions.get(module, [module])[0])
        assert ">=" in str(DECLARED[name].specifier)


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("darwin", "x86_64", False),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, has_wheel):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": "3.13"}
    assert DECLARED["numba"].marker.evaluate(where) == has_wheel


@pytest.mark.parametrize("name", ["anywidget", "ipywidgets", "voila"])
def test_a_library_whose_insides_are_used_has_the_same_upper_bound_everywhere(name):
    (line,) = re.findall(rf"- ({name}\S+)", (ROOT / "environment.yml").read_text("utf-8"))
    assert "<" in line
    assert Requirement(line) == DECLARED[name]


def test_the_clone_does_not_make_modules_of_jupyterlabs_scripts():
    """They lie below it, in .venv, and Node.js would greet every `run.py lab` with a crash."""
    assert "type" not in json.loads((ROOT / "package.json").read_text("utf-8"))
