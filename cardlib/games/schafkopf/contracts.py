"""Card points, the contracts with their trumps, and which ace may be called."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from enum import Enum
from functools import cache
from typing import NamedTuple

from cardlib.cards import DECK, SUITS, Card, Cards, Hand, parse, parse_suit, some_cards
from cardlib.game.tricks import TRUMPS, Ranking, Trick
from cardlib.games.schafkopf.spelling import spelling
from cardlib.message import (
    BadInput,
    Message,
    Suit,
    check_kind,
    check_number,
    quoted,
    settle_switches,
)

POINTS = {"A": 11, "X": 10, "K": 4, "O": 3, "U": 2, "9": 0, "8": 0, "7": 0}
PLAIN_ORDER = "AXKOU987"


class Aim(Enum):
    """What a contract is played for."""

    MOST_POINTS = "61 card points or more"
    ALL_TRICKS = "every trick, in a Tout"
    NO_TRICK = "not one trick for the declarer"
    FEW_POINTS = "not to have the most card points"
    SHOWN = "nothing: the hand is laid down, and has won"


class Kind(NamedTuple):
    trump_ranks: str  # these are trumps in all four suits
    trump_suit: str | None = None  # unless the declarer names it
    names_suit: bool = False  # the declarer names the trump suit, or that of the called ace
    side_size: int = 1
    price: str = "lone"  # its name in a `Tariff`
    aim: Aim = Aim.MOST_POINTS
    plain_order: str = PLAIN_ORDER


KINDS = {  # lowest bid first
    "rufer": Kind("OU", "H", names_suit=True, side_size=2, price="rufer"),
    "farbgeier": Kind("O", names_suit=True),
    "geier": Kind("O"),
    "farbwenz": Kind("U", names_suit=True),
    "wenz": Kind("U"),
    "solo": Kind("OU", names_suit=True),
}
TABLE_KINDS = {  # they come with table rules, and take no Tout
    "hochzeit": Kind("OU", "H", side_size=2, price="rufer"),
    "bettel": Kind("", price="bettel", aim=Aim.NO_TRICK, plain_order="AKOUX987"),
    "sie": Kind("OU", aim=Aim.SHOWN),
    "ramsch": Kind("OU", "H", side_size=0, price="ramsch", aim=Aim.FEW_POINTS),
}
ALL_KINDS = KINDS | TABLE_KINDS
HOUSE_KINDS = ("farbgeier", "geier", "farbwenz")
SUITLESS_KINDS = ("geier", "wenz")
AFTER_FOUR_PASSES = ("redeal", "ramsch", "stock")
SHORT_DECK = Hand(card for card in DECK if card.rank not in "78")
ACES = tuple(Card(suit + "A") for suit in SUITS)


@dataclass(frozen=True)
class Tariff:
    """What a hand costs: the price of a `rufer`, a `lone` contract, a `ramsch` and a `bettel`.

    `schneider` is added for Schneider, and again for Schwarz. Each `runner` counts from
    `runners_from` of them on, or in a Wenz or Geier from `wenz_runners_from`. A number as
    `tout` is a Tout's whole price from each loser, in place of twice the base and the runners.
    """

    rufer: int = 10
    lone: int = 50
    schneider: int = 10
    runner: int = 10
    runners_from: int = 3
    wenz_runners_from: int = 2  # Geier too
    ramsch: int = 10
    bettel: int = 30
    tout: int | None = None

    def __post_init__(self) -> None:
        for item in fields(self):
            if item.name != "tout" or self.tout is not None:
                check_number(item.name, getattr(self, item.name), 0, 1_000_000)


@dataclass(frozen=True)
class Rules:
    """How a table plays. Without a `tariff` it scores by tally.

    `tout` and `house_contracts` widen the auction, and `all_pass` is "redeal", "ramsch" or "stock".
    The table rules `short`, `legen`, `kontra`, `hochzeit`, `bettel` and `spoken_auction` are
    switches.

    >>> schafkopf.Rules(short=True, kontra=True).hand_size
    6
    """

    tariff: Tariff | None = None
    tout: bool = False
    house_contracts: bool = False
    short: bool = False
    legen: bool = False
    kontra: bool = False
    all_pass: str = "redeal"
    hochzeit: bool = False
    bettel: bool = False
    spoken_auction: bool = False

    def __post_init__(self) -> None:
        if self.tariff is not None:
            check_kind("tariff", self.tariff, Tariff)
        settle_switches(self, *(each.name for each in fields(self) if each.default is False))
        if self.all_pass not in AFTER_FOUR_PASSES:
            text = quoted(self.all_pass)
            raise BadInput(Message("input.one_of", text=text, known=AFTER_FOUR_PASSES))
        if self.all_pass == "stock" and self.tariff is None:
            raise BadInput(Message("stock.needs_tariff"))

    @property
    def hand_size(self) -> int:
        """The number of cards that each seat is dealt."""
        return 6 if self.short else 8


def card_points(cards: Cards) -> int:
    """What the `cards` are worth together.

    >>> schafkopf.card_points("EA EX GO S7")
    24
    """
    return points(parse(cards))


def points(cards: Iterable[Card]) -> int:
    return sum([POINTS[card.rank] for card in cards])


@cache
def ranking(kind: str, suit: str | None = None, short: bool = False) -> Ranking:
    deck, played = SHORT_DECK if short else DECK, ALL_KINDS[kind]
    ranks = played.trump_ranks
    trumps = [Card(each + rank) for rank in ranks for each in SUITS]
    if trump_suit := played.trump_suit or suit:
        trumps += [Card(trump_suit + rank) for rank in PLAIN_ORDER if rank not in ranks]
    return Ranking(played.plain_order, tuple(card for card in trumps if card in deck), deck)


@dataclass(frozen=True, slots=True)
class Contract:
    """What is played: its `kind`, perhaps as a `tout` or with the `short` deck.

    `suit` is the called suit in a Rufer, and otherwise the trump suit, if there is one. `ranking`
    orders the cards.
    """

    kind: str
    suit: str | None = None
    tout: bool = False
    short: bool = False  # played with the short deck
    ranking: Ranking = field(init=False, repr=False, compare=False)
    called_ace: Card | None = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        called = self.kind == "rufer" and self.suit
        object.__setattr__(self, "ranking", ranking(self.kind, self.suit, self.short))
        object.__setattr__(self, "called_ace", Card(f"{self.suit}A") if called else None)

    def trick(self, cards: Cards, leader: int = 0) -> Trick:
        """One to four `cards` as a trick of this contract, played clockwise from the `leader`."""
        check_number("leader", leader, 0, 3)
        return Trick(self.ranking, leader, some_cards(cards, 1, 4))

    @property
    def aim(self) -> Aim:
        """What it is played for."""
        return Aim.ALL_TRICKS if self.tout else ALL_KINDS[self.kind].aim

    @property
    def for_points(self) -> bool:
        """Whether two sides try to take tricks, and the card points in them."""
        return ALL_KINDS[self.kind].aim is Aim.MOST_POINTS

    @property
    def side_size(self) -> int:
        """How many seats declare it: none, if everyone plays for themselves."""
        return ALL_KINDS[self.kind].side_size

    @property
    def lacks_suit(self) -> bool:
        """Whether its trump suit or its ace has yet to be named."""
        return self.suit is None and ALL_KINDS[self.kind].names_suit

    @property
    def tricks(self) -> int:
        """How many there are in a hand."""
        return 6 if self.short else 8

    @property
    def name(self) -> Message:
        """As it is said at the table."""
        if self.suit is None:
            name = Message(f"kind.{self.kind}")
        else:
            name = Message(f"contract.{self.kind}", suit=Suit(self.suit), ace=self.called_ace)
        return Message("contract.tout", name=name) if self.tout else name

    @property
    def trump_rule(self) -> Message:
        """Which cards are trumps, in words."""
        return Message(f"trumps.{self.kind}", suit=Suit(self.suit or "H"))


def read_contract(kind: str, suit: str | None = None, tout: bool = False) -> Contract:
    """A contract from any name of its `kind`, which may include the `suit` and `tout`.

    A Rufer may still lack its ace.

    >>> schafkopf.read_contract("Wenz").ranking.trumps
    (EU, GU, HU, SU)
    """
    name, suit = str(kind), None if suit is None else parse_suit(suit)
    if name not in ALL_KINDS:
        name, own_suit, own_tout = _named(name)
        if suit and own_suit and suit != own_suit:
            raise BadInput(Message("contract.two_suits", text=quoted(kind), suit=Suit(suit)))
        suit, tout = suit or own_suit, tout or own_tout
    label = Message(f"kind.{name}")
    if name in TABLE_KINDS and tout:
        raise BadInput(Message("contract.takes_no_tout", name=label))
    if suit and not ALL_KINDS[name].names_suit:
        raise BadInput(Message("contract.takes_no_suit", name=label))
    if name != "rufer" and Contract(name, suit).lacks_suit:
        raise BadInput(Message("contract.needs_suit", name=label))
    if name == "rufer" and tout:
        raise BadInput(Message("auction.rufer_tout"))
    contract = Contract(name, suit, bool(tout))
    if contract.called_ace is Card("HA"):
        raise BadInput(Message("call.trump", ace=contract.called_ace))
    return contract


def _named(text: str) -> tuple[str, str | None, bool]:
    """The kind, the suit and Tout."""
    kind, _, suit = text.partition(" ")
    if kind in ALL_KINDS and ALL_KINDS[kind].names_suit and suit in tuple(SUITS):
        return kind, suit, False  # a plain code needs no catalogue
    said = spelling(text)
    if said and said.kind in ALL_KINDS:
        return said.kind, said.suit, said.tout
    if said and said.suit and not said.kind:
        if said.call or said.ace:
            return "rufer", said.suit, said.tout
        kinds = [kind for kind in reversed(KINDS) if KINDS[kind].names_suit]
        fitting = [Contract(kind, said.suit) for kind in kinds]
        choices = [each.name for each in fitting if each.called_ace is not Card("HA")]
        raise BadInput(Message("parse.which", text=quoted(text), choices=choices))
    known = [Message(f"kind.{kind}") for kind in ALL_KINDS]
    raise BadInput(Message("contract.unknown", text=quoted(text), known=known))


def contract_from_text(text: str) -> Contract:
    """From "rufer", "rufer G", "solo H tout", "Herz-Solo" or "Sauspiel auf die Blaue"."""
    return read_contract(text)


def call_objection(hand: tuple[Card, ...], ace: Card) -> Message | None:
    """Why the holder of this hand may not call this ace."""
    rufer = ranking("rufer")
    if rufer.is_trump(ace):
        return Message("call.trump", [ace], ace=ace)
    if ace in hand:
        return Message("call.own", [ace], ace=ace)
    if rufer.in_suit(hand, ace.suit):
        return None
    printed = rufer.sort(card for card in hand if card.suit == ace.suit)
    key = "call.only_trumps" if printed else "call.void"
    return Message(key, printed, ace=ace, suit=Suit(ace.suit), printed=printed)


def hand_objection(hand: tuple[Card, ...], kind: str) -> Message | None:
    """Why this hand may not bid this kind of contract."""
    rufer = ranking("rufer")
    if kind == "rufer" and all(call_objection(hand, ace) for ace in ACES):
        return Message("auction.no_callable_ace", [ace for ace in ACES if ace in hand])
    if kind == "hochzeit" and len(trumps := rufer.in_suit(hand, TRUMPS)) != 1:
        return Message("hochzeit.one_trump", trumps, count=len(trumps))
    if kind == "sie" and set(hand) != set(rufer.trumps[: len(hand)]):
        return Message("auction.no_sie", count=len(hand))
    return None


def callable_aces(hand: Cards) -> tuple[Card, ...]:
    """The aces that a `hand` may call in a Rufer.

    >>> schafkopf.callable_aces("EO GO EU HA H9 G7 EA E7")
    (GA,)
    """
    cards = parse(hand)
    return tuple(ace for ace in ACES if call_objection(cards, ace) is None)
