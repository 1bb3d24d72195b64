"""Questions on a table's customs: the cards' nicknames, and who does what around the dealer."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

from cardlib.cards import Card, parse, parse_card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf.contracts import ranking
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Audience, Face, Row, Scene, Text
from cardlib.teaching.scene.trick_table import trick_table
from cardlib.teaching.tutor.question import Answer, Form, Question, answer_of, answering

NICKNAMES = ("die Alte", "die Blaue", "die Bumbl", "die Kugel", "der Alte")
# How many seats to the dealer's left.
JOBS = {"cuts": 3, "speaks_first": 1, "deals_next": 1, "leads_next": 2}


@dataclass(frozen=True)
class Nickname(Question):
    name: str
    form = Form.PICK
    skill = "nickname"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(tuple(Face(card, answering(card)) for card in parse("EO EA GA HA SA")))
        return Scene(self.say("prompt", name=self.name), blocks=(row,))

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(parse_card(self.name)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say(answer[0]),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("other", card=Card(answer[0])), self.say(answer[0]))

    def relatives(self, rng: random.Random) -> Iterator[Nickname]:
        while True:
            yield Nickname(rng.choice(NICKNAMES))


@dataclass(frozen=True)
class WhoseJob(Question):
    job: str
    dealer: int
    form = Form.PICK
    skill = "job"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        table = trick_table(Trick(ranking("rufer"), 0), tags={self.dealer: (self.say("dealer"),)})
        return Scene(self.say(f"prompt_{self.job}"), blocks=(table,), audience=Audience(0))

    def options(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in range(4)}

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of((self.dealer + JOBS[self.job]) % 4),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say(self.job),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        place = (int(answer[0]) - self.dealer) % 4
        return (self.say(f"place_{place}", seat=Seat(answer[0])), self.say(self.job))

    def relatives(self, rng: random.Random) -> Iterator[WhoseJob]:
        while True:
            yield WhoseJob(rng.choice(tuple(JOBS)), rng.randrange(4))
