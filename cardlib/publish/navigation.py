"""Finding lessons in a folder, and the title, lesson list and language switch of one page."""

from __future__ import annotations

import re
from dataclasses import asdict
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.tutor.course import IN_CHECKOUT, NOTEBOOKS, chapters
from cardlib.text import LANGUAGES, catalogue, folder_language

USUAL_FOLDER = "cardlib-course"


def lab_folder() -> Path:
    """What `cardlib lab` shows, unless it is given a folder."""
    return NOTEBOOKS if IN_CHECKOUT else Path.home() / USUAL_FOLDER


def course_folder(folder: Path | None) -> Path:
    """A teacher's folder may have been made in JupyterLab, which does not say where that is."""
    if folder is None:
        return NOTEBOOKS.resolve()
    places = (folder, *(lab_folder() / within / folder for within in ("", *LANGUAGES)))
    return next((place for place in places if place.is_dir()), folder).resolve()


def page_words(language: str, prefix: str = "page.") -> dict[str, str]:
    entries = catalogue(language).items()
    return {key.removeprefix(prefix): text for key, text in entries if key.startswith(prefix)}


def navigation(root: Path, notebook: PurePosixPath) -> dict[str, Any]:
    folder = notebook.parent
    language = folder_language(folder)
    listed = (
        [asdict(chapter) for chapter in chapters(root / folder)] if ".." not in folder.parts else []
    )
    here = next((i for i, chapter in enumerate(listed) if chapter["name"] == notebook.stem), None)
    later = [] if here is None else listed[here + 1 :]
    # A learner's last lesson does not lead on to the teachers' notebooks.
    for_teachers = here is not None and listed[here]["role"] == "teachers"
    onward = (each for each in later if for_teachers or each["role"] != "teachers")
    is_an_end = here is not None and listed[here]["way"] == "daily"
    translations = [
        {"language": other, "label": catalogue(other)["page.language"]}
        for other in LANGUAGES
        if other != language
        and folder.name
        and (root / folder.parent / other / notebook.name).is_file()
    ]
    return {
        "language": language,
        "name": notebook.stem,
        "title": notebook.stem if here is None else listed[here]["title"],
        "chapters": listed,
        "previous": listed[here - 1] if here else None,
        "next": None if is_an_end else next(onward, None),
        # The page with the course map is the one that is not on it.
        "is_home": here == 0 and not listed[0]["part"] and any(each["part"] for each in later),
        "translations": translations,
        "words": page_words(language),
        "step_words": page_words(language, "steps."),
    }


def first_page(root: Path, language: str) -> str:
    """The first notebook in the language's folder or, where there is none, anywhere."""
    for pattern in (f"{language}/*.ipynb", "*.ipynb", "[!.]*/*.ipynb"):
        if found := sorted(root.glob(pattern)):
            return found[0].relative_to(root).as_posix()
    raise BadInput(Message("cli.no_notebooks", folder=str(root)))


def find_lesson(root: Path, language: str, wanted: str) -> str:
    """From "03-follow-suit", "de/03-follow-suit.ipynb" or just "3" or "9a"."""
    folder, _, name = wanted.strip().removesuffix(".ipynb").rpartition("/")
    home = PurePosixPath(first_page(root, folder if folder in LANGUAGES else language)).parent
    if folder and any(path.name == folder for path in root.iterdir()):
        home = PurePosixPath(folder)
    names = [path.stem for path in sorted((root / home).glob("*.ipynb"))]
    for each in names if folder in ("", str(home)) else ():
        numbered = name.isdecimal() and re.split(r"\D", each)[0] in (name, name.zfill(2))
        if numbered or each == name or each.startswith(f"{name.zfill(3)}-"):
            return str(home / f"{each}.ipynb")
    raise BadInput(Message("cli.no_lesson", text=quoted(wanted), known=tuple(names)))


def read_notebook(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise BadInput(Message("cli.not_a_notebook", path=str(path))) from None
