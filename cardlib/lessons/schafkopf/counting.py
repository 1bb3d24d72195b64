"""Who can still hold each card, and what proves it: as a board, and as a question."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from cardlib.cards import Card, Hand
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.contracts import points
from cardlib.lessons.schafkopf.positions import random_positions
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Audience, Grid, Row, Scene, Text
from cardlib.teaching.scene.trick_table import hand_faces, trick_row
from cardlib.teaching.tutor.question import Answer, Form, Question, marked


def counting_board(view: View) -> tuple[Grid, ...]:
    known = Deduction(view)

    def holders(card: Card) -> tuple[Text, ...]:
        seats = known.chances[card]
        yes = Message("proof.may" if len(seats) > 1 else "proof.has")
        no = Message("proof.no_room")
        return tuple(yes if s in seats else known.proofs.get((card, s), no) for s in known.others)

    alike = groupby(known.unseen, lambda card: (known.order.suit_of[card], holders(card)))
    rows = tuple((Hand(cards), *cells) for (_, cells), cards in alike)
    head: tuple[Text, ...] = (Message("counting.cards"), *map(Seat, known.others))

    def taken(ally: bool | None) -> int:
        return sum(points(t.cards) for t in view.tricks if view.is_ally(t.winner) is ally)

    totals = [
        (Message("counting.trumps"), len(known.order.in_suit(known.unseen, TRUMPS))),
        (Message("counting.ours"), taken(True)),
        (Message("counting.theirs"), taken(False)),
        *([(Message("counting.unclear"), taken(None))] if taken(None) else []),
    ]
    return Grid(Message("counting.title"), rows, head), Grid("", tuple(totals))


@dataclass(frozen=True)
class WhoCanHold(Question):
    """After a trick or two: which seats can hold this card?"""

    view: View
    card: Card
    form = Form.MARK
    skill = "holder"

    @cached_property
    def known(self) -> Deduction:
        return Deduction(self.view)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view, order = self.view, self.known.order
        rows = [
            trick_row(trick, Message("review.trick", number=number))
            for number, trick in enumerate(self.known.tricks, 1)
        ]
        rows += [Row(hand_faces(view.hand, order), Message("ui.your_hand"), "fan")]
        assert view.contract is not None
        context = self.say("context", name=view.contract.name, seat=Seat(view.declarer or 0))
        return Scene(
            self.say("prompt", card=self.card), context, tuple(rows), audience=Audience(view.seat)
        )

    def options(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in self.known.others}

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self.known.chances[self.card]),)

    def _why(self, seat: int) -> Message:
        if seat in self.known.chances[self.card]:
            return self.say("may", seat=Seat(seat))
        proof = self.known.proofs.get((self.card, seat), Message("proof.no_room"))
        return self.say(proof.key.removeprefix("proof."), seat=Seat(seat), **proof.arguments)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        barred = [seat for seat in self.known.others if str(seat) not in answer]
        return tuple(map(self._why, barred)) or (self.say("anyone"),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self._why(int(min(set(answer) ^ set(self.solutions()[0])))),)

    def traits(self) -> tuple[object, ...]:
        return (len(self.solutions()[0]) < 3,)

    def relatives(self, rng: random.Random) -> Iterator[WhoCanHold]:
        assert self.view.contract is not None
        for state in random_positions(self.view.contract, len(self.view.hand), rng):
            if not state.trick.cards:
                view = state.view(rng.randrange(4))
                yield WhoCanHold(view, rng.choice(Deduction(view).unseen))
