"""Without a token, any site could point its own name at this server and use it from its pages."""

from __future__ import annotations

import ipaddress
import socket
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RequestHandler

from cardlib.message import Message
from cardlib.publish.launch import is_loopback
from cardlib.text import LANGUAGES, Voice


def _bare(name: str) -> str:
    """Of a name that may have been copied from the address bar."""
    return (urlsplit(name if "//" in name else f"//{name}").hostname or "").rstrip(".")


class ForeignHost(Matcher):
    """Matches a request to a name that is not this server's."""

    def __init__(self, host: str, allowed: Sequence[str]) -> None:
        computer = socket.gethostname().lower()
        short = computer.partition(".")[0]
        own = {"localhost", host.lower(), computer, short, f"{short}.local"}
        self._names = own | set(map(_bare, allowed))
        self._on_network = not is_loopback(host)

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return None if self._is_own(request.host_name.strip("[]").rstrip(".")) else {}

    def _is_own(self, name: str) -> bool:
        if name in self._names:
            return True
        try:
            # No site can borrow a number, and a router or a container may put its own in front.
            return ipaddress.ip_address(name).is_loopback or self._on_network
        except ValueError:
            return False


class ForeignHostHandler(RequestHandler):
    def prepare(self) -> None:
        refusal = Message("cli.foreign_host", name=self.request.host_name)
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("\n\n".join(Voice(language)(refusal) for language in LANGUAGES))
