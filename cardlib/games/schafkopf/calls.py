"""The things that are said at a table, besides bids."""

from __future__ import annotations

from dataclasses import dataclass

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.games.schafkopf.auction import Auction, Bid, Naming, read_move
from cardlib.message import BadInput, Message
from cardlib.text.names import Names


@dataclass(frozen=True, slots=True)
class Call:
    word: str

    def __str__(self) -> str:
        return self.word

    @property
    def name(self) -> Message:
        return Message(f"say.{self.word}")


LEGEN, WAIT = Call("legen"), Call("wait")
PLAY, HOLD, YIELD = Call("play"), Call("hold"), Call("yield")
ACCEPT, DECLINE = Call("accept"), Call("decline")
KONTRA, RE = Call("kontra"), Call("re")
Said = Bid | Naming | Call
OwnMove = Card | Bid | Naming | Call

_CALLS = Names(
    [(call, call.name) for call in (LEGEN, WAIT, PLAY, HOLD, YIELD, ACCEPT, DECLINE, KONTRA, RE)],
    {
        LEGEN: "klopfen, doppeln, ich lege",
        PLAY: "i dad spuin, i dad a spuin, dad spuin, dad a spuin, dad gern, dad a gern, "
        "i dad gern, i dad a gern, dad gern spuin, i dad gern spuin, ich würde spielen",
        KONTRA: "contra, stoß, spritze, spritzn",
        RE: "retour",
    },
)


def read_any_move(move: Move | str, auction: Auction | None) -> OwnMove:
    if isinstance(move, OwnMove):
        return move
    text = str(move)
    if call := _CALLS.by_code.get(text):
        return call
    try:
        return read_move(text, auction)
    except BadInput:
        if call := _CALLS.find(text):
            return call
        raise
