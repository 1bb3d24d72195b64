"""An unfinished hand from a real table, as South knows it when it is South's turn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlib.cards import Card, Hand, parse
from cardlib.game import as_seen, replay
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Rules, View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.auction import Auction
from cardlib.games.schafkopf.contracts import call_objection
from cardlib.games.schafkopf.played import players
from cardlib.games.schafkopf.setup import BASE_RULES, check_deck, declared
from cardlib.lessons.schafkopf.typed_deal import (
    check_contract,
    check_named_seat,
    check_play,
    named_forehand,
    refusal,
)
from cardlib.lessons.schafkopf.typed_tricks import Typed, read_tricks_so_far
from cardlib.message import BadInput, Message, Seat


def typed_view(
    contract: Contract,
    declarer: int | None,
    forehand: int | None,
    hand: str,
    tricks: str,
    rules: Rules = BASE_RULES,
) -> View:
    """`hand` may hold the cards that South has played, or leave them out."""
    check_contract(contract)
    contract = replace(contract, short=rules.short)
    if declarer is None and contract.side_size:
        raise refusal("choose_declarer")
    held, typed = _read_hand(hand), read_tricks_so_far(tricks)
    cards = [each.card for each in typed]
    check_deck([*held, *cards], rules.short)
    if len(cards) == 4 * rules.hand_size:
        raise refusal("over")
    if forehand is None:
        forehand = named_forehand(contract, typed)
    if forehand is None:
        forehand = -players(contract, 0, cards)[-1] % 4  # so that South is next
    *seats, to_act = players(contract, forehand, cards)
    for place, each in enumerate(typed):
        check_named_seat(each, seats[place], place)
    own = _dealt(held, typed, seats, rules.hand_size)
    _check_following(contract, own, typed, seats)
    _check_call(contract, declarer, own, typed, seats)
    auction = Auction(rules, forehand, winner=declarer, settled=True)
    fitting = _fitting_deal(contract, auction, own, typed, seats)
    # The engine has the last word. What it says, and the view, are the same for any such deal.
    start = declared(fitting, contract, declarer or 0, forehand, rules)
    check_play(start, typed)
    now = replay(start, cards)[-1]
    if now.to_act is None:
        raise refusal("over")
    if to_act:
        raise refusal("not_your_turn", seat=Seat(to_act))
    return now.view(0)


def _read_hand(text: str) -> Hand:
    try:
        held = parse(text)
    except BadInput as error:
        raise refusal("hand_unreadable", why=error.reason) from None
    if not held:
        raise refusal("no_hand")
    return held


def _dealt(held: Hand, typed: Sequence[Typed], seats: Sequence[int], size: int) -> Hand:
    """South's cards before the first trick."""
    played = []
    for each, seat in zip(typed, seats, strict=True):
        if seat and each.card in held:
            raise refusal("yours", line=each.line, card=each.card, seat=Seat(seat))
        if not seat and each.card not in held:
            if len(held) == size:
                raise refusal("not_yours", line=each.line, card=each.card)
            played.append(each.card)
    if len(held) + len(played) != size:
        left = size - seats.count(0)
        raise refusal("hand_size", count=len(held), left=left, size=size)
    return Hand((*held, *played))


def _check_following(
    contract: Contract, own: Hand, typed: Sequence[Typed], seats: Sequence[int]
) -> None:
    order = contract.ranking
    for place, (each, seat) in enumerate(zip(typed, seats, strict=True)):
        led = typed[place - place % 4].card
        if order.suit_of[each.card] == order.suit_of[led]:
            continue
        facts = {"line": each.line, "seat": Seat(seat), "asked": order.suit_name(led)}
        for later, by in zip(typed[place:], seats[place:], strict=True):
            if by == seat and order.suit_of[later.card] == order.suit_of[led]:
                raise refusal("follows_later", card=later.card, later=later.line, **facts)
        gone = [earlier.card for earlier in typed[:place]]
        kept = [card for card in order.in_suit(own, order.suit_of[led]) if card not in gone]
        if kept and not seat:
            raise refusal("could_follow", cards=kept, **facts)


def _check_call(
    contract: Contract,
    declarer: int | None,
    own: Hand,
    typed: Sequence[Typed],
    seats: Sequence[int],
) -> None:
    ace = contract.called_ace
    if ace and declarer == 0 and (objection := call_objection(own, ace)):
        raise BadInput(objection)
    for each, seat in zip(typed, seats, strict=True):
        if each.card is ace and seat == declarer:
            raise refusal("own_ace", line=each.line, seat=Seat(seat), ace=ace)


def _fitting_deal(
    contract: Contract, auction: Auction, own: Hand, typed: Sequence[Typed], seats: Sequence[int]
) -> tuple[Hand, ...]:
    import numpy as np

    cards = [each.card for each in typed]
    known = Deduction(_seen(contract, auction, own, cards))
    if not known.count:
        views = (_seen(contract, auction, own, cards[:count]) for count in range(len(cards) + 1))
        count = next(count for count, view in enumerate(views) if not Deduction(view).count)
        ace = contract.called_ace
        if not count:
            raise refusal("no_card_to_call", ace=ace)
        call = Message("typed.mind_the_call", ace=ace) if ace else ""
        raise refusal("no_deal", line=typed[count - 1].line, card=cards[count - 1], call=call)
    left = known.hands(known.sample(1, np.random.default_rng(0))[0].tolist())
    played = list(zip(cards, seats, strict=True))
    return tuple(Hand((*left[s], *(card for card, by in played if by == s))) for s in range(4))


def _seen(contract: Contract, auction: Auction, own: Hand, cards: Sequence[Card]) -> View:
    """As much of a view as deduction needs."""
    *seats, to_act = players(contract, auction.forehand, cards)
    leaders = (*seats, to_act)[::4]
    *tricks, trick = (
        Trick(contract.ranking, leader, tuple(cards[4 * number : 4 * number + 4]))
        for number, leader in enumerate(leaders)
    )
    others = [own[seats.count(seat) :] for seat in (1, 2, 3)]  # only their sizes are seen
    hands = as_seen([[card for card in own if card not in cards], *others], [0])
    return View(0, to_act, hands, auction, contract, tuple(tricks), trick, contract.called_ace)
