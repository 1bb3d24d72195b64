"""Every legal card, played out on the same deals, and the one that the coach advises."""

from __future__ import annotations

import random

from cardlib.cards import Card
from cardlib.game.weighing import Weighing
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots import ducking, maxims
from cardlib.games.schafkopf.coach import conventions, proofs
from cardlib.games.schafkopf.coach.contrast import Contrast
from cardlib.games.schafkopf.coach.playouts import Playouts
from cardlib.games.schafkopf.coach.policy import policy_for
from cardlib.games.schafkopf.coach.proofs import Proof
from cardlib.games.schafkopf.coach.prospects import card_prospects
from cardlib.games.schafkopf.coach.sampling import likely_tables
from cardlib.games.schafkopf.contracts import Aim

# The playouts lay about so many cards, which a browser does in half a second.
CARDS_LAID, MOST_DEALS, DEALS_SOLVED = 32_000, 320, 32
WIN_WORTH = 36  # in card points, so that the score counts for more than they do
POLICY_ERROR = 2.5  # how far its own opinion of a card is usually out, in the same units
POINT_WORTH = {Aim.FEW_POINTS: -0.2, Aim.NO_TRICK: 0}


class Options:
    """`pays` weighs the cards by the score, and `worth` by the score and the card points."""

    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.contract is not None
        self.view, self.by_points = view, view.contract.for_points
        self.usual = (maxims if self.by_points else ducking).choose(view)
        self.cards = [move for move in view.legal_moves() if isinstance(move, Card)]
        to_choose = max(sum(map(len, view.hands)) - 4, 1)
        self.deals = min(CARDS_LAID // (len(self.cards) * to_choose), MOST_DEALS)
        tables = likely_tables(view, rng, self.deals)
        self.dealt, self.prospects = tables.dealt, card_prospects(view, tables, self.cards)
        each = self.prospects.items()
        swing = 2 * max(prospect.stake for _, prospect in each)
        per_point = POINT_WORTH.get(view.contract.aim, 1)
        self.pays = Weighing({card: prospect.pays for card, prospect in each})
        self.worth = Weighing(
            {c: WIN_WORTH * p.pays / swing + per_point * p.points for c, p in each}
        )
        self._proofs = proofs.large_errors(view, self.cards)
        self.best = self._advised()

    def _advised(self) -> Card:
        baseline = self.usual.move
        assert isinstance(baseline, Card)
        cards = [card for card in self.cards if card not in self._proofs]
        if baseline not in cards:
            better = [proof.better for proof in self._proofs[baseline]]
            baseline = self.worth.ranked(card for card in cards if card in better)[0]
        deal = Playouts.of(self.view, self.dealt[:, :1]).after(self.view)
        opinion = policy_for(deal.contract).opinion(deal)

        def hurdle(card: Card, error: float) -> float:
            """The less certain a gain is, the more it counts if the policy expected less."""
            surprise = self.worth.gain(card, baseline).mean - (opinion[card] - opinion[baseline])
            luck = max(surprise, 0) * error**2 / (error**2 + POLICY_ERROR**2)
            return luck + conventions.margin(self.view, self.usual, card)

        return self.worth.advised(baseline, cards, hurdle)

    def proof(self, card: Card) -> Proof | None:
        """That it is a large error. If the advised card shows that, the proof is against it."""
        found = self._proofs.get(card, ())
        return max(found, key=lambda each: (each.better is self.best, each.mean), default=None)

    def contrast(self, card: Card, other: Card) -> Contrast:
        good, bad = self.prospects[card], self.prospects[other]
        return Contrast(self.view, self.dealt, card, other, good, bad, self.worth.gaps(card, other))

    def worse_with_open_cards(self, card: Card) -> bool:
        """Near the end a card can look bad only because the policy would follow it up badly."""
        if not proofs.can_solve(self.view):
            return True
        dealt = self.dealt[:, :: self.deals // DEALS_SOLVED]
        points = proofs.final_points(self.view, dealt, (self.best, card))
        return bool(points[self.best].sum() > points[card].sum())
