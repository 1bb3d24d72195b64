"""A class arrives at once at `cardlib serve` and at stock Voila; and what one learner costs.

Cold starts are compared with cold starts, and our warm pool with Voila's own.
"""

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

from cardlib.teaching.tutor.course import NOTEBOOKS
from report import arguments, memory_mb, report

LESSON = "en/03-follow-suit.ipynb"
ONE_BUTTON = "import ipywidgets\nipywidgets.Button(description='EO')"
STOCK = [sys.executable, "-m", "voila", "--Voila.ip=127.0.0.1"]
OURS = [sys.executable, "-m", "cardlib", "serve"]
PATIENCE_S = 120
LONG_LESSON = "en/08-tactics.ipynb"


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
    """Voila's are children of the server. Ours are forked by a child, which is none itself."""
    found = []
    for child in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # it may have ended just now
            is_helper = child.ppid() == server.pid and "multiprocessing" in str(child.cmdline())
            if child.status() != psutil.STATUS_ZOMBIE and not is_helper:
                found.append(child)
    return found


def until_quiet(server):
    """A pool is warm once the server and its kernels have stopped working."""
    used = -1
    while (
        now := sum(sum(each.cpu_times()[:2]) for each in (server, *kernels(server)))
    ) - used > 0.3:
        used = now
        time.sleep(3)


def one_learner(browser, url, server, path, seen, usable, runs):
    """A new visitor's seconds until they see and can use a card, kernel memory, and assets."""
    first, live, memory, assets = [], [], [], set()
    for _ in range(runs):
        before = kernels(server)
        context = browser.new_context()
        page = context.new_page()
        # As on a school network that refuses at once; the stock template asks a CDN.
        page.route(lambda address: not address.startswith((url, "blob:")), lambda r: r.abort())
        page.on("response", lambda response: assets.add(response.url.removeprefix(url)))
        time.sleep(3)  # until the browser has opened its window
        start = time.perf_counter()
        page.goto(f"{url}/voila/render/{path}", wait_until="commit")
        for selector, seconds in ((seen, first), (usable, live)):
            page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
            seconds.append(time.perf_counter() - start)
        (own,) = (kernel for kernel in kernels(server) if kernel not in before)
        memory.append(memory_mb(own.pid))
        page.goto("about:blank")
        context.close()
        time.sleep(1.5)
    static = {
        a for a in assets if a.startswith("/voila/") and not re.search("/render/|/shutdown/", a)
    }
    return *map(statistics.median, (first, live, memory)), sorted(static)


class Learner:
    """Does what a browser does: the page, its assets, the websocket, then clicks."""

    def __init__(self, url, assets):
        self.url, self.assets = url, assets
        self.http = AsyncHTTPClient(force_instance=True, max_clients=6)

    def fetch(self, path, **options):
        patience = {"request_timeout": PATIENCE_S, "connect_timeout": PATIENCE_S}
        return self.http.fetch(self.url + path, **patience, **options)

    async def arrive(self):
        await self.open(LESSON)
        if "voila.js" in self.html:  # the widget libraries first fetch every widget's state
            await self.states()
        self.tell({"stored": {}, "whole": True})
        await self.reply("custom")
        self.turn = 0
        return "cl-feedback cl-wrong" in await self.click("choose:EO")

    async def open(self, lesson):
        page = await self.fetch(f"/voila/render/{lesson}")
        self.html = html = page.body.decode()
        cookies = [cookie.split(";")[0] for cookie in page.headers.get_list("Set-Cookie")]
        own = {"Cookie": "; ".join(cookies)}
        self.cookies = dict(cookie.split("=", 1) for cookie in cookies)
        self.kernel = re.search(r'"kernelId": "(.+?)"', html)[1]
        self.board = re.search(r'(?:"model_id": |data-model=)"(\w+)"', html)[1]
        # Unpacking is the learner's own device's work, not the teacher's laptop's.
        zipped = {"decompress_response": False, "headers": {"Accept-Encoding": "gzip"}}
        await asyncio.gather(*(self.fetch(asset, **zipped) for asset in self.assets))
        address = f"{self.url.replace('http', 'ws')}/api/kernels/{self.kernel}/channels"
        self.socket = await websocket_connect(
            HTTPRequest(
                address, headers=own, request_timeout=PATIENCE_S, connect_timeout=PATIENCE_S
            )
        )

    async def states(self):
        states = {"comm_id": "states", "data": {}, "target_name": "jupyter.widget.control"}
        self.send("comm_open", states, version="1.0.0")
        self.send("comm_msg", {"comm_id": "states", "data": {"method": "request_states"}})
        return await self.reply("update_states")

    def tell(self, content):
        data = {"method": "custom", "content": content}
        self.send("comm_msg", {"comm_id": self.board, "data": data})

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
        self.tell({"action": action, "turn": self.turn})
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


