"""How a card or a contract turns out for one seat, on each of the same sampled deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Tariff, View
from cardlib.games.schafkopf.coach.masks import (
    Flags,
    Floats,
    Masks,
    highest,
    holds,
    only_if,
    pack_of,
)
from cardlib.games.schafkopf.coach.playouts import Players, Playouts, Taken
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


def tariff_of(view: View) -> Tariff:
    """A tally knows neither Schneider nor a Solo's worth, so it is coached by the usual one."""
    tariff = view.rules.tariff
    return tariff if tariff and tariff.rufer and tariff.lone else Tariff()


def card_prospects(
    view: View, dealt: Masks, cards: Sequence[Card], players: Players
) -> dict[Card, Prospect]:
    deals = Playouts(view, np.tile(dealt, len(cards)))
    for trick in (*view.tricks, view.trick):
        for card in trick.cards:
            deals.lay_all(deals.pack.bit[card])
    bits = np.array([deals.pack.bit[card] for card in cards], np.int64)
    deals.lay(np.repeat(bits, dealt.shape[1]))
    deals.finish(players)
    return dict(zip(cards, _finished(view, deals, len(cards)), strict=True))


def declaring(view: View, contract: Contract) -> View:
    """The view before the first card, had its seat won the auction with this contract."""
    auction, trick = (
        replace(view.auction, winner=view.seat),
        Trick(contract.ranking, view.auction.forehand),
    )
    return replace(view, auction=auction, contract=contract, trick=trick, talk=None)


def contract_prospect(view: View, dealt: Masks, contract: Contract, players: Players) -> Prospect:
    before, after = pack_of(view.trick.ranking), pack_of(contract.ranking)
    moved = (only_if(dealt & bit != 0, after.bit[card]) for card, bit in before.bit.items())
    resorted = sum(moved, 0 * dealt)
    view = declaring(view, contract)
    deals = Playouts(view, resorted)
    deals.finish(players)
    return _finished(view, deals, 1)[0]


def _finished(view: View, deals: Playouts, options: int) -> list[Prospect]:
    taken = deals.taken()
    if deals.contract.kind == "ramsch":
        allies = deals.side | (np.arange(4)[:, None] == view.seat)
        pays = _ramsch_pays(view, deals, taken)
    else:
        allies = deals.side == deals.side[view.seat]
        pays = _pays(view, deals, (taken * deals.side).sum(axis=0))
    ours = (taken * allies).sum(axis=0)
    points, size = deals.pack.points(ours), deals.size // options
    found = []
    for start in range(0, deals.size, size):
        part = slice(start, start + size)
        tricks = tuple(Taken(*(field[part] for field in trick)) for trick in deals.tricks)
        found.append(Prospect(tricks, allies[:, part], ours[part], points[part], pays[part]))
    return found


def _pays(view: View, deals: Playouts, taken: Masks) -> Floats:
    """`scoring.settle`, from the cards that the declaring side took."""
    contract, tariff, pack = deals.contract, tariff_of(view), deals.pack
    points, everything = pack.points(taken), taken == deals.dealt.sum(axis=0)
    value = np.full(deals.size, float(base_price(contract, tariff)))
    if contract.kind == "bettel":
        won = taken == 0
    else:
        won = everything if contract.tout else points >= TO_WIN
        held = (deals.dealt * deals.side).sum(axis=0) & pack.trumps
        gap = highest(np.minimum(held, pack.trumps & ~held))
        runners = np.bitwise_count(pack.trumps & -np.maximum(2 * gap, 1)).astype(float)
        value += tariff.runner * runners * (runners >= runners_needed(contract, tariff))
        if contract.tout:
            value *= 2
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
