"""Card play in the trick contracts: what does this contract make of this trick?"""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.cards import DECK, Card
from cardlib.game import Choice
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING, TRICK_PRICES
from cardlib.games.quodlibet.trick_deal import OPEN, TrickView
from cardlib.message import Message

strength = RANKING.strength.__getitem__


def aim(view: TrickView) -> str:
    """To take this trick, to avoid it, or to prepare for later ones by keeping or shedding."""
    trick, last = view.trick, len(view.trick.cards) == 3
    match view.contract:
        case "plus":
            return "take"
        case "bad_neighbor":
            right = (view.seat - 1) % 4
            return "keep" if trick.cards and trick.winner != right else "block"
        case "quadrature":
            return "take" if view.number in TRICK_PRICES[view.contract] else "keep"
        case "first_three_and_last":
            return "avoid" if view.number in TRICK_PRICES[view.contract] else "shed"
        case name if name in CARD_PRICES and last:
            return "avoid" if any(card in CARD_PRICES[name] for card in trick.cards) else "shed"
    return "avoid"


def _legal(view: TrickView) -> list[Card]:
    return [move for move in view.legal_moves() if isinstance(move, Card)]


def _said(card: Card, reason: str) -> Choice:
    return Choice(card, Message(f"aim.{reason}", [card]))


def beginner(view: TrickView) -> Choice:
    """Knows the aim, but not the finer points: simply high or low."""
    cards, wish, prices = _legal(view), aim(view), CARD_PRICES.get(view.contract, {})
    void = view.trick.cards and cards[0].suit != view.trick.cards[0].suit
    if void and (priced := [card for card in cards if card in prices]):
        return _said(priced[0], "dump")
    if wish in ("take", "block"):
        return _said(max(cards, key=strength), "go_high")
    if view.contract == "bribe":
        return _said(min(cards, key=lambda c: (c.rank == "7", strength(c))), "not_lowest")
    return _said(min(cards, key=strength), "keep" if wish == "keep" else "go_low")


def steady(view: TrickView) -> Choice:
    cards, wish, trick = _legal(view), aim(view), view.trick
    winners = [card for card in cards if not trick.cards or RANKING.beats(card, trick.best)]
    if wish in ("avoid", "shed"):
        return _stay_clear(view, cards, winners, shedding=wish == "shed")
    if wish != "keep":
        last = len(trick.cards) == 3
        if sure := [card for card in winners if last or not rivals(view, card, higher=True)]:
            return _said(min(sure, key=strength), wish)
        if winners and trick.cards and (view.contract != "plus" or len(trick.cards) == 2):
            return _said(max(winners, key=strength), wish)
    return _said(min(cards, key=strength), "keep")


def _stay_clear(view: TrickView, cards: list[Card], winners: list[Card], shedding: bool) -> Choice:
    prices = CARD_PRICES.get(view.contract, {})

    def burden(card: Card) -> tuple[int, int]:
        return prices.get(card, 0), strength(card)

    if shedding and (free := [c for c in cards if c not in prices or c not in winners]):
        card = max(free, key=burden)
        return _said(card, "dump" if card in prices else "shed")
    if not view.trick.cards:
        return _lead_low(view, cards)
    if losers := [card for card in cards if card not in winners]:
        card, ducking = max(losers, key=burden), "duck_high" if view.contract == "bribe" else "duck"
        return _said(card, "dump" if card in prices else ducking)
    if len(view.trick.cards) == 3:
        return _said(max(cards, key=lambda c: (-prices.get(c, 0), strength(c))), "stuck")
    return _said(min(cards, key=burden), "go_low")


def rivals(view: TrickView, card: Card, higher: bool) -> list[Card]:
    """The other seats' cards of that suit, above or below this one."""
    gone = {*view.hand, *(c for trick in (*view.tricks, view.trick) for c in trick.cards)}
    others = [other for other in RANKING.in_suit(DECK, card.suit) if other not in gone]
    return [other for other in others if (strength(other) > strength(card)) == higher]


def lead_risk(contract: str, card: Card, above: int, below: int) -> float:
    """With so many cards of its suit out above and below it."""
    wins = 1.0 if not above else (below / (above + below)) ** 2
    if contract == "bribe":
        # The lowest card pays 20, and 100 more if it wins as well.
        lowest = (1 - strength(card) / 8) ** 3
        return 30 * wins + 20 * lowest + 100 * lowest * (not above and not below)
    return wins * (10 + CARD_PRICES.get(contract, {}).get(card, 0))


def _lead_low(view: TrickView, cards: Sequence[Card]) -> Choice:
    if view.contract == OPEN and (safe := [card for card in cards if _must_be_beaten(view, card)]):
        return _said(max(safe, key=strength), "seen_safe")

    def risk(card: Card) -> float:
        above, below = (len(rivals(view, card, higher)) for higher in (True, False))
        return lead_risk(view.contract, card, above, below)

    card = min(cards, key=lambda c: (risk(c), len(RANKING.in_suit(view.hand, c.suit))))
    return _said(card, "not_lowest" if view.contract == "bribe" else "lead_low")


def _must_be_beaten(view: TrickView, card: Card) -> bool:
    """Whether some open hand can follow only with higher cards."""
    others = [hand for seat, hand in enumerate(view.hands) if seat != view.seat]
    suits = [RANKING.in_suit(filter(None, hand), card.suit) for hand in others]
    return any(held and min(map(strength, held)) > strength(card) for held in suits)
