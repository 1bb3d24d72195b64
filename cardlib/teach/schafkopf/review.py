"""A finished hand, decision by decision: what was a mistake, and what only bad luck."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from cardlib.analysis import card_values, engines
from cardlib.analysis.outlook import chance_error, error
from cardlib.cards import Card
from cardlib.game import moves_between
from cardlib.games.schafkopf import State
from cardlib.games.schafkopf.contracts import points
from cardlib.message import Message
from cardlib.teach.play import COMPILING, Play
from cardlib.teach.scene import (
    Activity,
    Busy,
    Button,
    Grid,
    Line,
    Lines,
    Scene,
    Text,
    control,
    joined,
)
from cardlib.teach.schafkopf import verdicts
from cardlib.teach.schafkopf.verdicts import Verdict
from cardlib.teach.walkthrough import Walkthrough

SIGNS = {"mistake": "✗", "lucky": "✗", "unlucky": "≈", "sound": "✓", "unknown": "?"}


@dataclass(frozen=True)
class Decision:
    turn: int
    fair: Verdict
    hindsight: dict[Any, int]

    @property
    def cost(self) -> int:
        """In hindsight. Contracts cannot be compared by their points."""
        if not (self.hindsight and isinstance(self.fair.played, Card)):
            return 0
        return max(self.hindsight.values()) - self.hindsight[self.fair.played]

    @property
    def label(self) -> str:
        if not self.fair.reasons:
            return "unknown"
        if self.fair.mistake:
            free = isinstance(self.fair.played, Card) and self.hindsight and not self.cost
            return "lucky" if free else "mistake"
        return "unlucky" if self.cost > verdicts.POINTS_GAP else "sound"


@dataclass(frozen=True)
class Review:
    """Works one decision out on each tick, so that the page shows progress and takes clicks."""

    game: Play
    decisions: tuple[Decision, ...] = ()
    course: tuple[tuple[float, float], ...] = ()  # tricks played, and the open-card value then
    shown: int | None = None  # None until all is worked out

    @property
    def _turns(self) -> list[int]:
        turns = self.game.turns
        return [n for n in self.game.own_turns() if len(turns[n].before.legal_moves()) > 1]

    def act(self, action: str, value: str = "") -> Activity:
        verb, _, number = action.partition(":")
        match verb:
            case "tick":
                return self._worked()
            case "show":
                return replace(self, shown=int(number))
            case "redo":
                again = self.game.rewound(self.decisions[self.shown or 0].turn)
                return replace(again, feedback=(Message("review.again"),))
            case "line":
                return self._better_line(self.decisions[self.shown or 0])
        return self.game

    def _worked(self) -> Review:
        if not engines.is_ready():
            engines.fastest()
            return replace(self)
        if len(self.decisions) < len(self._turns):
            number = self._turns[len(self.decisions)]
            turn = self.game.turns[number]
            fair = verdicts.fair_verdict(turn.before.view(self.game.seat), turn.move, f"{number}")
            decision = Decision(number, fair, verdicts.hindsight(turn.before, fair))
            return replace(self, decisions=(*self.decisions, decision))
        values = [(_tricks(s), verdicts.open_value(s, self.game.seat)) for s in self._play()]
        course = tuple((x, value) for x, value in values if value is not None)
        worst = max(self.decisions, key=lambda d: (d.fair.mistake, d.cost))
        return replace(self, course=course, shown=self.decisions.index(worst))

    def _play(self) -> list[State]:
        states = (*(turn.before for turn in self.game.turns), self.game.state)
        return [state for state in states if state.contract]

    def _better(self, decision: Decision) -> Card | None:
        """The fair best after a mistake, and otherwise the best in hindsight, if that differs."""
        if not (isinstance(decision.fair.played, Card) and decision.hindsight):
            return None
        in_hindsight: Card = max(decision.hindsight, key=decision.hindsight.__getitem__)
        return (
            decision.fair.best
            if decision.fair.mistake
            else (decision.cost and in_hindsight) or None
        )

    def _better_line(self, decision: Decision) -> Walkthrough:
        start = self.game.turns[decision.turn].before
        states = [start, start.play(self._better(decision))]
        while (state := states[-1]).to_act is not None:
            values = card_values(state)
            pick = max if state.to_act in state.side else min
            states.append(state.play(pick(values, key=values.__getitem__)))
        ours = decision.hindsight[self._better(decision)]
        notes = {
            0: Message("review.line_start"),
            len(states) - 1: Message("review.line_end", points=ours),
        }
        moves, game = moves_between(states), self.game
        return Walkthrough(game.stage, tuple(states), moves, notes, game.seat, parent=self)

    def scene(self) -> Scene:
        if self.shown is None:
            share = len(self.decisions) / (len(self._turns) + 1)
            busy = Busy(Message("review.working"), share) if engines.is_ready() else COMPILING
            return replace(self.game.scene(), busy=busy, controls=(control("close"),), wait_ms=0)
        decision = self.decisions[self.shown]
        turn = self.game.turns[decision.turn]
        view = turn.before.view(self.game.seat)
        return replace(
            self.game.stage.scene(view),
            heading=Message(
                "review.summary",
                count=len(self.decisions),
                mistakes=sum(d.fair.mistake for d in self.decisions),
            ),
            prompt=joined(
                self._when(decision), Message("review.you_chose", move=self._move(decision))
            ),
            choices=tuple(map(self._tab, range(len(self.decisions)))),
            feedback=self._feedback(decision, turn.move),
            tone="hint" if decision.fair.mistake else "",
            controls=(
                control("line", self._better(decision) is not None),
                control("redo", mark="primary"),
                control("close"),
            ),
            below=(_fair_grid(decision.fair), _hindsight_grid(decision), *self._chart()),
        )

    def _when(self, decision: Decision) -> Message:
        state = self.game.turns[decision.turn].before
        if state.contract:
            return Message("review.trick", number=len(state.tricks) + 1)
        return Message("review.naming" if state.terms.auction.closed else "review.bid")

    def _move(self, decision: Decision) -> Text:
        turn = self.game.turns[decision.turn]
        return self.game.stage.move_name(turn.before.view(self.game.seat), turn.move)

    def _tab(self, number: int) -> Button:
        decision = self.decisions[number]
        label = Message("review.tab", sign=SIGNS[decision.label], when=self._when(decision))
        return Button(label, f"show:{number}", "selected" * (number == self.shown), toggle=True)

    def _feedback(self, decision: Decision, move: Any) -> tuple[Message, ...]:
        fair, proof = decision.fair, [move] if isinstance(move, Card) else []
        verdict = Message(
            f"verdict.{decision.label}", proof, best=_name(fair.best), cost=decision.cost
        )
        return (verdict, *fair.reasons) if fair.mistake or not proof else (verdict,)

    def _chart(self) -> tuple[Lines, ...]:
        if not self.course:
            return ()
        seat, side = self.game.seat, self.game.state.side
        taken = [
            (
                len(s.tricks),
                sum(points(t.cards) for t in s.tricks if (t.winner in side) == (seat in side)),
            )
            for s in self._play()[::4]
        ]
        goal = 61 if seat in side else 60
        lines = (
            Line(Message("review.open_value"), self.course),
            Line(Message("review.taken"), tuple(taken)),
            Line(Message("review.goal", points=goal), ((0, goal), (8, goal)), dashed=True),
        )
        x_ticks, y_ticks = (tuple((n, n) for n in r) for r in (range(9), range(0, 121, 30)))
        return (Lines(Message("review.chart"), lines, x_ticks, y_ticks),)


def _tricks(state: State) -> float:
    return len(state.tricks) + len(state.trick.cards) / 4


def _name(option: Any) -> Text:
    return option if isinstance(option, Card) else option.name if option else Message("kind.pass")


def _row_name(option: Any, played: Any) -> Text:
    name = Message("ui.card_name", card=option) if isinstance(option, Card) else _name(option)
    return Message("review.yours", name=name) if option == played else name


def _top(worth: dict[Any, Any], played: Any) -> list[Any]:
    """The best three options, and the learner's."""
    ranked = sorted(worth, key=lambda option: (-worth[option], option != played))
    return [option for place, option in enumerate(ranked) if place < 3 or option == played]


