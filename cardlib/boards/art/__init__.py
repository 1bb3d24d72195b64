"""Card pictures. A page needs symbols() once; every face, back and chip only points into it.

The pen and the font are inherited from cards.css, which saves repeating them on every card.
"""

from __future__ import annotations

import re
from functools import cache
from itertools import product
from pathlib import Path

from cardlib.cards import DECK, Card

__all__ = ["back", "chip", "face", "index", "sign", "symbols"]

_INK = "#2b1d16"
_RED, _GREEN, _BLUE, _GOLD = "#c92525", "#2f8440", "#28599c", "#f4bb2a"

_SIGNS = {
    "bavarian": {"E": "acorn", "G": "leaf", "H": "heart", "S": "bell"},
    "french": {"E": "club", "G": "spade", "H": "coeur", "S": "diamond"},
}
# Coat and trim. Symbols take the first as currentColor and inherit the second as their fill.
_COSTUMES = {
    "bavarian": {
        "E": ("#a05a20", _GREEN),
        "G": (_GREEN, _RED),
        "H": (_RED, _BLUE),
        "S": (_BLUE, _RED),
    },
    "french": {
        "E": ("#27604a", _RED),
        "G": ("#283f70", _RED),
        "H": (_RED, _BLUE),
        "S": (_RED, _GREEN),
    },
}
_FIGURES = {
    "bavarian": {"U": "unter", "O": "ober", "K": "koenig", "A": "sau"},
    "french": {"U": "jack", "O": "queen", "K": "king", "A": "ace"},
}
_FRENCH_LETTERS = {"en": {"U": "J", "O": "Q"}, "de": {"U": "B", "O": "D"}}
_LANDMARKS = {"E": "castle", "G": "fir", "H": "church", "S": "maypole"}

# Where a suit sign goes: x, y and scale. A negative scale turns it upside down.
_Spot = tuple[float, float, float]


def _columns(scale: float, rows: list[int], middle: list[int]) -> list[_Spot]:
    spots: list[_Spot] = [(x, y, scale) for y in rows for x in (44, 82)]
    return spots + [(63, y, scale) for y in middle]


def _two_way(rows: list[int], middle: list[int]) -> list[_Spot]:
    return [(x, y, -s if y > 80 else s) for x, y, s in _columns(1.05, rows, middle)]


_SPOTS: dict[str, dict[str, list[_Spot]]] = {
    "bavarian": {
        "7": _columns(1.08, [50, 80, 110], [23]),
        "8": _columns(1.08, [22, 52, 82, 112], []),
        "9": _columns(1, [39, 65, 91, 117], [20]),
        "X": _columns(0.94, [19, 44, 69, 94, 119], []),
        "U": [(24, 130, 1.55)],
        "O": [(46, 22, 1.25)],
        "K": [(43, 20, 0.98), (83, 20, 0.98)],
        "A": [(47.5, 29, 1.36), (78.5, 29, 1.36)],
    },
    "french": {
        "7": _two_way([24, 80, 136], [52]),
        "8": _two_way([24, 80, 136], [52, 108]),
        "9": _two_way([23, 61, 99, 137], [80]),
        "X": _two_way([23, 61, 99, 137], [42, 118]),
        "U": [(40.5, 16, 0.68), (85.5, 144, -0.68)],
        "O": [(40.5, 16, 0.68), (85.5, 144, -0.68)],
        "K": [(40.5, 16, 0.68), (85.5, 144, -0.68)],
        "A": [(63, 80, 2.1)],
    },
}


def face(card: Card, pack: str, language: str) -> str:
    """The front of a card. Its left 30 units are enough to tell which card it is."""
    return _svg("0 0 100 160", _name(card, pack, language))


def back() -> str:
    return _svg("0 0 100 160", "back")


def chip(card: Card, pack: str, language: str) -> str:
    """Suit sign and index side by side, for places too small for a card."""
    return _svg("0 0 56 32", _name(card, pack, language) + "-chip")


@cache
def sign(suit: str, pack: str) -> str:
    """A suit sign around the origin, for a picture without symbols() and cards.css."""
    found = re.search(f'<symbol id="cl-{_SIGNS[pack][suit]}"[^>]*>(.*?)</symbol>', _parts())
    assert found is not None
    return f'<g stroke="{_INK}" stroke-width=".7">{found[1]}</g>'


def index(card: Card, pack: str, language: str) -> str:
    """The rank as it is printed in the corner."""
    return _letter(card, pack, language).replace("X", "10")


@cache
def symbols() -> str:
    """Everything that faces, backs and chips refer to. Being hidden, it can hold no gradient."""
    drawings = {}
    for printing in product(DECK, _SIGNS, _FRENCH_LETTERS):
        drawings[_name(*printing)] = _draw_face(*printing)
        drawings[_name(*printing) + "-chip"] = _draw_chip(*printing)
    cards = "".join(f'<symbol id="cl-{name}">{body}</symbol>' for name, body in drawings.items())
    body = _parts() + cards
    return f'<svg style="display:none">{body}</svg>'


def _parts() -> str:
    lines = (
        line.strip()
        for name in ("common", "bavarian", "french")
        # The first and last lines are the file's own <svg> tags.
        for line in (Path(__file__).parent / f"{name}.svg").read_text("utf-8").splitlines()[1:-1]
    )
    return "".join(line for line in lines if not line.startswith("<!--"))


def _name(card: Card, pack: str, language: str) -> str:
    return f"{pack[0]}{card.suit}{_letter(card, pack, language)}"


def _letter(card: Card, pack: str, language: str) -> str:
    return _FRENCH_LETTERS[language].get(card.rank, card.rank) if pack == "french" else card.rank


def _draw_face(card: Card, pack: str, language: str) -> str:
    sign = _SIGNS[pack][card.suit]
    coat, trim = _COSTUMES[pack][card.suit]
    picture = "".join(_use(name) for name in _picture(card, pack))
    pips = "".join(_place(sign, spot) for spot in _SPOTS[pack][card.rank])
    return (
        f'<g color="{coat}" fill="{trim}">{_use("card")}{picture}</g>{pips}'
        + _index(card, pack, language, 16, 29, 33)
        + _place(sign, (16, 47 if pack == "french" else 45, 1))
    )


def _draw_chip(card: Card, pack: str, language: str) -> str:
    sign = _place(_SIGNS[pack][card.suit], (14.5, 16, 1.05))
    return _use("label") + sign + _index(card, pack, language, 40, 25.5, 29)


def _picture(card: Card, pack: str) -> list[str]:
    """The symbols behind the suit signs, from back to front."""
    figure = _FIGURES[pack].get(card.rank)
    if pack == "french":
        return ["panel", figure] if figure else ["panel"]
    if figure:
        return ["land", figure, "frame"]
    return ["land", _LANDMARKS[card.suit], "stem", "frame"]


def _index(card: Card, pack: str, language: str, x: float, y: float, size: int) -> str:
    letter = _letter(card, pack, language)
    colour = "#b81c1c" if pack == "french" and card.suit in "HS" else _INK
    fit = ""
    if card.rank == "X":
        # Two digits have to fit the width of one letter.
        letter, fit = "10", ' textLength="25" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" stroke="{colour}"{fit}>'
        f"{letter}</text>"
    )


def _use(name: str) -> str:
    return f'<use href="#cl-{name}"/>'


def _place(name: str, spot: _Spot) -> str:
    x, y, scale = spot
    return f'<use href="#cl-{name}" transform="matrix({scale} 0 0 {scale} {x} {y})"/>'


def _svg(box: str, name: str) -> str:
    return f'<svg viewBox="{box}">{_use(name)}</svg>'
