import pytest
from playwright.sync_api import expect

from pages import (
    HURRY,
    MOVING,
    click,
    eventually,
    finish_lesson,
    kernel_of,
    open_menu,
    play_to_the_end,
    serious_findings,
    settle,
    use,
)

NOTE_FLIGHTS = """
const animate = Element.prototype.animate;
window.flown = [];
Element.prototype.animate = function (...how) {
    flown.push(this.dataset.card);
    return animate.apply(this, how);
};
"""


def test_a_visitor_finishes_a_lesson_and_follows_the_links(site, visit):
    page = visit(site.url, init_script=HURRY)
    page.get_by_role("main").get_by_role("link", name="3 · Following suit").click()
    expect(page).to_have_title("3 · Following suit · cardlib")
    finish_lesson(page, "03-follow-suit")
    assert "lesson.legal_cards" not in page.content()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator(".cl-prompt").first).to_contain_text("Du bist dran")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_whole_hand(voila, visit):
    looks = {"color_scheme": "dark", "painted": True, **MOVING}
    page = visit(voila.lesson("en/09-play-schafkopf"), init_script=HURRY, **looks)
    expect(page.get_by_label("Score by tariff").first).to_be_hidden()
    page.get_by_text("Add rules").click()
    page.get_by_label("Score by tariff").first.check()
    board = page.locator(".cl-board").first
    use(board, "New game with these rules")
    click(board, "move:solo")
    click(board, "move:trumps H")
    settle(board)
    expect(board.locator("[data-card]")).to_have_count(8)
    assert serious_findings(page) == []
    play_to_the_end(board)
    expect(board.locator("[data-card]")).to_have_count(32)
    expect(board).to_contain_text("Base value: Solo")
    assert serious_findings(page) == []


def test_a_played_card_flies_to_the_trick(voila, visit):
    board = visit(voila.lesson("en/00-start"), init_script=NOTE_FLIGHTS, **MOVING).locator(
        ".cl-board"
    )
    click(board.first, "choose:GA")
    assert "GA" in board.page.evaluate("flown")


def test_keyboard_refusal_and_pack_switch(voila, visit):
    page = visit(voila.lesson("en/00-start"), reduced_motion="reduce")
    board = page.locator(".cl-board").first
    board.locator('[data-card="EA"]').focus()
    page.keyboard.press("Enter")
    expect(board.get_by_role("status")).to_contain_text("You must follow suit")
    assert board.locator(".cl-card.cl-proof").count() == 3
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(board.locator('.cl-trick [data-card="GA"]')).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    expect(board.locator(".cl-stage")).to_be_focused()
    open_menu(board)
    board.get_by_role("button", name="French suits").click()
    expect(board.locator(".cl-feedback")).to_contain_text("ace of spades")


def test_a_double_click_counts_once_and_cards_are_put_in_order(voila, visit):
    boards = visit(voila.lesson("en/02-trump-ranking"), **MOVING).locator(".cl-board")
    board, obers = boards.first, boards.nth(2)
    board.locator('[data-card="EO"]').dblclick(position={"x": 12, "y": 16}, delay=80)
    click(board, "choose:GU")
    expect(board.locator('[aria-pressed="true"]')).to_have_count(2)
    for card in ("EO", "GO", "HO", "SO"):
        click(obers, f"choose:{card}")
    expect(obers.locator(".cl-stars")).to_have_text("★★★")


@pytest.mark.parametrize("width", [360, 1920])
def test_cards_fit_from_phone_to_projector(voila, visit, width):
    page = visit(
        voila.lesson("de/04-partner-calling"),
        viewport={"width": width, "height": 800},
        has_touch=True,
    )
    page.locator('[data-action="choose:GA"]').first.tap()
    expect(page.locator(".cl-board").first.locator(".cl-selected")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    clipped = page.evaluate("""[...document.querySelectorAll('.cl-picture')].filter(card => {
        const a = card.getBoundingClientRect();
        const b = card.closest('.cl-board').getBoundingClientRect();
        return a.left < b.left || a.right > b.right }).length""")
    assert clipped == 0


def test_leaving_a_page_ends_its_kernel(voila, visit):
    page = visit(voila.lesson("en/00-start"))
    expect(page.locator("[data-card]").first).to_be_visible()
    kernel = kernel_of(page)
    page.goto(voila.lesson("en/no-such-lesson"))
    expect(page.get_by_role("link", name="To the course")).to_be_visible()
    eventually(lambda: page.request.get(f"{voila.url}/api/kernels/{kernel}").status == 404)


def test_earning_stars_moves_no_card(voila, visit):
    page = visit(voila.lesson("de/00-start"), viewport={"width": 430, "height": 800})
    board = page.locator(".cl-board").first
    width = board.locator(".cl-prompt").bounding_box()["width"]
    click(board, "choose:GA")
    assert board.locator(".cl-prompt").bounding_box()["width"] == pytest.approx(width, abs=1)
