"""Which cards may be played: following suit and the duties of the called ace."""

from __future__ import annotations

from cardlib.cards import Card
from cardlib.game.tricks import Ranking, Trick
from cardlib.message import Message, Suit

CARDS_TO_RUN = 3  # plain cards of the called suit, beside the ace


def duty(
    hand: tuple[Card, ...], trick: Trick, bound_ace: Card | None
) -> tuple[str, tuple[Card, ...]]:
    """The rule that governs this turn, and the cards it allows: the one source of legality.

    `bound_ace` is the called ace for as long as its suit has not been led in an earlier trick.
    """
    ranking = trick.ranking
    ace = bound_ace if bound_ace in hand else None
    if not trick.cards:
        if ace is None:
            return "lead", hand
        others = companions(hand, ace, ranking)
        if len(others) >= CARDS_TO_RUN:
            return "may_run", hand
        return "lead_ace" if others else "lead", tuple([c for c in hand if c not in others])
    led = ranking.suit_of[trick.cards[0]]
    if ace is not None and led == ace.suit:
        return "play_ace", (ace,)
    followers = ranking.in_suit(hand, led)
    if followers:
        return "follow", followers
    if ace is not None and len(hand) > 1:
        return "keep_ace", tuple([card for card in hand if card is not ace])
    return "void", hand


def companions(hand: tuple[Card, ...], ace: Card, ranking: Ranking) -> tuple[Card, ...]:
    """The other plain cards of the ace's suit."""
    return tuple([card for card in ranking.in_suit(hand, ace.suit) if card is not ace])


def card_objection(
    hand: tuple[Card, ...], trick: Trick, bound_ace: Card | None, card: Card
) -> Message | None:
    if card not in hand:
        return Message("move.not_held", card=card)
    rule, allowed = duty(hand, trick, bound_ace)
    if card in allowed:
        return None
    if rule == "follow":
        return trick.ranking.why_follow(card, trick.cards[0], allowed)
    return describe_duty(hand, trick, bound_ace)


def describe_duty(hand: tuple[Card, ...], trick: Trick, bound_ace: Card | None) -> Message:
    """The governing rule, said of these cards."""
    rule, allowed = duty(hand, trick, bound_ace)
    ranking, lead = trick.ranking, trick.cards[:1]
    if rule == "lead":
        return Message("duty.lead")
    if rule in ("follow", "void"):
        held = ranking.sort(allowed) if rule == "follow" else ()
        asked = ranking.suit_name(lead[0])
        return Message(f"duty.{rule}", (*lead, *held), led=lead[0], asked=asked, held=held)
    assert bound_ace is not None
    others = () if lead else ranking.sort(companions(hand, bound_ace, ranking))
    proof = (*lead, bound_ace, *others)
    return Message(
        f"duty.{rule}", proof, ace=bound_ace, suit=Suit(bound_ace.suit), count=len(others)
    )
