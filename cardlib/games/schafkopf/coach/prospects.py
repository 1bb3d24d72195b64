"""How a card or a contract turns out for one seat, on each of the same sampled deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Tariff, View
from cardlib.games.schafkopf.coach.masks import (
    Flags,
    Floats,
    Masks,
    distinct,
    highest,
    holds,
    only_if,
    pack_of,
)
from cardlib.games.schafkopf.coach.playouts import SEATS, Playouts, Taken
from cardlib.games.schafkopf.coach.policy import mixed_cards, policy_for
from cardlib.games.schafkopf.coach.sampling import Tables
from cardlib.games.schafkopf.contracts import Aim
from cardlib.games.schafkopf.scoring import (
    SCHNEIDER_LOST,
    SCHNEIDER_WON,
    TO_WIN,
    base_price,
    runners_needed,
)
from cardlib.message import Message


@dataclass(frozen=True, eq=False)
class Prospect:
    tricks: tuple[Taken, ...]  # all of them, from the first
    allies: Flags  # by seat and deal; the seat is its own ally
    ours: Masks  # the cards in the allies' tricks
    points: Masks  # on those cards
    pays: Floats  # the seat's score

    @property
    def won(self) -> Flags:
        return self.pays > 0

    @property
    def stake(self) -> float:
        """What changes hands on average."""
        return float(abs(self.pays).mean()) or 1

    def is_ours(self, trick: Taken) -> Flags:
        return holds(trick.cards, self.ours)

    def select(self, rows: Masks) -> Prospect:
        tricks, allies = tuple(trick.select(rows) for trick in self.tricks), self.allies[:, rows]
        return Prospect(tricks, allies, self.ours[rows], self.points[rows], self.pays[rows])


def tariff_of(view: View) -> Tariff:
    """A tally knows neither Schneider nor a Solo's worth, so it is coached by the usual one."""
    tariff = view.rules.tariff
    return tariff if tariff and tariff.rufer and tariff.lone else Tariff()


def card_prospects(view: View, tables: Tables, cards: Sequence[Card]) -> dict[Card, Prospect]:
    """The players leave nothing to chance, so a table that comes twice is played once."""
    keys = distinct(tables.dealt)[1] << 4 | (tables.by_maxims << SEATS).sum(axis=0)
    _, rows, back = np.unique(keys, return_index=True, return_inverse=True)
    size, by_maxims = len(rows), tables.by_maxims[:, np.tile(rows, len(cards))]
    deals = Playouts.of(view, tables.dealt[:, rows]).after(view)
    deals = deals.select(np.tile(np.arange(size), len(cards)))
    deals.lay(np.repeat(np.array([deals.pack.bit[card] for card in cards], np.int64), size))
    deals.finish(partial(mixed_cards, by_maxims=by_maxims))
    every = _outcome(view, deals)
    return {card: every.select(number * size + back) for number, card in enumerate(cards)}


def declaring(view: View, contract: Contract) -> View:
    """The view before the first card, had its seat won the auction with this contract."""
    auction, trick = (
        replace(view.auction, winner=view.seat),
        Trick(contract.ranking, view.auction.forehand),
    )
    return replace(view, auction=auction, contract=contract, trick=trick, talk=None)


def contract_prospect(view: View, dealt: Masks, contract: Contract) -> Prospect:
    before, after = pack_of(view.trick.ranking), pack_of(contract.ranking)
    moved = (only_if(dealt & bit != 0, after.bit[card]) for card, bit in before.bit.items())
    resorted = sum(moved, 0 * dealt)
    view = declaring(view, contract)
    deals = Playouts.of(view, resorted)
    deals.finish(policy_for(contract).cards)
    return _outcome(view, deals)


def _outcome(view: View, deals: Playouts) -> Prospect:
    taken = deals.taken()
    if deals.contract.aim is Aim.FEW_POINTS:
        allies = deals.side | (np.arange(4)[:, None] == view.seat)
        pays = _ramsch_pays(view, deals, taken)
    else:
        allies = deals.side == deals.side[view.seat]
        pays = _pays(view, deals, (taken * deals.side).sum(axis=0))
    ours = (taken * allies).sum(axis=0)
    return Prospect(tuple(deals.tricks), allies, ours, deals.pack.points(ours), pays)


def _pays(view: View, deals: Playouts, taken: Masks) -> Floats:
    """`scoring.settle`, from the cards that the declaring side took."""
    contract, tariff, pack = deals.contract, tariff_of(view), deals.pack
    points, everything = pack.points(taken), taken == deals.dealt.sum(axis=0)
    value = np.full(deals.size, float(base_price(contract, tariff)))
    if contract.aim is Aim.NO_TRICK:
        won = taken == 0
    else:
        won = everything if contract.tout else points >= TO_WIN
        held = (deals.dealt * deals.side).sum(axis=0) & pack.trumps
        gap = highest(np.minimum(held, pack.trumps & ~held))
        runners = np.bitwise_count(pack.trumps & -np.maximum(2 * gap, 1)).astype(float)
        value += tariff.runner * runners * (runners >= runners_needed(contract, tariff))
        if contract.tout:
            value = 2 * value if tariff.tout is None else np.full(deals.size, float(tariff.tout))
        else:
            value += tariff.schneider * ((points >= SCHNEIDER_WON) | (points <= SCHNEIDER_LOST))
            value += tariff.schneider * (everything | (taken == 0))
    declares = deals.side[view.seat]
    value *= 2 ** len(view.doublings.reasons)
    value *= np.where(declares & (deals.side.sum(axis=0) == 1), 3, 1)
    if contract.kind == "rufer":
        value += declares * float(view.stock // 2)
    return np.where(won == declares, value, -value)


def _ramsch_pays(view: View, deals: Playouts, taken: Masks) -> Floats:
    """`ramsch.settle`. Of equals, the seat that was dealt the higher trump loses."""
    most = ((deals.pack.points(taken) << 32) + (deals.dealt & deals.pack.trumps)).argmax(axis=0)
    without_trick = (taken == 0).sum(axis=0)
    value = tariff_of(view).ramsch * 2.0 ** len(view.doublings.reasons)
    gain = np.where(without_trick == 3, -value, value * 2**without_trick)
    return np.where(most == view.seat, -3 * gain, gain)


def sure_cards(view: View, prospect: Prospect, contract: Contract | None = None) -> list[Card]:
    """The cards in hand that take their trick four times in five."""
    pack = pack_of(contract.ranking if contract else view.trick.ranking)
    winners = sum((trick.best for trick in prospect.tricks), 0 * prospect.ours)
    return [c for c in pack.order.sort(view.hand) if (winners & pack.bit[c] != 0).mean() > 0.8]


def tenths(prospect: Prospect) -> Message:
    """How often the seat wins, as a player would put it."""
    count = round(10 * prospect.won.mean())
    return Message(
        {0: "how_often.never", 10: "how_often.always"}.get(count, "how_often.tenths"), count=count
    )
