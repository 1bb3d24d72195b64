"""What four cards are worth, with or without wild cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from cardlib.cards import RANKS, SUITS, Card, Cards, parse
from cardlib.message import BadInput, Message, Rank, Suit, check_number, quoted

# Lowest first.
KINDS = ("nothing", "pair", "three_flush", "prial", "four_flush", "quartet", "krikelkrakel")
FLUSHES = ("nothing", "pair", "three_flush", "four_flush")  # by the number of cards of one suit
SETS = {3: "prial", 4: "quartet"}
POINTS = {"A": 11, "K": 10, "O": 10, "U": 10, "X": 10, "9": 9, "8": 8, "7": 7}
WILD_RANKS = {"none": "", "jacks": "U", "jacks_and_nines": "U9"}
KIND_STEP = 100  # more than any measure within a kind


@dataclass(frozen=True)
class Rules:
    krikelkrakel: bool = False
    wild: str = "none"
    min_stake: int = 1
    max_raise: int = 4
    max_raises: int = 3  # in each phase

    def __post_init__(self) -> None:
        if self.wild not in WILD_RANKS:
            raise BadInput(Message("input.one_of", text=quoted(self.wild), known=tuple(WILD_RANKS)))
        for name in ("min_stake", "max_raise", "max_raises"):
            check_number(name, getattr(self, name), 1, 100)

    @property
    def kinds(self) -> tuple[str, ...]:
        return KINDS if self.krikelkrakel else KINDS[:-1]


BASE_RULES = Rules()
Reading = tuple[tuple[Card, Card], ...]  # each card of a combination, and the card it stands for


@dataclass(frozen=True, order=True)
class Value:
    """A hand's best combination. Two values are equal where only the seat can decide."""

    strength: int
    reading: Reading = field(compare=False)

    @property
    def kind(self) -> str:
        return KINDS[self.strength // KIND_STEP]

    @property
    def measure(self) -> int:
        """What decides within the kind: card points, or the place of the (top) rank."""
        return self.strength % KIND_STEP

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card, _ in self.reading)

    @property
    def name(self) -> Message:
        top = self.reading[0][1]
        facts = {"points": self.measure, "rank": Rank(top.rank), "suit": Suit(top.suit)}
        return Message(f"combination.{self.kind}", self.cards, **facts)

    @property
    def wenzels(self) -> tuple[Message, ...]:
        """What each wild card stood for."""
        changed = [(card, other) for card, other in self.reading if card is not other]
        return tuple(Message("showdown.stands_for", [c], card=c, other=o) for c, o in changed)


def evaluate(hand: Cards, rules: Rules = BASE_RULES) -> Value:
    cards = parse(hand)
    if len(cards) != 4:
        raise BadInput(Message("input.exact_count", size=4, count=len(cards)))
    return best_value(cards, rules)


def best_value(cards: tuple[Card, ...], rules: Rules) -> Value:
    """The best reading of up to four cards."""
    return max(readings(cards, rules))


def readings(cards: tuple[Card, ...], rules: Rules) -> list[Value]:
    """The most that the cards make in each suit, in each rank and as a run."""
    wild = WILD_RANKS[rules.wild]
    plain = [card for card in cards if card.rank not in wild]
    nines = [card for card in cards if card.rank == "9" and "9" in wild]
    jacks = [card for card in cards if card.rank == "U" and "U" in wild]
    values = [*_flushes(plain, nines, jacks), *_sets(plain, nines, jacks)]
    if rules.krikelkrakel and len(cards) == 4:
        values += _runs(plain, nines, jacks)
    return values


def _value(kind: str, measure: int, reading: list[tuple[Card, Card]]) -> Value:
    reading.sort(key=lambda pair: -RANKS.index(pair[1].rank))
    return Value(KINDS.index(kind) * KIND_STEP + measure, tuple(reading))


def _flushes(plain: list[Card], nines: list[Card], jacks: list[Card]) -> Iterator[Value]:
    """Wild cards become the best cards of the suit that the hand lacks."""
    for suit in SUITS:
        reading = [(card, card) for card in plain if card.suit == suit]
        if wenzels := jacks + [card for card in nines if card.suit == suit]:
            lacking = [Card(suit + rank) for rank in POINTS if Card(suit + rank) not in plain]
            reading += zip(wenzels, lacking, strict=False)
        if reading:
            points = sum(POINTS[card.rank] for _, card in reading)
            yield _value(FLUSHES[len(reading) - 1], points, reading)


def _sets(plain: list[Card], nines: list[Card], jacks: list[Card]) -> Iterator[Value]:
    for rank in {card.rank for card in plain} | {"A"}:
        by_suit = {card.suit: card for card in (*nines, *(c for c in plain if c.rank == rank))}
        by_suit.update(zip([suit for suit in SUITS if suit not in by_suit], jacks, strict=False))
        if len(by_suit) in SETS:
            reading = [(card, Card(suit + rank)) for suit, card in by_suit.items()]
            yield _value(SETS[len(by_suit)], RANKS.index(rank), reading)


def _runs(plain: list[Card], nines: list[Card], jacks: list[Card]) -> Iterator[Value]:
    """Four ranks in a row, in all four suits."""
    free_suits = [suit for suit in SUITS if all(card.suit != suit for card in plain + nines)]
    if len(free_suits) != len(jacks):
        return
    suits = [card.suit for card in nines] + free_suits
    for top in range(3, len(RANKS)):
        lacking = [r for r in RANKS[top - 3 : top + 1] if all(card.rank != r for card in plain)]
        if len(lacking) == len(suits):
            stand_ins = [Card(suit + rank) for suit, rank in zip(suits, lacking, strict=True)]
            reading = zip(plain + nines + jacks, plain + stand_ins, strict=True)
            yield _value("krikelkrakel", top, list(reading))


def why_better(high: Value, low: Value) -> Message:
    """Why one hand beats another; of equal hands, `high` comes first from eldest."""
    if high.kind != low.kind:
        key = "by_kind"
    elif high == low:
        key = "by_seat"
    else:
        key = "by_points" if high.kind in FLUSHES else "by_rank"
    return Message(f"showdown.{key}", high.cards, high=high.name, low=low.name)
