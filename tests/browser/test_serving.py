"""What a visitor of our own server can and cannot do, and what happens when things break."""

import json
import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from cardlib.publish.served.forking import CAN_FORK
from pages import click, eventually, kernel_of
from school import Client
from servers import Server

NAME = "01 Was ist Trumpf?.ipynb"
SECRET = "only-in-the-source"
CELLS = [
    f"from cardlib.lessons import SchafkopfLesson  # {SECRET}\nlesson = SchafkopfLesson('own')",
    "lesson.count_points('EA EX')",
    "import ipywidgets\nb = ipywidgets.Button(description='Fail')\nb.on_click(lambda _: 1 / 0)\nb",
    f"raise KeyError('{SECRET}')",
    f"import warnings\nipywidgets.interact(lambda x=0: warnings.warn('') or 1 / x);  # {SECRET}",
    "from IPython.display import Math\nMath('x^2')",
]
FORGOTTEN = """
from jupyter_client.manager import start_new_kernel
from jupyter_client.provisioning import KernelProvisionerFactory
from cardlib.publish.served import forking
forking.warm_up()
KernelProvisionerFactory.instance().default_provisioner_name = forking.PROVISIONER
start_new_kernel(cwd=".")
"""
# Sends messages over a websocket of its own, and returns all that came back.
TALK = """async ([kernel, messages]) => {
    const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels`);
    const heard = [];
    await new Promise((open) => (socket.onopen = open));
    await new Promise((done) => {
        socket.onmessage = ({ data }) => heard.push(data) && /comm_info_reply/.test(data) && done();
        for (const [msg_type, content] of [...messages, ["comm_info_request", {}]]) {
            const header = { msg_id: `${Math.random()}`, msg_type, session: "a", version: "5.3" };
            const rest = { parent_header: {}, metadata: {}, channel: "shell" };
            socket.send(JSON.stringify({ header, content, ...rest }));
        }
    });
    await new Promise((wait) => setTimeout(wait, 700));
    return heard.join();
}"""


@pytest.fixture(scope="module")
def own(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    text = r"Danach: $\frac{8}{35960}$ ![](attachment:a.svg)"
    pasted = {"a.svg": {"image/svg+xml": '<svg xmlns="http://www.w3.org/2000/svg" width="7"/>'}}
    notebook.cells.append(nbformat.v4.new_markdown_cell(text, attachments=pasted))
    for name in (NAME, "own.ipynb"):
        nbformat.write(notebook, folder / name)
    (folder / "torn.ipynb").write_text(SECRET)
    (folder / "helper.py").write_text(SECRET)
    with Server(["serve", str(folder)], folder) as server:
        yield server


def test_a_lesson_goes_on_after_a_faulty_cell_with_its_maths_and_pictures(own, visit):
    page = visit(own.url)
    expect(page).to_have_title(re.compile(r"Was ist Trumpf\?"))
    expect(page.locator("math :is(msup, mfrac)")).to_have_text(["x2", "835960"])
    expect(page.locator(".cl-prose img")).to_have_js_property("naturalWidth", 7)
    assert f"KeyError: '{SECRET}'" in own.wait_for("Cell 4 ")


def test_a_visitor_cannot_run_code(own, visit):
    page, trace = visit(own.url), own.log.with_name("ran")
    expect(page.locator(".cl-board")).to_be_visible()
    run = {"code": f"open({str(trace)!r}, 'w')", "silent": False}
    heard = page.evaluate(
        TALK, [kernel_of(page), [["execute_request", run], ["history_request", {}]]]
    )
    assert "execute_reply" not in heard
    assert not trace.exists()
    for path in ("api/kernels", "api/sessions", "api/terminals"):
        assert page.request.post(f"{own.url}/{path}").status in (403, 404)


def test_a_visitor_cannot_fetch_sources(own, visit):
    page = visit(own.url)
    for folder in (
        "voila/files",
        "voila/api/contents",
        "api/contents",
        "voila/render",
        "voila/tree",
    ):
        for name in ("own.ipynb", "torn.ipynb", "helper.py", "server.log"):
            body = page.request.get(f"{own.url}/{folder}/{name}").text()
            assert not re.search(f"{SECRET}|count_points|Traceback|{own.log.parent.name}", body)


def test_no_traceback_reaches_a_visitor_and_bad_messages_change_nothing(own, visit):
    page, frames = visit("about:blank"), []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.goto(own.url)
    expect(page.get_by_role("alert").first).to_contain_text("could not be prepared")
    page.get_by_role("button", name="Fail").click()
    board = page.locator(".cl-board")
    states = page.evaluate(TALK, [kernel_of(page), []])
    models = json.loads(f"[{states}]")
    (comms,) = (m["content"]["comms"] for m in models if m["msg_type"] == "comm_info_reply")
    nonsense = [
        {},
        {"method": "custom", "content": [1]},
        {"method": "update", "state": {"frame": {}, "_esm": 1}},
    ]
    messages = [
        ["comm_msg", {"comm_id": comm, "data": data}] for comm in comms for data in nonsense
    ]
    heard = page.evaluate(TALK, [kernel_of(page), messages])
    expect(board).to_have_attribute("data-turn", "0")
    board.locator("input").fill("<b>x</b>")
    click(board, "enter")
    expect(board.locator(".cl-feedback")).to_contain_text("“<b>x</b>” is not a whole number")
    assert frames
    assert not re.search(f"Traceback|ZeroDivision|{SECRET}", heard + repr(frames) + page.content())


def test_a_killed_kernel_shows_a_message_and_a_reload_keeps_progress(voila, visit):
    page = visit(voila.lesson("en/00-start"))
    board = page.locator(".cl-board").first
    click(board, "choose:GA")
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('stars/'))")
    voila.kernel_of(page).kill()
    expect(page.get_by_role("alert")).to_contain_text("Your progress is kept")
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    expect(board.locator(".cl-stars")).to_have_text("★★★")
    click(page.locator(".cl-board").nth(1), "choose:H7")


