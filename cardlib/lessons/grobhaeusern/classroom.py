"""What a class can be asked about a Grobhäusern position, and positions worth asking about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardlib.game.dealing import Seed
from cardlib.games import grobhaeusern
from cardlib.games.grobhaeusern import State, position
from cardlib.lessons.grobhaeusern.betting_questions import CallCost, HeldOver, WhoMayRaise
from cardlib.lessons.grobhaeusern.hand_questions import NameHand
from cardlib.lessons.grobhaeusern.stage import table
from cardlib.message import check_number
from cardlib.teaching.classroom.poll import Asked, about_hand
from cardlib.teaching.subjects import Example

_HANDS = ["EK GK H9 S7", "EO GO HO S8", "HA HX H8 H7", "SA SK E7 G9"]
EXAMPLES: dict[str, Example[State]] = {
    "call": Example(position(_HANDS), "stake, call, call, call, raise 3"),
    "pair": Example(position(_HANDS), "stake, call, call, call, decline"),
    "abeyance": Example(
        position(_HANDS),
        "stake, fold, call, call, raise 2, call, fold, decline, decline",
        "decline",
    ),
}


def questions(state: State) -> Iterator[Asked]:
    seat = state.betting.live[0] if state.to_act is None else state.to_act
    view = state.view(seat)
    if len(view.hand) == state.rules.cards and state.betting.ending != "abeyance":
        yield about_hand(NameHand(view.hand, state.rules), seat, view.hand)
    # As a spectator's, or the table would turn to the seat that is asked about.
    hidden = replace(state.spectate(), hands=tuple((None,) * len(hand) for hand in view.hands))
    for question in (CallCost(view), HeldOver(view), WhoMayRaise(view)):
        # Right after the second deal, the new hand is the thing to ask about.
        first_word = state.betting.log[-1:] and state.betting.log[-1][0] < state.betting.phase
        if state.betting.log and question.applies() and not first_word:
            yield Asked(question, seat, (table(hidden, show_turn=False),))


def contest(seed: str, number: int) -> State:
    return grobhaeusern.deal(seed, dealer=(number + 3) % 4)


def set_up(seed: Seed, hands: Sequence[str], players: str) -> State:
    if hands:
        return position(hands)
    if players and not (players.isdecimal() and len(players) < 9):
        check_number("players", players, 2, 8)
    return grobhaeusern.deal(seed, int(players or 4))
