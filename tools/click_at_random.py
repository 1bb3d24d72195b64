"""Exports the playable site, clicks at random on every page in Chromium, and counts what fails.

The seed fixes the choices, but tables deal afresh. So a failure is printed with the clicks before
it, and the browser's stored games are saved beside a screenshot.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from pathlib import Path
from threading import Thread

from playwright.sync_api import Error, Locator, Page, sync_playwright

import cardlib.text

PATIENCE_MS = 90_000
# What a board says when a click, a bot or a coach has failed, by the file that has the text.
TROUBLE = {
    "ui": ["ui.failed", "ui.silent"],
    "live": ["live.part_missing"],
    "bots": ["bot.stood_in", "bot.no_stand_in"],
    "coach": ["coach.failed", "review.left_out"],
}
# Against 1 for any other kind of click. With even chances hardly a deal would reach its review.
WEIGHTS = {"move": 20, "discard": 20, "review": 60, "hint": 4, "choose": 3, "show": 3}
WEIGHTS |= {"pack": 0.2, "set_up": 0.2}  # a form's button starts another game
GAME_WEIGHT = 4  # for a page or a board with a game, against 1 for any other
# After each click, the chance of going to another board. A game in play holds the clicker longer.
LEAVING, LEAVING_A_GAME = 0.25, 0.02
IN_PLAY = '[data-action^="move:"], [data-action^="discard"], [data-action="review"]'
CONTROLS = ":is([data-action], select):enabled, summary"
KINDS = """controls => controls.map((control) =>
  control.checkVisibility() && (control.dataset.action ?? control.localName))"""
AT_REST = ':scope[data-live][data-waiting="false"]:not([aria-busy])'
# A notice may go with the next bot's card, so every change is looked at. Bots do not pause.
WATCHER = """(phrases) => {
  const wait = setTimeout;
  window.setTimeout = (f, ms, ...rest) => wait(f, [600, 1500].includes(ms) ? 20 : ms, ...rest);
  window.trouble = new Set();
  new MutationObserver(() => {
    for (const said of document.querySelectorAll(".cl-stage, .cl-alert:not([hidden])")) {
      for (const phrase of phrases) if (said.textContent.includes(phrase)) trouble.add(phrase);
    }
  }).observe(document, { childList: true, characterData: true, subtree: true });
  new BroadcastChannel("stderr").onmessage = ({ data }) => reportError(new Error(data));
}"""
# Without a graphics card, card art and shadows are half of a click's work.
UNPAINTED = """:is(.cl-picture, .cl-chip) svg * { display: none }
.cl-board * { box-shadow: none !important; background-image: none !important }"""
# Python's stderr goes to the console of the shared worker, which Playwright does not hear.
OVERHEAR = b"""const stderr = new BroadcastChannel("stderr");
console.warn = console.error = (line) =>
  /^Traceback|Warning:/.test(line) && stderr.postMessage(line);
