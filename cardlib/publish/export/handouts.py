"""The printed pages: guide, units, tests, worksheets, rule and pocket cards, sheets, packs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.board import Board
from cardlib.boards.render.markup import tag
from cardlib.boards.render.paper import document, on_a_worksheet, solution, still
from cardlib.cards import DECK
from cardlib.games.quodlibet.contracts import CONTRACTS
from cardlib.lessons.schafkopf.pocket_card import SIDES
from cardlib.message import Message
from cardlib.publish.export.unit_questions import unit_questions
from cardlib.publish.prose import markdown
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.tutor.course import GAMES, HANDOUTS
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.text import PACKS, Voice

CARDS_A_PAGE, LINES_A_SHEET = 9, 20


def handouts(voice: Voice) -> Iterator[tuple[str, str, str]]:
    """Each one's file name without .html, its title, and its page."""
    yield "guide", *_written("guide", voice)
    for game in GAMES:
        yield f"unit-{game}", *_written(f"unit-{game}", voice)
        title = voice(Message("unit.test", game=Message(f"game.{game}")))
        test = worksheet(title, unit_questions(game, voice.language), voice)
        yield f"test-{game}", title, test["worksheet"]
        yield f"test-{game}-key", voice(Message("paper.key_of", title=title)), test["key"]
    for game in GAMES:
        yield f"rules-{game}", *_written(game, voice)
    title, sides = voice(Message("pocket.title")), (still(side, voice) for side in SIDES)
    yield "pocket-card", title, document(title, voice.language, [tag("div.tasks", *sides)])
    for game in GAMES:
        title = voice(Message("paper.score_sheet", game=Message(f"game.{game}")))
        body = [tag("h1", title), tag("p", voice(Message(f"paper.{game}"))), _sheet(game, voice)]
        yield f"scores-{game}", title, document(title, voice.language, body)
    for pack in PACKS:
        title = voice(Message(f"paper.{pack}"))
        cards = [Markup(art.face(card, pack, voice.language)) for card in DECK]
        pages = (cards[start : start + CARDS_A_PAGE] for start in range(0, 32, CARDS_A_PAGE))
        body = [tag("div.cutout", *page) for page in pages]
        yield f"pack-{pack}", title, document(title, voice.language, body)


def _written(name: str, voice: Voice) -> tuple[str, str]:
    """The title and the page of a handout that is kept as Markdown."""
    text = (HANDOUTS / voice.language / f"{name}.md").read_text(encoding="utf-8")
    title = text.splitlines()[0].removeprefix("# ")
    return title, document(title, voice.language, [markdown(text.replace(".md)", ".html)"))])


def worksheet(title: str, boards: list[Board], voice: Voice) -> dict[str, str]:
    tasks = [(b, b.activity) for b in boards if isinstance(b.activity, Exercise | Goal)]
    if not tasks:
        return {}
    name = tag("span.name", voice(Message("paper.name")))
    sheet = tag("div.tasks", *(on_a_worksheet(task, b.voice, b.number) for b, task in tasks))
    key = tag("ol.key", *(tag("li", solution(task, b.voice), value=b.number) for b, task in tasks))
    key_title = voice(Message("paper.key_of", title=title))
    return {
        "worksheet": document(title, voice.language, [name, tag("h1", title), sheet]),
        "key": document(key_title, voice.language, [tag("h1", key_title), key]),
    }


def _sheet(game: str, voice: Voice) -> Markup:
    lines: Sequence[str] = [""] * LINES_A_SHEET
    if game == "quodlibet":
        lines = [voice(Message(f"contracts.{name}")) for name in CONTRACTS]
    first = voice(Message("paper.held" if game == "grobhaeusern" else "setting.contract"))
    cells = [tag("td")] * (8 if game == "grobhaeusern" else 4)
    rows = (
        tag("tr", tag("th", name), *cells) for name in (first, *lines, voice(Message("play.total")))
    )
    return tag("table.blank", *rows)
