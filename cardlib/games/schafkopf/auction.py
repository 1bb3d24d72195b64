"""One round of bids from forehand; then the winner names the suit or the ace."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from cardlib.cards import SUITS, Card, parse_card, parse_suit
from cardlib.games.schafkopf.contracts import (
    ACES,
    GERMAN_NAMES,
    HOUSE_KINDS,
    KINDS,
    Rules,
    call_objection,
)
from cardlib.message import BadInput, Message, Seat, Suit, quoted


@dataclass(frozen=True, slots=True)
class Bid:
    kind: str  # a contract, or "pass"
    tout: bool = False

    def __str__(self) -> str:
        return f"{self.kind} tout" if self.tout else self.kind

    @property
    def height(self) -> int:
        return _HEIGHTS[self.kind] + self.tout * len(_HEIGHTS)

    @property
    def name(self) -> Message:
        name = Message(f"kind.{self.kind}")
        return Message("contract.tout", name=name) if self.tout else name


@dataclass(frozen=True, slots=True)
class Naming:
    """The auction's winner names the trump suit or, in a Rufer, calls this suit's ace."""

    suit: str
    call: bool = False

    def __str__(self) -> str:
        return f"call {self.suit}A" if self.call else f"trumps {self.suit}"

    @property
    def ace(self) -> Card:
        return Card(self.suit + "A")

    @property
    def name(self) -> Message:
        if self.call:
            return Message("auction.call", ace=self.ace)
        return Message("trick.suit", suit=Suit(self.suit))


_HEIGHTS = {kind: height for height, kind in enumerate(("pass", *KINDS))}
PASS, RUFER = Bid("pass"), Bid("rufer")
CALLS = tuple(Naming(suit, call=True) for suit in SUITS)
TRUMP_SUITS = tuple(Naming(suit) for suit in SUITS)


@cache
def bids_in_use(rules: Rules) -> tuple[Bid, ...]:
    kinds = [kind for kind in KINDS if rules.house_contracts or kind not in HOUSE_KINDS]
    touts = [Bid(kind, tout=True) for kind in kinds if rules.tout and kind != "rufer"]
    return (PASS, *map(Bid, kinds), *touts)


@dataclass(frozen=True, slots=True)
class Auction:
    rules: Rules
    forehand: int
    bids: tuple[Bid, ...] = ()
    standing: Bid = PASS
    winner: int | None = None  # so far

    @property
    def closed(self) -> bool:
        return len(self.bids) == 4

    @property
    def to_act(self) -> int | None:
        return self.winner if self.closed else (self.forehand + len(self.bids)) % 4

    def after(self, bid: Bid) -> Auction:
        standing, winner = (
            (self.standing, self.winner) if bid.kind == "pass" else (bid, self.to_act)
        )
        return Auction(self.rules, self.forehand, (*self.bids, bid), standing, winner)

    def bid_of(self, seat: int) -> Bid | None:
        place = (seat - self.forehand) % 4
        return self.bids[place] if place < len(self.bids) else None

    def candidates(self) -> tuple[Bid | Naming, ...]:
        """The moves worth offering now, legal or not."""
        if not self.closed:
            return bids_in_use(self.rules)
        return CALLS if self.standing.kind == "rufer" else TRUMP_SUITS

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Bid | Naming, ...]:
        if self.closed:
            if self.standing != RUFER:
                return TRUMP_SUITS
            return tuple([call for call in CALLS if not call_objection(hand, call.ace)])
        moves = _bids_above(self.rules, self.standing)
        if RUFER in moves and all(call_objection(hand, ace) for ace in ACES):
            return tuple([bid for bid in moves if bid != RUFER])
        return moves

    def objection(self, hand: tuple[Card, ...], move: object) -> Message | None:
        if move in self.legal_moves(hand):
            return None
        if self.closed:
            if self.standing != RUFER:
                return Message("auction.name_now")
            if isinstance(move, Naming) and move.call:
                return call_objection(hand, move.ace)
            return Message("auction.call_now")
        if not isinstance(move, Bid):
            return Message("auction.bid_now")
        if move == Bid("rufer", tout=True):
            return Message("auction.rufer_tout")
        if move not in self.candidates():
            return Message("auction.not_in_use", bid=move.name)
        if self.winner is not None and move.height <= self.standing.height:
            key = "auction.equal" if move == self.standing else "auction.lower"
            return Message(key, bid=move.name, standing=self.standing.name, seat=Seat(self.winner))
        return Message("auction.no_callable_ace", [ace for ace in ACES if ace in hand])


@cache
def _bids_above(rules: Rules, standing: Bid) -> tuple[Bid, ...]:
    return (PASS, *[bid for bid in bids_in_use(rules) if bid.height > standing.height])


def read_move(text: str) -> Bid | Naming | Card:
    """A move from its text: "pass", "wenz tout", "call GA", "trumps H" or a card."""
    verb, *rest = re.split(r"[\s_-]+", text.strip().lower())
    verb = GERMAN_NAMES.get(verb, verb)
    if verb in _HEIGHTS and (not rest or (rest == ["tout"] and verb != "pass")):
        return Bid(verb, tout=bool(rest))
    if verb == "trumps":
        return Naming(parse_suit(" ".join(rest)))
    if verb == "call":
        ace = parse_card(" ".join(rest))
        if ace.rank != "A":
            raise BadInput(Message("call.not_an_ace", card=ace))
        return Naming(ace.suit, call=True)
    if verb in KINDS:
        raise BadInput(Message("auction.suit_later", text=quoted(text)))
    return parse_card(text)
