"""Visitors and boards for the browser tests."""

import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support import activities, answer_steps, solution_steps

PATIENCE_MS = 45_000
DOUBLE_TAP_MS = 450
expect.set_options(timeout=PATIENCE_MS)
# Without a graphics card, painting and card art are half of a click's work. They move nothing.
UNPAINTED = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(`:is(.cl-picture, .cl-chip) svg * { display: none }
    .cl-board * { box-shadow: none !important; background-image: none !important }
    html { opacity: 0 }`);
const emptying = new MutationObserver(() => {
  for (const art of document.querySelectorAll("symbol:not(:empty)")) art.replaceChildren();
});
emptying.observe(document, { childList: true, subtree: true });
addEventListener("DOMContentLoaded", () => emptying.disconnect());"""
WHOLE_PAGES = 'try { localStorage.setItem("cardlib.view", "page") } catch {}'
PLAYER = Path(__file__).with_name("player.js").read_text("utf-8")


class Visit:
    def __init__(self, browser, init_script=None, painted=False, steps=False, **options):
        """Unless `steps`, the visitor has chosen whole pages. `?view=steps` overrides that."""
        # Without a graphics card, flying cards take a third of a test's time, so few ask for them.
        usual = {"viewport": {"width": 1024, "height": 768}, "reduced_motion": "reduce"}
        usual["service_workers"] = "block"  # or each visitor would fetch the whole playable site
        self.context = browser.new_context(**usual | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.problems = []
        self.context.on(
            "weberror", lambda error: self.problems.append(f"{error.error} {error.error.stack}")
        )
        self.context.on("request", self._check_request)
        if not painted:
            self.context.add_init_script(UNPAINTED)
        if not steps:
            self.context.add_init_script(WHOLE_PAGES)
        if init_script:
            self.context.add_init_script(init_script)
        self.page = self.context.new_page()

    def _check_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            self.problems.append(f"outside request: {request.url}")


MOVING = {"reduced_motion": "no-preference"}
# Bots' pauses are the browser's to time, so a test may shorten them.
HURRY = """
const wait = window.setTimeout;
window.setTimeout = (f, ms, ...rest) => wait(f, [600, 1500].includes(ms) ? 30 : ms, ...rest);
"""


@contextmanager
def slowed(page, times):
    """Pauses the page's process for all but a share of the time. Chromium's throttle would spin."""
    listed = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    pages = [psutil.Process(p["id"]) for p in listed["processInfo"] if p["type"] == "renderer"]
    process, done = max(pages, key=psutil.Process.create_time), threading.Event()

    def hold_back():
        while not done.wait(0.01):
            process.suspend()
            time.sleep(0.01 * (times - 1))
            process.resume()

    before = process.cpu_times().user
    (thread := threading.Thread(target=hold_back)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    assert process.cpu_times().user > before + 0.1, "another process has shown the page"


def eventually(condition):
    for _ in range(PATIENCE_MS // 100):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError("it never happened")


def kernel_of(page):
    return page.locator("main").get_attribute("data-kernel")


def settle(board):
    """Waits until the board will change no more by itself, and gives its turn."""
    at_rest = ':scope[data-live][data-waiting="false"]:not([aria-busy])'
    return board.locator(at_rest).get_attribute("data-turn")


@contextmanager
def reply(board):
    """Waits for the reply to what is done inside. Loading and bots move the turn on too."""
    turn = settle(board)
    yield
    expect(board).not_to_have_attribute("data-turn", turn)


def click(board, action):
    """Click as a person would, on a card's uncovered corner."""
    with reply(board):
        if board.locator(f'.cl-more:not([open]) [data-action="{action}"]').count():
            open_menu(board)
        board.locator(f'[data-action="{action}"]').first.click(position={"x": 12, "y": 16})


def touch(control):
    """A board ignores the second half of a double tap, and a script is quick enough for one."""
    control.page.wait_for_timeout(DOUBLE_TAP_MS)
    control.tap()


def open_menu(board):
    board.locator(".cl-more > summary").click()


def use(board, button):
    """Presses a button of the board's forms."""
    with reply(board):
        board.page.get_by_role("button", name=button, exact=True).click()


def take_steps(board, steps):
    """Quicker than `click`, for the steps that only lead to what a test is about."""
    board.evaluate(PLAYER, {"steps": steps, "patience": PATIENCE_MS})


def press(board, *actions):
    take_steps(board, [(action, "") for action in actions])


def click_steps(board, steps):
    for action, value in steps:
        if value:
            board.locator("input").fill(value)
        click(board, action)


def give(board, question, answer):
    take_steps(board, answer_steps(question, answer))


def solve(board, activity, take=take_steps):
    if steps := solution_steps(activity):
        take(board, steps)
        expect(board.locator(".cl-stars")).to_have_text("★★★")


def finish_lesson(page, name):
    boards = page.locator(".cl-board[data-live]")
    expect(boards).to_have_count(len(activities(name)))
    for board, activity in zip(boards.all(), activities(name), strict=True):
        solve(board, activity)


def play_to_the_end(board):
    take_steps(board, None)


def serious_findings(page, within=None):
    page.evaluate("document.documentElement.style.opacity = 1")  # or no contrast would be checked
    results = Axe().run(page, context=within).response["violations"]
    serious = [each for each in results if each["impact"] in ("serious", "critical")]
    return [(each["id"], [node["html"][:160] for node in each["nodes"][:3]]) for each in serious]