def test_a_preheated_class_with_a_token_under_a_base_url_fills_up(visit, tmp_path):
    options = "--class-size 2 --max-visitors 2 --lesson 9 --token sesame --base-url cards"
    with Server(["serve", *options.split()], tmp_path) as server:
        link = f"{server.url}/cards/?token=sesame"
        assert link in server.wait_for("█")
        warm = {kernel.pid for kernel in server.kernels()}
        first = visit(f"{server.url}/cards")
        first.get_by_label("Token").fill("sesame")
        first.keyboard.press("Enter")
        second, hands = visit(link), []
        for page in (first, second):
            cards = page.locator(".cl-board").first.locator("[data-card]")
            expect(cards).to_have_count(8)
            hands.append(cards.evaluate_all("all => all.map(card => card.dataset.card)"))
        assert hands[0] != hands[1]
        assert {kernel.pid for kernel in server.kernels()} == warm

        third = visit(link)
        expect(third.get_by_role("heading", name="The class is full")).to_be_visible()
        click(first.locator(".cl-board").first, "move:pass")
        expect(second.locator(".cl-board").first).to_have_attribute("data-turn", "0")
        second.goto("about:blank")
        eventually(lambda: len(server.kernels()) == 1)
        third.reload()
        expect(third.locator("[data-card]")).to_have_count(8)
        for page in (first, third):
            page.close()


def test_a_visitor_stays_on_their_page_through_a_restart_or_a_new_token(visit, tmp_path):
    for name in ("a", "b"):
        nbformat.write(nbformat.v4.new_notebook(), tmp_path / f"{name}.ipynb")
    with Server(["serve", ".", "--token", "sesame"], tmp_path) as server:
        page = visit(server.lesson("b") + "?code=1A")
        for token in ("old", "sesame"):
            page.get_by_label("Token").fill(token)
            with page.expect_navigation():
                page.keyboard.press("Enter")
        assert page.url == server.lesson("b") + "?code=1A&token=sesame"
        page.goto(server.lesson("b"))
    with Server(["serve", ".", "--token", "sesame"], tmp_path, port=server.port):
        page.reload()
        assert page.title() == "b · cardlib"
        page.close()


def test_an_idle_tab_loses_its_kernel(visit, tmp_path):
    with Server(["serve", "--idle-minutes", "0.1"], tmp_path) as server:
        page = visit(server.url)
        expect(page.get_by_role("button", name="Reload")).to_be_visible()
        eventually(lambda: not server.kernels())
        page.close()


@pytest.mark.skipif(not CAN_FORK, reason="kernels are not forked here")
def test_a_server_ends_though_a_kernel_was_never_shut_down(tmp_path):
    """As when Ctrl+C comes while a pupil's page is closing."""
    subprocess.run([sys.executable, "-c", FORGOTTEN], cwd=tmp_path, timeout=45, check=True)


def test_without_a_class_there_is_no_route_and_no_script(voila):
    visitor = Client(voila.url)
    assert {visitor.ask(f"class/{path}")[0] for path in ("join", "sync", "teacher")} <= {403, 404}
    assert "class/lesson.js" not in visitor.ask("voila/render/en/19a-homework.ipynb")[1]
