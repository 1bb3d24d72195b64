"""The bets that are tried, what else the coach knows of a decision, and its words for a chance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cardlib.cards import Hand
from cardlib.game.advice import Layout
from cardlib.game.weighing import Weighing
from cardlib.games.grobhaeusern import Bet, View
from cardlib.games.grobhaeusern.coach.players import Players
from cardlib.games.grobhaeusern.coach.playouts import Prospect, prospects
from cardlib.games.grobhaeusern.coach.sampling import Deals, random_chance, suggested
from cardlib.games.grobhaeusern.combinations import LEVEL, best_value
from cardlib.games.grobhaeusern.odds import chances
from cardlib.message import Message, Seat

DEALS = 1500
SIZES = 4  # of raises that are tried
FRACTIONS = ((1, 3), (2, 5), (1, 2), (3, 5), (2, 3), (3, 4), (4, 5), (9, 10))
RARE = 0.045
DRAW = 1.4  # two cards draw to a combination if they make it this many times as often as any two


def often(share: float, rare: float = RARE) -> Message:
    """Such as "about one time in 4"."""
    if share < rare or share > 0.95:
        return Message("g_often.never" if share < rare else "g_often.always")
    if share < 0.3:
        return Message("g_often.times", count=1, of=round(1 / share))
    count, of = min(FRACTIONS, key=lambda fraction: abs(fraction[0] / fraction[1] - share))
    return Message("g_often.half") if of == 2 else Message("g_often.times", count=count, of=of)


def compared(share: float, other: float) -> Message:
    """For a share that follows another in the text, and must not read the same."""
    said = often(share, min(RARE, other))
    if said != often(other, 0):
        return said
    return Message("g_often.more" if share >= other else "g_often.less")


@dataclass(frozen=True)
class Facts:
    view: View
    deals: Deals
    prospects: Mapping[Bet, Prospect]

    @cached_property
    def worth(self) -> Weighing[Bet]:
        return Weighing({bet: prospect.chips for bet, prospect in self.prospects.items()})

    @property
    def rivals(self) -> int:
        return len(self.view.betting.live) - 1

    @property
    def fair_share(self) -> float:
        return 1 / (self.rivals + 1)

    @property
    def early(self) -> bool:
        return self.view.betting.phase == 1

    @property
    def unraised(self) -> bool:
        """Whether an abeyance threatens."""
        return not self.early and not self.view.betting.raises

    @property
    def cost(self) -> int:
        return self.view.betting.to_call(self.view.seat)

    @property
    def price(self) -> float:
        return self.cost / (self.view.pot + self.cost)

    @property
    def full_pot(self) -> int:
        """Once all have called."""
        betting = self.view.betting
        return self.view.pot + sum(map(betting.to_call, betting.live))

    @cached_property
    def chance(self) -> float:
        """Against the hands that the betting suggests."""
        return self.deals.chance(self.view)

    @cached_property
    def against_random(self) -> float:
        return random_chance(self.view, self.rivals)

    @property
    def raiser(self) -> int | None:
        """The last rival to have raised in this phase."""
        betting = self.view.betting
        for phase, seat, bet in reversed(betting.log):
            rival = seat != self.view.seat and seat in betting.live
            if rival and phase == betting.phase and bet.action == "raise":
                return seat
        return None

    @property
    def hand(self) -> Message:
        cards = self.view.hand
        if self.early:
            return Message("g_hand.two", cards, cards=tuple(cards))
        value = best_value(cards, self.view.betting.rules)
        key = "g_hand.points" if value.kind == "points" else "g_hand.whole"
        return Message(key, value.cards, name=value.name, points=value.measure)

    @cached_property
    def draw(self) -> tuple[str, float] | None:
        """The combination that two cards do most for, and the chance of it or a better one."""
        if not self.early:
            return None
        rules = self.view.betting.rules
        own, usual = chances(rules, self.view.hand), chances(rules)
        made = [kind for kind in rules.kinds if LEVEL[kind] > LEVEL["pair"]]
        kind = max(made, key=lambda kind: own[kind] - usual[kind])
        share, usually = (sum(of[k] for k in made[made.index(kind) :]) for of in (own, usual))
        return (kind, share) if share >= max(0.1, DRAW * usually) else None

    @property
    def threat(self) -> Layout | None:
        """A typical hand that beats this one: the raiser's, or else the likeliest rival's."""
        view, levels = self.view, self.deals.holdings[2]
        if self.early:
            return None
        rivals = [seat for seat in view.betting.live if seat != view.seat]
        likeliest = max(rivals, key=lambda seat: levels[seat].mean())
        seat = likeliest if self.raiser is None else self.raiser
        if not (hand := self.deals.typical_winner(view, seat)):
            return None
        theirs, ours = (best_value(cards, view.betting.rules).name for cards in (hand, view.hand))
        hands = tuple(hand if each == seat else Hand() for each in range(len(view.hands)))
        return Layout(hands, Message("g_hand.threat", seat=Seat(seat), theirs=theirs, ours=ours))


def tried(view: View) -> list[Bet]:
    most = view.betting.rules.max_raise
    sizes = {0, *(max(1, most * step // SIZES) for step in range(1, SIZES + 1))}
    return [bet for bet in view.legal_moves() if bet.chips in sizes]


def weigh(view: View, seed: int, played: Bet | None) -> Facts:
    deals = suggested(view, DEALS, np.random.default_rng([seed, 0]))
    found: dict[Bet, Prospect] = {}
    # Another size is played out apart, so that it cannot change what the hint was.
    for bets in [tried(view), *([[played]] if played and played not in tried(view) else [])]:
        players = Players(view.betting.rules.max_raise, DEALS, np.random.default_rng([seed, 1]))
        found |= prospects(view, deals, bets, players)
    return Facts(view, deals, found)
