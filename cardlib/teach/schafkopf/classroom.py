"""What a class can be asked about a Schafkopf position, and positions worth asking about."""

from __future__ import annotations

from collections.abc import Iterator

from cardlib.games.schafkopf import State, position
from cardlib.teach.card_questions import PickWinner
from cardlib.teach.poll import Asked, about_hand
from cardlib.teach.schafkopf.auction_questions import CallableAces, ChooseBid
from cardlib.teach.schafkopf.play_questions import LegalCards
from cardlib.teach.schafkopf.score_questions import CountPoints, Outcome
from cardlib.teach.schafkopf.stage import setting
from cardlib.teach.trick_table import trick_row

_HANDS = [
    "EO GO EU HA H9 EA G7 S8",
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
]
# A start, and the moves that lead to the moment to ask about.
EXAMPLES = {
    "follow": (position(_HANDS, "rufer", "S", forehand=1), "GK, GA, GX"),
    "called_ace": (position(_HANDS, "rufer", "S"), "EA"),
    "calling": (position(_HANDS, forehand=2), "rufer, pass, pass, pass"),
    "wenz": (position(_HANDS, "wenz", declarer=3, forehand=3), "EK"),
}


def questions(state: State) -> Iterator[Asked]:
    seat, contract, auction = state.to_act, state.contract, state.terms.auction
    if seat is None:
        if contract and not contract.tout and (result := state.result()):
            taken = sum(trick.winner in state.side for trick in state.tricks)
            outcome = Outcome(result.card_points, taken, margins=True)
            yield Asked(outcome, 0, outcome.scene(False, None).blocks)
        return
    hand = state.view(seat).hand
    if contract is None:
        if not auction.closed:
            yield about_hand(ChooseBid(hand, auction.bids), seat, hand)
        elif auction.standing.kind == "rufer":
            yield about_hand(CallableAces(hand), seat, hand)
    elif state.tricks and not state.trick.cards:
        trick = state.tricks[-1]
        yield Asked(PickWinner(trick, setting(contract)), 0, (trick_row(trick),))
        yield Asked(CountPoints(trick.cards), 0, (trick_row(trick),))
    elif len(hand) > 1:
        question = LegalCards(hand, state.trick.cards, contract, state.bound_ace is None)
        yield about_hand(question, seat, hand, state.trick)
