"""A class arrives at once at `cardlib serve` and at stock Voila; and what one learner costs."""

import asyncio
import json
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from cardlib.teach.course import NOTEBOOKS
from report import arguments, memory_mb, report

LESSON = "en/03-follow-suit.ipynb"
ONE_BUTTON = "import ipywidgets\nipywidgets.Button(description='EO')"
STOCK = [sys.executable, "-m", "voila", "--Voila.ip=127.0.0.1"]
OURS = [sys.executable, "-m", "cardlib", "serve"]
PATIENCE_S = 120


@contextmanager
def serving(command, ready):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.NamedTemporaryFile("r") as log, open(log.name, "w") as sink:
        options = ["--no-browser", f"--port={port}"]
        process = subprocess.Popen([*command, *options], stdout=sink, stderr=sink)
        try:
            while ready not in (said := Path(log.name).read_text()):
                assert process.poll() is None, said
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()


def kernels(server):
    return [child for child in server.children() if child.status() != psutil.STATUS_ZOMBIE]


def first_card(browser, url, server, path, selector, runs):
    """Seconds until a new visitor sees a card, their kernel's memory, and the page's assets."""
    seconds, memory, assets = [], [], set()
    for _ in range(runs):
        context = browser.new_context()
        page = context.new_page()
        # As on a school network that refuses at once; the stock template asks a CDN.
        page.route(lambda address: not address.startswith((url, "blob:")), lambda r: r.abort())
        page.on("response", lambda response: assets.add(response.url.removeprefix(url)))
        start = time.perf_counter()
        page.goto(f"{url}/voila/render/{path}", wait_until="commit")
        page.wait_for_selector(selector)
        seconds.append(time.perf_counter() - start)
        kernel = re.search(r'"kernelId": "(.+?)"', page.content())[1]
        (own,) = (child for child in kernels(server) if kernel in " ".join(child.cmdline()))
        memory.append(memory_mb(own.pid))
        page.goto("about:blank")
        context.close()
        time.sleep(1.5)
    static = {
        a for a in assets if a.startswith("/voila/") and not re.search("/render/|/shutdown/", a)
    }
    return statistics.median(seconds), statistics.median(memory), sorted(static)


class Learner:
    """Does what a browser does: the page, its assets, the websocket, then clicks."""

    def __init__(self, url, assets):
        self.url, self.assets = url, assets
        self.http = AsyncHTTPClient(force_instance=True, max_clients=6)

    def fetch(self, path, **options):
        patience = {"request_timeout": PATIENCE_S, "connect_timeout": PATIENCE_S}
        return self.http.fetch(self.url + path, **patience, **options)

    async def arrive(self):
        page = await self.fetch(f"/voila/render/{LESSON}")
        html = page.body.decode()
        cookies = [cookie.split(";")[0] for cookie in page.headers.get_list("Set-Cookie")]
        self.cookies = dict(cookie.split("=", 1) for cookie in cookies)
        self.kernel = re.search(r'"kernelId": "(.+?)"', html)[1]
        self.board = re.search(r'"model_id": "(\w+)"', html)[1]
        # Unpacking is the learner's own device's work, not the teacher's laptop's.
        zipped = {"decompress_response": False, "headers": {"Accept-Encoding": "gzip"}}
        await asyncio.gather(*(self.fetch(asset, **zipped) for asset in self.assets))
        address = f"{self.url.replace('http', 'ws')}/api/kernels/{self.kernel}/channels"
        self.socket = await websocket_connect(
            HTTPRequest(address, request_timeout=PATIENCE_S, connect_timeout=PATIENCE_S)
        )
        states = {"comm_id": "states", "data": {}, "target_name": "jupyter.widget.control"}
        self.send("comm_open", states, version="1.0.0")
        self.send("comm_msg", {"comm_id": "states", "data": {"method": "request_states"}})
        await self.reply("update_states")
        self.turn = 0
        return "cl-feedback cl-wrong" in await self.click("choose:EO")

    def send(self, kind, content, **metadata):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": self.kernel,
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": metadata, "content": content}
        self.socket.write_message(json.dumps({**message, "channel": "shell"}))

    async def reply(self, method):
        while True:
            data = json.loads(await self.socket.read_message())["content"].get("data", {})
            if data.get("method") == method:
                return data

    async def click(self, action):
        data = {"method": "custom", "content": {"action": action, "turn": self.turn}}
        self.send("comm_msg", {"comm_id": self.board, "data": data})
        frame = (await self.reply("update"))["state"]["frame"]
        self.turn = frame["turn"]
        return frame["html"]

    async def work(self, offset):
        """A click every second, which is far busier than a real class."""
        times = []
        for action in ("choose:HA", "hint", "choose:SA", "hint", "choose:G8", "another"):
            await asyncio.sleep(1 if times else offset)
            start = time.perf_counter()
            await self.click(action)
            times.append(1000 * (time.perf_counter() - start))
        return times

    async def leave(self):
        self.socket.close()
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookie, "X-XSRFToken": self.cookies.get("_xsrf", "")}
        path = f"/voila/api/shutdown/{self.kernel}"
        await self.fetch(path, method="POST", body="", headers=headers, raise_error=False)


