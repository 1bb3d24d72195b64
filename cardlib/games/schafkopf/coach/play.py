"""The verdict on a card, a Kontra or a Re."""

from __future__ import annotations

import random
from collections.abc import Sequence

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.game.advice import Estimate, Idea, Verdict, estimate
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.solver import FEW_CARDS, OpenDeal
from cardlib.games.schafkopf.bots import ducking, maxims, talking
from cardlib.games.schafkopf.bots.maxims import Counting
from cardlib.games.schafkopf.calls import WAIT, Call
from cardlib.games.schafkopf.coach import conventions, ducking_ideas, ideas
from cardlib.games.schafkopf.coach.contrast import Contrast, hands_in
from cardlib.games.schafkopf.coach.masks import Floats
from cardlib.games.schafkopf.coach.prospects import card_prospects, sure_cards, tenths
from cardlib.games.schafkopf.coach.sampling import likely_deals
from cardlib.message import Message

DEALS, DEALS_SOLVED = 1000, 12
WIN_WORTH = 36  # in card points, so that the score counts for more than they do
ALIKE, MISTAKE = 1, 6  # in the same units
# The playouts underrate a declarer, who knows more than the maxims do.
TO_DOUBLE, NOT_TO_DOUBLE = {"kontra": 0.66, "re": 0.72}, 0.42


class Choices:
    """Every legal card, played out on the same deals."""

    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.contract is not None
        self.view, self.by_points = view, view.contract.kind not in ("ramsch", "bettel")
        self.usual = (maxims if self.by_points else ducking).choose(view)
        self.cards = [move for move in view.legal_moves() if isinstance(move, Card)]
        self.dealt = likely_deals(view, rng, DEALS)
        self.prospects = card_prospects(view, self.dealt, self.cards)
        swing = 2 * max(prospect.stake for prospect in self.prospects.values())
        per_point = {"ramsch": -0.2, "bettel": 0}.get(view.contract.kind, 1)
        self.worth: dict[Card, Floats] = {
            card: WIN_WORTH * prospect.pays / swing + per_point * prospect.points
            for card, prospect in self.prospects.items()
        }
        self.best = max(self.cards, key=self._merit)

    def _merit(self, card: Card) -> float:
        assert isinstance(self.usual.move, Card)
        gain = estimate(self.worth[card] - self.worth[self.usual.move])
        return gain.mean - gain.error - conventions.margin(self.view, self.usual, card)

    def contrast(self, card: Card, other: Card) -> Contrast:
        good, bad = self.prospects[card], self.prospects[other]
        gaps = self.worth[card] - self.worth[other]
        return Contrast(self.view, self.dealt, card, other, good, bad, gaps)

    def _idea(self, card: Card, rivals: Sequence[Card]) -> Idea | None:
        equals = [rival for rival in rivals if Counting(self.view).are_equals(card, rival)]
        contrasts = [self.contrast(card, rival) for rival in rivals if rival not in equals]
        if equals and not contrasts:
            return Idea("equals", Message("why.equals", (card, *equals), cards=(card, *equals)))
        return ideas.find(contrasts) if self.by_points else ducking_ideas.find(contrasts)

    def _rivals(self, card: Card, played: Card) -> list[Card]:
        """The card played, the usual one, and then the most tempting of those that are worse."""

        def temptation(other: Card) -> tuple[bool, bool, bool, float]:
            gap = float((self.worth[card] - self.worth[other]).mean())
            return other is played, other is self.usual.move and gap > 0, gap > ALIKE, -abs(gap)

        return sorted((c for c in self.cards if c is not card), key=temptation, reverse=True)

    def _exception(self, card: Card) -> tuple[Message, ...]:
        maxim = conventions.broken(self.view, self.usual, card)
        return (Message("why.exception", maxim=maxim),) if maxim else ()

    def _estimates(self) -> dict[Move, Estimate]:
        return {card: estimate(prospect.pays) for card, prospect in self.prospects.items()}

    def sound(self, played: Card, best: Card) -> Verdict:
        idea, remarks = self._idea(best, self._rivals(best, played)), self._exception(best)
        means = [worth.mean() for worth in self.worth.values()]
        if len(means) > 1 and max(means) - min(means) < ALIKE and not idea:
            remarks = (Message("why.alike"),)
        elif not idea:
            usual = best is self.usual.move
            remarks += (self.usual.reason if usual else Message("why.no_idea", best=best),)
        return Verdict(played, best, idea, remarks, estimates=self._estimates(), deals=DEALS)

    def on_card(self, card: Card) -> Verdict:
        view, best = self.view, self.best
        gap = estimate(self.worth[best] - self.worth[card])
        cost = estimate(self.prospects[best].pays - self.prospects[card].pays)
        maxim, exception = conventions.broken(view, self.usual, card), self._exception(best)
        if gap.mean < ALIKE and not maxim:
            return self.sound(card, card)
        if not (gap.exceeds(MISTAKE) and cost.exceeds(0.5) and self._worse_with_open_cards(card)):
            return self.sound(card, best)
        idea = self._idea(best, [card])
        if not (idea or maxim):  # nothing that a learner could have seen speaks against it
            return self.sound(card, best)
        remarks = exception
        if maxim:
            remarks = () if idea else (maxim,)
        return Verdict(card, best, idea, remarks, True, cost.mean, self._estimates(), DEALS)

    def _worse_with_open_cards(self, card: Card) -> bool:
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

    def on_doubling(self, call: Call) -> Verdict:
        """It pays if the speaker's side wins more often than not."""
        prospect = self.prospects[self.best]
        chance, plain = prospect.won.mean(), estimate(prospect.pays)
        estimates: dict[Move, Estimate] = {call: estimate(2 * prospect.pays), WAIT: plain}
        sure = sure_cards(self.view, prospect)
        facts = {"call": call.name, "sure": sure, "tenths": tenths(prospect)}
        if sure and chance > TO_DOUBLE[str(call)]:
            why = Message("why.double", sure, **facts)
            return Verdict(call, call, Idea("double", why), estimates=estimates, deals=DEALS)
        idea = Idea("double", Message("why.no_double", **facts))
        taught = talking.doubling(self.view) is not None
        mistake = bool(chance < NOT_TO_DOUBLE and plain.mean < 0 and not taught)
        return Verdict(call, WAIT, idea, (), mistake, -plain.mean * mistake, estimates, DEALS)


def verdict(view: View, rng: random.Random, move: Move | None) -> Verdict:
    choices = Choices(view, rng)
    if isinstance(move, Card):
        return choices.on_card(move)
    for call in view.doubles():
        doubling = choices.on_doubling(call)
        if move == call or doubling.best == call:
            return doubling
    return choices.sound(choices.best, choices.best)
