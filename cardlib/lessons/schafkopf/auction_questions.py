"""Questions on calling an ace and on bidding."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import DECK, Card
from cardlib.game.tricks import TRUMPS, Trick
from cardlib.games.schafkopf import Bid, Rules, callable_aces
from cardlib.games.schafkopf.auction import PASS, Auction, bids_in_use
from cardlib.games.schafkopf.bots.bidding import accepted, judge, losers, shortest_calls
from cardlib.games.schafkopf.contracts import ACES, call_objection, ranking
from cardlib.message import Message, Seat, Suit
from cardlib.teaching.scene.parts import Audience, Face, Row, Scene, Text
from cardlib.teaching.scene.trick_table import hand_faces, trick_table
from cardlib.teaching.tutor.question import (
    Answer,
    Form,
    Question,
    answer_of,
    answering,
    marked,
    sift,
)

RUFER = ranking("rufer")


@dataclass(frozen=True)
class AboutCalls(Question):
    hand: tuple[Card, ...]

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        aces = Row(tuple(Face(ace, answering(ace)) for ace in ACES), Message("callable.aces"))
        hand = Row(hand_faces(self.hand, RUFER, aid), Message("ui.your_hand"), "fan")
        return Scene(self.say("prompt"), Message("kind.rufer"), (aces, hand))

    def support(self, ace: Card) -> tuple[Card, ...]:
        return RUFER.in_suit(self.hand, ace.suit)

    def _why_callable(self, ace: Card) -> Message:
        held = self.support(ace)
        return Message("callable.supported", held, ace=ace, held=held)

    def traits(self) -> tuple[object, ...]:
        objections = [call_objection(self.hand, ace) for ace in ACES]
        keys = {objection.key for objection in objections if objection}
        return keys, objections.count(None), len(self.solutions())

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        def any_hand() -> tuple[Card, ...]:
            # Hands that would want to call: four or five trumps.
            trumps = rng.sample(RUFER.trumps, rng.choice((4, 5)))
            plain = rng.sample([card for card in DECK if not RUFER.is_trump(card)], 8 - len(trumps))
            return tuple(rng.sample(trumps + plain, 8))

        questions = (replace(self, hand=hand) for hand in iter(any_hand, None))
        return sift(questions, lambda question: question.solutions())


@dataclass(frozen=True)
class CallableAces(AboutCalls):
    form = Form.MARK
    skill = "callable"

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*callable_aces(self.hand)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        reasons = tuple(self._why_callable(ace) for ace in callable_aces(self.hand))
        return reasons or (Message("auction.no_callable_ace"),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        for ace in map(Card, answer):
            if objection := call_objection(self.hand, ace):
                return (objection,)
        missed = next(ace for ace in callable_aces(self.hand) if ace.code not in answer)
        return (Message("exercise.one_missing"), self._why_callable(missed))


@dataclass(frozen=True)
class BestCall(AboutCalls):
    form = Form.PICK
    skill = "best_call"

    def solutions(self) -> tuple[Answer, ...]:
        return tuple(answer_of(ace) for ace in shortest_calls(self.hand))

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        ace = Card(answer[0])
        return (Message("bidding.shortest", self.support(ace), ace=ace),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        ace = Card(answer[0])
        held = self.support(ace)
        longer = Message("best_call.longer", held, count=len(held), suit=Suit(ace.suit))
        return (call_objection(self.hand, ace) or longer,)


def auction_scene(auction: Auction, prompt: Message, hand: tuple[Face, ...] = ()) -> Scene:
    tags: dict[int, tuple[Text, ...]] = {}
    for seat in range(4):
        bid = auction.bid_of(seat)
        forehand = [Message("role.forehand")] if seat == auction.forehand else []
        tags[seat] = (*forehand, *([bid.name] if bid else []))
    table = trick_table(Trick(RUFER, 0), {0: hand}, tags=tags, active=0 if hand else None)
    return Scene(prompt, Message("role.auction"), (table,), audience=Audience(0 if hand else None))


def auction_before(bids: tuple[Bid, ...], rules: Rules) -> Auction:
    """The auction in which seat 0 speaks after these bids."""
    auction = Auction(rules, -len(bids) % 4)
    for bid in bids:
        auction = auction.after(bid)
    return auction


@dataclass(frozen=True)
class AuctionWinner(Question):
    """Four seats each want to play something. Who gets to?"""

    wishes: tuple[Bid, ...]  # clockwise from forehand
    forehand: int = 0
    form = Form.PICK
    skill = "auction_winner"

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        return auction_scene(Auction(Rules(), self.forehand, self.wishes), self.say("prompt"))

    def options(self) -> dict[str, Text]:
        return {**{str(seat): Seat(seat) for seat in range(4)}, "nobody": self.say("nobody")}

    def _outcome(self) -> Auction:
        auction = Auction(Rules(), self.forehand)
        for wish in self.wishes:
            auction = auction.after(wish if wish.height > auction.standing.height else PASS)
        return auction

    def solutions(self) -> tuple[Answer, ...]:
        winner = self._outcome().winner
        return (answer_of("nobody" if winner is None else winner),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        auction = self._outcome()
        if auction.winner is None:
            return (Message("score.passed_out"),)
        part = "earlier" if self.wishes.count(auction.standing) > 1 else "highest"
        return (self.say(part, seat=Seat(auction.winner), bid=auction.standing.name),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        standing = self._outcome().standing
        if answer == ("nobody",):
            return (self.say("somebody"),)
        seat = Seat(answer[0])
        wish = self.wishes[(seat - self.forehand) % 4]
        part = "passed" if wish == PASS else "later" if wish == standing else "lower"
        return (self.say(part, seat=seat, bid=wish.name, standing=standing.name),)

    def traits(self) -> tuple[object, ...]:
        return self.wishes.count(self._outcome().standing), self.wishes.count(PASS)

    def relatives(self, rng: random.Random) -> Iterator[AuctionWinner]:
        extras = any(wish not in bids_in_use(Rules()) for wish in self.wishes)
        bids = bids_in_use(Rules(tout=extras, house_contracts=extras))
        while True:
            yield AuctionWinner(tuple(rng.choices((PASS, *bids), k=4)), rng.randrange(4))


@dataclass(frozen=True)
class AboutBids(Question):
    hand: tuple[Card, ...]
    earlier: tuple[Bid, ...] = ()

    @property
    def auction(self) -> Auction:
        return auction_before(self.earlier, Rules())

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        return auction_scene(self.auction, self.say("prompt"), hand_faces(self.hand, RUFER, aid))

    def options(self) -> dict[str, Text]:
        return {str(bid): bid.name for bid in bids_in_use(Rules())}


@dataclass(frozen=True)
class LegalBids(AboutBids):
    form = Form.MARK
    skill = "legal_bids"

    def solutions(self) -> tuple[Answer, ...]:
        return (marked(*self.auction.legal_moves(self.hand)),)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        objections = [self.auction.objection(self.hand, bid) for bid in bids_in_use(Rules())]
        return tuple(filter(None, objections))[-1:] or (self.say("all"),)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        for kind in answer:
            if objection := self.auction.objection(self.hand, Bid(kind)):
                return (objection,)
        missed = next(kind for kind in self.solutions()[0] if kind not in answer)
        return (self.say("missed", bid=Bid(missed).name),)

    def traits(self) -> tuple[object, ...]:
        return self.auction.winner is None, bool(callable_aces(self.hand))

    def relatives(self, rng: random.Random) -> Iterator[LegalBids]:
        while True:
            earlier = [PASS] * rng.randint(1, 3)
            earlier[rng.randrange(len(earlier))] = rng.choice(bids_in_use(Rules()))
            yield LegalBids(tuple(rng.sample(DECK, 8)), tuple(earlier))


def is_near_a_wenz(hand: tuple[Card, ...]) -> bool:
    """A count that is generous enough to cover the hands on which the coach bids one."""
    held = sum({"U": 4, "A": 2, "X": 1}.get(card.rank, 0) for card in hand) + 2 * (
        Card("EU") in hand
    )
    held += Card("EU") in hand and Card("GU") in hand
    suits = {card.suit for card in hand if card.rank != "U"}
    without_ace = sum(Card(f"{suit}A") not in hand for suit in suits)
    return held - len(losers(hand, ranking("wenz"))) - 2 * without_ace >= 7


@dataclass(frozen=True)
class ChooseBid(AboutBids):
    """Every bid that the rules of thumb support passes; if none does, so does passing.

    The rule is stricter about a Wenz than people or the coach are, so a near miss passes too.
    """

    form = Form.PICK
    skill = "choose_bid"

    def _accepted(self) -> list[Bid]:
        legal = [bid for bid in self.auction.legal_moves(self.hand) if isinstance(bid, Bid)]
        return accepted(self.hand, legal)

    def solutions(self) -> tuple[Answer, ...]:
        return (*map(answer_of, self._accepted()), *[("wenz",)] * self._bold_wenz())

    def _bold_wenz(self) -> bool:
        alone = any(bid.kind in ("wenz", "solo") for bid in self._accepted())
        allowed = Bid("wenz") in self.auction.legal_moves(self.hand)
        return allowed and not alone and is_near_a_wenz(self.hand)

    def _borderline(self) -> bool:
        return self._accepted() == [Bid("rufer"), PASS]

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        if answer == ("wenz",) and self._bold_wenz():
            return (self.say("bold_wenz"),)
        if self._borderline():
            return (self.say("borderline"),)
        if answer != ("pass",):
            return (judge(self.hand, Bid(answer[0]))[1],)
        if self.auction.winner is not None:
            return (Message("bidding.outbid"),)
        return (judge(self.hand, Bid("rufer"))[1],)

    def why_wrong(self, answer: Answer) -> tuple[Message, ...]:
        bid = Bid(answer[0])
        if bid == PASS:
            return (self.say("too_modest"), judge(self.hand, self._accepted()[0])[1])
        return (self.auction.objection(self.hand, bid) or judge(self.hand, bid)[1],)

    def traits(self) -> tuple[object, ...]:
        # A hand with four trumps is never set as a clear pass.
        close = self._accepted() == [PASS] and len(RUFER.in_suit(self.hand, TRUMPS)) > 3
        return self.solutions()[0], self._borderline() or self._bold_wenz() or close

    def relatives(self, rng: random.Random) -> Iterator[ChooseBid]:
        while True:
            # Lone hands are rare in a fair deal, so trumps and aces are favoured at times.
            favoured = rng.choice(("", "OU", "UA", "UAX"))
            order = sorted(
                DECK, key=lambda card: rng.random() * (0.3 if card.rank in favoured else 1)
            )
            yield replace(self, hand=tuple(rng.sample(order[:8], 8)))
