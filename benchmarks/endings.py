"""The levels of practice endings: who solves them, whether they repeat, and the wait for one."""

import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from threading import Thread

import psutil
from playwright.sync_api import sync_playwright

import cardlib.lessons  # noqa: F401 (it says how each game is taught)
from cardlib import bots
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.tutor.course import ENDINGS, NOTEBOOKS
from cardlib.teaching.tutor.levels import LEVELS, RUNGS
from cardlib.teaching.tutor.practice import start_practice
from cardlib.teaching.tutor.progress import Progress
from report import arguments, report

PAGE = "en/19-practice"
# Milliseconds from a click until the new ending is drawn.
DRAW = """async (action) => {
  const [board, start] = [document.querySelector(".cl-board"), performance.now()];
  await new Promise((resolve) => {
    new MutationObserver(resolve).observe(board, { attributeFilter: ["data-turn"] });
    board.querySelector(`[data-action="${action}"]`).click();
  });
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def at_level(level):
    return {f"rung/{topic}": RUNGS * (level - 1) for topic in ENDINGS.values()}


def in_a_row(topic, level, count, seed):
    """As a learner at this level gets them, by pressing Next."""
    practice = start_practice(topic, seed).recall(Progress(at_level(level)))
    for _ in range(count):
        practice = practice.act(Action(Verb.ONWARD))
        assert practice.exercise.level == level
        yield practice.exercise


def solves(goal, choose):
    """Against the others' best play, as on the board. With hidden cards, luck counts too."""
    state = goal.state
    while state.to_act is not None:
        mine = state.to_act == goal.seat
        state = state.play(choose(state.view(goal.seat)) if mine else goal.ending.best_move(state))
    return goal.ending.worth(state) >= goal.target


def shape(goal):
    """Its ranks, hand by hand: an ending in other suits would be a repeat too."""
    hands = (*goal.state.hands[goal.seat :], *goal.state.hands[: goal.seat], goal.state.trick.cards)
    suits = ({card.suit for card in hand} for hand in hands)
    ranks = ("".join(sorted(card.rank for card in hand)) for hand in hands)
    return (*ranks, *map(len, suits), goal.target)


def solved_rates(topic, options):
    rng, steady, by_chance, repeats = random.Random(options.seed), [], [], 0
    for level in range(1, LEVELS + 1):
        shapes, by_thumb, guessed = set(), [], []
        for goal in in_a_row(topic, level, options.endings, options.seed):
            shapes.add(shape(goal))
            by_thumb.append(solves(goal, lambda view: bots.choose(view, "steady", 0).move))
            for _ in range(options.tries):
                guessed.append(solves(goal, lambda view: rng.choice(view.legal_moves())))
        steady.append(round(statistics.fmean(by_thumb), 3))
        by_chance.append(round(statistics.fmean(guessed), 3))
        repeats += options.endings - len(shapes)
    falls = all(a > b for rates in (steady, by_chance) for a, b in pairwise(rates))
    return {"steady": steady, "random": by_chance, "each_level_harder": falls, "repeats": repeats}


class QuietFiles(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        pass


def timed(page, action):
    """On a busy machine only the CPU time, of all the browser's processes, says anything."""
    own = [each for each in psutil.Process().children(True) if "chrom" in each.name()]

    def used():
        return sum(sum(each.cpu_times()[:2]) for each in own)

    before = used()
    return {"wall": page.evaluate(DRAW, action), "cpu": 1000 * (used() - before)}


def waits(browser, address, level, draws):
    context = browser.new_context(service_workers="block", reduced_motion="reduce")
    for key, rung in at_level(level).items():
        context.add_init_script(f"localStorage.setItem({json.dumps(f'cardlib.1.{key}')}, {rung})")
    page, times = context.new_page(), {}
    page.goto(f"{address}/{PAGE}.html?view=page")
    page.locator(".cl-board[data-live]").last.wait_for(timeout=120_000)
    page.wait_for_function("!document.querySelector('.cl-board:not([data-live])')", timeout=120_000)
    for topic in ENDINGS.values():
        clicks = (f"scope:{topic}", *["onward"] * (draws - 1))
        times[topic] = [timed(page, action) for action in clicks]
        assert f"level {level} of" in page.locator(".cl-heading").first.text_content()
    context.close()
    return times


def on_the_site(draws):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        course, site = Path(scratch, "course"), Path(scratch, "site")
        (course / "en").mkdir(parents=True)
        shutil.copy(NOTEBOOKS / f"{PAGE}.ipynb", course / "en")
        export = [sys.executable, "-m", "cardlib", "export", site, "--live", "--folder", course]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=installed)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=site)) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            address = f"http://127.0.0.1:{server.server_port}"
            found = [waits(browser, address, level, draws) for level in range(1, LEVELS + 1)]
            server.shutdown()
    figures = {}
    for topic in ENDINGS.values():
        for clock in ("wall", "cpu"):
            levels = [[draw[clock] for draw in each[topic]] for each in found]
            figures[f"{topic}_{clock}_median_ms"] = [round(statistics.median(t)) for t in levels]
            figures[f"{topic}_{clock}_slowest_ms"] = [round(max(t)) for t in levels]
    return figures


def main() -> None:
    options, figures = arguments(__doc__, endings=200, tries=4, draws=10, seed=0), {}
    for topic in ENDINGS.values() if options.endings else ():
        figures |= {f"{topic}_{name}": each for name, each in solved_rates(topic, options).items()}
    if options.draws:
        figures |= on_the_site(options.draws)
    report(figures, options.json)


if __name__ == "__main__":
    main()
