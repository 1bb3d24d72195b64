import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from cardlib.cards import DECK, parse
from cardlib.games.grobhaeusern import Rules, evaluate, odds

KINDS = ("quartet", "four_flush", "prial", "three_flush", "pair", "nothing")
COUNTS = {
    "none": (8, 280, 896, 5376, 25536, 3864),
    "jacks": (484, 1204, 6216, 7980, 17850, 2226),
    "jacks_and_nines": (1576, 1204, 11424, 5820, 14286, 1650),
}


@pytest.mark.slow
@pytest.mark.parametrize("krikelkrakel", [False, True])
@pytest.mark.parametrize("wild", COUNTS)
def test_all_hands(wild, krikelkrakel):
    rules = Rules(krikelkrakel, wild)
    values = [evaluate(hand, rules) for hand in combinations(DECK, 4)]
    assert [value.strength for value in values] == odds.strengths(rules).tolist()
    counts = Counter(value.kind for value in values)
    assert counts == Counter(odds.frequencies(rules))
    expected = dict(zip(KINDS, COUNTS[wild], strict=True))
    if not krikelkrakel:
        assert counts == expected
    elif wild == "none":
        assert counts == {**expected, "nothing": 3864 - 120, "krikelkrakel": 120}


@pytest.mark.parametrize("krikelkrakel", [False, True])
def test_wild_cards_take_the_best_of_all_readings(krikelkrakel):
    rng, plain = random.Random(1), Rules(krikelkrakel)
    wenzels = [card for card in DECK if card.rank in "U9"]
    for _ in range(25):
        hand = rng.sample(wenzels, 2) + rng.sample([c for c in DECK if c not in wenzels], 2)
        choices = [
            [o for o in DECK if o is c or c.rank == "U" or (c.rank == "9" and o.suit == c.suit)]
            for c in hand
        ]
        best = max(
            evaluate(reading, plain) for reading in product(*choices) if len(set(reading)) == 4
        )
        value = evaluate(hand, Rules(krikelkrakel, "jacks_and_nines"))
        assert value == best
        assert all(other in choices[hand.index(card)] for card, other in value.reading)
        assert len({other for _, other in value.reading}) == len(value.reading)


def test_the_ladder_and_its_tie_breaks():
    rising = [
        "E7 G7 H8 S9",
        "EK GK H8 S9",
        "EA G7 H8 S9",
        "E7 E8 GA HA",
        "EA E8 G7 H7",
        "EU EO G7 H7",
        "E7 E8 E9 GA",
    ]
    rising += [
        "EA EK EO G7",
        "EX GX HX SA",
        "EU GU HU S7",
        "E7 E8 E9 EX",
        "EA EK EO EU",
        "E7 G7 H7 S7",
        "EA GA HA SA",
    ]
    rising += ["E7 G8 H9 SX", "EU GO HK SA"]
    values = [evaluate(hand, Rules(krikelkrakel=True)) for hand in rising]
    assert sorted(set(values)) == values
    assert evaluate("EK EO GA H7") == evaluate("SU SX G7 H8")


def test_a_wenzel_cannot_copy_a_held_card():
    value = evaluate("HA H8 SU E7", Rules(wild="jacks"))
    assert str(value.name) == "A three flush worth 29"
    assert str(value.wenzels[0]) == "The Unter of bells stands for the King of hearts."


@pytest.mark.parametrize(
    ("hand", "cause"),
    [("EA EK EO", "4 cards, not 3"), ("EA EK EO E7 E8", "not 5"), ("EA EA EK EO", "twice")],
)
def test_bad_hands(hand, cause):
    with pytest.raises(ValueError, match=cause):
        evaluate(hand)


def test_chances_from_two_cards():
    # Six hearts and 24 others are left.
    counts = odds.frequencies(holding="HA HK")
    assert (counts["four_flush"], counts["three_flush"], counts["prial"]) == (15, 6 * 24, 6)


def test_the_exact_chance_equals_a_plain_count_and_the_simulation_agrees():
    hand = parse("EA EK G7 H8")
    own = evaluate(hand)
    rivals = [evaluate(rival) for rival in combinations([c for c in DECK if c not in hand], 4)]
    expected = sum((own > rival) + (own == rival) / 2 for rival in rivals) / len(rivals)
    assert odds.win_chance(hand) == odds.Chance(pytest.approx(expected))
    for cards in (hand, hand[:2]):
        simulated = odds.win_shares(odds.deal_strengths(100_000, 2, holding=cards, seed=1)).mean()
        assert simulated == pytest.approx(odds.win_chance(cards).value, abs=0.006)


def test_simulated_deals_are_fair_to_the_last_of_eight_seats():
    dealt = odds.deal_strengths(100_000, 8, seed=2)
    assert np.mean(dealt // 100 == 1, axis=1) == pytest.approx(25536 / 35960, abs=0.006)
    chance = odds.win_chance("EA GA HA SA", 7)
    assert chance.value == 1
    assert 0 < chance.error < 0.001
