"""Playing an ending to a goal. The others play their best; every line that gets there passes."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from typing import Self

from cardlib.cards import Card
from cardlib.game import AnyState, Move
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.parts import Scene, Tone, control
from cardlib.teaching.table.ending import AnyEnding, Explanation
from cardlib.teaching.table.stage import AnyStage
from cardlib.teaching.table.turns import Turn, TurnTaking
from cardlib.teaching.tutor.attempt import Attempt, attempt_at, with_attempt
from cardlib.teaching.tutor.exercise import (
    HINTS,
    hint_button,
    shown_stars,
    stars_for,
    way_to_more_stars,
)
from cardlib.teaching.tutor.levels import ending_level, with_ending
from cardlib.teaching.tutor.progress import Progress


@dataclass(frozen=True)
class Goal(TurnTaking):
    ending: AnyEnding = field(kw_only=True)
    target: int = field(kw_only=True)
    key: str = ""  # under which its stars are kept
    position: str = ""  # the id of an ending that comes again after a reload
    slips: int = 0
    hints: int = 0  # the most that one decision has needed
    asked: int = 0  # hints on the decision `asked_at`; each decision starts with its nudge
    asked_at: AnyState | None = None
    repeated: bool = False  # the way has been seen, so it earns nothing
    topic: str = ""  # the skill that it counts for
    level: int = 0  # of an ending from practice
    one_try: bool = False  # it stops at the first card that gives up the goal

    @property
    def closed(self) -> bool:
        return self.solved or (self.one_try and self.slips > 0)

    @property
    def solved(self) -> bool:
        return self.over and self.ending.worth(self.state) >= self.target

    @property
    def stars(self) -> int | None:
        return stars_for(self.slips, self.hints) if self.solved else None

    def recall(self, progress: Progress) -> Self:
        """With the slips and hints of earlier visits, and of other tabs and devices."""
        now = replace(self, progress=progress)
        if not (self.key and self.position):
            return now
        attempt = attempt_at(progress, self.key)
        if attempt == Attempt() != attempt_at(self.progress, self.key):  # it has been erased
            return replace(now.rewound(0), slips=0, hints=0, asked=0, repeated=False)
        if self.solved or self.repeated:
            return now
        slips, hints = max(self.slips, attempt.slips), max(self.hints, attempt.hints)
        return replace(now, slips=slips, hints=hints, repeated=attempt.solved)

    def act(self, action: Action, value: str = "") -> Goal:
        after = self._counted(self._after(action))
        if not (after.position and (after.slips or after.hints or after.solved)):
            return after
        attempt = Attempt(after.slips, after.hints, after.solved)
        return replace(after, progress=with_attempt(after.progress, self.key, attempt))

    def _counted(self, after: Goal) -> Goal:
        """A first try counts for the skill, but not if it owes its success to a hint or to luck."""
        if self.slips or self.repeated or self.solved or not (after.slips or after.solved):
            return after
        right = after.solved and after.hints < len(HINTS)
        if right and (after.hints or after._gave_up()):
            return after
        progress = after.progress.with_answer(self.topic, right, self.position)
        if not self.level or self.one_try:
            return replace(after, progress=progress)
        progress = with_ending(progress, self.topic, right)
        level = ending_level(progress, self.topic)
        moved = Message("goal.up" if right else "goal.down", level=level)
        news = (moved,) if level != self.level and after.feedback else ()
        return replace(after, progress=progress, feedback=after.feedback + news)

    def _gave_up(self) -> bool:
        return any(values[turn.move] < self.target for turn, values in self._decisions())

    def _after(self, action: Action) -> Goal:
        match action.verb:
            case Verb.MOVE if self.one_try:
                return self.moved(action.subject)._stopped_at_a_slip()
            case Verb.MOVE:
                return self.moved(action.subject)
            case Verb.TICK if self.trick_on_table:
                return replace(self, trick_on_table=False)._judged()
            case Verb.TICK:
                return self.moved(self.ending.best_move(self.state))
            case Verb.HINT:
                return self._hint()
            case Verb.RETRY if self.solved:
                return replace(self.rewound(0), slips=0, hints=0, asked=0, repeated=True)
            case Verb.RETRY:
                # Or no ending would ever be missed, and the level could only rise.
                slipped = bool(self.level) and not self.over and self._gave_up()
                return replace(self.rewound(0), slips=self.slips + slipped)
            case Verb.ANOTHER:
                ending = self.ending.another(random.Random(self.seed))
                goal = set_goal(self.stage, ending, self.seed + 1)
                progress = with_attempt(self.progress, self.key, Attempt())
                return replace(goal, key=self.key, topic=self.topic, progress=progress)
        raise UnknownAction(action)

    def _stopped_at_a_slip(self) -> Goal:
        """At once, so that no reload can take back a card that is seen to fail."""
        if not self._gave_up():
            return self
        return replace(self, feedback=self._slip("turning_point"), tone=Tone.WRONG, slips=1)

    def _hint(self) -> Goal:
        values = self.ending.values(self.state)
        if min(values.values()) >= self.target:
            free = Message("goal.any_card" if len(values) > 1 else "goal.one_card")
            return replace(self, feedback=(free,), tone=Tone.HINT)
        asked = min(self._asked_here + 1, len(HINTS))
        if max(values.values()) < self.target:
            feedback = self._slip("turning_point")
        else:
            move = self.ending.best_move(self.state)
            told = self._explained(self.state, move)
            solution = Message("goal.solution", [move] if isinstance(move, Card) else [], move=move)
            feedback = ((told.nudge,), (*told.layout, told.rule), (solution, *told.why))[asked - 1]
        hinted = replace(self, hints=max(self.hints, asked), asked=asked, asked_at=self.state)
        return replace(hinted, feedback=feedback, tone=Tone.HINT)

    @property
    def _asked_here(self) -> int:
        return self.asked if self.asked_at == self.state else 0

    def _judged(self) -> Goal:
        if not self.over:
            return self
        worth = self.ending.worth(self.state)
        if self.solved:
            reached = self.ending.say("reached", worth=worth, target=self.target)
            feedback = (reached, *(self._slip("lucky") or self._key_move()))
            if self.repeated and self.key:
                feedback += way_to_more_stars(self.progress, self.key)
            progress = self.progress.with_stars(self.key, None if self.repeated else self.stars)
            return replace(self, feedback=feedback, tone=Tone.RIGHT, progress=progress)
        missed = self.ending.say("missed", worth=worth, target=self.target)
        feedback = (missed, *self._slip("turning_point"))
        return replace(self, feedback=feedback, tone=Tone.WRONG, slips=self.slips + 1)

    def _decisions(self) -> list[tuple[Turn, dict[Move, int]]]:
        turns = [self.turns[index] for index in self.own_turns()]
        return [(turn, self.ending.values(turn.before)) for turn in turns]

    def _explained(self, state: AnyState, right: Move) -> Explanation:
        wrong = [move for move, value in self.ending.values(state).items() if value < self.target]
        tempting = self.ending.tempting(state, right, wrong)
        return self.ending.explain(state, right, tempting, self.over)

    def _slip(self, part: str) -> tuple[Message, ...]:
        """The first move that gave up the goal. With hidden cards, luck may have made up for it."""
        for turn, values in self._decisions():
            if values[turn.move] < self.target:
                right = self.ending.best_move(turn.before)
                told = self.ending.explain(turn.before, right, turn.move, self.over)
                slip = self.ending.say(part, move=turn.move, worth=values[turn.move])
                return (slip, *told.why_not)
        return ()

    def _key_move(self) -> tuple[Message, ...]:
        for turn, values in self._decisions():
            if min(values.values()) < self.target:
                key = Message("goal.key_move", move=turn.move)
                return (key, *self._explained(turn.before, turn.move).why)
        return ()

    def scene(self) -> Scene:
        view = self.state.view(self.seat)
        scene = self.stage.scene(
            view,
            live=self.my_turn and not self.closed,
            last_trick=self.trick_on_table or self.over,
            revealed=None if self.ending.hidden else self.state,
        )
        told = self.with_news(scene)
        return replace(
            told,
            wait=None if self.closed else told.wait,
            heading=None if self.over else scene.prompt,
            prompt=self.ending.say(
                "prompt", target=self.target, worth=self.ending.worth(self.state)
            ),
            beside=() if self.over else self.ending.notes(self.state),
            stars=shown_stars(self.progress, self.key, self.stars, self.repeated),
            solved=self.solved and not self.level,  # practice leads on by itself
            controls=(
                hint_button(self._asked_here, self.my_turn),
                control(
                    Verb.RETRY,
                    bool(self.own_turns()),
                    primary=self.over and not self.solved,
                ),
                control(Verb.ANOTHER),
            ),
        )


def set_goal(stage: AnyStage, ending: AnyEnding, seed: int) -> Goal:
    """The goal is whatever best play achieves."""
    target = ending.value(ending.start)
    return Goal(stage, ending.start, ending.seat, seed, ending=ending, target=target)
