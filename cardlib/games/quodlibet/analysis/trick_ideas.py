"""The ideas that prefer `card` to `other` in a trick contract, the most telling first."""

from __future__ import annotations

from collections.abc import Iterator

from cardlib.cards import Card
from cardlib.games.quodlibet.analysis.knowledge import (
    beaters,
    behind,
    loses,
    may_hold,
    must_be_beaten,
    price,
    to_come,
    touching,
    wins,
)
from cardlib.games.quodlibet.bots.aims import aim, rivals, strength
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING
from cardlib.games.quodlibet.trick_deal import TrickView
from cardlib.message import Seat, Suit

Finding = tuple[str, dict[str, object]]  # an idea's name, and the facts for its sentence


def findings(view: TrickView, card: Card, other: Card, at_once: bool) -> Iterator[Finding]:
    if touching(view, card, other):
        return iter(())
    if view.contract in ("plus", "bad_neighbor", "quadrature"):
        return (_taking_now if at_once else _taking_later)(view, card, other)
    return (_avoiding_now if at_once else _avoiding_later)(view, card, other)


def _suit(view: TrickView, card: Card) -> tuple[Card, ...]:
    return RANKING.in_suit(view.hand, card.suit)


def _under(view: TrickView, card: Card) -> int:
    return len(rivals(view, card, higher=False))


def _over(view: TrickView, card: Card) -> list[Card]:
    return rivals(view, card, higher=True)


def _danger(view: TrickView, card: Card) -> float:
    """The share of its suit's outstanding cards that it beats."""
    return _under(view, card) / (_under(view, card) + len(_over(view, card)) or 1)


def _void(view: TrickView, seat: int, card: Card) -> bool:
    return not RANKING.in_suit(may_hold(view, seat), card.suit)


def _guarded(view: TrickView, guard: Card) -> list[Card]:
    """The seat's cards above this one, if it is the lowest of its suit in the hand."""
    *higher, lowest = _suit(view, guard)
    return [c for c in higher if _over(view, c) != _over(view, guard)] if lowest is guard else []


def _avoiding_now(view: TrickView, card: Card, other: Card) -> Iterator[Finding]:
    trick = view.trick.cards
    if loses(view, card) and not loses(view, other):
        if price(view, card):
            yield "give_away", {"value": price(view, card)}
        yield "duck", {"best": view.trick.best}
    lowest = all(strength(other) < strength(c) for c in trick)
    if view.contract == "bribe" and lowest and strength(card) > strength(other):
        yield "not_lowest", {}
    if loses(view, other):
        return
    if price(view, other) > price(view, card):
        yield "own_costly", {"value": price(view, other)}
    if not trick and must_be_beaten(view, card) and not must_be_beaten(view, other):
        yield "safe_lead", {"suit": Suit(card.suit)}
    costly = [c for c in to_come(view) if price(view, c)]
    under, under_other = ([c for c in costly if RANKING.beats(x, c)] for x in (card, other))
    if len(under) < len(under_other):
        yield "catches", {"cards": [c for c in under_other if c not in under][:3]}
    if wins(view, other) and beaters(view, card):
        yield "sure_loser", {"cards": beaters(view, card)[-3:]}
    free = [s for s in behind(view) if _void(view, s, other) and not _void(view, s, card)]
    if free and not trick:
        yield "void_behind", {"seat": Seat(free[0]), "suit": Suit(other.suit)}
    if len(beaters(view, card)) > len(beaters(view, other)):
        yield "stay_low", {"count": len(beaters(view, card)), "few": len(beaters(view, other))}
    if beaters(view, card) and _under(view, card) < _under(view, other):
        yield "hard_to_duck", {"count": _under(view, other)}


