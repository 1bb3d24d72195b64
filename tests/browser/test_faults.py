"""Where the errors of an author's notebook show, and what a restart does to open pages."""

import re

import nbformat
from playwright.sync_api import expect

from pages import click, eventually
from school import class_server
from servers import Server

CELLS = """
import logging, sys, ipywidgets
from cardlib.lessons import QuestionKind, SchafkopfLesson
lesson = SchafkopfLesson("mine")
print("\\rA progress bar 1/9", file=sys.stderr, flush=True)
---
def feedback(cards, given):
    return {}["hushed feedback"]

lesson.ask(QuestionKind("k", "Pick the first.", lambda c: c[0], str, wrong=feedback), "EA GA")
---
def drill(broken):
    return {}["hushed drill"] if broken else lesson.show("EA")

lesson.dashboard(drill, broken=ipywidgets.Checkbox(description="Break"))
---
def watch(change):
    return {}["hushed watch"]

def press(button):
    logging.getLogger("cardlib").warning("hushed log")
    return {}["hushed press"]

board, button = lesson.find("EA", "EA GA"), ipywidgets.Button(description="Press")
board.observe(watch, "right")
button.on_click(press)
ipywidgets.VBox([board, button])
"""
TRACED = [
    r"KeyError: 'hushed feedback'\s+Line 2, in feedback: return",
    r"KeyError: 'hushed drill'\s+Line 2, in drill: return",
    r"KeyError: 'hushed watch'\s+Line 2, in watch: return",
    r"KeyError: 'hushed press'\s+Cell In\[4\], line 6, in press",
]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def write_notebook(folder):
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in CELLS.split("---")]
    python = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=python), folder / "mine.ipynb")


def meet_the_faults(page):
    boards = page.locator(".cl-board[data-live]:visible")
    expect(page.get_by_role("button", name="Press")).to_be_visible()
    expect(boards).to_have_count(3)
    question, dashboard, watched = boards.all()
    click(question, "choose:GA")
    expect(question).to_contain_text("It is not the ace of leaves.")
    page.get_by_role("checkbox", name="Break").check()
    expect(dashboard).to_contain_text("The lesson has a fault here")
    click(watched, "choose:EA")
    expect(watched).to_contain_text("★★★")


def test_served_they_are_in_the_servers_window_once_and_never_at_the_visitor(tmp_path, visit):
    write_notebook(tmp_path)
    with Server(["serve", "."], tmp_path) as server:
        page, frames = visit("about:blank"), []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        page.goto(server.lesson("mine"))
        meet_the_faults(page)
        page.get_by_role("button", name="Press").click()
        server.wait_for("hushed press")
        click(page.locator(".cl-board").first, "choose:EA")  # all before it has arrived
        assert frames
        assert "hushed" not in repr(frames) + page.content()
        page.close()
    window = server.log.read_text("utf-8")
    assert [len(re.findall(each, window)) for each in TRACED] == [1, 1, 1, 1]
    assert "mine.ipynb: hushed log" in window
    assert window.count("mine.ipynb: ") == 5
    assert "progress bar" not in window
    assert not re.search("-packages|\x1b", window)


def test_in_jupyterlab_they_are_below_the_board_and_a_restart_shows_at_once(tmp_path, visit):
    write_notebook(tmp_path)
    with Server(["lab", "--folder", "."], tmp_path) as server:
        tall = {"width": 1024, "height": 2400}
        page = visit(f"{server.url}/lab/tree/mine.ipynb?token=test", viewport=tall)
        page.wait_for_function(f"{KERNEL}?.status === 'idle'")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        meet_the_faults(page)
        notes = page.locator(".cl-fault:visible")
        expect(notes).to_have_text([re.compile(each) for each in TRACED[:3]])
        page.get_by_role("button", name="Press").click()
        expect(notes.last).to_have_text(re.compile(TRACED[3]))

        silent = page.locator(".cl-notice:visible", has_text="run all cells again")
        page.evaluate(f"{KERNEL}.restart()")
        assert silent.count() == 3  # with no click, and no wait
        expect(page.locator("[data-action]:not([inert] *)")).to_have_count(0)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.locator(".cl-board[data-live]")).to_have_count(3)
        expect(silent).to_have_count(0)
        expect(page.locator(".cl-board").last).to_contain_text("★★★")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        expect(silent).to_have_count(3)
        page.close()


def test_a_class_is_restarted_with_a_tablet_open_and_its_window_holds_only_the_links(
    tmp_path, visit
):
    with class_server(tmp_path) as server:
        page = visit(server.lesson("en/00-start") + "?token=door")
        page.locator("[name=name]").fill("Anna")
        page.keyboard.press("Enter")
        expect(page.locator("#code")).to_be_visible()
        page.goto(server.lesson("en/00-start"))
        click(page.locator(".cl-board").first, "choose:GA")
    with class_server(tmp_path, port=server.port) as server:
        links = server.wait_for("?token=door")
        eventually(lambda: page.evaluate("cardlibWatch.kernelIsGone"))
        channels = page.evaluate("cardlibWatch.kernelUrl()") + "/channels"
        assert page.request.get(server.url + channels).status == 404
        page.reload()
        expect(page.locator(".cl-board[data-live] .cl-stars").first).to_have_text("★★★")
        page.close()
    assert re.findall(r"\w+", server.log.read_text("utf-8")) == re.findall(r"\w+", links)
    assert links.startswith("The class is kept in")
    assert "404 " not in links
