"""Questions on the score sheet under table rules: doublings, the Stock and the Ramsch."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import DECK, Card, Hand
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import Result, Rules, State, Tariff, position, stock
from cardlib.games.schafkopf.calls import KONTRA, LEGEN, RE, read_any_move
from cardlib.games.schafkopf.contracts import points, ranking
from cardlib.games.schafkopf.doubling import Doublings
from cardlib.lessons.schafkopf.score_questions import Settle
from cardlib.lessons.schafkopf.stage import result_grid
from cardlib.message import BadInput, Message, Seat, quoted
from cardlib.teaching.scene.figures import joined, signed
from cardlib.teaching.scene.parts import Audience, Block, Grid, Row, Scene, Text, faces
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of, marked

RAMSCH_RULES = Rules(Tariff(), all_pass="ramsch")


def doubled_by(legen: int, kontra: bool, re: bool) -> Doublings:
    """Seat 0 declares, and seat 1 defends."""
    return Doublings((3, 2, 1, 0)[:legen], 1 if kontra else None, 0 if re else None)


def read_doublings(words: Sequence[str]) -> Doublings:
    calls = [read_any_move(word, None) for word in words]
    said = doubled_by(calls.count(LEGEN), KONTRA in calls, KONTRA in calls and RE in calls)
    if len(said.reasons) != len(calls):
        raise BadInput(Message("author.doublings", text=quoted(", ".join(words))))
    return said


class WriteDown(Question):
    """What does the `seat` write on the sheet?"""

    form = Form.NUMBER
    seat = 0

    @property
    @abstractmethod
    def result(self) -> Result: ...

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.result.scores[self.seat]),)

    def _payment(self) -> tuple[Message, ...]:
        result, score = self.result, self.result.scores[self.seat]
        alone = result.side == (self.seat,) if result.side else abs(score) != result.value
        key = "settle_up.with_three" if alone else "settle_up.with_one"
        return (Message(key, value=result.value), *filter(None, [result.stock_news]))

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        score = Message("settle_up.so", score=signed(int(answer[0])))
        return (self.result.reason, *self._payment(), score)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        if (int(answer[0]) > 0) != (self.result.scores[self.seat] > 0):
            return (self.result.reason, Message("settle.sign"))
        items = (Message("settle.item", reason=i.reason, value=i.value) for i in self.result.items)
        return (Message("settle.items"), *items, *self._payment())


@dataclass(frozen=True)
class SettleUp(WriteDown):
    """What does the declarer, or a defender, write down after doublings and the Stock?"""

    base: Settle  # before any doubling
    doublings: Doublings
    stock: int = 0
    seat: int = 0
    skill = "settle_up"

    @property
    def result(self) -> Result:
        result = self.base.result
        for reason in self.doublings.reasons:
            result = result.doubled(reason)
        return stock.settled(result, self.base.contract, self.stock) if self.stock else result

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        said = self.doublings
        facts: tuple[tuple[Text, int], ...] = (
            (Message("say.legen"), len(said.legen)),
            (Message("say.kontra"), said.kontra is not None),
            (Message("say.re"), said.re is not None),
        )
        rows = tuple((name, self.say("times", count=int(count))) for name, count in facts if count)
        pot = ((self.say("stock"), self.stock),) if self.stock else ()
        extras = (Grid(self.say("extras"), (*rows, *pot)),) if rows or pot else ()
        scene = self.base.scene(aid, None)
        return replace(
            scene,
            prompt=self.say("prompt_defender" if self.seat else "prompt"),
            blocks=(*scene.blocks, *extras),
            below=(result_grid(self.result),) if solved else (),
            audience=Audience(self.seat),
        )

    def traits(self) -> tuple[object, ...]:
        return len(self.doublings.reasons), self.base.card_points == 60, self.result.won

    def relatives(self, rng: random.Random) -> Iterator[SettleUp]:
        for base in self.base.relatives(rng):
            kontra = rng.random() < 0.7
            said = doubled_by(rng.randrange(3), kontra, kontra and rng.random() < 0.3)
            pot = 40 * rng.randint(1, 3) if self.stock else 0
            yield SettleUp(base, said, pot, self.seat)


def random_ramsch(rng: random.Random) -> State:
    """Played to the end. A fair deal hardly ever gives a Durchmarsch, so some are stacked."""
    first = rng.sample(ranking("ramsch").trumps[:10] if rng.random() < 0.1 else DECK, 8)
    cards = first + rng.sample([card for card in DECK if card not in first], 24)
    hands = rng.sample([cards[start : start + 8] for start in range(0, 32, 8)], 4)
    state = position(hands, "ramsch", forehand=rng.randrange(4), rules=RAMSCH_RULES)
    while state.to_act is not None:
        state = state.play(rng.choice(state.legal_moves()))
    return state


@dataclass(frozen=True)
class AboutRamsch(Question):
    state: State  # finished

    @property
    def result(self) -> Result:
        result = self.state.result()
        assert result is not None
        return result

    def taken(self, seat: int) -> tuple[Card, ...]:
        return tuple(c for trick in self.state.tricks if trick.winner == seat for c in trick.cards)

    def _pile(self, seat: int, counted: bool) -> Row:
        cards = self.taken(seat)
        tricks = Message("ramsch_loser.tricks", count=len(cards) // 4)
        total = [Message("role.points", points=points(cards))] if counted else []
        scoring = sorted((card for card in cards if points([card])), key=lambda c: -points([c]))
        return Row(faces(scoring), joined(Seat(seat), tricks, *total), "fan")

    def _top_trumps(self) -> Grid:
        order = self.state.trick.ranking
        tops = (order.sort(order.in_suit(hand, TRUMPS))[:1] for hand in self.state.terms.dealt)
        row = tuple(part for seat, top in enumerate(tops) for part in (Seat(seat), Hand(top)))
        return Grid(Message("ramsch_loser.top_trumps"), (row,))

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        rows: list[Block] = [self._pile(seat, aid or solved is not None) for seat in range(4)]
        rows += [self._top_trumps()] if self.result.reason.key == "ramsch.tie" else []
        context = Message("ramsch_loser.context")
        return Scene(self.say("prompt"), context, tuple(rows), audience=Audience(0))

    def traits(self) -> tuple[object, ...]:
        return self.result.reason.key, len(self.result.items)

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        while True:
            yield replace(self, state=random_ramsch(rng))


@dataclass(frozen=True)
class RamschLoser(AboutRamsch):
    form = Form.MARK
    skill = "ramsch_loser"

    def options(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in range(4)}

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*(seat for seat, score in enumerate(self.result.scores) if score < 0)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.result.reason, self.say("one_pays" if len(answer) == 1 else "three_pay"))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        totals = tuple(
            self.say("has", seat=Seat(s), points=points(self.taken(s))) for s in range(4)
        )
        return (self.say("count", totals=totals), self.rule())


@dataclass(frozen=True)
class RamschScore(AboutRamsch, WriteDown):
    skill = "ramsch_score"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        below = (result_grid(self.result),) if solved else ()
        return replace(super().scene(aid, solved), below=below)
