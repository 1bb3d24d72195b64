"""A course notebook under plain Voila and in Notebook 7, and two learners on a JupyterHub."""

import os
import re
import shutil
import socket
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dashboards
from cardlib.teaching.tutor.course import NOTEBOOKS
from pages import Visit, click, eventually
from servers import Server
from stopping import stop_while_reading
from support import activities

LESSON = "10-vying-combinations"
SHIPPED_CONFIG = Path(__file__).parents[2] / "hub" / "jupyterhub_config.py"
# In place of the machine's accounts and the usual ports.
ON_TRIAL = """
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args += ["--allow-root"]
c.LocalProcessSpawner.interrupt_timeout = 600  # or the Hub would kill a server that hangs
c.Spawner.env_keep = ["PATH", "PYTHONPATH"]
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api_port}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
"""
NOTEBOOK_7 = [
    "--ip=127.0.0.1",
    "--allow-root",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
PANEL = "window.jupyterapp?.shell.currentWidget"


@pytest.fixture
def stranger(browser):
    """These pages are not ours: what they ask of the internet is refused, and their errors pass."""
    context = Visit(browser).context
    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
    yield context.pages[0]
    context.close()


def stock(module, options, folder):
    shutil.copy(NOTEBOOKS / "en" / f"{LESSON}.ipynb", folder)
    return Server(options, folder, command=(sys.executable, "-m", module))


def play_the_lesson(page):
    boards = page.locator(".cl-board[data-live]")
    expect(boards).to_have_count(len(activities(LESSON)))
    click(boards.nth(2), "choose:three_flush")
    expect(boards.nth(2).locator(".cl-stars")).to_have_text("★★★")
    dashboards.vying_combinations(page.locator(".widget-vbox:has(.cl-steering)"))


def test_plain_voila(stranger, tmp_path):
    with stock("voila", [f"{LESSON}.ipynb", "--Voila.ip=127.0.0.1"], tmp_path) as server:
        stranger.goto(server.url)
        play_the_lesson(stranger)


def test_notebook_7(stranger, tmp_path):
    with stock("notebook", NOTEBOOK_7, tmp_path) as server:
        stranger.goto(f"{server.url}/notebooks/{LESSON}.ipynb?token=test")
        stranger.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")
        stranger.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        play_the_lesson(stranger)


def free_ports(count):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


@pytest.fixture
def hub(tmp_path):
    port, hub_port, api_port = free_ports(3)
    trial = ON_TRIAL.format(
        homes=str(tmp_path / "{username}"),
        proxy=str(Path(sys.executable).with_name("configurable-http-proxy")),
        port=port,
        hub_port=hub_port,
        api_port=api_port,
    )
    (tmp_path / "config.py").write_text(SHIPPED_CONFIG.read_text("utf-8") + trial, "utf-8")
    command = (sys.executable, "-m", "jupyterhub")
    with Server(["-f", "config.py"], tmp_path, command, port, names_port=False) as server:
        server.wait_for("JupyterHub is now running")
        yield server


def log_in(page, hub, name):
    page.goto(f"{hub.url}/hub/logout")
    # The Python proxy holds back the news of a server's start, so the Hub's waiting page moves on
    # at no fixed time. The form is sent with the page's cookies, and that page is never shown.
    form = {"username": name, "password": "", "_xsrf": page.locator("[name=_xsrf]").input_value()}
    assert page.request.post(f"{hub.url}/hub/login", form=form).ok
    hub.wait_for(f"Route added /user/{name}")
    page.goto(f"{hub.url}/user/{name}/")
    board = page.locator(".cl-board[data-live]").first
    expect(board).to_be_visible()
    assert f"/user/{name}/lab" in page.url
    return board


@pytest.mark.skipif(os.name == "nt", reason="JupyterHub needs Linux or macOS")
def test_two_learners_of_a_hub_keep_their_own_notebooks_and_stars_in_one_browser(
    hub, visit, tmp_path
):
    def start_page(name):
        return (tmp_path / name / "cardlib-course/en/00-start.ipynb").read_text("utf-8")

    page = visit("about:blank")
    board = log_in(page, hub, "anna")
    click(board, "choose:GA")
    expect(board.locator(".cl-stars")).to_have_text("★★★")
    page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.setSource('# Notes of Anna')")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    eventually(lambda: "Notes of Anna" in start_page("anna"))

    board = log_in(page, hub, "ben")
    expect(page.get_by_role("heading", name="Start here")).to_be_attached()
    expect(board.locator(".cl-stars")).to_have_count(0)
    click(board, "hint")
    click(board, "choose:GA")
    expect(board.locator(".cl-stars")).to_have_text("★★☆")
    assert "Notes of Anna" not in start_page("ben")
    assert page.request.get(f"{hub.url}/user/anna/api/contents").status == 403

    board = log_in(page, hub, "anna")
    expect(page.get_by_role("heading", name="Notes of Anna")).to_be_attached()
    expect(board.locator(".cl-stars")).to_have_text("★★★")

    token = page.evaluate("jupyterapp.serviceManager.serverSettings.token")
    page.goto("about:blank")
    signed = {"Authorization": f"token {token}"}
    assert stop_while_reading(hub, "user/anna/api/contents/en", signed) == 0
    assert hub.log.read_text("utf-8").count("Kernel shutdown") == 2
