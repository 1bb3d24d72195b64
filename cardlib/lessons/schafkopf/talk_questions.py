"""Questions on what is said at a table: doubling, the spoken auction and the Hochzeit."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import DECK, Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Bid, Contract, Rules, View, deal
from cardlib.games.schafkopf.auction import PASS, RUFER, bids_in_use
from cardlib.games.schafkopf.bots import talking
from cardlib.games.schafkopf.calls import HOLD, KONTRA, PLAY, RE, YIELD, Said
from cardlib.games.schafkopf.hochzeit import GivingBack
from cardlib.games.schafkopf.setup import declared
from cardlib.games.schafkopf.spoken import Asking, Duel
from cardlib.lessons.schafkopf.positions import random_start
from cardlib.lessons.schafkopf.stage import setting
from cardlib.message import Message, Seat
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.parts import Audience, Grid, Row, Scene, Text
from cardlib.teaching.scene.trick_table import hand_faces, trick_table
from cardlib.teaching.tutor.question import ANSWER, Answer, Form, Question, answer_of, marked, sift

Spoken = tuple[tuple[int, Said], ...]
TASKS = ("bid", "would_play", "challenge", "answer", "declare", "proposal")
HOCHZEIT = Contract("hochzeit")


def _transcript(said: Spoken) -> tuple[Grid, ...]:
    rows = tuple((Seat(seat), move.name) for seat, move in said)
    return (Grid(Message("may_say.so_far"), rows, wordy=True),) if rows else ()


@dataclass(frozen=True)
class Speaking(Question):
    """Mark all that the seat to act may say."""

    view: View
    form = Form.MARK

    @abstractmethod
    def words(self) -> tuple[Said, ...]:
        """Those on offer, allowed or not."""

    def options(self) -> dict[str, Text]:
        return {str(word): word.name for word in self.words()}

    def allowed(self) -> tuple[Said, ...]:
        return tuple(word for word in self.words() if not self.view.objection(word))

    def objections(self) -> dict[str, Message]:
        """One of each kind."""
        found = filter(None, map(self.view.objection, self.words()))
        return {objection.key: objection for objection in found}

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self.allowed()),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        for word in self.words():
            if str(word) in answer and (objection := self.view.objection(word)):
                return (objection,)
        missed = next(word for word in self.allowed() if str(word) not in answer)
        return (Message("may_say.missed", word=missed.name), self.rule())

    def _scene(self, context: Text, tags: dict[int, tuple[Text, ...]], aid: bool) -> Scene:
        view = self.view
        hands = {view.seat: hand_faces(view.hand, view.trick.ranking, aid)}
        table = trick_table(
            view.trick, hands, bottom=view.seat, aid=aid, tags=tags, active=view.seat
        )
        return Scene(self.say("prompt"), context, (table,), audience=Audience(view.seat))


@dataclass(frozen=True)
class MaySay(Speaking):
    """Before there is a contract."""

    skill = "may_say"

    def words(self) -> tuple[Said, ...]:
        own = self.view.phase.candidates()
        # A newcomer is tempted to name a contract at any point of the spoken auction.
        bids = bids_in_use(self.view.rules)[1:] if isinstance(self.view.talk, Asking | Duel) else ()
        return tuple(dict.fromkeys((*own, *bids)))

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        forehand = self.view.auction.forehand
        scene = self._scene(Message("role.auction"), {forehand: (Message("role.forehand"),)}, aid)
        return replace(scene, beside=_transcript(self.view.said))

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        refusals = tuple(self.objections().values())
        # In the spoken auction a refusal already states the rule.
        return refusals if refusals and self.view.talk else (*refusals, self.rule())

    def rule(self) -> Message:
        return self.say(f"rule_{self.view.phase.task}")

    def traits(self) -> tuple[object, ...]:
        return self.view.phase.task, set(self.objections())

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        def anywhere() -> Iterator[Self]:
            while True:
                state = deal(rng.getrandbits(32), self.view.rules, rng.randrange(4))
                while state.to_act is not None and state.contract is None:
                    yield replace(self, view=state.view(state.to_act))
                    state = state.play(rng.choice(state.legal_moves()))

        return sift(anywhere(), lambda each: each.view.phase.task == self.view.phase.task)


@dataclass(frozen=True)
class MayDouble(Speaking):
    """Before a card of the first two tricks."""

    skill = "may_double"

    @property
    def contract(self) -> Contract:
        assert self.view.contract is not None
        return self.view.contract

    @property
    def role(self) -> str:
        view = self.view
        if view.declarer is None:
            return "alone"
        return {view.partner: "partner", view.declarer: "declarer"}.get(view.seat, "defender")

    def words(self) -> tuple[Said, ...]:
        return (KONTRA, RE)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view, doublings = self.view, self.view.doublings
        labels = (
            (view.declarer, Message("role.declarer")),
            (doublings.kontra, KONTRA.name),
            (doublings.re, RE.name),
        )
        tags: dict[int, tuple[Text, ...]] = {
            seat: tuple(label for who, label in labels if who == seat) for seat in range(4)
        }
        trick = self.say("trick", number=len(view.tricks) + 1)
        return self._scene(joined(self.contract.name, trick), tags, aid)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        reasons = [self.say(f"may_{word}") for word in answer] or self.objections().values()
        return (self.say(self.role), *reasons)

    def traits(self) -> tuple[object, ...]:
        return self.role, set(self.objections())

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        like = Contract("rufer") if self.contract.kind == "hochzeit" else self.contract
        while True:
            start = random_start(like, rng)
            assert start.contract is not None
            seats = start.declarer or 0, start.trick.leader
            state = declared(start.terms.dealt, start.contract, *seats, Rules(kontra=True))
            for _ in range(rng.randrange(8)):
                if state.to_act is not None:
                    state = state.play(rng.choice(state.legal_moves()))
            if state.to_act is not None:
                yield replace(self, view=state.view(state.to_act))


@dataclass(frozen=True)
class ChooseLegen(Question):
    """By the bots' rule of thumb."""

    view: View
    form = Form.PICK
    skill = "choose_legen"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        packet = hand_faces(self.view.hand, self.view.trick.ranking, aid)
        return Scene(self.say("prompt"), blocks=(Row(packet, self.say("packet")),))

    def options(self) -> dict[str, Text]:
        return {str(call): call.name for call in self.view.phase.candidates()}

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(talking.choose(self.view).move),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (talking.choose(self.view).reason,)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("allowed"), *self.why_right(answer))

    def traits(self) -> tuple[object, ...]:
        return self.solutions()

    def relatives(self, rng: random.Random) -> Iterator[ChooseLegen]:
        while True:
            yield ChooseLegen(deal(rng.getrandbits(32), self.view.rules).view(0))


