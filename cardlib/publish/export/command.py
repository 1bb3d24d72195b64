"""`cardlib export`: the notebooks as a site without kernel or network, with pages to print."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Container, Iterator
from html import unescape
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.board import Board
from cardlib.boards.render import paper
from cardlib.boards.render.assets import stylesheet
from cardlib.boards.render.markup import join, tag
from cardlib.message import Message
from cardlib.publish.export.cells import Cells, pictured, shown_cells
from cardlib.publish.export.folder import check, replace_export
from cardlib.publish.export.handouts import handouts, worksheet
from cardlib.publish.launch import TEMPLATE
from cardlib.publish.live import files
from cardlib.publish.live.export import LiveSite
from cardlib.publish.live.runtime import Runtime
from cardlib.publish.navigation import course_folder, first_page, navigation
from cardlib.publish.plain import linked_to_pages
from cardlib.text import LANGUAGES, Voice

_IF_LIVE = '<span class="cl-if-live">'
_INVITATION = re.compile(f"{_IF_LIVE}(?:(?!{_IF_LIVE}).)*?</span>", re.DOTALL)  # to click


def _link(text: str, page: str) -> Markup:
    return tag("a", text, href=quote(page))


def _links(pages: dict[str, str]) -> Markup:
    return tag("ul.print", *(tag("li", _link(text, page)) for page, text in pages.items()))


def _lesson(
    root: Path, path: Path, cells: Cells, templates: Environment, live: LiveSite | None
) -> dict[str, str]:
    """A notebook's pages, by their paths in the site."""
    place = PurePosixPath(path.relative_to(root).as_posix())
    nav, shown = navigation(root, place), [each for cell in cells.values() for each in cell]
    voice, up = Voice(nav["language"]), "../" * (len(place.parts) - 1)
    sheets = worksheet(nav["title"], [each for each in shown if isinstance(each, Board)], voice)
    links = {f"{place.stem}-{kind}.html": voice(Message(f"paper.{kind}")) for kind in sheets}
    links[f"{up}print/{voice.language}/index.html"] = voice(Message("paper.all"))
    if live:
        body, playing = live.lesson(path, cells, voice)
        links[f"{up}{files.LICENCES}/README.txt"] = voice(Message("page.licences"))
    else:
        body, playing = Markup(_INVITATION.sub("", join(*map(pictured, shown)))), None
    page = templates.get_template("static.html.j2").render(
        nav=nav,
        up=up,
        body=linked_to_pages(str(body + _links(links))),
        symbols=art.symbols(),
        live=playing,
        has_tasks=bool(sheets),
    )
    pages = {f"{place.with_suffix('')}-{kind}.html": sheet for kind, sheet in sheets.items()}
    return {str(place.with_suffix(".html")): page, **pages}


def _print_folder(voice: Voice, lessons: dict[str, str]) -> dict[str, str]:
    """`lessons`: the title of each that has a worksheet, by its path without the suffix."""
    made, title = list(handouts(voice)), voice(Message("paper.all"))
    rows = [
        tag("tr", tag("th", _link(name, f"../../{stem}.html")), *(
            tag("td", _link(voice(Message(f"paper.{kind}")), f"../../{stem}-{kind}.html"))
            for kind in ("worksheet", "key")
        ))
        for stem, name in lessons.items()
    ]  # fmt: skip
    body = [
        tag("h1", title),
        _links({f"{name}.html": text for name, text, _ in made}),
        tag("table", *rows),
    ]
    pages = {name: page for name, _, page in made} | {
        "index": paper.document(title, voice.language, body)
    }
    return {f"print/{voice.language}/{name}.html": page for name, page in pages.items()}


def _left_behind(site: dict[str, str], written: Container[str]) -> Iterator[Message]:
    """Pictures that were not found, and links to files that are no part of the site."""
    local = re.compile(
        r'<(?:a|img) (?:(?!<a |<img )[^>])*?(?:href|src)="((?:attachment:)?[^":#]+)["#]'
    )
    for page, html in site.items():
        for name in sorted({unquote(unescape(link)) for link in local.findall(html)}):
            if posixpath.normpath(posixpath.join(posixpath.dirname(page), name)) not in written:
                yield Message("cli.left_behind", page=page, name=name)


def run(target: Path, folder: Path | None, language: str, live: bool = False) -> None:
    root, say = course_folder(folder), Voice(language)
    homes = {each: first_page(root, each).removesuffix("ipynb") + "html" for each in LANGUAGES}
    check(target)
    runtime = Runtime(lambda news: print(say(news), flush=True)) if live else None
    templates = Environment(loader=FileSystemLoader(TEMPLATE))
    paths = [p for pattern in ("*.ipynb", "[!.]*/*.ipynb") for p in sorted(root.glob(pattern))]
    site: dict[str, str] = {"boards.css": stylesheet()}
    site |= {
        name: (TEMPLATE / "static" / name).read_text("utf-8") for name in ("site.css", "site.js")
    }
    worksheets: dict[str, dict[str, str]] = {each: {} for each in LANGUAGES}
    cells = {}
    for number, path in enumerate(paths, 1):
        print(f"[{number}/{len(paths)}] {path.relative_to(root).as_posix()}", flush=True)
        cells[path] = shown_cells(path)
    playable = LiveSite(runtime, root, paths) if runtime else None
    site["index.html"] = templates.get_template("forward.html.j2").render(
        home=homes[language],
        homes={each: page for each, page in homes.items() if page.startswith(f"{each}/")},
        script=f"{playable.scripts_folder}page.js" if playable else "site.js",
    )
    for path in paths:
        place = PurePosixPath(path.relative_to(root).as_posix())
        site |= (pages := _lesson(root, path, cells[path], templates, playable))
        if len(pages) > 1:
            nav = navigation(root, place)
            worksheets[nav["language"]][str(place.with_suffix(""))] = nav["title"]
    for each, lessons in worksheets.items():
        site |= _print_folder(Voice(each), lessons)
    written = {name: text.encode() for name, text in site.items()}
    if playable:
        written |= playable.files
        on_paper = re.compile(r"print/.*|.*-(worksheet|key)\.html|\..*")
        kept = {name: each for name, each in written.items() if not on_paper.fullmatch(name)}
        written[files.OFFLINE] = files.offline_script(kept, playable.scripts_folder)
    for name in replace_export(target, written):
        print(say(Message("cli.changed_stays", path=str(target / name))))
    for warning in (*_left_behind(site, written), *(playable.warnings if playable else ())):
        print(say(warning))
    if playable:
        print(say(Message("live.exported", path=str(target))))
    else:
        print(say(Message("cli.exported", path=str(target / "index.html"))))
