"""Färbeln and five-card play."""

import json
import random
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

from cardlib import bots, records
from cardlib.cards import DECK, parse
from cardlib.games.grobhaeusern import Match, Rules, deal, evaluate, odds, position
from cardlib.lessons import GrobhaeusernLesson
from cardlib.records import position_code
from support import Driver, activities, play, playout

FAERBELN, FIVE, BOTH = Rules(faerbeln=True), Rules(cards=5), Rules(faerbeln=True, cards=5)
WILD_FIVE = Rules(True, "jacks_and_nines", cards=5)
VARIANTS = pytest.mark.parametrize(
    "rules", [FAERBELN, FIVE, BOTH, WILD_FIVE], ids=["faerbeln", "five", "both", "wild"]
)
G = GrobhaeusernLesson()


@pytest.mark.parametrize(
    ("hand", "rules", "kind", "points"),
    [
        ("EK GK H9 S7", FAERBELN, "points", 20),
        ("EA GA HK HX", FAERBELN, "points", 22),
        ("E8 G8 EA S7", FAERBELN, "points", 19),
        ("E7 G7 HA SK", FAERBELN, "points", 14),
        ("EK GO HU SX", FAERBELN, "points", 10),  # equal points are not one rank
        ("EA G9 H8 S7", FAERBELN, "points", 11),
        ("E7 E8 E9 GA", FAERBELN, "three_flush", 24),
        ("HA HK HO HX", FAERBELN, "four_flush", 41),
        ("GA GK G9 G8 G7", FIVE, "four_flush", 38),
        ("E7 E8 GA HA SK", FIVE, "pair", 15),
        ("E7 E8 GA HA SK", BOTH, "points", 22),
        ("HA H8 H7 SU E7", Rules(wild="jacks", cards=5), "four_flush", 36),
    ],
)
def test_what_a_hand_counts(hand, rules, kind, points):
    value = evaluate(hand, rules)
    assert (value.kind, value.measure) == (kind, points)


def test_the_ladder_of_faerbeln():
    rising = ["EA EK G7 H8", "EA GA H7 S8", "E7 E8 E9 GA", "E7 G7 H7 SA", "E7 E8 E9 EX"]
    values = [evaluate(hand, FAERBELN) for hand in (*rising, "E7 G7 H7 S7")]
    assert all(low < high for low, high in combinations(values, 2))
    assert evaluate("EK GK H9 S7", FAERBELN) == evaluate("HO HX E7 G8", FAERBELN)


def test_the_fifth_card_spoils_no_run_and_breaks_no_tie():
    assert evaluate("E7 G8 H9 SX EA", Rules(True, cards=5)).kind == "krikelkrakel"
    assert evaluate("EA EK EO EX E9", FIVE) == evaluate("GA GK GO GX H7", FIVE)


def test_no_wenzel_stands_for_the_card_that_is_left_out():
    rng, pool = random.Random(1), [card for card in DECK if card.rank in "AKU9"]
    for _ in range(500):
        hand = rng.sample(pool, 5)
        reading = dict(evaluate(hand, WILD_FIVE).reading)
        assert len({reading.get(card, card) for card in hand}) == 5, hand


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (lambda: deal(1, 7, FIVE), "two to six"),
        (lambda: Match(8, FIVE), "two to six"),
        (lambda: odds.win_chance("EA EK", 6, FIVE), "opponents"),
        (lambda: odds.win_chance("EA EK G7 H8", 1, FIVE), "two or five"),
        (lambda: Rules(wild="jacks", faerbeln=True), "without wenzels"),
        (lambda: Rules(krikelkrakel=True, faerbeln=True), "without Krikelkrakel"),
        (lambda: Rules(cards=6), "cards"),
        (lambda: evaluate("EA EK G7 H8", FIVE), "5"),
        (lambda: position(["EA EK G7 H8", "SA SK G8 H9"], rules=FIVE), "5"),
    ],
)
def test_a_refusal_names_the_rule(attempt, said):
    with pytest.raises(ValueError, match=said):
        attempt()


def test_the_second_phase_deals_three_cards():
    start = deal(1, 6, FIVE)
    assert [len(hand) for hand in start.hands] == [2] * 6
    state = play(start, "stake, call, fold, call, call, call, decline")
    assert [len(hand) for hand in state.hands] == [5, 5, 0, 5, 5, 5]
    assert len(state.undealt) == 7


def test_two_kings_win_only_in_faerbeln():
    hands, moves = ["H9 H8 E7 SA", "EK GK HX S7"], "stake, call, decline, raise 1, call, decline"
    assert play(position(hands), moves).result().scores == (2, -2)
    assert play(position(hands, rules=FAERBELN), moves).result().scores == (-2, 2)


def test_every_hand_of_faerbeln():
    values = [evaluate(hand, FAERBELN) for hand in combinations(DECK, 4)]
    assert [value.strength for value in values] == odds.strengths(FAERBELN).tolist()
    expected = {"quartet": 8, "four_flush": 280, "prial": 896, "three_flush": 5376}
    expected["points"] = 25_536 + 3_864
    assert Counter(value.kind for value in values) == odds.frequencies(FAERBELN) == expected


def test_the_kinds_of_five_cards():
    high = {
        "quartet": 8 * 28,
        "four_flush": 4 * (comb(8, 4) * 24 + comb(8, 5)),
        "prial": 8 * 4 * comb(28, 2),
        "three_flush": 4 * comb(8, 3) * comb(24, 2) - 8 * 4 * 3 * comb(7, 2),  # less the prials
    }
    rest = comb(32, 5) - sum(high.values())
    assert odds.frequencies(FIVE) == high | {"pair": rest, "nothing": 0}
    assert odds.frequencies(BOTH) == high | {"points": rest}


