"""A hand from a real table, tapped in card by card."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardlib.cards import SUITS, Card, Hand
from cardlib.game import replay
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import Contract, Rules, State, Tariff
from cardlib.games.schafkopf.contracts import ALL_KINDS, KINDS
from cardlib.games.schafkopf.played import Evidence, hands_of, players, until_over
from cardlib.games.schafkopf.setup import declared
from cardlib.message import BadInput, Message, Seat, Suit
from cardlib.teaching.scene.interview import Answers, Ask, AskCards, by_name
from cardlib.teaching.scene.parts import Face, Mark, Row, Scene, Text

_PLAYED = (
    "rufer",
    "solo",
    "wenz",
    "ramsch",
    "geier",
    "farbwenz",
    "farbgeier",
    "hochzeit",
    "bettel",
)
_LONE = tuple(kind for kind in _PLAYED if kind in KINDS and kind != "rufer")


def contract_questions(given: Answers, tout: bool = False) -> Iterator[Ask]:
    kinds = {kind: Message(f"kind.{kind}") for kind in (_LONE if tout else _PLAYED)}
    yield Ask("contract", Message("tap.contract"), kinds)
    if given["contract"] == "rufer":
        aces = {suit: Message("ui.card_name", card=Card(f"{suit}A")) for suit in "EGS"}
        yield Ask("suit", Message("tap.ace"), aces)
    elif ALL_KINDS[given["contract"]].names_suit:
        suits = {suit: Message("tap.suit", suit=Suit(suit)) for suit in SUITS}
        yield Ask("suit", Message("tap.trumps"), suits)


@dataclass(frozen=True)
class _AskPlayed(AskCards):
    """With the trick above the pack."""

    context: Text = ""
    above: tuple[Face, ...] = ()

    def scene(self, before: str) -> Scene:
        scene = super().scene(before)
        return replace(scene, context=self.context, blocks=(Row(self.above), *scene.blocks))


@dataclass(frozen=True)
class TappedDeal:
    """What the answers say so far. The learner sits at seat 0."""

    given: Answers
    tout: bool = False
    short: bool = False

    @cached_property
    def contract(self) -> Contract:
        return Contract(self.given["contract"], self.given.get("suit"), self.tout, self.short)

    def _seat(self, role: str) -> int:
        return int(self.given.get(role, 0))

    def _cards(self) -> list[Card]:
        return [Card(code) for name, code in self.given.items() if name.startswith("card_")]

    def _seats(self, cards: Sequence[Card]) -> tuple[list[int], int]:
        """The seat of each card and of the next, and how many cards there are to play in all.

        A Bettel ends with the declarer's first trick. What is left is then told seat by seat.
        """
        contract, declarer = self.contract, self._seat("declarer")
        seats = players(contract, self._seat("forehand"), cards)
        if contract.kind != "bettel" or declarer not in seats[4::4]:
            return seats, 4 * contract.tricks
        tricks = seats[4::4].index(declarer) + 1
        left = [seat for seat in range(4) for _ in range(contract.tricks - tricks)]
        return seats[: 4 * tricks] + left, 4 * tricks

    def questions(self) -> Iterator[Ask]:
        yield from contract_questions(self.given, self.tout)
        contract, everybody = self.contract, by_name(range(4))
        if contract.side_size:
            yield Ask("declarer", Message("tap.declarer", name=contract.name), everybody)
        if contract.kind == "hochzeit":
            others = by_name(seat for seat in range(4) if seat != self._seat("declarer"))
            yield Ask("partner", Message("tap.partner"), others)
        yield Ask("forehand", Message("tap.forehand"), everybody)
        for _ in contract.ranking.deck:
            yield self._next_card(self._cards())
        if contract.kind == "hochzeit":
            bidder, partner = Seat(self._seat("declarer")), Seat(self._seat("partner"))
            hands = hands_of(self._cards(), self._seats(self._cards())[0])
            trumps = contract.ranking.in_suit(hands[partner], TRUMPS)
            yield AskCards("trump", Message("tap.trump_given", seat=bidder), deck=trumps)
            yield AskCards("plain", Message("tap.plain_given", seat=partner), deck=hands[bidder])

    def _next_card(self, cards: Sequence[Card]) -> Ask:
        """A full trick stays in sight until the next one is led."""
        (seats, to_play), count = self._seats(cards), len(cards)
        seat, first = Seat(seats[count]), max(count - 1, 0) // 4 * 4
        if count >= to_play:
            prompt = Message("tap.left_over", seat=seat)
            above = tuple(map(Face, hands_of(cards[to_play:], seats[to_play:])[seat]))
        else:
            prompt = Message(
                "tap.plays" if count % 4 else "tap.leads", seat=seat, trick=count // 4 + 1
            )
            laid = [Face(card) for card in cards[first:]] + [Face(None, mark=Mark.SLOT)] * 4
            above = tuple(replace(laid[n], caption=Seat((seats[first] + n) % 4)) for n in range(4))
        deck, name = self.contract.ranking.deck, self.contract.name
        return _AskPlayed(
            f"card_{count + 1}", prompt, gone=cards, deck=deck, context=name, above=above
        )

    def check(self) -> None:
        """Refuses the last card, if it proves that a rule was broken."""
        if not (cards := self._cards()):
            return
        seats, to_play = self._seats(cards)
        fault = Evidence(self.contract, self._seat("declarer"), cards, seats, to_play).fault()
        if self.contract.kind == "hochzeit":
            fault = fault or self._exchange_fault(hands_of(cards, seats))
        if fault:
            raise BadInput(Message("tap.refused", why=fault))

    def _exchange_fault(self, hands: Sequence[Hand]) -> Message | None:
        bidder, partner = Seat(self._seat("declarer")), Seat(self._seat("partner"))
        order = self.contract.ranking
        if order.in_suit(hands[bidder], TRUMPS):
            return Message("tap.bidder_has_trump", seat=bidder)
        if len(hands[partner]) == self.contract.tricks and not order.in_suit(
            hands[partner], TRUMPS
        ):
            return Message("tap.partner_lacks_trump", seat=partner)
        return None

    def states(self) -> tuple[State, ...]:
        """Of the whole hand, once every question has its answer."""
        cards, declarer = self._cards(), self._seat("declarer")
        hands, exchange = hands_of(cards, self._seats(cards)[0]), []
        if self.contract.kind == "hochzeit":
            trump, plain = Card(self.given["trump"]), Card(self.given["plain"])
            before = {trump: plain, plain: trump}
            hands = tuple(Hand(before.get(card, card) for card in hand) for hand in hands)
            declined = (self._seat("partner") - declarer - 1) % 4
            exchange = [*["decline"] * declined, "accept", plain.code]
        rules = Rules(Tariff(), short=self.short)
        start = declared(hands, self.contract, declarer, self._seat("forehand"), rules)
        *earlier, first = replay(start, exchange)
        return (*earlier, *until_over(first, cards))
