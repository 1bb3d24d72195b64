"""Any deal for a whole class to see. It moves only when the teacher moves it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from cardlib import records
from cardlib.game import AnyState, IllegalMove, game_of
from cardlib.message import Message, Seat
from cardlib.records import position_code
from cardlib.teaching.classroom import fork_links
from cardlib.teaching.classroom.cure import cure_exercise, cure_poll
from cardlib.teaching.classroom.poll import Asked, Poll, start_poll
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Effect, Printout
from cardlib.teaching.scene.parts import (
    Audience,
    Button,
    Face,
    Feedback,
    Grid,
    Place,
    Scene,
    Share,
    Table,
    Text,
    Tone,
    control,
    tab,
)
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table import fallback
from cardlib.teaching.table.stage import AnyStage, moving, stage_of
from cardlib.teaching.tutor.syllabus import syllabus_of

SLIPS_A_PAGE = 4


@dataclass(frozen=True)
class Projector(Activity):
    states: tuple[AnyState, ...]  # past their end, a steady bot supplies the next move
    step: int = 0
    shown: frozenset[int] = frozenset()
    detour: tuple[tuple[AnyState, ...], int] | None = None  # the line and the step to return to
    refusal: Message | None = None
    notes: tuple[Message, ...] = ()  # on the last click
    told: int = 0  # the step of the last trick whose outcome has been shown
    sharing: str | None = None  # while its code is on show: where the class can open this page
    fork: tuple[AnyState, Grid] | None = None  # a tournament's position, and who chose what
    on_tablet: bool = False  # a pupil may step and try cards, but has no control of the teacher's

    @property
    def state(self) -> AnyState:
        return self.states[self.step]

    @property
    def stage(self) -> AnyStage:
        return stage_of(self.state)

    def act(self, action: Action, value: str = "") -> Activity:
        now = replace(self, refusal=None, notes=(), sharing=None)
        match action.verb:
            case Verb.NEXT:
                return replace(now, told=self.step) if self._untold else now._played_on()
            case Verb.BACK:
                return replace(now, step=self.step - 1, told=0)
            case Verb.MOVE:
                return now._tried(action.subject)
            case Verb.RETURN if self.detour:
                return replace(now, states=self.detour[0], step=self.detour[1], detour=None)
            case Verb.HAND:
                return replace(now, shown=self.shown ^ {int(action.subject)})
            case Verb.ASK:
                return now._poll()
            case Verb.OPEN_RECORD:
                return Projector(records.history(value))
            case Verb.ADDRESS:
                return now._addressed(dict(parse_qsl(urlsplit(value).query)))
            case Verb.SHARE:
                return replace(now, sharing=value)
            case Verb.SLIPS | Verb.CLOSE:
                return now
        raise UnknownAction(action)

    def effect(self, action: Action) -> Effect | None:
        return Printout((self._slip(),) * SLIPS_A_PAGE) if action.verb is Verb.SLIPS else None

    def _addressed(self, query: dict[str, str]) -> Activity:
        on_tablet = query.get("for") == "pupils"
        if "belief" in query and on_tablet:
            return cure_exercise(query["belief"])
        if "belief" in query:
            return _with_hands(cure_poll(query["belief"], self), query.get("ask", ""))
        shown = from_code(query["code"]) if "code" in query else self
        if on_tablet:
            return replace(shown, on_tablet=True)
        if "ask" in query and shown._questions():
            return _with_hands(shown._poll(), query["ask"])
        if "lines" not in query:
            return shown
        fork = (shown.state, fork_links.table(shown.state, query["lines"]))
        return replace(shown, fork=fork, told=shown.step)

    def _poll(self) -> Poll:
        beliefs = syllabus_of(self.state.game).beliefs
        return start_poll(self._questions(), beliefs, self._public_scene(), self)

    def _played_on(self) -> Projector:
        if self.step + 1 < len(self.states):
            return replace(self, step=self.step + 1)
        view = self.state.view(self.state.to_act or 0)
        choice = fallback.built_in_choice(view, "steady", self.step)
        move = choice.move if choice else fallback.stand_in(view, "steady", self.step)
        states = (*self.states, self.state.play(move))
        notes = () if choice else (fallback.STOOD_IN,)
        return replace(self, states=states, step=self.step + 1, notes=notes)

    def _tried(self, move: str) -> Projector:
        try:
            state = self.state.play(move)
        except IllegalMove as error:
            return replace(self, refusal=error.reason)
        if state in self.states[self.step + 1 : self.step + 2]:
            return replace(self, step=self.step + 1)
        states, detour = self.states[: self.step + 1], self.detour or (self.states, self.step)
        return replace(self, states=(*states, state), step=self.step + 1, detour=detour)

    def _questions(self) -> Sequence[Asked]:
        return list(teaching_of(self.state.game).questions(self.state))

    def _taken(self) -> tuple[Message, ...]:
        return self.stage.trick_taken(self.state.spectate()) if self.step else ()

    @property
    def _untold(self) -> bool:
        """A full trick first lies there without its outcome, so that the class can be asked."""
        return self.told != self.step and bool(self._taken())

    def _public_scene(self) -> Scene:
        """What a spectator sees, with the hands that have been turned up."""
        scene = self.stage.scene(self.state.spectate(self.shown), last_trick=bool(self._taken()))
        (table,) = scene.blocks
        assert isinstance(table, Table)
        if self._untold:
            scene = replace(scene, prompt=Message("projector.full"))
            table = self._before_counting(table)
        else:
            table = replace(table, places=tuple(map(self._playable, table.places)))
        audience = Audience(None, scene.audience.seats, game_of(self.state).usual_pack, True)
        return replace(scene, blocks=(table,), ladder=None, audience=audience)

    def _before_counting(self, table: Table) -> Table:
        """Neither the seats' tags nor the cards' flight may give a trick's outcome away."""
        (before,) = self.stage.scene(self.states[self.step - 1].spectate()).blocks
        assert isinstance(before, Table)
        places = zip(table.places, before.places, strict=True)
        return Table(tuple(replace(now, tags=then.tags) for now, then in places))

    def _playable(self, place: Place) -> Place:
        def playable(face: Face) -> Face:
            move = face.card and self.stage.card_move(self.state, face.card)
            return replace(face, action=moving(move)) if move else face

        if place.seat != self.state.to_act:
            return place
        return replace(place, hand=tuple(map(playable, place.hand)))

    def _story(self) -> tuple[Message, ...]:
        if self.refusal:
            return (self.refusal,)
        if (result := self.state.result()) and not self._untold:
            scores = enumerate(result.scores)
            each = tuple(Message("projector.score", seat=Seat(s), score=n) for s, n in scores)
            return (
                *self.stage.summary(self.state, None)[0],
                Message("projector.scores", each=each),
            )
        if not self.step:
            return (Message("projector.start"),)
        before = self.states[self.step - 1]
        said = self.stage.narrate(before, self.state, before.to_act in self.shown)
        return (*said, *(() if self._untold else self._taken()))

    def scene(self) -> Scene:
        scene, state = self._public_scene(), self.state
        if self.sharing is not None:
            code = position_code.encode(state, self.shown, undealt=True)
            return Scene(
                Message("projector.share"),
                blocks=(Share(code, _link(self.sharing, code)),),
                controls=(control(Verb.CLOSE, primary=True),),
                audience=scene.audience,
            )
        spoken = self.stage.spoken_moves(state) if state.to_act in self.shown else ()
        seats = range(len(state.hands))
        names: list[Text] = [Seat(seat) if len(seats) == 4 else str(seat + 1) for seat in seats]
        hands = (tab(names[s], Verb.HAND, s, s in self.shown, key=str(s + 1)) for s in seats)
        teachers = (control(Verb.ASK, bool(self._questions())), *hands)
        tools = (
            control(Verb.SHARE),
            control(Verb.SLIPS),
            Button(Message("button.record"), Action(Verb.OPEN_RECORD), upload=True),
            control(Verb.FULLSCREEN),
        )
        return replace(
            scene,
            beside=self.fork[1:] if self.fork and self.fork[0] == state else scene.beside,
            choices=tuple(Button(move.name, moving(move)) for move in spoken),
            feedback=Feedback(
                (*self._story(), *self.notes), Tone.WRONG if self.refusal else Tone.NONE
            ),
            controls=(
                control(Verb.BACK, self.step > 0, key="ArrowLeft PageUp"),
                control(
                    Verb.NEXT,
                    state.to_act is not None or self._untold,
                    primary=True,
                    key="ArrowRight PageDown",
                ),
                *([control(Verb.RETURN)] if self.detour else []),
                *(() if self.on_tablet else teachers),
            ),
            tools=() if self.on_tablet else tools,
        )

    def _slip(self) -> Scene:
        """The hands as dealt, for a table with real cards to lay out."""
        line = replace(self, step=len(self.states) - 1)
        scene, states = line._public_scene(), records.history(records.dumps(line.state))
        return Scene(
            Message("projector.slip"),
            scene.context,
            self.stage.dealt(states),
            audience=Audience(seats=scene.audience.seats),
        )


def from_code(code: str) -> Projector:
    states, shown = position_code.decode(code)
    return Projector(states, len(states) - 1, shown)


def query_of(shown: Activity) -> dict[str, str]:
    """What leads the projector's page back here. A poll's `ask` holds the hands counted so far."""
    if isinstance(shown, Poll):
        origin = {"belief": shown.cures.name} if shown.cures else query_of(shown.parent)
        return {**origin, "ask": "-".join(map(str, shown.votes))}
    assert isinstance(shown, Projector)
    return {"code": position_code.encode(shown.state, shown.shown, undealt=True)}


def for_tablets(query: Mapping[str, str]) -> dict[str, str]:
    """The query of the pupils' view of the same position or belief."""
    return {**{name: query[name] for name in ("belief", "code") if name in query}, "for": "pupils"}


def _with_hands(poll: Poll, counts: str) -> Poll:
    if not re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3}){3}", counts):
        return poll
    return replace(poll, votes=tuple(map(int, counts.split("-"))))


def _link(address: str, code: str) -> str:
    if not address:
        return ""
    page = urlsplit(address)
    return page._replace(query=urlencode([("code", code), *parse_qsl(page.query)])).geturl()
