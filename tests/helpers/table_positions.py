"""Set Schafkopf deals under any table's rules."""

from cardlib.games import schafkopf
from cardlib.lessons.schafkopf.tables import table_rules
from support import play

# Seat 0 can call the ace of bells, which seat 1 holds.
HANDS = [
    "EO GO EU HA H9 EA G7 S8",
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
]
# Seats 0 and 3 hold one trump each, and seat 1 holds a Sie.
ODD_HANDS = [
    "H7 EA EX E9 GA G9 SA S9",
    "EO GO HO SO EU GU HU SU",
    "HA HX HK H9 EK E8 GX G8",
    "H8 E7 GK G7 SX SK S8 S7",
]
PASSES = "pass, pass, pass, pass"


def at(rules, moves="", hands=HANDS, **terms):
    start = schafkopf.position(hands, rules=table_rules(rules), **terms)
    return play(start, moves) if moves else start


def rufer(rules, moves="", **terms):
    return at(rules, moves, contract="rufer", suit="S", **terms)


def finished(state):
    """Played out with the first legal card, and without a further word."""
    while state.to_act is not None:
        state = state.play(state.legal_moves()[0])
    return state
