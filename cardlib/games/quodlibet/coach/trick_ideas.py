"""The ideas that prefer `card` to `other` in a trick contract, the most telling first."""

from __future__ import annotations

from collections.abc import Iterator

from cardlib.games.quodlibet.bots.aims import aim
from cardlib.games.quodlibet.coach.knowledge import CardFacts, behind, may_hold, price, to_come
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING
from cardlib.games.quodlibet.trick_deal import TrickView
from cardlib.message import Seat, Suit

Findings = Iterator[tuple[str, dict[str, object]]]  # an idea's name, and the facts for its sentence


def findings(view: TrickView, card: CardFacts, other: CardFacts, at_once: bool) -> Findings:
    leading = not view.trick.cards
    if view.contract == "bad_neighbor":
        now, later = [_blocking], [_winning_later, _saving, *[_blocking] * leading]
    elif view.contract in ("plus", "quadrature"):
        now, later = [_winning_now], [_winning_later, _saving]
    else:
        now = [_ducking_now, _staying_low]
        later = [
            _ducking_for_later,
            _taking_for_free,
            _shaping_the_hand,
            _going_high,
            *now * leading,
        ]
    for group in now if at_once else later:
        yield from group(view, card, other)


def _ducking_now(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if card.loses and not other.loses:
        yield (
            ("give_away", {"value": card.price})
            if card.price
            else ("duck", {"best": view.trick.best})
        )
    lowest = all(other.strength < RANKING.strength[c] for c in view.trick.cards)
    if view.contract == "bribe" and lowest and card.strength > other.strength:
        yield "not_lowest", {}
    if other.price > card.price and not other.loses:
        yield "own_costly", {"value": other.price}
    if not view.trick.cards and card.must_be_beaten and not other.must_be_beaten:
        yield "safe_lead", {"suit": Suit(card.suit)}


def _staying_low(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if other.loses:
        return
    costly = [c for c in to_come(view) if price(view, c)]
    caught, caught_by_other = ([c for c in costly if c in each.under] for each in (card, other))
    if len(caught) < len(caught_by_other):
        yield "catches", {"cards": [c for c in caught_by_other if c not in caught][:3]}
    if other.wins and card.beaters:
        yield "sure_loser", {"cards": card.beaters[-3:]}
    for seat in () if view.trick.cards else behind(view):
        suits = {c.suit for c in may_hold(view, seat)}
        if card.suit in suits and other.suit not in suits:
            yield "void_behind", {"seat": Seat(seat), "suit": Suit(other.suit)}
    if len(card.beaters) > len(other.beaters):
        yield "stay_low", {"count": len(card.beaters), "few": len(other.beaters)}
    if card.beaters and len(card.under) < len(other.under):
        yield "hard_to_duck", {"count": len(other.under)}


def _ducking_for_later(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if card.loses and card.price > other.price:
        yield "give_away", {"value": card.price}
    if view.contract == "bribe" and card.rank in "789" and card.strength < other.strength:
        if covers := [c for c in view.trick.cards if RANKING.strength[c] <= card.strength]:
            yield "low_for_free", {"low": min(covers, key=RANKING.strength.__getitem__)}
        if card.rank == "7" and card.loses == other.loses and not (other.wins or card.wins):
            yield "low_early", {}
    if card.loses and card.beats(other) and not card.is_discard:
        yield "duck_high", {"best": view.trick.best}
    if card.loses and not other.loses:
        yield "duck", {"best": view.trick.best}


def _taking_for_free(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if aim(view) == "shed" and not (card.price or card.loses) and card.danger > other.danger:
        yield "free_trick", {}
    clean = not card.price and not any(price(view, c) for c in view.trick.cards)
    if view.contract in CARD_PRICES and clean and other.loses and not card.loses:
        yield "take_early", {}
    if view.trick.cards and card.beats(other) and other.wins:
        yield "stuck", {}


def _shaping_the_hand(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    sheds_danger = card.is_discard and card.danger > other.danger
    if sheds_danger and len(card.over) <= 1:
        yield "discard", {}
    rest = [CardFacts(view, c) for c in view.hand if c is not card.card]
    risky = [each for each in rest if each.danger > 0.5]
    if len(card.held) == 1 < len(other.held) and (card.under or card.over) and risky:
        worst = max(risky, key=lambda each: (each.price, each.danger))
        yield "void", {"suit": Suit(card.suit), "worst": worst.card}
    guarded = [each.card for each in other.guarded]
    if guarded and card.card not in guarded and len(other.guarded[-1].under) > len(other.under) + 1:
        yield "guard", {"cards": guarded, "suit": Suit(other.suit)}
    if sheds_danger:
        yield "discard", {}


def _going_high(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if card.danger > other.danger and other.over and len(other.under) <= 1:
        yield "exit", {}
    if card.danger > other.danger and not card.loses:
        yield "high_early", {}
    if other.wins and not card.wins and not view.trick.cards:
        yield "sure_loser", {"cards": card.beaters[-3:]}
    if (card.under or card.over) and len(card.held) < len(other.held):
        yield "shorten", {"suit": Suit(card.suit)}


def _better_chance(card: CardFacts, other: CardFacts) -> bool:
    return not card.loses and (other.loses or len(card.beaters) < len(other.beaters))


def _blocking(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    right = (view.seat - 1) % 4
    if other.loses and not card.loses and view.trick.winner == right:
        yield "block", {"seat": Seat(right), "best": view.trick.best}
    over, over_other = ([c for c in may_hold(view, right) if c in x.over] for x in (card, other))
    if not view.trick.cards and len(over) < len(over_other):
        yield "past_right", {"seat": Seat(right), "cards": over_other[-3:]}


def _winning_now(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if card.wins and not other.wins:
        yield "sure_trick", {}
    if _better_chance(card, other):
        yield "go_high", {"cards": card.beaters}


def _winning_later(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    if view.contract == "quadrature" and view.number in (3, 7) and _better_chance(card, other):
        yield "on_lead", {"number": view.number + 1}
    if other.beats(card) and card.wins:
        yield "win_cheaply", {}
    if not card.loses and 0 < len(card.beaters) <= (2 if view.trick.cards else 7):
        promoted = [each for each in card.held if each.card is not card.card and each.over]
        if promoted and len(promoted[0].over) == 1:
            yield "drive_out", {"high": promoted[0].over[0], "next": promoted[0].card}
    if card.over and not other.over:
        yield "save_winner", {}
    if other.loses and not card.loses:
        yield "take_lead", {"best": view.trick.best}


def _saving(view: TrickView, card: CardFacts, other: CardFacts) -> Findings:
    protected = [each for each in other.guarded if 0 < len(each.over) < len(each.held)]
    if protected and card.suit != other.suit:
        yield "keep_cover", {"high": protected[0].card, "cards": protected[0].over}
    if len(other.over) < min(len(card.over), 4):
        yield "save_high", {"count": len(card.over), "few": len(other.over)}
    if card.suit != other.suit and len(other.under) > len(card.under):
        yield "keep_stopper", {"suit": Suit(other.suit)}
    if not view.trick.cards and card.wins and not other.wins:
        yield "keep_lead", {}
