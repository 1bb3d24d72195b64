"""Playing deals against bots, with hint, undo and a result."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from cardlib import bots, records
from cardlib.cards import Card
from cardlib.game import AnyMatch, AnyState
from cardlib.message import BadInput, Message, Seat
from cardlib.scene.actions import Action, UnknownAction, Verb
from cardlib.scene.activity import Activity, Download, Effect
from cardlib.scene.parts import Feedback, Scene, Tone, Wait, control
from cardlib.table.saved_game import SavedGame
from cardlib.table.sheet import score_sheet
from cardlib.table.stage import AnyStage
from cardlib.table.turns import Turn, TurnTaking
from cardlib.table.walkthrough import Walkthrough
from cardlib.tutor.progress import Changes, Progress

COMPILING = Wait(label=Message("coach.compiling"))
THINKING = Wait(label=Message("coach.thinking"))


@dataclass(frozen=True)
class Play(TurnTaking):
    match: AnyMatch | None = None  # None: one set deal
    level: str = "steady"
    peeking: bool = False
    counting: bool = False
    pending: Verb | None = None  # what waits until the page has said that it will take a moment
    saved: SavedGame[Play] | None = None

    @classmethod
    def after(cls, stage: AnyStage, states: Sequence[AnyState], seat: int = 0) -> Play:
        """The table once these states have been played through."""
        turns = tuple(Turn(before, after.history[-1]) for before, after in pairwise(states))
        return cls(stage, states[-1], seat, turns=turns)

    @property
    def _moves(self) -> str:
        return ", ".join(str(turn.move) for turn in self.turns)

    def changes(self) -> Changes:
        saved = self.saved
        if saved and (self.own_turns() or saved.settings or self.progress.get(saved.key)):
            return {saved.key: saved.entry(self.seed, self._moves)}
        return {}

    def resume(self, progress: Progress) -> Play:
        """Take up the stored game, if it is another one and can be replayed."""
        entry = progress.get(self.saved.key) if self.saved else None
        game = self
        if self.saved and entry and entry != self.saved.entry(self.seed, self._moves):
            with suppress(ValueError, KeyError):
                game = self.saved.begin(entry["settings"], entry["seed"])._replayed(entry["deals"])
        return replace(game, progress=progress)

    def _replayed(self, deals: Sequence[str]) -> Play:
        game = self
        for number, moves in enumerate(deals):
            game = game._next_deal() if number else game
            for move in filter(None, moves.split(", ")):
                game.state.play(move)  # `moved` would only turn a refusal into feedback
                game = replace(game.moved(move), trick_on_table=False)
        return replace(game, feedback=(Message("play.resumed"),)) if any(deals) else game

    def _next_deal(self) -> Play:
        if self.match is None:
            raise BadInput(Message("move.match_over"))
        game = start_match(self.stage, self.match.after(self.state), self.seed, self.level)
        saved = self.saved and replace(self.saved, earlier=(*self.saved.earlier, self._moves))
        return replace(game, saved=saved, progress=self.progress, counting=self.counting)

    def act(self, action: Action, value: str = "") -> Activity:
        game = replace(self, peeking=False, pending=None)
        match action.verb:
            case Verb.TICK if self.pending is Verb.HINT:
                return game._hint()
            case Verb.MOVE:
                return game.moved(action.subject)
            case Verb.TICK if self.trick_on_table:
                return replace(game, trick_on_table=False)
            case Verb.TICK if self.level == "strong" and not (
                self.pending or self.stage.coach_is_ready()
            ):
                return replace(game, pending=Verb.MOVE)
            case Verb.TICK:
                choice = self._advice(self.level)
                return game.moved(choice.move, choice.reason)
            case Verb.HINT:
                slow = self._adviser == "strong"
                return replace(game, pending=Verb.HINT) if slow else game._hint()
            case Verb.COUNTING:
                return replace(game, counting=not self.counting)
            case Verb.SAVE_RECORD:
                return game
            case Verb.REVIEW:
                return self.stage.review(game)
            case Verb.UNDO:
                return game.rewound(self.own_turns()[-1])
            case Verb.LAST_TRICK:
                return replace(self, peeking=not self.peeking)
            case Verb.REASONS:
                return game._walkthrough()
            case Verb.NEXT_DEAL:
                return self._next_deal()
            case Verb.REPLAY:
                return game.rewound(0)
        raise UnknownAction(action)

    def effect(self, action: Action) -> Effect | None:
        if action.verb is Verb.SAVE_RECORD:
            return Download(f"{self.state.game}-deal.json", records.dumps(self.state))
        return None

    @property
    def _adviser(self) -> str:
        """The set deals of rule lessons do without the solver."""
        return "strong" if self.stage.coached and self.match else "steady"

    def _advice(self, level: str) -> bots.Choice:
        view = self.state.view(self.state.to_act or 0)
        return bots.choose(view, level, seed=f"{self.seed}/{len(self.turns)}")

    def _hint(self) -> Play:
        choice = self._advice(self._adviser)
        card = [choice.move] if isinstance(choice.move, Card) else []
        name = self.stage.move_name(self.state.view(self.seat), choice.move)
        return replace(
            self, feedback=(Message("play.hint", card, move=name), choice.reason), tone=Tone.HINT
        )

    def _walkthrough(self) -> Walkthrough:
        reasons = (turn.reason or self._reason_again(n) for n, turn in enumerate(self.turns))
        notes = {step: reason for step, reason in enumerate(reasons, 1) if reason}
        return Walkthrough(self.stage, self.states, notes, self.seat, parent=self)

    def _reason_again(self, number: int) -> Message | None:
        """A stored game holds no reasons, but a bot gives the same one twice."""
        turn = self.turns[number]
        if turn.before.to_act == self.seat or not self.saved:
            return None
        choice = self.rewound(number)._advice("steady" if self.level == "strong" else self.level)
        return choice.reason if choice.move == turn.move else None

    def scene(self) -> Scene:
        if self.over:
            return self._closing_scene()
        view = self.state.view(self.seat)
        live = self.my_turn and not self.peeking
        scene = self.stage.scene(view, live=live, last_trick=self.trick_on_table or self.peeking)
        controls = [control(Verb.HINT, live), control(Verb.UNDO, bool(self.own_turns()))]
        if (has_trick := self.stage.has_last_trick(view)) is not None:
            label = Message("button.resume" if self.peeking else "button.last_trick")
            controls += [replace(control(Verb.LAST_TRICK, has_trick and self.my_turn), label=label)]
        if self.stage.coached:
            label = Message("button.ladder" if self.counting else "button.counting")
            countable = self.my_turn and self.stage.is_countable(view)
            controls += [replace(control(Verb.COUNTING, countable), label=label)]
        scene = self.with_news(scene)
        if self.pending:
            scene = replace(scene, wait=THINKING if self.stage.coach_is_ready() else COMPILING)
        return replace(
            scene,
            beside=self.stage.counting(view) if self.counting else (),
            prompt=Message("play.last_trick") if self.peeking else scene.prompt,
            controls=tuple(controls),
            below=(*scene.below, *(score_sheet(self.match) if self.match else ())),
        )

    def _closing_scene(self) -> Scene:
        verdict, result = self.stage.summary(self.state, self.seat)
        match = self.match.after(self.state) if self.match else None
        controls = [control(Verb.UNDO, bool(self.own_turns())), control(Verb.REASONS)]
        controls += [control(Verb.SAVE_RECORD)]
        if self.stage.coached and any(
            len(self.turns[n].before.legal_moves()) > 1 for n in self.own_turns()
        ):
            controls += [control(Verb.REVIEW)]
        if match and match.over:
            winners = tuple(map(Seat, match.winners))
            verdict += (Message("play.match_won", seats=winners, total=match.totals[winners[0]]),)
        else:
            controls += [control(Verb.NEXT_DEAL if match else Verb.REPLAY, primary=True)]
        return replace(
            self.stage.closing_scene(self.state, self.seat),
            feedback=Feedback(verdict),
            controls=tuple(controls),
            below=(*result, *(score_sheet(match) if match else ())),
        )


def start_match(stage: AnyStage, match: AnyMatch, seed: int, level: str = "steady") -> Play:
    """The match's next deal."""
    return Play(stage, match.deal(f"{seed}/{len(match.rows)}"), seed=seed, match=match, level=level)
