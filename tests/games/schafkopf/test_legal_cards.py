"""Trumps, following and the called ace. Every case checks the whole set of legal cards."""

from itertools import combinations
from math import comb, prod

import pytest

from cardlib import IllegalMove
from cardlib.cards import DECK
from cardlib.games import schafkopf
from cardlib.games.schafkopf import Contract
from support import codes, fill, play

OBERS, UNTERS = "EO GO HO SO ", "EU GU HU SU "


@pytest.mark.parametrize(
    ("contract", "trumps", "bells"),
    [
        (Contract("rufer", "G"), OBERS + UNTERS + "HA HX HK H9 H8 H7", "SA SX SK S9 S8 S7"),
        (Contract("solo", "E"), OBERS + UNTERS + "EA EX EK E9 E8 E7", "SA SX SK S9 S8 S7"),
        (Contract("wenz"), UNTERS, "SA SX SK SO S9 S8 S7"),
        (Contract("geier"), OBERS, "SA SX SK SU S9 S8 S7"),
        (Contract("farbwenz", "G"), UNTERS + "GA GX GK GO G9 G8 G7", "SA SX SK SO S9 S8 S7"),
        (Contract("farbgeier", "H"), OBERS + "HA HX HK HU H9 H8 H7", "SA SX SK SU S9 S8 S7"),
    ],
)
def test_rankings(contract, trumps, bells):
    order = contract.ranking
    assert [str(card) for card in order.trumps] == trumps.split()
    assert str(order.sort(order.in_suit(DECK, "S"))) == bells


def rufer(partner, leader="", forehand=0):
    """Seat 1 holds the called ace of leaves; seat 2 has called it."""
    return schafkopf.position(fill(leader, partner, "G7", ""), "rufer", "G", 2, forehand)


@pytest.mark.parametrize(
    ("hand", "lead", "legal"),
    [
        ("GA GX G8 GO HA EA E7 SK", "GK", "GA"),
        ("GA GX G9 G8 HA EA E7 SK", "GK", "GA"),  # four leaves do not excuse following
        ("GA GX GO EO HA EA E7 EU", "SK", "GX GO EO HA EA E7 EU"),
        ("GA GX G9 G8 EA E7 SK S7", "HO", "GX G9 G8 EA E7 SK S7"),
        ("GA GX GO EO HA EA E7 SK", "EK", "EA E7"),
        ("GA GX GO EU HA EA E7 SK", "EO", "GO EU HA"),
    ],
)
def test_the_holder_following(hand, lead, legal):
    assert codes(rufer(hand, lead).play(lead).legal_moves()) == set(legal.split())


@pytest.mark.parametrize(
    ("hand", "barred"),
    [
        ("GA EO HA H7 EA E7 SK S7", ""),
        ("GA G8 HA H7 EA E7 SK S7", "G8"),
        ("GA GX G8 H7 EA E7 SK S7", "GX G8"),
        ("GA GX G8 GO GU E7 SK S7", "GX G8"),  # trumps are no leaves
        ("GA GX G9 G8 EA E7 SK S7", ""),
        ("GA GX GK G9 G8 E7 SK S7", ""),
    ],
)
def test_the_holder_leading(hand, barred):
    assert codes(rufer(hand, forehand=1).legal_moves()) == set(hand.split()) - set(barred.split())


RUNNER = [
    "HO SO H9 H8 EA EX EK E9",
    "GA GX G9 G8 EO S7 S8 S9",
    "G7 GO EU GU HU SU HA HX",
    "GK HK H7 E8 E7 SA SX SK",
]


def runner(forehand):
    return schafkopf.position(RUNNER, "rufer", "G", 2, forehand)


def test_the_ace_must_fall_on_a_trumped_trick():
    assert codes(play(runner(3), "GK H9").legal_moves()) == {"GA"}


def test_after_running_away_the_ace_is_an_ordinary_card():
    ran = play(runner(1), "G8 G7 GK H9")
    assert codes(ran.play("EA").legal_moves()) == {"GA", "GX", "G9", "EO", "S7", "S8", "S9"}
    on_lead = play(ran, "H8 EO HX H7")
    assert codes(on_lead.legal_moves()) == {"GA", "GX", "G9", "S7", "S8", "S9"}


def test_a_second_lead_of_the_suit_does_not_force_the_freed_ace():
    hands = [
        "GK G9 EO GO HO SO EU GU",
        "GA GX G8 G7 HU SU HA HX",
        "HK H9 H8 H7 EA EX EK E9",
        "E8 E7 SA SX SK S9 S8 S7",
    ]
    ran = play(schafkopf.position(hands, "rufer", "G", 0, 1), "G7 E9 S7 GK")
    assert codes(ran.play("G9").legal_moves()) == {"GA", "GX", "G8"}


