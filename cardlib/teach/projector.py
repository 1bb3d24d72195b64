"""Any deal for a whole class to see. It moves only when the teacher moves it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from cardlib import bots, records
from cardlib.cards import Card
from cardlib.game import IllegalMove, game_of, moves_between
from cardlib.message import Message, Seat
from cardlib.teach import position_code
from cardlib.teach.poll import Asked, start_poll
from cardlib.teach.scene import (
    Activity,
    Button,
    Face,
    Place,
    Scene,
    Share,
    Table,
    control,
    faces,
)
from cardlib.teach.stage import MOVE, Stage, stage_of
from cardlib.teach.syllabus import syllabus_of

SLIPS_A_PAGE = 4


@dataclass(frozen=True)
class Projector:
    states: tuple[Any, ...]  # past their end, a steady bot supplies the next move
    step: int = 0
    shown: frozenset[int] = frozenset()
    address: str = ""  # of the page, as the browser has it
    detour: tuple[tuple[Any, ...], int] | None = None  # the line and the step to return to
    refusal: Message | None = None
    told: int = 0  # the step of the last trick whose outcome has been shown
    last: str = ""  # action

    @property
    def state(self) -> Any:
        return self.states[self.step]

    @property
    def stage(self) -> Stage:
        return stage_of(self.state)

    def act(self, action: str, value: str = "") -> Activity:
        verb, _, name = action.partition(":")
        now = replace(self, refusal=None, last=verb)
        match verb:
            case "next" if self._untold:
                return replace(now, told=self.step)
            case "next" if self.step + 1 < len(self.states):
                return replace(now, step=self.step + 1)
            case "next":
                move = bots.choose(self.state.view(self.state.to_act), seed=self.step).move
                return replace(
                    now, states=(*self.states, self.state.play(move)), step=self.step + 1
                )
            case "back":
                return replace(now, step=self.step - 1, told=0)
            case "move":
                return now._tried(name)
            case "return" if self.detour:
                return replace(now, states=self.detour[0], step=self.detour[1], detour=None)
            case "hand":
                return replace(now, shown=self.shown ^ {int(name)})
            case "ask":
                beliefs = syllabus_of(str(game_of(self.state))).beliefs
                return start_poll(self._questions(), beliefs, self._public_scene(), now)
            case "open_record":
                return Projector(records.history(value), address=self.address)
            case "address":
                code = parse_qs(urlsplit(value).query).get("code")
                return replace(from_code(code[0]) if code else self, address=value)
        return now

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
        module = import_module(f"cardlib.teach.{game_of(self.state)}.classroom")
        return list(module.questions(self.state))

    def _taken(self) -> tuple[Message, ...]:
        return self.stage.trick_taken(self.state.view(0)) if self.step else ()

    @property
    def _untold(self) -> bool:
        """A full trick first lies there without its outcome, so that the class can be asked."""
        return self.told != self.step and bool(self._taken())

    def _public_scene(self) -> Scene:
        """What every seat's view agrees on, and the hands that have been turned up."""
        seats, taken = range(len(self.state.hands)), bool(self._taken())
        scenes = [self.stage.scene(self.state.view(seat), last_trick=taken) for seat in seats]
        tables = [scene.blocks[0] for scene in scenes if isinstance(scene.blocks[0], Table)]

        def place(seat: int) -> Place:
            seen = [next(p for p in table.places if p.seat == seat) for table in tables]
            tags = tuple(tag for tag in seen[0].tags if all(tag in p.tags for p in seen))
            visible = [p.hand for p in seen if all(face.card for face in p.hand)]
            hand = faces([None] * len(seen[0].hand))
            if seat in self.shown or len(visible) == len(seen):
                hand = (
                    tuple(map(self._playable, visible[0]))
                    if seat == self.state.to_act
                    else visible[0]
                )
            return replace(seen[0], hand=hand, tags=tags, team="")

        table = replace(tables[0], places=tuple(map(place, seats)))
        game = str(game_of(self.state))
        scene = replace(
            scenes[0], blocks=(table,), ladder=None, you=None, game=game, projector=True
        )
        if not self._untold:
            return scene
        (before,) = replace(self, step=self.step - 1)._public_scene().blocks
        assert isinstance(before, Table)
        places = (replace(a, tags=b.tags) for a, b in zip(table.places, before.places, strict=True))
        return replace(scene, prompt=Message("projector.full"), blocks=(Table(tuple(places)),))

    def _playable(self, face: Face) -> Face:
        move = face.card and not self._untold and self.stage.card_move(self.state, face.card)
        return replace(face, action=MOVE.format(move)) if move else face

    def _story(self) -> tuple[Message, ...]:
        if self.refusal:
            return (self.refusal,)
        if self.state.to_act is None and not self._untold:
            scores = enumerate(self.state.result().scores)
            each = tuple(Message("projector.score", seat=Seat(s), score=n) for s, n in scores)
            return (
                *self.stage.summary(self.state, None)[0],
                Message("projector.scores", each=each),
            )
        if not self.step:
            return (Message("projector.start"),)
        before = self.states[self.step - 1]
        (move,) = moves_between((before, self.state))
        said = self.stage.narrate(before, move, self.state, before.to_act in self.shown)
        return (*said, *(() if self._untold else self._taken()))

    def scene(self) -> Scene:
        scene, state = self._public_scene(), self.state
        if self.last == "share":
            code = position_code.encode(state, self.shown)
            blocks, back = (Share(code, self._link(code)),), control("close", mark="primary")
            prompt = Message("projector.share")
            return Scene(prompt, blocks=blocks, controls=(back,), game=scene.game, projector=True)
        spoken = [m for m in state.legal_moves() if not isinstance(m, Card) and str(m)[0] != "#"]
        hands = (
            Button(
                Seat(seat) if len(state.hands) == 4 else str(seat + 1),
                f"hand:{seat}",
                "selected" * (seat in self.shown),
                str(seat + 1),
                toggle=True,
            )
            for seat in range(len(state.hands))
        )
        return replace(
            scene,
            choices=tuple(
                Button(move.name, MOVE.format(move))
                for move in spoken
                if state.to_act in self.shown
            ),
            feedback=self._story(),
            tone="wrong" if self.refusal else "",
            controls=(
                control("back", self.step > 0, key="ArrowLeft PageUp"),
                control(
                    "next",
                    state.to_act is not None or self._untold,
                    "primary",
                    key="ArrowRight PageDown",
                ),
                *([control("return")] if self.detour else []),
                control("ask", bool(self._questions())),
                *hands,
            ),
            tools=(
                control("share"),
                control("slips"),
                Button(Message("button.record"), "open_record", upload=True),
                control("fullscreen"),
            ),
            printout=(self._slip(),) * SLIPS_A_PAGE if self.last == "slips" else (),
        )

    def _link(self, code: str) -> str:
        """Only a served page has one. The teacher's own browser may know it as localhost."""
        page = urlsplit(self.address)
        if "/voila/render/" not in page.path:
            return ""
        origin = f"{page.scheme}://{page.netloc}"
        if page.hostname in ("localhost", "127.0.0.1", "::1"):
            origin = os.environ.get("CARDLIB_ORIGIN", origin)
        query = {"code": code, "token": os.environ.get("CARDLIB_TOKEN")}
        return f"{origin}{page.path}?{urlencode({k: v for k, v in query.items() if v})}"

    def _slip(self) -> Scene:
        """The hands as dealt, for a table with real cards to lay out."""
        line = replace(self, step=len(self.states) - 1)
        scene, states = line._public_scene(), records.replayed(records.written(line.state))
        return Scene(
            Message("projector.slip"), scene.context, self.stage.dealt(states), seats=scene.seats
        )


def from_code(code: str) -> Projector:
    states, shown = position_code.decode(code)
    return Projector(states, len(states) - 1, shown)
