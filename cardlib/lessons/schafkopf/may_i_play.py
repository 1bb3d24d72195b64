"""Which of one's own cards may be played, from no more than the contract and the lead."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract
from cardlib.games.schafkopf.duties import card_objection, describe_duty
from cardlib.lessons.schafkopf.tapped_deal import contract_questions
from cardlib.message import BadInput, Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.interview import Answers, Ask, AskCards, Interview, cards_of
from cardlib.teaching.scene.parts import Button, Face, Feedback, Mark, Row, Scene, control
from cardlib.teaching.scene.picker import pack_row, tapped


def _questions(given: Answers) -> Iterator[Ask]:
    yield from contract_questions(given)
    yield AskCards("lead", Message("may_i.lead"), {"own": Message("may_i.own_lead")})


@dataclass(frozen=True)
class MayIPlay(Activity):
    interview: Interview = field(default_factory=Interview)
    hand: tuple[Card, ...] = ()
    asked: Card | None = None  # the card whose reason is on show
    searched: bool = False  # the called suit was led in an earlier trick

    def act(self, action: Action, value: str = "") -> MayIPlay:
        _, ask = self.interview.follow(_questions)
        match action.verb:
            case Verb.CHOOSE | Verb.CARD if ask:
                hand = tuple(card for card in self.hand if card.code != action.subject)
                interview = self.interview.answered(_questions, action, value)
                return replace(self, interview=interview, hand=hand)
            case Verb.CARD:
                hand = tapped(self.hand, Card(action.subject), most=9)
                if len(hand) > 8:
                    raise BadInput(Message("may_i.too_many"))
                return replace(self, hand=hand, asked=None)
            case Verb.SHOW:
                return replace(self, asked=Card(action.subject))
            case Verb.VARIANT:
                return replace(self, searched=not self.searched)
            case Verb.BACK:
                return replace(self, interview=self.interview.back(_questions), asked=None)
            case Verb.CLEAR:
                return MayIPlay()
        raise UnknownAction(action)

    def scene(self) -> Scene:
        given, ask = self.interview.follow(_questions)
        if ask:
            return replace(ask.scene(""), controls=(control(Verb.BACK, bool(given)),))
        contract, lead = Contract(given["contract"], given.get("suit")), cards_of(given["lead"])
        led = Message("may_i.led", card=lead[0]) if lead else Message("may_i.own_lead")
        row, said = self._verdict(contract, Trick(contract.ranking, 0, lead))
        controls = [Button(Message("may_i.other_lead"), Action(Verb.BACK)), control(Verb.CLEAR)]
        if contract.called_ace in self.hand:
            mark = Mark.PRIMARY.when(self.searched)
            controls.append(
                Button(Message("may_i.searched"), Action(Verb.VARIANT), mark, toggle=True)
            )
        return Scene(
            Message("may_i.hand"),
            joined(contract.name, led),
            (row, pack_row(lead, chosen=self.hand)),
            feedback=Feedback(said),
            controls=tuple(controls),
        )

    def _verdict(self, contract: Contract, trick: Trick) -> tuple[Row, tuple[Message, ...]]:
        hand = contract.ranking.sort(self.hand)
        if not hand:
            return Row((Face(None, mark=Mark.SLOT),), style="fan"), ()
        ace = None if self.searched else contract.called_ace
        why_not = {card: card_objection(hand, trick, ace, card) for card in hand}
        faces = tuple(
            Face(card, Action(Verb.SHOW, card.code), Mark.WRONG if why_not[card] else Mark.RIGHT)
            for card in hand
        )
        row, rule = Row(faces, style="fan"), describe_duty(hand, trick, ace)
        if self.asked is None:
            return row, (rule,)
        objection = why_not[self.asked]
        answer = Message("may_i.no" if objection else "may_i.yes", card=self.asked)
        return row, (answer, objection or rule)
