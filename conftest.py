"""Keeps the tests short. `--quick` leaves out browsers, servers, exports and tests marked slow."""

import gc
import os
import sys
from functools import cache

import pytest

SLOW_FOLDERS = ("in_pyodide", "browser", "served", "export")

# The tests make millions of small objects, and the usual threshold scans them all the time.
gc.set_threshold(100_000)
# On busy cores, numpy's threads wait for each other and make a hint cost four times as much.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True, scope="module")
def _close_widgets():
    """An open widget is never freed, and scanning thousands of them at the end takes seconds."""
    yield
    if widgets := sys.modules.get("ipywidgets"):
        widgets.Widget.close_all()


@cache
def _fork_kernels():
    """nbval's kernels then start as served ones do, in half the time."""
    from jupyter_client.provisioning import KernelProvisionerFactory

    from cardlib.publish.served import forking

    if forking.CAN_FORK:
        forking.warm_up()
        KernelProvisionerFactory.instance().default_provisioner_name = forking.PROVISIONER


def pytest_runtest_setup(item):
    """Only the workers of `run.py test` fork. A plain `pytest notebooks` has stock kernels."""
    if item.path.suffix == ".ipynb" and hasattr(item.config, "workerinput"):
        _fork_kernels()


def pytest_make_parametrize_id(val):
    """A test's name goes into the environment, where Windows allows only 32,767 characters."""
    if isinstance(val, str | bytes) and len(val) > 200:
        return f"{val[:40]!a} and {len(val) - 40} more"
    return None


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    if config.getoption("quick"):
        config.option.markexpr = config.option.markexpr or "not slow"


def pytest_collection_modifyitems(items):
    """Pyodide's one long run comes first, so that no worker is left with it at the end."""
    items.sort(key=lambda item: item.path.parent.name != "in_pyodide")


def pytest_ignore_collect(collection_path, config):
    slow = collection_path.name in SLOW_FOLDERS or collection_path.suffix == ".ipynb"
    return (config.getoption("quick") and slow) or None
