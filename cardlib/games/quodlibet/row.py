"""A deal as a score pad knows it: what each seat has to count, but none of the cards."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardlib.cards import Card, parse
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.contracts import (
    BRIBE_LOWEST,
    BRIBE_TRICK,
    CARD_PRICES,
    RANKING,
    TRICK_PENALTY,
    TRICK_PRICES,
    Penalty,
    Result,
    Rules,
    penalties,
)
from cardlib.games.quodlibet.snack import STAGE_PRICES
from cardlib.message import BadInput, Message, Seat

Counted = Mapping[str, Sequence[int]]  # by the name of a count, and then by seat
Own = Mapping[str, int]  # one seat's part of it
MOST_HELD = 28  # in Snack, once a seat has laid its four cards
_LEADER_WINS = parse("EA E9 E8 E7")


@dataclass(frozen=True)
class Count:
    name: str
    total: int  # of all four seats
    is_exact: bool = True  # or the total is only the most
    # The least and the most for one seat, by what it has counted before.
    bounds: Callable[[Own], tuple[int, int]] = lambda own: (0, 8)

    def possible(self, counted: Counted, earlier: Sequence[int]) -> range:
        """For the seat after those that have counted `earlier`."""
        bounds = [self.bounds(_own(counted, seat)) for seat in range(len(earlier), 4)]
        (low, high), *later = bounds
        left = self.total - sum(earlier)
        if self.is_exact:
            low = max(low, left - sum(most for _, most in later))
        return range(low, min(high, left - sum(least for least, _ in later)) + 1)

    def seats(self, counted: Counted) -> list[int]:
        """Those that can have any of it."""
        return [seat for seat in range(4) if self.bounds(_own(counted, seat))[1]]


def _own(counted: Counted, seat: int) -> Own:
    return {name: numbers[seat] for name, numbers in counted.items()}


def _overlap(first: str, second: str) -> Callable[[Own], tuple[int, int]]:
    """Of two things that may meet in one of the eight tricks."""
    return lambda own: (max(0, own[first] + own[second] - 8), min(own[first], own[second]))


def _low_among_four(own: Own) -> tuple[int, int]:
    cards = 4 * own["four_hearts"]
    return max(0, cards - own["high_hearts"]), min(cards, own["low_hearts"])


def _snack_stage(stage: int) -> tuple[Count, Count]:
    def is_in(own: Own, stages: int) -> bool:
        return not any(own[f"out_{each}"] for each in range(1, stages + 1))

    def held(own: Own) -> tuple[int, int]:
        return (1, MOST_HELD) if is_in(own, stage) else (0, 0)

    out = Count(f"out_{stage}", 1, bounds=lambda own: (0, int(is_in(own, stage - 1))))
    return out, Count(f"held_{stage}", MOST_HELD, False, held)


_TRICKS = Count("tricks", 8)
_COUNTS = {
    **{name: [Count(f"trick_{n}", 1) for n in prices] for name, prices in TRICK_PRICES.items()},
    "red_ruffians": [
        Count("king", 1),
        Count("queen", 1),
        Count("both_ruffians", 1, False, _overlap("king", "queen")),
    ],
    "no_hearts": [
        Count("low_hearts", 4),
        Count("high_hearts", 4),
        Count("four_hearts", 2, False, lambda n: (0, (n["low_hearts"] + n["high_hearts"]) // 4)),
        Count("low_among_four", 4, False, _low_among_four),
    ],
    "queens_and_jacks": [
        Count("queens", 4),
        Count("jacks", 4),
        Count("queen_with_jack", 4, False, _overlap("queens", "jacks")),
    ],
    "bribe": [
        _TRICKS,
        Count("lowest", 8),
        Count("lowest_wins", 8, False, _overlap("tricks", "lowest")),
    ],
    "snack": [count for stage in (1, 2, 3) for count in _snack_stage(stage)],
}


def counts(contract: str) -> Sequence[Count]:
    """What a deal of this contract is scored by, in the order of counting."""
    return _COUNTS.get(contract, [_TRICKS])


def check_count(number: int, possible: range) -> None:
    if number not in possible:
        raise BadInput(Message("row.count", number=number, low=possible[0], high=possible[-1]))


def settle_row(contract: str, counted: Counted, rules: Rules) -> Result:
    """The scores of a deal that ends like this. Counts that cannot be are refused."""
    for count in counts(contract):
        numbers = counted[count.name]
        for seat in range(4):
            check_count(numbers[seat], count.possible(counted, numbers[:seat]))
    if contract == "snack":
        return Result(tuple(_snack(counted)))
    if contract in (*CARD_PRICES, "bribe"):
        items = (
            Penalty(seat, Message(cause), price)
            for seat in range(4)
            for cause, price, times in _charges(contract, _own(counted, seat))
            for _ in range(times)
        )
        return Result(tuple(items))
    if contract in TRICK_PRICES:  # its other tricks cost nothing, whoever took them
        winners = [counted.get(f"trick_{number}", [1]).index(1) for number in range(1, 9)]
    else:
        winners = [seat for seat, tricks in enumerate(counted["tricks"]) for _ in range(tricks)]
    return penalties(contract, [Trick(RANKING, seat, _LEADER_WINS) for seat in winners], rules)


def _charges(contract: str, own: Own) -> list[tuple[str, int, int]]:
    """Each cause, with its price and how often the seat pays that."""
    if contract == "bribe":
        return [
            ("penalty.trick", BRIBE_TRICK, own["tricks"]),
            ("row.lowest", BRIBE_LOWEST, own["lowest"]),
            ("penalty.lowest_wins", TRICK_PENALTY, own["lowest_wins"]),
        ]
    price = CARD_PRICES[contract]
    if contract == "red_ruffians":
        both = own["both_ruffians"]
        return [
            ("row.king", price[Card("HK")], own["king"] - both),
            ("row.queen", price[Card("SO")], own["queen"] - both),
            ("penalty.both_ruffians", TRICK_PENALTY, both),
        ]
    if contract == "no_hearts":
        high_among_four = 4 * own["four_hearts"] - own["low_among_four"]
        return [
            ("row.low_heart", price[Card("H7")], own["low_hearts"] - own["low_among_four"]),
            ("row.high_heart", price[Card("HA")], own["high_hearts"] - high_among_four),
            ("penalty.four_hearts", TRICK_PENALTY, own["four_hearts"]),
        ]
    return [
        ("row.any_queen", price[Card("EO")], own["queens"]),
        ("row.any_jack", price[Card("EU")], own["jacks"]),
        ("penalty.queen_with_jack", TRICK_PENALTY, own["queen_with_jack"]),
    ]


def _snack(counted: Counted) -> Iterator[Penalty]:
    for stage, price in enumerate(STAGE_PRICES, 1):
        out = Seat(counted[f"out_{stage}"].index(1))
        for seat, held in enumerate(counted[f"held_{stage}"]):
            if held:
                reason = Message(f"penalty.stage_{stage}", out=out, count=held)
                yield Penalty(seat, reason, price * held)
