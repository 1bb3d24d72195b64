"""The steady bot follows the maxims that the course teaches."""

import pytest

from cardlib import bots
from cardlib.games import schafkopf
from support import fill, play


def steady(state):
    return str(bots.choose(state.view(state.to_act), "steady").move)


@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("GO EU HA H9 H8 EA E7 S9", "rufer"),
        ("EA EX EK GX GK SA SX H7", "pass"),
        ("HA HX HK H9 H8 E7 G7 S7", "pass"),
        ("EO GO HO EU GA GX G9 EA", "solo"),
        ("EU GU HU EA EX SA SX G7", "wenz"),
    ],
)
def test_bids(hand, bid):
    assert steady(schafkopf.position(fill(hand, "", "", ""))) == bid


def test_calls_the_shortest_suit():
    state = schafkopf.position(fill("EO GO HU HA H8 EK E7 S9", "", "", ""))
    assert steady(play(state, "rufer pass pass pass")) == "call SA"


DEAL = [
    "EO GO EU HA H9 G7 E7 S9",
    "HO SU H7 GK G9 EK SA S8",
    "SO HU HK GA G8 EX E9 SX",
    "GU HX H8 GX EA E8 SK S7",
]


@pytest.mark.parametrize(
    ("forehand", "moves", "expected"),
    [
        (0, "", {"EO"}),  # the declarer leads trumps
        (2, "", {"SO"}),  # and so does the partner
        (1, "", {"G9", "GK"}),  # a defender searches
        (3, "H8 EO H7", {"HK"}),  # points on a sure trick
        (1, "H7 HK HX", {"HA"}),  # the cheapest card that wins
        (0, "EO", {"H7"}),
    ],
)
def test_rufer_maxims(forehand, moves, expected):
    assert steady(play(schafkopf.position(DEAL, "rufer", "G", 0, forehand), moves)) in expected


@pytest.mark.parametrize(("declarer", "suit"), [(1, "E"), (3, "S")])
def test_long_suit_through_a_lone_player_and_short_suit_up_to_one(declarer, suit):
    hands = fill("EK E9 E8 E7 G9 G8 S8 SU", "", "", "")
    assert steady(schafkopf.position(hands, "solo", "H", declarer))[0] == suit


def test_bad_requests():
    state = schafkopf.deal(1)
    with pytest.raises(ValueError, match="not the state"):
        bots.choose(state)
    with pytest.raises(ValueError, match="“grand” is not known"):
        bots.choose(state.view(0), "grand")
    with pytest.raises(ValueError, match="Seat 1 has no move"):
        bots.choose(state.view(1))
