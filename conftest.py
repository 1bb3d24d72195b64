"""`--quick` leaves out what needs a browser or a kernel."""

import gc

# The tests make millions of small objects, and the usual threshold scans them all the time.
gc.set_threshold(100_000)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser and no kernel")


def pytest_ignore_collect(collection_path, config):
    slow = collection_path.name == "browser" or collection_path.suffix == ".ipynb"
    return (config.getoption("quick") and slow) or None
