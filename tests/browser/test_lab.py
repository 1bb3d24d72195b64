"""Lessons deal their own cards in JupyterLab, and nothing else runs by itself."""

import re
from functools import partial

import nbformat
import pytest
from playwright.sync_api import expect

import dashboards
from cardlib.teaching.tutor.course import NOTEBOOKS
from pages import HURRY, click, eventually, finish_lesson, serious_findings, slowed, solve
from servers import Server
from support import activities, cells

PANEL = "window.jupyterapp?.shell.currentWidget"
IDLE = f"""(name) => {PANEL}?.context?.path.endsWith(name)
    && {PANEL}.sessionContext.session?.kernel?.status === "idle" """
DIRTY = re.compile("jp-mod-dirty")
# After a reload JupyterLab asks the kernel for its widgets, and a busy kernel answers late.
LATE_WIDGETS = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  const text = typeof data === "string" ? data : new TextDecoder().decode(data);
  if (text.includes("request_state")) setTimeout(() => send.call(this, data), 5000);
  else send.call(this, data);
};
"""
FOREIGN = "import cardlib.lessons\nopen('ran', 'a').write('x')"
FAILS_AGAIN = "import os\nassert not os.path.exists('ran')"  # which must not hold up later cells


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with Server(["lab", "--folder", "course"], folder) as server:
        server.course = folder / "course"
        yield server


def opened(lab, path):
    return f"{lab.url}/lab/tree/{path}?token=test&reset"


def notebook(page, title):
    return page.locator(".jp-NotebookPanel").filter(has=page.locator("h1", has_text=title))


def test_a_learner_opens_follows_a_link_finishes_and_reloads_without_a_menu(lab, visit):
    page = visit(f"{lab.url}/?token=test", init_script=HURRY)
    start, first = notebook(page, "Start here"), notebook(page, "1 · Cards and tricks")
    expect(start.locator('[data-action="choose:GA"]').first).to_be_in_viewport()
    expect(start.locator("blockquote", has_text="Run All")).to_be_hidden()
    click(start.locator(".cl-board").first, "choose:GA")
    start.get_by_role("link", name="1 · Cards and tricks").first.click()
    expect(first.locator(".cl-board").first).to_be_in_viewport()
    finish_lesson(first, "01-cards-and-tricks")
    # JupyterLab's own frame is not ours to mend.
    assert serious_findings(page, ".cl-board") == []
    assert page.locator("#cl-card").count() == 1
    page.get_by_role("tab", name="00-start.ipynb").click()
    expect(page.get_by_role("link", name="Name the cards")).to_contain_text("★ 39 of 39")
    assert page.locator(".jp-mod-dirty").count() == 0

    page.wait_for_url("**/00-start.ipynb")
    page.reload()
    expect(start.locator(".cl-stars").first).to_have_text("★★★")
    click(start.locator(".cl-board").nth(1), "choose:H7")
    expect(start.locator(".cl-board[data-live]")).to_have_count(4)
    for command in ("close-other-tabs", "close-all"):
        page.evaluate(f"jupyterapp.commands.execute('application:{command}')")
    expect(page.locator(".jp-NotebookPanel")).to_have_count(0)  # so nobody was asked to save
    eventually(lambda: not lab.kernels())
    for name in ("00-start.ipynb", "01-cards-and-tricks.ipynb"):
        assert (lab.course / "en" / name).read_bytes() == (NOTEBOOKS / "en" / name).read_bytes()


def test_boards_return_after_a_reload_though_the_old_widgets_come_late(lab, visit):
    page = visit(opened(lab, "en/19-practice.ipynb"))
    boards = page.locator(".cl-board[data-live]")
    expect(boards).to_have_count(2)
    page.add_init_script(LATE_WIDGETS)
    page.goto(opened(lab, "en/19-practice.ipynb"))
    expect(boards).to_have_count(2)
    click(boards.first, "hint")


def test_a_long_lesson_comes_alive_on_a_slow_machine(lab, visit):
    page = visit("about:blank", init_script=HURRY)
    with slowed(page, 2):
        page.goto(opened(lab, "de/08-tactics.ipynb"))
        boards = page.locator(".cl-board[data-live]")
        expect(boards).to_have_count(len(activities("08-tactics")), timeout=180_000)
        solve(boards.last, activities("08-tactics")[-1])


def test_a_foreign_notebook_runs_only_once_the_user_has_run_it(lab, visit):
    """It has a lesson's name and place, and claims to be trusted."""
    path, trace = lab.course / "en/02-trump-ranking.ipynb", lab.course / "en/ran"
    foreign = nbformat.read(path, as_version=4)
    cell = partial(nbformat.v4.new_code_cell, metadata={"trusted": True})
    foreign.cells[3:] = [cell(FAILS_AGAIN), cell(FOREIGN)]
    nbformat.write(foreign, path)
    page = visit(opened(lab, "en/02-trump-ranking.ipynb"))
    page.wait_for_function(IDLE, arg=path.name)
    # The kernel works in order, so whatever was started on opening is done after this.
    page.evaluate(f"{PANEL}.sessionContext.session.kernel.requestExecute({{code: '1'}}).done")
    expect(page.locator("blockquote", has_text="Run All")).to_be_visible()
    assert not trace.exists()

    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    assert trace.read_text() == "x"
    page.reload()
    eventually(lambda: trace.read_text() == "xx")


