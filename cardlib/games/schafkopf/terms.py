"""All that is settled before the first card, phase by phase, and the doublings after it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.cards import Card, Hand
from cardlib.games.schafkopf.auction import PASS, Auction, Bid, Naming
from cardlib.games.schafkopf.calls import ACCEPT, LEGEN, OwnMove, Said
from cardlib.games.schafkopf.contracts import ALL_KINDS, Contract, Rules
from cardlib.games.schafkopf.doubling import NO_DOUBLINGS, Doublings, Legen
from cardlib.games.schafkopf.hochzeit import Couple, GivingBack, Proposal, wed
from cardlib.games.schafkopf.spoken import Asking, Duel

# Each says who is to act, at what `task`, and what that seat may do. All of it happens in the open.
Talk = Legen | Asking | Duel | Proposal | GivingBack
Phase = Talk | Auction


@dataclass(frozen=True, slots=True)
class Terms:
    dealt: tuple[Hand, ...]
    auction: Auction
    contract: Contract | None = None
    talk: Talk | None = None  # the phase under way, unless that is the auction
    said: tuple[tuple[int, Said], ...] = ()  # by which seat
    doublings: Doublings = NO_DOUBLINGS
    couple: Couple | None = None
    stock: int = 0  # before this hand
    given: tuple[Contract, int] | None = None  # a set position's contract and declarer

    @property
    def phase(self) -> Phase:
        return self.talk or self.auction

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.couple.hands_after(self.dealt) if self.couple else self.dealt

    def after(self, move: OwnMove) -> Terms:
        """After a legal move of the phase."""
        seat = self.phase.to_act
        assert seat is not None
        if isinstance(move, Card):
            assert self.couple is not None
            couple = replace(self.couple, swapped=(*self.couple.swapped, move))
            return replace(self, couple=couple)._playing("hochzeit")
        said = (*self.said, (seat, move))
        if self.talk is None and isinstance(move, Bid):
            # Spelled out: every bid comes this way, and `replace` is slow.
            auction, doublings = self.auction.after(move), self.doublings
            now = Terms(self.dealt, auction, None, None, said, doublings, None, self.stock)
            return now._closed() if auction.closed else now
        if isinstance(move, Naming):
            return replace(self, said=said)._playing(self.auction.standing.kind, move.suit)
        return replace(self, said=said)._after_talk(seat, move)

    def _after_talk(self, seat: int, move: Said) -> Terms:
        match self.talk:
            case Legen(forehand, spoken):
                doublings = self.doublings.after(seat, LEGEN) if move == LEGEN else self.doublings
                talk = _bidding(self.auction) if spoken == 3 else Legen(forehand, spoken + 1)
                return replace(self, doublings=doublings, talk=talk)
            case Asking() as asking:
                return self._asked(asking.after(move))
            case Duel(task="declare") if isinstance(move, Bid):
                return self._won(move, seat)
            case Duel() as duel:
                return replace(self, talk=duel.after(move))
            case Proposal(bidder) if move == ACCEPT:
                return replace(self, talk=GivingBack(seat), couple=wed(self.dealt, bidder, seat))
            case Proposal(bidder, declined) if declined < 2:
                return replace(self, talk=Proposal(bidder, declined + 1))
        return self._won(PASS, None)  # all three have declined: as if all four had passed

    def _asked(self, asking: Asking) -> Terms:
        if asking.spoken < 4:
            return replace(self, talk=asking)
        if not asking.willing:
            return self._won(PASS, None)
        return replace(self, talk=Duel(self.auction.rules, asking.willing))

    def _won(self, bid: Bid, winner: int | None) -> Terms:
        auction = replace(self.auction, standing=bid, winner=winner, settled=True)
        return replace(self, auction=auction, talk=None)._closed()

    def _closed(self) -> Terms:
        """What follows the auction: play, a proposal, the naming of a suit, or nothing."""
        kind, winner = self.auction.standing.kind, self.auction.winner
        if winner is None:
            return self._playing("ramsch") if self.auction.rules.all_pass == "ramsch" else self
        if kind == "hochzeit":
            return replace(self, talk=Proposal(winner))
        return self if ALL_KINDS[kind].names_suit else self._playing(kind)

    def _playing(self, kind: str, suit: str | None = None) -> Terms:
        auction = self.auction
        contract = Contract(kind, suit, auction.standing.tout, auction.rules.short)
        kept = (self.said, self.doublings, self.couple, self.stock, self.given)
        return Terms(self.dealt, auction, contract, None, *kept)


def _bidding(auction: Auction) -> Talk | None:
    return Asking(auction.forehand) if auction.rules.spoken_auction else None


def first_terms(dealt: tuple[Hand, ...], rules: Rules, forehand: int, stock: int) -> Terms:
    auction = Auction(rules, forehand)
    return Terms(
        dealt, auction, talk=Legen(forehand) if rules.legen else _bidding(auction), stock=stock
    )


def set_terms(first: Terms, contract: Contract, declarer: int) -> Terms:
    """As if the declarer had won the auction. A Hochzeit still needs its partner."""
    bid = Bid(contract.kind, contract.tout) if contract.side_size else PASS
    winner = None if bid == PASS else declarer
    auction = replace(first.auction, standing=bid, winner=winner, settled=True)
    terms = replace(first, auction=auction, given=(contract, declarer))
    if contract.kind == "hochzeit":
        return replace(terms, talk=Proposal(declarer))
    return terms._playing(contract.kind, contract.suit)
