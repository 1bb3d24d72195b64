"""Served pages on slow processors, old browsers and bad networks."""

import json
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pages import HURRY, click, click_steps, eventually, settle, slowed, solve
from relay import Relay
from servers import Server
from support import activities

LONG = "08-tactics"
OLD_SAFARI = "delete AbortSignal.any; delete AbortSignal.timeout;"
NO_BEFOREUNLOAD = """const listen = window.addEventListener;
window.addEventListener = (type, ...rest) => type === "beforeunload" || listen(type, ...rest);"""
HOLD_BOTS = """() => {
  const usual = window.setTimeout;
  window.setTimeout = (f, ms) => {
    if (ms !== 600) return usual(f, ms);
    window.setTimeout = usual;
    window.goOn = f;
  };
}"""


@pytest.fixture
def relay(voila):
    with closing(Relay(voila.port)) as network:
        network.lesson = lambda name: voila.lesson(name).replace(voila.url, network.url)
        yield network


def answer_first_and_last(page):
    boards = page.locator(".cl-board")
    expect(boards).to_have_count(len(activities(LONG)))
    solve(boards.first, activities(LONG)[0], click_steps)
    solve(boards.last, activities(LONG)[-1])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_long_lesson_works_on_a_slow_and_old_tablet(voila, visit):
    page = visit("about:blank", painted=True, init_script=HURRY + OLD_SAFARI)
    with slowed(page, 6):
        page.goto(voila.lesson(f"en/{LONG}"))
        answer_first_and_last(page)


def test_a_phone_shows_the_verdict_below_a_tall_table(voila, visit):
    phone = {"viewport": {"width": 390, "height": 720}, "init_script": HURRY}
    page = visit(voila.lesson(f"en/{LONG}"), **phone)
    board = page.locator(".cl-board").last
    board.evaluate("board => board.scrollIntoView()")
    solve(board, activities(LONG)[-1], click_steps)
    expect(board.locator(".cl-feedback.cl-right")).to_be_in_viewport(ratio=0.99)
    expect(board.locator(".cl-spot-0")).to_be_in_viewport()


def test_the_pictures_and_an_early_click_wait_for_a_late_kernel(relay, visit):
    relay.kernel_may_speak.clear()
    page = visit(relay.lesson(f"en/{LONG}"), init_script=HURRY)
    board = page.locator(".cl-board").nth(1)
    for _ in range(2):
        board.locator('[data-action="next"]').click()
        page.wait_for_timeout(3000)  # in all, beyond every deadline of the widget libraries
    assert page.locator(".cl-board[data-live]").count() == 0
    expect(board.locator(".cl-pressed")).to_have_count(1)
    relay.kernel_may_speak.set()
    expect(board).to_have_attribute("data-turn", "1")
    answer_first_and_last(page)
    expect(board).to_have_attribute("data-turn", "1")


def test_a_click_and_a_number_before_the_scripts_are_kept(seeded, visit):
    held = []
    page = visit("about:blank")
    page.route("**/served.js", lambda route: held.append(route))
    both = "display({}, SchafkopfLesson('other').count_points('EA EX'))"
    page.goto(seeded("SchafkopfLesson", "find('GA', 'EO GA')", both), wait_until="commit")
    page.locator('[data-action="choose:GA"]').click(position={"x": 12, "y": 16})
    page.locator(".cl-board input").press_sequentially("21\n")
    eventually(lambda: page.evaluate("1") and held)
    held[0].continue_()
    expect(page.locator(".cl-stars")).to_have_text(["★★★"] * 2)


def test_a_click_on_a_picture_that_a_saved_game_replaces_is_declined(relay, visit):
    page = visit(relay.lesson("en/09-play-schafkopf"))
    saved = json.dumps({"seed": 7, "settings": {}, "deals": [""]})
    key = "cardlib.1.game/09-play-schafkopf/schafkopf-71235b97"
    page.evaluate("([key, game]) => localStorage.setItem(key, game)", [key, saved])
    relay.kernel_may_speak.clear()
    page.reload()
    page.locator('[data-action="move:solo"]').click()
    relay.kernel_may_speak.set()
    expect(page.locator(".cl-notice")).to_contain_text("did not count")
    expect(page.locator('[data-action="move:pass"]')).to_be_visible()


