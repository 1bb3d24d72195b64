"""What a game must tell the shared activities so that they can show it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, Protocol, Self

from cardlib.cards import Card
from cardlib.game import Rows, game_of
from cardlib.message import Message, Seat
from cardlib.teach.scene import Activity, Block, Button, Grid, Row, Scene, Text, faces
from cardlib.tricks import Ranking

MOVE = "move:{}"
_BY_SUIT = Ranking("AKOUX987")


class Match(Protocol):
    """A score sheet that can deal its next deal."""

    @property
    def rows(self) -> Rows: ...
    @property
    def totals(self) -> tuple[int, ...]: ...
    @property
    def over(self) -> bool: ...
    @property
    def winners(self) -> tuple[int, ...]: ...

    def deal(self, seed: int | str | None = None) -> Any: ...
    def after(self, state: Any) -> Self: ...


class Stage(ABC):
    coached = False  # whether the game has `strong` bots, `counting` and a `review`

    @abstractmethod
    def scene(
        self,
        view: Any,
        *,
        live: bool = False,
        last_trick: bool = False,
        revealed: Any = None,
    ) -> Scene:
        """The table from a view. `live` offers the seat's moves, the illegal ones too.

        `revealed` is the state itself, for a table that is meant to show every hand.
        """

    @abstractmethod
    def comment(self, view: Any, move: Any) -> Message:
        """The rule behind a move, from the mover's view: only for open hands."""

    @abstractmethod
    def summary(
        self, state: Any, seat: int | None
    ) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        """The verdict on a finished deal, for a seat or for onlookers, and its items."""

    def dealt(self, states: Sequence[Any]) -> tuple[Row, ...]:
        """What to lay out with real cards in order to play through these states."""
        start = states[0]
        labels = (
            Message("projector.begins" if s == start.to_act else "projector.seat", seat=Seat(s))
            for s in range(8)
        )
        return tuple(
            Row(faces(hand), label, "slip")
            for hand, label in zip(self._hands_to_deal(states), labels, strict=False)
        )

    def _hands_to_deal(self, states: Sequence[Any]) -> Iterable[Sequence[Card]]:
        return map(_BY_SUIT.sort, states[0].hands)

    def card_move(self, state: Any, card: Card) -> str | None:
        """The move that tries a card of the seat to act, if cards are being played."""
        return str(card) if state.contract else None

    def move_buttons(self, view: Any, moves: Iterable[Any]) -> tuple[Button, ...]:
        """An illegal move is faint, but can be tried."""
        legal = view.legal_moves()
        return tuple(
            Button(move.name, MOVE.format(move), "" if move in legal else "faint") for move in moves
        )

    def counting(self, view: Any) -> tuple[Grid, ...]:
        """What the seat can work out about the other hands."""
        return ()

    def review(self, game: Any) -> Activity:
        raise NotImplementedError

    def news(self, before: Any, after: Any) -> tuple[Message, ...]:
        """What a move has brought about, from the views before and after it."""
        return ()

    def trick_taken(self, view: Any) -> tuple[Message, ...]:
        """Who took the trick and why, if one has just been completed."""
        return ()

    def has_last_trick(self, view: Any) -> bool | None:
        """None in a game without tricks."""
        return None

    def closing_scene(self, state: Any, seat: int) -> Scene:
        return self.scene(state.view(seat))

    def move_name(self, view: Any, move: Any) -> Text:
        return move if isinstance(move, Card) else move.name

    def narrate(self, before: Any, move: Any, after: Any, open_hand: bool) -> tuple[Message, ...]:
        """A move and what came of it, for onlookers who see the mover's hand or do not."""
        view = before.view(before.to_act)
        news = self.news(view, after.view(view.seat))
        if news and not isinstance(move, Card):  # such as a pile taken: the news names the move
            return news
        return ((self.comment if open_hand else self.announce)(view, move), *news)

    def announce(self, view: Any, move: Any) -> Message:
        """A move as everyone at the table sees it."""
        key = "play.played" if isinstance(move, Card) else "play.said"
        return Message(key, seat=Seat(view.to_act), move=self.move_name(view, move))


def stage_of(thing: object) -> Stage:
    """The stage of a state's or view's game."""
    stage: Stage = import_module(f"cardlib.teach.{game_of(thing)}.stage").STAGE
    return stage
