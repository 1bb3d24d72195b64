"""Schafkopf endings: the learner's side takes as many card points as it can."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from cardlib.analysis import card_values, solve
from cardlib.cards import Card, Hand
from cardlib.game import Move, replaced, replay
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Rules, State, View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.analysis.engines import PLAIN, Engine, is_ready
from cardlib.games.schafkopf.analysis.solver import FEW_CARDS
from cardlib.games.schafkopf.auction import Auction
from cardlib.games.schafkopf.bots import maxims
from cardlib.games.schafkopf.contracts import points
from cardlib.games.schafkopf.terms import Terms
from cardlib.lessons.schafkopf.counting import counting_board
from cardlib.lessons.schafkopf.endings.lines import Lines
from cardlib.lessons.schafkopf.endings.sure import SureSearch
from cardlib.lessons.schafkopf.endings.telling import explanation, maxim_for
from cardlib.lessons.schafkopf.positions import random_positions
from cardlib.message import BadInput, Message, check_number
from cardlib.teaching.scene.parts import Block
from cardlib.teaching.scene.trick_table import tricks_so_far
from cardlib.teaching.table.ending import Ending, Explanation

MOST_DEALS = 100  # that fit a hidden ending: a search over more would make a click wait
PLAIN_CARDS = 5  # in a hand: so few are solved sooner than numba has compiled
# The lone player's points from which a hand is paid differently.
STAKES = {61: "wins", 91: "schneider", 31: "out_of_schneider"}


def _points_left(state: State) -> int:
    return points(card for hand in (*state.hands, state.trick.cards) for card in hand)


def _hands_for(trick: Trick, line: Sequence[Card]) -> tuple[Hand, ...]:
    """The hands from which these cards are played, from the open trick on."""
    hands: list[list[Card]] = [[], [], [], []]
    for card in line:
        trick = replace(trick, cards=(*trick.cards, card))
        hands[trick.seat_of(card)].append(card)
        if len(trick.cards) == 4:
            trick = Trick(trick.ranking, trick.winner)
    return tuple(map(trick.ranking.sort, hands))


def _engine(state: State) -> Engine | None:
    return PLAIN if max(map(len, state.hands)) <= PLAIN_CARDS and not is_ready() else None


# The hint, the reply and the verdict all ask about the same positions.
sure_search = lru_cache(4)(SureSearch)


@lru_cache(256)
def _sure_points(view: View) -> dict[Card, int]:
    """They are the same in every deal that fits the view."""
    cards = (move for move in view.legal_moves() if isinstance(move, Card))
    return {card: sure_search(view).value(card) for card in cards}


_open_values = lru_cache(512)(card_values)


@dataclass(frozen=True)
class SchafkopfEnding(Ending[State]):
    start: State
    seat: int = 0

    def allies(self) -> tuple[int, ...]:
        side = self.start.side
        return tuple(seat for seat in range(4) if (seat in side) == (self.seat in side))

    def worth(self, state: State) -> int:
        allies = self.allies()
        return sum(points(trick.cards) for trick in state.tricks if trick.winner in allies)

    def _for_allies(self, state: State, declarers_points: int) -> int:
        total = _points_left(state) + sum(points(trick.cards) for trick in state.tricks)
        return declarers_points if self.seat in state.side else total - declarers_points

    def value(self, state: State) -> int:
        return self._for_allies(state, solve(state, _engine(state)))

    def values(self, state: State) -> dict[Move, int]:
        found = _open_values(state, _engine(state))
        return {card: self._for_allies(state, value) for card, value in found.items()}

    def best_move(self, state: State) -> Move:
        only, *others = state.legal_moves()
        return super().best_move(state) if others else only

    def is_tempting(self, state: State, right: Move, wrong: Move) -> bool:
        """A maxim speaks for it, it takes the trick at once, or it is the cheapest to part with."""
        assert isinstance(right, Card)
        assert isinstance(wrong, Card)
        view = state.view(self.seat)
        seat = maxims.Counting(view)
        grabs = wrong in seat.winners() if state.trick.cards else seat.is_top(wrong)
        usual = wrong in (maxims.choose(view).move, seat.cheapest(seat.legal))
        return grabs or usual or bool(maxim_for(wrong, right, state, self.allies()))

    def say(self, part: str, **arguments: object) -> Message:
        return Message(f"ending.{part}", **arguments)

    def tempting(self, state: State, right: Move, wrong: list[Move]) -> Move:
        """The best card that a maxim speaks for, else the worst of the likeliest kind."""
        assert isinstance(right, Card)
        cards = [move for move in wrong if isinstance(move, Card)]
        if taught := [card for card in cards if maxim_for(card, right, state, self.allies())]:
            return max(taught, key=self.values(state).__getitem__)
        order = state.trick.ranking
        alike = () if state.trick.cards else order.in_suit(cards, order.suit_of[right])
        lures = [move for move in wrong if self.is_tempting(state, right, move)]
        return super().tempting(state, right, [*alike] or lures or wrong)

    def explain(self, state: State, right: Move, wrong: Move, over: bool = False) -> Explanation:
        return explanation(self._lines(state, right, wrong, self.played_out(state, wrong)))

    def _lines(self, state: State, right: Move, wrong: Move, bad_end: State) -> Lines:
        assert isinstance(right, Card)
        assert isinstance(wrong, Card)
        done = len(state.tricks)
        good, bad = self.played_out(state, right).tricks[done:], bad_end.tricks[done:]
        return Lines(state, self.seat, self.allies(), right, wrong, good, bad)

    def relative(self, rng: random.Random) -> SchafkopfEnding:
        assert self.start.contract is not None
        cards = min(max(len(self.start.hands[self.seat]), 2), FEW_CARDS)
        state = next(random_positions(self.start.contract, cards, rng))
        return SchafkopfEnding(replace(state, tricks=()), rng.randrange(4))


@dataclass(frozen=True)
class HiddenEnding(SchafkopfEnding):
    """The learner plays alone and sees only their own cards; the defenders see everything."""

    counted: bool = True  # for the learner, who otherwise gets only the earlier tricks
    hidden = True

    def value(self, state: State) -> int:
        """What the learner can make sure of, however the unseen cards lie."""
        if state.to_act is None:
            return self.worth(state)
        if state.to_act == self.seat:
            return max(self.values(state).values())
        return self.worth(state) + sure_search(state.view(self.seat)).value()

    def values(self, state: State) -> dict[Move, int]:
        if state.to_act != self.seat:
            return Ending.values(self, state)
        sure = _sure_points(state.view(self.seat))
        return {card: self.worth(state) + more for card, more in sure.items()}

    def notes(self, state: State) -> tuple[Block, ...]:
        view = state.view(self.seat)
        return counting_board(view) if self.counted else (tricks_so_far(view.tricks),)

    def best_move(self, state: State) -> Move:
        if state.to_act == self.seat:
            return super().best_move(state)
        return SchafkopfEnding(self.start, self.seat).best_move(state)

    def say(self, part: str, **arguments: object) -> Message:
        return Message(f"blind_ending.{part}", **arguments)

    def explain(self, state: State, right: Move, wrong: Move, over: bool = False) -> Explanation:
        values = self.values(state)
        if over and self.worth(end := self.played_out(state, wrong)) < self.value(self.start):
            told = explanation(self._lines(state, right, wrong, end))
        else:
            assert isinstance(wrong, Card)
            line = [wrong, *sure_search(state.view(self.seat)).worst_case(wrong)]
            supposed = replace(state, hands=_hands_for(state.trick, line))
            end = replay(supposed, line)[-1]
            lines = self._lines(supposed, right, wrong, end)
            told = explanation(lines, supposed=True)
        crossed = [name for mark, name in STAKES.items() if values[wrong] < mark <= values[right]]
        stakes = [self.say(name, sure=values[right], worth=values[wrong]) for name in crossed]
        return replace(told, stakes=tuple(stakes[:1]))

    def relative(self, rng: random.Random) -> HiddenEnding:
        assert self.start.contract is not None
        for state in islice(random_positions(self.start.contract, 3, rng), 20_000):
            seat = state.declarer or 0
            if state.to_act == seat and Deduction(state.view(seat)).count <= 12:
                return HiddenEnding(state, seat)
        return self


def hidden_ending(state: State) -> HiddenEnding:
    if state.side != (0,) or state.to_act is None:
        raise BadInput(Message("author.needs_lone"))
    count = Deduction(state.view(0)).count
    if count > MOST_DEALS or len(state.hands[0]) > FEW_CARDS:
        raise BadInput(Message("author.too_open", count=count, most=MOST_DEALS, cards=FEW_CARDS))
    return HiddenEnding(state)


def last_tricks(
    hands: tuple[Hand, ...], contract: Contract, declarer: int, partner: int | None, leader: int
) -> State:
    """A deal with only these cards left. `partner` has played the called ace, if it is gone."""
    check_number("declarer", declarer, 0, 3)
    check_number("leader", leader, 0, 3)
    ace, dealt = contract.called_ace, hands
    if contract.lacks_suit:
        raise BadInput(Message("contract.needs_suit", name=contract.name))
    if ace in hands[declarer]:
        raise BadInput(Message("call.own", ace=ace))
    played = ace is not None and not any(ace in hand for hand in hands)
    if played:
        if partner not in {0, 1, 2, 3} - {declarer}:
            raise BadInput(Message("ending.needs_partner", ace=ace))
        assert ace is not None
        dealt = replaced(hands, partner, Hand((*hands[partner], ace)))
    terms = Terms(dealt, Auction(Rules(), leader, winner=declarer), contract)
    return State(terms, hands, (), Trick(contract.ranking, leader), leader, None if played else ace)
