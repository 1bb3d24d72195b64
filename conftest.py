"""`--quick` leaves out what needs a browser or a kernel."""

import gc
import sys

import pytest

# The tests make millions of small objects, and the usual threshold scans them all the time.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True, scope="module")
def _close_widgets():
    """An open widget is never freed, and scanning thousands of them at the end takes seconds."""
    yield
    if widgets := sys.modules.get("ipywidgets"):
        widgets.Widget.close_all()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser and no kernel")


def pytest_ignore_collect(collection_path, config):
    slow = collection_path.name == "browser" or collection_path.suffix == ".ipynb"
    return (config.getoption("quick") and slow) or None
