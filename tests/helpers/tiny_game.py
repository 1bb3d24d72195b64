"""High Card, a game from outside the package: two seats play out two cards each."""

from dataclasses import dataclass, replace

from cardlib.cards import DECK, Drawable, Hand, parse, parse_card
from cardlib.game import (
    SPECTATOR,
    Choice,
    Game,
    IllegalMove,
    SeatView,
    as_seen,
    register,
    turn_objection,
)
from cardlib.game.dealing import shuffled
from cardlib.game.saving import SavedForms, checked, whole_deck
from cardlib.message import Message
from cardlib.teaching.scene.actions import Verb, action_on
from cardlib.teaching.scene.parts import Audience, Face, Row, Scene, faces
from cardlib.teaching.subjects import Teaching, teach
from cardlib.teaching.table.stage import Stage


@dataclass(frozen=True)
class Scores:
    scores: tuple


@dataclass(frozen=True)
class TinyView(SeatView):
    seat: int
    to_act: int | None
    hands: tuple
    history: tuple
    game = "high_card"

    def legal_moves(self):
        return tuple(self.hand) if self.to_act == self.seat else ()

    def objection(self, move):
        card = parse_card(str(move))
        not_held = None if card in self.hand else Message("move.not_held", card=card)
        return turn_objection(self.seat, self.to_act) or not_held


@dataclass(frozen=True)
class TinyState(Drawable):
    pack: Hand
    history: tuple = ()
    game = "high_card"

    @property
    def hands(self):
        dealt = (self.pack[:2], self.pack[2:4])
        return tuple(Hand(card for card in hand if card not in self.history) for hand in dealt)

    @property
    def to_act(self):
        return len(self.history) % 2 if len(self.history) < 4 else None

    def legal_moves(self):
        return self.view(self.to_act or 0).legal_moves()

    def play(self, move):
        if objection := self.view(self.to_act or 0).objection(move):
            raise IllegalMove(objection)
        return replace(self, history=(*self.history, parse_card(str(move))))

    def view(self, seat):
        return TinyView(seat, self.to_act, as_seen(self.hands, [seat]), self.history)

    def spectate(self, shown=()):
        return TinyView(SPECTATOR, self.to_act, as_seen(self.hands, shown), self.history)

    def result(self):
        if self.to_act is not None:
            return None
        a, b, c, d = map(DECK.index, self.history)
        return Scores(((a > b) + (c > d), (a < b) + (c < d)))


class TinyForms(SavedForms):
    def write(self, state):
        return {}, {"pack": str(state.pack)}

    def read(self, rules, deal):
        return TinyState(whole_deck(checked(deal, pack=str)["pack"]))


class TinyStage(Stage):
    def scene(self, view, *, live=False, last_trick=False, revealed=None):
        hand = tuple(Face(card, action_on(card, Verb.MOVE if live else None)) for card in view.hand)
        rows = (Row(faces(view.history)), Row(hand, style="fan"))
        return Scene(Message("game.high_card"), blocks=rows, audience=Audience(view.seat, 2))

    def summary(self, state, seat):
        return (Message("high_card.won", count=state.result().scores[seat or 0]),), ()


def highest(view, rng):
    return Choice(max(view.hand, key=DECK.index), Message("high_card.highest"))


HIGH_CARD = Game(
    "high_card",
    lambda seed: TinyState(parse(shuffled(seed))),
    TinyForms(),
    {"beginner": highest, "steady": highest},
)
TEXTS = {
    "en": {
        "game.high_card": "High Card",
        "high_card.won": "{count} won",
        "high_card.highest": "High.",
    },
    "de": {
        "game.high_card": "Hohe Karte",
        "high_card.won": "{count} gewonnen",
        "high_card.highest": "Hoch.",
    },
}
register("high_card", lambda: HIGH_CARD, TEXTS)
teach("high_card", lambda: Teaching(TinyStage()))
