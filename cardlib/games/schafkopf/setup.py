"""Ways to start a hand, and the score sheet over several."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Card, Cards, Hand
from cardlib.game import BaseMatch, Rows, finished_result
from cardlib.game.dealing import Seed, deal_packets, read_hands, shuffled
from cardlib.games.schafkopf.contracts import (
    SHORT_DECK,
    Contract,
    Rules,
    call_objection,
    hand_objection,
    read_contract,
)
from cardlib.games.schafkopf.state import State, begin
from cardlib.games.schafkopf.terms import first_terms, set_terms
from cardlib.message import BadInput, Message, check_kind, check_number
from cardlib.text import from_outside, said_of

BASE_RULES = Rules()


def deal(seed: Seed = None, rules: Rules = BASE_RULES, forehand: int = 0, stock: int = 0) -> State:
    """The deal of a `seed` under these `rules`, before the first word of `forehand`.

    `stock` is what lies in the Stock.

    >>> print(schafkopf.deal(seed=7).view(0).hand)
    SU HX H7 EK G9 G8 SX S8
    """
    _check(rules, forehand, stock)
    cards = shuffled(seed)
    if rules.short:
        cards = [card for card in cards if card in SHORT_DECK]
    dealt = deal_packets(cards, forehand, rules.hand_size // 2)
    return begin(first_terms(dealt, rules, forehand, stock))


def position(
    hands: Sequence[Cards],
    contract: str | None = None,
    suit: str | None = None,
    declarer: int = 0,
    forehand: int = 0,
    tout: bool = False,
    rules: Rules = BASE_RULES,
    stock: int = 0,
) -> State:
    """Four given `hands` before the first card or, without a `contract`, before the first word.

    The `declarer`'s contract may name its `suit` and `tout` itself. `forehand`, `rules` and `stock`
    are as in `deal`. The first half of each hand is its first packet.
    """
    _check(rules, forehand, stock)
    dealt = read_hands(hands, rules.hand_size)
    check_deck([card for hand in dealt for card in hand], rules.short)
    if contract is None:
        return begin(first_terms(dealt, rules, forehand, stock))
    return declared(dealt, read_contract(contract, suit, tout), declarer, forehand, rules, stock)


def declared(
    dealt: tuple[Hand, ...],
    contract: Contract,
    declarer: int,
    forehand: int,
    rules: Rules = BASE_RULES,
    stock: int = 0,
) -> State:
    """The state as if the declarer had won the auction."""
    check_number("declarer", declarer, 0, 3)
    if contract.called_ace:
        objection = call_objection(dealt[declarer], contract.called_ace)
    elif contract.lacks_suit:
        raise BadInput(Message("contract.needs_suit", name=contract.name))
    else:
        objection = hand_objection(dealt[declarer], contract.kind)
    if objection:
        raise BadInput(from_outside(said_of(objection, declarer)))
    return begin(set_terms(first_terms(dealt, rules, forehand, stock), contract, declarer))


def check_deck(cards: Iterable[Card], short: bool) -> None:
    for card in cards:
        if short and card not in SHORT_DECK:
            raise BadInput(Message("contract.not_in_short_pack", [card], card=card))


def _check(rules: Rules, forehand: int, stock: int) -> None:
    check_kind("rules", rules, Rules)
    check_number("forehand", forehand, 0, 3)
    check_number("stock", stock, 0, 10**15)
    if stock and (rules.all_pass != "stock" or stock % 4):
        raise BadInput(Message("stock.impossible", stock=stock))


@dataclass(frozen=True)
class Match(BaseMatch):
    """A score sheet under these `rules`, for so many `deals` or without end.

    The deal moves left after every hand, a passed one too. `forehand`, `rows` and `stock` are its
    standing.
    """

    rules: Rules = BASE_RULES
    forehand: int = 0
    rows: Rows = ()
    deals: int | None = None  # None: for as long as the table likes
    stock: int = 0

    def __post_init__(self) -> None:
        check_kind("rules", self.rules, Rules)
        if self.deals is not None:
            check_number("deals", self.deals, 1, 1000)

    @property
    def length(self) -> int | None:
        return self.deals

    @property
    def over(self) -> bool:
        return self.deals is not None and len(self.rows) >= self.deals

    def deal(self, seed: int | str | None = None) -> State:
        if self.over:
            raise BadInput(Message("move.match_over"))
        return deal(seed, self.rules, self.forehand, self.stock)

    def after(self, state: State) -> Match:
        """The sheet with this finished `state` written down."""
        result = finished_result(state.result())
        played = state.contract.name if state.contract else Message("score.all_passed")
        rows = (*self.rows, (played, result.scores))
        match = replace(self, forehand=(self.forehand + 1) % 4, rows=rows, stock=result.carried)
        if match.over and match.stock:
            shared = (Message("stock.shared"), (match.stock // 4,) * 4)
            return replace(match, rows=(*rows, shared), stock=0)
        return match
