"""The exact value of a Schafkopf position under best play with all cards open."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from cardlib.cards import DECK, Card
from cardlib.game.tricks import Ranking, Trick
from cardlib.games.schafkopf import Contract, State, View
from cardlib.games.schafkopf.analysis import engines, search
from cardlib.games.schafkopf.analysis.engines import Engine
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.message import BadInput, Message

FEW_CARDS = 4  # in a hand: such an ending is solved sooner than numba is imported


@cache
def bits(ranking: Ranking) -> dict[Card, int]:
    return {card: 1 << (31 - place) for place, card in enumerate(ranking.sort(DECK))}


@cache
def _tables(contract: Contract) -> list[int]:
    order, bit = contract.ranking, bits(contract.ranking)
    m = [0] * search.STACK
    for card in DECK:
        slot = search.slot(bit[card])
        m[search.POINTS + slot] = POINTS[card.rank]
        m[search.SUIT + slot] = sum(bit[c] for c in order.in_suit(DECK, order.suit_of[card]))
        m[search.KEEP + slot] = order.strength[card] - 20 * order.is_trump(card)
    m[search.TRUMPS] = sum(bit[card] for card in order.trumps)
    if ace := contract.called_ace:
        m[search.ACE_SUIT] = m[search.SUIT + search.slot(bit[ace])]
    return m


class OutOfWork(Exception):
    """A search has used up the nodes that it was allowed."""


class OpenDeal:
    """The hands at one moment, ready to be searched. Values are the declaring side's final points.

    `table` supplies only what is public: the contract, the tricks and the state of the called ace.
    """

    def __init__(
        self,
        table: State | View,
        hands: Sequence[Iterable[Card]],
        side: Sequence[int],
        engine: Engine,
        most_nodes: int = 1 << 62,
    ) -> None:
        assert table.contract is not None
        self._trick, self._exact = table.trick, engine.exact
        self._bit = bit = bits(table.contract.ranking)
        self._side = side
        self._ace = bit[table.bound_ace] if table.bound_ace else 0
        self._taken = sum(points(trick.cards) for trick in table.tricks if trick.winner in side)
        self._left = sum(bit[card] for hand in hands for card in hand)
        self._rest = points(card for hand in (*hands, table.trick.cards) for card in hand)
        head = list(_tables(table.contract))
        for seat, hand in enumerate(hands):
            for card in filter(None, (*hand, table.trick.card_of(seat))):
                head[search.HANDS + seat] |= bit[card]
                head[search.OWNER + search.slot(bit[card])] = seat
            head[search.DECLARING + seat] = int(seat in side)
        head[search.DECLARED] = sum(head[search.HANDS + seat] for seat in side)
        entries = 1 << (2 + self._left.bit_count() // 2)
        head[search.TABLE_MASK], head[search.MOST_NODES] = entries - 1, most_nodes
        self._m = engine.zeros(search.TABLE + entries)
        self._m[: search.STACK] = head

    @property
    def nodes(self) -> int:
        """The work done so far."""
        return int(self._m[search.NODES])

    def value(
        self,
        card: Card | None = None,
        low: int = 0,
        high: int = 120,
        guess: int = 61,
        width: int = 1,
    ) -> int:
        """Now, or after this card. `search.exact` explains the limits and the width."""
        trick, left, taken, rest, ace = self._trick, self._left, self._taken, self._rest, self._ace
        if card:
            trick = Trick(trick.ranking, trick.leader, (*trick.cards, card))
            left ^= self._bit[card]
        seat, played, pot = (
            (trick.leader + len(trick.cards)) % 4,
            len(trick.cards),
            points(trick.cards),
        )
        led = best = 0
        if trick.cards:
            led = int(self._m[search.SUIT + search.slot(self._bit[trick.cards[0]])])
            best = self._bit[trick.best]
        if played == 4:
            seat, rest, ace = trick.winner, rest - pot, ace & ~led
            taken += pot * (seat in self._side)
            played = led = best = pot = 0
        position = (left, seat, played, led, best, pot, rest, ace)
        value = self._exact(self._m, *position, low - taken, high - taken, guess - taken, width)
        if self.nodes > self._m[search.MOST_NODES]:
            raise OutOfWork
        return taken + value

    def values(self, cards: Iterable[Card], low: int = 0, width: int = 1) -> dict[Card, int]:
        found, guess = {}, 61
        for card in cards:
            guess = found[card] = self.value(card, low, guess=guess, width=width)
        return found


def engine_for(cards_in_hand: int) -> Engine:
    return engines.fastest() if cards_in_hand > FEW_CARDS or engines.is_ready() else engines.PLAIN


def _open(state: State, engine: Engine | None) -> OpenDeal:
    if not isinstance(state, State):
        raise BadInput(Message("solver.needs_state"))
    if state.contract is None:
        raise BadInput(Message("solver.needs_contract"))
    if not state.contract.for_points:
        raise BadInput(Message("solver.not_by_points", name=state.contract.name))
    engine = engine or engine_for(max(map(len, state.hands)))
    return OpenDeal(state, state.hands, state.side, engine)


def solve(state: State, engine: Engine | None = None) -> int:
    """The declaring side's final card points from this `state`, under best play with open cards.

    `engine` is the search to use; by default the fastest at hand.
    """
    return _open(state, engine).value()


def card_values(state: State, engine: Engine | None = None) -> dict[Card, int]:
    """`solve` after each legal card of the `state`, by the same `engine`."""
    deal = _open(state, engine)
    return deal.values(move for move in state.legal_moves() if isinstance(move, Card))