def _fair_grid(fair: Verdict) -> Grid:
    rows: list[tuple[Text, ...]] = []
    for option in _top({o: p.worth.mean() for o, p in fair.prospects.items()}, fair.played):
        wins, taken = fair.prospects[option].wins, fair.prospects[option].points
        chance = Message("review.chance", mean=wins.mean(), error=2 * chance_error(wins))
        mean = (
            "–"
            if taken is None
            else Message("review.points", mean=taken.mean(), error=2 * error(taken))
        )
        rows.append((_row_name(option, fair.played), chance, mean))
    head = (Message("review.option"), Message("review.wins"), Message("review.side_points"))
    deals = max((len(prospect.wins) for prospect in fair.prospects.values()), default=0)
    facts = {"points": verdicts.POINTS_GAP, "chance": verdicts.CHANCE_GAP, "deals": deals}
    note = Message("review.method" if rows else "review.no_deals", **facts)
    return Grid(Message("review.fair"), tuple(rows), head if rows else (), note=note)


def _hindsight_grid(decision: Decision) -> Grid:
    values, played = decision.hindsight, decision.fair.played
    rows = tuple((_row_name(option, played), values[option]) for option in _top(values, played))
    head = (Message("review.option"), Message("review.side_points")) if rows else ()
    return Grid(Message("review.hindsight"), rows, head, note=Message("review.hindsight_note"))
