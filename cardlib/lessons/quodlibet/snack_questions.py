"""Questions on Snack's rows, piles and three stages."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import Card
from cardlib.games import quodlibet
from cardlib.games.quodlibet.bots import rows
from cardlib.games.quodlibet.choosing import Pick
from cardlib.games.quodlibet.snack import (
    DRAW,
    PASS,
    STAGE_PRICES,
    SnackState,
    SnackView,
    comes_after,
    fitting,
)
from cardlib.lessons.quodlibet.stage import table
from cardlib.message import Message
from cardlib.teaching.scene.parts import Audience, Row, Scene, Text, faces
from cardlib.teaching.tutor.question import ANSWER, Answer, Form, Question, answer_of, marked, sift


@dataclass(frozen=True)
class AboutRows(Question):
    view: SnackView

    @property
    def fits(self) -> tuple[Card, ...]:
        return fitting(self.view.hand, self.view.laid)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        return Scene(
            self.say("prompt"),
            Pick("snack").name,
            (table(self.view, ANSWER),),
            audience=Audience(self.view.seat),
        )

    def why_it_fits(self, card: Card) -> Message:
        inner = comes_after(card)
        key = "snack_fits.extends" if inner else "snack_fits.starts"
        return Message(key, filter(None, (card, inner)), card=card, inner=inner)

    def rule(self) -> Message:
        return Message("snack_fits.rule")

    def nudge(self) -> Message:
        return Message("snack_fits.nudge")

    def traits(self) -> tuple[object, ...]:
        return (min(len(self.fits), 2), bool(self.view.laid))

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        def any_state() -> SnackState:
            state = quodlibet.deal(rng.getrandbits(32), dealer=rng.randrange(4), contract="snack")
            assert isinstance(state, SnackState)
            stop = rng.randrange(16)
            while state.to_act is not None and len(state.laid) < stop:
                state = state.play(rng.choice(state.legal_moves()))
            return state

        views = (state.view(state.to_act or 0) for state in iter(any_state, None))
        for view in sift(views, lambda view: view.legal_moves() and len(view.hand) > 2):
            yield replace(self, view=view)


@dataclass(frozen=True)
class SnackFits(AboutRows):
    form = Form.MARK
    skill = "snack_fits"

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self.fits),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return tuple(map(self.why_it_fits, self.fits)) or (self.say("none"),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        card = Card(min(set(answer) ^ set(self.solutions()[0])))
        if objection := self.view.objection(card):
            return (objection,)
        return (Message("exercise.one_missing"), self.why_it_fits(card))


@dataclass(frozen=True)
class SnackTurn(AboutRows):
    """Draw or pass if that is due, and otherwise lay a card that helps your own hand most."""

    form = Form.PICK
    skill = "snack_turn"

    def options(self) -> dict[str, Text]:
        return {str(move): move.name for move in (DRAW, PASS)}

    def solutions(self) -> tuple[Answer, ...]:
        waiting = {card: bool(rows.waiting(self.view.hand, card)) for card in self.fits}
        useful = [card for card in self.fits if waiting[card]]
        return tuple(answer_of(move) for move in useful or self.view.legal_moves())

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        if not self.fits:
            return (self.say(answer[0]),)
        card = Card(answer[0])
        own = rows.waiting(self.view.hand, card)
        return (
            self.why_it_fits(card),
            *([Message("aim.opens_own", own, cards=own)] if own else []),
        )

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.view.objection(answer[0]) or self.say("helps_others"),)


@dataclass(frozen=True)
class SnackStages(Question):
    """The learner's penalty from the cards held as each player went out."""

    held: tuple[int, ...]
    undrawn: int = 0
    form = Form.NUMBER
    skill = "snack_stages"

    @property
    def counts(self) -> list[int]:
        return [count + self.undrawn * (stage == 2) for stage, count in enumerate(self.held)]

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        blocks = [
            Row(faces([None] * n), self.say(f"at_{stage}", count=n), "fan")
            for stage, n in enumerate(self.held, 1)
        ]
        if len(self.held) == 3 and self.undrawn:
            blocks += [
                Row(faces([None] * self.undrawn), self.say("undrawn", count=self.undrawn), "fan")
            ]
        return Scene(
            self.say("prompt" if len(self.held) == 3 else "prompt_out"),
            Pick("snack").name,
            tuple(blocks),
        )

    def solutions(self) -> tuple[Answer, ...]:
        return (
            answer_of(sum(n * price for n, price in zip(self.counts, STAGE_PRICES, strict=False))),
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        terms = " + ".join(
            f"{n} × {price}" for n, price in zip(self.counts, STAGE_PRICES, strict=False)
        )
        return (self.say("right", terms=terms, total=int(answer[0])),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.rule(),)

    def traits(self) -> tuple[object, ...]:
        return (len(self.held),)

    def relatives(self, rng: random.Random) -> Iterator[SnackStages]:
        while True:
            held = sorted(rng.choices(range(1, 7), k=rng.randint(2, 3)), reverse=True)
            yield SnackStages(tuple(held), rng.choice((0, 1, 4)) if len(held) == 3 else 0)