def test_running_away_counts_the_cards_held_at_that_moment():
    state = play(runner(0), "EA G8 HA E7 HX H7 H8 EO")
    assert codes(state.legal_moves()) == {"GA", "S7", "S8", "S9"}


def test_the_ace_is_kept_to_the_eighth_trick_and_then_falls():
    hands = [
        "EO GO HO SO EU GU HU SU",
        "GA GX GK G9 G8 EA EX EK",
        "G7 HA HX HK H9 H8 H7 E9",
        "E8 E7 SA SX SK S9 S8 S7",
    ]
    state = schafkopf.position(hands, "rufer", "G", 2)
    for left in range(8, 0, -1):
        state = state.play(state.legal_moves()[0])
        assert codes(state.legal_moves()) == (
            codes(state.hands[1]) - {"GA"} if left > 1 else {"GA"}
        )
        for _ in range(3):
            state = state.play(state.legal_moves()[0])


@pytest.mark.parametrize(
    ("contract", "suit", "lead", "legal"),
    [
        ("wenz", None, "GK", "GO G7"),
        ("wenz", None, "SU", "EU"),
        ("wenz", None, "HO", "HA"),
        ("solo", "S", "HK", "HA"),
        ("solo", "S", "S7", "GO EU SK"),
        ("geier", None, "EK", "EU EA E7 E8"),
        ("farbwenz", "G", "GK", "GO G7 EU"),
        ("farbgeier", "E", "SO", "GO EU EA E7 E8"),
    ],
)
def test_following_in_lone_contracts(contract, suit, lead, legal):
    state = schafkopf.position(fill(lead, "GO G7 EU HA SK EA E7 E8", "", ""), contract, suit)
    assert codes(state.play(lead).legal_moves()) == set(legal.split())


def test_a_refusal_gives_the_rule_and_the_cards_that_prove_it():
    state = rufer("GA GX GO EO HA EA E7 SK", "EK").play("EK")
    with pytest.raises(IllegalMove, match="Ober of acorns is a trump") as refusal:
        state.play("EO")
    assert codes(refusal.value.reason.cards) == {"EK", "EA", "E7"}
    with pytest.raises(IllegalMove, match="not in your hand"):
        state.play("S7")


def test_bad_notation_is_not_an_illegal_move():
    with pytest.raises(ValueError, match="not a card") as error:
        runner(0).play("banana")
    assert not isinstance(error.value, IllegalMove)


def test_the_share_of_hands_without_a_callable_ace():
    """A suit is uncallable if the hand has its ace or none of its five other plain cards."""
    total = 0
    plain = [[c for c in DECK if c.suit == suit and c.rank not in "OU"] for suit in "EGS"]
    blocked = [
        [
            sum(not schafkopf.callable_aces(held) for held in combinations(cards, n))
            for n in range(7)
        ]
        for cards in plain
    ]
    for lengths in [
        (a, b, c) for a in range(7) for b in range(7) for c in range(7) if a + b + c <= 8
    ]:
        total += prod(ways[n] for ways, n in zip(blocked, lengths, strict=True)) * comb(
            14, 8 - sum(lengths)
        )
    assert round(100 * total / comb(32, 8), 2) == 6.43


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (RUNNER[:3], {}, "four hands, not 3"),
        ([RUNNER[0][3:], *RUNNER[1:]], {}, "seat 0 has 7 cards"),
        (["GA" + RUNNER[0][2:], *RUNNER[1:]], {}, r"\(GA\) appears twice"),
        (RUNNER, {"declarer": 1}, "West cannot call the ace of leaves: West holds it"),
        (RUNNER, {"declarer": 0}, "no leaves"),
        (RUNNER, {"suit": "E"}, "Unter of acorns is a trump"),
        (RUNNER, {"suit": "H"}, "it is a trump"),
        (RUNNER, {"suit": None}, "needs a suit"),
        (RUNNER, {"suit": "X"}, "not a suit"),
        (RUNNER, {"contract": "wenz"}, "no suit to name"),
        (RUNNER, {"contract": "grand"}, "“grand” is not known"),
        (RUNNER, {"tout": True}, "played alone"),
        (RUNNER, {"declarer": 4}, "declarer must be a whole number from 0 to 3"),
    ],
)
def test_an_impossible_position_names_its_cause(hands, options, cause):
    with pytest.raises(ValueError, match=cause):
        schafkopf.position(hands, **{"contract": "rufer", "suit": "G", "declarer": 2, **options})
