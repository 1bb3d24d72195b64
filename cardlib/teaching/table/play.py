"""Playing deals against bots, with hint, undo and a result."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from cardlib import bots, records
from cardlib.game import AnyMatch, AnyState, finished_result, replay, split_moves
from cardlib.game.advice import Verdict
from cardlib.message import BadInput, Message, Seat
from cardlib.records import position_code
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Download, Effect
from cardlib.teaching.scene.figures import signed
from cardlib.teaching.scene.parts import (
    Block,
    Button,
    Feedback,
    Mark,
    Outcome,
    Scene,
    Tone,
    Wait,
    control,
)
from cardlib.teaching.table import evidence, fallback
from cardlib.teaching.table.review import Review
from cardlib.teaching.table.saved_game import SavedGame
from cardlib.teaching.table.sharing import Sharing
from cardlib.teaching.table.sheet import score_sheet
from cardlib.teaching.table.stage import AnyStage
from cardlib.teaching.table.turns import Turn, TurnTaking
from cardlib.teaching.table.walkthrough import Walkthrough
from cardlib.teaching.tutor.progress import Changes, Progress

# One bot for all other seats, or several that take them in turn from the learner's left.
Opponents = bots.Player | tuple[bots.Player, ...]
THINKING = Wait(label=Message("coach.thinking"))


@dataclass(frozen=True)
class Play(TurnTaking):
    match: AnyMatch | None = None  # None: one set deal
    level: Opponents = "steady"
    peeking: bool = False
    counting: bool = False
    thinking: bool = False  # about a hint, once the page has said that it will take a moment
    advice: Verdict | None = None  # behind the hint that is on show
    saved: SavedGame[Play] | None = None
    real_game: Play | None = None  # while one of its moments is tried again, for practice
    recorded: int = 0  # how many of the turns came from a record
    borrowed: bool = False  # somebody else played it, so its review says nothing of the learner
    coach_hints: bool = False  # in a set deal too, so that its review agrees with its hints
    stand_ins: bool = True  # for a bot that fails; False where others check the bots' moves
    stood_in: bool = False  # since the learner's last move

    @classmethod
    def after(cls, stage: AnyStage, states: Sequence[AnyState], seat: int = 0) -> Play:
        """The table once these states have been played through."""
        turns = tuple(Turn(before, after.history[-1]) for before, after in pairwise(states))
        return cls(stage, states[-1], seat, turns=turns, recorded=len(turns))

    def rewound(self, turn: int) -> Play:
        return replace(super().rewound(turn), stood_in=False)

    def retried_from(self, turn: int) -> Play:
        return replace(self.rewound(turn), saved=None, real_game=self.real_game or self)

    def at_stake(self) -> Message | None:
        if self.real_game:
            return self.real_game.at_stake()
        if self.match is None or (self.over and self.match.after(self.state).over):
            return None
        return Message("play.at_stake") if self.match.rows or self.own_turns() else None

    @property
    def _moves(self) -> str:
        return ", ".join(str(turn.move) for turn in self.turns)

    def bookmark(self) -> Changes:
        saved = self.saved
        if saved and (self.own_turns() or saved.settings or self.progress.get(saved.key)):
            return {saved.key: saved.entry(self.seed, self._moves)}
        return {}

    def resume(self, progress: Progress) -> Play:
        """Take up the stored game, if it is another one and can be replayed."""
        game, saved = self, self.saved
        entry = progress.get(saved.key) if saved else None
        if saved and entry and entry != saved.entry(self.seed, self._moves):
            with suppress(ValueError, KeyError):
                game = saved.begin(entry["settings"], entry["seed"])._replayed(entry["deals"])
        elif saved and not entry and (self.turns or saved.earlier) and self.bookmark():
            game = saved.begin({}, None)  # it has been erased, perhaps in another tab
        return replace(game, progress=progress)

    def _replayed(self, deals: Sequence[str]) -> Play:
        *earlier, last = deals
        game = self
        if earlier:
            if self.match is None or self.saved is None:
                raise BadInput(Message("move.match_over"))
            match = self.match
            for number, moves in enumerate(earlier):  # without a table: there may be thousands
                start = match.deal(f"{self.seed}/{number}")
                match = match.after(replay(start, split_moves(moves))[-1])
            game = start_match(self.stage, match, self.seed, self.level)
            game = replace(game, saved=replace(self.saved, earlier=tuple(earlier)))
        for move in split_moves(last):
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
        game = replace(self, peeking=False, thinking=False, advice=None)
        match action.verb:
            case Verb.MOVE:
                return replace(game, stood_in=False).moved(action.subject)
            case Verb.TICK:
                return game._hint() if self.thinking else game._after_a_pause()
            case Verb.HINT:
                return replace(game, thinking=True) if self._coached else game._hint()
            case Verb.COUNTING:
                return replace(game, counting=not self.counting)
            case Verb.UNDO:
                return game.rewound(self.own_turns()[-1])
            case Verb.LAST_TRICK:
                return replace(self, peeking=not self.peeking)
        return game._act_on_the_deal(action, value)

    def _after_a_pause(self) -> Play:
        return replace(self, trick_on_table=False) if self.trick_on_table else self._bot_moved()

    def _act_on_the_deal(self, action: Action, value: str) -> Activity:
        """Keep it, look back at it, or leave it."""
        match action.verb:
            case Verb.SAVE_RECORD:
                return self
            case Verb.LINK:
                return Sharing(self, self.state, self.seat, value)
            case Verb.REVIEW:
                return Review(self)
            case Verb.REASONS:
                return self._walkthrough()
            case Verb.NEXT_DEAL:
                return self._next_deal()
            case Verb.CLOSE if self.real_game:
                return self.real_game
            case Verb.REPLAY:
                return self.rewound(0)
        raise UnknownAction(action)

    def effect(self, action: Action) -> Effect | None:
        if action.verb is Verb.SAVE_RECORD:
            return Download(f"{self.state.game}-deal.json", records.dumps(self.state))
        return None

    @property
    def _coached(self) -> bool:
        """The set deals of rule lessons keep to the maxims, and do without numpy."""
        return self.stage.coached and bool(self.match or self.recorded or self.coach_hints)

    def seed_at(self, turn: int) -> str:
        """A hint and the review of its move sample the same deals, so they agree."""
        return f"{self.seed}/{turn}"

    @property
    def _bot(self) -> bots.Player:
        """Of the seat to act."""
        if not isinstance(self.level, tuple):
            return self.level
        return self.level[((self.state.to_act or 0) - 1) % len(self.level)]

    def _bot_moved(self) -> Play:
        if choice := self._choice(self._bot):
            return self.moved(choice.move, choice.reason)
        if not self.stand_ins:
            raise BadInput(Message("bot.no_stand_in"))
        view, seed = self.state.view(self.state.to_act or 0), self.seed_at(len(self.turns))
        move = fallback.stand_in(view, str(self._bot), seed)
        return replace(self, stood_in=True).moved(move, fallback.STOOD_IN)

    def _choice(self, level: bots.Player) -> bots.Choice | None:
        """None if a built-in bot fails. An author's own stops the table, so that they see it."""
        view, seed = self.state.view(self.state.to_act or 0), self.seed_at(len(self.turns))
        if isinstance(level, str):
            return fallback.built_in_choice(view, level, seed)
        try:
            return bots.choose(view, level, seed)
        except bots.BotError as error:
            raise BadInput(Message("bot.at_the_table", fault=error.fault)) from error

    def _hint(self) -> Play:
        view, seed = self.state.view(self.seat), self.seed_at(len(self.turns))
        if self._coached:
            advice = fallback.hint(self.stage, view, seed)
        else:
            advice = fallback.rule_of_thumb(view, seed)
        hint = evidence.hint(self.stage, view, advice)
        return replace(self, feedback=hint, tone=Tone.HINT, advice=advice)

    def _walkthrough(self) -> Walkthrough:
        reasons = (turn.reason or self._reason_again(n) for n, turn in enumerate(self.turns))
        notes = {step: reason for step, reason in enumerate(reasons, 1) if reason}
        return Walkthrough(self.stage, self.states, notes, self.seat, parent=self)

    def _reason_again(self, number: int) -> Message | None:
        """Stored games and records hold no reasons, but a bot gives the same one twice."""
        turn = self.turns[number]
        recorded = number < self.recorded
        if turn.before.to_act == self.seat and not recorded:
            return None
        then = self.rewound(number)
        choice = then._choice("steady" if then._bot == "strong" else then._bot)
        if choice is None or choice.move != turn.move:
            return None
        return Message("play.bot_would", reason=choice.reason) if recorded else choice.reason

    def scene(self) -> Scene:
        scene = self._closing_scene() if self.over else self._open_scene()
        if not self.stood_in or self.tone:
            return scene
        said = (*scene.feedback.said, fallback.STOOD_IN)
        return replace(scene, feedback=replace(scene.feedback, said=said))

    def _open_scene(self) -> Scene:
        view = self.state.view(self.seat)
        live = self.my_turn and not self.peeking
        scene = self.stage.scene(view, live=live, last_trick=self.trick_on_table or self.peeking)
        controls = [control(Verb.HINT, live), control(Verb.UNDO, bool(self.own_turns()))]
        controls = controls if self.stage.helps else []
        if (has_trick := self.stage.has_last_trick(view)) is not None:
            label = Message("button.resume" if self.peeking else "button.last_trick")
            controls += [replace(control(Verb.LAST_TRICK, has_trick and self.my_turn), label=label)]
        if self.stage.counts and self.stage.helps:
            label = Message("button.ladder" if self.counting else "button.counting")
            countable = self.my_turn and self.stage.is_countable(view)
            controls += [replace(control(Verb.COUNTING, countable), label=label)]
        if self.real_game:
            controls += [control(Verb.CLOSE)]
        scene = self.with_news(scene)
        if self.thinking:
            scene = replace(scene, wait=THINKING)
        shown: tuple[Block, ...] = ()
        if self.advice and self.advice.estimates and not self.peeking:
            shown = (
                *evidence.layout(self.advice),
                *evidence.figures(self.stage, view, self.advice),
            )
        return replace(
            scene,
            beside=self.stage.counting(view) if self.counting else (),
            prompt=Message("play.last_trick") if self.peeking else scene.prompt,
            controls=tuple(controls),
            below=(*shown, *scene.below),
            sheet=self._sheet(self.match),
            heading=self._heading(),
        )

    def _heading(self) -> Message | None:
        if self.real_game:
            return Message("play.practice")
        if self.match is None:
            return None
        number, count = len(self.match.rows) + 1, self.match.length
        return Message("play.deal_of" if count else "play.deal_number", number=number, count=count)

    def _sheet(self, match: AnyMatch | None) -> tuple[Block, ...]:
        if match is None or self.real_game:
            return ()
        return score_sheet(match, self.stage.row_names(match))

    def _closing_scene(self) -> Scene:
        verdict, result = self.stage.summary(self.state, self.seat)
        scene = replace(self.stage.closing_scene(self.state, self.seat), feedback=Feedback(verdict))
        match = self.match.after(self.state) if self.match and not self.real_game else None
        if match and match.over:
            scene = self.stage.last_scene(scene, self.state, self.seat, match)
            winners = tuple(map(Seat, match.winners))
            won = Message("play.match_won", seats=winners, total=match.totals[winners[0]])
            scene = replace(scene, feedback=Feedback((*scene.feedback.said, won)))
        had_a_choice = any(len(self.states[n].legal_moves()) > 1 for n in self.own_turns())
        review = [control(Verb.REVIEW)] if self.stage.coached and had_a_choice else []
        undo = [control(Verb.UNDO, bool(self.own_turns()))] if self.stage.helps else []
        share = [control(Verb.LINK)] if self.state.game in position_code.GAMES else []
        reasons = control(Verb.REASONS)
        if self.recorded:
            reasons = replace(reasons, label=Message("button.step_through"))
        return replace(
            scene,
            heading=self._heading(),
            outcome=self._outcome(match),
            controls=(*review, *self._onward(match)),
            extras=(*undo, reasons, control(Verb.SAVE_RECORD), *share),
            below=(*scene.below, *result),
            sheet=self._sheet(match),
            paced=True,
        )

    def _outcome(self, match: AnyMatch | None) -> Outcome:
        """`match` has this deal on its sheet."""
        tone = self.stage.outcome(self.state, self.seat)
        score = signed(finished_result(self.state.result()).scores[self.seat])
        if match is None:
            return Outcome(tone, Message(f"outcome.deal_{tone or 'even'}"), score)
        total = signed(match.totals[self.seat])
        if match.over:
            tone = Tone.RIGHT if self.seat in match.winners else Tone.WRONG
            return Outcome(tone, Message(f"outcome.match_{tone}"), total)
        return Outcome(tone, Message(f"outcome.deal_{tone or 'even'}"), score, total)

    def _onward(self, match: AnyMatch | None) -> tuple[Button, ...]:
        if self.real_game:
            return (control(Verb.CLOSE, primary=True),)
        if not (match and match.over):
            return (control(Verb.NEXT_DEAL if match else Verb.REPLAY, primary=True),)
        again = Button(Message("button.new_match"), Action(Verb.SET_UP, "start"), Mark.PRIMARY)
        return (again,) if self.saved else ()


def start_match(stage: AnyStage, match: AnyMatch, seed: int, level: Opponents = "steady") -> Play:
    """The match's next deal."""
    state = match.deal(f"{seed}/{len(match.rows)}")
    return Play(stage, state, seed=seed, match=match, level=level, feedback=stage.opening(match))
