"""Card play where tricks do harm: the Ramsch, and both sides of a Bettel."""

from __future__ import annotations

from cardlib.cards import SUITS, Card
from cardlib.game import Choice
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots.maxims import FAT, Counting
from cardlib.games.schafkopf.contracts import POINTS, ranking
from cardlib.message import Message

_BETTEL = ranking("bettel")


def risky_cards(hand: tuple[Card, ...]) -> list[Card]:
    """A suit is safe in a Bettel if each card has few enough lower ones against it."""
    lowest = 0 if len(hand) == 8 else 2  # the strength of the deck's lowest rank
    risky = []
    for suit in SUITS:
        from_below = _BETTEL.sort(_BETTEL.in_suit(hand, suit))[::-1]
        for place, card in enumerate(from_below):
            if _BETTEL.strength[card] - lowest > 2 * place + 1:
                risky.append(card)
    return risky


def choose(view: View) -> Choice:
    seat = Counting(view)
    if len(seat.legal) == 1:
        return Choice(seat.legal[0], Message("maxim.forced", seat.legal))
    if view.declarer not in (None, view.seat):
        card, why = _attack(seat)
    elif not view.trick.cards:
        card, why = _safest_lead(seat), "lead_low"
    else:
        card, why = _ramsch(seat) if view.declarer is None else _bettel(seat)
    return Choice(card, Message(f"duck.{why}", [card]))


def _lower_out(seat: Counting, card: Card) -> int:
    rivals = seat.order.in_suit(seat.unseen, seat.order.suit_of[card])
    return sum(seat.order.beats(card, rival) for rival in rivals)


def _safest_lead(seat: Counting) -> Card:
    """One that somebody must overtake."""
    return min(seat.legal, key=lambda c: (seat.is_top(c), _lower_out(seat, c), POINTS[c.rank]))


def _ramsch(seat: Counting) -> tuple[Card, str]:
    winners = seat.winners()
    if losers := [card for card in seat.legal if card not in winners]:
        return max(losers, key=lambda c: POINTS[c.rank] + 2 * _lower_out(seat, c)), "shed"
    if len(seat.view.trick.cards) == 3:
        return min(winners, key=lambda c: (POINTS[c.rank] >= FAT, -seat.order.strength[c])), "take"
    return min(winners, key=lambda c: (POINTS[c.rank] >= FAT, seat.order.strength[c])), "hope"


def _bettel(seat: Counting) -> tuple[Card, str]:
    winners = seat.winners()
    if losers := [card for card in seat.legal if card not in winners]:
        return max(losers, key=lambda card: _lower_out(seat, card)), "stay_under"
    return seat.weakest(winners), "hope"


def _attack(seat: Counting) -> tuple[Card, str]:
    view, order = seat.view, seat.order
    assert view.declarer is not None
    if not view.trick.cards:
        shown = [(t.cards[0].suit, t.card_of(view.declarer)) for t in view.tricks]
        void = {led for led, card in shown if card and card.suit != led}
        live = [c for c in seat.legal if c.suit not in void and not seat.is_top(c)] or seat.legal
        return min(live, key=lambda c: (_lower_out(seat, c), seat.length(c))), "attack_low"
    follows = order.in_suit(seat.hand, view.trick.cards[0].suit)
    declarer_played = view.trick.card_of(view.declarer)
    under = [card for card in seat.legal if card not in seat.winners()]
    if not follows or (declarer_played and not (under and view.trick.winner == view.declarer)):
        return seat.strongest(seat.legal), "throw_high"
    return seat.strongest(under) if under else seat.weakest(seat.legal), "leave_it"
