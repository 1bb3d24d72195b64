"""How soon the four dashboards draw a change: in JupyterLab, served, and on the playable site."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from cardlib.teaching.tutor.course import NOTEBOOKS
from classroom import OURS, serving
from hosting import plain_host
from report import arguments, report

LESSONS = ("02-trump-ranking", "03-follow-suit", "04-partner-calling", "10-vying-combinations")
CARDLIB = [sys.executable, "-m", "cardlib"]
# Each from the event until the frame after the new picture. Every third change is the dropdown's.
CHANGES = """async (board, count) => {
  const select = board.closest(".jp-OutputArea, .cl-output").querySelector("select");
  const times = [];
  board.scrollIntoView();
  for (let n = 0; n < count; n++) {
    await new Promise((resolve) => setTimeout(resolve, 400));
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver(resolve).observe(board, { attributeFilter: ["data-turn"] });
      const free = board.querySelectorAll('.cl-pack [aria-pressed="false"]');
      if (!select || n % 3) return free[(7 * n) % free.length].click();
      select.selectedIndex = (select.selectedIndex + 1) % select.length;
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    });
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times;
}"""  # noqa: E501


def measure(browser, host: str, address: str, changes: int) -> dict[str, object]:
    figures, everything = {}, []
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    for lesson in LESSONS:
        page.goto(address.format(f"en/{lesson}"))
        board = page.locator(".cl-board[data-live]:has(.cl-steering)")
        board.wait_for(timeout=120_000)
        page.wait_for_timeout(2000)  # a learner has a lesson to do first
        times = board.evaluate(CHANGES, changes)
        figures[f"{host}_{lesson[:2]}_ms_p95"] = round(statistics.quantiles(times, n=20)[-1])
        everything += times
    page.close()
    return figures | {
        f"{host}_ms_median": round(statistics.median(everything)),
        f"{host}_ms_p95": round(statistics.quantiles(everything, n=20)[-1]),
    }


def main() -> None:
    options, figures = arguments(__doc__, changes=20), {}
    os.environ["JUPYTER_TOKEN"] = "benchmark"
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        course, site = Path(scratch, "course"), Path(scratch, "site")
        os.environ["JUPYTERLAB_WORKSPACES_DIR"] = scratch
        (course / "en").mkdir(parents=True)
        for lesson in LESSONS:
            shutil.copy(NOTEBOOKS / "en" / f"{lesson}.ipynb", course / "en")
        export = [*CARDLIB, "export", site, "--live", "--folder", course]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        with plain_host(site, []) as url:
            figures |= measure(browser, "site", url + "/{}.html?view=page", options.changes)
        with serving(OURS, "Ready") as (url, _):
            address = url + "/voila/render/{}.ipynb?view=page"
            figures |= measure(browser, "served", address, options.changes)
        with serving([*CARDLIB, "lab", "--folder", course], "is running at") as (url, _):
            address = url + "/lab/tree/{}.ipynb?token=benchmark&reset"
            figures |= measure(browser, "lab", address, options.changes)
    report(figures, options.json)


if __name__ == "__main__":
    main()
