"""The course's dashboards, served. test_live_site.py and test_lab.py take the same steps."""

import pytest
from playwright.sync_api import expect

from dashboards import CHECKS
from on_screen import CHECK

PHONE, PROJECTOR = {"width": 390, "height": 664}, {"width": 1280, "height": 720}


@pytest.mark.parametrize("name", CHECKS)
def test_it_follows_its_controls_within_its_step(site, visit, name):
    page = visit(f"{site.lesson(f'en/{name}')}?view=steps&step=99", viewport=PHONE)
    expect(page.get_by_role("heading", name="Recap")).to_be_visible()
    page.get_by_role("button", name="Previous step").click()
    step = page.locator(".cl-step[data-current]")
    CHECKS[name](step)
    assert page.locator("script[src*='voila.js'], h2:has-text('Change this')").count() == 0

    page.set_viewport_size(PROJECTOR)
    page.locator("#cl-fullscreen").click()
    expect(page.locator("html[data-projected]")).to_be_attached()
    board = "document.querySelector('[data-current] .cl-board')"
    page.wait_for_function(f"() => {{ {CHECK}; return !faultsOf({board}).length }}")
    assert page.locator("main").evaluate("main => main.scrollHeight - main.clientHeight") <= 1
