"""A finished hand, decision by decision: what was a mistake, and what only bad luck."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardlib.analysis import card_values
from cardlib.cards import Card
from cardlib.game import Move
from cardlib.games.schafkopf import State
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.outlook import chance_error, error
from cardlib.games.schafkopf.contracts import points
from cardlib.lessons.schafkopf import verdicts
from cardlib.lessons.schafkopf.verdicts import Alternative, Verdict
from cardlib.message import Message
from cardlib.scene.actions import Action, UnknownAction, Verb
from cardlib.scene.activity import Activity
from cardlib.scene.parts import (
    Button,
    Feedback,
    Grid,
    Line,
    Lines,
    Scene,
    Text,
    Tone,
    Wait,
    control,
    joined,
    tab,
)
from cardlib.table.play import COMPILING, Play
from cardlib.table.walkthrough import Walkthrough

SIGNS = {"mistake": "✗", "lucky": "✗", "unlucky": "≈", "sound": "✓", "unknown": "?"}
SIGNS |= {"thumb_agrees": "✓", "thumb_differs": "≈"}
UNREVIEWED = ("ramsch", "bettel", "sie")


@dataclass(frozen=True)
class Decision:
    turn: int
    fair: Verdict
    hindsight: dict[Alternative, int]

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
        if self.fair.by_thumb:
            return "thumb_agrees" if self.fair.played == self.fair.best else "thumb_differs"
        if self.fair.mistake:
            free = isinstance(self.fair.played, Card) and self.hindsight and not self.cost
            return "lucky" if free else "mistake"
        return "unlucky" if self.cost > verdicts.POINTS_GAP else "sound"


@dataclass(frozen=True)
class Review(Activity):
    """Works one decision out on each tick, so that the page shows progress and takes clicks."""

    game: Play
    decisions: tuple[Decision, ...] = ()
    course: tuple[tuple[float, float], ...] = ()  # tricks played, and the open-card value then
    shown: int | None = None  # None until all is worked out

    @property
    def _turns(self) -> list[int]:
        turns = self.game.turns
        return [n for n in self.game.own_turns() if len(turns[n].before.legal_moves()) > 1]

    def act(self, action: Action, value: str = "") -> Activity:
        match action.verb:
            case Verb.TICK:
                return self._worked()
            case Verb.SHOW:
                return replace(self, shown=int(action.subject))
            case Verb.REDO:
                again = self.game.retried_from(self.decisions[self.shown or 0].turn)
                return replace(again, feedback=(Message("review.again"),))
            case Verb.LINE:
                return self._better_line(self.decisions[self.shown or 0])
            case Verb.CLOSE:
                return self.game
        raise UnknownAction(action)

    @property
    def _states(self) -> tuple[State, ...]:
        return tuple(state for state in self.game.states if isinstance(state, State))

    def at_stake(self) -> Message | None:
        return self.game.at_stake()

    def _worked(self) -> Review:
        if not engines.is_ready():
            engines.fastest()
            return replace(self)
        if len(self.decisions) < len(self._turns):
            number = self._turns[len(self.decisions)]
            state, move = self._states[number], self.game.turns[number].move
            fair = verdicts.fair_verdict(state.view(self.game.seat), move, f"{number}")
            decision = Decision(number, fair, verdicts.hindsight(state, fair))
            return replace(self, decisions=(*self.decisions, decision))
        values = [(_tricks(s), verdicts.open_value(s, self.game.seat)) for s in self._play()]
        course = tuple((x, value) for x, value in values if value is not None)
        worst = max(self.decisions, key=lambda d: (d.fair.mistake, d.cost))
        return replace(self, course=course, shown=self.decisions.index(worst))

    def _play(self) -> list[State]:
        return [state for state in self._states if state.contract]

    def _better(self, decision: Decision) -> Card | None:
        """The fair best after a mistake, and otherwise the best in hindsight, if that differs."""
        if not (isinstance(decision.fair.played, Card) and decision.hindsight):
            return None
        if decision.fair.mistake:
            better = decision.fair.best
        elif decision.cost:
            better = max(decision.hindsight, key=decision.hindsight.__getitem__)
        else:
            return None
        return better if isinstance(better, Card) else None

    def _better_line(self, decision: Decision) -> Walkthrough:
        start, better = self._states[decision.turn], self._better(decision)
        assert better is not None
        states = [start, start.play(better)]
        while (state := states[-1]).to_act is not None:
            values = card_values(state)
            pick = max if state.to_act in state.side else min
            states.append(state.play(pick(values, key=values.__getitem__)))
        ours = decision.hindsight[better]
        notes = {
            0: Message("review.line_start"),
            len(states) - 1: Message("review.line_end", points=ours),
        }
        return Walkthrough(self.game.stage, tuple(states), notes, self.game.seat, parent=self)

    def scene(self) -> Scene:
        if (contract := self._states[-1].contract) and contract.kind in UNREVIEWED:
            sorry = Feedback((Message("evening.no_review", name=contract.name),), Tone.HINT)
            return replace(self.game.scene(), feedback=sorry, controls=(control(Verb.CLOSE),))
        if self.shown is None:
            share = len(self.decisions) / (len(self._turns) + 1)
            wait = Wait(0, Message("review.working"), share) if engines.is_ready() else COMPILING
            return replace(self.game.scene(), controls=(control(Verb.CLOSE),), wait=wait)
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
            feedback=Feedback(
                self._feedback(decision, turn.move),
                Tone.HINT if decision.fair.mistake else Tone.NONE,
            ),
            controls=(
                control(Verb.LINE, self._better(decision) is not None),
                control(Verb.REDO, primary=True),
                control(Verb.CLOSE),
            ),
            below=(*_grids(decision), *self._chart()),
        )

    def _when(self, decision: Decision) -> Message:
        state = self._states[decision.turn]
        if state.contract:
            return Message("review.trick", number=len(state.tricks) + 1)
        if talk := state.terms.talk:
            return Message(f"moment.{talk.task}")
        return Message("review.naming" if state.terms.auction.closed else "review.bid")

    def _move(self, decision: Decision) -> Text:
        turn = self.game.turns[decision.turn]
        return self.game.stage.move_name(turn.before.view(self.game.seat), turn.move)

    def _tab(self, number: int) -> Button:
        decision = self.decisions[number]
        label = Message("review.tab", sign=SIGNS[decision.label], when=self._when(decision))
        return tab(label, Verb.SHOW, number, number == self.shown)

    def _feedback(self, decision: Decision, move: Move) -> tuple[Message, ...]:
        fair, proof = decision.fair, [move] if isinstance(move, Card) else []
        verdict = Message(
            f"verdict.{decision.label}", proof, best=_name(fair.best), cost=decision.cost
        )
        return (
            (verdict, *fair.reasons) if fair.mistake or fair.by_thumb or not proof else (verdict,)
        )

    def _chart(self) -> tuple[Lines, ...]:
        if not self.course:
            return ()
        seat, side = self.game.seat, self._states[-1].side
        taken = [
            (
                len(s.tricks),
                sum(points(t.cards) for t in s.tricks if (t.winner in side) == (seat in side)),
            )
            for s in self._play()
            if not s.trick.cards
        ]
        last = len(self._states[-1].tricks)
        goal = 61 if seat in side else 60
        lines = (
            Line(Message("review.open_value"), self.course),
            Line(Message("review.taken"), tuple(taken)),
            Line(Message("review.goal", points=goal), ((0, goal), (last, goal)), dashed=True),
        )
        x_ticks, y_ticks = (tuple((n, n) for n in r) for r in (range(last + 1), range(0, 121, 30)))
        return (Lines(Message("review.chart"), lines, x_ticks, y_ticks),)


def _tricks(state: State) -> float:
    return len(state.tricks) + len(state.trick.cards) / 4


def _name(option: Alternative) -> Text:
    if option is None:
        return Message("kind.pass")
    return option if isinstance(option, Card) else option.name


def _row_name(option: Alternative, played: Alternative) -> Text:
    name = Message("ui.card_name", card=option) if isinstance(option, Card) else _name(option)
    return Message("review.yours", name=name) if option == played else name


def _top(worth: Mapping[Alternative, float], played: Alternative) -> list[Alternative]:
    """The best three options, and the learner's."""
    ranked = sorted(worth, key=lambda option: (-worth[option], option != played))
    return [option for place, option in enumerate(ranked) if place < 3 or option == played]


def _grids(decision: Decision) -> tuple[Grid, ...]:
    return () if decision.fair.by_thumb else (_fair_grid(decision.fair), _hindsight_grid(decision))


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
