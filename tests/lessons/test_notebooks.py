"""The notebooks as files. nbval runs them against their stored outputs."""

import re

import pytest

from cardlib.teaching.tutor.course import GAMES, NOTEBOOKS, chapters
from support import NAMES, cells

RULE_LESSONS = (*(f"0{n}" for n in range(1, 8)), "09a", "09b", "10", "11", "13", "15", "16", "17")


def test_both_languages_have_the_same_notebooks():
    assert len(NAMES) >= 26
    assert sorted(path.stem for path in (NOTEBOOKS / "de").glob("*.ipynb")) == NAMES


def test_each_notebook_says_its_place_alike_in_both_languages():
    start, *others = zip(chapters(NOTEBOOKS / "en"), chapters(NOTEBOOKS / "de"), strict=True)
    assert not any(each.part for each in start)
    for english, german in others:
        assert english.part == german.part in (*GAMES, "more")
        assert english.role == german.role in ("core", "extra", "teachers")
        assert "" != english.summary != german.summary != ""


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_have_the_same_code_and_their_own_prose(name):
    assert [c["source"] for c in cells(name, "en")] == [c["source"] for c in cells(name, "de")]
    for english, german in zip(
        cells(name, "en", "markdown"), cells(name, "de", "markdown"), strict=True
    ):
        assert english["source"] != german["source"]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", NAMES)
def test_text_outputs_are_stored_and_links_resolve(name, language):
    for cell in cells(name, language):
        if "".join(cell["source"]).startswith("lesson."):
            assert "text/plain" in cell["outputs"][0]["data"], "nbval would have nothing to compare"
    prose = "".join("".join(cell["source"]) for cell in cells(name, language, "markdown"))
    links = re.findall(r"\]\(([^)]+)\)", prose)
    assert links
    for link in links:
        assert (NOTEBOOKS / language / link).is_file(), link


@pytest.mark.parametrize("language", ["en", "de"])
def test_long_cells_and_hidden_hands_are_collapsed_to_a_line_without_cards(language):
    hidden = "walkthrough|hidden_ending|who_can_hold|find_partner|may_double|deduce|best_card"
    secret = rf"lesson\.({hidden}|play_deal(?=\(\s*\[))"
    found = [c for n in NAMES for c in cells(n, language) if re.match(secret, "".join(c["source"]))]
    assert len(found) > 20
    for cell in found:
        assert cell["metadata"]["jupyter"]["source_hidden"]
        assert cell["source"][0].endswith("(\n")


def test_every_stored_board_has_a_small_picture():
    assert sum(path.stat().st_size for path in NOTEBOOKS.glob("*/*.ipynb")) < 5_000_000
    outputs = [
        o for n in NAMES for each in ("en", "de") for c in cells(n, each) for o in c["outputs"]
    ]
    stored = [output["data"] for output in outputs if "data" in output]
    assert len(stored) > 500
    for data in stored:
        assert 0 < len("".join(data["image/svg+xml"])) < 12_000


@pytest.mark.parametrize("number", RULE_LESSONS)
def test_a_rule_lesson_ends_with_a_cell_to_change_whose_answer_is_stored(number):
    (name,) = (name for name in NAMES if name.startswith(f"{number}-"))
    for language in ("en", "de"):
        question, cell = cells(name, language, "markdown")[-1], cells(name, language)[-1]
        assert question["metadata"]["tags"] == cell["metadata"]["tags"] == ["lab-only"]
        assert cell["outputs"]
