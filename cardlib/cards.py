"""The 32 cards, and how people write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NoReturn

from cardlib.message import BadInput, Message, quoted

SUITS = "EGHS"
RANKS = "789XUOKA"


class Drawable:
    """Draws itself as the last value of a notebook cell."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from cardlib.hosts.jupyter.drawing import mimebundle

        return mimebundle(self)


class Card(Drawable):
    """One of 32 shared objects. Cards have no order: rank belongs to the contract."""

    __slots__ = ("code", "rank", "suit")
    code: str
    rank: str
    suit: str

    def __new__(cls, code: str) -> Card:
        return _BY_CODE.get(code) or parse_card(code)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("cards cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)

    def __repr__(self) -> str:
        return self.code


class Hand(tuple[Card, ...], Drawable):
    """A tuple of cards that draws itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(card.code for card in self)


def _print_card(suit: str, rank: str) -> Card:
    card = object.__new__(Card)
    for name, value in (("suit", suit), ("rank", rank), ("code", suit + rank)):
        object.__setattr__(card, name, value)
    return card


PACK = Hand(_print_card(suit, rank) for suit in SUITS for rank in RANKS)
_BY_CODE = {card.code: card for card in PACK}

Cards = str | Iterable[Card | str]


def _fold(text: str) -> str:
    """Lower case without accents, emoji selectors or invisible marks."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def _words(table: dict[str, str]) -> dict[str, str]:
    return {_fold(word): meaning for meaning, words in table.items() for word in words.split()}


_SUIT_WORDS = _words({
    "E": "e eichel eicheln oachl oachel acorn acorns club clubs kreuz treff ♣ ♧",
    "G": "g gras grün gruen grüne laub blatt blau blaue leaf leaves spade spades pik ♠ ♤",
    "H": "h herz herzen rot rote heart hearts ♥ ♡ ❤",
    "S": "s schellen schelle schelln schell bell bells diamond diamonds karo ♦ ♢",
})  # fmt: skip
_RANK_WORDS = _words({
    "7": "7 7er seven sieben siebener siebner",
    "8": "8 8er eight acht achter",
    "9": "9 9er nine neun neuner",
    "X": "x 10 10er t z ten zehn zehner",
    "U": "u j b unter jack knave bube bub wenzel",
    "O": "o q ober queen dame",
    "K": "k king könig koenig kini",
    "A": "a ace ass as sau daus",
})  # fmt: skip
_NICKNAMES = _words({"EO": "alter", "SA": "bumpel pumpe"})
_LOW_RANKS = {*"23456", "two", "three", "four", "five", "six"}
_LOW_RANKS |= {"zwei", "drei", "vier", "funf", "fuenf", "sechs", "sechser", "6er"}
_FILLERS = {"of", "the", "and", "und", "der", "die", "das", "den", "von"}
_ANY_RANK = _RANK_WORDS.keys() | _LOW_RANKS
_LONGEST_WORD = 24


def parse(text: Cards) -> Hand:
    """Read cards such as "Eichel Ober, H10, Q♠". Bad text raises a ValueError with the cause."""
    if isinstance(text, str):
        groups = re.split(r"[,;|/\n]", text)
        return distinct(card for group in groups for card in _read_group(group))
    if isinstance(text, Card):
        return Hand((text,))
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise BadInput(Message("parse.not_cards", text=quoted(text)))
    return distinct(parse_card(item) for item in text)


def parse_card(text: Card | str) -> Card:
    if isinstance(text, Card):
        return text
    cards = parse(text) if isinstance(text, str) else ()
    if len(cards) != 1:
        raise BadInput(Message("parse.one_card", text=quoted(text)))
    return cards[0]


def parse_suit(text: str) -> str:
    """The suit letter for a letter, word or symbol."""
    suit = _SUIT_WORDS.get(_fold(str(text)).strip())
    if suit is None:
        raise BadInput(Message("parse.not_a_suit", text=quoted(text)))
    return suit


def distinct(cards: Iterable[Card]) -> Hand:
    """The cards as a hand, provided that none comes twice."""
    seen: list[Card] = []
    for card in cards:
        if card in seen:
            raise BadInput(Message("parse.twice", [card], card=card, code=card.code))
        seen.append(card)
    return Hand(seen)


def _read_group(text: str) -> list[Card]:
    """Pair each suit with the rank next to it, in either order."""
    cards: list[Card] = []
    waiting = ""  # half a card
    for typed in re.findall(r"[^\s\-–—_.:+&'\"„“”‘’()\[\]{}]+", text):
        for word in _split(typed):
            if not waiting:
                waiting = word
                continue
            suit, rank = (waiting, word) if waiting in _SUIT_WORDS else (word, waiting)
            if suit not in _SUIT_WORDS or rank not in _ANY_RANK:
                _refuse_half(waiting)
            if rank in _LOW_RANKS:
                raise BadInput(Message("parse.low_rank", text=rank))
            if word == "s":
                # KS is the King of spades to a poker player, but S is bells here.
                raise BadInput(Message("parse.ambiguous", text=(waiting + word).upper()))
            cards.append(_BY_CODE[_SUIT_WORDS[suit] + _RANK_WORDS[rank]])
            waiting = ""
    if waiting:
        _refuse_half(waiting)
    return cards


def _split(typed: str) -> list[str]:
    """One typed word as suit and rank words: "Herzsau" is herz, sau."""
    word = _fold(typed)
    if not word or word in _FILLERS:
        return []
    if word in ("d", "alte"):  # Dame or Daus; der Alte (EO) or die Alte (EA)
        raise BadInput(Message("parse.two_meanings", text=typed))
    if word in _NICKNAMES:
        return list(_NICKNAMES[word].lower())
    if word in _SUIT_WORDS or word in _ANY_RANK:
        return [word]
    for cut in range(1, min(len(word), _LONGEST_WORD)):
        head, tail = word[:cut], word[cut:]
        if head in _SUIT_WORDS and tail == "d":
            raise BadInput(Message("parse.two_meanings", text=typed))
        if head in _SUIT_WORDS and tail in _ANY_RANK:
            return [head, tail]
        if head in _ANY_RANK and tail in _SUIT_WORDS:
            return [head, tail]
    symbols = re.findall(r"[♣♧♠♤♥♡❤♦♢]|[^♣♧♠♤♥♡❤♦♢]+", word)
    if len(symbols) > 1:
        return [part for symbol in symbols for part in _split(symbol)]
    raise BadInput(Message("parse.unknown", text=quoted(typed)))


def _refuse_half(word: str) -> NoReturn:
    if word in _LOW_RANKS:
        raise BadInput(Message("parse.low_rank", text=word))
    if word == "as":
        raise BadInput(Message("parse.ambiguous", text="AS"))
    key = "parse.no_rank" if word in _SUIT_WORDS else "parse.no_suit"
    raise BadInput(Message(key, text=word.capitalize()))
