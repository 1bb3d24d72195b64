"""Ways to start a deal, and the match of three rounds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardlib.cards import DECK, Card, Cards, Hand, distinct, parse
from cardlib.game import BaseMatch, Rows, finished_result
from cardlib.game.dealing import deal_packets, read_hands, seeded
from cardlib.games.quodlibet.choosing import (
    ChoiceState,
    ChoiceView,
    Pick,
    round_of,
    start_snack,
    start_tricks,
)
from cardlib.games.quodlibet.contracts import BASE_RULES, RANKING, ROUNDS, Rules, read_contract
from cardlib.games.quodlibet.snack import SnackState, SnackView
from cardlib.games.quodlibet.trick_deal import TrickState, TrickView
from cardlib.message import BadInput, Message, check_kind, check_number

State = ChoiceState | TrickState | SnackState
View = ChoiceView | TrickView | SnackView


def _dealt(seed: int | str | None, rules: Rules, dealer: int, left: tuple[str, ...]) -> ChoiceState:
    check_kind("rules", rules, Rules)
    check_number("dealer", dealer, 0, 3)
    rng = seeded(seed)
    hands = deal_packets(rng.sample(DECK, 32), (dealer + 1) % 4)
    return ChoiceState(rules, dealer, hands, left, Hand(rng.sample(DECK, 32)))


def deal(
    seed: int | str | None = None,
    rules: Rules = BASE_RULES,
    dealer: int = 3,
    contract: str | None = None,
) -> State:
    """The deal of a `seed` under these `rules`.

    Without a `contract` it starts before the choice of the `dealer` in round one.

    >>> quodlibet.deal(seed=1, contract="minus").to_act
    0
    """
    if contract is None:
        return _dealt(seed, rules, dealer, ROUNDS[0])
    return _dealt(seed, rules, dealer, (read_contract(contract),)).play(contract)


def position(
    hands: Sequence[Cards],
    contract: str,
    dealer: int = 3,
    rules: Rules = BASE_RULES,
    piles: Cards = "",
) -> TrickState | SnackState:
    """Given `hands` under a `contract`, each kept in its order; `dealer` and `rules` as in `deal`.

    Snack has four cards a hand. Its `piles` are the other cards in the order of drawing, and any
    left out follow in deck order.
    """
    check_kind("rules", rules, Rules)
    check_number("dealer", dealer, 0, 3)
    name = read_contract(contract)
    if name != "snack":
        return start_tricks(read_hands(hands, 8), name, dealer, rules)
    dealt = read_hands(hands, 4)
    placed = distinct([*(card for hand in dealt for card in hand), *parse(piles)])
    return start_snack(dealt, [*placed[16:], *(c for c in DECK if c not in placed)], dealer, rules)


def draw_for_dealer(seed: int | str | None) -> tuple[int, tuple[dict[int, Card], ...]]:
    """The seat with the lowest card, and each draw. Those who tie for lowest draw again."""
    rng, seats = seeded(seed), [0, 1, 2, 3]
    draws = []
    while len(seats) > 1:
        draw = dict(zip(seats, rng.sample(DECK, len(seats)), strict=True))
        lowest = min(RANKING.strength[card] for card in draw.values())
        seats = [seat for seat, card in draw.items() if RANKING.strength[card] == lowest]
        draws.append(draw)
    return seats[0], tuple(draws)


@dataclass(frozen=True)
class Match(BaseMatch):
    """The running sheet under these `rules`. `rounds` may name fewer than all three.

    `dealer` deals next. `played`, `rows` and `dealers` are the deals so far.
    """

    rules: Rules = BASE_RULES
    dealer: int = 0  # of the next deal
    rounds: tuple[int, ...] = (1, 2, 3)
    played: tuple[str, ...] = ()
    rows: Rows = ()
    dealers: tuple[int, ...] = field(default=(), compare=False)  # of the rows
    low_wins = True

    def __post_init__(self) -> None:
        check_kind("rules", self.rules, Rules)
        check_number("dealer", self.dealer, 0, 3)
        for number in self.rounds:
            check_number("round", number, 1, 3)

    @classmethod
    def drawn(
        cls,
        seed: int | str | None = None,
        rules: Rules = BASE_RULES,
        rounds: tuple[int, ...] = (1, 2, 3),
    ) -> Match:
        """A match of these `rules` and `rounds`, whose first dealer is drawn by `seed`."""
        return cls(rules, draw_for_dealer(seed)[0], rounds)

    @property
    def left(self) -> tuple[str, ...]:
        """The unplayed contracts of the current round."""
        rounds = (
            tuple(c for c in ROUNDS[number - 1] if c not in self.played) for number in self.rounds
        )
        return next(filter(None, rounds), ())

    @property
    def length(self) -> int:
        return 4 * len(set(self.rounds))

    @property
    def over(self) -> bool:
        return not self.left

    def deal(self, seed: int | str | None = None) -> State:
        if self.over:
            raise BadInput(Message("move.match_over"))
        state = _dealt(seed, self.rules, self.dealer, self.left)
        return state.play("snack") if self.left == ("snack",) else state

    def after(self, state: State) -> Match:
        result = finished_result(state.result())
        assert state.contract is not None
        if self.over:
            raise BadInput(Message("move.match_over"))
        if objection := _dealt(0, self.rules, 0, self.left).view(0).objection(state.contract):
            raise BadInput(objection)
        rows = (*self.rows, (Pick(state.contract).name, result.scores))
        match = replace(
            self,
            played=(*self.played, state.contract),
            rows=rows,
            dealers=(*self.dealers, self.dealer),
        )
        return replace(match, dealer=match.dealer_after(self.dealer))

    def dealer_after(self, dealer: int) -> int:
        """Who follows the `dealer` of its last deal. The highest score opens a round."""
        onward = [(dealer + step) % 4 for step in range(1, 5)]
        if self.left and round_of(self.left[0]) != round_of(self.played[-1]):
            return max(onward, key=self.totals.__getitem__)
        return onward[0]
