"""What stands below a hint or a verdict: a layout that shows the threat, and the figures."""

from __future__ import annotations

from collections.abc import Mapping

from cardlib.cards import Card
from cardlib.game import AnyView, Move
from cardlib.game.advice import Verdict
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Block, Fold, Grid, Text
from cardlib.teaching.table.stage import AnyStage


def layout(verdict: Verdict) -> tuple[Block, ...]:
    shown = verdict.idea and verdict.idea.layout
    if not shown:
        return ()
    rows = tuple((Seat(seat), hand) for seat, hand in enumerate(shown.hands) if hand)
    return (Grid(Message("coach.layout"), rows, wordy=True, note=shown.threat),)


def figures(
    stage: AnyStage,
    view: AnyView,
    verdict: Verdict,
    played: Move | None = None,
    hindsight: Mapping[Move, int] | None = None,
) -> tuple[Block, ...]:
    """The best three options and the learner's, behind a fold."""
    if not (verdict.estimates or hindsight):
        return ()
    units = stage.coach().units

    def name(move: Move) -> Text:
        text = stage.move_name(view, move)
        text = Message("ui.card_name", card=text) if isinstance(text, Card) else text
        return Message("review.yours", name=text) if move == played else text

    def top(worth: Mapping[Move, float]) -> list[Move]:
        ranked = sorted(worth, key=lambda move: (-worth[move], move != played))
        return [m for place, m in enumerate(ranked) if place < 3 or m in (played, verdict.best)]

    grids = []
    if fair := verdict.estimates:
        rows = tuple(
            (name(m), Message("review.estimate", mean=fair[m].mean, error=2 * fair[m].error))
            for m in top({move: fair[move].mean for move in fair})
        )
        head = (Message("review.option"), Message(f"{units}.pays"))
        note = Message(f"{units}.method", deals=verdict.deals)
        grids.append(Grid(Message("review.fair"), rows, head, note=note))
    if hindsight:
        values = tuple((name(move), hindsight[move]) for move in top(hindsight))
        head = (Message("review.option"), Message(f"{units}.as_it_lay"))
        note = Message(f"{units}.hindsight")
        grids.append(Grid(Message("review.hindsight"), values, head, note=note))
    return (Fold(Message("coach.figures"), tuple(grids)),)
