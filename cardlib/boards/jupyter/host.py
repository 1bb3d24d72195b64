"""The host of a lesson that runs in a kernel."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import ipywidgets

from cardlib.boards.board import Board
from cardlib.boards.dashboard import DashboardBoard
from cardlib.boards.host import Host
from cardlib.boards.jupyter.pictures import send_pictures
from cardlib.boards.jupyter.shared_assets import SERVED
from cardlib.boards.jupyter.widget import BoardWidget, Dashboard, PickerWidget
from cardlib.boards.picker import PickerBoard
from cardlib.boards.session import Reply
from cardlib.text import folder_language

# `cardlib serve` tells its kernels how a class reaches it.
ORIGIN, TOKEN, IN_CLASS = "CARDLIB_ORIGIN", "CARDLIB_TOKEN", "CARDLIB_IN_CLASS"


class JupyterHost(Host):
    def __init__(self) -> None:
        super().__init__(folder_language(Path.cwd()))  # a kernel starts in its notebook's folder
        self.in_class = bool(os.environ.get(IN_CLASS))
        self.shows_widgets = SERVED not in os.environ  # they would cost a served page 3 MB
        self.id = uuid4().hex
        self.widgets: dict[Board, BoardWidget] = {}
        send_pictures()

    def deliver(self, replies: Iterable[Reply]) -> None:
        heard = [(self.widgets[board], message) for board, message in replies]
        for widget, message in heard:
            widget.hear(message)
        for widget, _ in heard:  # last, so that a slow observer delays no reply
            widget.publish()

    def show(self, board: Board) -> BoardWidget | Dashboard:
        kind = PickerWidget if isinstance(board, PickerBoard) else BoardWidget
        widget = self.widgets[board] = kind(board, self)
        return Dashboard(widget, board) if isinstance(board, DashboardBoard) else widget

    def remove(self, board: Board) -> None:
        if widget := self.widgets.get(board):
            widget.close()

    def is_control(self, given: object) -> bool:
        return isinstance(given, ipywidgets.Widget) and given.has_trait("value")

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
