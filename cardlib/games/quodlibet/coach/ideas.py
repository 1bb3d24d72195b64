"""Why one move is better than another, in terms that can be checked on the cards.

The playouts say which move is better, and whether it gains at once or later. An idea is then
the first on its list whose facts hold. Its sentence is `q_why.NAME`.
"""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.game.advice import Idea
from cardlib.games.quodlibet.bots.rows import beyond, waiting
from cardlib.games.quodlibet.choosing import ChoiceView, Pick
from cardlib.games.quodlibet.coach import trick_ideas
from cardlib.games.quodlibet.coach.knowledge import CardFacts, price, unseen
from cardlib.games.quodlibet.coach.trick_ideas import Findings
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING
from cardlib.games.quodlibet.setup import View
from cardlib.games.quodlibet.snack import SnackView, comes_after
from cardlib.games.quodlibet.trick_deal import BLIND, TrickView, allowed
from cardlib.message import Message

# The ranks that speak for a contract and against it, and the suits in which they count.
TELLING = {
    "plus": ("AK", "789", "EGHS"),
    "minus": ("789", "AKO", "EGHS"),
    "bad_neighbor": ("AK", "789", "EGHS"),
    "red_ruffians": ("789X", "AKO", "HS"),
    "first_three_and_last": ("789", "AKO", "EGHS"),
    "no_hearts": ("789", "AKO", "EGHS"),
    "queens_and_jacks": ("789X", "AKO", "EGHS"),
    "bribe": ("89XU", "AK7", "EGHS"),
    "good_hunting": ("789", "AKO", "EGHS"),
    "quadrature": ("AK", "789", "EGHS"),
}


def idea_for(view: View, move: Move, other: Move, at_once: bool = False) -> Idea | None:
    if isinstance(view, ChoiceView):
        assert isinstance(move, Pick)
        assert isinstance(other, Pick)
        return _first(_choosing(view.hand, move, other), (), name=move.name, rival=other.name)
    assert isinstance(move, Card)
    assert isinstance(other, Card)
    if isinstance(view, SnackView):
        found = _laying(view, move, other)
    elif (card := CardFacts(view, move)).touches(rival := CardFacts(view, other)):
        return None
    else:
        found = trick_ideas.findings(view, card, rival, at_once)
    return _first(found, (move,), card=move, other=other)


def _first(found: Findings, proof: Sequence[Card], **named: object) -> Idea | None:
    for name, facts in found:
        return Idea(f"q_{name}", Message(f"q_why.{name}", proof, **named, **facts))
    return None


def indifference(view: View) -> Idea | None:
    """If the cards prove that the choice makes no difference."""
    if isinstance(view, SnackView):
        cards = tuple(move for move in view.legal_moves() if isinstance(move, Card))
        if all(card in view.hand for each in cards for card in beyond(each)):
            return Idea("q_closed_rows", Message("q_why.closed_rows", cards, cards=cards))
    if not isinstance(view, TrickView):
        return None
    live = (*unseen(view), *view.hand, *view.trick.cards)
    if view.contract in CARD_PRICES and not any(price(view, card) for card in live):
        return Idea("q_all_gone", Message("q_why.all_gone"))
    cards = allowed(view.contract, view.hand, view.trick)
    if all(CardFacts(view, cards[0]).touches(CardFacts(view, card)) for card in cards):
        return Idea("q_touching", Message("q_why.touching", cards, cards=cards))
    return None


def _laying(view: SnackView, card: Card, other: Card) -> Findings:
    own, own_other = waiting(view.hand, card), waiting(view.hand, other)
    theirs, theirs_other = ([c for c in beyond(x) if c not in view.hand] for x in (card, other))

    def gaps(first: Card) -> list[Card]:
        """Other people's cards that must fall after this one, before the seat's own can."""
        return [c for c in beyond(first) if c not in view.hand and waiting(view.hand, c)]

    if len(gaps(card)) > len(gaps(other)) and own_other:
        yield "long_way", {"cards": own, "gaps": gaps(card)}
    if theirs_other and not own_other and not own and len(theirs) < len(theirs_other):
        yield "block_row", {"cards": theirs_other}
    if own and not own_other:
        yield "own_way", {"cards": own}
    follows = [c for c in own if comes_after(c) is card]
    if follows and not any(comes_after(c) is other for c in own_other):
        yield "next_card", {"cards": follows}
    if len(own) > len(own_other):
        yield "more_own", {"cards": own, "fewer": own_other}
    if len(theirs) < len(theirs_other):
        yield "block_row", {"cards": theirs_other}


def _telling(hand: Sequence[Card], contract: str, against: bool) -> list[Card]:
    if contract == BLIND:
        return []
    ranks, suits = TELLING[contract][against], TELLING[contract][2]
    return [card for card in RANKING.sort(hand) if card.rank in ranks and card.suit in suits]


def _choosing(hand: Sequence[Card], pick: Pick, other: Pick) -> Findings:
    good, bad = (_telling(hand, pick.contract, against) for against in (False, True))
    good_other, bad_other = (_telling(hand, other.contract, against) for against in (False, True))
    if pick.contract == BLIND and bad_other:
        yield "afresh", {"cards": bad_other, "wants": Message(f"wants.{other.contract}")}
    if good and len(good) >= len(bad) and good != good_other:
        yield "fits", {"cards": good, "wants": Message(f"wants.{pick.contract}")}
    if bad_other:
        yield "misfits", {"cards": bad_other, "wants": Message(f"wants.{other.contract}")}
    if good:
        yield "fits", {"cards": good, "wants": Message(f"wants.{pick.contract}")}
