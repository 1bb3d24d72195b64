"""What a hand is worth, with or without wild cards."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, permutations, product

from cardlib.cards import DECK, RANKS, SUITS, Card, Cards, parse
from cardlib.message import (
    BadInput,
    Message,
    Rank,
    Suit,
    check_kind,
    check_number,
    quoted,
    settle_switches,
)

# Lowest first.
KINDS = ("nothing", "pair", "three_flush", "prial", "four_flush", "quartet", "krikelkrakel")
FAERBELN_KINDS = ("points", "three_flush", "prial", "four_flush", "quartet")
# Each kind's place on the ladder. Färbeln's points take the place of the pair.
LEVEL = {kind: level for level, kind in enumerate(KINDS)} | {"points": KINDS.index("pair")}
FLUSHES = ("nothing", "pair", "three_flush", "four_flush")  # by the number of cards of one suit
BY_POINTS = (*FLUSHES, "points")
SETS = {3: "prial", 4: "quartet"}
POINTS = {"A": 11, "K": 10, "O": 10, "U": 10, "X": 10, "9": 9, "8": 8, "7": 7}
WILD_RANKS = {"none": "", "jacks": "U", "jacks_and_nines": "U9"}
KIND_STEP = 100  # more than any measure within a kind
_BEST_FIRST = {suit: [Card(suit + rank) for rank in POINTS] for suit in SUITS}


@dataclass(frozen=True)
class Rules:
    """The variant: `wild` is "none", "jacks" or "jacks_and_nines", and `cards` is 4 or 5.

    `krikelkrakel` and `faerbeln` are switches. The betting opens with `min_stake`, and each phase
    allows `max_raises` raises of up to `max_raise`.
    """

    krikelkrakel: bool = False
    wild: str = "none"
    min_stake: int = 1
    max_raise: int = 4
    max_raises: int = 3  # in each phase
    faerbeln: bool = False
    cards: int = 4  # of five, the best four count

    def __post_init__(self) -> None:
        settle_switches(self, "krikelkrakel", "faerbeln")
        if str(self.wild) not in WILD_RANKS:
            raise BadInput(Message("input.one_of", text=quoted(self.wild), known=tuple(WILD_RANKS)))
        for name in ("min_stake", "max_raise", "max_raises"):
            check_number(name, getattr(self, name), 1, 100)
        check_number("cards", self.cards, 4, 5)
        if self.faerbeln and (self.krikelkrakel or self.wild != "none"):
            raise BadInput(Message("relatives.plain_faerbeln"))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The combinations that this variant knows."""
        if self.faerbeln:
            return FAERBELN_KINDS
        return KINDS if self.krikelkrakel else KINDS[:-1]

    @property
    def most_players(self) -> int:
        """That the deck is enough for."""
        return len(DECK) // self.cards


def check_players(players: int, rules: Rules, fewest: int = 2) -> None:
    check_kind("rules", rules, Rules)
    if rules.cards == 5 and players in (7, 8):
        raise BadInput(Message("relatives.too_many", count=players, needed=5 * players))
    check_number("players", players, fewest, rules.most_players)


BASE_RULES = Rules()
Reading = tuple[tuple[Card, Card], ...]  # each card of a combination, and the card it stands for


