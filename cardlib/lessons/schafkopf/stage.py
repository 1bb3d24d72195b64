"""How a Schafkopf deal looks from one seat."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.game import Match, Move, SeenHand, Spoken, finished_result
from cardlib.game.dealing import shuffled
from cardlib.games.schafkopf import Contract, Result, State, View
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.calls import Said
from cardlib.games.schafkopf.contracts import Aim, points
from cardlib.games.schafkopf.doubling import Legen
from cardlib.games.schafkopf.duties import duty
from cardlib.games.schafkopf.hochzeit import GivingBack
from cardlib.games.schafkopf.spoken import Duel
from cardlib.lessons.schafkopf import speech
from cardlib.lessons.schafkopf.bill import bill
from cardlib.lessons.schafkopf.counting import counting_board
from cardlib.message import Message, Seat
from cardlib.teaching.scene.actions import Verb
from cardlib.teaching.scene.figures import joined, signed
from cardlib.teaching.scene.parts import (
    Audience,
    Block,
    Face,
    Feedback,
    Grid,
    Row,
    Scene,
    Text,
    Tone,
    faces,
)
from cardlib.teaching.scene.trick_table import TrickRules, hand_faces, trick_prompt, trick_table
from cardlib.teaching.table.coach import Coach
from cardlib.teaching.table.stage import Stage

_PROMPTS = {"bid": "role.your_bid", "call": "auction.call_now", "name": "auction.name_now"}


def setting(contract: Contract) -> TrickRules:
    return TrickRules(contract.ranking, contract.name, contract.trump_rule)


def role_tags(
    view: View, seat: int, revealed: State | None = None, dialect: bool = False
) -> tuple[Text, ...]:
    doubled = speech.doubled_by(view, seat)
    if view.contract is None:
        forehand = [Message("role.forehand")] if seat == view.auction.forehand else []
        said = [word for word in speech.last_word(view, seat, dialect) if word not in doubled]
        return (*forehand, *doubled, *said)
    if seat == view.declarer:
        return (Message("role.declarer"), *doubled)
    is_partner = seat in revealed.side if revealed else seat == view.partner
    return (Message("role.partner"), *doubled) if is_partner else doubled


def _wants_card(view: View) -> bool:
    return view.contract is not None or isinstance(view.talk, GivingBack)


def _by_points(view: View) -> bool:
    return view.contract is None or view.contract.aim is not Aim.NO_TRICK


def result_grid(result: Result) -> Grid:
    rows = tuple((item.reason, item.value) for item in result.items)
    foot = (Message("result.value"), result.value) if len(rows) > 1 else ()
    return Grid(Message("result.title"), rows, foot=foot)


def _unsorted(cards: Sequence[Card], forehand: int) -> list[Card]:
    """In no useful order, but in the same one all through a deal."""
    return [card for card in shuffled(f"unsorted/{forehand}") if card in cards]


@dataclass(frozen=True)
class SchafkopfStage(Stage[State, View]):
    names: tuple[str, ...] = ()  # by seat; opponents with names also speak their bids
    ladder: bool = True
    sorted_hand: bool = True  # with its trumps marked
    counted: bool = True  # each seat's card points
    helps: bool = True
    coached = counts = True

    def scene(
        self,
        view: View,
        *,
        live: bool = False,
        last_trick: bool = False,
        revealed: State | None = None,
    ) -> Scene:
        shown = revealed.hands if revealed and not isinstance(view.talk, Legen) else view.hands
        hands = {seat: self._hand(view, seat, seen, live) for seat, seen in enumerate(shown)}
        sides = {seat: view.is_ally(seat) for seat in range(4)} if view.contract else {}
        if revealed and revealed.side:
            sides = {
                seat: (seat in revealed.side) == (view.seat in revealed.side) for seat in sides
            }
        table = trick_table(
            view.tricks[-1] if last_trick else view.trick,
            hands,
            bottom=view.bottom,
            aid=self.sorted_hand,
            tags={
                seat: (
                    *role_tags(view, seat, revealed, bool(self.names)),
                    *(self._takings(view, seat) if self.counted else ()),
                )
                for seat in range(4)
            },
            teams={s: "ally" if ally else "rival" for s, ally in sides.items() if ally is not None},
            active=None if last_trick else view.to_act,
        )
        context = view.contract.name if view.contract else Message("role.auction")
        ladder = setting(view.contract or Contract("rufer", short=view.rules.short)).ladder
        return Scene(
            self._prompt(view, live, last_trick),
            joined(context, Message("role.stock", stock=view.stock)) if view.stock else context,
            (table,),
            ladder(view.hand) if self.ladder else None,
            choices=self.move_buttons(view, self._words(view) if live else ()),
            audience=Audience(view.seat, names=self.names),
        )

    def _hand(self, view: View, seat: int, seen: SeenHand, live: bool) -> tuple[Face, ...]:
        cards = [card for card in seen if card]
        if not self.sorted_hand:
            cards = _unsorted(cards, view.auction.forehand)
        verb = Verb.MOVE if live and seat == view.seat and _wants_card(view) else None
        return hand_faces(cards, view.trick.ranking, self.sorted_hand, verb) or faces(seen)

    def _words(self, view: View) -> Sequence[Said]:
        return speech.doublings_on_offer(view) if view.contract else view.phase.candidates()

    def spoken_moves(self, state: State) -> list[Spoken]:
        if state.contract:
            return list(speech.doublings_on_offer(state.spectate()))
        return super().spoken_moves(state)

    def _takings(self, view: View, seat: int) -> tuple[Message, ...]:
        """Per seat, never per side: a side's total would give the secret partner away."""
        taken = [trick for trick in view.tricks if trick.winner == seat]
        total = points(card for trick in taken for card in trick.cards)
        return (Message("role.points", points=total),) if taken and _by_points(view) else ()

    def _prompt(self, view: View, live: bool, last_trick: bool) -> Message:
        if view.contract or not live:
            taken = view.tricks[-1] if last_trick else None
            return trick_prompt(view.to_act, view.trick if live else None, taken)
        if isinstance(view.talk, Duel) and view.talk.promised != PASS:
            return Message(f"task.{view.talk.task}_above", bid=view.talk.promised.name)
        task = view.phase.task
        return Message(_PROMPTS.get(task, f"task.{task}"))

    def announce(self, view: View, move: Move) -> Message:
        if isinstance(view.talk, GivingBack):  # face down
            return Message("speech.gave_back", seat=Seat(view.talk.to_act))
        return super().announce(view, move)

    def news(self, before: View, after: View) -> tuple[Message, ...]:
        return speech.heard(before, after, bool(self.names))

    def narrate(self, before: State, after: State, open_hand: bool) -> tuple[Message, ...]:
        if before.contract and isinstance(after.history[-1], Card):
            return super().narrate(before, after, open_hand)
        view = before.spectate()
        return self.news(view, after.spectate()) or (self.announce(view, after.history[-1]),)

    def comment(self, view: View, move: Move) -> Message:
        if not (isinstance(move, Card) and view.contract):
            return self.announce(view, move)
        order, trick = view.trick.ranking, view.trick
        rule, _ = duty(view.hand, trick, view.bound_ace)
        if not trick.cards:
            ace = view.bound_ace
            runs = rule == "may_run" and ace and move is not ace and order.suit_of[move] == ace.suit
            rule = "runs" if runs else "lead"
        elif rule in ("void", "keep_ace"):
            rule = "trumps_in" if order.is_trump(move) else "discards"
        asked = order.suit_name((*trick.cards, move)[0])
        return Message(f"comment.{rule}", [move], seat=Seat(view.seat), card=move, asked=asked)

    def trick_taken(self, view: View) -> tuple[Message, ...]:
        if view.trick.cards or not view.tricks:
            return ()
        trick = view.tricks[-1]
        if not (self.counted and _by_points(view)):
            return (trick.reason,)
        return (Message("comment.worth", reason=trick.reason, points=points(trick.cards)),)

    def card_move(self, state: State, card: Card) -> str | None:
        return str(card) if _wants_card(state.spectate()) else None

    def is_countable(self, view: View) -> bool:
        return view.contract is not None

    def counting(self, view: View) -> tuple[Grid, ...]:
        return counting_board(view) if view.contract else ()

    def dealt(self, states: Sequence[State]) -> tuple[Row, ...]:
        declarer, role = states[-1].declarer, Message("role.declarer")
        rows = enumerate(super().dealt(states))
        return tuple(
            replace(row, label=joined(row.label or "", role)) if seat == declarer else row
            for seat, row in rows
        )

    def coach(self) -> Coach[State, View]:
        from cardlib.lessons.schafkopf.coach import COACH

        return COACH

    def has_last_trick(self, view: View) -> bool:
        return bool(view.tricks)

    def closing_scene(self, state: State, seat: int) -> Scene:
        view, order = state.view(seat), state.trick.ranking
        rows = []
        for each, hand in enumerate(state.terms.hands):
            label = joined(Seat(each), *role_tags(view, each), *self._takings(view, each))
            rows.append(Row(hand_faces(hand, order), label, "fan"))
        return replace(self.scene(view), blocks=tuple(rows), ladder=None)

    def summary(
        self, state: State, seat: int | None
    ) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        result = state.result()
        assert result is not None
        stock = (result.stock_news,) if result.stock_news else ()
        if not result.items:
            return (result.reason,), ()
        is_news = result.side not in ((), (seat,))
        sides = (Message("result.sides", side=tuple(map(Seat, result.side))),) * is_news
        if seat is None:
            return (*sides, result.reason, *stock), ()
        won = self.outcome(state, seat) is Tone.RIGHT
        yours = Message(f"result.you_{'won' if won else 'lost'}", score=signed(result.scores[seat]))
        return (yours, *sides, result.reason, *stock), (result_grid(result),)

    def outcome(self, state: State, seat: int) -> Tone:
        result = finished_result(state.result())
        if not result.items:
            return Tone.NONE
        won = (seat in result.side) == result.won if result.side else result.scores[seat] > 0
        return Tone.RIGHT if won else Tone.WRONG

    def last_scene(self, closing: Scene, state: State, seat: int, match: Match[State]) -> Scene:
        if state.rules.tariff is None:  # a tally is not paid
            return closing
        if finished_result(state.result()).carried:
            said = (*closing.feedback.said, Message("stock.shared_out"))
            closing = replace(closing, feedback=Feedback(said))
        return replace(closing, below=(bill(match.totals),))


STAGE = SchafkopfStage()
