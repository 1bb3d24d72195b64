"""What a seat can expect of each move, from its view alone: solve many deals that fit the view."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import Card
from cardlib.games.schafkopf import Contract, View
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.deduction import Deduction, Hands
from cardlib.games.schafkopf.analysis.solver import OpenDeal, OutOfWork
from cardlib.games.schafkopf.contracts import ALL_KINDS, SUITLESS_KINDS
from cardlib.games.schafkopf.scoring import TO_WIN
from cardlib.tricks import Trick

Floats = NDArray[np.float64]
CANDIDATES, MOST_DEALS, FEWEST_DEALS = 3000, 100, 6
UNCOMPILED_SHARE = 60  # plain Python gets this fraction of a budget
SHORT_SHARE = 0.85  # of the usual strength, for six cards
WIN_WORTH = 20  # card points: winning counts for more than the 61st point alone
WIDTH = {8: 10, 7: 8, 6: 4}  # with this many cards in hand, values are rounded to such steps


class Outcome(NamedTuple):
    """Of one card in one deal, for the seat's side."""

    won: bool
    points: float


@dataclass(frozen=True, eq=False)
class Prospect:
    """How a move turned out for the seat's side in each sampled deal."""

    wins: Floats
    points: Floats | None = None  # not worked out for bids

    @property
    def worth(self) -> Floats:
        return WIN_WORTH * self.wins + (0 if self.points is None else self.points)


def error(samples: Floats) -> float:
    """The standard error of their mean."""
    return float(samples.std(ddof=1) / len(samples) ** 0.5)


def chance_error(wins: Floats) -> float:
    """Like `error`, but not zero just because every sampled deal went the same way."""
    return error(np.append(wins, [0, 1]))


def card_strength(card: Card, contract: Contract) -> float:
    """A rough count of what a card adds to a declarer's hand; a Rufer wants about 5.6."""
    if contract.ranking.is_trump(card):
        return {0: 1.5, 1: 1.15}.get(ALL_KINDS[contract.kind].find(card.rank), 1)
    plain = {"A": 1, "X": 0.4} if contract.kind in SUITLESS_KINDS else {"A": 0.5}
    return plain.get(card.rank, 0)


def usual_strength(contract: Contract) -> float:
    usual = 5.9 if contract.kind in SUITLESS_KINDS else 5.6 if contract.kind == "rufer" else 7.6
    return usual * SHORT_SHARE if contract.short else usual


def likely_deals(view: View, rng: random.Random) -> Iterator[Hands]:
    """Deals that fit the view, the more often the better they explain the bids and passes."""
    known, generator = Deduction(view), np.random.default_rng(rng.getrandbits(64))
    owners = known.sample(CANDIDATES, generator)

    def would_bid(seat: int, contract: Contract) -> Floats:
        held = (owners == seat) @ np.array(
            [card_strength(c, contract) for c in known.unseen], float
        )
        held += sum(card_strength(c, contract) for c, by in known.played.items() if by == seat)
        chance: Floats = 1 / (1 + np.exp((usual_strength(contract) - held) / 0.35))
        return chance

    rufer = Contract("rufer", short=view.rules.short)
    weights, auction, bid_before = np.ones(CANDIDATES), view.auction, False
    for seat in ((auction.forehand + step) % 4 for step in range(4)):
        bid = auction.bid_of(seat)
        if seat != view.seat and not (view.couple and seat == view.couple.bidder):
            if view.contract and seat == view.declarer:
                weights *= would_bid(seat, view.contract)
            elif bid and bid.kind == "rufer":
                weights *= would_bid(seat, rufer)
            elif bid and bid.kind == "pass" and not bid_before:
                weights *= 1 - 0.8 * would_bid(seat, rufer)
        bid_before = bid_before or bool(bid and bid.kind != "pass")
    for row in generator.choice(CANDIDATES, MOST_DEALS, p=weights / weights.sum()):
        yield known.hands(owners[row].tolist())


def budget(work: int) -> int:
    return work if engines.fastest().compiled else work // UNCOMPILED_SHARE


def open_deal(view: View, hands: Hands, declarer: int, nodes: int) -> tuple[OpenDeal, bool]:
    """A deal to search, and whether the view's seat is on its declaring side."""
    assert view.contract is not None
    ace = view.contract.called_ace
    side = [s for s in range(4) if s in (declarer, view.partner) or ace in hands[s]]
    return OpenDeal(view, hands, side, engines.fastest(), nodes), view.seat in side


def card_outlook(view: View, rng: random.Random, work: int) -> dict[Card, Prospect]:
    """Each legal card on as many deals as `work` nodes pay for; nothing if those are too few."""
    cards = [move for move in view.legal_moves() if isinstance(move, Card)]
    nodes_left = budget(work)
    most_for_one_deal = nodes_left // 5
    solved: dict[Hands, list[Outcome]] = {}  # late in a hand, the same deal is drawn again
    samples = []
    for hands in likely_deals(view, rng):
        if hands not in solved:
            nodes = min(most_for_one_deal, nodes_left)
            deal, declaring_side = open_deal(view, hands, view.declarer or 0, nodes)
            with suppress(OutOfWork):
                solved[hands] = _outcomes(view, deal, cards, declaring_side)
            nodes_left -= deal.nodes
        if hands in solved:
            samples.append(solved[hands])
        if nodes_left <= 0:
            break
    if len(samples) < FEWEST_DEALS:
        return {}
    table = np.array(samples, float)  # by deal, card, and field of Outcome
    return {card: Prospect(table[:, n, 0], table[:, n, 1]) for n, card in enumerate(cards)}


def _outcomes(view: View, deal: OpenDeal, cards: list[Card], declaring_side: bool) -> list[Outcome]:
    goal = 120 if view.contract and view.contract.tout else TO_WIN
    step = WIDTH.get(len(view.hand), 1)
    # Values are rounded down to steps of which one starts at the goal, so who wins is exact.
    lowest = goal % step - step
    outcomes = []
    for rounded in deal.values(cards, lowest, step).values():
        middle = min(max(rounded + (step - 1) / 2, 0), 120)
        if declaring_side:
            outcomes.append(Outcome(rounded >= goal, middle))
        else:
            outcomes.append(Outcome(rounded < goal, 120 - middle))
    return outcomes


def declaring(view: View, contract: Contract) -> View:
    """The view before the first card, had its seat won the auction with this contract."""
    trick = Trick(contract.ranking, view.auction.forehand)
    return replace(view, contract=contract, trick=trick, bound_ace=contract.called_ace)


def contract_outlook(
    view: View, contracts: Sequence[Contract], rng: random.Random, work: int
) -> dict[Contract, Prospect]:
    """How often the seat would win each contract with open cards, on the same deals."""
    left, rows = budget(work), []
    most = left // 10
    for hands in likely_deals(view, rng) if contracts else ():
        row = []
        for contract in contracts:
            deal, _ = open_deal(declaring(view, contract), hands, view.seat, most)
            goal = 120 if contract.tout else TO_WIN
            with suppress(OutOfWork):
                row.append(deal.value(low=goal - 1, high=goal) == goal)
            left -= deal.nodes + 5000  # for setting up, which a quick win hardly exceeds
        rows += [row] if len(row) == len(contracts) else []
        if left <= 0:
            break
    if len(rows) < FEWEST_DEALS:
        return {}
    return dict(zip(contracts, map(Prospect, np.array(rows, float).T), strict=True))
