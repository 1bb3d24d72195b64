"""What the course teaches about a card. The coach departs from it only for a clear gain."""

from __future__ import annotations

from cardlib.cards import Card
from cardlib.game import Choice
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots.maxims import FAT
from cardlib.games.schafkopf.contracts import POINTS
from cardlib.message import Message

# What another card must gain, in card points: over the usual one, over a taught maxim, and over
# an early lead that tells a partner which side the seat is on.
NEAR_EQUAL, MAXIM, SIGNAL = 0.4, 2.5, 9
EARLY_TRICKS = 3
_BY_CARD = ("overtake", "save_trump", "shed", "stay_under")


def broken(view: View, usual: Choice, card: Card) -> Message | None:
    """The taught maxim that this card goes against."""
    assert isinstance(usual.move, Card)
    order, ace = view.trick.ranking, view.bound_ace
    suit, usual_suit = order.suit_of[card], order.suit_of[usual.move]
    maxim = usual.reason.key.partition(".")[2]
    if maxim == "smear":
        return usual.reason if POINTS[card.rank] < POINTS[usual.move.rank] - 1 else None
    if maxim == "overtake" and order.beats(card, view.trick.best):
        return usual.reason if order.beats(card, usual.move) and POINTS[card.rank] < FAT else None
    if maxim in _BY_CARD:
        return None if card is usual.move else usual.reason
    if view.trick.cards or view.declarer is None or suit == usual_suit:
        return None
    declaring = view.is_ally(view.declarer)
    if declaring and ace and suit == ace.suit:
        return Message("convention.leave_called_suit")
    if not declaring and order.is_trump(card):
        return Message("convention.no_trump_lead")
    return usual.reason if maxim in ("search", "draw_trumps", "long_suit", "short_suit") else None


def margin(view: View, usual: Choice, card: Card) -> float:
    if card is usual.move:
        return 0
    if not (maxim := broken(view, usual, card)):
        return NEAR_EQUAL
    signal = maxim.key == "maxim.search" or maxim.key.startswith("convention.")
    signal |= maxim.key == "maxim.draw_trumps" and view.bound_ace is not None
    return SIGNAL if signal and len(view.tricks) < EARLY_TRICKS else MAXIM
