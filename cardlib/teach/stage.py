"""What a game must tell the shared activities so that they can show it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any, Protocol, Self

from cardlib.cards import Card
from cardlib.game import Rows, game_of
from cardlib.message import Message, Seat
from cardlib.teach.scene import Activity, Block, Grid, Scene, Text

MOVE = "move:{}"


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
    _personal = 1  # how many sentences of a summary speak to the learner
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
    def summary(self, state: Any, seat: int) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        """The verdict on a finished deal, and its itemised result."""

    def outcome(self, state: Any) -> tuple[Message, ...]:
        """The verdict on a finished deal, for onlookers."""
        scores = enumerate(state.result().scores)
        each = tuple(Message("projector.score", seat=Seat(s), score=score) for s, score in scores)
        return (
            *self.summary(state, 0)[0][self._personal :],
            Message("projector.scores", each=each),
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

    def announce(self, view: Any, move: Any) -> Message:
        """A move as everyone at the table sees it."""
        key = "play.played" if isinstance(move, Card) else "play.said"
        return Message(key, seat=Seat(view.to_act), move=self.move_name(view, move))


def stage_of(thing: object) -> Stage:
    """The stage of a state's or view's game."""
    stage: Stage = import_module(f"cardlib.teach.{game_of(thing)}.stage").STAGE
    return stage
