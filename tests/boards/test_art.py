import re
from xml.etree import ElementTree

import pytest

from cardlib.boards import art
from cardlib.cards import DECK, SUITS, Card

PACKS = ["bavarian", "french"]


SYMBOLS = {symbol.get("id"): symbol for symbol in ElementTree.fromstring(art.symbols())}


def symbol_of(svg):
    (use,) = ElementTree.fromstring(svg)
    return SYMBOLS[use.get("href")[1:]]


def signs(code, pack):
    """The (x, y) of each suit sign in the picture, leaving out the one under the index."""
    uses = list(symbol_of(art.face(Card(code), pack, "en")).iter("use"))
    *picture, corner = uses
    same = [use for use in picture if use.get("href") == corner.get("href")]
    return [tuple(map(float, use.get("transform")[:-1].split()[-2:])) for use in same]


def drawings():
    yield art.back()
    for pack in PACKS:
        for language in ("en", "de"):
            for card in DECK:
                yield art.face(card, pack, language)
                yield art.chip(card, pack, language)


def test_drawings_are_small_well_formed_and_sized_by_the_page():
    for svg in drawings():
        assert set(ElementTree.fromstring(svg).attrib) == {"viewBox"}
        assert len(svg) < 100


def test_every_reference_resolves_and_every_symbol_is_used():
    ids = [symbol.get("id") for symbol in ElementTree.fromstring(art.symbols())]
    assert len(ids) == len(set(ids))
    assert all(re.fullmatch(r"cl-[A-Za-z0-9-]+", name) for name in ids)
    assert set(re.findall(r'href="#(.*?)"', art.symbols() + "".join(drawings()))) == set(ids)


def test_symbols_are_small_and_survive_being_hidden_or_repeated():
    tags = {element.tag for element in ElementTree.fromstring(art.symbols()).iter()}
    assert tags <= {"svg", "symbol", "g", "use", "path", "rect", "circle", "ellipse", "text"}
    assert "class=" not in art.symbols()
    assert len(art.symbols()) < 80_000


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize("draw", [art.face, art.chip])
def test_all_cards_differ(draw, pack):
    assert (
        len(
            {
                b"".join(map(ElementTree.tostring, symbol_of(draw(card, pack, "en"))))
                for card in DECK
            }
        )
        == 32
    )


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize("suit", SUITS)
def test_number_cards_show_their_number_of_pips(suit, pack):
    assert [len(set(signs(suit + rank, pack))) for rank in "789X"] == [7, 8, 9, 10]


@pytest.mark.parametrize("suit", SUITS)
def test_the_ober_carries_his_sign_high_and_the_unter_low(suit):
    [(_, ober)] = signs(suit + "O", "bavarian")
    [(_, unter)] = signs(suit + "U", "bavarian")
    assert ober < 50 < 110 < unter


@pytest.mark.parametrize(
    ("pack", "language", "letters"),
    [
        ("bavarian", "en", "7 8 9 10 U O K A"),
        ("bavarian", "de", "7 8 9 10 U O K A"),
        ("french", "en", "7 8 9 10 J Q K A"),
        ("french", "de", "7 8 9 10 B D K A"),
    ],
)
def test_index_letters(pack, language, letters):
    for draw in (art.face, art.chip):
        drawn = [symbol_of(draw(card, pack, language)) for card in DECK[:8]]
        assert [svg.findtext(".//text") for svg in drawn] == letters.split()