def _avoiding_later(view: TrickView, card: Card, other: Card) -> Iterator[Finding]:
    trick, higher = view.trick.cards, RANKING.beats(card, other)
    discarding = bool(trick) and card.suit != trick[0].suit
    riskier = _danger(view, card) > _danger(view, other)
    if loses(view, card) and price(view, card) > price(view, other):
        yield "give_away", {"value": price(view, card)}
    if view.contract == "bribe" and strength(card) < min(strength(other), 3):
        if covers := [c for c in trick if strength(c) <= strength(card)]:
            yield "low_for_free", {"low": min(covers, key=strength)}
        alike = loses(view, card) == loses(view, other) and not wins(view, other)
        if card.rank == "7" and alike and not wins(view, card):
            yield "low_early", {}
    if loses(view, card) and higher and not discarding:
        yield "duck_high", {"best": view.trick.best}
    if loses(view, card) and not loses(view, other):
        yield "duck", {"best": view.trick.best}
    if aim(view) == "shed" and not price(view, card) and not loses(view, card) and riskier:
        yield "free_trick", {}
    clean = view.contract in CARD_PRICES and not any(price(view, c) for c in (*trick, card))
    if clean and loses(view, other) and not loses(view, card):
        yield "take_early", {}
    if trick and higher and wins(view, other):
        yield "stuck", {}
    if discarding and riskier and len(_over(view, card)) <= 1:
        yield "discard", {}
    suit_is_out = _under(view, card) or _over(view, card)
    rest = [c for c in view.hand if c is not card and _under(view, c) > len(_over(view, c))]
    if len(_suit(view, card)) == 1 < len(_suit(view, other)) and suit_is_out and rest:
        worst = max(rest, key=lambda c: (price(view, c), _danger(view, c)))
        yield "void", {"suit": Suit(card.suit), "worst": worst}
    guarded = _guarded(view, other)
    if guarded and card not in guarded and _under(view, guarded[-1]) > _under(view, other) + 1:
        yield "guard", {"cards": guarded, "suit": Suit(other.suit)}
    if discarding and riskier:
        yield "discard", {}
    if riskier and _over(view, other) and _under(view, other) <= 1:
        yield "exit", {}
    if riskier and not loses(view, card):
        yield "high_early", {}
    if wins(view, other) and not wins(view, card) and not trick:
        yield "sure_loser", {"cards": beaters(view, card)[-3:]}
    if suit_is_out and len(_suit(view, card)) < len(_suit(view, other)):
        yield "shorten", {"suit": Suit(card.suit)}
    if not trick:
        yield from _avoiding_now(view, card, other)


def _better_chance(view: TrickView, card: Card, other: Card) -> bool:
    fewer = len(beaters(view, card)) < len(beaters(view, other))
    return not loses(view, card) and (fewer or loses(view, other))


def _taking_now(view: TrickView, card: Card, other: Card) -> Iterator[Finding]:
    right = (view.seat - 1) % 4
    if view.contract == "bad_neighbor":
        if loses(view, other) and not loses(view, card) and view.trick.winner == right:
            yield "block", {"seat": Seat(right), "best": view.trick.best}
        held = may_hold(view, right)
        over, over_other = ([c for c in held if RANKING.beats(c, x)] for x in (card, other))
        if not view.trick.cards and len(over) < len(over_other):
            yield "past_right", {"seat": Seat(right), "cards": over_other[-3:]}
        return
    if wins(view, card) and not wins(view, other):
        yield "sure_trick", {}
    if _better_chance(view, card, other):
        yield "go_high", {"cards": beaters(view, card)}


def _taking_later(view: TrickView, card: Card, other: Card) -> Iterator[Finding]:
    lower = RANKING.beats(other, card)
    if (
        view.contract == "quadrature"
        and view.number in (3, 7)
        and _better_chance(view, card, other)
    ):
        yield "on_lead", {"number": view.number + 1}
    if lower and wins(view, card):
        yield "win_cheaply", {}
    if not loses(view, card) and 0 < len(beaters(view, card)) <= (2 if view.trick.cards else 7):
        promoted = [c for c in _suit(view, card) if c is not card and _over(view, c)]
        if promoted and len(_over(view, promoted[0])) == 1:
            yield "drive_out", {"high": _over(view, promoted[0])[0], "next": promoted[0]}
    if not _over(view, other) and _over(view, card):
        yield "save_winner", {}
    if loses(view, other) and not loses(view, card):
        yield "take_lead", {"best": view.trick.best}
    protected = [c for c in _guarded(view, other) if 0 < len(_over(view, c)) < len(_suit(view, c))]
    if protected and card.suit != other.suit:
        yield "keep_cover", {"high": protected[0], "cards": _over(view, protected[0])}
    if len(_over(view, other)) < min(len(_over(view, card)), 4):
        yield "save_high", {"count": len(_over(view, card)), "few": len(_over(view, other))}
    if card.suit != other.suit and _under(view, other) > _under(view, card):
        yield "keep_stopper", {"suit": Suit(other.suit)}
    if not view.trick.cards and wins(view, card) and not wins(view, other):
        yield "keep_lead", {}
    if view.contract == "bad_neighbor" and not view.trick.cards:
        yield from _taking_now(view, card, other)
