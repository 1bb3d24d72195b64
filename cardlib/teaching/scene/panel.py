"""An author's cards, figures and words on one board, as a dashboard shows them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real

from cardlib.cards import Card, Hand
from cardlib.game.tricks import Ranking
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.scene.figures import percent, whole_percent
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Bar, Bars, Grid, Mark, Row, Scene, Text, faces
from cardlib.teaching.scene.trick_table import hand_faces

MOST_BARS, MOST_COLUMNS = 32, 12
Objections = Mapping[Card, Message | None]


@dataclass(frozen=True)
class Panel(Gallery):
    def lasting_scene(self) -> Scene:
        """A sketch has only the felt, and the reasons belong in it."""
        scene = self.scene()
        return replace(scene, blocks=(*scene.blocks, *scene.below), below=())


def judged_hand(hand: Hand, ranking: Ranking | None, objections: Objections) -> Row:
    shown = hand_faces(hand, ranking) if ranking else faces(hand)
    marks = {card: Mark.WRONG if why else Mark.RIGHT for card, why in objections.items()}
    marked = (replace(f, mark=marks[f.card]) if f.card in marks else f for f in shown)
    return Row(tuple(marked), style="fan")


def refusals(objections: Objections) -> tuple[Grid, ...]:
    """Cards that are refused in the same words share a row."""
    refused = {card: why for card, why in objections.items() if why}
    reasons = {str(why): why for why in refused.values()}
    rows = tuple(
        (Hand(card for card in refused if str(refused[card]) == words), why)
        for words, why in reasons.items()
    )
    return (Grid("", rows, wordy=True),) if rows else ()


def bar_chart(title: Text, values: Sequence[tuple[Text, object]], marked: Text | None) -> Bars:
    """Fractions from 0 to 1 are shares. Other numbers are drawn against the largest."""
    if len(values) > MOST_BARS:
        raise BadInput(Message("own_code.bars", most=MOST_BARS))
    numbers = [_number(value) for _, value in values]
    whole = all(isinstance(value, Integral) for _, value in values)
    are_shares = not whole and all(0 <= number <= 1 for number in numbers)
    full = 1 if are_shares else max(map(abs, numbers)) or 1
    upright = len(values) <= MOST_COLUMNS and all(isinstance(label, int) for label, _ in values)
    write = _figure if not are_shares else _narrow_percent if upright else percent
    bars = (
        Bar(label, abs(number) / full, write(number), marked=label == marked)
        for (label, _), number in zip(values, numbers, strict=True)
    )
    return Bars(title, tuple(bars), upright)


def _narrow_percent(share: float) -> Message:
    return Message("ui.under_a_percent") if 0 < share < 0.01 else whole_percent(share)


def _number(value: object) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise BadInput(Message("own_code.bar", text=quoted(value)))
    return float(value)


def _figure(number: float) -> Message:
    return Message("ui.number", number=int(number) if number.is_integer() else round(number, 2))
