"""The printed pages that come from no notebook: rule and pocket cards, guide, sheets, packs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from cardlib.cards import PACK
from cardlib.games.quodlibet.contracts import CONTRACTS
from cardlib.hosts.prose import markdown
from cardlib.lessons.schafkopf.pocket_card import SIDES
from cardlib.message import Message
from cardlib.render import art
from cardlib.render.markup import tag
from cardlib.render.paper import document, still
from cardlib.text import PACKS, Voice
from cardlib.tutor.course import GAMES, HANDOUTS

CARDS_A_PAGE, LINES_A_SHEET = 9, 20


def handouts(voice: Voice) -> Iterator[tuple[str, str, str]]:
    """Each one's file name without .html, its title, and its page."""
    for name in ("guide", *GAMES):
        text = (HANDOUTS / voice.language / f"{name}.md").read_text(encoding="utf-8")
        title = text.splitlines()[0].removeprefix("# ")
        page = document(title, voice.language, [markdown(text)])
        yield name if name == "guide" else f"rules-{name}", title, page
    title, sides = voice(Message("pocket.title")), (still(side, voice) for side in SIDES)
    yield "pocket-card", title, document(title, voice.language, [tag("div.tasks", *sides)])
    for game in GAMES:
        title = voice(Message("paper.score_sheet", game=Message(f"game.{game}")))
        body = [tag("h1", title), tag("p", voice(Message(f"paper.{game}"))), _sheet(game, voice)]
        yield f"scores-{game}", title, document(title, voice.language, body)
    for pack in PACKS:
        title = voice(Message(f"paper.{pack}"))
        cards = [Markup(art.face(card, pack, voice.language)) for card in PACK]
        pages = (cards[start : start + CARDS_A_PAGE] for start in range(0, 32, CARDS_A_PAGE))
        body = [tag("div.cutout", *page) for page in pages]
        yield f"pack-{pack}", title, document(title, voice.language, body)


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
