"""One round of bids from forehand; then the winner names the suit or the ace."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from cardlib.cards import BY_CODE, SUITS, Card, parse_card
from cardlib.games.schafkopf.contracts import (
    ALL_KINDS,
    HOUSE_KINDS,
    KINDS,
    TABLE_KINDS,
    Rules,
    call_objection,
    hand_objection,
)
from cardlib.games.schafkopf.spelling import spelling
from cardlib.message import BadInput, Message, Seat, Suit, quoted
from cardlib.text.names import Names


@dataclass(frozen=True, slots=True)
class Bid:
    """A word in the auction: "pass" or the `kind` of a contract, perhaps as a `tout`."""

    kind: str  # a contract, or "pass"
    tout: bool = False

    def __str__(self) -> str:
        return f"{self.kind} tout" if self.tout else self.kind

    @property
    def height(self) -> int:
        """A higher bid beats a lower one."""
        return _HEIGHTS[self.kind] + self.tout * len(_HEIGHTS)

    @property
    def name(self) -> Message:
        """As it is said at the table."""
        name = Message(f"kind.{self.kind}")
        return Message("contract.tout", name=name) if self.tout else name


@dataclass(frozen=True, slots=True)
class Naming:
    """The auction's winner names the trump `suit` or, in a `call`, the suit of the called ace."""

    suit: str
    call: bool = False

    def __str__(self) -> str:
        return f"call {self.suit}A" if self.call else f"trumps {self.suit}"

    @property
    def ace(self) -> Card:
        """The ace of its suit."""
        return Card(self.suit + "A")

    @property
    def name(self) -> Message:
        """As it is said at the table."""
        if self.call:
            return Message("auction.call", ace=self.ace)
        return Message("trick.suit", suit=Suit(self.suit))


_LONE_KINDS = tuple(kind for kind in KINDS if kind != "rufer")
_ORDER = ("pass", "rufer", "hochzeit", "bettel", *_LONE_KINDS)
_HEIGHTS = {kind: height for height, kind in enumerate(_ORDER)} | {"sie": 100, "ramsch": 0}
PASS, RUFER, SIE = Bid("pass"), Bid("rufer"), Bid("sie")
_FOR_SOME_HANDS = ("rufer", "hochzeit", "sie")
CALLS = tuple(Naming(suit, call=True) for suit in SUITS)
TRUMP_SUITS = tuple(Naming(suit) for suit in SUITS)


@cache
def bids_in_use(rules: Rules) -> tuple[Bid, ...]:
    """Lowest first."""
    left_out = {*(() if rules.house_contracts else HOUSE_KINDS)}
    left_out |= {kind for kind in ("hochzeit", "bettel") if not getattr(rules, kind)}
    bids = [Bid(kind) for kind in _ORDER if kind not in left_out]
    if rules.tout:
        bids += [Bid(kind, tout=True) for kind in _LONE_KINDS if kind not in left_out]
        bids.append(SIE)
    return tuple(bids)


@dataclass(frozen=True, slots=True)
class Auction:
    rules: Rules
    forehand: int
    bids: tuple[Bid, ...] = ()
    standing: Bid = PASS
    winner: int | None = None  # so far
    settled: bool = False  # in some other way than by four bids

    @property
    def closed(self) -> bool:
        return len(self.bids) == 4 or self.settled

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

    @property
    def task(self) -> str:
        """What the seat to act is asked for."""
        if not self.closed:
            return "bid"
        return "call" if self.standing == RUFER else "name"

    def candidates(self) -> tuple[Bid | Naming, ...]:
        """The moves worth offering now, legal or not."""
        if not self.closed:
            return tuple(bid for bid in bids_in_use(self.rules) if bid != SIE)  # too rare to offer
        return CALLS if self.standing.kind == "rufer" else TRUMP_SUITS

    def legal_moves(self, hand: tuple[Card, ...]) -> tuple[Bid | Naming, ...]:
        if self.closed:
            if self.standing.kind != "rufer":
                return TRUMP_SUITS
            return tuple([call for call in CALLS if not call_objection(hand, call.ace)])
        return bids_open_to(hand, _bids_above(self.rules, self.standing))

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
        if objection := unknown_bid(self.rules, move):
            return objection
        if self.winner is not None and move.height <= self.standing.height:
            key = "auction.equal" if move == self.standing else "auction.lower"
            return Message(key, bid=move.name, standing=self.standing.name, seat=Seat(self.winner))
        return hand_objection(hand, move.kind)


def unknown_bid(rules: Rules, bid: Bid) -> Message | None:
    """Why nobody at this table may ever bid this."""
    if bid in bids_in_use(rules):
        return None
    if bid.kind == "ramsch":
        return Message("auction.ramsch_is_no_bid")
    if bid.tout and bid.kind == "rufer":
        return Message("auction.rufer_tout")
    if bid.tout and bid.kind in TABLE_KINDS:
        return Message("contract.takes_no_tout", name=Bid(bid.kind).name)
    return Message("auction.not_in_use", bid=bid.name)


def bids_open_to(hand: tuple[Card, ...], bids: Iterable[Bid]) -> tuple[Bid, ...]:
    return tuple(
        [b for b in bids if b.kind not in _FOR_SOME_HANDS or not hand_objection(hand, b.kind)]
    )


@cache
def _bids_above(rules: Rules, standing: Bid) -> tuple[Bid, ...]:
    return (PASS, *[bid for bid in bids_in_use(rules) if bid.height > standing.height])


# A trump suit is printed as the bare suit, which is a move only while one is to be named.
_NAMED: list[Bid | Naming] = [PASS, *CALLS]
_NAMED += [Bid(kind, tout) for kind in KINDS for tout in (False, True)]
_NAMED += [Bid(kind) for kind in TABLE_KINDS]
_SPOKEN: Names[Bid | Naming] = Names(
    [(move, move.name) for move in _NAMED],
    {PASS: "passe, passen, ich passe, passt, weida, weg, fort, sagt weiter, sagt weida"},
)
_TRUMPS_BY_CODE = {str(move): move for move in TRUMP_SUITS}


def read_move(text: str, auction: Auction | None = None) -> Bid | Naming | Card:
    """From "pass", "wenz tout", "call GA", "trumps H", a card, or any of their names.

    The winner of a closed `auction` may also name just the suit, or the whole contract.
    """
    if move := BY_CODE.get(text) or _TRUMPS_BY_CODE.get(text) or _SPOKEN.find(text):
        return move
    if move := _spelled_move(text, auction.standing if auction and auction.closed else PASS):
        return move
    try:
        return parse_card(text)
    except BadInput as error:
        if auction is None or error.reason.key != "parse.unknown":
            raise
        known = [move.name for move in auction.candidates()]
        raise BadInput(Message("input.one_of", text=quoted(text), known=known)) from None


def _spelled_move(text: str, won: Bid) -> Bid | Naming | None:
    """`won` is the bid whose suit is to be named now, or a pass."""
    said = spelling(text)
    if said and said.kind in ALL_KINDS:
        if not said.suit:
            return Bid(said.kind, said.tout)
        if said.kind == won.kind and said.tout <= won.tout:
            return Naming(said.suit, call=won == RUFER)
        if won == PASS:
            raise BadInput(Message("auction.suit_later", text=quoted(text)))
        raise BadInput(Message("auction.other_kind", text=quoted(text), standing=won.name))
    if not (said and said.suit) or said.kind or said.tout:
        return None
    if said.call or said.trumps:
        return Naming(said.suit, call=said.call)
    return None if won == PASS or said.ace else Naming(said.suit, call=won == RUFER)
