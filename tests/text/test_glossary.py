"""Catalogues, lessons and handouts keep to the words of docs/glossary.md."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

import cardlib
from cardlib.cards import Card, parse
from cardlib.games.quodlibet.contracts import CONTRACTS, read_contract
from cardlib.games.schafkopf.contracts import Contract, contract_from_text
from cardlib.teaching.tutor.course import HANDOUTS
from cardlib.text import catalogue
from support import NAMES, cells

GLOSSARY = (Path(__file__).parents[2] / "docs" / "glossary.md").read_text("utf-8")
ROWS = [line.split("|")[1:-1] for line in GLOSSARY.splitlines() if line.startswith("| ")]
AVOIDED = [word for row in ROWS for word in re.findall(r"`(.+?)`", row[-1])]


def templates(language):
    """Without their fields, whose names are English."""
    found = catalogue(language).items()
    return {key: re.sub(r"\{\w+:?", "{", text) for key, text in found if isinstance(text, str)}


def prose(name, language):
    text = "\n".join("".join(cell["source"]) for cell in cells(name, language, "markdown"))
    return re.sub(r"\]\(.*?\)|`.*?`", "", text)


@cache
def german():
    code = {name: "".join("".join(cell["source"]) for cell in cells(name)) for name in NAMES}
    notes = {name: " ".join(re.findall(r'"de": "(.*?)"', text)) for name, text in code.items()}
    lessons = {name: f"{prose(name, 'de')} {notes[name]}" for name in NAMES}
    handouts = {path.name: path.read_text("utf-8") for path in (HANDOUTS / "de").glob("*.md")}
    return templates("de") | lessons | handouts


def saying(pattern, texts):
    return [where for where, text in texts.items() if re.search(pattern, text)]


def test_german_has_one_word_for_each_thing():
    assert {"Rufspiel", "gerufene Karte", "Mitspieler"} < set(AVOIDED)
    found = {
        word: saying(rf"\b[{word[0]}{word[0].upper()}]{word[1:]}\b", german()) for word in AVOIDED
    }
    assert {word: places for word, places in found.items() if places} == {}


@pytest.mark.parametrize(
    "stiff",
    [
        r"\b[Mm]an\b",
        r"[Dd]iese[r]? Antwort \w+t\b",
        r"So nicht",
        r"(Ein|ein|jeder|frühere) Platz\b",
    ],
)
def test_german_speaks_to_the_learner_and_of_people(stiff):
    assert saying(stiff, german()) == []


def test_german_seldom_chains_with_also():
    assert len(saying(r"[,;] also\b", german())) <= 5


@pytest.mark.parametrize(
    ("folder", "word"),
    [
        ("quodlibet", r"\b(sticht|stichst|stechen|gestochen)\b"),  # it has no trumps
        ("quodlibet", r"\bSpieler"),  # nor a declarer
        ("grobhaeusern", r"\bSpieler"),
    ],
)
def test_a_game_does_not_borrow_schafkopfs_words(folder, word):
    paths = list(Path(cardlib.__file__).parent.glob(f"*/{folder}/**/de.toml"))
    assert paths
    for path in paths:
        for section in tomllib.loads(path.read_text("utf-8")).values():
            assert saying(word, section) == []


def test_the_coach_speaks_to_either_side_of_its_opponents():
    advice = {key: text for key, text in german().items() if key.startswith(("why.", "idea."))}
    assert saying("Gegenpartei", advice) == []


@pytest.mark.parametrize(
    ("language", "terms"),
    [
        ("en", "void, forehand, Schneider, runners, Tout, Sie, Hochzeit, Bettel, abeyance, prial"),
        ("de", "Vorhand, Spatzen, Schneider, Laufende, Tout, Hochzeit, Bettel, Schwebe, Joker"),
        ("de", "Stich, Trumpf, Sauspiel, Ruffarbe, Farbkarten, Gegenpartei, Vorrecht, Gedritt"),
    ],
)
def test_the_first_lesson_to_use_a_term_explains_it(language, terms):
    lessons = [prose(name, language) for name in NAMES]
    for term in terms.split(", "):
        first = next(text for text in lessons if re.search(rf"\b{term}\b", text, re.I))
        assert re.search(rf"\*{term}\*", first, re.I), term


def test_every_name_of_a_quodlibet_contract_reads_back():
    rows = [row for row in ROWS if row[2].strip().isdigit()]
    read = []
    for english, german_names, _, others in rows:
        meant = [read_contract(name) for name in english.split(",")]
        assert [read_contract(name) for name in german_names.split(",")] == meant
        assert {read_contract(name) for name in others.split(",") if name.strip()} <= set(meant)
        read += meant
    assert read == list(CONTRACTS)


def test_what_earlier_releases_printed_reads_back():
    assert contract_from_text("Rufspiel auf die Gras-Sau") == Contract("rufer", "G")
    assert parse("die Eichel-Zehn, der Gras-Zehner") == (Card("EX"), Card("GX"))
