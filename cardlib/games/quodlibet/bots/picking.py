"""Which contract suits a hand."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.cards import Card
from cardlib.game import Choice
from cardlib.games.quodlibet.choosing import ChoiceView, Pick
from cardlib.games.quodlibet.contracts import DEALT_AFRESH, RANKING
from cardlib.message import Message

GOOD = 4  # a merit beyond this is clearly for or against a contract


def _height(cards: Sequence[Card]) -> float:
    """Above zero for high cards, below for low ones."""
    return sum(RANKING.strength[card] - 3.5 for card in cards)


def merit(hand: Sequence[Card], contract: str) -> float:
    """How far the hand is above average for the contract, on a rough common scale."""
    red = [card for card in hand if card.suit in "HS"]
    merits = {
        "plus": _height(hand),
        "minus": -_height(hand),
        "bad_neighbor": 0.5 * _height(hand),
        "red_ruffians": -_height(red) - 0.25 * _height(hand),
        "first_three_and_last": -0.8 * _height(hand),
        "no_hearts": -1.2 * _height(RANKING.in_suit(hand, "H")) - 0.5 * _height(hand),
        "queens_and_jacks": 4.0 * (3 - sum(card.rank in "AKO" for card in hand)),
        "bribe": 4.0 * (sum(card.rank in "89XU" for card in hand) - 4),
        "good_hunting": -_height(hand),
        "quadrature": _height(hand),
    }
    return merits.get(contract, 2.0)  # fresh cards: better than a hand that suits nothing


def verdict(hand: Sequence[Card], contract: str) -> Message:
    if contract in DEALT_AFRESH:
        return Message("suits.afresh", name=Pick(contract).name)
    value = merit(hand, contract)
    key = "well" if value >= GOOD else "badly" if value <= -GOOD else "middling"
    return Message(f"suits.{key}", name=Pick(contract).name, wants=Message(f"wants.{contract}"))


def choose(view: ChoiceView) -> Choice:
    pick = max(view.legal_moves(), key=lambda move: merit(view.hand, move.contract))
    return Choice(pick, verdict(view.hand, pick.contract))