"""


def phrases_of_trouble() -> list[str]:
    """Of each such text in each language, the longest part that is always the same."""
    phrases = []
    for name, keys in TROUBLE.items():
        for path in Path(cardlib.text.__file__).parent.glob(f"*/{name}.toml"):
            texts = tomllib.loads(path.read_text("utf-8"))
            for table, key in (each.split(".") for each in keys):
                phrases.append(max(re.split(r"\{.*?\}", texts[table][key]), key=len))
    return phrases


class Clicker:
    def __init__(self, page: Page, evidence: Path) -> None:
        self.page, self.evidence = page, evidence
        self.clicks: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self.trail: list[str] = []  # the clicks on the page at hand
        self.thrown: list[str] = []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(f"({WATCHER})({phrases_of_trouble()})")
        page.on("pageerror", lambda error: self.thrown.append(f"{error} {error.stack}"))
        page.on("filechooser", lambda _: None)  # no file is chosen

    def visit(self, address: str, clicks: int, dice: random.Random) -> None:
        """A board that has stopped costs a reload, and the clicks go on."""
        self.trail = []
        while len(self.trail) < clicks:
            try:
                self.page.goto(f"{address}?view=page")
                self.page.add_style_tag(content=UNPAINTED)
                self.wander(clicks, dice)
            except Error as error:
                self.fail("boards that stopped", str(error))
                self.trail.append("reload")

    def wander(self, clicks: int, dice: random.Random) -> None:
        boards = self.page.locator(".cl-board[data-model]").all()
        for board in boards:
            board.locator(AT_REST).wait_for()
        self.check()
        while len(self.trail) < clicks:
            playable = [board for board in boards if board.locator("..").locator(CONTROLS).count()]
            if not playable:
                raise Error("no board offers anything")
            weights = [GAME_WEIGHT if board.locator(IN_PLAY).count() else 1 for board in playable]
            (board,) = dice.choices(playable, weights)
            while len(self.trail) < clicks and self.click(board, dice):
                self.check()
                if dice.random() < (LEAVING_A_GAME if board.locator(IN_PLAY).count() else LEAVING):
                    break

    def click(self, board: Locator, dice: random.Random) -> bool:
        """On the board or its forms. False if they offer nothing."""
        controls = board.locator("..").locator(CONTROLS)
        actions = controls.evaluate_all(KINDS)
        places: dict[str, list[int]] = {}
        for place, action in enumerate(actions):
            if action:
                places.setdefault(action.partition(":")[0], []).append(place)
        if not places:
            return False
        (kind,) = dice.choices(list(places), [WEIGHTS.get(kind, 1) for kind in places])
        control = controls.nth(place := dice.choice(places[kind]))
        self.trail.append(f"{board.get_attribute('data-model')} {actions[place]}")
        self.clicks[kind] += 1
        if kind == "enter":
            board.locator("input").evaluate("(field, n) => field.value = n", dice.randrange(121))
        if kind == "select":
            control.select_option(index=dice.randrange(control.locator("option").count()))
        else:
            control.evaluate("control => control.click()")
        board.locator(AT_REST).wait_for()
        if kind == "fullscreen":
            self.page.evaluate("document.fullscreenElement && document.exitFullscreen()")
        return True

    def check(self) -> None:
        for phrase in self.page.evaluate("[...trouble].filter((each) => trouble.delete(each))"):
            self.fail("notices of failure", phrase)
        while self.thrown:
            self.fail("script errors and tracebacks", self.thrown.pop())

    def fail(self, kind: str, detail: str) -> None:
        self.errors[kind] += 1
        saved = self.evidence / str(self.errors.total())
        self.page.screenshot(path=saved.with_suffix(".png"), full_page=True)
        self.page.context.storage_state(path=saved.with_suffix(".json"))
        print(f"FAILED {self.page.url}: {detail}\n  after {self.trail[-12:]}\n  see {saved}.*")


def clicks_by_page(site: Path, pattern: str, clicks: int) -> Counter[Path]:
    turns = []
    for path in sorted(site.rglob(f"{pattern}.html")):
        if "data-cells" in (html := path.read_text("utf-8")):
            turns += [path.relative_to(site)] * (GAME_WEIGHT if "cl-dealing" in html else 1)
    return Counter(islice(cycle(turns), clicks))


class Files(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if not self.path.endswith("/worker.js"):
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(OVERHEAR + Path(self.translate_path(self.path)).read_bytes())

    def log_message(self, *_: object) -> None:
        pass


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--site", type=Path, help="an export to use, instead of a new one")
    parser.add_argument("--pages", default="*", help="a pattern for their names, such as '09-*'")
    options, scratch = parser.parse_args(), Path(tempfile.mkdtemp(prefix="cardlib-clicks-"))
    site = options.site or scratch / "site"
    if not options.site:
        export = [sys.executable, "-m", "cardlib", "export", site, "--live"]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
    shares = clicks_by_page(site, options.pages, options.clicks)
    if not shares:
        parser.error(f"no playable page in {site} is called {options.pages}")

    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=site))
    Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        # The offline copy would refuse the worker that we overhear.
        page = browser.new_page(reduced_motion="reduce", service_workers="block")
        clicker = Clicker(page, scratch)
        for path, share in shares.items():
            address = f"http://127.0.0.1:{host.server_port}/{path.as_posix()}"
            clicker.visit(address, share, random.Random(f"{options.seed} {path.as_posix()}"))
            print(f"{path}: {clicker.clicks.total()} clicks so far", flush=True)
    print(f"{clicker.clicks.total()} clicks on {len(shares)} pages:", dict(clicker.clicks))
    print(f"{clicker.errors.total()} errors", dict(clicker.errors) or "")
    return 1 if clicker.errors else 0


if __name__ == "__main__":
    sys.exit(main())
