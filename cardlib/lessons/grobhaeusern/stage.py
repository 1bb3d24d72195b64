"""How a Grobhäusern deal looks from one seat."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.game import Match, Move, finished_result
from cardlib.games.grobhaeusern import Bet, Rules, State, Value, View
from cardlib.games.grobhaeusern.betting import ANSWER, OPTION, Betting
from cardlib.games.grobhaeusern.combinations import best_value
from cardlib.games.grobhaeusern.combinations import kind_name as kind_name
from cardlib.message import Message, Seat
from cardlib.teaching.scene.figures import signed
from cardlib.teaching.scene.parts import (
    Audience,
    Block,
    Chips,
    Face,
    Feedback,
    Grid,
    Ladder,
    Place,
    Row,
    Scene,
    Table,
    Text,
    Tone,
    faces,
)
from cardlib.teaching.table.coach import Coach
from cardlib.teaching.table.stage import Stage


def ladder(rules: Rules, value: Value | None = None) -> Ladder:
    held = (kind_name(value.kind),) if value else ()
    rungs = tuple(map(kind_name, reversed(rules.kinds)))
    return Ladder(Message("vying.ladder"), rungs, Message("vying.points"), held)


def variant_name(rules: Rules) -> Message:
    name = Message("variant.faerbeln" if rules.faerbeln else f"variant.{rules.wild}")
    if rules.cards == 5:
        name = Message("variant.with_five", name=name)
    return Message("variant.with_runs", name=name) if rules.krikelkrakel else name


def sized(key: str, rules: Rules) -> str:
    """A text that says how many cards there are has a twin for five."""
    return f"{key}_five" if rules.cards == 5 else key


def read_faces(cards: tuple[Card, ...], value: Value) -> tuple[Face, ...]:
    """A hand with what each wenzel stands for."""
    reading = {card: other for card, other in value.reading if card is not other}
    captions = {card: Message("vying.as", card=other) for card, other in reading.items()}
    return tuple(Face(card, caption=captions.get(card)) for card in cards)


def next_step(betting: Betting) -> Message:
    """Who acts next, and by which rule."""
    if betting.to_act is None:
        return Message(f"turn.{betting.ending}")
    if betting.task != OPTION:
        key = betting.task
    elif betting.phase == 1:
        key = "last_caller"
    else:
        key = "backwards" if betting.log[-1][0] == 2 else sized("second_phase", betting.rules)
    return Message(f"turn.{key}", seat=Seat(betting.to_act), cost=betting.to_call(betting.to_act))


def topped_up(view: View) -> View:
    """Every seat's stake made up to the highest, as an abeyance demands."""
    stakes = view.betting.stakes
    return replace(view, betting=replace(view.betting, stakes=(max(stakes),) * len(stakes)))


def table(view: View, show_turn: bool = True) -> Table:
    betting, seats = view.betting, len(view.hands)

    def place(seat: int) -> Place:
        tags: list[Text] = []
        if seat in (betting.eldest, betting.dealer):
            tags += [Message("vying.eldest" if seat == betting.eldest else "vying.dealer")]
        if view.balances:
            tags += [
                Message("vying.balance", chips=signed(view.balances[seat] - betting.stakes[seat]))
            ]
        shown = tuple(card for card in view.hands[seat] if card)
        bets = [bet for phase, who, bet in betting.log if who == seat and phase == betting.phase]
        if betting.folded_in[seat]:
            tags += [Message("vying.folded")]
        elif betting.ending == "showdown":
            tags += [best_value(shown, betting.rules).name]
        elif bets:
            tags += [Message(f"did.{bets[-1].action}", chips=bets[-1].chips)]
        active = show_turn and seat == betting.to_act
        marker = Message("vying.option") if active and betting.task == OPTION else None
        out = bool(betting.folded_in[seat])
        return Place(
            seat,
            faces(view.hands[seat]),
            None,
            tuple(tags),
            None,
            active,
            betting.stakes[seat],
            marker,
            out,
        )

    held = [Chips(Message("vying.held"), view.held)] if view.held else []
    centre = (Chips(Message("vying.pot"), sum(betting.stakes)), *held)
    return Table(tuple(place((view.bottom + step) % seats) for step in range(seats)), centre=centre)


