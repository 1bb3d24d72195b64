"""Voila's request handlers, changed for a classroom."""

from __future__ import annotations

import gzip
import json
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl
from weakref import WeakKeyDictionary

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import HTTPError, RequestHandler, authenticated
from voila.tornado.handler import TornadoVoilaHandler

from cardlib.publish.navigation import page_words
from cardlib.publish.served.assets import asset_files
from cardlib.publish.served.room import Visit
from cardlib.publish.served.school.pupils import join_address
from cardlib.publish.served.visitors import OwnKernelOnly, visitor_of
from cardlib.publish.served.window import is_trouble, print_trouble
from cardlib.text import LANGUAGES

WARMING, KERNEL = "X-Cardlib-Warming", "X-Cardlib-Kernel"  # between the server and itself
_visit: ContextVar[Visit] = ContextVar("visit")
LESSON: ContextVar[str] = ContextVar("lesson")  # whose page is being made
_lessons: WeakKeyDictionary[object, str] = WeakKeyDictionary()  # of each kernel


class Kernels(AsyncMappingKernelManager):
    """Tells a visit which kernel Voila has started for it."""

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernel_id: str = await super().start_kernel(**options)
        _visit.get().kernel_id = kernel_id
        _lessons[self.get_kernel(kernel_id)] = LESSON.get()
        return kernel_id


def show_notice(handler: Any, status: int, notice: str, **more: object) -> None:
    """A page with no kernel behind it, in every language."""
    template = handler.settings["voila_jinja2_env"].get_template("notice.html")
    words = {language: page_words(language) for language in LANGUAGES}
    handler.set_status(status)
    handler.finish(template.render(base_url=handler.base_url, notice=notice, words=words, **more))


class LessonHandler(TornadoVoilaHandler):  # type: ignore[misc]
    _left = False

    @authenticated
    async def get(self, path: str) -> None:
        LESSON.set(path)
        if self.request.headers.get(WARMING) == self.settings["warming_secret"]:
            return await self._warm(path)
        if joining := join_address(self, path):
            return self.redirect(joining)  # type: ignore[no-any-return]
        room = self.settings["room"]
        visit = room.enter(visitor_of(self))
        if visit is None:
            self.set_header("Retry-After", "15")
            return show_notice(self, 503, "full")
        # Reading the token sets its cookie; without that a closing tab cannot end its kernel.
        self.xsrf_token  # noqa: B018
        try:
            await self._send_page(path, visit)
        finally:
            room.settle(visit, still_there=not self._left)

    async def _send_page(self, path: str, visit: Visit) -> None:
        if page := await self.settings["room"].take_warm(path):
            visit.kernel_id = page.kernel_id
            self.set_header("Cache-Control", "no-store")
            self.write(page.html)
            return
        _visit.set(visit)
        async for html in self.get_generator(path=path):
            self.write(html)
            if "</header>" in html or 'class="cl-board' in html:  # something to look at
                self.flush()

    async def _warm(self, path: str) -> None:
        _visit.set(visit := Visit("the warm pool"))
        async for html in self.get_generator(path=path):
            self.write(html)
        self.set_header(KERNEL, visit.kernel_id)

    def on_connection_close(self) -> None:
        self._left = True

    def write_error(self, status_code: int, **_: Any) -> None:
        """Voila's page would quote the cause, which can hold paths and parts of a notebook."""
        show_notice(self, status_code, "missing" if status_code in (403, 404) else "broken")


class JoinHandler(JupyterHandler):
    """Where a visitor without the token lands. With it, they go on to the page that they wanted."""

    @allow_unauthenticated
    def get(self) -> None:
        path, _, query = self.get_argument("next", "").partition("?")
        if not path.startswith(f"{self.base_url}voila/render/"):
            path = self.base_url
        kept = [(name, value) for name, value in parse_qsl(query) if name != "token"]
        show_notice(self, 403, "join", wanted=path, kept=kept)


class KitHandler(RequestHandler):
    """The boards' scripts and styles. Their folder's name changes whenever they do."""

    def get(self, name: str) -> None:
        if name not in asset_files():
            raise HTTPError(404)
        self.set_header("Content-Type", "text/css" if name.endswith(".css") else "text/javascript")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.write(asset_files()[name])


class QuietSocket(OwnKernelOnly, KernelWebsocketHandler):  # type: ignore[misc]
    """Tracebacks go to the server's window, and neither they nor any code to the visitor.

    Voila's own socket takes every binary message for one of the newer protocol. On the boards'
    line, an `Image` widget would then keep the server busy until its memory ran out.
    """

    def write_message(self, message: Any, binary: bool = False) -> Any:
        if self.selected_subprotocol:
            header, _, _, packed, *_ = deserialize_msg_from_ws_v1(message)[1]
            kind = json.loads(header)["msg_type"]
            content = json.loads(packed) if kind in ("stream", "error") else {}
        elif isinstance(message, str):
            parsed = json.loads(message)
            kind, content = parsed["header"]["msg_type"], parsed["content"]
        else:  # the older protocol is binary only for widgets' buffers
            kind, content = "", {}
        if is_trouble(kind, content):
            return print_trouble(_lessons[self.connection.kernel_manager], content)
        return None if kind == "execute_input" else super().write_message(message, binary)


@lru_cache(maxsize=400)
def _zipped(path: str, _modified: object) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 6)


def compressing(static_handler: type) -> type:
    """The same handler, but each script is compressed, once: it shrinks to under a third."""

    class Compressing(static_handler):  # type: ignore[misc]
        def _zipped(self) -> bytes | None:
            wanted = "gzip" in self.request.headers.get("Accept-Encoding", "")
            if wanted and self.absolute_path.endswith((".js", ".css")):
                return _zipped(self.absolute_path, self.get_modified_time())
            return None

        def set_extra_headers(self, path: str) -> None:
            self.set_header("Vary", "Accept-Encoding")
            if self._zipped():
                self.set_header("Content-Encoding", "gzip")

        def get_content_size(self) -> int:
            return len(zipped) if (zipped := self._zipped()) else int(super().get_content_size())

        async def get(self, path: str, include_body: bool = True) -> None:
            # Tornado also calls `get_content` on the class, so only this request's is replaced.
            plain = self.get_content  # type: ignore[has-type]
            self.get_content = lambda at, start, end: (
                zipped[start:end] if (zipped := self._zipped()) else plain(at, start, end)
            )
            await super().get(path, include_body)

    return Compressing
