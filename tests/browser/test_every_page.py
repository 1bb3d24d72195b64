"""Every notebook as Voila serves it: as a whole page, and step by step."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardlib.teaching.tutor.course import NOTEBOOKS, chapter
from on_screen import CHECK
from pages import Visit
from support import NAMES, activities

CLIPPED = """[...document.querySelectorAll('.cl-board .cl-picture')].filter(card => {
    const a = card.getBoundingClientRect(), b = card.closest('.cl-board').getBoundingClientRect();
    return a.left < b.left || a.right > b.right }).length"""
WALKER = Path(__file__).with_name("step_walker.js").read_text("utf-8")
# German is the longer, so it gets the smallest screens.
SCREENS = {"en": [(390, 664), (1024, 768)], "de": [(360, 560), (750, 340)]}


@pytest.fixture(scope="module")
def visitor(browser):
    """One for all pages, so that the scripts are fetched once."""
    visit = Visit(browser)
    yield visit
    visit.context.close()


def walk(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(f"() => {{ {CHECK}; {WALKER}; return walk(faultsOf) }}")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("language", "width"), [("en", 1024), ("de", 375)])
def test_a_notebook_shows_cards_without_an_error_or_a_broken_link(
    voila, visitor, language, width, name
):
    page = visitor.page
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(voila.lesson(f"{language}/{name}"))
    expect(page.locator(".cl-board[data-live]:visible")).to_have_count(len(activities(name)))
    expect(page.locator("[data-widget]:not([data-live])")).to_have_count(0)
    assert page.locator(".cl-picture svg").count()
    assert page.get_by_role("alert").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CLIPPED) == 0
    for link in page.locator("a[href]:visible").evaluate_all("all => all.map(a => a.href)"):
        assert (NOTEBOOKS / urlsplit(link).path.removeprefix("/voila/render/")).is_file(), link
    if chapter(NOTEBOOKS / language / f"{name}.ipynb").role != "teachers":
        walks = [walk(page, *screen) for screen in SCREENS[language]]
        assert [fault for each in walks for fault in each["faults"]] == []
        for each in walks:
            assert each["boards"] == len(activities(name))
            assert language == "de" or not each["textFirst"], "it opens with something to do"
            assert len(set(each["end"].split(" / "))) == 1
    problems, visitor.problems = visitor.problems, []
    assert problems == []
