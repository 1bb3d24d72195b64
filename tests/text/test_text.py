import re
from pathlib import Path
from string import Formatter

import pytest

import cardlib
from cardlib.cards import Card
from cardlib.message import Message, Seat
from cardlib.text import Voice, catalogue, note


def sentences(language):
    return {key: text for key, text in catalogue(language).items() if isinstance(text, str)}


def arguments(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field and field.islower()}


def test_both_languages_have_the_same_keys():
    assert sentences("en").keys() == sentences("de").keys()


def test_german_needs_no_argument_that_english_does_not_pass():
    # German may name a thing that English leaves to a pronoun, if the code passes it.
    source = " ".join(
        p.read_text(encoding="utf-8") for p in Path(cardlib.__file__).parent.rglob("*.py")
    )
    for key, english in sentences("en").items():
        for extra in arguments(sentences("de")[key]) - arguments(english):
            assert f"{extra}=" in source, key


def test_every_literal_key_in_the_source_exists():
    for path in Path(cardlib.__file__).parent.rglob("*.py"):
        for key in re.findall(r'Message\(\s*"(\w+\.\w+)"', path.read_text(encoding="utf-8")):
            assert key in catalogue("en"), path


@pytest.mark.parametrize(
    ("voice", "expected"),
    [
        (Voice("en", "bavarian"), "West plays the Unter of leaves."),
        (Voice("en", "french", you=1), "You play the Jack of spades."),
        (Voice("de", "bavarian"), "West spielt den Gras-Unter."),
        (Voice("de", "french", you=1), "Du spielst den Pik-Buben."),
        (Voice("de", "french", you=3), "Nord spielt den Pik-Buben."),
    ],
)
def test_names_follow_language_pack_case_and_reader(voice, expected):
    assert voice(Message("play.played", seat=Seat(1), move=Card("GU"))) == expected


def test_an_authors_note_names_cards_and_keeps_other_braces():
    text = note({"en": "See {EA}, {x} and {0.__class__}", "de": "Mit {EA:dat}"})
    assert Voice()(text) == "See the ace of acorns, {x} and {0.__class__}"
    assert Voice("de", "french")(text) == "Mit dem Kreuz-Ass"


def test_an_unknown_language_lists_the_known_ones():
    with pytest.raises(ValueError, match="en or de"):
        Voice("fr")
