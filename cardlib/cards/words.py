"""The words for suits, ranks, cards and seats: the printed ones, and those of players."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import product

from cardlib.message import BadInput, Message, quoted
from cardlib.message.catalogues import LANGUAGES, PACKS, catalogue

# In characters. The moves of the longest deal that rules can allow take about half.
LONGEST_TEXT = 30_000
_SUITS = {
    "E": "e eicheln oachl oachel eichl treff ♣ ♧",
    "G": "g grün gruen laub blatt blau ♠ ♤",
    "H": "h herzen rot ♥ ♡ ❤",
    "S": "s schelle schelln schell ♦ ♢",
}
_COLOURS = {"grün": "G", "gruen": "G", "blau": "G", "rot": "H"}  # Grüner Ober, die rote Sau
_RANKS = {
    "7": "7 7er siebener siebner",
    "8": "8 8er achter",
    "9": "9 9er neuner",
    "X": "x 10 10er t z zehner",
    "U": "u j b knave bub wenzel",
    "O": "o q",
    "K": "k koenig kini",
    "A": "a as daus",
}
_SOUTH = ("ich", "me", "i", "you", "du", "sued")
LOW_RANKS = {*"23456", "two", "three", "four", "five", "six"}
LOW_RANKS |= {"zwei", "drei", "vier", "funf", "fuenf", "sechs", "sechser", "6er"}


def fold(text: str) -> str:
    """Lower case without accents, emoji selectors or invisible marks."""
    if text.isascii():
        return text.lower()
    # Letter by letter: sorting a long run of accents would take the square of its length.
    letters = "".join(unicodedata.normalize("NFKD", c) for c in text.casefold())
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def visible_name(text: str) -> str:
    """Without what cannot be seen, which would only make two names look alike."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(filter(str.isprintable, words)).split())


def by_word(table: Mapping[str, str]) -> dict[str, str]:
    """From each meaning's words to each word's meaning."""
    return {fold(word): meaning for meaning, words in table.items() for word in words.split()}


NICKNAMES = by_word({
    "EO": "alter",
    "EA": "es",
    "GA": "gs",
    "HA": "hs",
    "SA": "ss bumpel pumpe bumbl bumbel bumpl pumpel kugel",
})  # fmt: skip
# Here only the article tells the Ober (der) from the ace (die).
GENDERED = {
    (article, stem + ending): suit + rank
    for stem, suit in (("alt", "E"), ("oid", "E"), ("blau", "G"), ("rot", "H"), ("rund", "S"))
    for article, ending, rank in (
        ("der", "e", "O"),
        ("den", "en", "O"),
        ("dem", "en", "O"),
        ("die", "e", "A"),
        ("der", "en", "A"),
    )
}


def check_length(text: str, most: int = LONGEST_TEXT) -> None:
    if len(text) > most:
        raise BadInput(Message("parse.too_long", text=quoted(text), most=most))


def typed_words(text: str) -> list[str]:
    """The words as they were typed, without punctuation."""
    check_length(text)
    text = re.sub(r"(?<=[lL])['’´`](?=[nN])", "", text)  # Schell'n
    words = re.findall(r"[^\s\-–—_.,:!+&'\"„“”‘’()\[\]{}]+", text)
    return [word for word in words if fold(word)]


def _printed(kind: str, letters: Mapping[str, str]) -> dict[str, str]:
    return {
        fold(word): letter
        for language, pack, letter in product(LANGUAGES, PACKS, letters)
        for form, word in catalogue(language)[f"{pack}_{kind}.{letter}"].items()
        if form not in ("gender", "pl", "pldat")
    }


@cache
def suit_words() -> dict[str, str]:
    endings = product(_COLOURS, ("e", "er", "es", "en", "em"))
    colours = {fold(colour + ending): _COLOURS[colour] for colour, ending in endings}
    return by_word(_SUITS) | colours | _printed("suits", _SUITS)


@cache
def rank_words() -> dict[str, str]:
    return by_word(_RANKS) | _printed("ranks", _RANKS)


def seat_named(name: str) -> int | None:
    """None for a player's own name, which says nothing of where they sat."""
    for language in LANGUAGES:
        for seat, printed in enumerate(catalogue(language)["grammar.compass"]):
            if fold(printed) == fold(name):
                return seat
    return 0 if fold(name) in _SOUTH else None


@cache
def fillers() -> frozenset[str]:
    """Articles and joints. The article "a" is not among them, because it is also the ace."""
    words = {"of", "von", "einen", "einem", "einer"}
    for language in LANGUAGES:
        words.add(catalogue(language)["grammar.and"])
        for key, forms in catalogue(language).items():
            if key.startswith("articles."):
                words.update(forms.values())
    return frozenset(map(fold, words)) - {"a"}
