"""Questions about cards and tricks that hold for any game."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from cardlib.cards import DECK, Card
from cardlib.game.tricks import TRUMPS, Trick
from cardlib.message import Message, Rank, Suit
from cardlib.teaching.scene.parts import Face, Row, Scene
from cardlib.teaching.scene.trick_table import TrickRules, trick_table
from cardlib.teaching.tutor.question import ANSWER, Answer, Form, Question, answer_of, answering


@dataclass(frozen=True)
class FindCard(Question):
    """Find a card by its name or, with `twin`, by its picture in the French pack."""

    target: Card
    cards: tuple[Card, ...]
    twin: bool = False
    form = Form.PICK
    skill = "find"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        pack = "bavarian" if self.twin else None
        row = Row(tuple(Face(card, answering(card), pack=pack) for card in self.cards))
        if not self.twin:
            return Scene(self.say("prompt", card=self.target), blocks=(row,))
        model = Row((Face(self.target, pack="french"),))
        return Scene(self.say("twin_prompt"), blocks=(model, row))

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.target),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("right", card=self.target), self._clue("corner", about_rank=True))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        card = Card(answer[0])
        clue = self._clue("look", about_rank=card.rank != self.target.rank)
        return (self.say("wrong", card=card), clue)

    def _clue(self, usual: str, about_rank: bool) -> Message:
        rank, suit = self.target.rank, self.target.suit
        if about_rank and rank in "OU":
            return self.say("twin_courts" if self.twin else "courts")
        if self.twin:
            return self.say(f"twin_{suit}")
        return self.say(usual, rank=Rank(rank), suit=Suit(suit))

    def rule(self) -> Message:
        return self.say("twin_rule" if self.twin else "rule")

    def traits(self) -> tuple[object, ...]:
        return (self.target.rank in "OU",)

    def relatives(self, rng: random.Random) -> Iterator[FindCard]:
        while True:
            target = rng.choice(DECK)
            ranks = "OUK" if target.rank in "OU" else target.rank + rng.choice("789XKA")
            alike = [card for card in DECK if card.rank in ranks and card is not target]
            cards = [target, *rng.sample(alike, min(len(alike), len(self.cards) - 1))]
            rng.shuffle(cards)
            yield replace(self, target=target, cards=tuple(cards))


@dataclass(frozen=True)
class SortCards(Question):
    cards: tuple[Card, ...]
    setting: TrickRules
    form = Form.ORDER
    skill = "sort"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(tuple(Face(card, answering(card)) for card in self.cards))
        return self.setting.scene(self.say("prompt"), (row,), aid)

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(*self.setting.ranking.sort(self.cards)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.rule(),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        order = self.setting.ranking
        low, high = next((a, b) for a, b in pairwise(map(Card, answer)) if order.beats(b, a))
        return (order.why_higher(high, low),)

    def rule(self) -> Message:
        has_trumps = self.setting.ranking.in_suit(self.cards, TRUMPS)
        return self.setting.trump_order if has_trumps else self.setting.plain_order

    def traits(self) -> tuple[object, ...]:
        return (len(self.setting.ranking.in_suit(self.cards, TRUMPS)),)

    def relatives(self, rng: random.Random) -> Iterator[SortCards]:
        order = self.setting.ranking
        plain_suits = sorted(set(order.suit_of.values()) - {TRUMPS})
        trumps = len(order.in_suit(self.cards, TRUMPS))
        while True:
            plain = order.in_suit(DECK, rng.choice(plain_suits))
            cards = rng.sample(order.trumps, trumps) + rng.sample(plain, len(self.cards) - trumps)
            rng.shuffle(cards)
            yield replace(self, cards=tuple(cards))


@dataclass(frozen=True)
class PickWinner(Question):
    trick: Trick
    setting: TrickRules
    form = Form.PICK
    skill = "winner"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        table = trick_table(self.trick, aid=aid, trick_verb=ANSWER)
        return self.setting.scene(self.say("prompt"), (table,), aid)

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.trick.best),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.trick.reason,)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.trick.why_loses(Card(answer[0])),)

    def nudge(self) -> Message:
        led = self.trick.cards[0]
        key = "winner.nudge" if self.trick.ranking.trumps else "winner.nudge_no_trumps"
        return Message(key, [led], led=led)

    def rule(self) -> Message:
        trumped = self.trick.ranking.is_trump(self.trick.best)
        order = self.setting.trump_order if trumped else self.setting.plain_order
        return self.say("rule" if trumped else "rule_plain", order=order)

    def traits(self) -> tuple[object, ...]:
        trick = self.trick
        best = trick.best
        reasons = {trick.why_loses(card).key for card in trick.cards if card is not best}
        return trick.reason.key, reasons, best is trick.cards[0]

    def relatives(self, rng: random.Random) -> Iterator[PickWinner]:
        while True:
            yield replace(self, trick=random_trick(self.trick, rng))


def random_trick(like: Trick, rng: random.Random) -> Trick:
    """Four cards, most of which follow the lead, as in real play."""
    order = like.ranking
    cards = [rng.choice(DECK)]
    followers = order.in_suit(DECK, order.suit_of[cards[0]])
    while len(cards) < 4:
        card = rng.choice(followers if rng.random() < 0.6 else DECK)
        if card not in cards:
            cards.append(card)
    return Trick(order, rng.randrange(4), tuple(cards))
