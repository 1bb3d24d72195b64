"""The review of a whole log: one player's costliest decisions, each with its review."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardlib.game import AnyView
from cardlib.game.advice import Verdict
from cardlib.game.saving import Log, LoggedDeal
from cardlib.message import Message, quoted
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Effect
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.parts import Block, Feedback, Grid, Menu, Scene, Tile, Wait, control
from cardlib.teaching.table import fallback
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.review import Decision, Review, left_out
from cardlib.teaching.table.stage import stage_of

MOST_LISTED = 10


class Moment(NamedTuple):
    """A turn at which the player had a choice."""

    deal: LoggedDeal[Any]
    game: Play
    turn: int

    @property
    def view(self) -> AnyView:
        return self.game.turns[self.turn].before.view(self.game.seat)

    def judged(self) -> Verdict:
        move, seed = self.game.turns[self.turn].move, self.game.seed_at(self.turn)
        return fallback.verdict(self.game.stage, self.view, move, seed)


@dataclass(frozen=True)
class LogReview(Activity):
    """Judges one decision on each tick, so the list grows while the page takes clicks."""

    log: Log[Any]
    player: str | None = None
    moments: tuple[Moment, ...] = ()
    verdicts: Mapping[str | None, tuple[Verdict, ...]] = field(default_factory=dict)  # by player
    opened: Moment | None = None
    shown: Activity | None = None  # its review, or what that has led to

    @property
    def _judged(self) -> tuple[Verdict, ...]:
        return self.verdicts.get(self.player, ())

    @property
    def _at_the_real_game(self) -> bool:
        game = self.shown.game if isinstance(self.shown, Review) else self.shown
        return isinstance(game, Play) and game.real_game is None

    def act(self, action: Action, value: str = "") -> LogReview:
        if action.verb is Verb.CLOSE and self._at_the_real_game:
            return replace(self, opened=None, shown=None)
        if self.shown:
            return replace(self, shown=self.shown.act(action, value))
        match action.verb:
            case Verb.CHOOSE:
                return self._for_player(self.log.players[int(action.subject)])
            case Verb.TICK:
                judged = (*self._judged, self.moments[len(self._judged)].judged())
                return replace(self, verdicts={**self.verdicts, self.player: judged})
            case Verb.REVIEW:
                return self._reviewing(self.moments[int(action.subject)])
        raise UnknownAction(action)

    def effect(self, action: Action) -> Effect | None:
        return self.shown.effect(action) if self.shown else None

    def at_stake(self) -> Message | None:
        return Message("log.at_stake") if self.verdicts else None

    def _for_player(self, player: str) -> LogReview:
        moments = []
        for deal in self.log.played:
            if player in deal.names:
                game = Play.after(stage_of(deal.states[0]), deal.states, deal.names.index(player))
                turns = (n for n in game.own_turns() if len(deal.states[n].legal_moves()) > 1)
                moments += [Moment(deal, game, turn) for turn in turns]
        return replace(self, player=player, moments=tuple(moments))

    def _reviewing(self, opened: Moment) -> LogReview:
        """The review takes over the verdicts that there are on its deal."""
        decisions = tuple(
            Decision(moment.turn, verdict)
            for moment, verdict in zip(self.moments, self._judged, strict=False)
            if moment.deal is opened.deal
        )
        chosen = [each.turn for each in decisions].index(opened.turn)
        return replace(self, opened=opened, shown=Review(opened.game, decisions, chosen=chosen))

    def scene(self) -> Scene:
        if self.shown and self.opened:
            return self._deal_scene(self.shown, self.opened.deal)
        heading = Message("log.heading", count=len(self.log.played), skipped=len(self.log.skipped))
        tiles = tuple(
            Tile(quoted(name), Action(Verb.CHOOSE, str(place)), chosen=name == self.player)
            for place, name in enumerate(self.log.players)
        )
        scene = Scene(
            Message("log.who" if tiles else "log.nothing"),
            menus=(Menu("", tiles),),
            heading=heading,
            below=(*self._costliest(), *self._skipped()),
        )
        if self.player is None:
            return scene
        done, count = len(self._judged), len(self.moments)
        mistakes = sum(verdict.mistake for verdict in self._judged)
        said = Message("log.judged", done=done, count=count, mistakes=mistakes)
        wait = Wait(0, Message("review.working"), done / count) if done < count else None
        prompt = Message("log.prompt", name=quoted(self.player))
        return replace(
            scene, prompt=prompt, feedback=Feedback((said, *left_out(self._judged))), wait=wait
        )

    def _deal_scene(self, shown: Activity, deal: LoggedDeal[Any]) -> Scene:
        scene, number = shown.scene(), Message("log.deal", number=deal.number)
        back = (control(Verb.CLOSE),) if self._at_the_real_game and isinstance(shown, Play) else ()
        return replace(
            scene,
            heading=joined(number, scene.heading) if scene.heading else number,
            controls=(*scene.controls, *back),
            audience=replace(scene.audience, names=tuple(map(quoted, deal.names))),
        )

    def _costliest(self) -> tuple[Block, ...]:
        judged = self._judged
        mistakes = [place for place, verdict in enumerate(judged) if verdict.mistake]
        worst = sorted(mistakes, key=lambda place: -judged[place].cost)[:MOST_LISTED]
        tiles = tuple(map(self._tile, worst))
        return (Menu(Message("log.costliest"), tiles, wordy=True),) if tiles else ()

    def _tile(self, place: int) -> Tile:
        moment, verdict = self.moments[place], self._judged[place]
        stage, view = moment.game.stage, moment.view
        number = Message("log.deal", number=moment.deal.number)
        played, best = (stage.move_name(view, move) for move in (verdict.played, verdict.best))
        # An idea's own words may name seats, and those differ from deal to deal.
        lesson = verdict.idea.lesson if verdict.idea else ""
        return Tile(
            joined(number, stage.scene(view).context or "", stage.coach().moment(view)),
            Action(Verb.REVIEW, str(place)),
            note=Message("log.better", played=played, best=best, lesson=lesson),
            figure=stage.coach().price(view, verdict) or "",
        )

    def _skipped(self) -> tuple[Block, ...]:
        rows = tuple((each.number, each.reason) for each in self.log.skipped)
        return (Grid(Message("log.skipped"), rows, wordy=True),) if rows else ()
