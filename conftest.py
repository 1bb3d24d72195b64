"""`--quick` leaves out what needs a browser or a kernel."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser and no kernel")


def pytest_ignore_collect(collection_path, config):
    slow = collection_path.name == "browser" or collection_path.suffix == ".ipynb"
    return (config.getoption("quick") and slow) or None
