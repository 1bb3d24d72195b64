"""What a game needs in order to be saved, as a record and as a position code."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from cardlib.cards import DECK, Card, Hand, parse
from cardlib.game import Move, S
from cardlib.game.files import Json
from cardlib.message import BadInput, Message, quoted

Fields = dict[str, Json]
FLAG = (False, True)
_T = TypeVar("_T")


class Digits:
    """One number in mixed radix. A game walks through its digits both to write and to read them,
    so the two cannot drift apart: each method takes the value to write, and returns what was read.
    """

    def __init__(self, number: int | None = None, version: int = 1) -> None:
        """Without a number it writes."""
        self.reading, self.number, self._place = number is not None, number or 0, 1
        self.version = version

    def pick(self, options: Sequence[_T], value: object) -> _T:
        if self.reading:
            self.number, index = divmod(self.number, len(options))
            return options[index]
        if value not in options:
            raise BadInput(Message("code.cannot_hold", text=quoted(value)))
        index = options.index(value)
        self.number += self._place * index
        self._place *= len(options)
        return options[index]

    def rarely(self, usual: int, value: int | None) -> int:
        differs = self.pick(FLAG, value != usual)
        return self.pick(range(1_000_001), value) if differs else usual

    def cards(self, pool: list[Card], count: int, text: str | None) -> str:
        """Cards in their order, taken out of the pool."""
        picked = []
        for card in parse(text) if text else [None] * count:
            picked.append(self.pick(pool, card))
            pool.remove(picked[-1])
        return str(Hand(picked))

    def deck(self, top: Hand | None) -> str:
        """A whole deck, of which only the top cards keep their order."""
        rest, count = list(DECK), self.pick(range(33), len(top or ()))
        return str(Hand((*parse(self.cards(rest, count, str(top) if top else None)), *rest)))

    def hands(self, hands: Sequence[str] | None, places: int = 4) -> list[str]:
        """Each card's seat; the order within a hand is not kept."""
        known = {card: seat for seat, hand in enumerate(hands or ()) for card in parse(hand)}
        seats = {card: self.pick(range(places), known.get(card, 4)) for card in DECK}
        return [str(Hand(card for card in DECK if seats[card] == seat)) for seat in range(places)]


@dataclass(frozen=True)
class LoggedDeal(Generic[S]):
    number: int  # as the log counts
    names: tuple[str, ...]  # by seat
    states: tuple[S, ...]  # from before the first move


class Skipped(NamedTuple):
    number: int
    reason: Message

    def __str__(self) -> str:
        return str(Message("log.skipped_deal", number=self.number, why=self.reason))


@dataclass(frozen=True)
class Log(Generic[S]):
    """The deals that another program has written down."""

    played: tuple[LoggedDeal[S], ...]
    skipped: tuple[Skipped, ...]

    @property
    def deals(self) -> tuple[S, ...]:
        """The finished states."""
        return tuple(deal.states[-1] for deal in self.played)

    @property
    def players(self) -> list[str]:
        return sorted({name for deal in self.played for name in deal.names})


class SavedForms(ABC, Generic[S]):
    """A record needs the first two methods. The rest serve special moves and position codes."""

    # Every move that version 1 of the codes knows. A code counts a move's place among those of
    # them that are legal, so a move that is added to the game later shifts nothing.
    coded_moves: frozenset[str] = frozenset()
    undealt_field = ""  # of the deal: a whole deck, in the order in which more cards are dealt

    @abstractmethod
    def write(self, state: S) -> tuple[Fields, Fields]:
        """The rules, and the deal before its first move."""

    @abstractmethod
    def read(self, rules: Fields, deal: Fields) -> S: ...

    def read_log(self, text: str) -> Log[S] | None:
        """None if the text is no log of this game."""
        return None

    def read_line(self, text: str) -> tuple[S, ...] | None:
        """Every state of a deal that another program has written on one line, if this is one."""
        return None

    def version(self, state: S) -> int:
        """The lowest version of the formats that can hold this deal."""
        return 1

    def moves(self, state: S) -> Sequence[Move]:
        return state.history

    def read_move(self, state: S, text: str) -> str:
        """A move of a record, as `play` takes it."""
        return text

    def options(self, state: S) -> Sequence[Move]:
        """The legal moves, as a record would name them."""
        return state.legal_moves()

    def known_moves(self, version: int) -> frozenset[str]:
        return self.coded_moves

    def write_for_code(self, state: S) -> tuple[Fields, Fields]:
        return self.write(state)

    def undealt_needed(self, state: S) -> Hand | None:
        """As much of `undealt_field` as any line of play can reach, if more cards are dealt."""
        return None

    def spell(self, digits: Digits, rules: Fields, deal: Fields) -> tuple[Fields, Fields]:
        """The rules and the deal, digit by digit. They are empty when a code is being read."""
        raise NotImplementedError


def checked(found: Fields, **kinds: type | tuple[type, ...]) -> Fields:
    """Exactly these fields, of these types; one that may be None may be left out."""
    for name in (*kinds, *found):
        allowed = kinds.get(name, ())
        if type(found.get(name)) not in (allowed if isinstance(allowed, tuple) else (allowed,)):
            raise BadInput(Message("file.bad_field", name=quoted(name)))
    return {name: found.get(name) for name in kinds}


def write_rules(rules: object, table: Fields) -> Fields:
    """`table` lists the rules of version 1 with their usual values; a later rule is not in it."""
    return {name: getattr(rules, name) for name in table}


def unusual_rules(rules: object, table: Fields) -> Fields:
    """A later rule is written only where it differs, so that other deals stay version 1."""
    return {name: held for name, usual in table.items() if (held := getattr(rules, name)) != usual}


def read_rules(found: Fields, table: Fields) -> Fields:
    """A rule that is left out has the value in the table, whatever the code's default becomes."""
    for name in found.keys() - table.keys():
        raise BadInput(Message("record.unknown_rule", name=quoted(name)))
    return checked(table | found, **{name: type(usual) for name, usual in table.items()})


def hand_texts(hands: Iterable[Iterable[Card]]) -> list[str]:
    return [str(Hand(hand)) for hand in hands]


def whole_deck(text: str) -> Hand:
    if len(cards := parse(text)) != 32:
        raise BadInput(Message("input.exact_count", size=32, count=len(cards)))
    return cards
