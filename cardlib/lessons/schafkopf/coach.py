"""The Schafkopf coach at a table: its hindsight, its words for a price, and its chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from cardlib.analysis import card_values
from cardlib.cards import Card
from cardlib.game import Move, finished_result
from cardlib.game.advice import Verdict
from cardlib.games.schafkopf import State, View
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.solver import OpenDeal, OutOfWork
from cardlib.games.schafkopf.contracts import points
from cardlib.message import Message
from cardlib.teaching.scene.parts import Block, Line, Lines
from cardlib.teaching.table.coach import Coach

WORK = 6_000_000  # search nodes for one tick
UNCOMPILED_SHARE = 70


def _by_points(state: State | View) -> bool:
    return state.contract is not None and state.contract.for_points


def _nodes() -> int:
    return WORK if engines.fastest().compiled else WORK // UNCOMPILED_SHARE


def _open(state: State, nodes: int) -> OpenDeal:
    return OpenDeal(state, state.hands, state.side, engines.fastest(), nodes)


def _for_seat(state: State, seat: int, value: int) -> int:
    return value if seat in state.side else 120 - value


def _goal(state: State, seat: int) -> int:
    return 61 if seat in state.side else 60


class SchafkopfCoach(Coach[State, View]):
    """Hindsight is the solver's, in card points."""

    units = "by_tariff"

    def moment(self, view: View) -> Message:
        if view.contract:
            return Message("review.trick", number=len(view.tricks) + 1)
        return Message(f"moment.{view.phase.task}")

    def price(self, view: View, verdict: Verdict) -> Message | None:
        from cardlib.games.schafkopf.coach.scale import has_tariff  # numpy

        if has_tariff(view):
            return Message("by_tariff.price", cost=verdict.cost) if verdict.cost > 0.5 else None
        wins = round(100 * verdict.cost / 2 ** len(view.doublings.reasons))
        return Message("by_tariff.tally", count=wins) if wins else None

    def warm_up(self) -> bool:
        return engines.warm_up()

    def hindsight(self, states: Sequence[State], turn: int, verdict: Verdict) -> Mapping[Move, int]:
        state = states[turn]
        if not (isinstance(verdict.played, Card) and _by_points(state)):
            return {}
        seat, cards = state.to_act or 0, [m for m in state.legal_moves() if isinstance(m, Card)]
        with suppress(OutOfWork):
            values = _open(state, _nodes()).values(cards)
            return {card: _for_seat(state, seat, value) for card, value in values.items()}
        return {}

    def outcome(self, states: Sequence[State], turn: int) -> int:
        end = states[-1]
        return _for_seat(end, states[turn].to_act or 0, finished_result(end.result()).card_points)

    def is_bad_luck(self, states: Sequence[State], turn: int, got: int, could: int) -> bool:
        return got < _goal(states[-1], states[turn].to_act or 0) <= could

    def line(self, state: State, move: Move) -> tuple[State, ...]:
        states = [state, state.play(move)]
        while (state := states[-1]).to_act is not None:
            values = card_values(state)
            pick = max if state.to_act in state.side else min
            states.append(state.play(pick(values, key=values.__getitem__)))
        return tuple(states)

    def overview(self, states: Sequence[State], seat: int) -> tuple[Block, ...]:
        if not _by_points(states[-1]):
            return ()
        play, side = [state for state in states if state.contract], states[-1].side
        course: list[tuple[float, float]] = []
        nodes = _nodes()
        with suppress(OutOfWork):  # from the end, so that it is the first tricks that go without
            for state in reversed(play):
                deal = _open(state, nodes)
                value = _for_seat(state, seat, deal.value())
                course.insert(0, (len(state.tricks) + len(state.trick.cards) / 4, value))
                nodes -= deal.nodes
        ours = [t for t in states[-1].tricks if (t.winner in side) == (seat in side)]
        taken = tuple(
            (len(s.tricks), sum(points(t.cards) for t in s.tricks if t in ours))
            for s in play
            if not s.trick.cards
        )
        last, goal = len(states[-1].tricks), _goal(states[-1], seat)
        lines = (
            Line(Message("course_of_hand.open_value"), tuple(course)),
            Line(Message("course_of_hand.taken"), taken),
            Line(
                Message("course_of_hand.goal", points=goal), ((0, goal), (last, goal)), dashed=True
            ),
        )
        x_ticks, y_ticks = (tuple((n, n) for n in r) for r in (range(last + 1), range(0, 121, 30)))
        return (Lines(Message("course_of_hand.title"), lines, x_ticks, y_ticks),)


COACH = SchafkopfCoach()
