"""A class answers and votes at once, and its server is killed and restarted midway.

The pupils are scripts that talk to the class's routes as a tablet's page does. The teacher's page
is open in Chromium, and an answer is visible once its cell there has counted it.
"""

import json
import random
import re
import secrets
import shutil
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
from playwright.sync_api import sync_playwright

from cardlib.publish.served.school.store import Store
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.tutor.course import TOPICS
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.syllabus import syllabus_of
from report import arguments, report

ANSWER_S, RESEND_S = 1, 1.5  # far busier than a real class; as the page resends
LARGE_CLASS, ANSWERS_EACH = 300, 200
VOTE = {
    "poll": "poll",
    "id": "vote",
    "options": 4,
    "papers": {"en": "<p></p>" * 1000},
    "open": True,
}
# Notes when each pupil's count of answers was first on the page.
WATCH = """() => {
  window.seen = {};
  new MutationObserver(() => {
    for (const { cells } of document.querySelectorAll("#grid tbody tr")) {
      const times = (seen[cells[0].textContent] ??= []);
      while (times.length < Number(cells[1]?.textContent.split("/")[1])) times.push(Date.now());
    }
  }).observe(document.getElementById("grid"), { childList: true });
}"""


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.folder = f"http://127.0.0.1:{self.port}", folder

    def start(self):
        log = self.folder / "log"
        options = [f"--results={self.folder}", f"--port={self.port}", "--no-browser"]
        with log.open("w") as sink:
            command = [sys.executable, "-m", "cardlib", "serve", *options]
            self.process = subprocess.Popen(command, stdout=sink, stderr=sink)
        while "Ready" not in (said := log.read_text()):
            assert self.process.poll() is None, said
            time.sleep(0.1)
        return re.search(r"http\S+key=\S+", said)[0]

    def kill(self):
        server = psutil.Process(self.process.pid)
        for each in (server, *server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()


class Caller:
    def __init__(self, url):
        self.url, self.opener = url, build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(self, path, content=None):
        """None if no answer comes."""
        body = content and json.dumps(content).encode()
        request = Request(f"{self.url}/class/{path}", body, {"X-Cardlib": "1"})
        with suppress(OSError, HTTPException), self.opener.open(request, timeout=8) as reply:
            return json.load(reply)
        return None


class Pupil(Caller):
    def __init__(self, url, number):
        super().__init__(url)
        self.name, self.rng = f"Pupil {number}", random.Random(number)
        self.ask("join", {"name": self.name})
        self.owner = self.ask("sync")["owner"]
        self.given, self.acknowledged, self.resent = [], set(), 0
        self.vote = self.choice = None  # the open one, and what the server has confirmed

    def work(self, answers):
        for _ in range(answers):
            time.sleep(self.rng.uniform(0, 2 * ANSWER_S))
            answer = [secrets.token_hex(8), "follow", self.rng.random() < 0.7, True]
            self.given.append((answer, time.time()))
            self.sync()
            if self.rng.random() < 0.1:  # as if the acknowledgement had been lost
                self.sync(answer)
        while len(self.acknowledged) < answers or self.choice is None:
            time.sleep(RESEND_S)
            self.sync()

    def sync(self, *again):
        waiting = [answer for answer, _ in self.given if answer[0] not in self.acknowledged]
        self.resent += len(again) + len(waiting[1:])
        progress = {"skill/follow": str(len(self.given) % 5)}
        # Some vote before the kill and some after it, and each then stays with that vote.
        voting = self.vote and self.choice is None and self.rng.random() < 0.15
        content = {"owner": self.owner, "answers": [*waiting, *again], "progress": progress}
        vote = [self.vote, self.rng.randrange(4)] if voting else None
        if reply := self.ask("sync", {**content, "vote": vote, "paper": self.vote}):
            assert "answers" not in reply["refused"]
            self.acknowledged |= {answer[0] for answer in waiting}
            if reply["vote"]:
                self.vote = reply["vote"]["id"]
                self.choice = reply["vote"]["choice"] if self.choice is None else self.choice


def a_lesson(page, folder, size, answers):
    server = Server(folder)
    link = server.start()
    try:
        page.goto(link)
        page.evaluate(WATCH)
        projector = Caller(server.url)
        with projector.opener.open(link) as opened:
            order = f"teacher/order?{opened.url.partition('?')[2]}"
        pupils = [Pupil(server.url, number) for number in range(size)]
        threads = [threading.Thread(target=p.work, args=(answers,), daemon=True) for p in pupils]
        for thread in threads:
            thread.start()
        began, down = time.time(), None
        while any(thread.is_alive() for thread in threads):
            projector.ask(order, VOTE)
            time.sleep(0.7)
            if not down and time.time() - began > answers * ANSWER_S / 3:
                killed = time.time()
                server.kill()
                server.start()
                down = (killed, time.time())
        time.sleep(3)
        spread = projector.ask(order, {**VOTE, "open": False})["tally"][2]
    finally:
        server.kill()
    return pupils, page.evaluate("seen"), spread, down


def large_grid_ms(page, folder):
    """The first opening after a start, until the last row is laid out."""
    store, rng = Store(folder), random.Random(0)
    with closing(store.db), store.db:
        for number in range(LARGE_CLASS):
            pupil = store.add(f"Pupil {number}").id
            for n in range(ANSWERS_EACH):
                answer = Answered(f"{n:08}", rng.choice(list(TOPICS)), rng.random() < 0.7)
                store.add_answer(pupil, answer)
            beliefs = syllabus_of("schafkopf").beliefs
            progress = Progress().put({f"belief/{b.name}": rng.randint(-3, 8) for b in beliefs})
            store.put(pupil, progress, progress.entries)
    server = Server(folder)
    link = server.start()
    try:
        start = time.perf_counter()
        page.goto(link)
        assert page.locator("#grid tbody tr").nth(LARGE_CLASS - 1).bounding_box()
        return 1000 * (time.perf_counter() - start)
    finally:
        server.kill()


def main() -> None:
    options = arguments(__doc__, pupils=30, answers=30)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        pupils, seen, spread, (killed, back) = a_lesson(
            page, folder, options.pupils, options.answers
        )
        with closing(sqlite3.connect(folder / "class.sqlite")) as file:
            stored = [answer for (answer,) in file.execute("SELECT id FROM answers")]
        grid_ms = large_grid_ms(page, folder / "large")
    acknowledged = {answer for pupil in pupils for answer in pupil.acknowledged}
    cast = [sum(pupil.choice == option for pupil in pupils) for option in range(len(spread))]
    surplus = [counted - votes for counted, votes in zip(spread, cast, strict=True)]
    surplus += [len(seen[pupil.name]) - len(pupil.acknowledged) for pupil in pupils]
    pairs = [
        (given, shown / 1000)
        for pupil in pupils
        for (_, given), shown in zip(pupil.given, seen[pupil.name], strict=False)
    ]
    # No page can show anything while there is no server, so those answers are timed apart.
    usual = [shown - given for given, shown in pairs if shown < killed or given > back]
    held_up = [shown - back for given, shown in pairs if shown >= killed and given <= back]
    figures = {
        "pupils": len(pupils),
        "answers": len(acknowledged),
        "resent": sum(pupil.resent for pupil in pupils),
        "votes": sum(spread),
        "lost": max(len(acknowledged - set(stored)), -sum(n for n in surplus if n < 0)),
        "doubled": max(len(stored) - len(set(stored)), sum(n for n in surplus if n > 0)),
        "visible_ms_p95": round(1000 * statistics.quantiles(usual, n=20)[-1]),
        "down_s": round(back - killed, 1),
        "held_up": len(held_up),
        "held_up_after_restart_ms_max": round(1000 * max(held_up)),
        "grid_300_ms": round(grid_ms),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
