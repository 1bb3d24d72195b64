"""A teacher's CPython checks the tournament moves that a pupil's browser has made."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

from readings import READINGS

ON_CPYTHON = json.loads(Path("/work/on_cpython.json").read_bytes())


def test_this_is_the_python_with_32_bits():
    assert (sys.platform, np.array([1]).itemsize) == ("emscripten", 4)


@pytest.mark.parametrize("name", READINGS)
def test_it_comes_out_as_on_cpython(name):
    assert READINGS[name]() == ON_CPYTHON[name]
