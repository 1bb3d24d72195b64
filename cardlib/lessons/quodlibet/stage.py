"""How a Quodlibet deal looks from one seat."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardlib.cards import RANKS, SUITS, Card
from cardlib.game import Match, Spoken, finished_result
from cardlib.game.tricks import Trick
from cardlib.games import quodlibet
from cardlib.games.quodlibet import ROUNDS, Penalty, Rules
from cardlib.games.quodlibet.choosing import ChoiceView, Pick, round_of
from cardlib.games.quodlibet.contracts import RANKING, scoring
from cardlib.games.quodlibet.saved import FORMS
from cardlib.games.quodlibet.setup import State, View
from cardlib.games.quodlibet.snack import DRAW, PASS, PILES, SnackState, SnackView
from cardlib.games.quodlibet.trick_deal import Blind, TrickView
from cardlib.message import Message, Seat
from cardlib.teaching.scene.actions import Verb, action_on
from cardlib.teaching.scene.figures import signed
from cardlib.teaching.scene.parts import (
    Audience,
    Block,
    Face,
    Grid,
    Mark,
    Row,
    Scene,
    Table,
    Text,
    Tone,
    faces,
)
from cardlib.teaching.scene.trick_table import TrickRules, hand_faces, trick_prompt, trick_table
from cardlib.teaching.table.coach import Coach
from cardlib.teaching.table.stage import Stage

_HOUSE_RULES = {"plus": "austrian_plus", "open_trousers": "costly_trousers", "snack": "one_pile"}


def rule_of(contract: str, rules: Rules) -> Message:
    house = contract in _HOUSE_RULES and getattr(rules, _HOUSE_RULES[contract])
    return Message(f"rule_of.{contract}" + ("_house" if house else ""))


def rule_card(contract: str, rules: Rules) -> Message:
    return Message("quodlibet.named", name=Pick(contract).name, rule=rule_of(contract, rules))


def setting(contract: str) -> TrickRules:
    return TrickRules(RANKING, Pick(contract).name, Message("quodlibet.no_trumps"))


def charges(items: Iterable[Penalty]) -> tuple[Message, ...]:
    return tuple(
        Message(
            "quodlibet.charge",
            item.reason.cards,
            seat=Seat(item.seat),
            value=item.value,
            cause=item.reason,
        )
        for item in items
    )


def snack_layout(view: SnackView) -> tuple[Row, ...]:
    def spot(card: Card) -> Face:
        return (
            Face(card)
            if card in view.laid
            else Face(None, mark=Mark.SLOT if card.rank == "U" else Mark.GONE)
        )

    rows = [Row(tuple(spot(Card(suit + rank)) for rank in RANKS), style="line") for suit in SUITS]
    taken = [Face(None, mark=Mark.GONE)] * (len(PILES) - len(view.piles))
    return (*rows, Row((*taken, *(Face(None, caption=size) for size in view.piles)), style="piles"))


def table(
    view: View, verb: Verb | None = None, last_trick: bool = False, revealed: State | None = None
) -> Table:
    def hand(seat: int) -> tuple[Face, ...]:
        own = verb if seat == view.seat else None
        seen = view.hands[seat]
        if seat == view.seat and not all(seen):
            return tuple(
                Face(None, action_on(Blind(n), own), caption=n) for n in range(1, len(seen) + 1)
            )
        cards = revealed.hands[seat] if revealed else tuple(filter(None, seen))
        return hand_faces(cards, RANKING, verb=own) if cards else faces(seen)

    def tags(seat: int) -> tuple[Text, ...]:
        dealer = [Message("vying.dealer")] if seat == view.dealer else []
        if isinstance(view, ChoiceView):
            return tuple(dealer)
        if isinstance(view, SnackView):
            count = Message("quodlibet.cards", count=len(view.hands[seat]))
        else:
            count = Message("quodlibet.tricks", count=sum(t.winner == seat for t in view.tricks))
        score = view.so_far.scores[seat]
        return (*dealer, count, *([signed(score)] if score else []))

    trick = Trick(RANKING, 0)
    if isinstance(view, TrickView):
        trick = view.tricks[-1] if last_trick else view.trick
    laid_out = trick_table(
        trick,
        {seat: hand(seat) for seat in range(4)},
        bottom=view.bottom,
        tags={seat: tags(seat) for seat in range(4)},
        active=None if last_trick else view.to_act,
    )
    return replace(laid_out, centre=snack_layout(view)) if isinstance(view, SnackView) else laid_out


@dataclass(frozen=True)
class QuodlibetStage(Stage[State, View]):
    names: tuple[str, ...] = ()  # by seat
    coached = True

    def scene(
        self,
        view: View,
        *,
        live: bool = False,
        last_trick: bool = False,
        revealed: State | None = None,
    ) -> Scene:
        if isinstance(view, ChoiceView):
            return self._picker(view, live, revealed)
        blocks = (table(view, Verb.MOVE if live else None, last_trick, revealed),)
        context = rule_card(view.contract, view.rules)
        if isinstance(view, SnackView):
            prompt = Message("snack.your_turn") if live else trick_prompt(view.to_act)
            choices = self.move_buttons(view, (DRAW, PASS)) if live else ()
            return Scene(
                prompt,
                context,
                blocks,
                choices=choices,
                audience=Audience(view.seat, names=self.names),
            )
        prompt = trick_prompt(
            view.to_act, view.trick if live else None, view.tricks[-1] if last_trick else None
        )
        if view.to_act is not None or last_trick:
            prompt = Message("quodlibet.in_trick", number=view.number - last_trick, prompt=prompt)
        return Scene(prompt, context, blocks, audience=Audience(view.seat, names=self.names))

    def coach(self) -> Coach[State, View]:
        from cardlib.lessons.quodlibet.coach import COACH

        return COACH

    def card_move(self, state: State, card: Card) -> str | None:
        return FORMS.read_move(state, str(card)) if state.contract else None

    def spoken_moves(self, state: State) -> list[Spoken]:
        return [move for move in super().spoken_moves(state) if not isinstance(move, Blind)]

    def dealt(self, states: Sequence[State]) -> tuple[Row, ...]:
        rows = super().dealt(states)
        if not isinstance(states[0], SnackState):
            return rows
        piles = faces(card for pile in states[0].piles for card in pile)
        return (*rows, Row(piles, Message("projector.piles"), "slip"))

    def _picker(self, view: ChoiceView, live: bool, revealed: State | None) -> Scene:
        picks = [Pick(name) for name in ROUNDS[view.round - 1]]
        rules = tuple(
            (pick.name, rule_of(pick.contract, view.rules))
            for pick in picks
            if pick.contract in view.left
        )
        return Scene(
            Message("choice.yours" if live else "choice.theirs", seat=Seat(view.dealer)),
            Message("choice.round", number=view.round),
            (table(view, revealed=revealed),),
            choices=self.move_buttons(view, picks) if live else (),
            below=(Grid(Message("choice.left"), rules, wordy=True),) if live else (),
            audience=Audience(view.seat, names=self.names),
        )

    def news(self, before: View, after: View) -> tuple[Message, ...]:
        if isinstance(before, ChoiceView):
            return (
                Message(
                    "choice.made", seat=Seat(before.dealer), name=Pick(str(after.contract)).name
                ),
            )
        if isinstance(before, SnackView) and isinstance(after, SnackView):
            if (after.laid, after.piles) == (before.laid, before.piles):
                return (Message("snack.passed", seat=Seat(before.to_act or 0)),)
            drew = len(after.piles) < len(before.piles) and after.to_act is not None
            jacks = after.laid[len(before.laid) :] if drew else ()
            said = Message(
                "snack.jacks_down" if jacks else "snack.drew",
                jacks,
                seat=Seat(before.to_act or 0),
                cards=jacks,
            )
            return (
                *([said] if drew else []),
                *charges(after.so_far.items[len(before.so_far.items) :]),
            )
        return ()

    def opening(self, match: Match[State]) -> tuple[Message, ...]:
        assert isinstance(match, quodlibet.Match)
        if not match.rows:
            return ()
        key = "choice.moves_left" if len(match.rows) % 4 else "choice.opens_round"
        return (Message(key, seat=Seat(match.dealer), number=round_of(match.left[0])),)

    def row_names(self, match: Match[State]) -> Sequence[Text]:
        assert isinstance(match, quodlibet.Match)
        rows = zip(match.rows, match.dealers, strict=True)
        return [Message("choice.row", name=name, seat=Seat(dealer)) for (name, _), dealer in rows]

    def trick_taken(self, view: View) -> tuple[Message, ...]:
        if not isinstance(view, TrickView) or view.trick.cards or not view.tricks:
            return ()
        items = scoring(view.contract, view.rules).rule(view.tricks[-1], view.number - 1)
        return (view.tricks[-1].reason, *(charges(items) or [Message("quodlibet.free")]))

    def has_last_trick(self, view: View) -> bool | None:
        return bool(view.tricks) if isinstance(view, TrickView) else None

    def closing_scene(self, state: State, seat: int) -> Scene:
        scene = replace(self.scene(state.view(seat)), prompt=Message("move.deal_over"))
        view = state.view(seat)
        if not isinstance(view, TrickView):
            return scene
        played = [[card for t in view.tricks if (card := t.card_of(each))] for each in range(4)]
        rows = tuple(
            Row(hand_faces(cards, RANKING), Seat(each), "fan") for each, cards in enumerate(played)
        )
        return replace(scene, prompt=Message("play.over"), blocks=rows)

    def outcome(self, state: State, seat: int) -> Tone:
        """The lowest score wins."""
        scores = finished_result(state.result()).scores
        if len(set(scores)) == 1:
            return Tone.NONE
        return Tone.RIGHT if scores[seat] == min(scores) else Tone.WRONG

    def summary(
        self, state: State, seat: int | None
    ) -> tuple[tuple[Message, ...], tuple[Block, ...]]:
        result = finished_result(state.result())
        if seat is None:
            return (), ()
        alike: dict[tuple[int, Message], list[int]] = {}
        for item in sorted(result.items, key=lambda item: item.seat):
            alike.setdefault((item.seat, item.reason), []).append(item.value)
        rows = tuple(
            (
                Message(
                    "quodlibet.item",
                    seat=Seat(who),
                    cause=Message("quodlibet.times", cause=cause, count=len(values))
                    if len(values) > 1
                    else cause,
                ),
                signed(sum(values)),
            )
            for (who, cause), values in alike.items()
        )
        return (Message("quodlibet.yours", score=result.scores[seat]),), (
            Grid(Message("quodlibet.penalties"), rows),
        )


STAGE = QuodlibetStage()
NAMED = QuodlibetStage(("", "Poldi", "Mizzi", "Ferdl"))  # for a match