@dataclass(frozen=True)
class GrobhaeusernStage(Stage[State, View]):
    names: tuple[str, ...] = ()  # by seat
    coached = True

    def coach(self) -> Coach[State, View]:
        from cardlib.lessons.grobhaeusern.coach import COACH

        return COACH

    def scene(
        self,
        view: View,
        *,
        live: bool = False,
        last_trick: bool = False,
        revealed: State | None = None,
    ) -> Scene:
        """`revealed` is ignored: a hand that was not shown stays secret for good."""
        betting = view.betting
        value = best_value(view.hand, betting.rules) if view.hand else None
        return Scene(
            self._prompt(view, live),
            Message(f"vying.phase_{betting.phase}", variant=variant_name(betting.rules)),
            (table(topped_up(view) if betting.ending == "abeyance" else view),),
            ladder(betting.rules, value),
            self.move_buttons(view, betting.candidates() if live else ()),
            audience=Audience(view.seat, len(view.hands), names=self.names),
        )

    def _prompt(self, view: View, live: bool) -> Message:
        if view.to_act is None:
            return Message(f"vying.over_{view.betting.ending}")
        if not live:
            return Message("play.waiting", seat=Seat(view.to_act))
        return Message(f"vying.your_{view.betting.task}", cost=view.betting.to_call(view.seat))

    def comment(self, view: View, move: Move) -> Message:
        assert isinstance(move, Bet)
        betting = view.betting
        cost = betting.to_call(view.seat) if betting.task == ANSWER else betting.rules.min_stake
        done = Message(f"done.{move.action}", seat=Seat(view.seat), chips=move.chips, cost=cost)
        return Message("done.then", done=done, next=next_step(betting.after(move)))

    def summary(
        self, state: State, seat: int | None
    ) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        result = finished_result(state.result())
        rows = tuple((item.reason, item.value) for item in result.items)
        foot = (Message("play.total"), sum(item.value for item in result.items))
        grid = Grid(Message("vying.pot"), rows, foot=foot)
        return result.reasons, (grid,) if len(rows) > 1 else ()

    def outcome(self, state: State, seat: int) -> Tone:
        """Whoever is still in at an abeyance has not lost the pot yet."""
        is_open = state.betting.ending == "abeyance" and not state.betting.folded_in[seat]
        return Tone.NONE if is_open else super().outcome(state, seat)

    def dealt(self, states: Sequence[State]) -> tuple[Row, ...]:
        """A folded card is shuffled back and may be dealt again, so the slip says whose it was."""
        first = {card: Seat(s) for s, hand in enumerate(states[0].layout.first) for card in hand}

        def caption(card: Card | None) -> Message:
            if card in first:
                return Message("vying.dealt_again", seat=first[card])
            return Message("projector.later")

        def marked(row: Row) -> Row:
            later = (replace(face, caption=caption(face.card)) for face in row.faces[2:])
            return replace(row, faces=(*row.faces[:2], *later))

        return tuple(map(marked, super().dealt(states)))

    def _hands_to_deal(self, states: Sequence[State]) -> Iterable[Sequence[Card]]:
        """In the order of dealing, with the later cards that each gets if nobody else folds."""
        state = next(state for state in reversed(states) if state.to_act is not None)
        while state.betting.phase == 1:
            legal = set(map(str, state.legal_moves()))
            state = state.play(next(bet for bet in ("stake", "call", "decline") if bet in legal))
        seats = zip(state.hands, state.layout.first, state.layout.promised, strict=True)
        return (hand or first + promised for hand, first, promised in seats)

    def last_scene(self, closing: Scene, state: State, seat: int, match: Match[State]) -> Scene:
        """After the last deal no pot is held over: it is shared out."""
        if not (pot := finished_result(state.result()).carried):
            return closing
        view = state.view(seat)
        settled = replace(view.betting, stakes=(0,) * len(view.hands))
        shared = self.scene(replace(view, betting=settled, held=0, balances=match.totals))
        said = Message("pot.shared_out", stake=max(view.betting.stakes), pot=pot)
        return replace(shared, prompt=Message("vying.over_shared"), feedback=Feedback((said,)))

    def closing_scene(self, state: State, seat: int) -> Scene:
        """The chips have moved: to the winner, or into the held-over pot."""
        result, view = finished_result(state.result()), state.view(seat)
        after = [chips + score for chips, score in zip(view.balances, result.scores, strict=False)]
        settled = replace(view.betting, stakes=(0,) * len(view.hands))
        return self.scene(
            replace(view, betting=settled, held=result.carried, balances=tuple(after))
        )


STAGE = GrobhaeusernStage()
# For a match. The names are short, since eight seats must fit a phone.
NAMED = GrobhaeusernStage(("", "Hanne", "Fritz", "Lotte", "Kurt", "Grete", "Paul", "Liese"))
