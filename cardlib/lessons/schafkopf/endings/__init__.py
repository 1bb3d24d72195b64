"""Schafkopf endings: the learner's side takes as many card points as it can."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from cardlib.analysis import solve
from cardlib.cards import Card, Hand
from cardlib.game import Move, replaced
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Rules, State
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.analysis.solver import FEW_CARDS
from cardlib.games.schafkopf.auction import Auction
from cardlib.games.schafkopf.contracts import points
from cardlib.games.schafkopf.terms import Terms
from cardlib.lessons.schafkopf.endings.lines import Lines
from cardlib.lessons.schafkopf.endings.telling import explanation, maxim_for
from cardlib.lessons.schafkopf.positions import random_positions
from cardlib.message import BadInput, Message, check_number
from cardlib.teaching.table.ending import Ending, Explanation

MOST_DEALS = 100  # that fit a hidden ending: a search over more would make a click wait
# The lone player's points from which a hand is paid differently.
STAKES = {61: "wins", 91: "schneider", 31: "out_of_schneider"}


def _points_left(state: State) -> int:
    return points(card for hand in (*state.hands, state.trick.cards) for card in hand)


def _last_trick(state: State) -> Trick:
    leader = state.trick.leader
    cards = tuple(state.hands[(leader + place) % 4][0] for place in range(4))
    return Trick(state.trick.ranking, leader, cards)


def _branches(worlds: list[State]) -> Iterator[list[State]]:
    """For each card that may come next, the states after it."""
    for move in dict.fromkeys(move for world in worlds for move in world.legal_moves()):
        yield [world.play(move) for world in worlds if move in world.legal_moves()]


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

    def value(self, state: State, floor: int = 0, ceiling: int = 120) -> int:
        total = _points_left(state) + sum(points(trick.cards) for trick in state.tricks)
        return solve(state) if self.seat in state.side else total - solve(state)

    def say(self, part: str, **arguments: object) -> Message:
        return Message(f"ending.{part}", **arguments)

    def tempting(self, state: State, right: Move, wrong: list[Move]) -> Move:
        """The best card that a maxim speaks for, another lead in the same suit, or the worst."""
        assert isinstance(right, Card)
        cards = [move for move in wrong if isinstance(move, Card)]
        if taught := [card for card in cards if maxim_for(card, right, state, self.allies())]:
            return max(taught, key=self.values(state).__getitem__)
        order = state.trick.ranking
        alike = () if state.trick.cards else order.in_suit(cards, order.suit_of[right])
        return super().tempting(state, right, [*alike] or wrong)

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

    hidden = True

    def value(self, state: State, floor: int = 0, ceiling: int = 120) -> int:
        """What the learner can make sure of, however the unseen cards lie."""
        if state.to_act is None:
            return self.worth(state)
        return self._sure(self._worlds(state), floor, ceiling)

    def values(self, state: State) -> dict[Move, int]:
        """They are the same in every deal that fits, so all share one kept answer."""
        return super().values(self._worlds(state)[0] if state.to_act == self.seat else state)

    def _worlds(self, state: State) -> list[State]:
        return [replace(state, hands=hands) for hands in Deduction(state.view(self.seat)).deals()]

    def _sure(self, worlds: list[State], floor: int, ceiling: int) -> int:
        """Alpha-beta over states that the learner cannot tell apart, and must play alike."""
        first = worlds[0]
        if not first.trick.cards:
            # The result lies between what is taken and that plus all that is left.
            taken = self.worth(first)
            floor = min(max(floor, taken), ceiling)
            ceiling = max(min(ceiling, taken + _points_left(first)), floor)
            if floor == ceiling:
                return floor
            if len(first.hands[self.seat]) == 1:  # nobody has a choice any more
                wins = all(_last_trick(world).winner == self.seat for world in worlds)
                return ceiling if wins else floor
        ours = first.to_act == self.seat
        for after in _branches(worlds):
            value = self._sure(after, floor, ceiling)
            floor, ceiling = (max(floor, value), ceiling) if ours else (floor, min(ceiling, value))
            if floor >= ceiling:
                break
        return floor if ours else ceiling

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
            end = self._worst_case(self._worlds(state.play(wrong)), values[wrong])
            played = [(t.seat_of(card), card) for t in end.tricks for card in t.cards]
            left = {card for hand in state.hands for card in hand}
            hands = tuple(
                state.trick.ranking.sort(c for s, c in played if s == seat and c in left)
                for seat in range(4)
            )
            lines = self._lines(replace(state, hands=hands), right, wrong, end)
            told = explanation(lines, supposed=True)
        crossed = [name for mark, name in STAKES.items() if values[wrong] < mark <= values[right]]
        stakes = [self.say(name, sure=values[right], worth=values[wrong]) for name in crossed]
        return replace(told, stakes=tuple(stakes[:1]))

    def _worst_case(self, worlds: list[State], sure: int) -> State:
        """The end of a line in which the learner plays their best and gets no more than `sure`."""
        while worlds[0].to_act is not None:
            branches = _branches(worlds)
            if worlds[0].to_act == self.seat:
                worlds = next(b for b in branches if self._sure(b, sure - 1, sure) >= sure)
            else:
                worlds = next(b for b in branches if self._sure(b, sure, sure + 1) <= sure)
        return worlds[0]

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
