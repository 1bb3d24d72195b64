"""Lesson 8's maxims, in positions so plain that one seat's own cards settle the answer."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from cardlib.cards import Card
from cardlib.game.tricks import TRUMPS, Trick
from cardlib.games.schafkopf import View, deal
from cardlib.games.schafkopf.bots import steady
from cardlib.games.schafkopf.bots.maxims import FAT, Counting
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.lessons.schafkopf.stage import STAGE, role_tags, setting
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Scene, Team, Text
from cardlib.teaching.scene.trick_table import hand_faces, trick_table
from cardlib.teaching.table import fallback
from cardlib.teaching.tutor.question import ANSWER, Answer, Form, Question, answer_of

EARLY = 4  # tricks; later the exceptions abound, and they depend on cards that are long gone


def _early_views(rng: random.Random, tricks: int) -> Iterator[list[View]]:
    """For each deal, the first decisions of card play as steady players reach them."""
    while True:
        state, views = deal(rng.getrandbits(32), forehand=rng.randrange(4)), []
        while state.to_act is not None and len(state.tricks) < tricks:
            view = state.view(state.to_act)
            views += [view] if view.contract else []
            state = state.play(steady(view, rng).move)
        yield views


@dataclass(frozen=True)
class Tactic(Question):
    view: View
    form = Form.PICK
    tricks = EARLY

    @cached_property
    def seat(self) -> Counting:
        return Counting(self.view)

    @abstractmethod
    def is_clear(self) -> bool: ...

    @abstractmethod
    def right(self) -> Sequence[Card]: ...

    def coach_agrees(self) -> bool:
        """An exception to a maxim is for a review to explain, so practice does not set one."""
        return fallback.hint(STAGE, self.view, "practice").best in self.right()

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view, verb = self.view, None if self.options() else ANSWER
        assert view.contract is not None
        laid = tuple(map(Card, solved)) if solved and verb else ()
        rest = (card for card in view.hand if card not in laid)
        known = (seat for seat in range(4) if view.is_ally(seat) is not None)
        teams: dict[int, Team] = {s: "ally" if view.is_ally(s) else "rival" for s in known}
        table = trick_table(
            replace(view.trick, cards=view.trick.cards + laid),
            {view.seat: hand_faces(rest, self.seat.order, aid, verb)},
            bottom=view.seat,
            aid=aid,
            tags={seat: role_tags(view, seat) for seat in range(4)},
            teams=teams,
            active=view.seat,
        )
        return setting(view.contract).scene(self.say("prompt"), (table,), aid, view.seat)

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        for views in _early_views(rng, self.tricks):
            questions = (replace(self, view=view) for view in views)
            clear = [question for question in questions if question.is_clear()]
            if clear and (question := rng.choice(clear)).coach_agrees():
                yield question


@dataclass(frozen=True)
class LeadByRole(Tactic):
    """Asks for the kind of card: which trump is best depends on more than a maxim."""

    skill = "lead_by_role"
    tricks = 1

    @property
    def _role(self) -> str:
        view = self.view
        if not view.bound_ace:
            return "alone" if view.seat == view.declarer else "against_one"
        if view.seat == view.declarer:
            return "declarer"
        return "partner" if view.bound_ace in view.hand else "defender"

    def _cards(self, kind: str) -> tuple[Card, ...]:
        order, ace = self.seat.order, self.view.bound_ace
        kinds = {TRUMPS: "trump", ace and ace.suit: "called"}
        return tuple(c for c in self.view.hand if kinds.get(order.suit_of[c], "plain") == kind)

    def options(self) -> dict[str, Text]:
        if self.view.bound_ace:
            names = {"trump": "a_trump", "called": "called_suit", "plain": "other_suit"}
        else:
            names = {"trump": "a_trump", "plain": "plain_suit"}
        return {kind: self.say(name) for kind, name in names.items()}

    def solutions(self) -> tuple[Answer, ...]:
        return (({"defender": "called", "against_one": "plain"}.get(self._role, "trump"),),)

    def right(self) -> tuple[Card, ...]:
        return self._cards(self.solutions()[0][0])

    def is_clear(self) -> bool:
        view = self.view
        if view.trick.cards or not all(map(self._cards, self.options())):
            return False
        assert view.contract is not None
        trumps = self._cards("trump")
        if self._role == "partner":  # with few or low trumps, good players differ
            return len(trumps) >= 3 and any(card.rank == "O" for card in trumps)
        return view.contract.kind != "wenz"

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (Message(f"{self.skill}.{self._role}", self.right(), ace=self.view.bound_ace),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        side = "declaring" if self.solutions() == (("trump",),) else "defending"
        key = f"{self.skill}.{side}_{answer[0]}"
        return (self.say(f"is_{self._role}", ace=self.view.bound_ace), Message(key))


@dataclass(frozen=True)
class Following(Tactic):
    """Somebody else has led to the trick."""

    @property
    def trick(self) -> Trick:
        return self.view.trick

    @property
    def ours(self) -> bool | None:
        return self.view.is_ally(self.trick.winner)

    @abstractmethod
    def fault(self, card: Card) -> Message: ...

    def fat(self) -> list[Card]:
        return [card for card in self.seat.legal if POINTS[card.rank] >= FAT]

    def blank(self) -> list[Card]:
        return [card for card in self.seat.legal if not POINTS[card.rank]]

    def solutions(self) -> tuple[Answer, ...]:
        return tuple(answer_of(card) for card in self.right())

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        card = Card(answer[0])
        return (self.view.objection(card) or self.fault(card),)

    def about(self, part: str, card: Card, **facts: object) -> Message:
        return Message(
            f"{self.skill}.{part}",
            [card, self.trick.best],
            card=card,
            seat=Seat(self.trick.winner),
            worth=POINTS[card.rank],
            points=points(self.trick.cards),
            **facts,
        )


@dataclass(frozen=True)
class LastToPlay(Following):
    """The trick's fate is in the learner's hands, and the side of its best card is known."""

    def is_clear(self) -> bool:
        return len(self.trick.cards) == 3 and self.ours is not None


@dataclass(frozen=True)
class SmearOrSave(LastToPlay):
    """The same cards ask for an ace or a ten on one side's trick, and a blank on the other's."""

    skill = "smear_or_save"

    def right(self) -> list[Card]:
        return self.fat() if self.ours else self.blank()

    def is_clear(self) -> bool:
        if not super().is_clear() or self.seat.winners() or not (self.fat() and self.blank()):
            return False
        order = self.seat.order
        suits = {order.suit_of[card] for card in self.seat.legal}
        if suits == {order.suit_of[self.trick.cards[0]]}:
            return TRUMPS not in suits
        # Of a free discard only the smear is clear, and only of a ten that an ace still tops.
        return (
            bool(self.ours) and TRUMPS not in suits and not any(map(self.seat.is_top, self.fat()))
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.about("smeared" if self.ours else "saved", Card(answer[0])),)

    def fault(self, card: Card) -> Message:
        return self.about("too_thin" if self.ours else "gift", card)


@dataclass(frozen=True)
class Overtake(LastToPlay):
    """A rich trick of the other side's, and trumps of clearly different heights that take it."""

    skill = "overtake"

    def right(self) -> list[Card]:
        return [self.seat.weakest(self.seat.winners())]

    def is_clear(self) -> bool:
        if not super().is_clear() or self.ours or points(self.trick.cards) < FAT:
            return False
        order = self.seat.order
        winners = order.sort(self.seat.winners())
        # With an ace or a ten among them, bringing it home would come first.
        if len(winners) < 2 or winners[-2].rank not in "OU" or POINTS[winners[-1].rank] >= FAT:
            return False
        high, low = winners[-2:]
        out = self.seat.trumps_out
        return sum(order.beats(high, card) and order.beats(card, low) for card in out) >= 2

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        kept = self.seat.strongest(self.seat.winners())
        return (self.about("enough", Card(answer[0])), Message("overtake.kept", [kept], card=kept))

    def fault(self, card: Card) -> Message:
        return self.about("too_dear" if card in self.seat.winners() else "let_go", card)
