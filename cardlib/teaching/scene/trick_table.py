"""Laying out four seats and a trick, for any trick game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cardlib.cards import Card, Hand
from cardlib.game.tricks import Ranking, Trick
from cardlib.message import Message, Rank, Seat
from cardlib.teaching.scene.actions import Verb, action_on
from cardlib.teaching.scene.parts import (
    Audience,
    Block,
    Face,
    Grid,
    Ladder,
    Place,
    Row,
    Scene,
    Table,
    Team,
    Text,
)


@dataclass(frozen=True)
class TrickRules:
    """The contract that a question is asked under, in the terms that all trick games share."""

    ranking: Ranking
    name: Message
    trump_rule: Message

    @property
    def plain_order(self) -> Message:
        order = self.ranking
        plain = {card.rank for card in order.deck if not order.is_trump(card)}
        return Message("ui.plain_order", ranks=tuple(Rank(r) for r in order.plain if r in plain))

    @property
    def trump_order(self) -> Message:
        return Message("ui.trump_order", trumps=self.trump_rule)

    def ladder(self, held: Iterable[Card] = ()) -> Ladder | None:
        if not self.ranking.trumps:
            return None
        return Ladder(Message("ui.trumps"), self.ranking.trumps, self.plain_order, tuple(held))

    def scene(
        self, prompt: Message, blocks: tuple[Block, ...], aid: bool, you: int | None = None
    ) -> Scene:
        return Scene(
            prompt, self.name, blocks, self.ladder() if aid else None, audience=Audience(you)
        )


def hand_faces(
    hand: Iterable[Card], ranking: Ranking, aid: bool = True, verb: Verb | None = None
) -> tuple[Face, ...]:
    """With `aid` the hand is sorted, trumps set apart. With a `verb` its cards can be clicked."""
    cards = ranking.sort(hand) if aid else hand
    return tuple(Face(c, action_on(c, verb), trump=aid and ranking.is_trump(c)) for c in cards)


def trick_table(
    trick: Trick,
    hands: Mapping[int, tuple[Face, ...]] | None = None,
    *,
    bottom: int = 0,
    aid: bool = True,
    trick_verb: Verb | None = None,
    tags: Mapping[int, tuple[Text, ...]] | None = None,
    teams: Mapping[int, Team] | None = None,
    active: int | None = None,
) -> Table:
    def place(seat: int) -> Place:
        card = trick.card_of(seat)
        caption = Message("ui.lead") if seat == trick.leader else None
        trump = aid and card in trick.ranking.trumps
        action = action_on(card, trick_verb)
        played = Face(card, action, trump=trump, caption=caption) if card else None
        hand, team = (hands or {}).get(seat, ()), (teams or {}).get(seat)
        return Place(seat, hand, played, (tags or {}).get(seat, ()), team, seat == active)

    places = tuple(place((bottom + step) % 4) for step in range(4))
    complete = len(trick.cards) == 4 and not trick_verb
    return Table(places, trick.winner if complete else None, leader=trick.leader)


def trick_row(trick: Trick, label: Text | None = None) -> Row:
    """A trick in the order of play, with who played each card."""
    cards = (Face(card, caption=Seat(trick.seat_of(card))) for card in trick.cards)
    return Row(tuple(cards), label, "past")


def tricks_so_far(tricks: Sequence[Trick], first: int = 1) -> Grid:
    """Each in the order of play, with the seat that led it."""
    rows = tuple(
        (Message("ui.led_by", number=number, seat=Seat(trick.leader)), Hand(trick.cards))
        for number, trick in enumerate(tricks, first)
    )
    return Grid(Message("ui.tricks_so_far"), rows)


def trick_prompt(
    to_act: int | None, to_play: Trick | None = None, taken: Trick | None = None
) -> Message:
    """`to_play` is the open trick if it is the learner's turn; `taken`, a finished one on show."""
    if taken:
        return Message("play.trick_to", seat=Seat(taken.winner))
    if to_play:
        return Message("play.your_card" if to_play.cards else "play.your_lead")
    return Message("play.over") if to_act is None else Message("play.waiting", seat=Seat(to_act))
