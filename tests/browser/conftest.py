import os
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from pages import Visit
from servers import Server

ADVICE = (
    "no browser found: install Chromium or Chrome, run `python -m playwright install chromium` "
    "in .venv, or set CARDLIB_BROWSER to a browser's path"
)
# Chromium would load two hidden pages for each visitor's address bar, at a cost of two seconds.
# The flag replaces Playwright's own list, of which the tests need the rest of these.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,PaintHolding,HttpsUpgrades,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch"
)
# A test's page is closed before optimised code repays its making: a third of the page's work.
SHORT_LIVED = "--no-turbofan --no-maglev --wasm-tiering-budget=2000000000 --min-semi-space-size=32"
FLAGS = [f"--disable-features={UNWANTED}", f"--js-flags={SHORT_LIVED}", "--disable-gpu"]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        names = (
            "chromium-headless-shell",  # the lightest
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        found = os.environ.get("CARDLIB_BROWSER") or next(
            filter(None, map(shutil.which, names)), ""
        )
        if not Path(found).is_file():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)
        chromium = playwright.chromium.launch(executable_path=found, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def voila(browser, tmp_path_factory):
    with Server(["serve"], tmp_path_factory.mktemp("voila")) as server:
        yield server


@pytest.fixture
def site(voila):
    """For steps that test_live_site.py takes again on the playable export."""
    return voila


@pytest.fixture
def visit(browser):
    """Opens pages, each as a new visitor, and fails on any script error or outside request."""
    visits = []

    def start(url, prepare=lambda page: None, **options):
        visits.append(Visit(browser, **options))
        prepare(visits[-1].page)
        visits[-1].page.goto(url)
        return visits[-1].page

    yield start
    for each in visits:
        each.context.close()
    assert [problem for each in visits for problem in each.problems] == []


@pytest.fixture(scope="session")
def seeded(browser, tmp_path_factory):
    """Serves a notebook of one cell, so that a test can fix a table's seed."""
    folder = tmp_path_factory.mktemp("own")

    def serve(lesson, cell, around="{}", language="en"):
        path = folder / f"{len(list(folder.glob('*.ipynb')))}.ipynb"
        shown = around.format(f"{lesson}('{path.stem}', '{language}').{cell}")
        source = f"from cardlib.lessons import {lesson}\n{shown}"
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
        return server.lesson(path.stem)

    (folder / "start.ipynb").write_text(nbformat.writes(nbformat.v4.new_notebook()))
    with Server(["serve", str(folder)], folder) as server:
        yield serve
