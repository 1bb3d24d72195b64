"""What a class can be asked about a Quodlibet position, and positions worth asking about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlib.game.dealing import Seed
from cardlib.games import quodlibet
from cardlib.games.quodlibet import position
from cardlib.games.quodlibet.choosing import ChoiceState
from cardlib.games.quodlibet.contracts import BASE_RULES, RANKING
from cardlib.games.quodlibet.setup import State
from cardlib.games.quodlibet.snack import SnackState
from cardlib.lessons.quodlibet.play_questions import Follow
from cardlib.lessons.quodlibet.score_questions import PriceTrick, WhoPays
from cardlib.lessons.quodlibet.snack_questions import SnackFits
from cardlib.lessons.quodlibet.stage import snack_layout
from cardlib.teaching.classroom.poll import Asked, about_hand
from cardlib.teaching.scene.parts import Row, faces
from cardlib.teaching.scene.trick_table import trick_row
from cardlib.teaching.subjects import Example

_HANDS = [
    "EA EO E7 GK G9 HA H8 SX",
    "EK E8 GO GU G7 HX H9 S7",
    "EU EX GA G8 HK H7 SO S9",
    "E9 GX HO HU SA SK SU S8",
]
_SNACK = ["H9 HK S7 SU", "HU E8 GK SK", "HX GA G7 S8", "EU G8 SA H7"]
EXAMPLES: dict[str, Example[State]] = {
    "neighbor": Example(position(_HANDS, "bad_neighbor"), "GK, GU, GA, GX"),
    "hearts": Example(position(_HANDS, "no_hearts"), "H8, H9, H7, HU"),
    "snack": Example(position(_SNACK, "snack", dealer=0), "HU, HX, EU"),
}


def questions(state: State) -> Iterator[Asked]:
    seat = state.to_act
    if isinstance(state, ChoiceState):
        return
    if isinstance(state, SnackState):
        if seat is not None and len(state.hands[seat]) > 1:
            view = state.view(seat)
            hand = Row(faces(view.hand), style="fan")
            yield Asked(SnackFits(view), seat, (*snack_layout(view)[:4], hand))
    elif state.trick.cards and seat is not None and len(state.hands[seat]) > 1:
        held = RANKING.sort(state.hands[seat])
        yield about_hand(Follow(state.contract, held, state.trick.cards), seat, held, state.trick)
    elif state.tricks and not state.trick.cards and state.rules == BASE_RULES:
        trick = state.tricks[-1]
        for kind in (PriceTrick, WhoPays):
            question = kind(state.contract, trick, len(state.tricks))
            yield Asked(question, trick.winner, (trick_row(trick),))


def contest(seed: str, number: int) -> State:
    return quodlibet.deal(seed, dealer=(number + 3) % 4, contract=quodlibet.ROUNDS[0][number % 4])


def set_up(seed: Seed, hands: Sequence[str], contract: str) -> State:
    if hands:
        return position(hands, contract or "plus")
    return quodlibet.deal(seed, contract=contract or None)
