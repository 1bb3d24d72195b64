"""A board as one small SVG picture, for saved notebooks. It shows no more than the scene does."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.render import charts
from cardlib.boards.render.groups import Group, groups
from cardlib.boards.render.markup import join, tag
from cardlib.boards.render.painter import Painter
from cardlib.teaching.scene.parts import Bars, Block, Face, Grid, Lines, Mark, Scene
from cardlib.text import Voice

WIDTH, MARGIN, GAP = 680, 12, 18
ROOM = WIDTH - 2 * MARGIN
CARD_STEP, BACK_STEP, CARD_HEIGHT = 38, 9, 52
PAPER, INK, FELT, WHITE = "#fffdf8", "#26211c", "#1c5c3e", "#fff"
SERIES = ("#2e9160", "#d9662b", "#3d85d8", "#a765c9")
_BLANK = Markup('<rect id="blank" width="34" height="52" rx="4" stroke="#fff"/>')


def sketch(boards: Iterable[tuple[Scene, Voice, int | None]]) -> str:
    """Boards with their numbers, one below the other."""
    sheet = _Sheet()
    for scene, voice, number in boards:
        sheet.board(scene, voice, number)
    return sheet.svg()


def _width(text: str, size: int) -> int:
    """A generous guess, since the reader's font is not known."""
    return round(0.58 * size * len(text))


