"""From cards as people write them to their codes."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple, NoReturn

from cardlib.cards.words import (
    GENDERED,
    LOW_RANKS,
    NICKNAMES,
    check_length,
    fillers,
    fold,
    rank_words,
    suit_words,
    typed_words,
)
from cardlib.message import BadInput, Message, quoted

_LONGEST_WORD = 24
_ARTICLE_A = re.compile(r"(^|\band)\s*\ba (?=[a-z]{3,} of )", re.IGNORECASE)
_NUMBER = re.compile(
    r"\s*(?:[(#]?[0-9]{1,2} ?[.):](?: ?(?:stich|trick)\b)?|(?:stich|trick) ?[0-9]{1,2}\b)[ .:)]*",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<![\w.-])([^\W\d][\w.-]{0,30}(?: [^\W\d]{1,30}| [0-9]{1,2})?)\)? ?:")


class _Half(NamedTuple):
    """A suit or a rank."""

    word: str
    alone: bool  # a word of its own, not a part of "EO"


def rows(text: str) -> list[str]:
    """The lines, or whatever else parts one trick or one suit from the next."""
    check_length(text)
    return re.split(r"[;|/\r\n]", text)


def read_codes(text: str) -> list[str]:
    return [code for row in rows(text) for code in read_row(row)[1]]


def read_row(row: str) -> tuple[str, list[str]]:
    """The name before a row, if there is one, and its cards."""
    try:
        return "", _codes(row)
    except BadInput:
        name, rest = without_labels(row)
        return name, _codes(rest)


def without_labels(row: str) -> tuple[str, str]:
    """The first name in "1. West: EO H7", and the row without its number and its names."""
    if _are_cards(row):  # "7. Herz" and "Eichel: Ober Unter" have no label
        return "", row
    if number := _NUMBER.match(row):
        row = row[number.end() :]
    elif _are_cards(rest := re.sub(r"^\s*[0-9]\s", "", row)):  # but not in "2 erhöhen"
        row = rest
    names = [""]

    def drop(label: re.Match[str]) -> str:
        first, _, rest = label[1].partition(" ")
        card = first if _are_cards(first) else ""  # in "West: EO Nord: H7"
        name = rest if card else label[1]
        if not name or _are_cards(name) or _has_half(name):
            return label[0]
        names.append(name)
        return f"{card} "

    row = _NAME.sub(drop, row)
    return (names[1:] or names)[0], row


def _has_half(name: str) -> bool:
    """A single letter may be a seat, and "Nr. 7" is one."""
    word = fold(name.split()[0])
    return len(word) > 1 and (word in suit_words() or word in rank_words())


def _are_cards(text: str) -> bool:
    with suppress(BadInput):
        return bool(_codes(text))
    return False


def _codes(row: str) -> list[str]:
    codes: list[str] = []
    suit = ""  # in "Eichel Ober, Unter" it outlasts the comma
    for group in row.split(","):
        halves = _halves(_ARTICLE_A.sub(r"\1 ", group))
        run, suit = _run(halves, suit)
        codes += _paired(halves) if run is None else run
    return codes


def _run(halves: list[_Half], suit: str) -> tuple[list[str] | None, str]:
    """Cards whose suit comes first and may serve several ranks, and the suit that still serves."""
    codes, waiting = [], False
    for word, alone in halves:
        if word in suit_words() and not waiting:
            suit, waiting = suit_words()[word], True
        elif word in rank_words() and suit and (waiting or alone):
            codes.append(suit + rank_words()[word])
            # A stray "K" after "H7" is a slip, not the King of hearts.
            suit, waiting = suit if alone else "", False
        else:
            return None, ""
    return (None, "") if waiting else (codes, suit)


def _paired(halves: list[_Half]) -> list[str]:
    try:
        return _pairs([half.word for half in halves])
    except BadInput:
        # In "H7 K H8" the fault lies with the K, not with the 8 that is left over.
        for _, stretch in groupby(halves, key=lambda half: half.alone):
            _pairs([half.word for half in stretch])
        raise


def _pairs(words: list[str]) -> list[str]:
    """Pair each suit with the rank next to it, in either order."""
    codes = []
    for first, second in zip(words[::2], [*words[1::2], ""], strict=False):
        suit, rank = (first, second) if first in suit_words() else (second, first)
        if suit not in suit_words() or not _is_rank(rank):
            _refuse_half(first)
        if rank in LOW_RANKS:
            raise BadInput(Message("parse.low_rank", text=rank))
        if second == "s":
            # KS is the King of spades to a poker player, but S is bells here.
            raise BadInput(Message("parse.ambiguous", text=(first + second).upper()))
        codes.append(suit_words()[suit] + rank_words()[rank])
    return codes


def _is_rank(word: str) -> bool:
    return word in rank_words() or word in LOW_RANKS


def _halves(group: str) -> list[_Half]:
    typed = typed_words(group)
    words = ["", *map(fold, typed), ""]
    halves: list[_Half] = []
    for text, before, word, after in zip(typed, words, words[1:], words[2:], strict=False):
        code = GENDERED.get((before, word))
        # "die blaue Sieben" and "Sau, die blaue" name a suit, and "die Blaue" a card.
        is_suit = word in suit_words() and (_is_rank(after) or _lacks_suit(halves))
        parts = list(code.lower()) if code and not is_suit else _split(text)
        halves += [_Half(part, len(parts) == 1) for part in parts]
    return halves


def _lacks_suit(halves: list[_Half]) -> bool:
    return len(halves) % 2 == 1 and _is_rank(halves[-1].word)


def _split(typed: str) -> list[str]:
    """One typed word as suit and rank words: "Herzsau" is herz, sau."""
    word, suits = fold(typed), suit_words()
    if not word or word in fillers():
        return []
    if word in NICKNAMES:
        return list(NICKNAMES[word].lower())
    if word in suits or _is_rank(word):
        return [word]
    if word == "d":  # Dame or Daus
        raise BadInput(Message("parse.two_meanings", text=typed))
    _refuse_nickname(word)
    for cut in range(1, min(len(word), _LONGEST_WORD)):
        head, tail = word[:cut], word[cut:]
        if head in suits and tail == "d":
            raise BadInput(Message("parse.two_meanings", text=typed))
        if (head in suits and _is_rank(tail)) or (_is_rank(head) and tail in suits):
            return [head, tail]
    symbols = re.findall(r"[♣♧♠♤♥♡❤♦♢]|[^♣♧♠♤♥♡❤♦♢]+", word)
    if len(symbols) > 1:
        return [part for symbol in symbols for part in _split(symbol)]
    raise BadInput(Message("parse.unknown", text=quoted(typed)))


def _refuse_nickname(word: str) -> None:
    """Without its article it may be either of two cards."""
    for (_, nickname), code in GENDERED.items():
        if nickname == word:
            name, suit = word.removesuffix("n").capitalize(), code[0]
            raise BadInput(Message("parse.nickname", text=name, ober=suit + "O", ace=suit + "A"))


def _refuse_half(word: str) -> NoReturn:
    if word in LOW_RANKS:
        raise BadInput(Message("parse.low_rank", text=word))
    if word == "as":
        raise BadInput(Message("parse.ambiguous", text="AS"))
    _refuse_nickname(word)
    key = "parse.no_rank" if word in suit_words() else "parse.no_suit"
    raise BadInput(Message(key, text=word.capitalize()))
