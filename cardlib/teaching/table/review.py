"""A finished deal: its accuracy and the moments that mattered, and on request every decision."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from cardlib import records
from cardlib.cards import Card
from cardlib.game import AnyView, Move, game_of
from cardlib.game.advice import Grade, Verdict, accuracy
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Mistakes, Reviewed
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.parts import (
    Block,
    Button,
    Feedback,
    Grid,
    Scene,
    Tone,
    Wait,
    control,
    tab,
)
from cardlib.teaching.table import evidence, fallback
from cardlib.teaching.table.coach import AnyCoach
from cardlib.teaching.table.walkthrough import Walkthrough
from cardlib.teaching.tutor.attempt import position_id

if TYPE_CHECKING:
    from cardlib.teaching.table.play import Play

SIGNS = {Grade.BEST: "★", Grade.SOUND: "✓", Grade.INACCURACY: "?!", Grade.MISTAKE: "?"}
SIGNS |= {Grade.BLUNDER: "??"}
UNLUCKY, UNJUDGED = "≈", "–"
MOMENTS = 3
ALL = "all"  # the subject of the button that shows every decision
WARMING_MS = 250


def left_out(verdicts: Iterable[Verdict]) -> tuple[Message, ...]:
    """So that a good figure is not taken for praise where the coach has failed."""
    count = sum(verdict.failed for verdict in verdicts)
    return (Message("review.left_out", count=count),) if count else ()


@dataclass(frozen=True)
class Decision:
    turn: int
    fair: Verdict
    hindsight: Mapping[Move, int] | None = None  # None until it is worked out
    real: int = 0  # what really came of it, in the same units

    @property
    def better(self) -> Move | None:
        """The fair best after an error, and otherwise the best in hindsight, if that differs."""
        if not self.hindsight:
            return None
        if not self.fair.sound:
            return self.fair.best if self.fair.best in self.hindsight else None
        best = max(self.hindsight, key=self.hindsight.__getitem__)
        return best if self.hindsight[best] > self.hindsight[self.fair.played] else None

    @property
    def got_away(self) -> bool:
        if self.fair.sound or not (self.hindsight and self.better):
            return False
        return min(self.real, self.hindsight[self.fair.played]) >= self.hindsight[self.better]

    @property
    def weight(self) -> tuple[int, int, float]:
        """Errors count by their grade and cost, other moves by their lead over the next best.

        Cards come before bids, where the largest lead is that of passing a hopeless hand.
        """
        fair = self.fair
        if not fair.sound:
            return 100 - fair.grade.credit, 0, fair.cost
        if not fair.estimates:
            return -1, 0, 0
        top = sorted(each.mean for each in fair.estimates.values())[-2:]
        if not (fair.idea and fair.played == fair.best):
            return 0, 0, top[-1] - top[0]
        return 0, 2 if isinstance(fair.played, Card) else 1, top[-1] - top[0]


@dataclass(frozen=True)
class Review(Activity):
    """Does one piece of work on each tick: the fair verdicts, then hindsight, then the overview.

    So the first verdict can be read at once, and the page takes clicks meanwhile.
    """

    game: Play
    decisions: tuple[Decision, ...] = ()
    overview: tuple[Block, ...] | None = None  # None until all is worked out
    chosen: int | None = None  # the decision that the learner has asked for
    warming: bool = False
    in_full: bool = False  # with a tab for every decision

    @property
    def _coach(self) -> AnyCoach:
        return self.game.stage.coach()

    @cached_property
    def _turns(self) -> list[int]:
        turns = self.game.turns
        return [n for n in self.game.own_turns() if len(turns[n].before.legal_moves()) > 1]

    @cached_property
    def unlucky(self) -> Decision | None:
        """The last sound move after which things went worse than they might have.

        Another move must beat what really happened, and also the best that the move played allowed:
        otherwise the loss came later.
        """
        for each in reversed(self.decisions):
            if each.fair.sound and each.hindsight and each.better:
                got = max(each.real, each.hindsight[each.fair.played])
                could = each.hindsight[each.better]
                if self._coach.is_bad_luck(self.game.states, each.turn, got, could):
                    return each
        return None

    @property
    def moments(self) -> list[Decision]:
        """The worst errors first. A deal with few of them has its bad luck and its best move."""
        ranked = sorted(self.decisions, key=lambda each: each.weight, reverse=True)
        errors = [each for each in ranked if not each.fair.sound]
        sound = [each for each in ranked if each.fair.sound and each is not self.unlucky]
        praised = sound[: max(1, 2 - len(errors))]
        return [*errors, *praised, *filter(None, [self.unlucky])][:MOMENTS]

    @property
    def shown(self) -> Decision:
        if self.chosen is not None:
            return self.decisions[self.chosen]
        return self.moments[0] if self._judged else self.decisions[0]

    @property
    def _judged(self) -> bool:
        return len(self.decisions) == len(self._turns)

    def act(self, action: Action, value: str = "") -> Activity:
        match action.verb:
            case Verb.TICK:
                return self._worked()
            case Verb.SHOW if action.subject == ALL:
                return replace(self, in_full=True)
            case Verb.SHOW:
                return replace(self, chosen=int(action.subject))
            case Verb.REDO:
                again = self.game.retried_from(self.shown.turn)
                return replace(again, feedback=(Message("review.again"),))
            case Verb.LINE:
                return self._better_line()
            case Verb.CLOSE:
                return self.game
        raise UnknownAction(action)

    def effect(self, action: Action) -> Mistakes | None:
        """Only while it works, so that a review left open brings no learnt drill back."""
        if self.overview is not None or self.game.borrowed:
            return None
        game = self.game
        turns = [each.turn for each in self.decisions if each.fair.mistake]
        kept = {turn: records.dumps(game.states[turn]) for turn in turns}
        found = tuple((record, game.seed_at(turn)) for turn, record in kept.items())
        return Mistakes(found, self._reviewed(kept))

    def _reviewed(self, kept: Mapping[int, str]) -> Reviewed | None:
        game, percent = self.game, accuracy(each.fair for each in self.decisions)
        if percent is None or not self._judged:
            return None
        errors = tuple(
            (each.fair.idea.name, 100 - each.fair.grade.credit, kept.get(each.turn, ""))
            for each in self.decisions
            if each.fair.idea and not each.fair.sound
        )
        dealt = [sorted(map(str, hand)) for hand in game.states[0].hands]
        return Reviewed(game.state.game, position_id((dealt, game.seat)), percent, errors)

    def at_stake(self) -> Message | None:
        return self.game.at_stake()

    def _view(self, turn: int) -> AnyView:
        return self.game.turns[turn].before.view(self.game.seat)

    def _worked(self) -> Review:
        game, decisions = self.game, list(self.decisions)
        if len(decisions) < len(self._turns):
            turn = self._turns[len(decisions)]
            view, move = self._view(turn), game.turns[turn].move
            fair = fallback.verdict(game.stage, view, move, game.seed_at(turn))
            return replace(self, decisions=(*decisions, Decision(turn, fair)))
        with fallback.survived("the coach's hindsight"):
            return self._with_more_hindsight()
        return replace(self, overview=())

    def _with_more_hindsight(self) -> Review:
        game, decisions = self.game, list(self.decisions)
        if not self._coach.warm_up():
            return replace(self, warming=True)
        for place, decision in enumerate(decisions):
            if decision.hindsight is None and not decision.fair.failed:
                values = self._coach.hindsight(game.states, decision.turn, decision.fair)
                real = self._coach.outcome(game.states, decision.turn) if values else 0
                decisions[place] = replace(decision, hindsight=values, real=real)
                return replace(self, decisions=tuple(decisions), warming=False)
        return replace(self, overview=self._coach.overview(game.states, game.seat))

    def _better_line(self) -> Walkthrough:
        better = self.shown.better
        assert better is not None
        states = self._coach.line(self.game.states[self.shown.turn], better)
        verdict, _ = self.game.stage.summary(states[-1], self.game.seat)
        notes = {0: Message(f"{self._coach.units}.line"), len(states) - 1: verdict[0]}
        return Walkthrough(self.game.stage, states, notes, self.game.seat, parent=self)

    def _wait(self) -> Wait | None:
        if self.overview is not None:
            return None
        done = sum(3 if decision.hindsight is None else 4 for decision in self.decisions)
        share = done / (4 * len(self._turns) + 1)
        if self.warming:
            return Wait(WARMING_MS, Message("coach.compiling"), share)
        return Wait(0, Message("review.working"), share)

    def scene(self) -> Scene:
        if not self.decisions:
            table = replace(self.game.scene(), feedback=Feedback(), extras=())
            return replace(table, controls=(control(Verb.CLOSE),), wait=self._wait())
        decision, stage = self.shown, self.game.stage
        view, fair = self._view(decision.turn), decision.fair
        chose = Message("review.you_chose", move=stage.move_name(view, fair.played))
        line = control(Verb.LINE, decision.better is not None)
        return replace(
            stage.scene(view),
            heading=self._heading(),
            prompt=joined(self._coach.moment(view), chose),
            choices=self._tabs(),
            feedback=Feedback(self._said(decision), Tone.NONE if fair.sound else Tone.HINT),
            controls=(line, control(Verb.REDO, primary=True), control(Verb.CLOSE)),
            below=(*self._to_remember(), *self._evidence(decision), *(self.overview or ())),
            wait=self._wait(),
        )

    def _heading(self) -> Message:
        percent = accuracy(each.fair for each in self.decisions) if self._judged else None
        return Message("review.title" if percent is None else "review.accuracy", percent=percent)

    def _tabs(self) -> tuple[Button, ...]:
        turns = {each.turn for each in (*self.moments, self.shown)}
        numbers = [n for n, each in enumerate(self.decisions) if self.in_full or each.turn in turns]
        tabs = tuple(map(self._tab, numbers))
        if len(tabs) == len(self.decisions):
            return tabs
        return *tabs, Button(Message("review.all", count=len(self._turns)), Action(Verb.SHOW, ALL))

    def _tab(self, number: int) -> Button:
        decision = self.decisions[number]
        sign = UNJUDGED if decision.fair.failed else SIGNS[decision.fair.grade]
        sign = UNLUCKY if decision is self.unlucky else sign
        label = Message("review.tab", sign=sign, when=self._coach.moment(self._view(decision.turn)))
        return tab(label, Verb.SHOW, number, decision is self.shown)

    def _said(self, decision: Decision) -> tuple[Message, ...]:
        view, stage = self._view(decision.turn), self.game.stage
        said = list(evidence.judgement(stage, view, decision.fair))
        if decision.got_away:
            said.append(Message("verdict.lucky"))
        if decision.fair.mistake and not self.game.borrowed:
            said.append(Message("drill.kept"))
        if decision is self.unlucky:
            said += [Message("verdict.unlucky"), self._bad_luck(decision)]
        return (*said, *left_out(each.fair for each in self.decisions))

    def _bad_luck(self, decision: Decision) -> Message:
        assert decision.hindsight
        assert decision.better
        view, real, could = (
            self._view(decision.turn),
            decision.real,
            decision.hindsight[decision.better],
        )
        better = self.game.stage.move_name(view, decision.better)
        sign = -1 if game_of(view).low_wins else 1
        facts = {"real": sign * real, "could": sign * could, "cost": could - real}
        return Message(f"{self._coach.units}.bad_luck", (), better=better, **facts)

    def _evidence(self, decision: Decision) -> tuple[Block, ...]:
        view, fair = self._view(decision.turn), decision.fair
        layout = () if fair.sound else evidence.layout(fair)
        hindsight, real = decision.hindsight, decision.real
        return *layout, *evidence.figures(self.game.stage, view, fair, fair.played, hindsight, real)

    def _to_remember(self) -> tuple[Block, ...]:
        if not self._judged:
            return ()
        ideas = (each.fair.idea.lesson for each in self.moments if each.fair.idea)
        lesson = next(ideas, Message("review.no_lesson"))
        return (Grid(Message("review.remember"), ((lesson,),), wordy=True),)
