"""Ways to start a deal, and the match that carries a held-over pot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib.cards import DECK, Cards, Hand, distinct
from cardlib.game import BaseMatch, Rows, equal_shares, finished_result
from cardlib.game.dealing import parse_hands, seeded
from cardlib.games.grobhaeusern.betting import open_betting
from cardlib.games.grobhaeusern.combinations import BASE_RULES, Rules, check_players
from cardlib.games.grobhaeusern.state import Layout, State
from cardlib.message import BadInput, Message, check_number


def begin(layout: Layout, dealer: int | None, rules: Rules, held: int) -> State:
    players = len(layout.first)
    check_players(players, rules)
    dealer = players - 1 if dealer is None else dealer
    check_number("dealer", dealer, 0, players - 1)
    check_number("held", held, 0, 1_000_000)
    return State(layout, layout.first, open_betting(players, dealer, rules), held)


def deal(
    seed: int | str | None = None,
    players: int = 4,
    rules: Rules = BASE_RULES,
    dealer: int | None = None,
    held: int = 0,
) -> State:
    """The deal of a `seed` to so many `players` under these `rules`, with a pot `held` over.

    Unless another `dealer` is named, seat 0 is eldest.

    >>> [str(move) for move in grobhaeusern.deal(seed=1, players=3).legal_moves()]
    ['stake']
    """
    check_players(players, rules)
    rng = seeded(seed)
    cards, order = rng.sample(DECK, 32), rng.sample(DECK, 32)
    first = tuple(Hand(cards[2 * seat : 2 * seat + 2]) for seat in range(players))
    return begin(Layout(first, Hand(order), (Hand(),) * players), dealer, rules, held)


def position(
    hands: Sequence[Cards], dealer: int | None = None, rules: Rules = BASE_RULES, held: int = 0
) -> State:
    """A set deal of whole `hands`; all but the first two cards of each come in the second phase.

    `dealer`, `rules` and `held` are as in `deal`.
    """
    read = parse_hands([hands] if isinstance(hands, str) else hands)
    check_players(len(read), rules)
    for seat, hand in enumerate(read):
        if len(hand) != rules.cards:
            raise BadInput(
                Message("input.hand_size", number=seat, count=len(hand), size=rules.cards)
            )
    distinct(card for hand in read for card in hand)
    first, later = tuple(Hand(hand[:2]) for hand in read), tuple(Hand(hand[2:]) for hand in read)
    return begin(Layout(first, DECK, later), dealer, rules, held)


@dataclass(frozen=True)
class Match(BaseMatch):
    """A score sheet for so many `players` and `deals` under these `rules`.

    The deal moves left, and a pot that is `held` over joins the next. `rows` are the deals so far.
    """

    players: int = 4
    rules: Rules = BASE_RULES
    deals: int = 8
    held: int = 0
    rows: Rows = ()

    def __post_init__(self) -> None:
        check_players(self.players, self.rules)
        check_number("deals", self.deals, 1, 1000)

    @property
    def length(self) -> int:
        return self.deals

    @property
    def over(self) -> bool:
        return len(self.rows) >= self.deals

    def deal(self, seed: int | str | None = None) -> State:
        if self.over:
            raise BadInput(Message("move.match_over"))
        dealer = (len(self.rows) - 1) % self.players
        return replace(
            deal(seed, self.players, self.rules, dealer, self.held), balances=self.totals
        )

    def after(self, state: State) -> Match:
        result = finished_result(state.result())
        label = Message(f"pot.row_{state.betting.ending}")
        match = replace(self, held=result.carried, rows=(*self.rows, (label, result.scores)))
        return match._shared_out(state.betting.eldest) if match.over and match.held else match

    def _shared_out(self, eldest: int) -> Match:
        shares = equal_shares(self.held, self.players, eldest)
        return replace(self, held=0, rows=(*self.rows, (Message("pot.row_shared"), shares)))
