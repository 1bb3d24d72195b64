"""A hint or a verdict in words, with a layout that shows the threat, and the figures."""

from __future__ import annotations

from collections.abc import Mapping

from cardlib.cards import Card
from cardlib.game import AnyView, Move, game_of
from cardlib.game.advice import Verdict
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Block, Fold, Grid, Text
from cardlib.teaching.table.stage import AnyStage


def hint(stage: AnyStage, view: AnyView, advice: Verdict) -> tuple[Message, ...]:
    card = [advice.best] if isinstance(advice.best, Card) else []
    return Message("play.hint", card, move=stage.move_name(view, advice.best)), *advice.reasons


def judgement(stage: AnyStage, view: AnyView, fair: Verdict) -> tuple[Message, ...]:
    """The same words in a review and in a drill, with the grade first."""
    if fair.failed:
        return *fair.remarks, Message("verdict.failed")
    best = stage.move_name(view, fair.best)
    if not fair.estimates:
        key = "thumb_agrees" if fair.played == fair.best else "thumb_differs"
        return Message(f"verdict.{key}", best=best), *fair.reasons
    proof = [fair.played] if isinstance(fair.played, Card) else []
    said: list[Message | None] = [Message(f"verdict.{fair.grade}", proof)]
    if not fair.sound:
        price = stage.coach().price(view, fair)
        said += [Message("verdict.better", best=best), *fair.reasons, price]
    elif fair.played != fair.best and fair.deals and not (fair.idea and fair.idea.name == "equals"):
        said += [*fair.reasons, Message("verdict.coach_would", best=best)]
    else:
        said += fair.reasons
    return tuple(filter(None, said))


def layout(fair: Verdict) -> tuple[Block, ...]:
    shown = fair.idea and fair.idea.layout
    if not shown:
        return ()
    rows = tuple((Seat(seat), hand) for seat, hand in enumerate(shown.hands) if hand)
    return (Fold(Message("coach.layout"), (Grid("", rows, wordy=True, note=shown.threat),)),)


def figures(
    stage: AnyStage,
    view: AnyView,
    verdict: Verdict,
    played: Move | None = None,
    hindsight: Mapping[Move, int] | None = None,
    real: int = 0,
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
        small = all(abs(each.mean) < 3 for each in fair.values())
        key = "review.small_estimate" if small else "review.estimate"
        rows = tuple(
            (name(m), Message(key, mean=fair[m].mean, error=2 * fair[m].error))
            for m in top({move: fair[move].mean for move in fair})
        )
        head = (Message("review.option"), Message(f"{units}.pays"))
        note = Message(f"{units}.method", deals=verdict.deals)
        grids.append(Grid(Message("review.fair"), rows, head, note=note))
    if hindsight:
        sign = -1 if game_of(view).low_wins else 1
        values = tuple((name(move), sign * hindsight[move]) for move in top(hindsight))
        if played and hindsight[played] != real:
            values += ((Message("review.real"), sign * real),)
        head = (Message("review.option"), Message(f"{units}.as_it_lay"))
        note = Message(f"{units}.hindsight")
        grids.append(Grid(Message("review.hindsight"), values, head, note=note))
    return (Fold(Message("coach.figures"), tuple(grids)),)
