"""Playing deals against bots, with hint, undo and a result."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cardlib import bots, records
from cardlib.analysis import engines
from cardlib.cards import Card
from cardlib.game import game_of, moves_between
from cardlib.message import BadInput, Message, Seat
from cardlib.teach.progress import Changes, Progress
from cardlib.teach.saved_game import Memo
from cardlib.teach.scene import (
    Activity,
    Busy,
    Button,
    Download,
    Scene,
    control,
)
from cardlib.teach.sheet import score_sheet
from cardlib.teach.sitting import Sitting, Turn
from cardlib.teach.stage import Match, Stage
from cardlib.teach.walkthrough import Walkthrough

COMPILING = Busy(Message("coach.compiling"))


@dataclass(frozen=True)
class Play(Sitting):
    match: Match | None = None  # None: one set deal
    level: str = "steady"
    peeking: bool = False
    counting: bool = False
    saving: bool = False
    pending: str = ""  # an action that waits until the page has said that it will take a moment
    memo: Memo[Play] | None = None

    @classmethod
    def after(cls, stage: Stage, states: Sequence[Any], seat: int = 0) -> Play:
        """The table once these states have been played through."""
        turns = tuple(map(Turn, states, moves_between(states)))
        return cls(stage, states[-1], seat, turns=turns)

    @property
    def _moves(self) -> str:
        return ", ".join(str(turn.move) for turn in self.turns)

    def changes(self) -> Changes:
        memo = self.memo
        if memo and (self.own_turns() or memo.settings or self.progress.get(memo.key)):
            return {memo.key: memo.entry(self.seed, self._moves)}
        return {}

    def resume(self, progress: Progress) -> Play:
        """Take up the stored game, if it is another one and can be replayed."""
        saved = progress.get(self.memo.key) if self.memo else None
        game = self
        if self.memo and saved and saved != self.memo.entry(self.seed, self._moves):
            with suppress(ValueError, KeyError):
                game = self.memo.begin(saved["settings"], saved["seed"])._replayed(saved["deals"])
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
        memo = self.memo and replace(self.memo, earlier=(*self.memo.earlier, self._moves))
        return replace(game, memo=memo, progress=self.progress, counting=self.counting)

    def act(self, action: str, value: str = "") -> Activity:
        verb, _, move = action.partition(":")
        game = replace(self, peeking=False, saving=False, pending="")
        match verb:
            case "tick" if self.pending == "hint":
                return game._hint()
            case "move":
                return game.moved(move)
            case "tick" if self.trick_on_table:
                return replace(game, trick_on_table=False)
            case "tick" if self.level == "strong" and not (self.pending or engines.is_ready()):
                return replace(game, pending="move")
            case "tick":
                choice = self._advice(self.level)
                return game.moved(choice.move, choice.reason)
            case "hint":
                return replace(game, pending="hint") if self._adviser == "strong" else game._hint()
            case "counting":
                return replace(game, counting=not self.counting)
            case "save_record":
                return replace(game, saving=True)
            case "review":
                return self.stage.review(game)
            case "undo":
                return game.rewound(self.own_turns()[-1])
            case "last_trick":
                return replace(self, peeking=not self.peeking)
            case "reasons":
                return game._walkthrough()
            case "next_deal":
                return self._next_deal()
        return game.rewound(0)

    @property
    def _adviser(self) -> str:
        """The set deals of rule lessons do without the solver."""
        return "strong" if self.stage.coached and self.match else "steady"

    def _advice(self, level: str) -> bots.Choice:
        view = self.state.view(self.state.to_act)
        return bots.choose(view, level, seed=f"{self.seed}/{len(self.turns)}")

    def _hint(self) -> Play:
        choice = self._advice(self._adviser)
        card = [choice.move] if isinstance(choice.move, Card) else []
        name = self.stage.move_name(self.state.view(self.seat), choice.move)
        return replace(
            self, feedback=(Message("play.hint", card, move=name), choice.reason), tone="hint"
        )

    def _walkthrough(self) -> Walkthrough:
        states = (*(turn.before for turn in self.turns), self.state)
        reasons = (turn.reason or self._reason_again(n) for n, turn in enumerate(self.turns))
        notes = {step: reason for step, reason in enumerate(reasons, 1) if reason}
        moves = tuple(turn.move for turn in self.turns)
        return Walkthrough(self.stage, states, moves, notes, self.seat, parent=self)

    def _reason_again(self, number: int) -> Message | None:
        """A stored game holds no reasons, but a bot gives the same one twice."""
        turn = self.turns[number]
        if turn.before.to_act == self.seat or not self.memo:
            return None
        choice = self.rewound(number)._advice("steady" if self.level == "strong" else self.level)
        return choice.reason if choice.move == turn.move else None

    def scene(self) -> Scene:
        if self.over:
            return self._closing_scene()
        view = self.state.view(self.seat)
        live = self.my_turn and not self.peeking
        scene = self.stage.scene(view, live=live, last_trick=self.trick_on_table or self.peeking)
        controls = [control("hint", live), control("undo", bool(self.own_turns()))]
        if (has_trick := self.stage.has_last_trick(view)) is not None:
            label = Message("button.resume" if self.peeking else "button.last_trick")
            controls += [Button(label, "last_trick" if has_trick and self.my_turn else "")]
        if self.stage.coached:
            label = Message("button.ladder" if self.counting else "button.counting")
            controls += [Button(label, "counting" if self.my_turn and view.contract else "")]
        scene = self.dressed(scene)
        if self.pending:
            busy = Busy(Message("coach.thinking")) if engines.is_ready() else COMPILING
            scene = replace(scene, busy=busy, wait_ms=0)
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
        controls = [control("undo", bool(self.own_turns())), control("reasons")]
        controls += [control("save_record")]
        if self.stage.coached and any(
            len(self.turns[n].before.legal_moves()) > 1 for n in self.own_turns()
        ):
            controls += [control("review")]
        if match and match.over:
            winners = tuple(map(Seat, match.winners))
            verdict += (Message("play.match_won", seats=winners, total=match.totals[winners[0]]),)
        else:
            controls += [control("next_deal" if match else "replay", mark="primary")]
        return replace(
            self.stage.closing_scene(self.state, self.seat),
            feedback=verdict,
            download=Download(f"{game_of(self.state)}-deal.json", records.dumps(self.state))
            if self.saving
            else None,
            controls=tuple(controls),
            below=(*result, *(score_sheet(match) if match else ())),
        )


def start_match(stage: Stage, match: Match, seed: int, level: str = "steady") -> Play:
    """The match's next deal."""
    return Play(stage, match.deal(f"{seed}/{len(match.rows)}"), seed=seed, match=match, level=level)
