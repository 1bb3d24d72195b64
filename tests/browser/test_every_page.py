"""All 44 notebooks as Voila serves them."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardlib.teach.course import NOTEBOOKS
from support import NAMES, activities

CLIPPED = """[...document.querySelectorAll('.cl-board .cl-picture')].filter(card => {
    const a = card.getBoundingClientRect(), b = card.closest('.cl-board').getBoundingClientRect();
    return a.left < b.left || a.right > b.right }).length"""


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("de", 375)])
def test_every_notebook_shows_cards_without_an_error_or_a_broken_link(
    voila, visit, language, width
):
    assert len(NAMES) == 22
    page = visit("about:blank", viewport={"width": width, "height": 800})
    for name in NAMES:
        page.goto(voila.lesson(f"{language}/{name}"))
        expect(page.locator("[data-loading] .cl-board")).to_have_count(len(activities(name)))
        assert page.locator(".cl-picture svg").count(), name
        assert page.get_by_role("alert").count() == 0, name
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        assert page.evaluate(CLIPPED) == 0, name
        for link in page.locator("a[href]:visible").evaluate_all("all => all.map(a => a.href)"):
            assert (NOTEBOOKS / urlsplit(link).path.removeprefix("/voila/render/")).is_file(), link
