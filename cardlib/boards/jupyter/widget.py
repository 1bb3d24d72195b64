"""The widgets, which only carry messages between a board and the browser."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets

from cardlib.boards.board import Board
from cardlib.boards.dashboard import DashboardBoard
from cardlib.boards.jupyter.faults import faults_shown
from cardlib.boards.jupyter.observed import TRAITS, Observed, facts
from cardlib.boards.jupyter.shared_assets import assets_id
from cardlib.boards.picker import PickerBoard
from cardlib.boards.render.assets import asset, version
from cardlib.boards.render.sketch import sketch
from cardlib.boards.session import Reply
from cardlib.cards import Hand

if TYPE_CHECKING:
    from cardlib.boards.jupyter.host import JupyterHost

SVG = "image/svg+xml"


class BoardWidget(Observed, anywidget.AnyWidget):
    """An ipywidgets widget, so it can sit in any layout beside stock controls.

    Its read-only traits `answer`, `right`, `stars` and `state` can be observed.
    """

    _esm = traitlets.Unicode(asset("widget.js")).tag(sync=True)
    _anywidget_id = traitlets.Unicode(f"{__name__}.BoardWidget").tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    fault = traitlets.Unicode().tag(sync=True)  # the last one in the author's code
    page_id = traitlets.Unicode().tag(sync=True)
    board_id = traitlets.Unicode().tag(sync=True)
    kit_id = traitlets.Unicode().tag(sync=True)
    kit_version = traitlets.Unicode(version()).tag(sync=True)

    def __init__(self, source: Board, host: JupyterHost) -> None:
        self.source, self.host = source, host
        own_id = uuid4().hex
        super().__init__(
            model_id=own_id,
            board_id=own_id,
            page_id=host.id,
            kit_id=assets_id(),
            frame=source.frame,
        )
        self.on_msg(lambda _, message, __: self.handle(source.receive, message))
        self.publish()

    def handle(self, change: Callable[..., list[Reply]], *given: object) -> None:
        with faults_shown(lambda text: self.set_trait("fault", text)):
            self.host.deliver(change(*given))

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds its id to each widget, which would make a new class for every board."""
        traits.pop("_anywidget_id", None)
        if traits:
            super().add_traits(**traits)

    def hear(self, message: dict[str, object]) -> None:
        """Frames travel in a trait, so that a new view of the widget starts with the last one."""
        if message.keys() == {"frame"}:
            self.frame = dict(self.source.frame)
        else:
            self.send(message)

    def publish(self) -> None:
        self.set_facts(facts(self.source))

    def close(self) -> None:
        if self.host.widgets.pop(self.source, None):
            self.source.session.boards.remove(self.source)
            self.layout.close()  # a widget that is never closed is never freed
        super().close()

    def set_state(self, sync_data: object) -> None:
        """The browser sends clicks only; whatever it writes to a trait is ignored."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        return {**data, SVG: sketch_of([self])}, metadata

    def __repr__(self) -> str:
        return repr(self.source)


class PickerWidget(BoardWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """Its `value` is the cards that have been tapped."""

    source: PickerBoard
    value = traitlets.Any(())
    description = traitlets.Unicode()  # `interact` asks every control for one

    @traitlets.default("description")
    def _label(self) -> str:
        return self.source.voice(self.source.picking.label)

    @traitlets.validate("value")
    def _read_cards(self, proposal: Any) -> Hand:
        return self.source.checked(proposal.value)

    @traitlets.observe("value")
    def _show_cards(self, change: Any) -> None:
        if change.new != self.source.value:
            self.handle(self.source.choose, change.new)

    def publish(self) -> None:
        self.value = self.source.value


class Dashboard(Observed, ipywidgets.VBox):  # type: ignore[misc]
    """A board with its controls. It has the board's traits, to be observed in the same way."""

    def __init__(self, board: BoardWidget, source: DashboardBoard) -> None:
        self.board = board
        stock: dict[str, Any] = source.stock
        for name, control in stock.items():
            if getattr(control, "description", None) == "":
                control.description = name  # as `interact` does
        undrawn = [each for name, each in stock.items() if name not in source.fields]
        self.bars = [ipywidgets.HBox(undrawn).add_class("cl-settings")] if undrawn else []
        super().__init__([*self.bars, board])
        controls: Iterable[Any] = source.controls.values()
        for control in controls:
            control.observe(lambda _: board.handle(source.attempt, source.follow), "value")
        board.observe(self._mirror, TRAITS)
        self._mirror()

    def _mirror(self, _: object = None) -> None:
        self.set_facts({name: getattr(self.board, name) for name in TRAITS})

    def __repr__(self) -> str:
        return repr(self.board)


def sketch_of(widgets: Iterable[BoardWidget]) -> str:
    """What a saved notebook shows where no widget runs."""
    boards = (widget.source for widget in widgets)
    return sketch((board.lasting_scene, board.voice, board.number) for board in boards)