class _Sheet:
    def __init__(self) -> None:
        self.drawn: list[Markup] = []
        self.blanks: dict[str, Markup] = {}  # a card of each suit that occurs, without its rank
        self.y = 0

    def svg(self) -> str:
        picture = tag(
            "svg",
            tag("defs", _BLANK, *self.blanks.values()),
            tag("rect", width=WIDTH, height=self.y, fill=PAPER, stroke="#d9d1c2"),
            *self.drawn,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {self.y}",
            width=WIDTH,
            height=self.y,
            font_family="Arial,Helvetica,sans-serif",
            font_size=13,
        )
        return str(picture)

    def board(self, scene: Scene, voice: Voice, number: int | None) -> None:
        painter = Painter(scene, voice)
        self.voice, self.say = painter.voice, painter.say
        self._on_paper((f"{number}. " if number else "") + self.say(scene.prompt), 15)
        top, start = self.y, len(self.drawn)
        self.y += 6
        self._words(self.say(scene.context or ""), "#ffd35c")
        for block in scene.blocks:
            self._block(block, scene.audience.you)
        buttons = (f"[ {self.say(each.label)} ]".replace(" ", "\xa0") for each in scene.choices)
        self._words(" ".join(buttons), WHITE)
        self.y += 10
        self.drawn.insert(start, tag("rect", y=top, width=WIDTH, height=self.y - top, fill=FELT))
        self._on_paper(" ".join(map(self.say, scene.feedback.said)), 13)

    def _on_paper(self, text: str, size: int) -> None:
        if text:
            self.y += 4
            self._words(text, INK, size)
            self.y += 10

    def _words(self, text: str, colour: str, size: int = 13) -> None:
        for line in textwrap.wrap(text, int(ROOM / (0.52 * size))):
            self.y += size + 5
            self.drawn.append(tag("text", line, x=MARGIN, y=self.y, fill=colour, font_size=size))

    def _block(self, block: Block, you: int | None) -> None:
        match block:
            case Bars():
                self._bars(block)
            case Lines():
                self._lines(block)
            case Grid():
                for row in ((block.title,), block.head, *block.rows, block.foot):
                    self._words(" · ".join(map(self.say, row)), WHITE)
            case _:
                for line in groups(block, self.say, you):
                    self._flow([piece for group in line for piece in self._group(group)])

    def _flow(self, pieces: Sequence[tuple[int, int, Markup]]) -> None:
        """Side by side, as far as they fit. Each comes with its width and height."""
        x, bottom = MARGIN, self.y
        for width, height, drawing in pieces:
            if x > MARGIN and x + width > WIDTH - MARGIN:
                x, self.y = MARGIN, bottom
            self.drawn.append(tag("g", drawing, transform=f"translate({x} {self.y + 6})"))
            x, bottom = x + width + GAP, max(bottom, self.y + 6 + height)
        self.y = bottom

    def _group(self, group: Group) -> list[tuple[int, int, Markup]]:
        captions = ["" if f.caption is None else self.say(f.caption) for f in group.faces]
        step = max([CARD_STEP, *(_width(caption, 11) + 4 for caption in captions)])
        if not any(face.card or face.mark for face in group.faces) and not any(captions):
            step = BACK_STEP
        label = " · ".join(filter(None, (group.label, *group.notes)))
        cards, most, pieces = list(zip(group.faces, captions, strict=True)), ROOM // step or 1, []
        for first in range(0, len(cards) or 1, most):
            some, top = cards[first : first + most], 18 if label else 0
            drawn = [tag("text", label, y=12, fill=WHITE)] if label else []
            for place, (face, caption) in enumerate(some):
                drawn.append(self._card(face, place * step, top))
                if caption:
                    y = top + CARD_HEIGHT + 13
                    drawn.append(
                        tag("text", caption, x=place * step, y=y, fill=WHITE, font_size=11)
                    )
            width = max(_width(label, 13), len(some) * step + max(CARD_STEP - step, 0))
            pieces.append(
                (width, top + CARD_HEIGHT * bool(some) + 15 * any(captions), join(*drawn))
            )
            label = ""
        return pieces

    def _card(self, face: Face, x: int, y: int) -> Markup:
        if face.card is None:
            fill = "none" if face.mark in (Mark.SLOT, Mark.GONE) else "#28599c"
            return tag("use", href="#blank", x=x, y=y, fill=fill)
        pack = face.pack or self.voice.pack
        name = pack + face.card.suit
        sign = tag("g", Markup(art.sign(face.card.suit, pack)), transform="translate(17 36)")
        self.blanks[name] = tag("g", tag("use", href="#blank", fill=PAPER), sign, id=name)
        rank = art.index(face.card, pack, self.voice.language)
        refused = tag("path", d=f"M{x + 3} {y + 49}l28-46", stroke="#c22f1a", stroke_width=3)
        return join(
            tag("use", href=f"#{name}", x=x, y=y),
            tag("text", rank, x=x + 4, y=y + 18, font_size=18),
            refused if face.mark is Mark.WRONG else None,
        )

    def _bars(self, chart: Bars) -> None:
        self._words(self.say(chart.title), WHITE)
        for bar in chart.bars:
            self._words(self.say(bar.label), WHITE)
            length = round(340 * bar.share) + 1
            colour = "#ffd35c" if bar.marked else "#8fd6ae"
            self.drawn += [
                tag("rect", x=200, y=self.y - 11, width=length, height=12, fill=colour),
                tag("text", self.say(bar.figure), x=206 + length, y=self.y, fill=WHITE),
            ]

    def _lines(self, chart: Lines) -> None:
        self._words(self.say(chart.title), WHITE)
        colours = (f".cl-series-{n}{{color:{colour}}}" for n, colour in enumerate(SERIES))
        style = (
            ".cl-gridline{fill:none;stroke:#ccc}.cl-curve{fill:none;stroke:currentColor;"
            "stroke-width:2}.cl-band{opacity:.2}.cl-band,circle{fill:currentColor}"
        )
        legend = (
            tag("text", self.say(line.label), x=charts.WIDTH, y=24 + 18 * n, fill=SERIES[n % 4])
            for n, line in enumerate(chart.lines)
        )
        paper = tag("rect", width=ROOM, height=charts.HEIGHT, rx=6, fill=PAPER)
        drawing = join(tag("style", style, *colours), paper, *charts.plotted(chart, self.say))
        self._flow([(ROOM, charts.HEIGHT, join(drawing, *legend))])
