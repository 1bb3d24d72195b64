"""An author's numbers as a line chart."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from cardlib.message import BadInput, Message
from cardlib.teaching.scene.parts import Line, Lines, Text

Numbers = Iterable[float]
MOST_LINES = 4  # that differ in colour and dash
MOST_POINTS = 150  # of a line; more would only make the page heavy


def line_chart(
    title: Text, x: Numbers, lines: Mapping[str, Numbers], errors: Mapping[str, Numbers]
) -> Lines:
    named = isinstance(lines, Mapping) and isinstance(errors, Mapping)
    if not named or not 1 <= len(lines) <= MOST_LINES or errors.keys() - lines.keys():
        raise BadInput(Message("own_code.lines"))
    xs = list(x)
    xs = _numbers("x", xs, len(xs))
    drawn = [_line(label, xs, ys, errors.get(label)) for label, ys in lines.items()]
    points = [point for line in drawn for point in line.points]
    if not points:
        raise BadInput(Message("own_code.no_points"))
    heights = [y for _, y in points]
    for line in drawn:
        for (_, y), error in zip(line.points, line.errors, strict=False):
            heights += [y - error, y + error]
    return Lines(title, tuple(drawn), _ticks([x for x, _ in points]), _ticks(heights))


def _numbers(name: str, values: Numbers, count: int) -> list[float]:
    try:
        return [float(value) for value, _ in zip(values, range(count), strict=True)]
    except (TypeError, ValueError):
        raise BadInput(Message("own_code.series", name=str(name), count=count)) from None


def _line(label: str, xs: list[float], ys: Numbers, errors: Numbers | None) -> Line:
    spread = [0.0] * len(xs) if errors is None else _numbers(label, errors, len(xs))
    rows = zip(xs, _numbers(label, ys, len(xs)), spread, strict=True)
    finite = [row for row in rows if all(map(math.isfinite, row))]
    step = math.ceil(len(finite) / MOST_POINTS) or 1
    kept = finite[:-1:step] + finite[-1:]
    band = () if errors is None else tuple(error for _, _, error in kept)
    return Line(str(label), tuple((x, y) for x, y, _ in kept), band)


def _ticks(values: list[float]) -> tuple[tuple[float, Text], ...]:
    """About five round numbers that span the values."""
    low, high = min(values), max(values)
    if math.isclose(low, high):
        low, high = low - (abs(low) or 1), high + (abs(high) or 1)
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(size * power for size in (1, 2, 5, 10) if 5.001 * size * power >= high - low)
    places = range(math.floor(low / step), math.ceil(high / step) + 1)
    return tuple((n * step, Message("own_code.tick", number=n * step)) for n in places)
