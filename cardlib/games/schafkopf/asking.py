"""Questions to the rules about loose cards, without a deal."""

from __future__ import annotations

from math import comb

from cardlib.cards import DECK, Card, Cards, Hand, distinct, parse, parse_card, some_cards
from cardlib.game.tricks import TRUMPS, Trick
from cardlib.games.schafkopf.contracts import ACES, Contract, call_objection, ranking, read_contract
from cardlib.games.schafkopf.duties import card_objection, describe_duty
from cardlib.message import BadInput, Message


def _turn(hand: Cards, trick: Cards, contract: Contract | str) -> tuple[Hand, Trick, Card | None]:
    played = contract if isinstance(contract, Contract) else read_contract(contract)
    held, cards = some_cards(hand, 1, 8), some_cards(trick, 0, 3)
    distinct(held + cards)
    return held, Trick(played.ranking, -len(cards) % 4, cards), played.called_ace


def why_not_play(
    card: Card | str, hand: Cards, trick: Cards = "", contract: Contract | str = "rufer"
) -> Message | None:
    """Why a `card` of the `hand` may not be played to the `trick`, or None if it may.

    If the `contract` calls an ace, its suit has not been led before.

    >>> print(schafkopf.why_not_play("HK", "HK GA", "GK"))
    You must follow suit: the lead is the King of leaves, and you hold the ace of leaves.
    """
    return card_objection(*_turn(hand, trick, contract), parse_card(card))


def rule_of_play(hand: Cards, trick: Cards = "", contract: Contract | str = "rufer") -> Message:
    """The rule that says which cards of a `hand` may be played to the `trick` in this `contract`.

    >>> print(schafkopf.rule_of_play("GO G7"))
    You are on lead, so any card will do.
    """
    return describe_duty(*_turn(hand, trick, contract))


def why_not_call(ace: Card | str, hand: Cards) -> Message | None:
    """Why a `hand` may not call this `ace` in a Rufer, or None if it may.

    >>> print(schafkopf.why_not_call("HA", "EO GO EU H9 H7 G7 EA E7"))
    The ace of hearts cannot be called: in a Rufer it is a trump.
    """
    card = parse_card(ace)
    if card not in ACES:
        return Message("call.not_an_ace", [card], card=card)
    return call_objection(parse(hand), card)


def chance_trumped(ace: Card | str, hand: Cards) -> float:
    """That a defender can trump the `ace` that a `hand` calls, if its suit is led at once.

    It counts all deals of the other cards in which a defender has a trump and none of the suit.

    >>> round(schafkopf.chance_trumped("GA", "EO GO EU HA H9 G7 EA E7"), 2)
    0.3
    """
    held, rufer = some_cards(hand, 8, 8), ranking("rufer")
    if objection := why_not_call(ace, held):
        raise BadInput(objection)
    called = parse_card(ace)
    unseen = [card for card in DECK if card not in held and card is not called]
    off_suit = len(unseen) - len(rufer.in_suit(unseen, called.suit))
    harmless = off_suit - len(rufer.in_suit(unseen, TRUMPS))

    def two_hands(narrow: int, wide: int) -> int:
        """The ways to deal one hand from some cards, and another from a set that includes them."""
        return comb(narrow, 8) * comb(wide - 8, 8) if narrow >= 8 else 0

    one = two_hands(off_suit, len(unseen)) - two_hands(harmless, len(unseen))
    both = two_hands(off_suit, off_suit) - 2 * two_hands(harmless, off_suit)
    both += two_hands(harmless, harmless)
    return (2 * one - both) / two_hands(len(unseen), len(unseen))
