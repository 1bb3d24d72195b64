"""Everyone plays the same deals against the same bots: the deals, the ranking, the forks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from statistics import fmean
from typing import NamedTuple

from cardlib import bots
from cardlib.game import AnyState, Move, game_named, replay, split_moves
from cardlib.message import BadInput, Message
from cardlib.teaching.classroom.assignment import Assignment
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.stage import stage_of

DEALS = 4
MOST_FORKS = 3  # of one deal


def _bots_move(state: AnyState, turn: int) -> Move:
    """The one that a table makes."""
    seed = Play(stage_of(state), state).seed_at(turn)
    return bots.choose(state.view(state.to_act or 0), seed=seed).move


def _has_decisions(state: AnyState) -> bool:
    decisions = 0
    for turn in count():
        if state.to_act is None or decisions == 2:
            break
        decisions += state.to_act == 0 and len(state.legal_moves()) > 1
        state = state.play(_bots_move(state, turn))
    return decisions == 2


@lru_cache(400)
def deal(task: Assignment, number: int) -> AnyState:
    """Not one that would be thrown in, or folded at once."""
    contest = teaching_of(task.subjects[0]).contest
    assert contest is not None
    return next(filter(_has_decisions, (contest(f"{task}/{number}/{n}", number) for n in count())))


def line(task: Assignment, number: int, moves: str) -> tuple[AnyState, ...]:
    return replay(deal(task, number), split_moves(moves))


@lru_cache(8000)
def score(task: Assignment, number: int, moves: str) -> int | None:
    """None while the deal is under way. The moves are replayed, and the bots' are checked."""
    states = line(task, number, moves)
    if (result := states[-1].result()) is None:
        return None
    for turn, state in enumerate(states[:-1]):
        if state.to_act and state.play(_bots_move(state, turn)) != states[turn + 1]:
            raise BadInput(Message("homework.other_bots", number=number + 1))
    return int(result.scores[0])


def scores(task: Assignment, deals: Sequence[str]) -> list[int]:
    """Of the deals that are finished."""
    found = [score(task, number, moves) for number, moves in enumerate(deals[:DEALS])]
    if len(deals) > DEALS or None in found[:-1]:
        raise BadInput(Message("file.bad_field", name="deals"))
    return [each for each in found if each is not None]


def places(task: Assignment, totals: Mapping[int, int]) -> dict[int, int]:
    """Each pupil's place, the best first. Equal totals share one."""
    sign = 1 if game_named(task.subjects[0]).low_wins else -1
    order = sorted(sign * total for total in totals.values())
    ranked = sorted(totals, key=lambda pupil: sign * totals[pupil])
    return {pupil: order.index(sign * totals[pupil]) + 1 for pupil in ranked}


class Branch(NamedTuple):
    move: str
    pupils: int
    mean: float  # of their scores in this deal


@dataclass(frozen=True)
class Fork:
    moves: tuple[str, ...]  # that lead to it
    branches: tuple[Branch, ...]

    @property
    def pupils(self) -> int:
        return sum(branch.pupils for branch in self.branches)

    @property
    def level(self) -> bool:
        """Every choice led to the same score, so there is little to discuss."""
        return len({branch.mean for branch in self.branches}) == 1


def forks(lines: Sequence[tuple[str, int]]) -> list[Fork]:
    """From each pupil's moves and score in one deal: the busiest forks, and level ones last."""
    choices: dict[tuple[str, ...], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for text, scored in lines:
        moves = tuple(text.split(", "))
        for turn, move in enumerate(moves):
            choices[moves[:turn]][move].append(scored)
    found = []
    for before, chosen in choices.items():
        if len(chosen) > 1:
            branches = (Branch(move, len(each), fmean(each)) for move, each in chosen.items())
            found.append(Fork(before, tuple(sorted(branches, key=lambda b: -b.pupils))))
    return sorted(found, key=lambda fork: (fork.level, -fork.pupils))[:MOST_FORKS]
