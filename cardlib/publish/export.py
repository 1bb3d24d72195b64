"""`cardlib export`: the notebooks as a site without kernel or network, with pages to print."""

from __future__ import annotations

import contextlib
import io
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from jinja2 import Environment, FileSystemLoader
from traitlets.config import Config

from cardlib.message import BadInput, Message
from cardlib.publish.handouts import handouts, markdown
from cardlib.publish.launch import TEMPLATE
from cardlib.publish.navigation import first_page, navigation, read_notebook
from cardlib.teach.course import NOTEBOOKS
from cardlib.teach.exercise import Exercise
from cardlib.teach.goal import Goal
from cardlib.text import LANGUAGES, Voice
from cardlib.ui import art, paper
from cardlib.ui.assets import stylesheet
from cardlib.ui.board import Board
from cardlib.ui.markup import Html, join, tag

MARK = ".cardlib-export"  # in a folder whose pages may be replaced


def _cells(path: Path) -> Iterator[Html | Board]:
    """Run a notebook here, in its folder, and give what each cell shows."""
    no_history = Config(HistoryManager={"enabled": False}, InteractiveShell={"cache_size": 0})
    shell: Any = InteractiveShell.instance(config=no_history)
    shell.reset()
    for number, cell in enumerate(read_notebook(path).cells, 1):
        tags = cell.metadata.get("tags", ())
        if cell.cell_type == "markdown" and "lab-only" not in tags:
            yield tag("div.prose", markdown(cell.source))
        if cell.cell_type != "code":
            continue
        with contextlib.chdir(path.parent), contextlib.redirect_stdout(io.StringIO()):
            run = shell.run_cell(cell.source)
        if error := run.error_before_exec or run.error_in_exec:
            raise BadInput(
                Message("cli.cell_failed", path=str(path), number=number, why=str(error))
            )
        if "show-source" in tags:
            yield tag("pre.source", cell.source, tabindex=0)
        shown: Any = getattr(run.result, "board", run.result)
        if isinstance(shown, Board):
            yield shown
        elif shown is not None and (
            drawn := shell.display_formatter.format(shown)[0].get("text/html")
        ):
            yield Html(drawn)


def _worksheet(title: str, boards: list[Board], voice: Voice) -> dict[str, str]:
    tasks = [(b, b.activity) for b in boards if isinstance(b.activity, Exercise | Goal)]
    if not tasks:
        return {}
    name = tag("span.name", voice(Message("paper.name")))
    sheet = tag("div.tasks", *(paper.on_a_worksheet(task, b.voice, b.number) for b, task in tasks))
    key = tag(
        "ol.key", *(tag("li", paper.solution(task, b.voice), value=b.number) for b, task in tasks)
    )
    key_title = voice(Message("paper.key_of", title=title))
    return {
        "worksheet": paper.document(title, voice.language, [name, tag("h1", title), sheet]),
        "key": paper.document(key_title, voice.language, [tag("h1", key_title), key]),
    }


def _links(pages: dict[str, str]) -> Html:
    return tag("ul.print", *(tag("li", tag("a", text, href=page)) for page, text in pages.items()))


def _lesson(root: Path, path: Path, templates: Environment) -> dict[str, str]:
    """A notebook's pages, by their paths in the site."""
    place = PurePosixPath(path.relative_to(root).as_posix())
    nav, cells = navigation(root, place), list(_cells(path))
    voice, up = Voice(nav["language"]), "../" * (len(place.parts) - 1)
    sheets = _worksheet(nav["title"], [cell for cell in cells if isinstance(cell, Board)], voice)
    links = {f"{place.stem}-{kind}.html": voice(Message(f"paper.{kind}")) for kind in sheets}
    links[f"{up}print/{voice.language}/index.html"] = voice(Message("paper.all"))
    body = join(
        *(
            paper.on_a_page(c.activity, c.voice, c.number) if isinstance(c, Board) else c
            for c in cells
        )
    )
    # Only links within the course change; one with a scheme leads elsewhere.
    html = re.sub(r'(href="[^":]*)\.ipynb(?=["#])', r"\1.html", body + _links(links))
    page = templates.get_template("static.html.j2").render(
        nav=nav, up=up, body=html, symbols=art.symbols()
    )
    pages = {f"{place.with_suffix('')}-{kind}.html": sheet for kind, sheet in sheets.items()}
    return {str(place.with_suffix(".html")): page, **pages}


def _print_folder(voice: Voice, lessons: dict[str, str]) -> dict[str, str]:
    """`lessons`: the title of each that has a worksheet, by its path without the suffix."""
    made, title = list(handouts(voice)), voice(Message("paper.all"))
    rows = [
        tag("tr", tag("th", tag("a", name, href=f"../../{stem}.html")), *(
            tag("td", tag("a", voice(Message(f"paper.{kind}")), href=f"../../{stem}-{kind}.html"))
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


def run(target: Path, folder: Path | None, language: str) -> None:
    root, say = (folder or NOTEBOOKS).resolve(), Voice(language)
    home = PurePosixPath(first_page(root, language)).with_suffix(".html")
    if target.exists() and any(target.iterdir()) and not (target / MARK).exists():
        raise BadInput(Message("cli.not_empty", folder=str(target)))
    templates = Environment(loader=FileSystemLoader(TEMPLATE))
    paths = [p for pattern in ("*.ipynb", "[!.]*/*.ipynb") for p in sorted(root.glob(pattern))]
    site: dict[str, str] = {MARK: "", "boards.css": stylesheet()}
    site |= {
        name: (TEMPLATE / "static" / name).read_text("utf-8") for name in ("site.css", "site.js")
    }
    site["index.html"] = templates.get_template("forward.html.j2").render(home=str(home))
    worksheets: dict[str, dict[str, str]] = {each: {} for each in LANGUAGES}
    for number, path in enumerate(paths, 1):
        place = PurePosixPath(path.relative_to(root).as_posix())
        print(f"[{number}/{len(paths)}] {place}", flush=True)
        site |= (pages := _lesson(root, path, templates))
        if len(pages) > 1:
            nav = navigation(root, place)
            worksheets[nav["language"]][str(place.with_suffix(""))] = nav["title"]
    for each, lessons in worksheets.items():
        site |= _print_folder(Voice(each), lessons)
    # Nothing is written until every notebook has run, so a failure leaves an earlier export whole.
    for name, text in site.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_text(text, encoding="utf-8")
    print(say(Message("cli.exported", path=str(target / "index.html"))))
