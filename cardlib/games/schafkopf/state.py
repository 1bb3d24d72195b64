"""One hand from the auction to the last trick."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field, replace

from cardlib.cards import Card
from cardlib.game import BaseState, IllegalMove, Move, as_seen
from cardlib.game.tricks import Trick, lay_card
from cardlib.games.schafkopf import ramsch, scoring, stock
from cardlib.games.schafkopf.calls import KONTRA, RE, Call, OwnMove, read_any_move
from cardlib.games.schafkopf.contracts import Aim, Contract, Rules, points, ranking
from cardlib.games.schafkopf.doubling import Legen
from cardlib.games.schafkopf.duties import duty
from cardlib.games.schafkopf.terms import Terms
from cardlib.games.schafkopf.view import View


@dataclass(frozen=True, slots=True, repr=False)
class State(BaseState[View]):
    """One hand of Schafkopf, from `deal` or `position`. It never changes: `play` gives the next.

    It has the seats' `hands`, the finished `tricks`, the open `trick` and the seat `to_act`.
    """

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
            moves = self.terms.phase.legal_moves(self.hands[self.to_act])
        else:
            moves = duty(self.hands[self.to_act], self.trick, self.bound_ace)[1]
            if self.terms.auction.rules.kontra and len(self.tricks) < 2:
                moves += self.view(self.to_act).doubles()
        object.__setattr__(self, "_moves", moves)

    @property
    def rules(self) -> Rules:
        """Those of its table."""
        return self.terms.auction.rules

    @property
    def contract(self) -> Contract | None:
        """None until the auction is over."""
        return self.terms.contract

    @property
    def declarer(self) -> int | None:
        """The seat that chose the contract, once there is one."""
        return self.terms.auction.winner if self.contract else None

    @property
    def side(self) -> tuple[int, ...]:
        """The declaring seats, the secret partner included."""
        if self.contract is None:
            return ()
        if couple := self.terms.couple:
            return tuple(sorted((couple.bidder, couple.partner)))
        ace, declarer = self.contract.called_ace, self.declarer
        return tuple([s for s, own in enumerate(self.terms.dealt) if s == declarer or ace in own])

    @property
    def history(self) -> tuple[OwnMove, ...]:
        terms, doublings = self.terms, self.terms.doublings
        moves: list[OwnMove] = [move for _, move in terms.said]
        moves += terms.couple.swapped[1:] if terms.couple else ()
        doubles = {(0, doublings.kontra): KONTRA}  # by the trick and the seat
        if doublings.re is not None:
            doubles[doublings.trick_for_re(doublings.re, terms.auction.forehand), doublings.re] = RE
        for number, trick in enumerate((*self.tricks, self.trick)):
            for place in range(min(len(trick.cards) + 1, 4)):
                if call := doubles.get((number, (trick.leader + place) % 4)):
                    moves.append(call)
                moves += trick.cards[place : place + 1]
        return tuple(moves)

    def legal_moves(self) -> tuple[OwnMove, ...]:
        return self._moves

    def play(self, move: Move | str) -> State:
        terms = self.terms
        if not isinstance(move, OwnMove):
            move = read_any_move(move, None if terms.contract else terms.auction)
        if move not in self._moves:
            objection = self.view(self.to_act or 0).objection(move)
            assert objection is not None
            raise IllegalMove(objection)
        if terms.contract is None:
            return begin(terms.after(move))
        if not isinstance(move, Card):
            assert isinstance(move, Call)
            doublings = terms.doublings.after(self.to_act or 0, move)
            return replace(self, terms=replace(terms, doublings=doublings))
        hands, tricks, trick, to_act = lay_card(self.hands, self.tricks, self.trick, move)
        ace = self.bound_ace
        if not trick.cards:
            if ace and trick.ranking.suit_of[self.trick.cards[0]] == ace.suit:
                ace = None
            if to_act == terms.auction.winner and terms.contract.aim is Aim.NO_TRICK:
                to_act = None  # it is lost with the declarer's first trick
        return State(terms, hands, tricks, trick, to_act, ace)

    def _view(self, seat: int, visible: Container[int]) -> View:
        terms, hands = self.terms, self.hands
        if isinstance(terms.talk, Legen):  # the second packets still lie face down
            hands = tuple(hand[: len(hand) // 2] for hand in hands)
        return View(
            seat=seat,
            to_act=self.to_act,
            hands=as_seen(hands, visible, self.trick.ranking.sort),
            auction=terms.auction,
            contract=terms.contract,
            tricks=self.tricks,
            trick=self.trick,
            bound_ace=self.bound_ace,
            talk=terms.talk,
            said=terms.said,
            doublings=terms.doublings,
            couple=terms.couple and terms.couple.as_seen_by(seat),
            stock=terms.stock,
        )

    def result(self) -> scoring.Result | None:
        if self.to_act is not None:
            return None
        terms, rules = self.terms, self.rules
        if self.contract is None:
            return stock.after_four_passes(rules, terms.stock)
        if self.contract.aim is Aim.FEW_POINTS:
            result = ramsch.settle(self.tricks, terms.dealt, terms.auction.forehand, rules.tariff)
        else:
            side = self.side
            taken = [trick for trick in self.tricks if trick.winner in side]
            card_points = points([card for trick in taken for card in trick.cards])
            side_cards = [card for seat in side for card in terms.dealt[seat]]
            result = scoring.settle(
                self.contract, side, card_points, len(taken), side_cards, rules.tariff
            )
        for reason in terms.doublings.reasons:
            result = result.doubled(reason)
        return stock.settled(result, self.contract, terms.stock) if terms.stock else result

    def __repr__(self) -> str:
        phase = self.contract.name if self.contract else "auction"
        return f"<Schafkopf: {phase}, {len(self.tricks)} tricks played, to act: {self.to_act}>"


def begin(terms: Terms) -> State:
    """The state before the next word or, given a contract, before the first card."""
    contract, auction = terms.contract, terms.auction
    if contract is None:
        trick = Trick(ranking("rufer", None, auction.rules.short), auction.forehand)
        return State(terms, terms.hands, (), trick, terms.phase.to_act)
    to_act = None if contract.aim is Aim.SHOWN else auction.forehand
    trick = Trick(contract.ranking, auction.forehand)
    return State(terms, terms.hands, (), trick, to_act, contract.called_ace)
