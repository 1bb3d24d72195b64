"""The mistakes that reviews have found, set again from the same seat and judged by the coach."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from typing import Self

from cardlib import records
from cardlib.cards import Card
from cardlib.game import Move, game_of
from cardlib.game.advice import Verdict
from cardlib.game.files import Json
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.parts import (
    Block,
    Feedback,
    Fold,
    Grid,
    Row,
    Scene,
    Text,
    Tone,
    control,
    faces,
)
from cardlib.teaching.table import evidence, fallback
from cardlib.teaching.table.play import THINKING, Play
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.tutor.mistakes import after_drill, queue
from cardlib.teaching.tutor.progress import Progress, Remembering

_AIDS = (Verb.LAST_TRICK, Verb.COUNTING)


def _table(record: Json) -> Play | None:
    """None if the record does not end at a decision that a coach can judge."""
    try:
        states = records.history(json.dumps(record))
    except ValueError:
        return None
    stage, seat = stage_of(states[-1]), states[-1].to_act
    return Play.after(stage, states, seat) if stage.coached and seat is not None else None


def _so_far(table: Play) -> tuple[Block, ...]:
    """The learner has long forgotten the deal. A trick or a spoken move takes one line."""
    lines: list[list[Text]] = [[]]
    for turn, after in zip(table.turns, table.states[1:], strict=True):
        lines[-1].append(table.stage.announce(turn.before.view(table.seat), turn.move))
        if table.stage.trick_taken(after.view(table.seat)) or not isinstance(turn.move, Card):
            lines.append([])
    rows = tuple((number, _sentences(*line)) for number, line in enumerate(lines, 1) if line)
    return (Fold(Message("drill.so_far"), (Grid("", rows, wordy=True),)),) if rows else ()


def _sentences(first: Text, *rest: Text) -> Text:
    return Message("drill.then", first=first, rest=_sentences(*rest)) if rest else first


@dataclass(frozen=True)
class Drills(Remembering):
    key: str = ""
    table: Play | None = None  # None while there is nothing to drill
    coach_seed: str = ""  # the review's, so that both give one verdict
    damaged: frozenset[str] = frozenset()
    move: Move | None = None  # it is judged on the next tick
    verdict: Verdict | None = None
    counted: bool = False  # only the first move counts
    fate: tuple[Message, ...] = ()  # whether it comes back

    @classmethod
    def on(cls, progress: Progress, key: str) -> Self | None:
        """Just this one, if it is still kept and can be replayed."""
        if key not in queue(progress):
            return None
        entry = progress.get(key)
        table = _table(entry["record"])
        return cls(key, table, entry["seed"], progress=progress) if table else None

    def resume(self, progress: Progress) -> Self:
        now = self.recall(progress)
        stays = progress.get(self.key) or (self.counted and progress.entries)
        return now if stays else now._next()

    def _next(self) -> Self:
        """A drill that cannot be replayed is passed over, until newer ones push it out."""
        tables = {key: _table(self.progress.get(key)["record"]) for key in queue(self.progress)}
        sound = {key: table for key, table in tables.items() if table}
        damaged = frozenset(tables.keys() - sound.keys())
        key = next(iter(sound), "")
        seed = self.progress.get(key)["seed"] if key else ""
        return type(self)(key, sound.get(key), seed, damaged, progress=self.progress)

    def act(self, action: Action, value: str = "") -> Drills:
        if self.table is None:
            raise UnknownAction(action)
        match action.verb:
            case Verb.ONWARD if self.counted:
                return self._next()
            case Verb.ONWARD:
                return replace(self, progress=after_drill(self.progress, self.key, None))._next()
            case Verb.RETRY:
                return replace(self, move=None, verdict=None, fate=())
            case Verb.TICK:
                return self._judged(self.table)
        table = self.table.act(action, value)
        assert isinstance(table, Play)
        if len(table.turns) == len(self.table.turns):  # a look at an aid, or a refused move
            return replace(self, table=table)
        unplayed = replace(table.rewound(len(self.table.turns)), counting=False)
        return replace(self, table=unplayed, move=table.turns[-1].move)

    def _judged(self, table: Play) -> Drills:
        view = table.state.view(table.seat)
        verdict = fallback.verdict(table.stage, view, self.move, self.coach_seed)
        if self.counted or verdict.failed:
            return replace(self, verdict=verdict)
        progress = after_drill(self.progress, self.key, verdict.sound)
        name = "again" if not verdict.sound else "once_more" if progress.get(self.key) else "learnt"
        fate = (Message(f"drill.{name}"),)
        return replace(self, verdict=verdict, counted=True, progress=progress, fate=fate)

    def scene(self) -> Scene:
        table = self.table
        if table is None:
            return Scene(
                Message("drill.none"),
                blocks=(Row(faces([None] * 4), style="fan"),),
                feedback=Feedback((*self._damage, Message("drill.how"))),
            )
        scene = self._question(table) if self.move is None else self._answer(table, self.move)
        count = len(set(queue(self.progress)) - self.damaged)
        game = Message(f"game.{table.state.game}")
        return replace(
            scene,
            heading=Message("drill.heading" if count else "drill.done", game=game, count=count),
            below=(*scene.below, *_so_far(table)),
            audience=replace(scene.audience, pack=game_of(table.state).usual_pack),
        )

    @property
    def _damage(self) -> tuple[Message, ...]:
        return (Message("drill.damaged", count=len(self.damaged)),) if self.damaged else ()

    def _question(self, table: Play) -> Scene:
        scene = table.scene()
        aids = (each for each in scene.controls if each.action and each.action.verb in _AIDS)
        feedback = scene.feedback if table.tone else Feedback((*self._damage, Message("drill.ask")))
        skip = replace(control(Verb.ONWARD), label=Message("drill.skip"))
        return replace(scene, controls=(*aids, skip), feedback=feedback)

    def _answer(self, table: Play, move: Move) -> Scene:
        stage, view, verdict = table.stage, table.state.view(table.seat), self.verdict
        chose = Message("review.you_chose", move=stage.move_name(view, move))
        scene = replace(stage.scene(view), prompt=chose)
        if verdict is None:
            return replace(scene, wait=THINKING)
        tone = Tone.HINT if verdict.failed else Tone.RIGHT if verdict.sound else Tone.WRONG
        return replace(
            scene,
            feedback=Feedback((*evidence.judgement(stage, view, verdict), *self.fate), tone),
            controls=(control(Verb.RETRY), control(Verb.ONWARD, primary=True)),
            below=(*evidence.layout(verdict), *evidence.figures(stage, view, verdict, move)),
        )
