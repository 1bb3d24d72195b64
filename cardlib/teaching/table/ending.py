"""The last tricks of a deal, and what best play makes of them."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Self

from cardlib.game import Move, S, after_move
from cardlib.message import Message
from cardlib.teaching.scene.parts import Block

MOST_CARDS = 4  # in a hand: a plain search of more would make a click wait
MOST_TRIES = 300


@dataclass(frozen=True)
class Explanation:
    """What differs between best play after the right card and after a wrong one."""

    idea: str
    nudge: Message  # where to look
    rule: Message  # the idea, without the card to play
    gain: Message  # what the right card achieves
    fault: Message  # what the wrong card allows
    exception: tuple[Message, ...] = ()  # the maxim that speaks for the wrong card
    layout: tuple[Message, ...] = ()  # how hidden cards are supposed to lie
    refutation: tuple[Message, ...] = ()  # the wrong card's line, trick by trick
    stakes: tuple[Message, ...] = ()  # what the difference decides

    @property
    def why(self) -> tuple[Message, ...]:
        return (*self.exception, *self.layout, self.gain, self.fault, *self.stakes)

    @property
    def why_not(self) -> tuple[Message, ...]:
        """It leaves the right card to be found."""
        idea = Message("goal.idea", rule=self.rule)
        return (*self.exception, *self.layout, self.fault, *self.refutation, idea)


class Ending(ABC, Generic[S]):
    """The last tricks of a deal, and what they are worth to one seat."""

    start: S
    seat: int
    hidden = False  # whether the learner sees only their own cards

    @abstractmethod
    def worth(self, state: S) -> int:
        """What the learner has gained since the start; more is better."""

    @abstractmethod
    def allies(self) -> tuple[int, ...]:
        """The seats that play for the learner, their own included."""

    @abstractmethod
    def say(self, part: str, **arguments: object) -> Message:
        """The game's words for prompt, reached, missed, turning_point and (if hidden) lucky."""

    @abstractmethod
    def explain(self, state: S, right: Move, wrong: Move, over: bool = False) -> Explanation:
        """Why `right` is worth more. Until the ending is `over`, hidden cards play no part."""

    @abstractmethod
    def relative(self, rng: random.Random) -> Self:
        """A random ending of the same kind and size."""

    @abstractmethod
    def value(self, state: S) -> int:
        """The worth at the end under best play."""

    @abstractmethod
    def is_tempting(self, state: S, right: Move, wrong: Move) -> bool:
        """Whether a learner has a reason to prefer the wrong move."""

    def notes(self, state: S) -> tuple[Block, ...]:
        """What lies beside the table, where cards are hidden."""
        return ()

    def values(self, state: S) -> dict[Move, int]:
        return dict(_values(self, state))

    def best_move(self, state: S) -> Move:
        values = self.values(state)
        return (max if state.to_act in self.allies() else min)(values, key=values.__getitem__)

    def tempting(self, state: S, right: Move, wrong: list[Move]) -> Move:
        """Of these wrong moves, the one to explain."""
        return min(wrong, key=self.values(state).__getitem__)

    def played_out(self, state: S, move: Move) -> S:
        """The end of best play after this move."""
        state = after_move(state, move)
        while state.to_act is not None:
            state = after_move(state, self.best_move(state))
        return state

    def another(self, rng: random.Random) -> Self:
        """One in which the learner's first decision matters, or else the last one tried."""
        for _ in range(MOST_TRIES):
            ending = self.relative(rng)
            state = ending.start
            while state.to_act != ending.seat:
                state = after_move(state, ending.best_move(state))
            values = ending.values(state).values()
            if max(values) - min(values) >= 10:
                break
        return ending


AnyEnding = Ending[Any]


@lru_cache(maxsize=512)
def _values(ending: Ending[S], state: S) -> tuple[tuple[Move, int], ...]:
    """Kept, since the hint, the reply and the verdict all ask about the same positions."""
    return tuple((move, ending.value(after_move(state, move))) for move in state.legal_moves())
