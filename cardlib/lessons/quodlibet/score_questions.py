"""Questions on what tricks and deals cost, who pays, and who has won."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games import quodlibet
from cardlib.games.quodlibet import Penalty
from cardlib.games.quodlibet.choosing import Pick
from cardlib.games.quodlibet.contracts import BASE_RULES, CARD_PRICES, RANKING, SCORING, penalties
from cardlib.lessons.quodlibet.stage import charges, rule_card
from cardlib.message import Message, Seat
from cardlib.teaching.scene.figures import joined, signed
from cardlib.teaching.scene.parts import Audience, Face, Grid, Scene, Text
from cardlib.teaching.scene.trick_table import trick_table
from cardlib.teaching.tutor.card_questions import random_trick
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of, marked


def heading(contract: str, aid: bool) -> Message:
    return rule_card(contract, BASE_RULES) if aid else Pick(contract).name


@dataclass(frozen=True)
class AboutTrick(Question):
    contract: str
    trick: Trick
    number: int

    @property
    def items(self) -> list[Penalty]:
        return SCORING[self.contract].rule(self.trick, self.number)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        context = joined(Message("price.trick", number=self.number), heading(self.contract, aid))
        return Scene(self.say("prompt"), context, (trick_table(self.trick),))

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.trick.reason, *(charges(self.items) or [Message("quodlibet.free")]))

    def rule(self) -> Message:
        return rule_card(self.contract, BASE_RULES)

    def traits(self) -> tuple[object, ...]:
        return {item.reason.key for item in self.items}, len({item.seat for item in self.items})

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        priced = list(CARD_PRICES.get(self.contract, ()))
        while True:
            trick = random_trick(self.trick, rng)
            # Priced cards are mixed in, or the special cases would hardly ever come up.
            extra = [
                c
                for c in rng.sample(priced, min(len(priced), rng.randrange(4)))
                if c not in trick.cards
            ]
            cards = [*trick.cards[: 4 - len(extra)], *extra]
            yield replace(self, trick=replace(trick, cards=tuple(cards)), number=rng.randint(1, 8))


@dataclass(frozen=True)
class PriceTrick(AboutTrick):
    form = Form.NUMBER
    skill = "price"

    def solutions(self) -> tuple[Answer, ...]:
        return (
            answer_of(sum(item.value for item in self.items if item.seat == self.trick.winner)),
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        plain = [item.seat for item in self.items] in ([], [self.trick.winner])
        total = () if plain else (self.say("total", total=int(answer[0])),)
        return (*super().why_right(answer), *total)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        proof = [card for item in self.items for card in item.reason.cards]
        return (Message("price.taker", proof, seat=Seat(self.trick.winner)), self.rule())


@dataclass(frozen=True)
class WhoPays(AboutTrick):
    form = Form.MARK
    skill = "who_pays"

    def options(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in range(4)}

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*{item.seat for item in self.items}),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        seat = Seat(min(set(answer) ^ set(self.solutions()[0])))
        if own := charges(item for item in self.items if item.seat == seat):
            return (Message("exercise.one_missing"), *own)
        return (self.say("nothing", seat=seat), self.rule())


@dataclass(frozen=True)
class PriceDeal(Question):
    """What the learner writes down, given each seat's number of tricks."""

    contract: str
    taken: tuple[int, ...]
    form = Form.NUMBER
    skill = "price_deal"

    @property
    def items(self) -> list[Penalty]:
        # Only the count matters here, so any trick that its leader wins will do.
        cards = tuple(Card("E" + rank) for rank in "AK97")
        tricks = [
            Trick(RANKING, seat, cards)
            for seat, count in enumerate(self.taken)
            for _ in range(count)
        ]
        return [item for item in penalties(self.contract, tricks).items if item.seat == 0]

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        tags = {
            seat: (Message("quodlibet.tricks", count=count),)
            for seat, count in enumerate(self.taken)
        }
        piles = {seat: (Face(None),) * count for seat, count in enumerate(self.taken)}
        blocks = (trick_table(Trick(RANKING, 0), piles, tags=tags),)
        return Scene(self.say("prompt"), heading(self.contract, aid), blocks, audience=Audience(0))

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(sum(item.value for item in self.items)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        items = self.items
        if len(items) < 2:
            return charges(items) or (self.say("nothing"),)
        return (
            self.say(
                "each",
                count=len(items),
                value=items[0].value,
                cause=items[0].reason,
                total=int(answer[0]),
            ),
        )

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        whose = Seat(-SCORING[self.contract].charged % 4)
        return (self.say("whose", seat=whose, count=self.taken[whose]), self.rule())

    def rule(self) -> Message:
        return rule_card(self.contract, BASE_RULES)

    def traits(self) -> tuple[object, ...]:
        # There is only one way to take all eight, so only "no trick" is kept as a special case.
        return (self.contract == "plus" and not self.taken[0],)

    def relatives(self, rng: random.Random) -> Iterator[PriceDeal]:
        while True:
            winners = rng.choices(range(4), [rng.random() ** 3 for _ in range(4)], k=8)
            yield replace(self, taken=tuple(winners.count(seat) for seat in range(4)))


@dataclass(frozen=True)
class MatchWinner(Question):
    totals: tuple[int, ...]
    form = Form.PICK
    skill = "match_winner"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        rows = tuple((Seat(seat), signed(total)) for seat, total in enumerate(self.totals))
        return Scene(self.say("prompt"), blocks=(Grid(Message("play.sheet"), rows),))

    def options(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in range(4)}

    def solutions(self) -> tuple[Answer, ...]:
        match = quodlibet.Match(rows=((Message("play.total"), self.totals),))
        return tuple(answer_of(seat) for seat in match.winners)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.rule(),)

    why_wrong = why_right

    def relatives(self, rng: random.Random) -> Iterator[MatchWinner]:
        while True:
            yield MatchWinner(tuple(rng.sample(range(-60, 600, 10), 4)))
