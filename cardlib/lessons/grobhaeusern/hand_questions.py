"""Questions on combinations and showdowns."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

from cardlib.cards import DECK, RANKS, SUITS, Card
from cardlib.games.grobhaeusern import Rules, Value
from cardlib.games.grobhaeusern.combinations import (
    BY_POINTS,
    LEVEL,
    POINTS,
    WILD_RANKS,
    best_value,
    why_better,
)
from cardlib.games.grobhaeusern.state import showdown
from cardlib.lessons.grobhaeusern.stage import kind_name, ladder, read_faces, sized, variant_name
from cardlib.message import Message, Seat
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.parts import Audience, Block, Face, Row, Scene, Text, faces
from cardlib.teaching.tutor.question import (
    Answer,
    Form,
    Question,
    answer_of,
    answering,
    marked,
    sift,
)

Hand = tuple[Card, ...]


def lively_hand(rng: random.Random, size: int, pool: Hand = DECK) -> Hand:
    """A hand, with the rare combinations far likelier than in a fair deal."""
    rank, suit, low = rng.choice(RANKS), rng.choice(SUITS), rng.randrange(5)
    run = [Card(s + r) for s, r in zip(rng.sample(SUITS, 4), RANKS[low : low + 4], strict=True)]
    themes = [
        [c for c in pool if c.rank == rank],
        [c for c in pool if c.suit == suit],
        [c for c in run if c in pool],
    ]
    theme = rng.choice(themes)
    cards = rng.sample(theme, min(len(theme), rng.randint(1, 4)))
    cards += rng.sample([card for card in pool if card not in cards], size - len(cards))
    return tuple(rng.sample(cards, size))


def hands_scene(
    prompt: Message, blocks: tuple[Block, ...], rules: Rules, aid: bool, value: Value | None = None
) -> Scene:
    return Scene(prompt, variant_name(rules), blocks, ladder(rules, value) if aid else None)


def with_variant(rules: Rules, rule: Message) -> Message:
    """A rule, followed by what the wenzels and the fifth card add to it."""
    if rules.wild != "none":
        rule = Message("done.then", done=rule, next=Message(f"variant.rule_{rules.wild}"))
    if rules.cards == 5:
        rule = Message("done.then", done=rule, next=Message("variant.rule_five"))
    return rule


def rule_of(skill: str, rules: Rules) -> Message:
    part = "rule_faerbeln" if rules.faerbeln else "rule"
    return with_variant(rules, Message(f"{skill}.{part}"))


def adds_a_rank(value: Value) -> bool:
    """Two of a rank count in Färbeln, and nowhere else."""
    return value.kind == "points" and len({card.suit for card in value.cards}) > 1


@dataclass(frozen=True)
class AboutHand(Question):
    hand: Hand
    rules: Rules

    @cached_property
    def value(self) -> Value:
        return best_value(self.hand, self.rules)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(read_faces(self.hand, self.value) if solved else faces(self.hand))
        return hands_scene(
            self.say("prompt"), (row,), self.rules, aid, self.value if solved else None
        )

    def rule(self) -> Message:
        return rule_of(self.skill, self.rules)

    def traits(self) -> tuple[object, ...]:
        wild = {card.rank for card in self.hand} & set(WILD_RANKS[self.rules.wild])
        return self.value.kind, adds_a_rank(self.value), wild, len({c.rank for c in self.hand})

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        hands = iter(lambda: replace(self, hand=lively_hand(rng, self.rules.cards)), None)
        return sift(hands, lambda question: question.solutions())


@dataclass(frozen=True)
class NameHand(AboutHand):
    form = Form.PICK
    skill = "name_hand"

    def options(self) -> dict[str, Text]:
        return {kind: kind_name(kind) for kind in self.rules.kinds}

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.value.kind),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (
            Message("ui.sentence", self.value.cards, text=self.value.name),
            Message(f"needs.{self.value.kind}"),
            *self.value.wenzels,
        )

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        needs = Message(f"needs.{answer[0]}")
        if LEVEL[answer[0]] > LEVEL[self.value.kind]:
            return (needs, self.say("not_there"))
        return (needs, with_variant(self.rules, Message("name_hand.better", self.value.cards)))


@dataclass(frozen=True)
class HandPoints(AboutHand):
    form = Form.NUMBER
    skill = "hand_points"

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.value.measure),) if self.value.kind in BY_POINTS else ()

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        terms = " + ".join(str(POINTS[card.rank]) for _, card in self.value.reading)
        return (
            *self.value.wenzels,
            Message("hand_points.right", self.value.cards, terms=terms, name=self.value.name),
        )

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        cards = self.value.cards
        return (
            Message("hand_points.wrong", cards, cards=cards),
            *self.value.wenzels,
            Message("vying.points"),
        )


@dataclass(frozen=True)
class Showdown(Question):
    """Seat 0 is eldest."""

    hands: tuple[Hand, ...]
    rules: Rules
    form = Form.PICK
    skill = "judge"

    @cached_property
    def values(self) -> dict[int, Value]:
        return {seat: best_value(hand, self.rules) for seat, hand in enumerate(self.hands)}

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        rows = []
        for seat, hand in enumerate(self.hands):
            label: list[Text] = [Seat(seat), *([] if seat else [Message("vying.eldest")])]
            rows.append(
                Row(
                    faces(hand),
                    joined(*label, *([self.values[seat].name] if solved else [])),
                    "fan",
                )
            )
        return replace(
            hands_scene(self.say("prompt"), tuple(rows), self.rules, aid),
            audience=Audience(seats=0),
        )

    def options(self) -> dict[str, Text]:
        return {**{str(seat): Seat(seat) for seat in self.values}, "split": self.say("split")}

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(showdown(self.values)[0]),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return showdown(self.values)[1]

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        if answer == ("split",):
            return (self.say("never_split"),)
        best = max(self.values.values())
        return (why_better(best, self.values[int(answer[0])]), *best.wenzels)

    def rule(self) -> Message:
        return rule_of(self.skill, self.rules)

    def traits(self) -> tuple[object, ...]:
        best, second, *_ = sorted(self.values.values(), reverse=True)
        decides = why_better(best, second).key
        return decides, bool(best.wenzels), best.kind, second.kind, adds_a_rank(best)

    def relatives(self, rng: random.Random) -> Iterator[Showdown]:
        while True:
            hands: list[Hand] = []
            for _ in self.hands:
                hands.append(
                    lively_hand(
                        rng,
                        self.rules.cards,
                        tuple(c for c in DECK if not any(c in h for h in hands)),
                    )
                )
            yield replace(self, hands=tuple(hands))


@dataclass(frozen=True)
class BeatHand(Question):
    """Choose a hand from the cards on offer that beats eldest's hand."""

    rival: Hand
    offer: Hand
    rules: Rules
    form = Form.MARK
    skill = "beat"

    @cached_property
    def target(self) -> Value:
        return best_value(self.rival, self.rules)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        rival = Row(faces(self.rival), joined(self.say("rival"), self.target.name), "fan")
        prompt, choose = (self.say(sized(part, self.rules)) for part in ("prompt", "offer"))
        offer = Row(tuple(Face(card, answering(card)) for card in self.offer), choose)
        return hands_scene(prompt, (rival, offer), self.rules, aid)

    @cached_property
    def _winning(self) -> tuple[Answer, ...]:
        hands = combinations(self.offer, self.rules.cards)
        return tuple(marked(*hand) for hand in hands if best_value(hand, self.rules) > self.target)

    def solutions(self) -> tuple[Answer, ...]:
        return self._winning

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        value = best_value(tuple(map(Card, answer)), self.rules)
        return (why_better(value, self.target), *value.wenzels)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        if len(answer) != self.rules.cards:
            return (Message("input.exact_count", size=self.rules.cards, count=len(answer)),)
        return (why_better(self.target, best_value(tuple(map(Card, answer)), self.rules)),)

    def rule(self) -> Message:
        return rule_of("judge", self.rules)

    def traits(self) -> tuple[object, ...]:
        return (self.target.kind,)

    def relatives(self, rng: random.Random) -> Iterator[BeatHand]:
        def two_hands() -> tuple[Hand, Hand]:
            rival = lively_hand(rng, self.rules.cards)
            return rival, lively_hand(
                rng, self.rules.cards, tuple(card for card in DECK if card not in rival)
            )

        def is_alike(hands: tuple[Hand, Hand]) -> bool:
            rival, better = (best_value(hand, self.rules) for hand in hands)
            return rival.kind == self.target.kind and better > rival

        for rival, better in sift(iter(two_hands, None), is_alike):
            rest = [card for card in DECK if card not in rival + better]
            offer = [*better, *rng.sample(rest, len(self.offer) - len(better))]
            yield replace(self, rival=rival, offer=tuple(rng.sample(offer, len(offer))))
