"""One new learner on the playable export, and on `cardlib serve`, in turns in the same run.

The learner opens lesson 3, clicks a card as soon as one shows, and then does so in lesson 4.
At the end, a player on the site asks for a hint at every turn of some Schafkopf deals.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from cardlib.teaching.tutor.course import NOTEBOOKS
from classroom import OURS, serving
from hosting import plain_host
from report import arguments, report

LESSONS = ("en/03-follow-suit", "en/04-partner-calling")
READING_S = 6  # on a lesson, before going on to the next
# Milliseconds since the page was asked for, by the browser's own clock.
EAGER_LEARNER = """
window.times = {};
(function look() {
  const card = document.querySelector(".cl-board [data-card][data-action]");
  if (!card?.offsetHeight) return requestAnimationFrame(look);
  times.seen = performance.now();
  const answered = new MutationObserver(() => (times.answered ??= performance.now()));
  answered.observe(card.closest(".cl-board"), { attributeFilter: ["data-turn"] });
  card.click();
})();
"""
# Each from the click until the new picture is drawn.
CLICKS = """async () => {
  const times = [];
  for (const board of document.querySelectorAll(".cl-board")) {
    while (!board.offsetHeight) document.querySelector('[data-step="next"]').click();
    board.scrollIntoView();
    for (const action of ["choose", "hint", "choose", "check", "hint"]) {
      const target = board.querySelector(`[data-action^="${action}"]`);
      if (!target || board.dataset.waiting === "true") continue;
      await new Promise((resolve) => setTimeout(resolve, 100));
      const start = performance.now();
      await new Promise((resolve) => {
        new MutationObserver(resolve).observe(board, { attributeFilter: ["data-turn"] });
        target.click();
      });
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
  }
  return times;
}"""
TABLE = "from cardlib.lessons import SchafkopfLesson\nSchafkopfLesson('table').play(seed=5)"
# Each from the click until the hint is drawn. The first also fetches numpy and the policy.
HINTS = """async (board, count) => {
  const frame = () => new Promise(requestAnimationFrame);
  const offered = (action) => [...board.querySelectorAll(`[data-action^="${action}"]`)];
  async function settle() {
    while (!board.matches('[data-live][data-waiting="false"]:not([aria-busy])')) await frame();
  }
  async function press(button) {
    const { turn } = board.dataset;
    button.click();
    while (board.dataset.turn === turn) await frame();
    await settle();
  }
  const times = [];
  await settle();
  offered("pace:quick")[0].click();
  while (times.length < count) {
    while (offered("next_deal").length) await press(offered("next_deal")[0]);
    if (!offered("hint").length) break; // the evening is over
    const start = performance.now();
    await press(offered("hint")[0]);
    times.push(performance.now() - start);
    for (const { action } of offered("move:").map((move) => move.dataset)) {
      await press(offered(action)[0]);
      if (!board.querySelector(".cl-feedback.cl-wrong")) break;
    }
  }
  return times;
}"""


def megabytes(files):
    """As a host that compresses would send them."""
    contents = (file.read_bytes() for file in set(files) if file.is_file())
    return sum(min(len(each), len(gzip.compress(each))) for each in contents) / 1e6


def learner(browser, address, asked, clicking):
    context = browser.new_context()
    context.add_init_script(EAGER_LEARNER)
    page, found = context.new_page(), {}
    time.sleep(2)  # until the browser has opened its window
    asked.clear()
    for visit, lesson in zip(("first", "next"), LESSONS, strict=True):
        page.goto(address.format(lesson), wait_until="commit")
        page.wait_for_function("window.times?.answered", polling=200)
        found |= {f"{visit}_{name}": ms / 1000 for name, ms in page.evaluate("times").items()}
        if visit == "first":
            found["files"] = list(asked)
            time.sleep(READING_S)
            found["clicks"] = page.evaluate(CLICKS) if clicking else []
    page.goto("about:blank")
    context.close()
    return found


def hint_times(browser, address, count):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(address)
        return page.locator(".cl-board[data-live]").evaluate(HINTS, count)


def main() -> None:
    options, asked, ours, served = arguments(__doc__, runs=3, hints=60), [], [], []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        course, site = Path(scratch, "course"), Path(scratch, "site")
        (course / "en").mkdir(parents=True)
        for lesson in LESSONS:
            shutil.copy(NOTEBOOKS / f"{lesson}.ipynb", course / "en")
        table = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(TABLE)])
        nbformat.write(table, course / "en/table.ipynb")
        export = [sys.executable, "-m", "cardlib", "export", site, "--live", "--folder", course]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with plain_host(site, asked) as host, serving(OURS, "Ready") as (voila, _):
            for _ in range(options.runs):
                ours.append(learner(browser, host + "/{}.html", asked, True))
                served.append(learner(browser, voila + "/voila/render/{}.ipynb", asked, False))
            hints = hint_times(browser, f"{host}/en/table.html", options.hints)
        download, runtime = megabytes(ours[0]["files"]), megabytes(site.glob("runtime/**/*"))
    figures: dict[str, object] = {}
    for name, key in (
        ("first_card", "first_seen"),
        ("first_click", "first_answered"),
        ("next_click", "next_answered"),
    ):
        here, there = (statistics.median(run[key] for run in runs) for runs in (ours, served))
        figures |= {f"{name}_s": round(here, 2), f"served_{name}_s": round(there, 2)}
        figures[f"{name}_ratio"] = round(here / there, 2)
    clicks = [ms for run in ours for ms in run["clicks"]]
    figures["click_ms_p95"] = round(statistics.quantiles(clicks, n=20)[-1], 1)
    figures["hints"] = len(hints)
    figures["hint_ms_p95"] = round(statistics.quantiles(hints, n=20)[-1])
    figures["first_hint_ms"] = round(hints[0])
    figures |= {"download_mb": round(download, 2), "offline_runtime_mb": round(runtime, 1)}
    report(figures, options.json)


if __name__ == "__main__":
    main()
