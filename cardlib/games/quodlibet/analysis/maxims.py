"""Which rule of thumb from the course a move follows."""

from __future__ import annotations

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.games.quodlibet.analysis.knowledge import loses, must_be_beaten, price, touching, wins
from cardlib.games.quodlibet.bots import picking
from cardlib.games.quodlibet.bots.aims import aim, strength
from cardlib.games.quodlibet.bots.rows import waiting
from cardlib.games.quodlibet.choosing import ChoiceView, Pick
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView, fitting
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN, TrickView, allowed


def maxim(view: View, move: Move) -> str | None:
    """Its key under `q_maxim`."""
    if isinstance(view, ChoiceView):
        assert isinstance(move, Pick)
        if move != picking.choose(view).move:
            return None
        return "afresh" if move.contract == BLIND else "suits"
    assert isinstance(move, Card)
    if isinstance(view, SnackView):
        if waiting(view.hand, move):
            return "own_way"
        selfless = any(waiting(view.hand, card) for card in fitting(view.hand, view.laid))
        return "hold_back" if move.rank in "7A" and not selfless else None
    return _in_a_trick(view, move)


def _in_a_trick(view: TrickView, card: Card) -> str | None:
    legal, wish = allowed(view.contract, view.hand, view.trick), aim(view)

    def first_of(cards: list[Card], sign: int) -> bool:
        """The highest of them, or with a sign of -1 the lowest, or as good as that."""
        ends = [c for c in cards if sign * strength(c) == max(sign * strength(o) for o in cards)]
        return any(touching(view, card, end) for end in ends)

    losers = [c for c in legal if loses(view, c)]
    if wish == "block":
        return "block" if wins(view, card) or (view.trick.cards and card not in losers) else None
    if wish == "take":
        return "win_cheaply" if first_of([c for c in legal if wins(view, c)], -1) else None
    if wish == "keep":
        if view.contract != "quadrature":
            return None
        if view.number == 7 and wins(view, card):
            return "on_lead"
        return "save" if first_of(list(legal), -1) else None
    if price(view, card) and card in losers:
        return "give_away"
    if wish == "shed" and view.contract == "first_three_and_last":
        return "free_tricks" if first_of(list(legal), 1) else None
    if view.contract == "bribe" and view.trick.cards:
        middle = card in losers and strength(card) >= min(map(strength, view.trick.cards))
        return "middle" if middle else None
    if view.trick.cards:
        return "duck_high" if first_of(losers, 1) else None
    if view.contract == OPEN and must_be_beaten(view, card):
        return "forced"
    if view.contract == "first_three_and_last" and first_of(list(legal), -1):
        return "start_low"
    return None
