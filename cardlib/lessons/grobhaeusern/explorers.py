"""Open-ended toys: build any hand, and watch a simulation settle."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import log10

import numpy as np

from cardlib.cards import Card
from cardlib.games.grobhaeusern import Rules, odds
from cardlib.games.grobhaeusern.combinations import KIND_STEP, KINDS, LEVEL, best_value
from cardlib.lessons.grobhaeusern.odds_questions import chance_text, kinds_chart
from cardlib.lessons.grobhaeusern.stage import kind_name, ladder, read_faces, variant_name
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.figures import percent
from cardlib.teaching.scene.parts import (
    Bar,
    Bars,
    Block,
    Button,
    Face,
    Feedback,
    Line,
    Lines,
    Mark,
    Row,
    Scene,
    control,
    faces,
    tab,
)
from cardlib.teaching.scene.picker import pack_row, tapped

STEPS = (10, 100, 1_000, 10_000, 100_000)


@dataclass(frozen=True)
class HandBuilder(Activity):
    variants: tuple[Rules, ...]
    hand: tuple[Card, ...] = ()
    variant: int = 0
    opponents: int = 1

    @property
    def rules(self) -> Rules:
        return self.variants[self.variant]

    def _fitted(self) -> HandBuilder:
        """Another variant may have room for fewer cards, or for another number of rivals."""
        opponents = self.opponents if self.opponents <= 3 else self.rules.most_players - 1
        return replace(self, hand=self.hand[: self.rules.cards], opponents=opponents)

    def act(self, action: Action, value: str = "") -> HandBuilder:
        match action.verb:
            case Verb.VARIANT:
                return replace(self, variant=int(action.subject))._fitted()
            case Verb.OPPONENTS:
                return replace(self, opponents=int(action.subject))
            case Verb.CLEAR:
                return replace(self, hand=())
            case Verb.CARD:
                return replace(self, hand=tapped(self.hand, Card(action.subject), self.rules.cards))
        raise UnknownAction(action)

    def scene(self) -> Scene:
        rules = self.rules
        value = best_value(self.hand, rules) if len(self.hand) == rules.cards else None
        held = read_faces(self.hand, value) if value else faces(self.hand)
        slots = [replace(face, action=Action(Verb.CARD, str(face.card))) for face in held]
        slots += [Face(None, mark=Mark.SLOT)] * (rules.cards - len(slots))
        variants = tuple(
            tab(variant_name(each), Verb.VARIANT, n, n == self.variant)
            for n, each in enumerate(self.variants)
        )
        rivals = tuple(
            Button(
                Message("builder.against", count=n),
                Action(Verb.OPPONENTS, str(n)),
                Mark.PRIMARY.when(n == self.opponents),
                toggle=True,
            )
            for n in (1, 3, rules.most_players - 1)
        )
        return Scene(
            Message("builder.prompt"),
            variant_name(rules),
            (Row(tuple(slots)), pack_row(gone=self.hand)),
            ladder(rules, value),
            variants if len(variants) > 1 else (),
            feedback=Feedback(self._verdict(rules)),
            controls=(*rivals, control(Verb.CLEAR, bool(self.hand))),
            below=() if value else (kinds_chart(rules, self.hand),),
        )

    def _verdict(self, rules: Rules) -> tuple[Message, ...]:
        if len(self.hand) not in (2, rules.cards):
            return (Message("picker.more", count=rules.cards - len(self.hand)),)
        chance = chance_text(odds.win_chance(self.hand, self.opponents, rules), self.opponents)
        if len(self.hand) == 2:
            return (Message("picker.more", count=rules.cards - 2), chance)
        value = best_value(self.hand, rules)
        share = odds.chances(rules)[value.kind]
        place = len(rules.kinds) - rules.kinds.index(value.kind)
        rarity = Message(
            "builder.rarity",
            value.cards,
            name=value.name,
            place=place,
            of=len(rules.kinds),
            share=percent(share),
        )
        return (rarity, *value.wenzels, chance)


@dataclass(frozen=True)
class Simulation(Activity):
    """Deals more and more hands. With `hand` it follows that hand's wins, otherwise one kind."""

    rules: Rules
    seed: int
    kind: str = "pair"
    hand: tuple[Card, ...] = ()
    opponents: int = 1
    step: int = 0

    def act(self, action: Action, value: str = "") -> Simulation:
        if action.verb is Verb.MORE:
            return replace(self, step=self.step + 1)
        if action.verb is Verb.RESHUFFLE:
            return replace(self, seed=self.seed + 1, step=0)
        raise UnknownAction(action)

    def lasting_scene(self) -> Scene:
        return replace(self, seed=0).scene()

    def scene(self) -> Scene:
        deals = STEPS[self.step]
        players = self.opponents + 1 if self.hand else 1
        # Always the whole run, so that more deals extend the curve and do not redraw it.
        dealt = odds.deal_strengths(STEPS[-1], players, self.rules, self.hand, self.seed)[:, :deals]
        kinds = dealt[0] // KIND_STEP
        hits = odds.win_shares(dealt) if self.hand else kinds == LEVEL[self.kind]
        marks = np.unique(np.geomspace(1, deals, 20 * (self.step + 1)).round().astype(int))
        run = [
            odds.estimate(float(total) / n, n)
            for total, n in zip(np.cumsum(hits)[marks - 1], marks.tolist(), strict=True)
        ]
        exact = self._exact()
        last = run[-1]
        found = Message("simulation.found", deals=deals, share=last.value, error=last.error)
        truth = (
            Message("simulation.uncounted")
            if exact is None
            else Message("simulation.exact", share=exact)
        )
        beside: Block = (
            Row(faces(self.hand), style="fan")
            if self.hand
            else self._bars(np.bincount(kinds, minlength=len(KINDS)) / deals)
        )
        subject = (
            Message("simulation.wins", rivals=self.opponents)
            if self.hand
            else Message("simulation.kind", kind=kind_name(self.kind))
        )
        more = self.step + 1 < len(STEPS)
        label = Message("simulation.more", deals=STEPS[self.step + more])
        return Scene(
            subject,
            variant_name(self.rules),
            (beside, self._curve(run, exact)),
            feedback=Feedback((found, truth)),
            controls=(
                control(Verb.RESHUFFLE),
                Button(label, Action(Verb.MORE) if more else None, Mark.PRIMARY, "ArrowRight"),
            ),
        )

    def _exact(self) -> float | None:
        if not self.hand:
            return odds.chances(self.rules)[self.kind]
        return odds.win_chance(self.hand, 1, self.rules).value if self.opponents == 1 else None

    def _bars(self, shares: np.ndarray) -> Bars:
        bars = [
            Bar(kind_name(kind), share := float(shares[LEVEL[kind]]), percent(share), exact)
            for kind, exact in odds.chances(self.rules).items()
        ]
        return Bars(Message("simulation.bars"), tuple(reversed(bars)))

    def _curve(self, run: list[odds.Chance], exact: float | None) -> Lines:
        points = tuple((log10(chance.trials), chance.value) for chance in run)
        lines = [Line(Message("simulation.so_far"), points, tuple(chance.error for chance in run))]
        if exact is not None:
            lines += [
                Line(Message("simulation.counted"), ((0, exact), (len(STEPS), exact)), dashed=True)
            ]
        x_ticks = tuple((log10(n), Message("ui.number", number=n)) for n in (1, *STEPS))
        y_ticks = tuple((n / 4, Message("ui.whole_percent", share=n / 4)) for n in range(5))
        return Lines(Message("simulation.curve"), tuple(lines), x_ticks, y_ticks)
