"""The score sheet of a match, and the chart of its totals."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from cardlib.game import AnyMatch
from cardlib.message import Message, Seat
from cardlib.teaching.scene.figures import round_ticks, signed
from cardlib.teaching.scene.parts import Block, Grid, Line, Lines, Text


def score_sheet(match: AnyMatch, names: Sequence[Text]) -> tuple[Block, ...]:
    if not match.rows:
        return ()
    head: tuple[Text, ...] = (Message("play.deal"), *map(Seat, range(len(match.totals))))
    rows = tuple(
        (name, *map(signed, scores)) for name, (_, scores) in zip(names, match.rows, strict=True)
    )
    foot = (Message("play.total"), *map(signed, match.totals))
    sheet = Grid(Message("play.sheet"), rows, head, foot)
    has_a_course = sum(any(scores) for _, scores in match.rows) > 1
    return (sheet, _totals_chart(match)) if len(match.totals) <= 4 and has_a_course else (sheet,)


def _totals_chart(match: AnyMatch) -> Lines:
    columns = zip(*(scores for _, scores in match.rows), strict=True)
    runs = [list(accumulate(column, initial=0)) for column in columns]
    lines = tuple(Line(Seat(seat), tuple(enumerate(run))) for seat, run in enumerate(runs))
    deals = range(0, len(match.rows) + 1, 1 + len(match.rows) // 16)
    x_ticks = tuple((n, n) for n in sorted({*deals, len(match.rows)}))
    return Lines(
        Message("play.totals"),
        lines,
        x_ticks,
        round_ticks(min(map(min, runs)), max(map(max, runs))),
    )
