"""A class's server, and somebody who talks to it as its pages do."""

import json
import re
import secrets
import sqlite3
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from places import RELEASED
from servers import Server

VOTE = {"poll": "poll", "id": "vote", "options": 3, "papers": {"en": "<p>Which?</p>"}, "open": True}


def class_server(folder, *more, port=0):
    arguments = ["serve", "--results", str(folder / "7b"), "--token", "door", *more]
    return Server(arguments, folder, port=port)


def teachers_link(server):
    return re.search(r"http\S+key=\S+", server.wait_for("Ready"))[0]


def hand_in_file(name, rights, task="topic-follow", work=None):
    work = work or secrets.token_hex(8)
    answers = [[f"{work}{n:02}", "follow", right] for n, right in enumerate(rights)]
    done = {"id": work, "name": name, "answers": answers, "deals": []}
    body = {"format": "cardlib-result", "version": 1, "task": task, "work": done, "entries": {}}
    return json.dumps(body).encode()


class Client:
    def __init__(self, url):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.proof = None  # as the teacher's page keeps it

    def ask(self, path, content=None, headers=None):
        """The status, and the reply as JSON or text."""
        data = content if isinstance(content, bytes | None) else json.dumps(content).encode()
        headers = {"X-Cardlib": "1"} if headers is None else headers
        if self.proof and path.startswith("class/teacher"):
            path += f"{'&' if '?' in path else '?'}proof={self.proof}"
        try:
            reply = self.opener.open(Request(f"{self.url}/{path}", data, headers), timeout=30)
        except HTTPError as refusal:
            reply = refusal
        if "key=" in path and reply.status == 200:
            self.proof = reply.url.partition("proof=")[2]
        with reply:
            text = reply.read().decode("utf-8-sig")
        return reply.status, json.loads(text) if "json" in reply.headers["Content-Type"] else text

    def join(self, **fields):
        assert self.ask("class/join?token=door", fields)[0] == 200
        self.me = self.ask("class/sync")[1]
        return self

    def sync(self, answers=(), progress=None, **more):
        content = {"owner": self.me["owner"], "answers": answers, "progress": progress or {}}
        return self.ask("class/sync", content | more)


def released_class(folder):
    with closing(sqlite3.connect(folder / "class.sqlite")) as database:
        database.executescript((RELEASED / "9af0c88/class.sql").read_text(encoding="utf-8"))
    return folder
