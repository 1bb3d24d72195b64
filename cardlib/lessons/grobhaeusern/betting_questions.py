"""Questions on who acts, what it costs and where the chips go."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.games import grobhaeusern
from cardlib.games.grobhaeusern import Rules, View
from cardlib.games.grobhaeusern.betting import ANSWER, OPTION, Betting
from cardlib.lessons.grobhaeusern.stage import STAGE, next_step, table, topped_up
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Scene, Text
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of, marked, sift

_WEIGHTS = {"stake": 1, "call": 12, "fold": 4, "decline": 12, "raise": 1.5}


def random_views(players: int, rules: Rules, rng: random.Random) -> Iterator[View]:
    """Endless moments of plausible betting, as seat 0 sees them."""
    while True:
        state = grobhaeusern.deal(rng.getrandbits(32), players, rules, rng.randrange(players))
        moments = []
        while moves := state.legal_moves():
            state = state.play(rng.choices(moves, [_WEIGHTS[bet.action] for bet in moves])[0])
            moments.append(state)
        yield from (moment.view(0) for moment in rng.sample(moments, len(moments)))


@dataclass(frozen=True)
class AboutBetting(Question):
    view: View

    @property
    def betting(self) -> Betting:
        return self.view.betting

    def applies(self) -> bool:
        return True

    def last_move(self) -> Message:
        _, seat, bet = self.betting.log[-1]
        return Message(f"just.{bet.action}", seat=Seat(seat), chips=bet.chips)

    def prompt(self) -> Message:
        return self.say("prompt", last=self.last_move())

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        blocks = (table(self.view, show_turn=bool(solved)),)
        return replace(STAGE.scene(self.view), prompt=self.prompt(), blocks=blocks, ladder=None)

    def seats(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in range(len(self.view.hands))}

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        views = random_views(len(self.view.hands), self.betting.rules, rng)
        return sift((replace(self, view=view) for view in views), lambda each: each.applies())


@dataclass(frozen=True)
class WhoActs(AboutBetting):
    form = Form.PICK
    skill = "who_acts"

    def applies(self) -> bool:
        return self.betting.to_act is not None

    def options(self) -> dict[str, Text]:
        return self.seats()

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.betting.to_act),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (next_step(self.betting),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        seat = Seat(answer[0])
        if self.betting.folded_in[seat]:
            return (self.say("folded", seat=seat),)
        return (self.say("not", seat=seat), self.rule())

    def rule(self) -> Message:
        betting = self.betting
        return self.say("rule_answer" if betting.task == ANSWER else f"rule_{betting.phase}")

    def traits(self) -> tuple[object, ...]:
        return next_step(self.betting).key, self.betting.log[-1][2].action, self.betting.raises > 0


@dataclass(frozen=True)
class WhoMayRaise(WhoActs):
    form = Form.MARK
    skill = "may_raise"

    def applies(self) -> bool:
        return super().applies() and self.betting.task == OPTION

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("only_one"), self.rule())

    def rule(self) -> Message:
        return Message(f"who_acts.rule_{self.betting.phase}")


@dataclass(frozen=True)
class CallCost(AboutBetting):
    form = Form.NUMBER
    skill = "call_cost"

    def applies(self) -> bool:
        return self.betting.to_act == self.view.seat and self.betting.task == ANSWER

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.betting.to_call(self.view.seat)),)

    def _sum(self, part: str) -> tuple[Message, ...]:
        stakes = self.betting.stakes
        own = stakes[self.view.seat]
        return (self.say(part, highest=max(stakes), own=own, cost=max(stakes) - own),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return self._sum("right")

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return self._sum("wrong")

    def traits(self) -> tuple[object, ...]:
        return self.betting.stakes[self.view.seat] > 0, self.betting.phase


@dataclass(frozen=True)
class HowItEnds(AboutBetting):
    form = Form.PICK
    skill = "how_it_ends"

    def applies(self) -> bool:
        return self.betting.to_act is None

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        if solved:
            return super().scene(aid, solved)
        # As the table looked an instant before: open hands would give the answer away.
        view = self.view
        hands = tuple(h if s == view.seat else (None,) * len(h) for s, h in enumerate(view.hands))
        hidden = replace(view, hands=hands, betting=replace(self.betting, to_act=view.seat))
        return AboutBetting.scene(replace(self, view=hidden), aid, None)

    def prompt(self) -> Message:
        return self.say("prompt_raised" if self.betting.raises else "prompt", last=self.last_move())

    def options(self) -> dict[str, Text]:
        return {ending: self.say(ending) for ending in ("showdown", "abeyance", "unseen")}

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.betting.ending),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (next_step(self.betting),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say(f"needs_{answer[0]}"),)

    def traits(self) -> tuple[object, ...]:
        return (self.betting.phase,)


@dataclass(frozen=True)
class InAbeyance(AboutBetting):
    def applies(self) -> bool:
        return self.betting.ending == "abeyance" and bool(self.owing())

    def owing(self) -> list[Seat]:
        return [Seat(seat) for seat in range(len(self.view.hands)) if self.betting.to_call(seat)]

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view = topped_up(self.view) if solved else self.view
        return replace(super().scene(aid, solved), blocks=(table(view),))

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        stake = max(self.betting.stakes)
        pays = [
            Message("top_up.pays", seat=s, chips=self.betting.to_call(s), stake=stake)
            for s in self.owing()
        ]
        return (*pays, Message("top_up.held", pot=self.held_over()))

    def held_over(self) -> int:
        return self.view.held + max(self.betting.stakes) * len(self.view.hands)

    def rule(self) -> Message:
        return Message("top_up.rule")

    def traits(self) -> tuple[object, ...]:
        return (len({self.betting.to_call(seat) for seat in self.owing()}),)


@dataclass(frozen=True)
class WhoTopsUp(InAbeyance):
    form = Form.MARK
    skill = "top_up"

    def options(self) -> dict[str, Text]:
        return self.seats()

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*map(int, self.owing())),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        seat = Seat(min(set(answer) ^ set(self.solutions()[0])))
        part = "owes" if seat in self.owing() else "level"
        return (self.say(part, seat=seat, stake=max(self.betting.stakes)),)


@dataclass(frozen=True)
class HeldOver(InAbeyance):
    form = Form.NUMBER
    skill = "held_over"

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.held_over()),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (
            self.say(
                "wrong",
                pot=self.view.pot,
                seats=tuple(self.owing()),
                stake=max(self.betting.stakes),
            ),
        )