async def a_class(url, server, assets, size, clicking):
    """Under stock Voila a few kernels may never start; its time is that of the last one served."""
    learners, start = [Learner(url, assets) for _ in range(size)], time.perf_counter()

    async def served_after(learner):
        with suppress(Exception):
            if await asyncio.wait_for(learner.arrive(), PATIENCE_S):
                return time.perf_counter() - start
        return None

    times = await asyncio.gather(*map(served_after, learners))
    served = [each for each, seconds in zip(learners, times, strict=True) if seconds]
    p95 = None
    if clicking:
        clicks = await asyncio.gather(*(each.work(n / size) for n, each in enumerate(served)))
        p95 = statistics.quantiles([ms for some in clicks for ms in some], n=20)[-1]
    await asyncio.gather(*(each.leave() for each in served))
    await asyncio.sleep(5)
    return len(served), max(filter(None, times)), p95, len(kernels(server))


def main() -> None:
    options = arguments(__doc__, learners=30, runs=5)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        cell = nbformat.v4.new_code_cell(ONE_BUTTON)
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), Path(folder, "button.ipynb"))
        with serving([*STOCK, folder], "is running at") as there:
            button = first_card(
                browser, *there, "button.ipynb", "button.jupyter-button", options.runs
            )
        with serving([*STOCK, str(NOTEBOOKS)], "is running at") as there:
            stock_assets = first_card(browser, *there, LESSON, "[data-card]", 1)[2]
        with serving(OURS, "Ready") as there:
            ours = first_card(browser, *there, LESSON, "[data-card]", options.runs)
    with serving([*STOCK, str(NOTEBOOKS)], "is running at") as there:
        stock = asyncio.run(a_class(*there, stock_assets, options.learners, False))
    with serving(
        [*OURS, f"--class-size={options.learners}", f"--lesson={LESSON}"], "Ready"
    ) as there:
        served, seconds, click_ms, leaked = asyncio.run(
            a_class(*there, ours[2], options.learners, True)
        )
    figures = {
        "served": served,
        "all_served_s": round(seconds, 1),
        "stock_served": stock[0],
        "stock_all_served_s": round(stock[1], 1),
        "speedup": round(stock[1] / seconds, 1),
        "click_ms_p95": round(click_ms, 1),
        "leaked_kernels": leaked,
        "stock_leaked_kernels": stock[3],
        "first_card_s": round(ours[0], 2),
        "first_card_ratio": round(ours[0] / button[0], 2),
        "kernel_mb": ours[1],
        "memory_ratio": round(ours[1] / button[1], 2),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
