"""Questions on the trick contracts: what things cost, who pays, and what may be played."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.bots.quodlibet.picking import GOOD, merit, verdict
from cardlib.cards import PACK, SUITS, Card
from cardlib.games import quodlibet
from cardlib.games.quodlibet import Penalty
from cardlib.games.quodlibet.choosing import Pick
from cardlib.games.quodlibet.contracts import BASE_RULES, CARD_PRICES, RANKING, SCORING, penalties
from cardlib.games.quodlibet.trick_deal import BLIND, TrickState, TrickView, allowed, card_objection
from cardlib.message import Message, Seat, Suit
from cardlib.teach.card_questions import random_trick
from cardlib.teach.goal import Ending
from cardlib.teach.question import ANSWER, Answer, Form, Question, answer_of, marked
from cardlib.teach.quodlibet.stage import charges, rule_card, table
from cardlib.teach.scene import Face, Grid, Row, Scene, Text, joined, signed
from cardlib.teach.trick_table import hand_faces, trick_table
from cardlib.tricks import Trick


def heading(contract: str, aid: bool) -> Message:
    return rule_card(contract, BASE_RULES) if aid else Pick(contract).name


def random_ending(contract: str, cards: int, rng: random.Random) -> TrickState:
    state = quodlibet.deal(rng.getrandbits(32), dealer=rng.randrange(4), contract=contract)
    assert isinstance(state, TrickState)
    while len(state.tricks) < 8 - cards:
        state = state.play(rng.choice(state.legal_moves()))
    return replace(state, tricks=(), first_trick=9 - cards)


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
        own = charges(item for item in self.items if item.seat == seat)
        return own or (self.say("nothing", seat=seat), self.rule())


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
        return Scene(self.say("prompt"), heading(self.contract, aid), blocks, you=0)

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
            trick_table(self.trick, {0: hand_faces(self.hand, RANKING, action=ANSWER)}, active=0),
        )
        prompt = self.say("prompt_blind") if self.contract == BLIND else Message("legal.prompt")
        return Scene(prompt, Pick(self.contract).name, blocks, you=0)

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
            cards = rng.sample(PACK, len(self.hand) + rng.randint(1, 3))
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
        cards = RANKING.sort(RANKING.in_suit(PACK, self.suit))
        laid_out = table(self.view)
        own, *others = laid_out.places
        blocks = (
            replace(laid_out, places=(replace(own, hand=()), *others)),
            Row(tuple(Face(c, ANSWER) for c in cards)),
        )
        return Scene(self.say("prompt", suit=Suit(self.suit)), Pick(BLIND).name, blocks, you=0)

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*(c for c in RANKING.in_suit(PACK, self.suit) if self._holder(c) is None)),)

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
        while True:
            question = replace(self, hand=tuple(rng.sample(PACK, 8)))
            if len(question.solutions()) == 1:
                yield question


@dataclass(frozen=True)
class QuodlibetEnding(Ending):
    """The learner keeps their penalty down, and all three others try to raise it."""

    start: TrickState
    seat: int = 0

    def allies(self) -> tuple[int, ...]:
        return (self.seat,)

    def worth(self, state: TrickState) -> int:
        return -penalties(state.contract, state.tricks, first=state.first_trick).scores[self.seat]

    def say(self, part: str, **arguments: object) -> Message:
        if part == "rule":
            return Message(f"tactic.{self.start.contract}")
        shown = {
            name: -value if isinstance(value, int) else value for name, value in arguments.items()
        }
        return Message(f"last_tricks.{part}", **shown)

    def relative(self, rng: random.Random) -> QuodlibetEnding:
        cards = min(max(len(self.start.hands[self.seat]), 2), 3)
        return QuodlibetEnding(random_ending(self.start.contract, cards, rng))
