"""Playing deals against bots, with hint, undo, a result and a score sheet."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, Self

from cardlib import bots
from cardlib.cards import Card
from cardlib.game import IllegalMove
from cardlib.message import BadInput, Message, Seat
from cardlib.teach.progress import Changes, Progress, Remembering
from cardlib.teach.saved_game import Memo
from cardlib.teach.scene import (
    Activity,
    Block,
    Button,
    Grid,
    Line,
    Lines,
    Scene,
    Text,
    control,
    round_ticks,
    signed,
)
from cardlib.teach.stage import MOVE, Match, Stage
from cardlib.teach.walkthrough import Walkthrough

MOVE_MS, TRICK_MS = 600, 1500


@dataclass(frozen=True)
class Turn:
    before: Any
    move: Any
    reason: Message | None = None  # a bot's


@dataclass(frozen=True)
class Sitting(Remembering):
    """A learner at a table: the moves so far, and what the table has to say."""

    stage: Stage
    state: Any
    seat: int = 0
    seed: int = 0
    turns: tuple[Turn, ...] = ()
    feedback: tuple[Message, ...] = ()
    tone: str = ""
    tried: str = ""  # the last move that the learner attempted
    trick_on_table: bool = False  # a finished trick waits to be collected

    @property
    def my_turn(self) -> bool:
        return bool(self.state.to_act == self.seat) and not self.trick_on_table

    @property
    def over(self) -> bool:
        return self.state.to_act is None and not self.trick_on_table

    @property
    def wait_ms(self) -> int | None:
        if self.trick_on_table:
            return TRICK_MS
        return None if self.my_turn or self.over else MOVE_MS

    def moved(self, move: Any, reason: Message | None = None) -> Self:
        try:
            state = self.state.play(move)
        except IllegalMove as refusal:
            return replace(self, feedback=(refusal.reason,), tone="wrong", tried=str(move))
        move = next(each for each in self.state.legal_moves() if str(each) == str(move))
        taken = self.stage.trick_taken(state.view(self.seat))
        news = self.stage.news(self.state.view(self.seat), state.view(self.seat))
        # What was said before the first move has hardly been read yet.
        opening = () if self.turns or self.my_turn else self.feedback
        return replace(
            self,
            state=state,
            turns=(*self.turns, Turn(self.state, move, reason)),
            feedback=taken or (opening + news if news else () if self.my_turn else self.feedback),
            tone="",
            trick_on_table=bool(taken),
        )

    def rewound(self, turn: int) -> Self:
        state = self.turns[turn].before if self.turns else self.state
        return replace(
            self, state=state, turns=self.turns[:turn], feedback=(), tone="", trick_on_table=False
        )

    def own_turns(self) -> list[int]:
        return [i for i, turn in enumerate(self.turns) if turn.before.to_act == self.seat]

    def dressed(self, scene: Scene) -> Scene:
        """The table's scene with what has just happened at it."""
        last = () if self.tone else self.turns[-1:]
        return replace(
            scene,
            feedback=self.feedback,
            tone=self.tone,
            refused=MOVE.format(self.tried) if self.tone == "wrong" else "",
            announce=tuple(self.stage.announce(t.before.view(self.seat), t.move) for t in last),
            wait_ms=self.wait_ms,
        )


@dataclass(frozen=True)
class Play(Sitting):
    match: Match | None = None  # None: one set deal
    level: str = "steady"
    peeking: bool = False
    memo: Memo[Play] | None = None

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
        return replace(game, memo=memo, progress=self.progress)

    def act(self, action: str, value: str = "") -> Activity:
        verb, _, move = action.partition(":")
        game = replace(self, peeking=False)
        match verb:
            case "move":
                return game.moved(move)
            case "tick" if self.trick_on_table:
                return replace(game, trick_on_table=False)
            case "tick":
                choice = self._advice(self.level)
                return game.moved(choice.move, choice.reason)
            case "hint":
                return game._hint()
            case "undo":
                return game.rewound(self.own_turns()[-1])
            case "last_trick":
                return replace(self, peeking=not self.peeking)
            case "reasons":
                return self._walkthrough()
            case "next_deal":
                return self._next_deal()
        return game.rewound(0)

    def _advice(self, level: str) -> bots.Choice:
        view = self.state.view(self.state.to_act)
        return bots.choose(view, level, seed=f"{self.seed}/{len(self.turns)}")

    def _hint(self) -> Play:
        choice = self._advice("steady")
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
        if turn.before.to_act == self.seat:
            return None
        choice = self.rewound(number)._advice(self.level)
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
        return replace(
            self.dressed(scene),
            prompt=Message("play.last_trick") if self.peeking else scene.prompt,
            controls=tuple(controls),
            below=(*scene.below, *(score_sheet(self.match) if self.match else ())),
        )

    def _closing_scene(self) -> Scene:
        verdict, result = self.stage.summary(self.state, self.seat)
        match = self.match.after(self.state) if self.match else None
        controls = [control("undo", bool(self.own_turns())), control("reasons")]
        if match and match.over:
            winners = tuple(map(Seat, match.winners))
            verdict += (Message("play.match_won", seats=winners, total=match.totals[winners[0]]),)
        else:
            controls += [control("next_deal" if match else "replay", mark="primary")]
        return replace(
            self.stage.closing_scene(self.state, self.seat),
            feedback=verdict,
            controls=tuple(controls),
            below=(*result, *(score_sheet(match) if match else ())),
        )


def start_match(stage: Stage, match: Match, seed: int, level: str = "steady") -> Play:
    """The match's next deal."""
    return Play(stage, match.deal(f"{seed}/{len(match.rows)}"), seed=seed, match=match, level=level)


def score_sheet(match: Match) -> tuple[Block, ...]:
    if not match.rows:
        return ()
    head: tuple[Text, ...] = (Message("play.deal"), *map(Seat, range(len(match.totals))))
    rows = tuple((name, *map(signed, scores)) for name, scores in match.rows)
    foot = (Message("play.total"), *map(signed, match.totals))
    sheet = Grid(Message("play.sheet"), rows, head, foot)
    return (sheet, _totals_chart(match)) if len(match.totals) <= 4 and len(rows) > 1 else (sheet,)


def _totals_chart(match: Match) -> Lines:
    columns = zip(*(scores for _, scores in match.rows), strict=True)
    runs = [list(accumulate(column, initial=0)) for column in columns]
    lines = tuple(Line(Seat(seat), tuple(enumerate(run))) for seat, run in enumerate(runs))
    deals = range(0, len(match.rows) + 1, 1 + len(match.rows) // 16)
    x_ticks = tuple((n, n) for n in sorted({*deals, len(match.rows)}))
    return Lines(
        Message("play.totals"),
        lines,
        x_ticks,
        round_ticks(min(map(min, runs)), max(map(max, runs))),
    )
