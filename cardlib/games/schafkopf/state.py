"""One hand from the auction to the last trick, and what each seat sees of it."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field

from cardlib.cards import Card, Drawable, Hand
from cardlib.game import SPECTATOR, IllegalMove, Move, SeatView, SeenHand, as_seen, turn_objection
from cardlib.games.schafkopf import scoring
from cardlib.games.schafkopf.auction import Auction, Bid, Naming, read_move
from cardlib.games.schafkopf.contracts import SUITLESS_KINDS, Contract, Rules, points, ranking
from cardlib.games.schafkopf.duties import card_objection, duty
from cardlib.message import Message, check_number
from cardlib.tricks import Trick, lay_card

OwnMove = Bid | Naming | Card


@dataclass(frozen=True, slots=True)
class Terms:
    """The cards as dealt, the auction so far, and the contract once there is one."""

    dealt: tuple[Hand, ...]
    auction: Auction
    contract: Contract | None = None


@dataclass(frozen=True, slots=True, repr=False)
class State(Drawable):
    terms: Terms
    hands: tuple[tuple[Card, ...], ...]
    tricks: tuple[Trick, ...]  # finished
    trick: Trick  # open
    to_act: int | None
    bound_ace: Card | None = None  # the called ace, until a trick led in its suit is over
    _moves: tuple[OwnMove, ...] = field(init=False, compare=False)
    game = "schafkopf"

    def __post_init__(self) -> None:
        # Worked out once: both the player and `play` ask for them.
        if self.to_act is None:
            moves: tuple[OwnMove, ...] = ()
        elif self.terms.contract is None:
            moves = self.terms.auction.legal_moves(self.hands[self.to_act])
        else:
            moves = duty(self.hands[self.to_act], self.trick, self.bound_ace)[1]
        object.__setattr__(self, "_moves", moves)

    @property
    def rules(self) -> Rules:
        return self.terms.auction.rules

    @property
    def contract(self) -> Contract | None:
        return self.terms.contract

    @property
    def declarer(self) -> int | None:
        return self.terms.auction.winner if self.contract else None

    @property
    def side(self) -> tuple[int, ...]:
        """The declaring seats, the secret partner included."""
        if self.contract is None:
            return ()
        ace, declarer = self.contract.called_ace, self.declarer
        return tuple(s for s, hand in enumerate(self.terms.dealt) if s == declarer or ace in hand)

    @property
    def history(self) -> tuple[OwnMove, ...]:
        bids, contract = self.terms.auction.bids, self.contract
        moves: list[OwnMove] = list(bids)
        if bids and contract and contract.suit:
            moves.append(Naming(contract.suit, call=contract.kind == "rufer"))
        for trick in (*self.tricks, self.trick):
            moves += trick.cards
        return tuple(moves)

    def legal_moves(self) -> tuple[OwnMove, ...]:
        return self._moves

    def play(self, move: Move | str) -> State:
        if not isinstance(move, OwnMove):
            move = read_move(str(move), None if self.contract else self.terms.auction)
        if move not in self._moves:
            objection = self.view(self.to_act or 0).objection(move)
            assert objection is not None
            raise IllegalMove(objection)
        if not isinstance(move, Card):
            return self._after_bidding(move)
        hands, tricks, trick, to_act = lay_card(self.hands, self.tricks, self.trick, move)
        ace = self.bound_ace
        if ace and not trick.cards and trick.ranking.suit_of[self.trick.cards[0]] == ace.suit:
            ace = None
        return State(self.terms, hands, tricks, trick, to_act, ace)

    def _after_bidding(self, move: Bid | Naming) -> State:
        dealt, auction = self.terms.dealt, self.terms.auction
        if isinstance(move, Bid):
            auction = auction.after(move)
            if not (auction.closed and auction.standing.kind in SUITLESS_KINDS):
                return State(Terms(dealt, auction), self.hands, (), self.trick, auction.to_act)
        suit = move.suit if isinstance(move, Naming) else None
        return begin(
            Terms(dealt, auction, Contract(auction.standing.kind, suit, auction.standing.tout))
        )

    def view(self, seat: int) -> View:
        check_number("seat", seat, 0, 3)
        return self._view(seat, [seat])

    def spectate(self, shown: Container[int] = ()) -> View:
        return self._view(SPECTATOR, shown)

    def _view(self, seat: int, visible: Container[int]) -> View:
        return View(
            seat=seat,
            to_act=self.to_act,
            hands=as_seen(self.hands, visible, self.trick.ranking.sort),
            auction=self.terms.auction,
            contract=self.contract,
            tricks=self.tricks,
            trick=self.trick,
            bound_ace=self.bound_ace,
        )

    def result(self) -> scoring.Result | None:
        if self.to_act is not None:
            return None
        if self.contract is None:
            return scoring.PASSED_OUT
        side = self.side
        taken = [trick for trick in self.tricks if trick.winner in side]
        card_points = points([card for trick in taken for card in trick.cards])
        side_cards = [card for seat in side for card in self.terms.dealt[seat]]
        tariff = self.rules.tariff
        return scoring.settle(self.contract, side, card_points, len(taken), side_cards, tariff)

    def __repr__(self) -> str:
        phase = self.contract.name if self.contract else "auction"
        return f"<Schafkopf: {phase}, {len(self.tricks)} tricks played, to act: {self.to_act}>"


def begin(terms: Terms) -> State:
    """The state before the first bid or, given a contract, before the first card."""
    contract, forehand = terms.contract, terms.auction.forehand
    trick = Trick(contract.ranking if contract else ranking("rufer"), forehand)
    return State(terms, terms.dealt, (), trick, forehand, contract.called_ace if contract else None)


@dataclass(frozen=True)
class View(SeatView):
    """One seat's own cards and everything that happened in the open."""

    seat: int
    to_act: int | None
    hands: tuple[SeenHand, ...]
    auction: Auction
    contract: Contract | None
    tricks: tuple[Trick, ...]
    trick: Trick
    bound_ace: Card | None
    game = "schafkopf"

    @property
    def declarer(self) -> int | None:
        return self.auction.winner if self.contract else None

    @property
    def partner(self) -> int | None:
        """The holder of the called ace, once this seat has seen the ace or seen it run away."""
        ace = self.contract.called_ace if self.contract else None
        if ace is None:
            return None
        if ace in self.hand:
            return self.seat
        for trick in (*self.tricks, self.trick):
            if ace in trick.cards:
                return trick.seat_of(ace)
            if len(trick.cards) == 4 and trick.ranking.suit_of[trick.cards[0]] == ace.suit:
                return trick.leader
        return None

    def is_ally(self, seat: int) -> bool | None:
        """Whether that seat is on this seat's side; None while it cannot be known."""
        if seat == self.seat:
            return True
        if self.contract is None or self.seat == SPECTATOR:
            return None
        side = (self.declarer, self.partner)
        if self.contract.called_ace and self.partner is None:
            return False if seat == self.declarer else None
        return (seat in side) == (self.seat in side)

    def legal_moves(self) -> tuple[OwnMove, ...]:
        if self.to_act != self.seat:
            return ()
        if self.contract is None:
            return self.auction.legal_moves(self.hand)
        return duty(self.hand, self.trick, self.bound_ace)[1]

    def objection(self, move: Move | str) -> Message | None:
        if not isinstance(move, OwnMove):
            move = read_move(str(move), None if self.contract else self.auction)
        if objection := turn_objection(self.seat, self.to_act):
            return objection
        if self.contract is None:
            return self.auction.objection(self.hand, move)
        if not isinstance(move, Card):
            return Message("auction.over")
        return card_objection(self.hand, self.trick, self.bound_ace, move)
