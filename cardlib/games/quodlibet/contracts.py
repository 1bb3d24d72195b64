"""The twelve contracts, and the eleven that are played in tricks as a table of scoring rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from cardlib.cards import DECK, Card
from cardlib.game.tricks import Ranking, Trick
from cardlib.message import BadInput, Message, Seat, quoted, settle_switches
from cardlib.text.names import Names

RANKING = Ranking("AKOUX987")
ROUNDS = (
    ("plus", "minus", "bad_neighbor", "red_ruffians"),
    ("first_three_and_last", "no_hearts", "queens_and_jacks", "bribe"),
    ("open_trousers", "good_hunting", "quadrature", "snack"),
)
CONTRACTS = tuple(name for names in ROUNDS for name in names)
DEALT_AFRESH = ("open_trousers", "snack")  # the cards that the dealer chose on are not played
WANTS_TRICKS = ("plus", "bad_neighbor", "quadrature")  # taking one pays, or costs another seat


@dataclass(frozen=True)
class Rules:
    """The house rules, each a switch: `austrian_plus`, `costly_trousers` and `one_pile`."""

    austrian_plus: bool = False  # +10 for each trick not taken
    costly_trousers: bool = False  # Open Trousers at +10 a trick
    one_pile: bool = False  # Snack with one pile a turn

    def __post_init__(self) -> None:
        settle_switches(self, "austrian_plus", "costly_trousers", "one_pile")


BASE_RULES = Rules()


@dataclass(frozen=True)
class Penalty:
    """What a `seat` is charged: the `reason` and the `value`."""

    seat: int
    reason: Message
    value: int


@dataclass(frozen=True)
class Result:
    """A finished deal, with a `Penalty` for each of its `items`."""

    items: tuple[Penalty, ...]

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's penalty; the lowest is best."""
        return tuple(sum(item.value for item in self.items if item.seat == s) for s in range(4))


NAMES = Names(
    [(name, Message(f"contracts.{name}")) for name in CONTRACTS],
    {
        "bad_neighbor": "Bad Neighbour, böse Nachbar, bösen Nachbarn",
        "red_ruffians": "roten Rüpel, roten Rüpeln, Achmed und der rote Rülps",
        "first_three_and_last": "First 3 and Last, erste 3 und letzter, ersten drei und letzte, "
        "erste drei und letzter, 1238",
        "no_hearts": "keine Herzen",
        "queens_and_jacks": "Obers and Unters, Ober und Unter",
        "open_trousers": "Blind Hand, Blindspiel, offenen Hose",
        "good_hunting": "guten Jagd",
    },
)


def read_contract(text: str) -> str:
    """By its name in the code, or in any language of the course."""
    if name := NAMES.find(str(text)):
        return name
    raise BadInput(Message("input.one_of", text=quoted(text), known=CONTRACTS))


def _charge(
    seat: int, value: int, cause: str, cards: Iterable[Card] = (), **facts: object
) -> Penalty:
    return Penalty(seat, Message(f"penalty.{cause}", cards, **facts), value)


# A rule prices one trick, given its number from 1 to 8.
TrickRule = Callable[[Trick, int], list[Penalty]]


def each_trick(value: int) -> TrickRule:
    return lambda trick, _: [_charge(trick.winner, value, "trick")]


def to_the_left(trick: Trick, _: int) -> list[Penalty]:
    return [_charge((trick.winner + 1) % 4, 10, "neighbor", taker=Seat(trick.winner))]


def not_taken(trick: Trick, _: int) -> list[Penalty]:
    return [_charge(seat, 10, "not_taken") for seat in range(4) if seat != trick.winner]


def numbered(values: dict[int, int]) -> TrickRule:
    return lambda trick, n: (
        [_charge(trick.winner, values[n], "numbered", number=n)] if n in values else []
    )


