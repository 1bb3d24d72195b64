"""Every legal card, played out on the same deals, and the one that the coach advises."""

from __future__ import annotations

import random

from cardlib.cards import Card
from cardlib.game.weighing import Weighing
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.solver import FEW_CARDS, OpenDeal
from cardlib.games.schafkopf.bots import ducking, maxims
from cardlib.games.schafkopf.coach import conventions
from cardlib.games.schafkopf.coach.contrast import Contrast, hands_in
from cardlib.games.schafkopf.coach.players import usual_cards
from cardlib.games.schafkopf.coach.prospects import card_prospects
from cardlib.games.schafkopf.coach.sampling import likely_deals

DEALS, DEALS_SOLVED = 1000, 12
WIN_WORTH = 36  # in card points, so that the score counts for more than they do


class Options:
    """`pays` weighs the cards by the score, and `worth` by the score and the card points."""

    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.contract is not None
        self.view, self.by_points = view, view.contract.kind not in ("ramsch", "bettel")
        self.usual = (maxims if self.by_points else ducking).choose(view)
        self.cards = [move for move in view.legal_moves() if isinstance(move, Card)]
        self.dealt = likely_deals(view, rng, DEALS)
        self.prospects = card_prospects(view, self.dealt, self.cards, usual_cards)
        each = self.prospects.items()
        swing = 2 * max(prospect.stake for _, prospect in each)
        per_point = {"ramsch": -0.2, "bettel": 0}.get(view.contract.kind, 1)
        self.pays = Weighing({card: prospect.pays for card, prospect in each})
        self.worth = Weighing(
            {c: WIN_WORTH * p.pays / swing + per_point * p.points for c, p in each}
        )
        assert isinstance(self.usual.move, Card)
        self.best = self.worth.advised(self.usual.move, self.cards, self._hurdle)

    def _hurdle(self, card: Card, error: float) -> float:
        return error + conventions.margin(self.view, self.usual, card)

    def contrast(self, card: Card, other: Card) -> Contrast:
        good, bad = self.prospects[card], self.prospects[other]
        return Contrast(self.view, self.dealt, card, other, good, bad, self.worth.gaps(card, other))

    def worse_with_open_cards(self, card: Card) -> bool:
        """Near the end a card can look bad only because the maxims would follow it up badly."""
        view = self.view
        if not (self.by_points and 2 < len(view.hand) <= FEW_CARDS):
            return True
        loss = 0
        for row in range(0, DEALS, DEALS // DEALS_SOLVED):
            allies = self.prospects[card].allies[:, row]
            side = [seat for seat in range(4) if allies[seat] == allies[view.declarer]]
            deal = OpenDeal(view, hands_in(view, self.dealt, row), side, engines.PLAIN)
            values = deal.values((self.best, card))
            loss += (values[self.best] - values[card]) * (1 if view.seat in side else -1)
        return loss > 0
