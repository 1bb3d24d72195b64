"""One round of bids from forehand; then the winner names the suit or the ace."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from cardlib.cards import BY_CODE, SUITS, Card, parse_card
from cardlib.games.schafkopf.contracts import (
    ACES,
    HOUSE_KINDS,
    KINDS,
    Rules,
    call_objection,
)
from cardlib.games.schafkopf.spelling import spelling
from cardlib.message import BadInput, Message, Seat, Suit, quoted
from cardlib.names import Names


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


# A trump suit is printed as the bare suit, which is a move only while one is to be named.
_NAMED: list[Bid | Naming] = [PASS, *CALLS]
_NAMED += [Bid(kind, tout) for kind in KINDS for tout in (False, True)]
_SPOKEN: Names[Bid | Naming] = Names(
    [(move, move.name) for move in _NAMED],
    {PASS: "passe, passen, ich passe, weida, weg, fort"},
)
_TRUMPS_BY_CODE = {str(move): move for move in TRUMP_SUITS}


def read_move(text: str, auction: Auction | None = None) -> Bid | Naming | Card:
    """From "pass", "wenz tout", "call GA", "trumps H", a card, or any of their names.

    The winner of a closed `auction` may also name just the suit, or the whole contract.
    """
    if move := BY_CODE.get(text) or _TRUMPS_BY_CODE.get(text) or _SPOKEN.find(text):
        return move
    said, won = spelling(text), auction.standing if auction and auction.closed else PASS
    if said and said.kind in KINDS:
        if not said.suit:
            return Bid(said.kind, said.tout)
        if said.kind == won.kind and said.tout <= won.tout:
            return Naming(said.suit, call=won == RUFER)
        if won == PASS:
            raise BadInput(Message("auction.suit_later", text=quoted(text)))
        raise BadInput(Message("auction.other_kind", text=quoted(text), standing=won.name))
    if said and said.suit and not (said.kind or said.tout):
        if said.call or said.trumps:
            return Naming(said.suit, call=said.call)
        if won != PASS and not said.ace:
            return Naming(said.suit, call=won == RUFER)
    try:
        return parse_card(text)
    except BadInput as error:
        if auction is None or error.reason.key != "parse.unknown":
            raise
        known = [move.name for move in auction.candidates()]
        raise BadInput(Message("input.one_of", text=quoted(text), known=known)) from None