def test_an_authors_notebook_of_the_four_dashboards_follows_its_controls_and_a_new_name(lab, visit):
    code = (
        "".join(cell["source"])
        for name in dashboards.CHECKS
        for cell in cells(name)
        if cell["id"] in ("c02", "dashboard")  # the lesson, and its dashboard
    )
    own = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))
    own.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(own, lab.course / "Untitled.ipynb")
    page = visit(opened(lab, "Untitled.ipynb"))
    page.wait_for_function(IDLE, arg="Untitled.ipynb")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".cl-board[data-live]")).to_have_count(4)
    page.evaluate(f"{PANEL}.context.rename('mine.ipynb')")
    for command in ("docmanager:save", "application:close-all"):
        page.evaluate(f"jupyterapp.commands.execute('{command}')")
    expect(page.locator(".jp-NotebookPanel")).to_have_count(0)

    page.evaluate("void jupyterapp.commands.execute('docmanager:open', {path: 'mine.ipynb'})")
    outputs = page.locator(".jp-OutputArea-output:has(.cl-board[data-live])")
    expect(outputs).to_have_count(4)
    expect(page.locator(".widget-dropdown")).to_have_count(3)
    for check, output in zip(dashboards.CHECKS.values(), outputs.all(), strict=True):
        check(output)


def test_an_edit_puts_boards_in_a_row_asks_to_be_saved_and_keeps_the_pictures(lab, visit):
    page = visit(opened(lab, "de/00-start.ipynb"), viewport={"width": 1280, "height": 768})
    expect(page.locator(".cl-board[data-live]")).to_have_count(4)
    cell = page.locator(".jp-CodeCell").nth(1)
    row = "import ipywidgets; ipywidgets.HBox([lesson.count_points('EA'), lesson.show('SX')])"
    cell.locator(".cm-content").fill(row)
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(".cl-board[data-live]")).to_have_count(2)
    left, right = (board.bounding_box() for board in cell.locator(".cl-board").all())
    assert left["y"] == right["y"]
    assert min(left["width"], right["width"]) > 300
    expect(cell.locator("[data-card]")).to_have_count(2)
    expect(page.get_by_role("tab", name="00-start.ipynb")).to_have_class(DIRTY)
    page.locator('.cl-board [data-action="hint"]').first.press("Control+s")
    expect(page.get_by_role("tab", name="00-start.ipynb")).not_to_have_class(DIRTY)
    saved = (lab.course / "de/00-start.ipynb").read_text("utf-8")
    assert "HBox" in saved
    assert saved.count('"image/svg+xml"') == 4