async def state_kb(url):
    """Under stock Voila, as in JupyterLab, the state includes the scripts, styles and art."""
    learner = Learner(url, [])
    await learner.open(LONG_LESSON)
    size = len(json.dumps(await learner.states(), ensure_ascii=False).encode())
    await learner.leave()
    return round(size / 1000)


def main() -> None:
    options = arguments(__doc__, learners=30, runs=5)
    size, card, live = options.learners, "[data-card]", ".cl-board[data-live]"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        cell = nbformat.v4.new_code_cell(ONE_BUTTON)
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), Path(folder, "button.ipynb"))
        with serving([*STOCK, folder], "is running at") as there:
            shown = "button.jupyter-button"
            button_s, _, button_mb, _ = one_learner(
                browser, *there, "button.ipynb", shown, shown, options.runs
            )
        with serving([*STOCK, str(NOTEBOOKS)], "is running at") as there:
            *_, stock_assets = one_learner(browser, *there, LESSON, card, live, 1)
        with serving(OURS, "Ready") as there:
            first_s, live_s, our_mb, assets = one_learner(
                browser, *there, LESSON, card, live, options.runs
            )
    with serving([*STOCK, str(NOTEBOOKS)], "is running at") as there:
        stock_served, stock_cold_s, _, stock_leaked = asyncio.run(
            a_class(*there, stock_assets, size, False)
        )
        state = asyncio.run(state_kb(there[0]))
    with serving(OURS, "Ready") as there:
        cold_served, cold_s, _, cold_leaked = asyncio.run(a_class(*there, assets, size, False))
    pools = json.dumps({LESSON: {"pool_size": size}, "default": {"pool_size": 0}})
    pool = ["--preheat_kernel=True", f"--VoilaKernelManager.kernel_pools_config={pools}"]
    with serving([*STOCK, str(NOTEBOOKS), *pool], "is running at") as there:
        until_quiet(there[1])
        stock_warm_served, stock_warm_s, *_ = asyncio.run(
            a_class(*there, stock_assets, size, False)
        )
    with serving([*OURS, f"--class-size={size}", f"--lesson={LESSON}"], "Ready") as there:
        served, warm_s, click_ms, leaked = asyncio.run(a_class(*there, assets, size, True))
    figures = {
        "served": served,
        "all_served_s": round(warm_s, 1),
        "stock_warm_served": stock_warm_served,
        "stock_warm_all_served_s": round(stock_warm_s, 1),
        "warm_speedup": round(stock_warm_s / warm_s, 1),
        "cold_served": cold_served,
        "cold_all_served_s": round(cold_s, 1),
        "stock_served": stock_served,
        "stock_all_served_s": round(stock_cold_s, 1),
        "cold_speedup": round(stock_cold_s / cold_s, 1),
        "speedup": round(stock_cold_s / warm_s, 1),  # preheated against cold: not like with like
        "click_ms_p95": round(click_ms, 1),
        "leaked_kernels": leaked + cold_leaked,
        "stock_leaked_kernels": stock_leaked,
        "first_card_s": round(first_s, 2),
        "live_s": round(live_s, 2),
        "button_s": round(button_s, 2),
        "first_card_ratio": round(first_s / button_s, 2),
        "live_ratio": round(live_s / button_s, 2),
        "state_kb": state,
        "kernel_mb": our_mb,
        "memory_ratio": round(our_mb / button_mb, 2),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
