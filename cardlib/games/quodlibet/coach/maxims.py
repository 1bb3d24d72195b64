"""Which rule of thumb from the course a move follows."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.games.quodlibet.bots import picking
from cardlib.games.quodlibet.bots.aims import aim, strength
from cardlib.games.quodlibet.bots.rows import waiting
from cardlib.games.quodlibet.choosing import ChoiceView, Pick
from cardlib.games.quodlibet.coach.knowledge import CardFacts
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView, fitting
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN, TrickView, allowed


def maxim(view: View, move: Move) -> str | None:
    """Its key under `q_maxim`, if it can have exceptions."""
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
    legal = [CardFacts(view, card) for card in allowed(view.contract, view.hand, view.trick)]
    rule = _to_avoid if aim(view) in ("avoid", "shed") else _to_win
    return rule(view, CardFacts(view, move), legal)


def _is_end(card: CardFacts, cards: list[CardFacts], end: Callable[[Iterable[int]], int]) -> bool:
    """Whether it is the `max` or the `min` of these cards, or as good as that."""
    return any(card.touches(c) for c in cards if c.strength == end(o.strength for o in cards))


def _to_win(view: TrickView, card: CardFacts, legal: list[CardFacts]) -> str | None:
    if aim(view) == "block":
        return "block" if card.wins or (view.trick.cards and not card.loses) else None
    if aim(view) == "take":
        return "win_cheaply" if _is_end(card, [c for c in legal if c.wins], min) else None
    if view.contract != "quadrature":
        return None
    if view.number == 7 and card.wins:
        return "on_lead"
    return "save" if _is_end(card, legal, min) else None


def _to_avoid(view: TrickView, card: CardFacts, legal: list[CardFacts]) -> str | None:
    if card.price and card.loses:
        return "give_away"
    if aim(view) == "shed" and view.contract == "first_three_and_last":
        return "free_tricks" if _is_end(card, legal, max) else None
    if view.contract == "bribe" and view.trick.cards:
        middle = card.loses and card.strength >= min(map(strength, view.trick.cards))
        return "middle" if middle else None
    if view.trick.cards:
        return "duck_high" if _is_end(card, [c for c in legal if c.loses], max) else None
    if view.contract == OPEN and card.must_be_beaten:
        return "forced"
    low = view.contract == "first_three_and_last" and _is_end(card, legal, min)
    return "start_low" if low else None