@dataclass(frozen=True)
class GiveBack(Question):
    hand: tuple[Card, ...]  # with the bidder's trump
    form = Form.MARK
    skill = "give_back"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        row = Row(hand_faces(self.hand, HOCHZEIT.ranking, bool(solved), ANSWER), style="fan")
        return setting(HOCHZEIT).scene(self.say("prompt"), (row,), aid)

    def _allowed(self) -> tuple[Card, ...]:
        return GivingBack(0).legal_moves(self.hand)

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self._allowed()),) if self._allowed() else ()

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.say("right", cards=self._allowed()), Message("talk.give_back"))

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        for card in map(Card, answer):
            if objection := GivingBack(0).objection(self.hand, card):
                return (objection,)
        card = next(card for card in self._allowed() if card.code not in answer)
        return (Message("give_back.missed", [card], card=card),)

    def relatives(self, rng: random.Random) -> Iterator[GiveBack]:
        trumps = HOCHZEIT.ranking.trumps
        plain = [card for card in DECK if card not in trumps]
        while True:
            count = rng.randint(2, 4)
            cards = rng.sample(plain, count) + rng.sample(trumps, len(self.hand) - count)
            yield GiveBack(tuple(rng.sample(cards, len(cards))))


@dataclass(frozen=True)
class DuelWinner(Question):
    """Each seat goes as high as its wish in the spoken auction. Who is left?"""

    wishes: tuple[Bid, ...]  # clockwise from forehand
    forehand: int = 0
    form = Form.PICK
    skill = "duel"

    def wish(self, seat: int) -> Bid:
        return self.wishes[(seat - self.forehand) % 4]

    def _spoken(self) -> Spoken:
        """All that is said. The winner speaks last."""
        said: list[tuple[int, Said]] = []
        asking = Asking(self.forehand)
        for wish in self.wishes:
            word = PASS if wish == PASS or (wish == RUFER and asking.willing) else PLAY
            said.append((asking.to_act, word))
            asking = asking.after(word)
        duel = Duel(Rules(), asking.willing)
        while duel.task != "declare":
            said.append((duel.to_act, self._word(duel)))
            duel = duel.after(said[-1][1])
        return (*said, (duel.to_act, self.wish(duel.to_act)))

    def _word(self, duel: Duel) -> Said:
        reach = self.wish(duel.to_act).height
        if duel.task == "answer":
            return HOLD if reach >= duel.promised.height else YIELD
        floor = max(duel.promised.height, RUFER.height)
        return next((bid for bid in bids_in_use(duel.rules) if floor < bid.height <= reach), YIELD)

    @property
    def winner(self) -> int:
        return self._spoken()[-1][0]

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        tags: dict[int, tuple[Text, ...]] = {s: (self.wish(s).name,) for s in range(4)}
        tags[self.forehand] = (Message("role.forehand"), *tags[self.forehand])
        table = trick_table(Trick(HOCHZEIT.ranking, 0), tags=tags)
        heard = _transcript(self._spoken()) if solved else ()
        return Scene(self.say("prompt"), Message("role.auction"), (table,), beside=heard)

    def options(self) -> dict[str, Text]:
        return {str(seat): Seat(seat) for seat in range(4)}

    def solutions(self) -> tuple[Answer, ...]:
        return (answer_of(self.winner),) if set(self.wishes) != {PASS} else ()

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        bid = self.wish(self.winner)
        part = "earlier" if self.wishes.count(bid) > 1 else "highest"
        return (self.say(part, seat=Seat(self.winner), bid=bid.name),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        seat, top = Seat(answer[0]), self.wish(self.winner)
        wish = self.wish(seat)
        part = "passed" if wish == PASS else "later" if wish == top else "lower"
        return (self.say(part, seat=seat, bid=wish.name, top=top.name),)

    def traits(self) -> tuple[object, ...]:
        return (self.wishes.count(self.wish(self.winner)) > 1,)

    def relatives(self, rng: random.Random) -> Iterator[DuelWinner]:
        def any_table() -> DuelWinner:
            wishes = rng.choices((PASS, *bids_in_use(Rules())), k=4)
            return DuelWinner(tuple(wishes), rng.randrange(4))

        return sift(iter(any_table, None), lambda each: each.wishes.count(PASS) < 3)
