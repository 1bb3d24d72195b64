"""What every route of a class shares: who is asking, the limits, and how a refusal is worded."""

from __future__ import annotations

import json
import sqlite3
import time
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from tornado.web import HTTPError, RequestHandler

from cardlib.game.files import MOST_BYTES, Json
from cardlib.message import BadInput, Message
from cardlib.publish.served.school.group import Group
from cardlib.publish.served.school.store import Pupil
from cardlib.text import LANGUAGES, Voice

WEB = Path(__file__).parent / "web"
OWN_SCRIPT = "X-Cardlib"  # a header that no other site can make a browser send here
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"


class Refusal(HTTPError):
    def __init__(self, status: int, key: str, **arguments: object) -> None:
        super().__init__(status)
        self.said = Message(f"class.{key}", **arguments)


class Limit:
    """So many for each sender, in each span of time."""

    def __init__(self, most: int, seconds: int) -> None:
        self._most, self._seconds = most, seconds
        self._used: Counter[object] = Counter()
        self._since = 0.0

    def check(self, sender: object) -> None:
        if time.monotonic() - self._since > self._seconds:
            self._used, self._since = Counter(), time.monotonic()
        if self._used[sender] >= self._most:
            raise Refusal(429, "too_often", most=self._most, seconds=self._seconds)

    def use(self, sender: object) -> None:
        self.check(sender)
        self._used[sender] += 1


def pupil_of(handler: RequestHandler) -> Pupil | None:
    """Cookies carry the class's id, since a tablet may serve several classes at one address."""
    group: Group = handler.settings["group"]
    return group.store.with_secret(handler.get_cookie(f"cardlib-pupil-{group.id}") or "")


@cache
def templates() -> Environment:
    loader = FileSystemLoader(WEB)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)


class ClassHandler(RequestHandler):
    most_bytes = MOST_BYTES

    @property
    def group(self) -> Group:
        group: Group = self.settings["group"]
        return group

    @property
    def base(self) -> str:
        return str(self.settings["base_url"])

    @property
    def say(self) -> Voice:
        language = self.get_query_argument("language", "")
        return Voice(language if language in LANGUAGES else self.settings["class_language"])

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def check_xsrf_cookie(self) -> None:
        """`guard` does this job."""

    def prepare(self) -> Any:
        self.guard()

    def guard(self) -> None:
        request = self.request
        if request.method == "GET":
            return
        origin = urlsplit(request.headers.get("Origin", f"//{request.host}")).netloc
        if OWN_SCRIPT not in request.headers or origin != request.host:
            raise Refusal(403, "other_site")
        if len(request.body) > self.most_bytes:
            raise Refusal(413, "too_big")

    def message(self) -> Json:
        try:
            return json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise Refusal(400, "unreadable") from None

    def remember(self, role: str, secret: str, days: int | None) -> None:
        name = f"cardlib-{role}-{self.group.id}"
        self.set_cookie(
            name, secret, path=self.base, expires_days=days, httponly=True, samesite="Lax"
        )

    def context(self) -> dict[str, Any]:
        say = self.say

        def word(key: str, **arguments: object) -> str:
            return say(Message(key if "." in key else f"class.{key}", **arguments))

        others = {each: Voice(each)(Message("page.language")) for each in LANGUAGES}
        del others[say.language]
        return {"base": self.base, "say": say, "word": word, "others": others}

    def page(self, name: str, /, **values: object) -> None:
        self.finish(templates().get_template(name).render(**self.context(), **values))

    def log_exception(self, typ: Any, value: Any, tb: Any) -> None:
        if not isinstance(value, BadInput):
            super().log_exception(typ, value, tb)

    def send_error(self, status_code: int = 500, **details: Any) -> None:
        bad = isinstance(details.get("exc_info", (None, None))[1], BadInput)
        super().send_error(400 if bad else status_code, **details)

    def write_error(self, status_code: int, **details: Any) -> None:
        match details.get("exc_info", (None, None))[1]:
            case Refusal(said=said) | BadInput(reason=said):
                text = self.say(said)
            case sqlite3.Error() as error:
                text = self.say(Message("class.not_saved", why=str(error)))
            case _:
                text = self.say(Message("class.unreadable"))
        if OWN_SCRIPT in self.request.headers:
            self.finish({"refusal": text})
        else:
            self.page("refusal.html", text=text)
