"""Choosing cards by tapping them in the whole pack."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from cardlib.cards import DECK, SUITS, Card, Hand
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Face, Feedback, Mark, Row, Scene, control, faces


def pack_row(
    gone: Container[Card] = (),
    deck: Sequence[Card] = DECK,
    chosen: Container[Card] | None = None,
    verb: Verb = Verb.CARD,
) -> Row:
    """Suit by suit. Cards that are `gone` leave gaps; `chosen` ones stay, with a mark."""

    def face(card: Card) -> Face:
        if card in gone:
            return Face(None, mark=Mark.GONE)
        mark = Mark.SELECTED.when(card in (chosen or ()))
        return Face(card, Action(verb, card.code), mark, toggle=chosen is not None)

    cards = (card for suit in SUITS for card in reversed(deck) if card.suit == suit)
    return Row(tuple(map(face, cards)), style="pack")


def tapped(cards: Sequence[Card], card: Card, most: int) -> Hand:
    """A chosen card goes back. In a full hand the card that was chosen first makes way."""
    if card in cards:
        return Hand(each for each in cards if each is not card)
    return Hand((*cards, card)[-most:])


@dataclass(frozen=True)
class Picking(Activity):
    """A card picker. Its hand is complete with `least` cards, and full with `most`."""

    cards: Hand
    least: int
    most: int
    label: Message

    def act(self, action: Action, value: str = "") -> Picking:
        if action.verb is Verb.CARD:
            return replace(self, cards=tapped(self.cards, Card(action.subject), self.most))
        if action.verb is Verb.CLEAR:
            return replace(self, cards=Hand())
        raise UnknownAction(action)

    def scene(self) -> Scene:
        blocks = (self._hand(), pack_row(chosen=self.cards))
        clear = control(Verb.CLEAR, bool(self.cards))
        return replace(self.so_far(), prompt=self.label, blocks=blocks, controls=(clear,))

    def so_far(self) -> Scene:
        """The hand without the pack, and how many cards it lacks."""
        lacking = self.least - len(self.cards)
        said = (Message("picker.more", count=lacking),) if lacking > 0 else ()
        return Scene(blocks=(self._hand(),), feedback=Feedback(said))

    def _hand(self) -> Row:
        slots = [Face(None, mark=Mark.SLOT)] * (max(self.least, 1) - len(self.cards))
        return Row((*faces(self.cards), *slots), style="fan")