@VARIANTS
def test_the_odds_agree_with_evaluate(rules):
    held = parse("EU G9 GA")
    rest = combinations([card for card in DECK if card not in held], rules.cards - 3)
    kinds = Counter(evaluate((*held, *more), rules).kind for more in rest)
    assert Counter(odds.frequencies(rules, held)) == kinds
    assert odds.chances(rules, held)["prial"] == kinds["prial"] / kinds.total()
    hands, strengths = odds.all_hands(rules.cards), odds.strengths(rules)
    for row in range(0, len(hands), 211):
        assert evaluate([DECK[at] for at in hands[row]], rules).strength == strengths[row]


@pytest.mark.parametrize(
    ("hand", "rules"), [("EK GK", FAERBELN), ("EU G9", WILD_FIVE), ("EK GK H9 H7 S8", BOTH)]
)
def test_the_chance_to_win_pair_by_pair(hand, rules):
    masks, strengths = (1 << odds.all_hands(rules.cards).astype(int)).sum(1), odds.strengths(rules)
    held = sum(1 << DECK.index(card) for card in parse(hand))
    own, apart = masks & held == held, masks & held == 0
    rivals, theirs = masks[apart].astype(np.uint32), strengths[apart]
    won = pairs = 0
    for mask, ours in zip(masks[own].tolist(), strengths[own], strict=True):
        possible = rivals & mask == 0
        won += np.count_nonzero(possible & (theirs < ours))
        won += np.count_nonzero(possible & (theirs == ours)) / 2
        pairs += np.count_nonzero(possible)
    assert odds.win_chance(hand, 1, rules) == odds.Chance(won / pairs)
    simulated = odds.win_shares(odds.deal_strengths(50_000, 2, rules, hand, seed=1)).mean()
    assert simulated == pytest.approx(won / pairs, abs=0.01)


@pytest.mark.parametrize(
    ("hands", "rules", "answer"),
    [
        (["E7 G8 H9 SX", "EA GA HK S8"], Rules(), "fold"),
        (["E7 G8 H9 SX", "EA GA HK S8"], FAERBELN, "call"),
        (["E7 G8 H9 SX SO", "EA GK HO S8 S7"], FIVE, "fold"),
        (["E7 G8 H9 SX SO", "EA GK HO EK EO"], FIVE, "call"),
    ],
)
def test_a_bot_values_its_hand_by_the_rules(hands, rules, answer):
    state = play(position(hands, rules=rules), "stake, call, decline, raise 4")
    assert str(bots.choose(state.view(1), level="steady", seed=1).move) == answer


@VARIANTS
def test_records_and_codes_carry_the_rules(rules):
    for seed in range(4):
        for state in playout(deal(seed, 3 + seed, rules), seed)[::3]:
            text, code = records.dumps(state), position_code.encode(state)
            assert (json.loads(text)["version"], code[0]) == (2, "2")
            assert records.loads(text) == state
            decoded = position_code.decode(code)[0][-1]
            assert (decoded.rules, decoded.hands) == (rules, state.hands)


def test_a_usual_rule_is_not_written():
    assert "cards" not in json.loads(records.dumps(deal(1, rules=FAERBELN)))["rules"]
    assert "faerbeln" not in json.loads(records.dumps(deal(1, rules=FIVE)))["rules"]


def test_the_answers_of_the_lesson():
    exercises = [each for each in activities("13-scherwenzel") if hasattr(each, "question")]
    answers = [exercise.question.solutions() for exercise in exercises[-8:]]
    assert answers == [((a,),) for a in ("20", "19", "1", "1", "prial", "38", "0", "20")]


@VARIANTS
def test_questions_and_their_relatives_follow_the_rules(rules):
    hand = parse("EK GK H8 H7 SA")[: rules.cards]
    rival = parse("E7 G8 SX HO E8")[: rules.cards]
    for cell in (
        G.name_hand(hand, rules),
        G.hand_points(hand, rules),
        G.showdown(hand, rival, rules=rules),
        G.beat(rival, "EA GA HA SK S7 GO", rules),
        G.guess_kind(rules.kinds[0], rules=rules),
        G.guess_win(hand, 2, rules),
        G.call_or_fold(hand, 6, 2, rules=rules),
    ):
        question = cell.source.activity.question
        other = question.another(random.Random(1))
        assert other != question
        assert len(getattr(other, "hand", hand)) == rules.cards
        assert all(map(str, other.why_right(other.solutions()[0])))
        said = f"{other.rule()} {Driver(cell).text}"
        assert not (rules.faerbeln and "pair" in said)
        assert not (rules.cards == 5 and ("four random" in said or "Mark four" in said))


def test_the_builder_fits_the_hand_to_the_variant():
    board = Driver(G.builder("EK GK H9 H7 S8", [FIVE, FAERBELN]))
    assert "a pair worth 16" in board.text
    board.click("opponents:5")
    board.click("variant:1")
    assert "a hand of 20 points. Its kind is number 5 of 5" in board.text
    assert "Against 7 random hands" in board.text


def test_the_simulation_finds_the_points_of_faerbeln():
    board = Driver(G.simulate_kind("points", FAERBELN))
    assert "it is 81.8%" in board.text


def test_the_table_offers_both_and_explains_a_refusal():
    board = Driver(G.play(seed=1)).set_up(faerbeln=True, cards=5)
    assert board.activity.state.rules == BOTH
    for wrong, said in (({"players": 7}, "two to six"), ({"wild": "jacks"}, "without wenzels")):
        assert said in board.set_up(**wrong).text
        assert board.activity.state.rules == BOTH
