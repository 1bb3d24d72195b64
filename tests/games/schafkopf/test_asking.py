"""Questions to the rules about loose cards."""

import random

import pytest

from cardlib import BadInput
from cardlib.games import schafkopf
from counted import PACK, share_trumped

HANDS = [
    "EO GO HO SO EU GU HU G7",
    "EO GO HO SO EU GU G8 G7",
    "EO GO HO EU G9 G8 G7 S7",
    "EO GO HO EU GK G9 G8 G7",
    "EO GO HO GX GK G9 G8 G7",
    "E7 E8 E9 S7 S8 S9 SK G7",
]


@pytest.mark.parametrize("hand", HANDS)
def test_the_chance_of_a_trump_is_that_of_all_deals(hand):
    assert schafkopf.chance_trumped("GA", hand) == pytest.approx(share_trumped("G", hand.split()))


def test_dealing_finds_the_same_chance():
    hand, rng, trumped, deals = HANDS[1].split(), random.Random(1), 0, 10_000
    rest = [card for card in PACK if card not in (*hand, "GA")]
    for _ in range(deals):
        cards = rng.sample(rest, 16)
        trumped += any(
            not {"GX", "GK", "G9"} & {*held} and any(c[0] == "H" or c[1] in "OU" for c in held)
            for held in (cards[:8], cards[8:])
        )
    assert schafkopf.chance_trumped("Gras Sau", hand) == pytest.approx(trumped / deals, abs=0.015)


@pytest.mark.parametrize(
    ("hand", "trick", "contract", "allowed"),
    [
        ("GO G7 HK", "GK", "rufer", "G7"),
        ("GO G7 HK", "GK", "Wenz", "GO G7"),
        ("GO G7 HK", "SU", "Gras-Solo", "GO G7"),
        ("GA G7 HK", "GK H7", "Sauspiel auf die Blaue", "GA"),
        ("GA G7 HK", "", "rufer G", "GA HK"),
    ],
)
def test_which_cards_may_be_played(hand, trick, contract, allowed):
    found = [c for c in hand.split() if not schafkopf.why_not_play(c, hand, trick, contract)]
    assert found == allowed.split()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: schafkopf.chance_trumped("EA", HANDS[0]), "cannot be called"),
        (lambda: schafkopf.chance_trumped("GK", HANDS[0]), "Only an ace"),
        (lambda: schafkopf.chance_trumped("GA", "G7"), "8 cards"),
        (lambda: schafkopf.rule_of_play("GO G7", "G7"), "twice"),
        (lambda: schafkopf.rule_of_play("GO", "E7 E8 E9 EX"), "0 to 3 cards"),
        (lambda: schafkopf.read_contract("wenz").trick(""), "1 to 4 cards"),
    ],
)
def test_a_slip_is_refused_with_its_cause(slip, cause):
    with pytest.raises(BadInput, match=cause):
        slip()
