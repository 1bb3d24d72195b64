"""In the browser: runs a notebook's cells, and carries messages to and from its boards."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from markupsafe import Markup

from cardlib.boards.board import Board
from cardlib.boards.host import HOST, Host
from cardlib.boards.render.frame import first_picture
from cardlib.boards.render.markup import tag
from cardlib.boards.session import Reply
from cardlib.message import BadInput, Message
from cardlib.publish.live import stand_ins
from cardlib.publish.live.start import NotFetched
from cardlib.publish.plain import linked_to_pages, plain_runner
from cardlib.teaching.table.play import Play
from cardlib.teaching.tutor.progress import Progress
from cardlib.text import folder_language


class LiveHost(Host):
    def __init__(self, language: str, lessons: Iterable[str]) -> None:
        super().__init__(language)
        self._lessons = set(lessons)

    def lessons(self) -> set[str]:
        return self._lessons

    def address_for_others(self, address: str) -> str:
        return urlsplit(address)._replace(query="", fragment="").geturl()


def _boards_in(value: object) -> Iterator[Board]:
    if isinstance(value, stand_ins.Control):
        raise BadInput(Message("live.loose_control"))
    if isinstance(value, Board):
        yield value
    for child in value.children if isinstance(value, stand_ins.Box) else ():
        yield from _boards_in(child)


def _fingerprint(board: Board) -> int:
    return crc32(board.frame["html"].encode())


def _for_the_site(message: dict[str, Any]) -> dict[str, Any]:
    if frame := message.get("frame"):
        return message | {"frame": frame | {"html": linked_to_pages(frame["html"])}}
    return message


class Page:
    """It runs one cell at a time, so that the first board need not wait for the last."""

    def __init__(self, described: str) -> None:
        """JSON: the notebook's `folder`, `cells` and `modules`, the `lessons` beside it, and
        the page's `pictures`."""
        page = json.loads(described)
        self.folder = Path.home() / page["folder"]
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, source in page["modules"].items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(source, encoding="utf-8")
        self.host = LiveHost(folder_language(self.folder), page.get("lessons", ()))
        self.waiting: list[tuple[str, str]] = list(page["cells"].items())
        self.waiting.sort(key=lambda cell: int(cell[0]))
        self.pictures: dict[str, int] = page.get("pictures", {})
        self.names: dict[Board, str] = {}
        self.shown: dict[str, list[Board]] = {}  # by the cell's number
        self.failures: dict[str, str] = {}
        self._displayed: list[object] = []
        self._runner = plain_runner(display=self._display)

    def _display(self, *values: object, **_: object) -> None:
        self._displayed.extend(values)

    def _enter(self) -> None:
        """Another tab's page may have had this Python in between."""
        os.chdir(self.folder)
        HOST.set(self.host)
        stand_ins.stand_in(self._display)

    def _run(self, number: str, source: str) -> list[Board]:
        """The cell's new boards. They start without progress, as their pictures did."""
        held = [(board.session, board.session.progress) for board in self.names]
        for session, _ in held:
            session.progress = Progress()
        self._displayed.clear()
        try:
            with redirect_stdout(io.StringIO()):
                self._display(*self._runner(source))
            self.shown[number] = [board for each in self._displayed for board in _boards_in(each)]
        except NotFetched:
            raise
        except Exception as error:
            self.failures[number] = f"{type(error).__name__}: {error}"
        for session, progress in held:
            session.progress = progress
        known = len(self.names)
        for place, board in enumerate(self.shown.get(number, ())):
            self.names.setdefault(board, f"{number}-{place}")
        return list(self.names)[known:]

    def _next_cell(self) -> list[Reply]:
        replies = []
        for board in self._run(*self.waiting.pop(0)):
            if _fingerprint(board) != self.pictures[self.names[board]]:
                board.next_turn()  # so that no click on the old cards counts
                replies.append(board.catch_up())
            if board.session.progress.entries:
                replies += board.session.take_in(board, {})  # moves renamed entries
                replies += board.refresh()
            replies.append(Reply(board, {"made": True}))
        if not self.waiting:  # a cell may have changed an earlier board
            replies += [board.catch_up() for board in self.names if board.turn]
        return replies

    def describe(self) -> str:
        """For the export, as JSON: each cell's first pictures, or why it fails."""
        self._enter()
        for cell in self.waiting:
            self._run(*cell)
        outputs = {number: list(map(self._output, boards)) for number, boards in self.shown.items()}
        pictures = {name: _fingerprint(board) for board, name in self.names.items()}
        return json.dumps({"outputs": outputs, "pictures": pictures, "failures": self.failures})

    def _output(self, board: Board) -> Markup:
        session = next(name for each, name in self.names.items() if each.session is board.session)
        dealt_anew = isinstance(board.activity, Play) and board.forms
        picture = first_picture(board.frame, session, self.names[board])
        return tag("div.output.dealing" if dealt_anew else "div.output", picture)

    def advance(self) -> str | None:
        """Runs the next cell, if one is left. JSON: pairs of a board's name and a message."""
        self._enter()
        return self._addressed(self._next_cell()) if self.waiting else None

    def receive(self, sent: str) -> str:
        """JSON: such a pair in, and such pairs out."""
        name, message = json.loads(sent)
        self._enter()
        replies = []
        while name not in self.names.values():
            replies += self._next_cell()
        board = next(board for board, its in self.names.items() if its == name)
        return self._addressed(replies + board.receive(message))

    def _addressed(self, replies: list[Reply]) -> str:
        # A board that no cell shows may still have something to store.
        first = next(iter(self.names.values()), "")
        named = [
            (self.names.get(b, first), m) for b, m in replies if b in self.names or "store" in m
        ]
        return json.dumps([(to, _for_the_site(reply)) for to, reply in named])
