"""`--quick` leaves out what needs a browser or a kernel."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser and no kernel")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name in ("browser", "notebooks")) or None
