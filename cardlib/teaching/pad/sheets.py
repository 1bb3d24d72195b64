"""An evening laid out: on the screen, on paper and in a spreadsheet."""

from __future__ import annotations

from functools import reduce

from cardlib.game import game_named
from cardlib.message import Message, Seat
from cardlib.teaching.pad.evening import Evening
from cardlib.teaching.pad.scorer import Settled
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Printout, Spreadsheet
from cardlib.teaching.scene.figures import joined, signed
from cardlib.teaching.scene.parts import Audience, Grid, Scene, Sheet, Text

_DEAL, _TOTAL = Message("play.deal"), Message("play.total")


def audience(evening: Evening) -> Audience:
    pack = game_named(evening.game).usual_pack
    return Audience(seats=len(evening.names), pack=pack, names=evening.names)


def carried(evening: Evening) -> Message | None:
    amount = evening.settled[-1].carried if evening.rows else 0
    return Message(evening.scorer.carries, count=amount) if amount else None


def _seats(count: int) -> tuple[Text, ...]:
    return tuple(map(Seat, range(count)))


def _scores(settled: Settled) -> tuple[Text, ...]:
    return tuple("–" if score is None else signed(score) for score in settled.scores)


def _totals(evening: Evening) -> tuple[int, ...]:
    return evening.standing(len(evening.rows)).totals


def _label(number: int, settled: Settled) -> Message:
    return Message("pad.row", number=number + 1, name=settled.name)


def _story(settled: Settled) -> Text:
    items = [Message("pad.item", reason=reason, value=value) for reason, value in settled.items]
    parts: list[Text] = [*settled.said, joined(*items)] if items else [*settled.said]
    return reduce(lambda first, then: Message("pad.and_then", first=first, then=then), parts)


def sheet(evening: Evening) -> Sheet:
    numbered = list(enumerate(evening.settled))
    rows = tuple((_label(number, each), *_scores(each)) for number, each in numbered)
    head, foot = (_DEAL, *_seats(len(evening.names))), (_TOTAL, *map(signed, _totals(evening)))
    opens = tuple(Action(Verb.SHOW, str(number)) for number, _ in numbered)
    return Sheet(Grid("", rows, head, foot), opens)


def row_scores(settled: Settled) -> Sheet:
    head = (_DEAL, *_seats(len(settled.scores)))
    return Sheet(Grid("", ((settled.name, *_scores(settled)),), head))


def price(settled: Settled) -> tuple[Grid, ...]:
    total = sum(value for _, value in settled.items)
    foot = (settled.total, total) if settled.total and len(settled.items) > 1 else ()
    return (Grid("", settled.items, foot=foot),) if settled.items else ()


def printout(evening: Evening) -> Printout:
    grid = sheet(evening).grid
    rows = tuple(
        (Message("pad.row", number=number, name=_story(settled)), *_scores(settled))
        for number, settled in enumerate(evening.settled, 1)
    )
    title = Message("paper.score_sheet", game=Message(f"game.{evening.game}"))
    blocks = (Sheet(Grid("", rows, grid.head, grid.foot)),)
    return Printout((Scene(title, carried(evening), blocks, audience=audience(evening)),))


def spreadsheet(evening: Evening) -> Spreadsheet:
    words = (Message(f"pad.column_{name}") for name in ("dealer", "played", "price"))
    lines: list[tuple[Text, ...]] = [(_DEAL, *evening.names, *words)]
    for number, (row, settled) in enumerate(zip(evening.rows, evening.settled, strict=True), 1):
        scores: list[Text] = ["" if score is None else score for score in settled.scores]
        dealer = evening.names[int(row["dealer"])]
        lines.append((number, *scores, dealer, settled.name, _story(settled)))
    lines.append((_TOTAL, *_totals(evening), "", "", carried(evening) or ""))
    return Spreadsheet(f"{evening.game}-scores.csv", tuple(lines), audience(evening))
