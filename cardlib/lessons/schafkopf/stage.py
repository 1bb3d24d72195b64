"""How a Schafkopf deal looks from one seat."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.games.schafkopf import Contract, Result, State, View
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.contracts import points
from cardlib.games.schafkopf.duties import duty
from cardlib.lessons.schafkopf.counting import counting_board
from cardlib.message import Message, Seat
from cardlib.scene.actions import Verb
from cardlib.scene.activity import Activity
from cardlib.scene.parts import Audience, Block, Grid, Row, Scene, Text, faces, joined, signed
from cardlib.scene.trick_table import TrickRules, hand_faces, trick_prompt, trick_table
from cardlib.table.play import Play
from cardlib.table.stage import Stage


def setting(contract: Contract) -> TrickRules:
    return TrickRules(contract.ranking, contract.name, contract.trump_rule)


def role_tags(view: View, seat: int, revealed: State | None = None) -> tuple[Text, ...]:
    if view.contract is None:
        bid = view.auction.bid_of(seat)
        forehand = [Message("role.forehand")] if seat == view.auction.forehand else []
        return (*forehand, *([bid.name] if bid else []))
    if seat == view.declarer:
        return (Message("role.declarer"),)
    is_partner = seat in revealed.side if revealed else seat == view.partner
    return (Message("role.partner"),) if is_partner else ()


def result_grid(result: Result) -> Grid:
    rows = tuple((item.reason, item.value) for item in result.items)
    foot = (Message("result.value"), result.value) if len(rows) > 1 else ()
    return Grid(Message("result.title"), rows, foot=foot)


class SchafkopfStage(Stage[State, View]):
    coached = True

    def scene(
        self,
        view: View,
        *,
        live: bool = False,
        last_trick: bool = False,
        revealed: State | None = None,
    ) -> Scene:
        order = view.trick.ranking
        hands = {}
        for seat, seen in enumerate(revealed.hands if revealed else view.hands):
            playing = live and view.contract and seat == view.seat
            cards = [card for card in seen if card]
            hands[seat] = hand_faces(cards, order, verb=Verb.MOVE if playing else None) or faces(
                seen
            )
        sides = {seat: view.is_ally(seat) for seat in range(4)} if view.contract else {}
        if revealed:
            sides = {
                seat: (seat in revealed.side) == (view.seat in revealed.side) for seat in sides
            }
        table = trick_table(
            view.tricks[-1] if last_trick else view.trick,
            hands,
            bottom=view.bottom,
            tags={
                seat: (*role_tags(view, seat, revealed), *self._takings(view, seat))
                for seat in range(4)
            },
            teams={s: "ally" if ally else "rival" for s, ally in sides.items() if ally is not None},
            active=None if last_trick else view.to_act,
        )
        candidates = view.auction.candidates() if live and view.contract is None else ()
        return Scene(
            self._prompt(view, live, last_trick),
            view.contract.name if view.contract else Message("role.auction"),
            (table,),
            setting(view.contract or Contract("rufer")).ladder(view.hand),
            choices=self.move_buttons(view, candidates),
            audience=Audience(view.seat),
        )

    def _takings(self, view: View, seat: int) -> tuple[Message, ...]:
        """Per seat, never per side: a side's total would give the secret partner away."""
        taken = [trick for trick in view.tricks if trick.winner == seat]
        total = points(card for trick in taken for card in trick.cards)
        return (Message("role.points", points=total),) if taken else ()

    def _prompt(self, view: View, live: bool, last_trick: bool) -> Message:
        if view.contract or not live:
            taken = view.tricks[-1] if last_trick else None
            return trick_prompt(view.to_act, view.trick if live else None, taken)
        if not view.auction.closed:
            return Message("role.your_bid")
        return Message(
            "auction.call_now" if view.auction.standing.kind == "rufer" else "auction.name_now"
        )

    def comment(self, view: View, move: Move) -> Message:
        if not isinstance(move, Card):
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
        return (Message("comment.worth", reason=trick.reason, points=points(trick.cards)),)

    def card_move(self, state: State, card: Card) -> str | None:
        return str(card) if state.contract else None

    def is_countable(self, view: View) -> bool:
        return view.contract is not None

    def coach_is_ready(self) -> bool:
        return engines.is_ready()

    def counting(self, view: View) -> tuple[Grid, ...]:
        return counting_board(view) if view.contract else ()

    def dealt(self, states: Sequence[State]) -> tuple[Row, ...]:
        declarer, role = states[-1].declarer, Message("role.declarer")
        rows = enumerate(super().dealt(states))
        return tuple(
            replace(row, label=joined(row.label or "", role)) if seat == declarer else row
            for seat, row in rows
        )

    def review(self, game: Play) -> Activity:
        from cardlib.lessons.schafkopf.review import Review  # numpy, which rule lessons do without

        return Review(game)

    def has_last_trick(self, view: View) -> bool:
        return bool(view.tricks)

    def closing_scene(self, state: State, seat: int) -> Scene:
        view, order = state.view(seat), state.trick.ranking
        rows = []
        for each, hand in enumerate(state.terms.dealt):
            label = joined(Seat(each), *role_tags(view, each), *self._takings(view, each))
            rows.append(Row(hand_faces(hand, order), label, "fan"))
        return replace(self.scene(view), blocks=tuple(rows), ladder=None)

    def summary(
        self, state: State, seat: int | None
    ) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        result = state.result()
        assert result is not None
        if not result.side:
            return (result.reason,), ()
        sides = Message("result.sides", side=tuple(map(Seat, result.side)))
        if seat is None:
            return (sides, result.reason), ()
        outcome = "won" if (seat in result.side) == result.won else "lost"
        yours = Message(f"result.you_{outcome}", score=signed(result.scores[seat]))
        return (yours, sides, result.reason), (result_grid(result),)


STAGE = SchafkopfStage()
