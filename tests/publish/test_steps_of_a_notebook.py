"""Where a notebook's steps begin."""

import pytest
from markupsafe import Markup

from cardlib.publish.steps import Steps, asks_for_steps
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from support import cells


def cell(word):
    """A capital is a board, a dot shows nothing, and a slide type follows a colon."""
    source, _, kind = word.partition(":")
    return {
        "cell_type": "code" if source.isupper() or source == "." else "markdown",
        "source": source,
        "metadata": {"slideshow": {"slide_type": kind}} if kind else {},
    }


@pytest.mark.parametrize(
    ("notebook", "expected"),
    [
        ("#a . B C d e F", "#aB|C|deF"),
        (". #a b #c D", "#ab|#cD"),
        ("a:slide b:subslide C:slide d:-", "a|b|C|d"),
        ("a .:slide b", "a|b"),
        ("A b:fragment C:fragment d", "AbC|d"),
        ("a #b:notes C:skip D", "a#bCD"),
    ],
)
def test_steps_begin_at_headings_after_boards_and_at_slides(notebook, expected):
    steps = Steps()
    html = "".join(steps.place(c, c["source"].strip(".")) for c in map(cell, notebook.split()))
    assert Markup(html.replace(steps.start, "|")).striptags() == expected


def test_the_learners_notebooks_ask_for_steps_alike_in_both_languages():
    for chapter in chapters(NOTEBOOKS / "en"):
        english, german = (cells(chapter.name, each, "markdown") for each in ("en", "de"))
        assert asks_for_steps(english) == (chapter.role != "teachers")
        assert [c["metadata"] for c in english] == [c["metadata"] for c in german]