@dataclass(frozen=True, order=True)
class Value:
    """A hand's best combination, from `evaluate`, with its `kind`. The better one is greater.

    Two values are equal where only the seat can decide.
    """

    strength: int
    reading: Reading = field(compare=False)
    kind: str = field(compare=False)

    @property
    def measure(self) -> int:
        """What decides within the kind: card points, or the place of the (top) rank."""
        return self.strength % KIND_STEP

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that make the combination."""
        return tuple(card for card, _ in self.reading)

    @property
    def name(self) -> Message:
        """The combination in words."""
        top = self.reading[0][1]
        facts = {"points": self.measure, "rank": Rank(top.rank), "suit": Suit(top.suit)}
        return Message(f"combination.{self.kind}", self.cards, **facts)

    @property
    def wenzels(self) -> tuple[Message, ...]:
        """What each wild card stood for."""
        changed = [(card, other) for card, other in self.reading if card is not other]
        return tuple(Message("showdown.stands_for", [c], card=c, other=o) for c, o in changed)


def kind_name(kind: str) -> Message:
    """What a `kind` of hand is called, in any language.

    >>> print(grobhaeusern.kind_name("three_flush"))
    Three flush
    """
    return Message(f"kinds.{kind}")


def evaluate(hand: Cards, rules: Rules = BASE_RULES) -> Value:
    """The best combination in a whole `hand`, under these `rules`.

    >>> grobhaeusern.evaluate("EA EK E9 G7").kind
    'three_flush'
    """
    check_kind("rules", rules, Rules)
    cards = parse(hand)
    if len(cards) != rules.cards:
        raise BadInput(Message("input.exact_count", size=rules.cards, count=len(cards)))
    return best_value(cards, rules)


def best_value(cards: tuple[Card, ...], rules: Rules) -> Value:
    """The best reading of a hand, which may still lack cards."""
    if len(cards) > 4:
        # Of equal readings the plainest, so that no wenzel stands for the card that is left out.
        fours = (best_value(four, rules) for four in combinations(cards, 4))
        return max(fours, key=lambda v: (v, -sum(card is not other for card, other in v.reading)))
    return max(readings(cards, rules))


@lru_cache(1024)  # every belief reads the same hands
def readings(cards: tuple[Card, ...], rules: Rules) -> tuple[Value, ...]:
    """The most that four of the cards make in each suit, in each rank and as a run."""
    if len(cards) > 4:
        return tuple(value for four in combinations(cards, 4) for value in readings(four, rules))
    wild = WILD_RANKS[rules.wild]
    plain = [card for card in cards if card.rank not in wild]
    nines = [card for card in cards if card.rank == "9" and "9" in wild]
    jacks = [card for card in cards if card.rank == "U" and "U" in wild]
    values = [*_flushes(plain, nines, jacks), *_sets(plain, nines, jacks)]
    if rules.krikelkrakel and len(cards) == 4:
        values += _runs(plain, nines, jacks)
    if rules.faerbeln:
        values = [value for value in values if value.kind in FAERBELN_KINDS] or list(_sums(cards))
    return tuple(values)


def _value(kind: str, measure: int, reading: list[tuple[Card, Card]]) -> Value:
    if len(reading) > 1:
        reading.sort(key=lambda pair: -RANKS.index(pair[1].rank))
    return Value(LEVEL[kind] * KIND_STEP + measure, tuple(reading), kind)


def _sums(cards: tuple[Card, ...]) -> Iterator[Value]:
    """Färbeln adds up the cards of one suit, or of one rank."""
    for first in cards:
        of_suit = [card for card in cards if card.suit == first.suit]
        of_rank = [card for card in cards if card.rank == first.rank]
        for group in (of_suit, of_rank):
            points = sum(POINTS[card.rank] for card in group)
            yield _value("points", points, [(card, card) for card in group])


def _flushes(plain: list[Card], nines: list[Card], jacks: list[Card]) -> Iterator[Value]:
    """Wild cards become the best cards of the suit that the hand lacks."""
    for suit in SUITS:
        reading = [(card, card) for card in plain if card.suit == suit]
        if wenzels := jacks + [card for card in nines if card.suit == suit]:
            lacking = [card for card in _BEST_FIRST[suit] if card not in plain]
            lacking.sort(key=lambda card: (-POINTS[card.rank], card not in wenzels))
            reading += _assigned(wenzels, lacking[: len(wenzels)])
        if reading:
            points = sum([POINTS[card.rank] for _, card in reading])
            yield _value(FLUSHES[len(reading) - 1], points, reading)


def _assigned(wenzels: list[Card], meant: list[Card]) -> list[tuple[Card, Card]]:
    """A wenzel stands for itself where it can."""
    others = iter([card for card in meant if card not in wenzels])
    return [(wenzel, wenzel if wenzel in meant else next(others)) for wenzel in wenzels]


def _sets(plain: list[Card], nines: list[Card], jacks: list[Card]) -> Iterator[Value]:
    ranks = [card.rank for card in plain]
    for rank in {*ranks, "A"}:
        if ranks.count(rank) + len(nines) + len(jacks) < 3:
            continue
        by_suit = {card.suit: card for card in (*nines, *(c for c in plain if c.rank == rank))}
        by_suit.update(zip([suit for suit in SUITS if suit not in by_suit], jacks, strict=False))
        if len(by_suit) in SETS:
            reading = [(card, Card(suit + rank)) for suit, card in by_suit.items()]
            yield _value(SETS[len(by_suit)], RANKS.index(rank), reading)


def _runs(plain: list[Card], nines: list[Card], jacks: list[Card]) -> Iterator[Value]:
    """Four ranks in a row, in all four suits."""
    taken = [card.suit for card in plain + nines]
    free_suits = [suit for suit in SUITS if suit not in taken]
    if len(free_suits) != len(jacks):
        return
    wenzels, own_suits = nines + jacks, [card.suit for card in nines]
    held = [card.rank for card in plain]
    for top in range(3, len(RANKS)):
        lacking = [rank for rank in RANKS[top - 3 : top + 1] if rank not in held]
        if len(lacking) != len(wenzels):
            continue
        ways = (
            [Card(suit + rank) for suit, rank in zip((*own_suits, *suits), ranks, strict=True)]
            for suits, ranks in product(permutations(free_suits), permutations(lacking))
        )
        # As many as can stand for themselves.
        meant = max(ways, key=lambda way: sum(map(operator.is_, way, wenzels)))
        yield _value("krikelkrakel", top, list(zip(plain + wenzels, plain + meant, strict=True)))


def why_better(high: Value, low: Value) -> Message:
    """Why one hand beats another; of equal hands, `high` comes first from eldest."""
    if high.kind != low.kind:
        key = "by_kind"
    elif high == low:
        key = "by_seat"
    else:
        key = "by_points" if high.kind in BY_POINTS else "by_rank"
    return Message(f"showdown.{key}", high.cards, high=high.name, low=low.name)
