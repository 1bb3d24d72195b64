"""What each option costs on the same sampled deals, and one deal that shows the difference."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cardlib.cards import Card, Hand
from cardlib.game import Move, replaced
from cardlib.game.advice import Layout
from cardlib.game.tricks import Trick
from cardlib.game.weighing import Weighing, typical
from cardlib.games.quodlibet.choosing import ChoiceView, start_tricks
from cardlib.games.quodlibet.coach.knowledge import ORDER, CardFacts, unseen
from cardlib.games.quodlibet.coach.players import LATE, SOON, Players
from cardlib.games.quodlibet.coach.playouts import Playouts, play_snack, play_tricks, shuffled_piles
from cardlib.games.quodlibet.coach.sampling import Array, hands_of, sample
from cardlib.games.quodlibet.contracts import RANKING
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView, fitting
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN, TrickView, allowed
from cardlib.message import Message, Seat

PLAYOUTS, MOST_DEALS = 6000, 1200  # for one decision
PLANNED_CARDS = 6  # with more in hand, the plans would have too few deals each


@dataclass(frozen=True)
class Options:
    view: View
    moves: tuple[Move, ...]
    deals: Array
    penalties: Array  # the seat's own, by move and deal
    tricks: Playouts | None = None

    @cached_property
    def worth(self) -> Weighing[Move]:
        return Weighing(dict(zip(self.moves, -self.penalties.astype(float), strict=True)))

    def _saved_now(self, move: Move, other: Move) -> Array:
        if not self.tricks:
            return np.zeros(len(self.deals))
        now = self.tricks.charges[:, :, 0, self.view.seat]
        return np.asarray(now[self.moves.index(other)] - now[self.moves.index(move)])

    def at_once(self, move: Move, other: Move) -> bool:
        """Whether `move` gains mostly in the open trick."""
        gain = self.worth.gain(move, other).mean
        return bool(self._saved_now(move, other).mean() > max(gain, 0) / 2)

    def layout(self, move: Move, other: Move) -> Layout | None:
        """A deal without slips on which `other` loses a middling amount, in the usual way."""
        paid = self.tricks.scores[:, :, self.view.seat] if self.tricks else self.penalties
        good, bad = paid[self.moves.index(move)], paid[self.moves.index(other)]
        telling = (bad > good) & ((self._saved_now(move, other) > 0) == self.at_once(move, other))
        deal = typical(bad - good, telling[: len(self.deals) // 4])
        if deal is None or not unseen(self.view) or not isinstance(move, Card):
            return None
        worse, better = int(bad[deal]), int(good[deal])
        threat = Message("q_threat.total", card=move, other=other, worse=worse, better=better)
        if self.tricks:
            trick = self._key_trick(move, other, deal)
            threat = Message("q_threat.both", trick=trick, total=threat)
        return Layout(replaced(hands_of(self.deals[deal]), self.view.seat, Hand()), threat)

    def _key_trick(self, move: Move, other: Move, deal: int) -> Message:
        assert self.tricks
        assert isinstance(self.view, TrickView)
        good, bad, seat = self.moves.index(move), self.moves.index(other), self.view.seat
        charges = self.tricks.charges[:, deal, :, seat]
        step = 0 if self.at_once(move, other) else int((charges[bad] - charges[good]).argmax())
        line = bad if charges[bad, step] > 0 else good
        cards = tuple(ORDER[n] for n in self.tricks.cards[line, deal, step])
        trick = Trick(RANKING, int(self.tricks.leaders[line, deal, step]), cards)
        lost_trick = "lowest" if self.view.contract == "bribe" else "goes"
        key = "takes" if trick.winner == seat else lost_trick
        return Message(
            f"q_threat.{key}_{'later' if step else 'now'}",
            first=self.moves[line],
            own=trick.card_of(seat),
            taker=Seat(trick.winner),
            best=trick.best,
            number=self.view.number + step,
            value=int(charges[line, step]),
        )


def weigh(view: View, rng: np.random.Generator) -> Options:
    deals = sample(view, min(PLAYOUTS // len(view.legal_moves()), MOST_DEALS), rng)
    players = Players(view.seat, len(deals), rng)
    if isinstance(view, ChoiceView):
        picks = view.legal_moves()
        extra = [_above_average(view, pick.contract, deals, players) for pick in picks]
        return Options(view, picks, deals, np.array(extra))
    if isinstance(view, SnackView):
        cards = fitting(view.hand, view.laid)
        scores = play_snack(view, deals, shuffled_piles(view, deals, rng), cards, players)
        return Options(view, cards, deals, scores[:, :, view.seat])
    cards = allowed(view.contract, view.hand, view.trick)
    urges = _plans(view, cards, rng).repeat(len(deals), axis=0)
    tricks = play_tricks(view, deals, cards, replace(players, urges=urges))
    # Equal cards get one figure, so that no quirk of the playouts can tell them apart.
    facts = [CardFacts(view, card) for card in cards]
    equals = [[card.touches(other) for other in facts] for card in facts]
    penalties = np.array([tricks.scores[alike, :, view.seat].mean(axis=0) for alike in equals])
    return Options(view, cards, deals, penalties, tricks)


def _plans(view: TrickView, cards: Sequence[Card], rng: np.random.Generator) -> Array:
    """The best way to go on after each card, so that none is blamed for what `steady` does next.

    A plan is an urge for one card of the hand, or for none. It is chosen on deals of its own.
    """
    one_card = np.eye(len(view.hand), dtype=int)
    plans = np.array([0 * one_card[0], *(row * urge for row in one_card for urge in (SOON, LATE))])
    if not 3 <= len(view.hand) <= (8 if view.contract == OPEN else PLANNED_CARDS):
        return plans[[0] * len(cards)]
    options = [card for card in cards for _ in plans]
    deals = sample(view, min(PLAYOUTS // len(options), MOST_DEALS // 4), rng)
    urges = np.tile(plans, (len(cards), 1)).repeat(len(deals), axis=0)
    scores = play_tricks(view, deals, options, Players(view.seat, len(deals), rng, urges)).scores
    paid = scores[:, :, view.seat].reshape(len(cards), len(plans), len(deals))
    saved = paid[:, :1] - paid
    surely = saved.mean(axis=2) - 1.5 * saved.std(axis=2) / len(deals) ** 0.5
    return np.asarray(plans[surely.argmax(axis=1)])


def _above_average(view: ChoiceView, contract: str, deals: Array, players: Players) -> Array:
    """Every contract is played once anyway, so what counts is how the hand does against others."""
    if contract == BLIND:
        return np.zeros(len(deals))
    start = start_tricks(hands_of(deals[0]), contract, view.dealer, view.rules).view(view.seat)
    scores = play_tricks(start, deals, (), players).scores[0]
    return np.asarray(scores[:, view.seat] - scores.mean(axis=1))
