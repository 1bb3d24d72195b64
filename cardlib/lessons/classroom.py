"""The projector cell, for all three games."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from cardlib.game import replay, split_moves
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.lessons.base import Lesson
from cardlib.message import BadInput, Message, quoted
from cardlib.teach.course import GAMES
from cardlib.teach.projector import Projector, from_code
from cardlib.ui.board import Board
from cardlib.ui.settings import Dashboard, Setting, form

_EXAMPLES = {
    name: example
    for game in GAMES
    for name, example in import_module(f"cardlib.teach.{game}.classroom").EXAMPLES.items()
}


def _example(name: str) -> Projector:
    if name not in _EXAMPLES:
        raise BadInput(Message("input.one_of", text=quoted(name), known=tuple(_EXAMPLES)))
    start, moves, *ahead = _EXAMPLES[name]  # further moves, where a bot would spoil the point
    played = split_moves(moves)
    states = replay(start, [*played, *ahead])
    return Projector(states, len(played), frozenset({states[len(played)].to_act or 0}))


def _start(game: str, seed: str, hands: list[str], contract: str) -> Any:
    number = int(seed) if seed.isdecimal() and len(seed) < 30 else seed or None
    if game == "grobhaeusern":
        players = int(contract) if contract.isdecimal() and len(contract) < 9 else contract or 4
        return grobhaeusern.position(hands) if hands else grobhaeusern.deal(number, players)  # type: ignore[arg-type]
    if game == "quodlibet":
        if hands:
            return quodlibet.position(hands, contract or "plus")
        return quodlibet.deal(number, contract=contract or None)
    dealt = hands or schafkopf.deal(number).hands
    if not contract:
        return schafkopf.position(dealt)
    named = contract_from_text(contract)
    return schafkopf.position(dealt, named.kind, named.suit, tout=named.tout)


def _typed(game: str, seed: str, contract: str, hands: str) -> Projector:
    lines = [line for line in hands.splitlines() if line.strip()]
    return Projector((_start(game, seed.strip(), lines, contract.strip()),))


class ClassroomLesson(Lesson):
    def projector(self, example: str = "follow") -> Dashboard:
        """Any deal, large, with forms to choose it by example, seed, cards or code."""
        board = Board(_example(example), self._page)

        def keeping_address(make: Callable[..., Projector]) -> Callable[..., Projector]:
            def start(**values: str) -> Projector:
                shown: Any = getattr(board.activity, "parent", board.activity)
                return replace(make(*values.values()), address=shown.address)

            return start

        examples = {name: Message(f"example.{name}") for name in _EXAMPLES}
        deal = [
            Setting("game", {game: Message(f"game.{game}") for game in GAMES}),
            Setting("seed", example="7"),
            Setting("terms", example="Solo H"),
            Setting("hands", example="EO GO EU HA H9 EA G7 S8\nHO H7 GK G9 G8 SA SK S9\n…"),
        ]
        forms = [
            form(
                board,
                [Setting("code", example="1ABC-DEFG-…")],
                "show_code",
                keeping_address(from_code),
            ),
            form(
                board,
                [Setting("example", examples, example)],
                "show_example",
                keeping_address(_example),
            ),
            form(board, deal, "show_deal", keeping_address(_typed)),
        ]
        return Dashboard(board, *forms)
