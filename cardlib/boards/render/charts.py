"""Bar and line charts as plain HTML and SVG."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from markupsafe import Markup

from cardlib.boards.render.markup import classes, tag
from cardlib.teaching.scene.parts import Bars, Line, Lines, Text

Say = Callable[[Text], str]
WIDTH, HEIGHT = 440, 200
LEFT, RIGHT, TOP, BOTTOM = 52, 22, 10, 24


def bars(chart: Bars, say: Say) -> Markup:
    full = max(bar.share for bar in chart.bars) if chart.upright else 1
    length = "height" if chart.upright else "width"
    rows = []
    for bar in chart.bars:
        mark = None if bar.exact is None else tag("b", style=f"left:{100 * bar.exact:.2f}%")
        filled = tag("i", style=f"{length}:{100 * bar.share / (full or 1):.2f}%")
        kind = classes(marked=bar.marked)
        rows += [
            tag(f"span{kind}", say(bar.label)),
            tag(f"span.track{kind}", filled, mark),
            tag(f"span.figure{kind}", say(bar.figure)),
        ]
    drawn = tag("div.columns" if chart.upright else "div.bars", *rows)
    return tag("div.chart", tag("p.label", say(chart.title)), drawn)


def plotted(chart: Lines, say: Say) -> list[Markup]:
    """The axes and the curves, as SVG elements."""
    (x_low, x_high), (y_low, y_high) = ((t[0][0], t[-1][0]) for t in (chart.x_ticks, chart.y_ticks))

    def x_at(x: float) -> float:
        return round(LEFT + (x - x_low) / (x_high - x_low or 1) * (WIDTH - LEFT - RIGHT), 1)

    def y_at(y: float) -> float:
        share = (min(max(y, y_low), y_high) - y_low) / (y_high - y_low or 1)
        return round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM), 1)

    def path(points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{x_at(x)},{y_at(y)}" for x, y in points)

    drawn = []
    for y, label in chart.y_ticks:
        drawn += [tag("polyline.gridline", points=path([(x_low, y), (x_high, y)]))]
        drawn += [tag("text", say(label), x=LEFT - 6, y=y_at(y) + 4, text_anchor="end")]
    for x, label in chart.x_ticks:
        drawn += [tag("text", say(label), x=x_at(x), y=HEIGHT - 6, text_anchor="middle")]
    for number, line in enumerate(chart.lines):
        style = _style(number, line)
        if line.errors:
            spread = list(zip(line.points, line.errors, strict=True))
            edge = [(x, y + e) for (x, y), e in spread] + [(x, y - e) for (x, y), e in spread[::-1]]
            drawn += [tag(f"polygon.band.{style}", points=path(edge))]
        drawn += [tag(f"polyline.curve.{style}", points=path(line.points))]
        drawn += [tag(f"circle.{style}", cx=x_at(x), cy=y_at(y), r=3) for x, y in line.points[-1:]]
    return drawn


def _style(number: int, line: Line) -> str:
    return f"series-{number % 4}" + (".dashed" if line.dashed else "")


def lines(chart: Lines, say: Say) -> Markup:
    keys = []
    for number, line in enumerate(chart.lines):
        sample = tag(f"polyline.curve.{_style(number, line)}", points="0,4 24,4")
        keys += [tag("span", tag("svg", sample, viewBox="0 0 24 8"), say(line.label))]
    title, drawn = say(chart.title), plotted(chart, say)
    picture = tag("svg", *drawn, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title)
    return tag("div.chart", tag("p.label", title), picture, tag("p.legend", *keys))
