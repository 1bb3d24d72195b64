"""The host of a lesson that runs in a kernel."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import cast
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import ipywidgets

from cardlib.boards.host import Control, Host, Shown
from cardlib.boards.jupyter.pictures import send_pictures
from cardlib.boards.jupyter.widget import BoardWidget, Dashboard
from cardlib.boards.session import Board, Reply
from cardlib.text import folder_language

# `cardlib serve` tells its kernels how a class reaches it.
ORIGIN, TOKEN, IN_CLASS = "CARDLIB_ORIGIN", "CARDLIB_TOKEN", "CARDLIB_IN_CLASS"


class JupyterHost(Host):
    def __init__(self) -> None:
        super().__init__(folder_language(Path.cwd()))  # a kernel starts in its notebook's folder
        self.in_class = bool(os.environ.get(IN_CLASS))
        self.id = uuid4().hex
        self.widgets: dict[Board, BoardWidget] = {}
        send_pictures()

    def deliver(self, replies: Iterable[Reply]) -> None:
        heard = [(self.widgets[board], message) for board, message in replies]
        for widget, message in heard:
            widget.hear(message)
        for widget, _ in heard:  # last, so that a slow observer delays no reply
            widget.publish()

    def show(self, board: Board) -> BoardWidget:
        widget = self.widgets[board] = BoardWidget(board, self)
        return widget

    def is_control(self, given: object) -> bool:
        return isinstance(given, ipywidgets.Widget) and given.has_trait("value")

    def follow(self, cell: Callable[..., Shown], controls: Mapping[str, Control]) -> Dashboard:
        """One lasting board, which shows what `cell` makes of the controls' values."""

        def made() -> BoardWidget:
            return cast(BoardWidget, Host.follow(self, cell, controls))

        def change() -> list[Reply]:
            new = made()
            new.close()
            return lasting.source.show(new.source.activity)

        lasting = made()
        for control in controls.values():
            control.observe(lambda _: lasting.handle(lasting.source.attempt, change), "value")
        return Dashboard(lasting, controls.values())

    def address_for_others(self, address: str) -> str:
        """Only a served page has one. The teacher's own browser may know it as localhost."""
        page = urlsplit(address)
        if "/voila/render/" not in page.path:
            return ""
        origin = f"{page.scheme}://{page.netloc}"
        if page.hostname in ("localhost", "127.0.0.1", "::1"):
            origin = os.environ.get(ORIGIN, origin)
        token = os.environ.get(TOKEN)
        return origin + page.path + (f"?{urlencode({'token': token})}" if token else "")
