"""What a class can be asked about a Schafkopf position, and positions worth asking about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlib.game.dealing import Seed
from cardlib.games import schafkopf
from cardlib.games.schafkopf import State, position
from cardlib.games.schafkopf.contracts import KINDS, contract_from_text
from cardlib.lessons.schafkopf.auction_questions import CallableAces, ChooseBid
from cardlib.lessons.schafkopf.play_questions import LegalCards
from cardlib.lessons.schafkopf.score_questions import CountPoints, Outcome
from cardlib.lessons.schafkopf.stage import setting
from cardlib.teaching.classroom.poll import Asked, about_hand
from cardlib.teaching.scene.trick_table import trick_row
from cardlib.teaching.subjects import Example
from cardlib.teaching.tutor.card_questions import PickWinner

_USUAL = ("pass", *KINDS)
_HANDS = [
    "EO GO EU HA H9 EA G7 S8",
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
]
EXAMPLES: dict[str, Example[State]] = {
    "follow": Example(position(_HANDS, "rufer", "S", forehand=1), "GK, GA, GX"),
    "called_ace": Example(position(_HANDS, "rufer", "S"), "EA"),
    "calling": Example(position(_HANDS, forehand=2), "rufer, pass, pass, pass"),
    "wenz": Example(position(_HANDS, "wenz", declarer=3, forehand=3), "EK"),
}


def questions(state: State) -> Iterator[Asked]:
    seat, contract, auction = state.to_act, state.contract, state.terms.auction
    if seat is None:
        usual = contract and contract.kind in KINDS and not (contract.tout or contract.short)
        if usual and (result := state.result()):
            taken = sum(trick.winner in state.side for trick in state.tricks)
            outcome = Outcome(result.card_points, taken, margins=True)
            yield Asked(outcome, 0, outcome.scene(False, None).blocks)
        return
    hand = state.view(seat).hand
    if contract is None:
        if state.terms.talk or state.rules.short or any(b.kind not in _USUAL for b in auction.bids):
            return  # the lessons' questions know only the plain auction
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


def contest(seed: str, number: int) -> State:
    """By tariff, since a tally would leave most of a class level."""
    return schafkopf.deal(seed, schafkopf.Rules(schafkopf.Tariff()), forehand=number % 4)


def set_up(seed: Seed, hands: Sequence[str], contract: str) -> State:
    dealt = hands or schafkopf.deal(seed).hands
    if not contract:
        return position(dealt)
    named = contract_from_text(contract)
    return position(dealt, named.kind, named.suit, tout=named.tout)
