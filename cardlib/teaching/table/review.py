"""A finished deal, decision by decision: what was a mistake, and what only bad luck."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from cardlib import records
from cardlib.cards import Card
from cardlib.game import AnyView, Move
from cardlib.game.advice import Verdict
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Mistakes
from cardlib.teaching.scene.parts import (
    Block,
    Button,
    Feedback,
    Grid,
    Scene,
    Text,
    Tone,
    Wait,
    control,
    joined,
    tab,
)
from cardlib.teaching.table import evidence, fallback
from cardlib.teaching.table.coach import AnyCoach
from cardlib.teaching.table.walkthrough import Walkthrough

if TYPE_CHECKING:
    from cardlib.teaching.table.play import Play

SIGNS = {"mistake": "✗", "lucky": "✗", "unlucky": "≈", "sound": "✓"}
SIGNS |= {"thumb_agrees": "✓", "thumb_differs": "?", "failed": "?"}
WARMING_MS = 250


def left_out(verdicts: Iterable[Verdict]) -> tuple[Message, ...]:
    """So that "0 mistakes" is not taken for praise where the coach has failed."""
    count = sum(verdict.failed for verdict in verdicts)
    return (Message("review.left_out", count=count),) if count else ()


@dataclass(frozen=True)
class Decision:
    turn: int
    fair: Verdict
    hindsight: Mapping[Move, int] | None = None  # None until it is worked out

    @property
    def cost(self) -> int:
        """As the cards lay."""
        if not self.hindsight:
            return 0
        return max(self.hindsight.values()) - self.hindsight[self.fair.played]

    @property
    def better(self) -> Move | None:
        """The fair best after a mistake, and otherwise the best in hindsight, if that differs."""
        if self.hindsight and self.fair.mistake:
            return self.fair.best
        if self.hindsight and self.cost:
            return max(self.hindsight, key=self.hindsight.__getitem__)
        return None

    def label(self, luck: int) -> str:
        fair = self.fair
        if fair.failed:
            return "failed"
        if not fair.estimates:
            return "thumb_agrees" if fair.played == fair.best else "thumb_differs"
        if not fair.mistake:
            return "unlucky" if self.cost > luck else "sound"
        got_away = self.hindsight and self.hindsight[fair.played] >= self.hindsight[fair.best]
        return "lucky" if got_away else "mistake"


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
    hindsight_failed: bool = False

    @property
    def _coach(self) -> AnyCoach:
        return self.game.stage.coach()

    @cached_property
    def _turns(self) -> list[int]:
        turns = self.game.turns
        return [n for n in self.game.own_turns() if len(turns[n].before.legal_moves()) > 1]

    @property
    def key_decision(self) -> Decision:
        """The costliest mistake, or else the sound move that most outdid the next best."""

        def weight(decision: Decision) -> tuple[bool, bool, bool, float]:
            fair = decision.fair
            if fair.failed:
                return False, False, False, -1
            if fair.mistake:
                return True, bool(fair.idea), True, fair.cost
            top = sorted(each.mean for each in fair.estimates.values())[-2:] or [0]
            found = bool(fair.idea) and fair.played == fair.best
            return False, found, isinstance(fair.played, Card), top[-1] - top[0]

        return max(self.decisions, key=weight)

    @property
    def shown(self) -> Decision:
        if self.chosen is not None:
            return self.decisions[self.chosen]
        return self.key_decision if len(self.decisions) == len(self._turns) else self.decisions[0]

    def act(self, action: Action, value: str = "") -> Activity:
        match action.verb:
            case Verb.TICK:
                return self._worked()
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
        game = self.game
        turns = [
            each.turn for each in self.decisions if each.fair.mistake and self.overview is None
        ]
        found = tuple((records.dumps(game.states[n]), game.seed_at(n)) for n in turns)
        return Mistakes(found) if found else None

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
        return replace(self, overview=(), hindsight_failed=True)

    def _with_more_hindsight(self) -> Review:
        game, decisions = self.game, list(self.decisions)
        if not self._coach.warm_up():
            return replace(self, warming=True)
        for place, decision in enumerate(decisions):
            if decision.hindsight is None and not decision.fair.failed:
                values = self._coach.hindsight(game.states, decision.turn, decision.fair)
                decisions[place] = replace(decision, hindsight=values)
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
            table = replace(self.game.scene(), feedback=Feedback())
            return replace(table, controls=(control(Verb.CLOSE),), wait=self._wait())
        decision, stage = self.shown, self.game.stage
        view, fair = self._view(decision.turn), decision.fair
        mistakes = sum(each.fair.mistake for each in self.decisions)
        chose = Message("review.you_chose", move=stage.move_name(view, fair.played))
        line = control(Verb.LINE, decision.better is not None)
        return replace(
            stage.scene(view),
            heading=Message("review.summary", count=len(self.decisions), mistakes=mistakes),
            prompt=joined(self._coach.moment(view), chose),
            choices=tuple(map(self._tab, range(len(self.decisions)))),
            feedback=Feedback(self._said(decision), Tone.HINT if fair.mistake else Tone.NONE),
            controls=(line, control(Verb.REDO, primary=True), control(Verb.CLOSE)),
            below=(
                *(evidence.layout(fair) if fair.mistake else ()),
                *(self.overview or ()),
                *evidence.figures(stage, view, fair, fair.played, decision.hindsight),
                *self._to_remember(),
            ),
            wait=self._wait(),
        )

    def _tab(self, number: int) -> Button:
        decision = self.decisions[number]
        sign = SIGNS[decision.label(self._coach.luck)]
        label = Message("review.tab", sign=sign, when=self._coach.moment(self._view(decision.turn)))
        return tab(label, Verb.SHOW, number, decision is self.shown)

    def _said(self, decision: Decision) -> tuple[Message, ...]:
        fair, view, coach = decision.fair, self._view(decision.turn), self._coach
        if fair.failed:
            return (*fair.remarks, Message("verdict.failed"))
        label = decision.label(coach.luck)
        proof = [fair.played] if isinstance(fair.played, Card) else []
        best: Text = self.game.stage.move_name(view, fair.best)
        said = [Message(f"verdict.{label}", proof, best=best)]
        if fair.estimates and not fair.mistake and fair.played != fair.best:
            said.append(Message("verdict.coach_would", best=best))  # the reasons are for that
        said += fair.reasons
        if fair.mistake:
            said += [coach.price(view, fair), Message("drill.kept")]
        if label == "unlucky":
            said.append(Message(f"{coach.units}.bad_luck", cost=decision.cost))
        if decision.hindsight == {} and (limit := coach.unjudged(view, fair)):
            said.append(limit)
        if self.hindsight_failed:
            said.append(Message("review.no_hindsight"))
        return (*said, *left_out(each.fair for each in self.decisions))

    def _to_remember(self) -> tuple[Block, ...]:
        if len(self.decisions) < len(self._turns):
            return ()
        idea = self.key_decision.fair.idea
        lesson = idea.lesson if idea else Message("review.no_lesson")
        return (Grid(Message("review.remember"), ((lesson,),), wordy=True),)
