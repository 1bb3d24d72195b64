"""Ways to start a hand, and the score sheet over several."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Cards, Hand
from cardlib.dealing import deal_packets, read_hands, shuffled
from cardlib.game import Rows, best_seats, finished_result, totals
from cardlib.games.schafkopf.auction import Auction, Bid
from cardlib.games.schafkopf.contracts import Contract, Rules, call_objection, read_contract
from cardlib.games.schafkopf.state import State, Terms, begin
from cardlib.message import BadInput, Message, check_kind, check_number
from cardlib.text import from_outside, said_of

BASE_RULES = Rules()


def deal(seed: int | str | None = None, rules: Rules = BASE_RULES, forehand: int = 0) -> State:
    """A shuffled deal, before the first bid."""
    check_kind("rules", rules, Rules)
    check_number("forehand", forehand, 0, 3)
    return begin(Terms(deal_packets(shuffled(seed), forehand), Auction(rules, forehand)))


def position(
    hands: Sequence[Cards],
    contract: str | None = None,
    suit: str | None = None,
    declarer: int = 0,
    forehand: int = 0,
    tout: bool = False,
    rules: Rules = BASE_RULES,
) -> State:
    """Four given hands before the first card or, without a contract, before the first bid."""
    check_kind("rules", rules, Rules)
    dealt = read_hands(hands, 8)
    check_number("forehand", forehand, 0, 3)
    if contract is None:
        return begin(Terms(dealt, Auction(rules, forehand)))
    return declared(dealt, read_contract(contract, suit, tout), declarer, forehand, rules)


def declared(
    dealt: tuple[Hand, ...],
    contract: Contract,
    declarer: int,
    forehand: int,
    rules: Rules = BASE_RULES,
) -> State:
    """The state before the first card, as if the declarer had won the auction."""
    check_number("declarer", declarer, 0, 3)
    if contract.kind == "rufer":
        ace = contract.called_ace
        if ace is None:
            raise BadInput(Message("contract.needs_suit", name=contract.name))
        if objection := call_objection(dealt[declarer], ace):
            raise BadInput(from_outside(said_of(objection, declarer)))
    auction = Auction(rules, forehand, standing=Bid(contract.kind, contract.tout), winner=declarer)
    return begin(Terms(dealt, auction, contract))


@dataclass(frozen=True)
class Match:
    """A score sheet. The deal moves left after every hand, a passed one too."""

    rules: Rules = BASE_RULES
    forehand: int = 0
    rows: Rows = ()

    def __post_init__(self) -> None:
        check_kind("rules", self.rules, Rules)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.rows, 4)

    @property
    def length(self) -> None:
        return None

    @property
    def over(self) -> bool:
        """Never: a table plays for as long as it likes."""
        return False

    @property
    def winners(self) -> tuple[int, ...]:
        return best_seats(self.totals, max)

    def deal(self, seed: int | str | None = None) -> State:
        return deal(seed, self.rules, self.forehand)

    def after(self, state: State) -> Match:
        """The sheet with this finished hand written down."""
        result = finished_result(state.result())
        played = state.contract.name if state.contract else Message("score.all_passed")
        rows = (*self.rows, (played, result.scores))
        return replace(self, forehand=(self.forehand + 1) % 4, rows=rows)
