"""Guess first, then see the count; and call or fold by the price."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from cardlib.cards import DECK, Card
from cardlib.games.grobhaeusern import Rules
from cardlib.games.grobhaeusern.combinations import best_value
from cardlib.lessons.grobhaeusern.hand_questions import lively_hand
from cardlib.lessons.grobhaeusern.stage import kind_name, sized, variant_name
from cardlib.message import Message
from cardlib.teaching.scene.figures import percent
from cardlib.teaching.scene.parts import (
    Audience,
    Bar,
    Bars,
    Chips,
    Place,
    Row,
    Scene,
    Table,
    Text,
    faces,
)
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of, sift

if TYPE_CHECKING:  # it needs numpy, which a page should load only for a question that is asked
    from cardlib.games.grobhaeusern import odds

BANDS = (0, 5, 20, 40, 60, 80, 100)  # per cent
# Nearer to the price than both of these, calling and folding are equally good.
CLOSE_CALL, CLOSE_SHARE = 0.03, 0.15


def kinds_chart(rules: Rules, holding: tuple[Card, ...] = ()) -> Bars:
    from cardlib.games.grobhaeusern import odds

    shares = reversed(odds.chances(rules, holding).items())
    title = Message("odds.from_these" if holding else sized("odds.all_hands", rules))
    return Bars(title, tuple(Bar(kind_name(kind), share, percent(share)) for kind, share in shares))


def chance_text(chance: odds.Chance, opponents: int) -> Message:
    key = "odds.simulated" if chance.trials else "odds.counted"
    return Message(
        key, chance=chance.value, error=chance.error, trials=chance.trials, rivals=opponents
    )


@dataclass(frozen=True)
class Guess(Question):
    """A chance to place in one of a few bands."""

    form = Form.PICK

    @property
    @abstractmethod
    def chance(self) -> odds.Chance: ...

    def options(self) -> dict[str, Text]:
        return {
            str(low): Message("guess.band", low=low, high=high) for low, high in pairwise(BANDS)
        }

    def solutions(self) -> tuple[Answer, ...]:
        """On the edge between two bands, both pass."""
        value, slack = 100 * self.chance.value, 100 * self.chance.error + 0.5
        bands = pairwise(BANDS)
        return tuple(answer_of(low) for low, high in bands if low - slack <= value <= high + slack)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (
            Message("guess.higher" if int(answer[0]) < 100 * self.chance.value else "guess.lower"),
            self.rule(),
        )


@dataclass(frozen=True)
class GuessKind(Guess):
    kind: str
    holding: tuple[Card, ...]
    rules: Rules
    skill = "guess_kind"

    @property
    def chance(self) -> odds.Chance:
        from cardlib.games.grobhaeusern import odds

        return odds.Chance(odds.chances(self.rules, self.holding)[self.kind])

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(faces((*self.holding, *[None] * (self.rules.cards - len(self.holding)))))
        part = "prompt_holding" if self.holding else sized("prompt", self.rules)
        prompt = self.say(part, kind=kind_name(self.kind))
        chart = (kinds_chart(self.rules, self.holding),) if solved else ()
        return Scene(prompt, variant_name(self.rules), (row,), below=chart)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        from cardlib.games.grobhaeusern import odds

        counts = odds.frequencies(self.rules, self.holding)
        return (
            self.say(
                "right",
                count=counts[self.kind],
                total=sum(counts.values()),
                share=percent(self.chance.value),
            ),
        )

    def rule(self) -> Message:
        return Message("done.then", done=Message(f"needs.{self.kind}"), next=self.say("rule"))

    def relatives(self, rng: random.Random) -> Iterator[GuessKind]:
        while True:
            yield replace(
                self,
                kind=rng.choice(self.rules.kinds),
                holding=tuple(rng.sample(DECK, len(self.holding))),
            )


@dataclass(frozen=True)
class GuessWin(Guess):
    hand: tuple[Card, ...]
    opponents: int
    rules: Rules
    skill = "guess_win"

    @cached_property
    def chance(self) -> odds.Chance:
        from cardlib.games.grobhaeusern import odds

        return odds.win_chance(self.hand, self.opponents, self.rules, trials=20_000)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        return Scene(
            self.say("prompt", rivals=self.opponents),
            variant_name(self.rules),
            (Row(faces(self.hand)),),
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (chance_text(self.chance, self.opponents),)

    def rule(self) -> Message:
        if not self.rules.faerbeln and self.rules.cards == 4:
            return self.say("rule")
        from cardlib.games.grobhaeusern import odds

        shares = odds.chances(self.rules)
        kind = max(shares, key=shares.__getitem__)
        return self.say("rule_commonest", kind=kind_name(kind), share=shares[kind])

    def traits(self) -> tuple[object, ...]:
        return (best_value(self.hand, self.rules).kind,)

    def relatives(self, rng: random.Random) -> Iterator[GuessWin]:
        while True:
            yield replace(self, hand=lively_hand(rng, self.rules.cards)[: len(self.hand)])


@dataclass(frozen=True)
class CallOrFold(Question):
    """The last call of a deal, against one hand that is taken to be random."""

    hand: tuple[Card, ...]
    pot: int
    cost: int
    staked: int  # the learner's part of the pot
    rules: Rules
    form = Form.PICK
    skill = "pot_odds"

    @cached_property
    def chance(self) -> float:
        from cardlib.games.grobhaeusern import odds

        return odds.win_chance(self.hand, 1, self.rules).value

    @property
    def price(self) -> float:
        return self.cost / (self.pot + self.cost)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        own = Place(0, faces(self.hand), chips=self.staked, active=True)
        rival = Place(1, faces([None] * 4), chips=self.staked + self.cost)
        centre = [Chips(Message("vying.pot"), self.pot)]
        if held := self.pot - own.chips - rival.chips:
            centre.append(Chips(Message("pot_odds.held"), held))
        table = Table((own, rival), centre=tuple(centre))
        context = self.say("chance", chance=self.chance) if aid else variant_name(self.rules)
        return Scene(
            self.say("prompt", cost=self.cost, pot=self.pot),
            context,
            (table,),
            audience=Audience(0, 2),
        )

    def options(self) -> dict[str, Text]:
        return {action: Message(f"bet.{action}") for action in ("call", "fold")}

    def solutions(self) -> tuple[Answer, ...]:
        edge, close = self.chance - self.price, min(CLOSE_CALL, CLOSE_SHARE * self.price)
        return (
            *([("call",)] if edge > -close else []),
            *([("fold",)] if edge < close else []),
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        price = self.say("price", cost=self.cost, total=self.pot + self.cost, price=self.price)
        verdict = "close" if len(self.solutions()) == 2 else self.solutions()[0][0]
        return (price, self.say(verdict, chance=self.chance))

    why_wrong = why_right

    def relatives(self, rng: random.Random) -> Iterator[CallOrFold]:
        def any_call() -> CallOrFold:
            staked, cost = rng.randint(1, 6), rng.randint(1, 4)
            pot = 2 * staked + cost + rng.choice((0, 0, 2, 6, 12))
            hand = tuple(rng.sample(DECK, self.rules.cards))
            return replace(self, hand=hand, pot=pot, cost=cost, staked=staked)

        def is_wanted(question: CallOrFold) -> bool:
            """Most random hands call, so calls are thinned out."""
            answers = question.solutions()
            return answers == (("fold",),) or (len(answers) == 1 and rng.random() < 0.3)

        return sift(iter(any_call, None), is_wanted)
