"""Numbers and short labels as a scene's text."""

from __future__ import annotations

from cardlib.message import Message
from cardlib.teaching.scene.parts import Text


def signed(number: int) -> Message:
    return Message("ui.signed", number=number)


def percent(share: float) -> Message:
    return Message("ui.percent" if share >= 0.01 or not share else "ui.percent_small", share=share)


def whole_percent(share: float) -> Message:
    return Message("ui.whole_percent", share=share)


def joined(first: Text, *rest: Text) -> Text:
    return Message("ui.joined", first=first, second=joined(*rest)) if rest else first


def round_ticks(low: int, high: int) -> tuple[tuple[float, Text], ...]:
    """About five round numbers that span a range."""
    steps = (size * 10**power for power in range(9) for size in (1, 2, 5))
    step = next(size for size in steps if 5 * size >= high - low)
    return tuple(
        (n, signed(n)) for n in range(low // step * step, high + step + (low == high), step)
    )
