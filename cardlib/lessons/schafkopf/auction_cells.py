"""The cells about calling and bidding."""

from __future__ import annotations

from cardlib.cards import Cards
from cardlib.games.schafkopf import Bid
from cardlib.games.schafkopf.auction import PASS, read_move
from cardlib.lessons.base import (
    Lesson,
    Listed,
    kept,
    listed,
    some_cards,
)
from cardlib.lessons.schafkopf import auction_questions as auctions
from cardlib.message import BadInput, Message, check_number, quoted
from cardlib.teaching.tutor.exercise import Exercise


def _bids(text: Listed, low: int, high: int) -> tuple[Bid, ...]:
    """From "pass, rufer, wenz tout"."""
    moves = [read_move(part) for part in listed(text)]
    bids = tuple(move for move in moves if isinstance(move, Bid))
    if len(bids) != len(moves) or not low <= len(bids) <= high:
        raise BadInput(Message("author.bids", text=quoted(text), low=low, high=high))
    if Bid("rufer", tout=True) in bids:
        raise BadInput(Message("auction.rufer_tout"))
    return bids


class AuctionCells(Lesson):
    @kept
    def callable_aces(self, hand: Cards, aid: bool = True) -> Exercise:
        """Mark the aces that a hand may call."""
        return self._ask(auctions.CallableAces(some_cards(hand, 8, 8)), aid)

    @kept
    def best_call(self, hand: Cards, aid: bool = True) -> Exercise:
        """Pick the ace that a hand had best call."""
        return self._ask(auctions.BestCall(some_cards(hand, 8, 8)), aid)

    @kept
    def auction_winner(self, wishes: Listed, forehand: int = 0) -> Exercise:
        """Say who wins the auction. `wishes`: what each seat would play, from forehand on."""
        check_number("forehand", forehand, 0, 3)
        return self._ask(auctions.AuctionWinner(_bids(wishes, 4, 4), forehand))

    @kept
    def legal_bids(self, hand: Cards, earlier: Listed = "") -> Exercise:
        """Mark what may be bid after the `earlier` bids, such as "pass, rufer"."""
        return self._ask(auctions.LegalBids(some_cards(hand, 8, 8), self._earlier(earlier)))

    @kept
    def choose_bid(self, hand: Cards, earlier: Listed = "", aid: bool = True) -> Exercise:
        """Choose a sound bid after the `earlier` ones, such as "pass, rufer"."""
        return self._ask(auctions.ChooseBid(some_cards(hand, 8, 8), self._earlier(earlier)), aid)

    def _earlier(self, text: Listed) -> tuple[Bid, ...]:
        bids = _bids(text, 0, 3)
        heights = [bid.height for bid in bids if bid != PASS]
        if heights != sorted(set(heights)):
            raise BadInput(Message("author.rising_bids"))
        return bids
