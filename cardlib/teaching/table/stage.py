"""What a game must tell the shared activities so that they can show it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, cast

from cardlib.cards import Card
from cardlib.game import AnyState, AnyView, Match, Move, S, Spoken, V, finished_result
from cardlib.game.tricks import Ranking
from cardlib.message import Message, Seat
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import Block, Button, Grid, Mark, Row, Scene, Text, Tone, faces
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table.coach import Coach

_BY_SUIT = Ranking("AKOUX987")


def moving(move: Move | str) -> Action:
    return Action(Verb.MOVE, str(move))


class Stage(ABC, Generic[S, V]):
    """A game's stage turns its views into scenes, and puts its moves and results into words."""

    coached = False  # whether it has a `coach`
    counts = False  # whether it has a board for `counting`
    helps = True  # whether a table offers hints, undo and the counting board

    @abstractmethod
    def scene(
        self,
        view: V,
        *,
        live: bool = False,
        last_trick: bool = False,
        revealed: S | None = None,
    ) -> Scene:
        """The table from a view. `live` offers the seat's moves, the illegal ones too.

        `revealed` is the state itself, for a table that is meant to show every hand.
        """

    def comment(self, view: V, move: Move) -> Message:
        """The rule behind a move, from the mover's view: only for open hands."""
        return self.announce(view, move)

    @abstractmethod
    def summary(self, state: S, seat: int | None) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        """The verdict on a finished deal, for a seat or for onlookers, and its items."""

    def outcome(self, state: S, seat: int) -> Tone:
        """Whether the seat has won a finished deal, lost it, or neither."""
        score = finished_result(state.result()).scores[seat]
        return Tone.RIGHT if score > 0 else Tone.WRONG

    def view(self, state: S, seat: int) -> V:
        return cast(V, state.view(seat))

    def dealt(self, states: Sequence[S]) -> tuple[Row, ...]:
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

    def _hands_to_deal(self, states: Sequence[S]) -> Iterable[Sequence[Card]]:
        return map(_BY_SUIT.sort, states[0].hands)

    def card_move(self, state: S, card: Card) -> str | None:
        """The move that tries a card of the seat to act, if cards are being played."""
        return None

    def spoken_moves(self, state: S) -> list[Spoken]:
        """The legal moves that need a button, since no card on the table stands for them."""
        return [move for move in state.legal_moves() if not isinstance(move, Card)]

    def move_buttons(self, view: V, moves: Iterable[Spoken]) -> tuple[Button, ...]:
        """An illegal move is faint, but can be tried."""
        legal = view.legal_moves()
        return tuple(
            Button(move.name, moving(move), Mark.FAINT.when(move not in legal)) for move in moves
        )

    def counting(self, view: V) -> tuple[Grid, ...]:
        """What the seat can work out about the other hands."""
        return ()

    def is_countable(self, view: V) -> bool:
        return False

    def coach(self) -> Coach[S, V]:
        """Loaded when it is first needed, since it brings numpy."""
        raise NotImplementedError

    def news(self, before: V, after: V) -> tuple[Message, ...]:
        """What a move has brought about, from the views before and after it."""
        return ()

    def trick_taken(self, view: V) -> tuple[Message, ...]:
        """Who took the trick and why, if one has just been completed."""
        return ()

    def has_last_trick(self, view: V) -> bool | None:
        """None in a game without tricks."""
        return None

    def closing_scene(self, state: S, seat: int) -> Scene:
        return self.scene(self.view(state, seat))

    def opening(self, match: Match[S]) -> tuple[Message, ...]:
        """What to say as the match's next deal begins."""
        return ()

    def row_names(self, match: Match[S]) -> Sequence[Text]:
        return [name for name, _ in match.rows]

    def last_scene(self, closing: Scene, state: S, seat: int, match: Match[S]) -> Scene:
        """The closing scene of a match's last deal."""
        return closing

    def move_name(self, view: V, move: Move) -> Text:
        return move if isinstance(move, Card) else move.name

    def narrate(self, before: S, after: S, open_hand: bool) -> tuple[Message, ...]:
        """A move and what came of it, for onlookers who see the mover's hand or do not."""
        move, view = after.history[-1], self.view(before, before.to_act or 0)
        news = self.news(view, self.view(after, view.seat))
        if news and not isinstance(move, Card):  # such as a pile taken: the news names the move
            return news
        return ((self.comment if open_hand else self.announce)(view, move), *news)

    def announce(self, view: V, move: Move) -> Message:
        """A move as everyone at the table sees it."""
        key = "play.played" if isinstance(move, Card) else "play.said"
        return Message(key, seat=Seat(view.to_act or 0), move=self.move_name(view, move))


AnyStage = Stage[Any, Any]


def stage_of(thing: AnyState | AnyView) -> AnyStage:
    return teaching_of(thing.game).stage
