"""Questions on trumps, following suit and the called ace."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import DECK, Card
from cardlib.game.tricks import TRUMPS, Trick
from cardlib.games.schafkopf import Contract, View
from cardlib.games.schafkopf.duties import card_objection, companions, describe_duty, duty
from cardlib.lessons.schafkopf.positions import random_positions, random_start
from cardlib.lessons.schafkopf.stage import setting
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Face, Row, Scene, Text
from cardlib.teaching.scene.trick_table import hand_faces, trick_table
from cardlib.teaching.tutor.question import ANSWER, Answer, Form, Question, answer_of, marked, sift


@dataclass(frozen=True)
class MarkTrumps(Question):
    hand: tuple[Card, ...]
    contract: Contract
    form = Form.MARK
    skill = "mark_trumps"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(hand_faces(self.hand, self.contract.ranking, bool(solved), ANSWER), style="fan")
        return setting(self.contract).scene(self.say("prompt"), (row,), aid)

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self.contract.ranking.in_suit(self.hand, TRUMPS)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("right", count=len(answer)), self.rule())

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        order = self.contract.ranking
        card = next(c for c in self.hand if (c.code in answer) != order.is_trump(c))
        key = "mark_trumps.missed" if order.is_trump(card) else "mark_trumps.plain"
        return (Message(key, [card], card=card), self.rule())

    def rule(self) -> Message:
        return self.contract.trump_rule

    def traits(self) -> tuple[object, ...]:
        return (
            {"O", "U"} & {card.rank for card in self.hand},
            any(c.suit == "H" for c in self.hand),
        )

    def relatives(self, rng: random.Random) -> Iterator[MarkTrumps]:
        while True:
            yield replace(self, hand=tuple(rng.sample(DECK, len(self.hand))))


@dataclass(frozen=True)
class AtTheTable(Question):
    """The learner, at seat 0, is to play to a trick."""

    hand: tuple[Card, ...]
    played: tuple[Card, ...]
    contract: Contract
    suit_was_led: bool = False  # the called suit, in an earlier trick

    @property
    def trick(self) -> Trick:
        return Trick(self.contract.ranking, -len(self.played) % 4, self.played)

    @property
    def bound_ace(self) -> Card | None:
        return None if self.suit_was_led else self.contract.called_ace

    @property
    def allowed(self) -> tuple[Card, ...]:
        return duty(self.hand, self.trick, self.bound_ace)[1]

    def objection(self, card: Card) -> Message | None:
        return card_objection(self.hand, self.trick, self.bound_ace, card)

    def rule(self) -> Message:
        ace = self.contract.called_ace
        return Message(
            "legal.ace_rule" if ace in self.hand else "legal.rule", trumps=self.contract.trump_rule
        )

    def nudge(self) -> Message:
        if not self.played:
            return Message("legal.nudge_lead")
        return Message("legal.nudge", self.played[:1], led=self.played[0])

    def _scene(self, prompt: Message, hand: tuple[Face, ...], trick: Trick, aid: bool) -> Scene:
        table = trick_table(trick, {0: hand}, aid=aid, active=0)
        scene = setting(self.contract).scene(prompt, (table,), aid, you=0)
        if self.contract.called_ace not in self.hand:
            return scene
        history = Message("legal.ran_away" if self.suit_was_led else "legal.not_led")
        return replace(scene, context=Message("ui.joined", first=scene.context, second=history))

    def traits(self) -> tuple[object, ...]:
        order, ace = self.contract.ranking, self.contract.called_ace
        rule = duty(self.hand, self.trick, self.bound_ace)[0]
        led = self.played[0] if self.played else None
        lookalike = led and any(
            card.suit == led.suit and order.suit_of[card] != order.suit_of[led]
            for card in self.hand
        )
        holds_ace = ace in self.hand
        others = (
            min(len(companions(self.hand, ace, order)), 3) if ace and holds_ace and not led else 0
        )
        return (
            rule,
            holds_ace,
            holds_ace and self.suit_was_led,
            led and order.is_trump(led),
            lookalike,
            others,
        )

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        for state in random_positions(self.contract, len(self.hand), rng):
            assert state.contract is not None
            assert state.to_act is not None
            hand, ace = state.hands[state.to_act], state.contract.called_ace
            if ace in hand and not self.contract.called_ace:
                continue
            # A lesson that has not met the called ace yet leaves it out.
            contract = state.contract if self.contract.suit else self.contract
            was_led = ace in hand and state.bound_ace is None
            yield replace(
                self, hand=hand, played=state.trick.cards, contract=contract, suit_was_led=was_led
            )


@dataclass(frozen=True)
class LegalCards(AtTheTable):
    form = Form.MARK
    skill = "legal"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        hand = hand_faces(self.hand, self.contract.ranking, aid, ANSWER)
        return self._scene(
            self.say("prompt" if self.played else "prompt_lead"), hand, self.trick, aid
        )

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self.allowed),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        freed = self.suit_was_led and self.contract.called_ace in self.hand
        duty_now = describe_duty(self.hand, self.trick, self.bound_ace)
        return (duty_now, self.say("freed")) if freed else (duty_now,)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        for card in map(Card, answer):
            if objection := self.objection(card):
                return (self.say("not_this", card=card), objection)
        missed = self.contract.ranking.sort(c for c in self.allowed if c.code not in answer)
        following = duty(self.hand, self.trick, self.bound_ace)[0] == "follow"
        lower = following and not self.contract.ranking.beats(missed[0], self.trick.best)
        why = (self.say("need_not_win"),) if lower and answer else self.why_right(answer)
        return (Message("legal.missed", missed[:1], card=missed[0], count=len(missed)), *why)


@dataclass(frozen=True)
class AceDuties(LegalCards):
    """The learner always holds the called ace."""

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        return sift(super().relatives(rng), lambda each: each.contract.called_ace in each.hand)


@dataclass(frozen=True)
class PlayCard(AtTheTable):
    """Play any legal card or, with `win`, one that takes the trick."""

    win: bool = False
    form = Form.PICK
    skill = "play_card"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        laid = tuple(map(Card, solved or ()))
        rest = [card for card in self.hand if card not in laid]
        hand = hand_faces(rest, self.contract.ranking, aid, ANSWER)
        trick = replace(self.trick, cards=self.played + laid)
        return self._scene(self.say("prompt_win" if self.win else "prompt"), hand, trick, aid)

    def _after(self, card: Card) -> Trick:
        return replace(self.trick, cards=(*self.played, card))

    def solutions(self) -> tuple[Answer, ...]:
        return tuple(answer_of(c) for c in self.allowed if not self.win or self._after(c).best is c)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        trick = self._after(Card(answer[0]))
        duty_now = () if self.win else (describe_duty(self.hand, self.trick, self.bound_ace),)
        return (*duty_now, *([trick.reason] if len(trick.cards) == 4 else []))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        card = Card(answer[0])
        if objection := self.objection(card):
            return (objection,)
        return (self.say("legal_but_loses"), self._after(card).why_loses(card))

    def rule(self) -> Message:
        return self.say("win_rule", trumps=self.contract.trump_rule) if self.win else super().rule()

    def relatives(self, rng: random.Random) -> Iterator[PlayCard]:
        def is_a_decision(question: PlayCard) -> bool:
            can_fail = 0 < len(question.solutions()) < len(question.hand)
            return can_fail and (not self.win or len(question.played) == 3)

        return sift(super().relatives(rng), is_a_decision)


@dataclass(frozen=True)
class FindPartner(Question):
    """Who holds the called ace, going by the first trick alone?"""

    view: View
    form = Form.PICK
    skill = "partner"

    @property
    def _trick(self) -> Trick:
        return self.view.tricks[0]

    @property
    def _contract(self) -> Contract:
        assert self.view.contract is not None
        return self.view.contract

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view = self.view
        hands = {view.seat: hand_faces(view.hand, self._trick.ranking)}
        tags = {view.declarer or 0: (Message("role.declarer"),)}
        table = trick_table(self._trick, hands, bottom=view.seat, tags=tags)
        return setting(self._contract).scene(self.say("prompt"), (table,), False, view.seat)

    def options(self) -> dict[str, Text]:
        order = [(self.view.seat + step) % 4 for step in range(1, 4)]
        return {**{str(seat): Seat(seat) for seat in order}, "unknown": self.say("unknown")}

    def _ally(self) -> int | None:
        view = self.view
        return next((s for s in range(4) if s != view.seat and view.is_ally(s)), None)

    def solutions(self) -> tuple[Answer, ...]:
        ally = self._ally()
        return (answer_of("unknown" if ally is None else ally),)

    def _evidence(self) -> str:
        ace = self._contract.called_ace
        if self.view.partner is None:
            return "no_sign"
        if self.view.partner == self.view.seat:
            return "yours"
        return "played" if ace in self._trick.cards else "ran"

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        ally = self._ally()
        ace, partner = self._contract.called_ace, Seat(self.view.partner or 0)
        evidence = Message(
            f"partner.{self._evidence()}", [ace] if ace else [], ace=ace, seat=partner
        )
        return (evidence,) if ally is None else (evidence, self.say("so", seat=Seat(ally)))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.why_right(answer)[0], self.say("sides"))

    def traits(self) -> tuple[object, ...]:
        return self._evidence(), self.view.seat == self.view.declarer

    def relatives(self, rng: random.Random) -> Iterator[FindPartner]:
        while True:
            state = random_start(self._contract, rng)
            while not state.tricks:
                state = state.play(rng.choice(state.legal_moves()))
            yield from (FindPartner(state.view(seat)) for seat in range(4))
