"""A judge of late Schafkopf cards that shares neither deduction nor search with the coach.

It tries every way to share out the unseen cards, keeps those in which all that happened was legal,
and gives them to the alpha-beta solver.
"""

import random
from itertools import combinations

from cardlib.game.tricks import Trick
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.solver import OpenDeal
from cardlib.games.schafkopf.contracts import call_objection
from cardlib.games.schafkopf.duties import duty


def could_hold(view, seat, cards):
    """Whether the seat's call and its cards so far were legal, if it still holds these."""
    tricks, ace = (*view.tricks, view.trick), view.contract.called_ace
    hand = (*cards, *filter(None, (trick.card_of(seat) for trick in tricks)))
    if ace and seat == view.declarer and call_objection(hand, ace):
        return False
    for trick in tricks:
        if card := trick.card_of(seat):
            before = Trick(trick.ranking, trick.leader, trick.cards[: trick.cards.index(card)])
            if card not in duty(hand, before, ace)[1]:
                return False
            hand = tuple(each for each in hand if each is not card)
            if ace and trick.ranking.suit_of[trick.cards[0]] == ace.suit:
                ace = None
    return True


def fitting_deals(view):
    seen = {*view.hand, *(card for trick in (*view.tricks, view.trick) for card in trick.cards)}
    unseen = [card for card in view.trick.ranking.deck if card not in seen]
    deals = [()]
    for seat in range(4):
        hands = [frozenset(view.hand)]
        if seat != view.seat:
            every = combinations(unseen, len(view.hands[seat]))
            hands = [frozenset(hand) for hand in every if could_hold(view, seat, hand)]
        held = [(deal, frozenset().union(*deal)) for deal in deals]
        deals = [(*deal, hand) for deal, gone in held for hand in hands if gone.isdisjoint(hand)]
    return deals


def own_points(view, hands, cards):
    """What the seat's side ends with after each card, and what it needs."""
    ace, tricks = view.contract.called_ace, (*view.tricks, view.trick)
    dealt = [{*hand, *(trick.card_of(seat) for trick in tricks)} for seat, hand in enumerate(hands)]
    side = [seat for seat in range(4) if seat == view.declarer or (ace and ace in dealt[seat])]
    values = OpenDeal(view, hands, side, engines.fastest()).values(cards)
    if view.seat in side:
        return values, 61
    return {card: 120 - value for card, value in values.items()}, 60


def is_large_error(view, card):
    """Another is never worse, and gains five points on average or saves a quarter of the deals."""
    deals = fitting_deals(view)
    random.Random(0).shuffle(deals)  # so that a deal that clears the card comes early
    rivals = {rival: [0, 0] for rival in view.legal_moves() if rival is not card}
    for number, hands in enumerate(deals, 1):
        points, needed = own_points(view, hands, [card, *rivals])
        for rival, totals in list(rivals.items()):
            totals[0] += points[rival] - points[card]
            totals[1] += points[rival] >= needed > points[card]
            far_too_small = number == 400 and totals[0] < 2.5 * number and totals[1] < number / 8
            if points[rival] < points[card] or far_too_small:
                del rivals[rival]
        if not rivals:
            return False
    return any(gain >= 5 * len(deals) or 4 * saved >= len(deals) for gain, saved in rivals.values())
