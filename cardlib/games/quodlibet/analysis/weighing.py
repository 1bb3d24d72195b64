"""What each option costs on the same sampled deals, and one deal that shows the difference."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cardlib.cards import Card, Hand
from cardlib.game import Move, replaced
from cardlib.game.advice import Layout
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.analysis import snack_playouts, trick_playouts
from cardlib.games.quodlibet.analysis.knowledge import ORDER, touching, unseen
from cardlib.games.quodlibet.analysis.sampling import Array, hands_of, sample
from cardlib.games.quodlibet.analysis.trick_playouts import LATE, SOON, Plan, Playouts
from cardlib.games.quodlibet.choosing import ChoiceView, start_tricks
from cardlib.games.quodlibet.contracts import RANKING
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView, fitting
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN, TrickView, allowed
from cardlib.message import Message, Seat

PLAYOUTS, MOST_DEALS = 6000, 1200  # for one decision
PLANNED_CARDS = 6  # with more in hand, the plans would have too few deals each


@dataclass(frozen=True)
class Weighing:
    view: View
    options: tuple[Move, ...]
    deals: Array
    penalties: Array  # the seat's own, by option and deal
    tricks: Playouts | None = None

    def of(self, move: Move) -> Array:
        return np.asarray(self.penalties[self.options.index(move)], float)

    def _saved_now(self, move: Move, other: Move) -> Array:
        if not self.tricks:
            return np.zeros(len(self.deals))
        now = self.tricks.charges[:, :, 0, self.view.seat]
        return np.asarray(now[self.options.index(other)] - now[self.options.index(move)])

    def at_once(self, move: Move, other: Move) -> bool:
        """Whether `move` gains mostly in the open trick."""
        gain = (self.of(other) - self.of(move)).mean()
        return bool(self._saved_now(move, other).mean() > max(gain, 0) / 2)

    def layout(self, move: Move, other: Move) -> Layout | None:
        """A deal without slips on which `other` loses a middling amount, in the usual way."""
        paid = self.tricks.scores[:, :, self.view.seat] if self.tricks else self.penalties
        good, bad = paid[self.options.index(move)], paid[self.options.index(other)]
        saved, now = bad - good, self._saved_now(move, other)
        telling = (saved > 0) & ((now > 0) == self.at_once(move, other))
        deals = np.flatnonzero(telling[: len(self.deals) // 4])
        if not len(deals) or not unseen(self.view) or not isinstance(move, Card):
            return None
        deal = int(deals[np.argsort(saved[deals], kind="stable")[len(deals) // 2]])
        worse, better = int(bad[deal]), int(good[deal])
        threat = Message("q_threat.total", card=move, other=other, worse=worse, better=better)
        if self.tricks:
            threat = Message(
                "q_threat.both", trick=self._key_trick(move, other, deal), total=threat
            )
        return Layout(replaced(hands_of(self.deals[deal]), self.view.seat, Hand()), threat)

    def _key_trick(self, move: Move, other: Move, deal: int) -> Message:
        assert self.tricks
        assert isinstance(self.view, TrickView)
        good, bad, seat = self.options.index(move), self.options.index(other), self.view.seat
        charges = self.tricks.charges[:, deal, :, seat]
        step = 0 if self.at_once(move, other) else int((charges[bad] - charges[good]).argmax())
        line = bad if charges[bad, step] > 0 else good
        cards = tuple(ORDER[n] for n in self.tricks.cards[line, deal, step])
        trick = Trick(RANKING, int(self.tricks.leaders[line, deal, step]), cards)
        key = (
            "takes"
            if trick.winner == seat
            else "lowest"
            if self.view.contract == "bribe"
            else "goes"
        )
        return Message(
            f"q_threat.{key}_{'later' if step else 'now'}",
            first=self.options[line],
            own=trick.card_of(seat),
            taker=Seat(trick.winner),
            best=trick.best,
            number=self.view.number + step,
            value=int(charges[line, step]),
        )


def weigh(view: View, rng: np.random.Generator) -> Weighing:
    deals = sample(view, min(PLAYOUTS // len(view.legal_moves()), MOST_DEALS), rng)
    if isinstance(view, ChoiceView):
        picks = view.legal_moves()
        extra = [_above_average(view, pick.contract, deals, rng) for pick in picks]
        return Weighing(view, picks, deals, np.array(extra))
    if isinstance(view, SnackView):
        cards = fitting(view.hand, view.laid)
        piles = snack_playouts.shuffled_piles(view, deals, rng)
        scores = snack_playouts.play_out(view, deals, piles, cards, rng)
        return Weighing(view, cards, deals, scores[:, :, view.seat])
    cards = allowed(view.contract, view.hand, view.trick)
    tricks = trick_playouts.play_out(view, deals, cards, rng, _plans(view, cards, rng))
    # Equal cards get one figure, so that no quirk of the playouts can tell them apart.
    equals = [[touching(view, card, other) for other in cards] for card in cards]
    penalties = np.array([tricks.scores[alike, :, view.seat].mean(axis=0) for alike in equals])
    return Weighing(view, cards, deals, penalties, tricks)


def _plans(view: TrickView, cards: Sequence[Card], rng: np.random.Generator) -> list[Plan]:
    """The best way to go on after each card, so that none is blamed for what `steady` does next.

    They are chosen on deals of their own, and a plan is the same on every deal.
    """
    if not 3 <= len(view.hand) <= (8 if view.contract == OPEN else PLANNED_CARDS):
        return []
    plans = [Plan(), *(Plan(card, urge) for card in view.hand for urge in (SOON, LATE))]
    options = [card for card in cards for _ in plans]
    deals = sample(view, min(PLAYOUTS // len(options), MOST_DEALS // 4), rng)
    scores = trick_playouts.play_out(view, deals, options, rng, plans * len(cards)).scores
    paid = scores[:, :, view.seat].reshape(len(cards), len(plans), len(deals))
    saved = paid[:, :1] - paid
    surely = saved.mean(axis=2) - 1.5 * saved.std(axis=2) / len(deals) ** 0.5
    return [plans[number] for number in surely.argmax(axis=1)]


def _above_average(
    view: ChoiceView, contract: str, deals: Array, rng: np.random.Generator
) -> Array:
    """Every contract is played once anyway, so what counts is how the hand does against others."""
    if contract == BLIND:
        return np.zeros(len(deals))
    start = start_tricks(hands_of(deals[0]), contract, view.dealer, view.rules).view(view.seat)
    scores = trick_playouts.play_out(start, deals, [None], rng).scores[0]
    return np.asarray(scores[:, view.seat] - scores.mean(axis=1))