def test_stock_controls_outwait_the_widget_libraries_deadlines(seeded, visit):
    around = "import ipywidgets as w\nw.VBox([{}, w.Dropdown(options=['one', 'two'])])"
    address = urlsplit(seeded("SchafkopfLesson", "count_points('EA EX')", around))
    with closing(Relay(address.port)) as relay:
        relay.kernel_may_speak.clear()
        page = visit(relay.url + address.path, init_script=OLD_SAFARI)
        page.wait_for_function("window.jupyterapp")
        page.wait_for_timeout(6000)
        relay.kernel_may_speak.set()
        expect(page.locator("[data-widget]:not([data-live])")).to_have_count(0)
        expect(page.locator(".widget-vbox select")).to_be_visible()
        expect(page.locator(".widget-vbox .cl-board")).to_be_visible()
        assert "Error displaying" not in page.inner_text("main")


def test_enter_does_not_overtake_what_was_typed_on_a_slow_line(relay, visit):
    page = visit(relay.lesson("en/20-classroom"))
    field = page.get_by_label("Code", exact=True)
    field.focus()
    relay.kernel_may_speak.clear()
    field.press_sequentially("1160-RGMM-9KJQ-283G-V2VB-VN\n")
    page.wait_for_timeout(600)
    relay.kernel_may_speak.set()
    expect(page.locator(".cl-board")).to_contain_text("Grobhäusern")


def test_boards_in_a_teachers_own_layout_have_pictures_and_then_their_place(seeded, visit):
    cell = "count_points('EA EX')"
    page = visit(seeded("SchafkopfLesson", cell, "__import__('ipywidgets').VBox([{}])"))
    assert 'data-card="EX"' in page.request.get(page.url).text()
    board = page.locator(".widget-vbox .cl-board")
    board.locator("input").fill("21")
    click(board, "enter")
    expect(page.locator(".cl-stars")).to_have_text(["★★★"])


def test_bots_go_on_after_a_cut_that_swallows_a_reply(relay, visit):
    page = visit(relay.lesson(f"en/{LONG}"), init_script=HURRY)
    board = page.locator(".cl-board").last
    solve(board, activities(LONG)[-1])
    board = page.locator(".cl-board").first
    page.evaluate(HOLD_BOTS)
    click(board, "move:SO")
    relay.kernel_may_speak.clear()
    page.evaluate("goOn()")
    expect(board).to_have_attribute("aria-busy", "true")
    page.wait_for_timeout(300)
    relay.cut()
    page.wait_for_timeout(10_000)
    expect(board).to_have_attribute("data-waiting", "true")
    expect(page.get_by_role("alert")).to_contain_text("connection is down")
    relay.up = True
    settle(board)
    click(board, "move:GX")
    expect(board.locator(".cl-stars")).to_have_text("★★★")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_page_without_its_script_tries_again_and_then_says_so(voila, visit):
    loads = []

    def prepare(page):
        page.route("**/board.js", lambda route: route.abort())
        page.on("request", lambda request: request.is_navigation_request() and loads.append(1))

    page = visit(voila.lesson("de/00-start"), prepare)
    expect(page.get_by_role("button", name="Neu laden")).to_be_visible()
    assert len(loads) == 2
    page.unroute("**/board.js")
    page.get_by_role("button", name="Neu laden").click()
    expect(page.locator(".cl-board[data-live]")).to_have_count(4)


def test_cards_have_their_size_without_container_queries(voila, visit):
    def as_safari_15(route):
        css = route.fetch().text().replace("@container", "@unknown").replace("cqw", "xx")
        css = css.replace("container-type", "unknown-type")
        route.fulfill(body=css, content_type="text/css")

    phone, url = {"viewport": {"width": 390, "height": 720}}, voila.lesson("en/03-follow-suit")
    old = visit(url, lambda page: page.route("**/boards.css", as_safari_15), **phone)
    for part in (".cl-picture", ".cl-ladder", ".cl-board"):
        sizes = [page.locator(part).first.bounding_box() for page in (old, visit(url, **phone))]
        assert sizes[0] == pytest.approx(sizes[1], abs=2)


def test_a_full_class_turns_the_page_together(visit, tmp_path):
    with Server(["serve", "--max-visitors", "4"], tmp_path) as server:
        pupils = [visit(server.url, init_script=NO_BEFOREUNLOAD) for _ in range(4)]
        for step in ("document.querySelector('[rel=next]').click()", "location.reload()"):
            for page in pupils:
                expect(page.locator(".cl-board[data-live]").first).to_be_visible()
                page.evaluate("document.body.className = 'left'")
            for page in pupils:
                page.evaluate(f"setTimeout(() => {step})")
            for page in pupils:
                expect(page.locator("body:not(.left) h1")).to_contain_text("Quick start")
        expect(visit(server.url).get_by_role("heading", name="The class is full")).to_be_visible()
        eventually(lambda: len(server.kernels()) == 4)
        for page in pupils:
            page.close()
