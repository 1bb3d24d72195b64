"""In the browser: runs a notebook's cells, and carries messages to and from its boards."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from markupsafe import Markup

from cardlib.files import Json
from cardlib.host import HOST, Host, Shown
from cardlib.hosts.live import stock
from cardlib.hosts.live.packs import NotFetched
from cardlib.hosts.plain import linked_to_pages, plain_runner
from cardlib.message import BadInput, Message
from cardlib.render.frame import first_picture
from cardlib.render.markup import tag
from cardlib.scene.settings import FOLDED, Setting, SettingsForm
from cardlib.session import Board, Reply
from cardlib.table.play import Play
from cardlib.text import Voice, folder_language


@dataclass
class Dashboard:
    cell: Callable[..., Shown]
    controls: Mapping[str, Any]

    def made(self) -> Board:
        board = self.cell(**{name: control.value for name, control in self.controls.items()})
        if not isinstance(board, Board):
            raise BadInput(Message("author.needs_board"))
        return board

    def change(self, lasting: Board, name: str, typed: str) -> list[Reply]:
        self.controls[name].value = self.controls[name].read(typed)
        new = self.made()
        new.session.boards.remove(new)
        return lasting.show(new.activity)


class LiveHost(Host):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.dashboards: dict[Board, Dashboard] = {}

    def follow(self, cell: Callable[..., Shown], controls: Mapping[str, Any]) -> Shown:
        dashboard = Dashboard(cell, controls)
        self.dashboards[board := dashboard.made()] = dashboard
        return self.show(board)

    def address_for_others(self, address: str) -> str:
        return urlsplit(address)._replace(query="", fragment="").geturl()


def _boards_in(value: object) -> Iterator[Board]:
    if isinstance(value, stock.Control):
        raise BadInput(Message("live.loose_control"))
    if isinstance(value, Board):
        yield value
    for child in value.children if isinstance(value, stock.Box) else ():
        yield from _boards_in(child)


def _control(setting: Setting, say: Voice) -> stock.Control:
    name = say(Message(f"setting.{setting.name}"))
    if setting.example:
        field = stock.Textarea if "\n" in setting.example else stock.Control
        return field(description=name, placeholder=setting.example)
    if setting.options is None:
        return stock.Checkbox(setting.read(None), name)
    options = [(say(text), value) for value, text in setting.options.items()]
    return stock.Dropdown(options=options, value=setting.read(None), description=name)


def _form(form: SettingsForm, say: Voice, id: str) -> Markup:
    shown = []
    for group, settings in groupby(form.settings, lambda setting: setting.group):
        fields = [_control(each, say).labelled(each.name, f"{id}-{each.name}") for each in settings]
        title = say(Message(f"setting.{group}")) if group else ""
        if group == FOLDED:
            shown.append(tag("details", tag("summary", title), tag("div.settings", *fields)))
        else:
            shown += [tag("strong", title), *fields] if group else fields
    go = tag("button.go", say(Message(f"setting.{form.button}")), type="button")
    return tag("div.settings", *shown, go, data_form=True)


def _fingerprint(board: Board) -> int:
    return crc32(board.frame["html"].encode())


def _for_the_site(message: dict[str, Any]) -> dict[str, Any]:
    if frame := message.get("frame"):
        return message | {"frame": frame | {"html": linked_to_pages(frame["html"])}}
    if forms := message.get("forms"):
        return message | {"forms": [{k: str(v) for k, v in form.items()} for form in forms]}
    return message


class Page:
    def __init__(self, described: str) -> None:
        """JSON: the notebook's `folder`, `cells` and `modules`, and the page's `pictures`."""
        page = json.loads(described)
        folder = Path.home() / page["folder"]
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        for name, source in page["modules"].items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(source, encoding="utf-8")
        self.host = LiveHost(folder_language(folder))
        HOST.set(self.host)
        self.names: dict[Board, str] = {}
        self.shown: dict[str, list[Board]] = {}  # by the cell's number
        self.failures: dict[str, str] = {}
        self._run(page["cells"])
        self.boards = {name: board for board, name in self.names.items()}
        for name, fingerprint in page.get("pictures", {}).items():
            if _fingerprint(self.boards[name]) != fingerprint:
                self.boards[name].next_turn()  # so that no click on the old cards counts

    def _run(self, cells: Mapping[str, str]) -> None:
        displayed: list[object] = []

        def display(*values: object, **_: object) -> None:
            displayed.extend(values)

        stock.stand_in(display)
        run = plain_runner(display=display)
        for number, source in sorted(cells.items(), key=lambda cell: int(cell[0])):
            displayed.clear()
            try:
                with redirect_stdout(io.StringIO()):
                    displayed.extend(run(source))
                self.shown[number] = [board for value in displayed for board in _boards_in(value)]
            except NotFetched:
                raise
            except Exception as error:
                self.failures[number] = f"{type(error).__name__}: {error}"
            for place, board in enumerate(self.shown.get(number, ())):
                self.names.setdefault(board, f"{number}-{place}")

    def describe(self) -> str:
        """For the export, as JSON: each cell's first pictures, or why it fails."""
        outputs = {
            number: [self._output(board, f"cl-{number}-{n}") for n, board in enumerate(boards)]
            for number, boards in self.shown.items()
        }
        pictures = {name: _fingerprint(board) for name, board in self.boards.items()}
        return json.dumps({"outputs": outputs, "pictures": pictures, "failures": self.failures})

    def _output(self, board: Board, id: str) -> Markup:
        session = next(name for each, name in self.names.items() if each.session is board.session)
        say = board.voice.seated(0, 4)
        bars = [_form(form, say, f"{id}-{n}") for n, form in enumerate(board.forms)]
        if dashboard := self.host.dashboards.get(board):
            fields = (c.labelled(name, f"{id}-{name}") for name, c in dashboard.controls.items())
            bars.append(tag("div.settings", *fields, data_controls=True))
        dealt_anew = isinstance(board.activity, Play) and board.forms
        picture = first_picture(board.frame, session, self.names[board])
        return tag("div.output.dealing" if dealt_anew else "div.output", picture, *bars)

    def receive(self, sent: str) -> str:
        """JSON: a board's name and a message in, and such pairs out."""
        name, message = json.loads(sent)
        HOST.set(self.host)
        replies = self._answer(self.boards[name], message)
        # A board that no cell shows may still have something to store.
        named = [
            (self.names.get(b, name), m) for b, m in replies if b in self.names or "store" in m
        ]
        return json.dumps([(to, _for_the_site(reply)) for to, reply in named])

    def _answer(self, board: Board, message: Json) -> list[Reply]:
        match message:
            case {"form": int(number), "values": dict(typed)}:
                form = board.forms[number]
                use = board.submit if message.get("submit") else board.keep_text
                return use(form, form.values(typed))
            case {"control": str(name), "value": str(value)}:
                return board.attempt(lambda: self.host.dashboards[board].change(board, name, value))
        return board.receive(message)
