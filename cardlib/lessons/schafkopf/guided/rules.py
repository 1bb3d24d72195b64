"""The rules that matter at a moment of a deal, from the learner's view, in the guide's words."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.contracts import points
from cardlib.games.schafkopf.duties import duty
from cardlib.message import Message, Seat, Suit

Rules = Callable[[View], Iterator[Message]]
FAT_TRICK = 10  # card points


def _following(view: View) -> Iterator[Message]:
    trick, order = view.trick, view.trick.ranking
    if view.contract is None:
        return
    ace = view.contract.called_ace
    if ace and view.declarer == view.seat:
        yield Message("guide.sides", ace=ace)
    if not trick.cards:
        return
    led = trick.cards[0]
    if not order.in_suit(view.hand, order.suit_of[led]):
        yield Message("guide.void", asked=order.suit_name(led))
    elif order.is_trump(led):
        yield Message("guide.follow_trumps", led=led)
    else:
        yield Message("guide.follow", suit=Suit(led.suit))


def _winning(view: View) -> Iterator[Message]:
    trick = view.tricks[-1]
    if len(trick.ranking.in_suit(trick.cards, TRUMPS)) > 1:
        yield Message("guide.order")
    if points(trick.cards) >= FAT_TRICK:
        yield Message("guide.points")
    ace = view.contract.called_ace if view.contract else None
    if ace and ace in trick.cards and view.declarer == view.seat:
        yield Message("guide.found", [ace], ace=ace, seat=Seat(trick.seat_of(ace)))


def _called_ace(view: View) -> Iterator[Message]:
    ace = view.bound_ace
    if ace is None or ace not in view.hand:
        return
    yield Message("guide.called", ace=ace, seat=Seat(view.declarer or 0))
    rule, _ = duty(view.hand, view.trick, ace)
    if rule in ("play_ace", "keep_ace", "lead_ace"):
        yield Message(f"guide.{rule}", ace=ace, suit=Suit(ace.suit))


def _bidding(view: View) -> Iterator[Message]:
    if view.contract is None and view.auction.task in ("bid", "call"):
        yield Message(f"guide.{view.auction.task}")


def _lone(view: View) -> Iterator[Message]:
    auction, contract = view.auction, view.contract
    if auction.winner is None or auction.winner == view.seat:
        return
    if contract is None:
        yield Message("guide.outbid", seat=Seat(auction.winner), bid=auction.standing.name)
    elif contract.side_size == 1:
        yield Message("guide.lone", seat=Seat(auction.winner), trumps=contract.trump_rule)


def _nothing(view: View) -> Iterator[Message]:
    yield from ()


# What a deal can teach: the rules of the learner's turn, and those of a finished trick.
SUBJECTS: dict[str, tuple[Rules, Rules]] = {
    "tricks": (_following, _winning),
    "called_ace": (_called_ace, _nothing),
    "bidding": (_bidding, _nothing),
    "lone": (_lone, _nothing),
    "nothing": (_nothing, _nothing),
}
