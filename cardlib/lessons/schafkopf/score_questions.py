"""Questions on card points and on settling a hand."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardlib.cards import DECK, Card
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import Contract, Result, Tariff
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.games.schafkopf.scoring import runners, runners_needed, settle
from cardlib.lessons.schafkopf.stage import result_grid, setting
from cardlib.message import Message, Rank
from cardlib.teaching.scene.figures import signed
from cardlib.teaching.scene.parts import Face, Grid, Row, Scene, Text
from cardlib.teaching.scene.trick_table import hand_faces
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of, sift


@dataclass(frozen=True)
class CountPoints(Question):
    cards: tuple[Card, ...]
    form = Form.NUMBER
    skill = "count"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(tuple(Face(c, caption=POINTS[c.rank] if solved else "?") for c in self.cards))
        return Scene(self.say("prompt"), self.rule() if aid else None, (row,))

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(points(self.cards)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        terms = " + ".join(str(POINTS[card.rank]) for card in self.cards)
        return (self.say("right", terms=terms, total=points(self.cards)),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        given = int(answer[0])
        ranks = [rank for rank in POINTS if any(card.rank == rank for card in self.cards)]
        worth = tuple(self.say("worth", rank=Rank(rank), points=POINTS[rank]) for rank in ranks)
        return (
            self.say("high" if given > points(self.cards) else "low", given=given, worth=worth),
        )

    def traits(self) -> tuple[object, ...]:
        return (sum(POINTS[card.rank] == 0 for card in self.cards),)

    def relatives(self, rng: random.Random) -> Iterator[CountPoints]:
        while True:
            yield CountPoints(tuple(rng.sample(DECK, len(self.cards))))


def is_possible(card_points: int, tricks: int) -> bool:
    """Whether that many tricks can hold that many points."""
    reachable = {(0, 0)}
    for card in DECK:
        reachable |= {(count + 1, total + POINTS[card.rank]) for count, total in reachable}
    return (4 * tricks, card_points) in reachable


def _random_takings(rng: random.Random) -> tuple[int, int]:
    """Points and tricks of a declaring side, mostly at the edges where mistakes are made."""
    edges = [(0, 0), (0, 1), (30, 2), (31, 2), (59, 4), (60, 4), (61, 3), (90, 6), (91, 6)]
    edges += [(120, 7), (120, 8), (rng.randint(10, 29), 2), (rng.randint(32, 58), 3)]
    return rng.choice([*edges, (rng.randint(62, 89), 5), (rng.randint(92, 110), 6)])


def _takings_grid(card_points: int, tricks: int) -> Grid:
    head = (Message("outcome.side"), Message("outcome.points"), Message("outcome.tricks"))
    rows = (
        (Message("outcome.declaring"), card_points, tricks),
        (Message("outcome.defending"), 120 - card_points, 8 - tricks),
    )
    return Grid(Message("outcome.count"), rows, head)


@dataclass(frozen=True)
class Outcome(Question):
    """Who has won and, with `margins`, whether with Schneider or Schwarz."""

    card_points: int
    tricks: int
    margins: bool = False
    form = Form.PICK
    skill = "outcome"

    def _result(self) -> Result:
        # Alternate trumps, so that there are no runners to distract.
        contract = Contract("rufer")
        cards = contract.ranking.trumps[::2]
        return settle(contract, (0, 2), self.card_points, self.tricks, cards, Tariff())

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        prompt = self.say("prompt_margins" if self.margins else "prompt")
        return Scene(prompt, blocks=(_takings_grid(self.card_points, self.tricks),))

    def options(self) -> dict[str, Text]:
        margins = ("", "_schneider", "_schwarz") if self.margins else ("",)
        return {side + m: self.say(side + m) for side in ("won", "lost") for m in margins}

    def solutions(self) -> tuple[Answer, ...]:
        result = self._result()
        margin = ("", "_schneider", "_schwarz")[len(result.items) - 1] if self.margins else ""
        return (answer_of(("won" if result.won else "lost") + margin),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        result = self._result()
        if not self.margins:
            return (result.reason,)
        extras = [Message("ui.sentence", text=item.reason) for item in result.items[1:]]
        return (result.reason, *(extras or [self.say("no_schneider")]))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        right = self.solutions()[0][0]
        if answer[0].split("_")[0] != right.split("_")[0]:
            return (self.say("who_rule", points=self.card_points),)
        return (self.say("schwarz_rule" if "schwarz" in answer[0] + right else "schneider_rule"),)

    def rule(self) -> Message:
        return self.say("schneider_rule") if self.margins else self.say("rule")

    def relatives(self, rng: random.Random) -> Iterator[Outcome]:
        while True:
            close = (rng.randint(58, 62), rng.randint(3, 5))
            yield Outcome(*(_random_takings(rng) if self.margins else close), self.margins)


def _random_side_trumps(contract: Contract, rng: random.Random) -> tuple[Card, ...]:
    trumps = contract.ranking.trumps
    run, ours = rng.randint(1, min(5, len(trumps) - 1)), rng.random() < 0.65
    rest = [card for card in trumps[run + 1 :] if rng.random() < 0.5]
    return (*(trumps[:run] if ours else trumps[run : run + 1]), *rest)[:8]


def _side_row(cards: tuple[Card, ...], contract: Contract) -> Row:
    trumps = contract.ranking.in_suit(cards, TRUMPS)
    return Row(hand_faces(trumps, contract.ranking), Message("runners.held"))


@dataclass(frozen=True)
class CountRunners(Question):
    side_trumps: tuple[Card, ...]
    contract: Contract
    form = Form.NUMBER
    skill = "runners"

    @property
    def run(self) -> tuple[Card, ...]:
        return runners(self.contract, self.side_trumps)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = _side_row(self.side_trumps, self.contract)
        return setting(self.contract).scene(self.say("prompt"), (row,), aid)

    def solutions(self) -> tuple[Answer, ...]:
        """A run too short to be paid may be counted as it is, or as none."""
        paid = len(self.run) >= runners_needed(self.contract, Tariff())
        return (answer_of(len(self.run)), *([] if paid else [answer_of(0)]))

    def _whose(self) -> Message:
        top = self.run[0]
        return Message(
            "runners.with" if top in self.side_trumps else "runners.without", [top], top=top
        )

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        needed = runners_needed(self.contract, Tariff())
        key = "runners.paid" if len(self.run) >= needed else "runners.unpaid"
        return (
            self._whose(),
            Message(key, self.run, run=self.run, count=len(self.run), needed=needed),
        )

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        gap = self.contract.ranking.trumps[len(self.run) : len(self.run) + 1]
        if gap and int(answer[0]) > len(self.run):
            return (Message("runners.broken", gap, card=gap[0]),)
        return (self._whose(), self.say("count_on"))

    def traits(self) -> tuple[object, ...]:
        return self.run[0] in self.side_trumps, len(self.solutions())

    def relatives(self, rng: random.Random) -> Iterator[CountRunners]:
        while True:
            yield replace(self, side_trumps=_random_side_trumps(self.contract, rng))


@dataclass(frozen=True)
class Settle(Question):
    """What does the declarer write on the sheet?"""

    contract: Contract
    card_points: int
    tricks: int
    side_trumps: tuple[Card, ...]
    tariff: Tariff | None
    form = Form.NUMBER
    skill = "settle"

    @property
    def result(self) -> Result:
        side = (0, 2) if self.contract.side_size == 2 else (0,)
        return settle(
            self.contract, side, self.card_points, self.tricks, self.side_trumps, self.tariff
        )

    def fits_its_runners(self) -> bool:
        """Each runner ends in a trick of its own side, with one from each seat at most."""
        run = runners(self.contract, self.side_trumps)
        seats, tricks, taken = len(self.result.side), self.tricks, self.card_points
        if run[0] not in self.side_trumps:
            seats, tricks, taken = 4 - seats, 8 - tricks, 120 - taken
        return seats * tricks >= len(run) and taken >= points(run)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        grid = _takings_grid(self.card_points, self.tricks)
        row = [_side_row(self.side_trumps, self.contract)] if self.tariff else []
        prompt = self.say("prompt" if self.tariff else "prompt_tally")
        scene = setting(self.contract).scene(prompt, (grid, *row), aid and bool(self.tariff))
        return replace(scene, below=(result_grid(self.result),) if solved and self.tariff else ())

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.result.scores[0]),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        result = self.result
        part = "tally" if not self.tariff else "pair" if len(result.side) == 2 else "alone"
        return (result.reason, self.say(part, value=result.value, score=signed(result.scores[0])))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        result, given = self.result, int(answer[0])
        if not self.tariff:
            return (result.reason, self.rule())
        if (given > 0) != result.won:
            return (result.reason, self.say("sign"))
        if len(result.side) == 1 and abs(given) == result.value:
            return (self.say("times_three"),)
        items = (self.say("item", reason=item.reason, value=item.value) for item in result.items)
        lone = (self.say("then_three"),) if len(result.side) == 1 else ()
        return (self.say("items"), *items, *lone)

    def rule(self) -> Message:
        return self.say("rule" if self.tariff else "rule_tally")

    def traits(self) -> tuple[object, ...]:
        return ([item.reason.key for item in self.result.items], self.result.won)

    def relatives(self, rng: random.Random) -> Iterator[Settle]:
        def any_hand() -> Settle:
            card_points, tricks = _random_takings(rng)
            trumps = _random_side_trumps(self.contract, rng)
            return replace(self, card_points=card_points, tricks=tricks, side_trumps=trumps)

        return sift(iter(any_hand, None), Settle.fits_its_runners)