TRICK_PRICES = {  # by the trick's number
    "first_three_and_last": {1: 10, 2: 20, 3: 30, 8: 50},
    "quadrature": {4: -40, 8: -80},
}
CARD_PRICES = {
    "red_ruffians": {Card("HK"): 50, Card("SO"): 30},
    "no_hearts": {card: 20 if card.rank in "789X" else 10 for card in DECK if card.suit == "H"},
    "queens_and_jacks": {
        card: 30 if card.rank == "O" else 20 for card in DECK if card.rank in "OU"
    },
}
TRICK_PENALTY = (
    100  # for both ruffians, four hearts, a Queen with a Jack, or a lowest card that wins
)
BRIBE_TRICK, BRIBE_LOWEST = 30, 20


def _priced_cards(trick: Trick, contract: str) -> list[Penalty]:
    prices = CARD_PRICES[contract]
    return [
        _charge(trick.winner, prices[c], "card", [c], card=c) for c in trick.cards if c in prices
    ]


def ruffians(trick: Trick, _: int) -> list[Penalty]:
    each = _priced_cards(trick, "red_ruffians")
    both = _charge(trick.winner, TRICK_PENALTY, "both_ruffians", CARD_PRICES["red_ruffians"])
    return [both] if len(each) == 2 else each


def hearts(trick: Trick, _: int) -> list[Penalty]:
    each = _priced_cards(trick, "no_hearts")
    four = _charge(trick.winner, TRICK_PENALTY, "four_hearts", trick.cards)
    return [four] if len(each) == 4 else each


def courts(trick: Trick, _: int) -> list[Penalty]:
    together = {"O", "U"} <= {card.rank for card in trick.cards}
    extra = [_charge(trick.winner, TRICK_PENALTY, "queen_with_jack")] if together else []
    return _priced_cards(trick, "queens_and_jacks") + extra


def lowest_card(cards: Sequence[Card]) -> Card:
    """By rank alone; of equals, the earlier."""
    return min(cards, key=RANKING.strength.__getitem__)


def bribe(trick: Trick, _: int) -> list[Penalty]:
    lowest = lowest_card(trick.cards)
    items = [_charge(trick.winner, BRIBE_TRICK, "trick")]
    items += [_charge(trick.seat_of(lowest), BRIBE_LOWEST, "lowest", [lowest], card=lowest)]
    if lowest is trick.best:
        items += [_charge(trick.winner, TRICK_PENALTY, "lowest_wins")]
    return items


@dataclass(frozen=True)
class Scoring:
    rule: TrickRule
    # With this many tricks, the seat's whole charge is 100 instead.
    hundred_for: int | None = None
    charged: int = 0  # the seat that pays, counted to the left from the taker


SCORING = {
    "plus": Scoring(each_trick(-10), hundred_for=0),
    "minus": Scoring(each_trick(10), hundred_for=8),
    "bad_neighbor": Scoring(to_the_left, hundred_for=8, charged=1),
    "red_ruffians": Scoring(ruffians),
    "first_three_and_last": Scoring(numbered(TRICK_PRICES["first_three_and_last"])),
    "no_hearts": Scoring(hearts),
    "queens_and_jacks": Scoring(courts),
    "bribe": Scoring(bribe),
    "open_trousers": Scoring(each_trick(-10), hundred_for=8),
    "good_hunting": Scoring(each_trick(10), hundred_for=8),
    "quadrature": Scoring(numbered(TRICK_PRICES["quadrature"])),
}


def scoring(contract: str, rules: Rules = BASE_RULES) -> Scoring:
    if contract == "plus" and rules.austrian_plus:
        return Scoring(not_taken, hundred_for=0)
    if contract == "open_trousers" and rules.costly_trousers:
        return Scoring(each_trick(10), hundred_for=8)
    return SCORING[contract]


def penalties(
    contract: str, tricks: Sequence[Trick], rules: Rules = BASE_RULES, first: int = 1
) -> Result:
    """What these tricks cost. With all eight, the special cases of the whole deal too."""
    how = scoring(contract, rules)
    items = [item for number, trick in enumerate(tricks, first) for item in how.rule(trick, number)]
    for taker in range(4) if len(tricks) == 8 else ():
        if sum(trick.winner == taker for trick in tricks) == how.hundred_for:
            payer = (taker + how.charged) % 4
            cause = "all_eight" if how.hundred_for else "no_trick"
            items = [item for item in items if item.seat != payer]
            items += [_charge(payer, 100, cause, taker=Seat(taker))]
    return Result(tuple(items))
