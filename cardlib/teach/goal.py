"""Playing an ending to a goal. The others play their best; every line that gets there passes."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from cardlib.message import Message
from cardlib.teach.exercise import HINTS, hint_button, stars_for
from cardlib.teach.scene import Scene, control
from cardlib.teach.sitting import Sitting
from cardlib.teach.stage import Stage

MOST_CARDS = 4  # in a hand: a plain search of more would make a click wait
UNBOUNDED = 10_000


class Ending(ABC):
    """The last tricks of a deal, and what they are worth to one seat."""

    start: Any
    seat: int
    hidden = False  # whether the learner sees only their own cards

    @abstractmethod
    def worth(self, state: Any) -> int:
        """What the learner has gained since the start; more is better."""

    @abstractmethod
    def allies(self) -> tuple[int, ...]:
        """The seats that play for the learner, their own included."""

    @abstractmethod
    def say(self, part: str, **arguments: object) -> Message:
        """The game's words for prompt, nudge, rule, reached and missed."""

    @abstractmethod
    def relative(self, rng: random.Random) -> Self:
        """A random ending of the same kind and size."""

    def value(self, state: Any, floor: int = -UNBOUNDED, ceiling: int = UNBOUNDED) -> int:
        """The worth at the end under best play, by alpha-beta search."""
        if state.to_act is None:
            return self.worth(state)
        ours = state.to_act in self.allies()
        for move in state.legal_moves():
            value = self.value(state.play(move), floor, ceiling)
            floor, ceiling = (max(floor, value), ceiling) if ours else (floor, min(ceiling, value))
            if floor >= ceiling:
                break
        return floor if ours else ceiling

    def values(self, state: Any) -> dict[Any, int]:
        return dict(_values(self, state))

    def best_move(self, state: Any) -> Any:
        values = self.values(state)
        return (max if state.to_act in self.allies() else min)(values, key=values.__getitem__)

    def another(self, rng: random.Random) -> Self:
        """One in which the learner's first decision matters."""
        while True:
            ending = self.relative(rng)
            state = ending.start
            while state.to_act != ending.seat:
                state = state.play(ending.best_move(state))
            values = ending.values(state).values()
            if max(values) - min(values) >= 10:
                return ending


@lru_cache(maxsize=512)
def _values(ending: Ending, state: Any) -> tuple[tuple[Any, int], ...]:
    """Kept, since the hint, the reply and the verdict all ask about the same positions."""
    return tuple((move, ending.value(state.play(move))) for move in state.legal_moves())


@dataclass(frozen=True)
class Goal(Sitting):
    ending: Ending = field(kw_only=True)
    target: int = field(kw_only=True)
    key: str = ""  # under which its stars are kept
    slips: int = 0
    hints: int = 0
    repeated: bool = False  # the way has been seen, so it earns nothing

    @property
    def solved(self) -> bool:
        return self.over and self.ending.worth(self.state) >= self.target

    @property
    def stars(self) -> int | None:
        return stars_for(self.slips, self.hints) if self.solved else None

    def act(self, action: str, value: str = "") -> Goal:
        verb, _, move = action.partition(":")
        match verb:
            case "move":
                return self.moved(move)
            case "tick" if self.trick_on_table:
                return replace(self, trick_on_table=False)._judged()
            case "tick":
                return self.moved(self.ending.best_move(self.state))
            case "hint":
                return self._hint()
            case "retry" if self.solved:
                return replace(self.rewound(0), slips=0, hints=0, repeated=True)
            case "retry":
                return self.rewound(0)
        ending = self.ending.another(random.Random(self.seed))
        return replace(set_goal(self.stage, ending, self.seed + 1), key=self.key).recall(
            self.progress
        )

    def _hint(self) -> Goal:
        if self.hints < 2:
            message = self.ending.say(HINTS[self.hints])
        elif self.ending.value(self.state) < self.target:
            message = self._turning_point()
        else:
            move = self.ending.best_move(self.state)
            message = Message("goal.solution", [move], move=move)
        return replace(
            self, hints=min(self.hints + 1, len(HINTS)), feedback=(message,), tone="hint"
        )

    def _judged(self) -> Goal:
        if not self.over:
            return self
        worth = self.ending.worth(self.state)
        if self.solved:
            reached = self.ending.say("reached", worth=worth, target=self.target)
            feedback = (reached, *self._key_move())
            progress = self.progress.with_stars(self.key, None if self.repeated else self.stars)
            return replace(self, feedback=feedback, tone="right", progress=progress)
        feedback = (
            self.ending.say("missed", worth=worth, target=self.target),
            self._turning_point(),
        )
        return replace(self, feedback=feedback, tone="wrong", slips=self.slips + 1)

    def _decisions(self) -> list[tuple[Any, dict[Any, int]]]:
        turns = [self.turns[index] for index in self.own_turns()]
        return [(turn.move, self.ending.values(turn.before)) for turn in turns]

    def _turning_point(self) -> Message:
        move, values = next((m, v) for m, v in self._decisions() if v[m] < self.target)
        return self.ending.say("turning_point", move=move, worth=values[move])

    def _key_move(self) -> tuple[Message, ...]:
        for move, values in self._decisions():
            worst = min(values, key=values.__getitem__)
            if values[worst] < self.target:
                return (self.ending.say("key_move", move=move, other=worst, worth=values[worst]),)
        return ()

    def scene(self) -> Scene:
        view = self.state.view(self.seat)
        scene = self.stage.scene(
            view,
            live=self.my_turn,
            last_trick=self.trick_on_table or self.over,
            revealed=None if self.ending.hidden else self.state,
        )
        return replace(
            self.dressed(scene),
            heading=None if self.over else scene.prompt,
            prompt=self.ending.say(
                "prompt", target=self.target, worth=self.ending.worth(self.state)
            ),
            beside=self.stage.counting(view) if self.ending.hidden and not self.over else (),
            stars=self.stars if self.solved else self.progress.get(f"stars/{self.key}"),
            controls=(
                hint_button(self.hints, self.my_turn),
                control(
                    "retry",
                    bool(self.own_turns()),
                    "primary" if self.over and not self.solved else "",
                ),
                control("another", mark="primary" if self.solved else ""),
            ),
        )


def set_goal(stage: Stage, ending: Ending, seed: int) -> Goal:
    """The goal is whatever best play achieves."""
    target = ending.value(ending.start)
    return Goal(stage, ending.start, ending.seat, seed, ending=ending, target=target)
