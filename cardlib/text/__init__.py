"""Turns messages into sentences, in one language and with the names of one pack.

Templates are `str.format` strings; docs/architecture.md lists the format specs.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from string import Formatter

from cardlib.cards import DECK, RANKS, SUITS, Card
from cardlib.message import BadInput, Message, Rank, Seat, Suit, quoted
from cardlib.message.catalogues import LANGUAGES as LANGUAGES
from cardlib.message.catalogues import PACKS as PACKS
from cardlib.message.catalogues import catalogue as catalogue

# Any template may name a card, suit or rank by its code: {EO}, {H}, {U:pl}.
_CONSTANTS: dict[str, object] = {
    **{card.code: card for card in DECK},
    **{suit: Suit(suit) for suit in SUITS},
    **{rank: Rank(rank) for rank in RANKS},
}
_SENTENCE_ENDS = (". ", "! ", "? ", ": “", ": „")


def folder_language(folder: PurePath) -> str:
    """A course keeps each language's notebooks in a folder of that name."""
    return folder.name if folder.name in LANGUAGES else "en"


def note(text: str | Mapping[str, str]) -> Message:
    """An author's own words: one text, or one for each language. {EO} names a card."""
    return Message("note", texts={"en": text} if isinstance(text, str) else dict(text))


def said_of(reason: Message, seat: int) -> Message:
    """A refusal that speaks to the player, reworded to speak of that seat."""
    key = f"said_of.{reason.key}"
    if key not in catalogue("en"):
        return reason
    return Message(key, reason.cards, who=Seat(seat), **reason.arguments)


def from_outside(message: Message, seats: int = 4) -> Message:
    """About another table than the reader's: seat 0 is South, and nobody is "you"."""
    return Message("outside", message.cards, message=message, seats=seats)


@dataclass(frozen=True)
class Voice:
    """How messages are worded for one reader. Call it with a message or a card.

    `language` is "en" or "de", and `pack` "bavarian" or "french". The seat `you` is spoken to. The
    other `seats` go by the compass or by number, unless they have `names`.

    >>> Voice("de", "french")(Card("GO"))
    'Die Pik-Dame'
    """

    language: str = "en"
    pack: str = "bavarian"
    you: int | None = None
    seats: int = 4
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for value, known in ((self.language, LANGUAGES), (self.pack, PACKS)):
            if value not in known:
                raise BadInput(Message("input.one_of", text=quoted(value), known=known))

    def __call__(self, value: object, spec: str = "") -> str:
        return _capital(self._say(value, spec))

    def seated(self, you: int | None, seats: int, names: tuple[str, ...] = ()) -> Voice:
        """The same voice for the seat `you`, at a table of so many `seats` with these `names`."""
        return Voice(self.language, self.pack, you, seats, names)

    def _say(self, value: object, spec: str) -> str:
        if "|" in spec:
            return self._agree(value, spec)
        match value:
            case Message():
                return self._message(value, spec)
            case Card():
                return self._card(value, spec)
            case Rank():
                return self._rank(value, spec)
            case Suit():
                return self._name(f"{self.pack}_suits.{value}")[spec or "name"]
            case Seat():
                return self._seat(value, spec)
            case tuple() | list():
                return self._list(
                    [self._say(item, spec.removeprefix("or")) for item in value], spec
                )
            case int() | float():
                return self._number(value, spec)
        return str(value)

    def _message(self, said: Message, spec: str) -> str:
        match said.key, said.arguments:
            case "note", {"texts": dict(texts)}:
                return self._note(texts)
            case "outside", {"message": message, "seats": int(seats)}:
                return self.seated(None, seats)._say(message, spec)
        return self._fill(catalogue(self.language)[said.key], said.arguments)

    def _fill(self, template: str, arguments: Mapping[str, object]) -> str:
        text = ""
        for literal, field, spec, _ in _pieces(template):
            text += literal
            if field is not None:
                value = arguments[field] if field in arguments else _CONSTANTS[field]
                word = self._say(value, spec or "")
                typed = type(value) is str  # somebody's own text is quoted as it is
                text += _capital(word) if not typed and text.endswith(_SENTENCE_ENDS) else word
        return text

    def _note(self, texts: Mapping[str, str]) -> str:
        """Other braces in an author's text stay as they are."""
        text = texts.get(self.language) or next(iter(texts.values()))
        fields = r"(\{(?:[EGHS][789XUOKA](?::(?:acc|dat|bare))?|[EGHS]|[UOKA]:pl)\})"
        parts = re.split(fields, text)
        parts[::2] = [part.replace("{", "{{").replace("}", "}}") for part in parts[::2]]
        return self._fill("".join(parts), {})

    def _agree(self, value: object, spec: str) -> str:
        """The first form for "you" or for one of something, otherwise the second."""
        first, second = spec.split("|")
        if isinstance(value, Seat):
            return first if value == self.you else second
        count = len(value) if isinstance(value, tuple | list) else value
        return first if count in (1, -1) else second

    def _name(self, key: str) -> dict[str, str]:
        forms: dict[str, str] = catalogue(self.language)[key]
        return forms

    def _with_article(self, noun: str, gender: str, spec: str) -> str:
        if spec == "bare":
            return noun
        return f"{self._name(f'articles.{gender}')[spec or 'nom']} {noun}"

    def _rank(self, rank: str, spec: str) -> str:
        forms = self._name(f"{self.pack}_ranks.{rank}")
        if spec in ("pl", "pldat"):
            return forms.get(spec, forms["pl"])
        return self._with_article(forms.get(spec, forms["name"]), forms["gender"], spec)

    def _card(self, card: Card, spec: str) -> str:
        forms = self._name(f"{self.pack}_ranks.{card.rank}")
        parts = {"suit": Suit(card.suit), "rank": forms.get(spec, forms["name"])}
        noun = self._fill(catalogue(self.language)["grammar.card"], parts)
        return self._with_article(noun, forms["gender"], spec)

    def _seat(self, seat: int, spec: str) -> str:
        if seat == self.you:
            return self._name("grammar.you")[spec or "nom"]
        if self.names:
            return self.names[seat]
        if self.seats == 4:
            return str(catalogue(self.language)["grammar.compass"][(seat - (self.you or 0)) % 4])
        return self._say(Message("grammar.seat", number=int(seat) + 1), "")

    def _list(self, words: list[str], spec: str) -> str:
        if len(words) < 2:
            return "".join(words)
        joint = catalogue(self.language)["grammar.or" if spec.startswith("or") else "grammar.and"]
        return f"{', '.join(words[:-1])} {joint} {words[-1]}"

    def _number(self, value: float, spec: str) -> str:
        digits = format(value, spec) if value or "+" not in spec else "0"
        marks = self._name("grammar.number")
        return digits.translate(str.maketrans({**marks, "-": "−"}))


@lru_cache(4096)
def _pieces(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


Message.in_english = lambda message: Voice()(message)
