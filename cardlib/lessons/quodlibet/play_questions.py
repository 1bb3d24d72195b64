"""Questions on what may be played, what a blind hand holds, and which contract to choose."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardlib.cards import DECK, SUITS, Card
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.bots.picking import GOOD, merit, verdict
from cardlib.games.quodlibet.choosing import Pick
from cardlib.games.quodlibet.contracts import RANKING
from cardlib.games.quodlibet.trick_deal import BLIND, TrickView, allowed, card_objection
from cardlib.lessons.quodlibet.endings import random_ending
from cardlib.lessons.quodlibet.stage import table
from cardlib.message import Message, Seat, Suit
from cardlib.teaching.scene.parts import Audience, Face, Row, Scene, Text
from cardlib.teaching.scene.trick_table import hand_faces, trick_table
from cardlib.teaching.tutor.question import ANSWER, Answer, Form, Question, answering, marked, sift


@dataclass(frozen=True)
class Follow(Question):
    contract: str
    hand: tuple[Card, ...]
    played: tuple[Card, ...]
    form = Form.MARK
    skill = "follow_plain"

    @property
    def trick(self) -> Trick:
        return Trick(RANKING, -len(self.played) % 4, self.played)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        blocks = (
            trick_table(self.trick, {0: hand_faces(self.hand, RANKING, verb=ANSWER)}, active=0),
        )
        prompt = self.say("prompt_blind") if self.contract == BLIND else Message("legal.prompt")
        return Scene(prompt, Pick(self.contract).name, blocks, audience=Audience(0))

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*allowed(self.contract, self.hand, self.trick)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.rule(),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        for card in map(Card, answer):
            if objection := card_objection(self.contract, self.hand, self.trick, card):
                return (objection,)
        missed = next(Card(code) for code in self.solutions()[0] if code not in answer)
        return (Message("legal.missed", [missed], card=missed), self.rule())

    def rule(self) -> Message:
        return self.say("rule_blind" if self.contract == BLIND else "rule")

    def traits(self) -> tuple[object, ...]:
        return (any(card.suit == self.played[0].suit for card in self.hand),)

    def relatives(self, rng: random.Random) -> Iterator[Follow]:
        while True:
            cards = rng.sample(DECK, len(self.hand) + rng.randint(1, 3))
            yield replace(
                self, hand=tuple(cards[: len(self.hand)]), played=tuple(cards[len(self.hand) :])
            )


@dataclass(frozen=True)
class DeduceHand(Question):
    """Open Trousers: which cards of one suit must be yours?"""

    view: TrickView
    suit: str
    form = Form.MARK
    skill = "deduce"

    def _holder(self, card: Card) -> int | None:
        return next((seat for seat, hand in enumerate(self.view.hands) if card in hand), None)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        cards = RANKING.sort(RANKING.in_suit(DECK, self.suit))
        laid_out = table(self.view)
        own, *others = laid_out.places
        blocks = (
            replace(laid_out, places=(replace(own, hand=()), *others)),
            Row(tuple(Face(c, answering(c)) for c in cards)),
        )
        return Scene(
            self.say("prompt", suit=Suit(self.suit)), Pick(BLIND).name, blocks, audience=Audience(0)
        )

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*(c for c in RANKING.in_suit(DECK, self.suit) if self._holder(c) is None)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("right"),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        card = Card(min(set(answer) ^ set(self.solutions()[0])))
        holder = self._holder(card)
        key = "deduce.nobody" if holder is None else "deduce.held"
        return (Message(key, [card], card=card, seat=Seat(holder or 0)),)

    def relatives(self, rng: random.Random) -> Iterator[DeduceHand]:
        while True:
            yield DeduceHand(random_ending(BLIND, 8, rng).view(0), rng.choice(SUITS))


@dataclass(frozen=True)
class ChooseContract(Question):
    """Every contract that suits the hand nearly as well as the best one passes."""

    hand: tuple[Card, ...]
    left: tuple[str, ...]
    form = Form.PICK
    skill = "choose_contract"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        return Scene(self.say("prompt"), blocks=(Row(hand_faces(self.hand, RANKING), style="fan"),))

    def options(self) -> dict[str, Text]:
        return {contract: Pick(contract).name for contract in self.left}

    def solutions(self) -> tuple[Answer, ...]:
        ranked = sorted(self.left, key=lambda contract: -merit(self.hand, contract))
        return tuple(
            (c,) for c in ranked if merit(self.hand, c) > merit(self.hand, ranked[0]) - GOOD
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (verdict(self.hand, answer[0]),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (verdict(self.hand, answer[0]), self.say("better"))

    def relatives(self, rng: random.Random) -> Iterator[ChooseContract]:
        """Where the contracts always want the same cards, a tie has to do."""
        hands = iter(lambda: replace(self, hand=tuple(rng.sample(DECK, 8))), None)
        yield from sift(hands, lambda question: len(question.solutions()) == 1)
        yield from hands
