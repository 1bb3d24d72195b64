import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import BadInput
from cardlib.cards import DECK, Card, parse
from cardlib.text import Voice


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Eichel Ober, H10, Q♠", "EO HX GO"),
        ("eo  hx\tg7", "EO HX G7"),
        (" Herzsau; Gras-Unter / SCHELLEN KÖNIG\r\n", "HA GU SK"),
        ("the Ober of acorns and the ten of hearts", "EO HX"),
        ("queen of clubs, Jack of Diamonds, 10 of spades", "EO SU GX"),
        ("Kreuz Dame, Pik-Bube, Karo Ass, Herz Zehn", "EO GU SA HX"),
        ("Grün Ober, Laub 9, Blatt Acht, Schelln Siebner, Oachl Kini", "GO G9 G8 S7 EK"),
        ("♥️A ♣️10 7♦", "HA EX S7"),
        ("A♠K♠", "GA GK"),
        ("\ufeffEO\u00a0ＧＯ", "EO GO"),
        ("Gru\u0308n Koenig", "GK"),
        ("['EO', 'HX']", "EO HX"),
        ("der Alter", "EO"),
        ("", ""),
        (["EO", Card("GO"), "Herz Ober"], "EO GO HO"),
    ],
)
def test_reads_cards_as_people_type_them(text, expected):
    assert [str(card) for card in parse(text)] == expected.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Eichel Obre", "“Obre” is not a card"),
        ("H6", "no 6 in this pack"),
        ("six of hearts", "no six in this pack"),
        ("EO, Eichel Ober", r"\(EO\) appears twice"),
        ("Eichel, Ober", "rank is missing"),
        ("Ober", "suit is missing"),
        ("KS", "ambiguous"),
        ("AS", "ambiguous"),
        ("Herz D", "ambiguous"),
        ("H11", "“H11” is not a card"),
        (None, "neither text nor a list"),
        (["EO GO"], "exactly one card"),
    ],
)
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse(text)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("pack", ["bavarian", "french"])
def test_every_name_on_screen_can_be_typed_back(language, pack):
    say = Voice(language, pack)
    assert parse(", ".join(map(say, DECK))) == DECK


@settings(derandomize=True, max_examples=300)
@given(st.text() | st.text("EGHSeghs789XUOKA10♠♥ ,-"))
def test_any_text_gives_cards_or_a_message(text):
    try:
        cards = parse(text)
    except BadInput as error:
        german = Voice("de")(error.reason)
    else:
        german = "-"
        assert parse(str(cards)) == cards
    assert german


def test_cards_are_shared_unordered_and_fixed():
    card = Card("EO")
    assert copy.deepcopy(card) is pickle.loads(pickle.dumps(card)) is card
    with pytest.raises(TypeError):
        sorted(DECK)
    with pytest.raises(AttributeError):
        card.rank = "A"
