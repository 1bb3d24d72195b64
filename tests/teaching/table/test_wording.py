"""What the table says is true, and says enough."""

from itertools import combinations

import pytest

from cardlib import records
from cardlib.cards import DECK
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.grobhaeusern import Rules
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.lessons.grobhaeusern.stage import STAGE as GROBHAEUSERN
from cardlib.lessons.quodlibet.stage import STAGE as QUODLIBET
from cardlib.lessons.schafkopf.stage import STAGE as SCHAFKOPF
from cardlib.teaching.table.play import Play, start_match
from support import Driver, playout

G, Q = GrobhaeusernLesson(), QuodlibetLesson()


def test_a_match_that_ends_in_abeyance_shares_the_pot_out():
    game = start_match(GROBHAEUSERN, grobhaeusern.Match(2, deals=1, held=5), 1)
    for move in ("stake", "call", "decline", "decline", "decline"):
        game = game.moved(move)
    text = Driver(game).text
    assert "the pot of 7 is shared equally" in text
    assert "held over." not in text
    # Each staked 1; eldest gets 4 of the 7 and the dealer 3.
    assert "Dealer (+2)" in text
    assert "Eldest (+3)" in text
    assert "Total +3 +2" in text


@pytest.mark.parametrize(
    ("hand", "rules", "changed"),
    [
        ("EU GU EA EK", Rules(wild="jacks"), {"GU": "EO"}),
        ("EU EA EK EX", Rules(wild="jacks"), {}),
        ("GU EU HX S9", Rules(True, "jacks"), {"GU": "GO"}),
    ],
)
def test_a_wenzel_stands_for_itself_where_it_can(hand, rules, changed):
    said = grobhaeusern.evaluate(hand, rules).wenzels
    assert len(said) == len(changed)
    if not rules.krikelkrakel:
        assert {str(m.arguments["card"]): str(m.arguments["other"]) for m in said} == changed


def test_no_wenzel_stands_for_a_card_that_is_in_the_hand_and_could_be_itself():
    rules = Rules(True, "jacks")
    for hand in combinations([card for card in DECK if card.rank in "UA9X" or card.suit == "E"], 4):
        reading = grobhaeusern.evaluate(hand, rules).reading
        assert not {meant for card, meant in reading if meant is not card} & set(hand), hand


def test_a_chance_of_three_times_the_price_is_a_call():
    board = Driver(G.call_or_fold("E7 G8 H9 SX", 100, 1))
    assert board.activity.question.solutions() == (("call",),)


def test_a_pot_that_is_more_than_the_stakes_shows_the_rest():
    assert "Of that, held over 4" in Driver(G.call_or_fold("SK S8 E7 G9", 9, 1, staked=2)).text


def test_the_hint_on_two_pairs_says_which_counts():
    board = Driver(G.hand_points("EA E7 GK GO")).click("hint").click("hint")
    assert "of two such suits, the one with more points" in board.text


def test_snack_says_a_pass_and_names_piles_only_where_some_were_left():
    passes, with_piles = 0, set()
    for seed in range(30):
        states = playout(quodlibet.deal(seed, contract="snack"), seed)
        for number, move in enumerate(states[-1].history[1:]):
            if str(move) == "pass":
                said = Play(QUODLIBET, states[number]).moved(move).feedback
                assert "cannot play, and passes" in str(said[-1])
                passes += 1
        last = str(states[-1].result().items[-1].reason)
        drew_the_last_pile = str(states[-1].history[-1]) == "draw" and len(states[-2].piles) == 1
        left = bool(states[-2].piles) and not drew_the_last_pile
        assert ("undrawn piles" in last) == left
        with_piles.add(left)
    assert passes
    assert False in with_piles


def test_quodlibet_says_who_deals_and_why():
    match = quodlibet.Match(dealer=0)
    told = []
    for seed in range(4):
        match = match.after(playout(match.deal(seed), seed)[-1])
        told.append(Driver(start_match(QUODLIBET, match, 1)))
    assert "The deal moves left, to West." in told[0].text
    assert "(dealer: you)" in told[0].text
    highest = ("you", "West", "North", "East")[match.totals.index(max(match.totals))]
    assert f"The highest score opens round 2, so {highest} deal" in told[3].text
    assert "Deal 5 of 12" in told[3].text
    assert "East Dealer" in Driver(Q.play_deal("plus")).text


def test_every_match_says_which_deal_it_is():
    assert Driver(G.play(seed=1)).text.startswith("Deal 1 of 8")
    assert Driver(SchafkopfLesson().play(seed=1)).text.startswith("Deal 1 ")


def test_an_opened_record_has_reasons_where_a_bot_would_do_the_same():
    hands = [
        "EO GO HO SO EU GU HU SU",
        *(" ".join(s + r for s in "EGHS" for r in ranks) for ranks in ("AX", "K9", "87")),
    ]
    end = playout(schafkopf.position(hands, "solo", "H").play("EO"), 1)[-1]
    viewer = Driver(G.open_record()).upload("open_record", records.dumps(end).encode())
    assert "Bots' reasons" not in viewer.text
    assert "A steady bot would do the same." in viewer.click("reasons").click("next").text


@pytest.mark.parametrize(
    ("cell", "answer", "said"),
    [
        (lambda q: q.price_deal("minus", [8, 0, 0, 0]), "80", "die du gemacht hast: 8."),
        (lambda q: q.price_deal("bad_neighbor", [4, 3, 0, 1]), "7", "die Ost gemacht hat: 1."),
        (lambda q: q.snack_stages([6, 1]), "7", "Du hast 6 Karten"),
        (lambda q: q.snack_stages([6, 1]), "7", "Du hast 1 Karte "),
        (
            lambda q: q.legal_cards("GA E7", "GX", "open_trousers"),
            "GA",
            "Auf die Pik-Zehn musst du nicht zugeben",
        ),
    ],
)
def test_german_reads_well_with_its_arguments(cell, answer, said):
    assert said in Driver(cell(QuodlibetLesson(language="de"))).answer((answer,)).text


def test_an_evening_that_ends_on_four_passes_says_who_gets_the_stock():
    rules = schafkopf.Rules(tariff=schafkopf.Tariff(), all_pass="stock")
    game = start_match(SCHAFKOPF, schafkopf.Match(rules, deals=1), 1)
    for _ in range(4):
        game = game.moved("pass")
    assert "It now holds 40. At the end everyone gets a quarter of it." in Driver(game).text
