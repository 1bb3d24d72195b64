"""A hand from a real table, typed as its tricks."""

import pytest

from cardlib import BadInput
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.lessons import SchafkopfLesson
from cardlib.lessons.schafkopf.typed_deal import typed_deal
from cardlib.text import Voice
from support import Driver

# South leads. North holds the called ace, and any other seat could have called it.
RUFER = """EO H7 HK H8
GO HO GU SU
H9 G8 SO HU
E9 EK EA G9
EU S9 SX HX
S8 SK S7 E7
GK GA GX G7
E8 EX HA SA"""
# The seat after the leader holds eight trumps.
SOLO = """E7 HA E8 E9
EO H7 H8 H9
GO HK HX SU
HO G7 G8 G9
SO GX GK GA
EU S7 S8 S9
GU SX SK SA
HU EX EK EA"""
REVOKE = (
    "GX H7 G8 GA / EA GK E8 EK / S7 S8 SA S9 / HO H9 GO HX / "
    "EX E7 E9 HA / SU EO HK SO / EU SX G7 HU / H8 SK G9 GU"
)


def typed(tricks, contract="rufer G", declarer=None, forehand=None):
    return typed_deal(contract_from_text(contract), declarer, forehand, tricks)


def refusal(*given, language="en", **named):
    with pytest.raises(BadInput) as error:
        typed(*given, **named)
    return Voice(language, you=0)(error.value.reason)


@pytest.mark.parametrize("label", ["{}. ", "{}) ", "{} ", "Stich {}: ", "{}. Stich ", "Sepp: "])
@pytest.mark.parametrize("joint", ["\n", "\r\n\r\n", " / "])
def test_tricks_may_have_numbers_or_names(label, joint):
    text = joint.join(label.format(n) + line for n, line in enumerate(RUFER.split("\n"), 1))
    assert typed(text, declarer=0, forehand=0) == typed(RUFER, declarer=0, forehand=0)


@pytest.mark.parametrize("joint", [" ", "\n", ", ", "; "])
def test_the_cards_need_not_be_parted_into_tricks(joint):
    text = joint.join(RUFER.split())
    assert typed(text, declarer=0, forehand=0) == typed(RUFER, declarer=0, forehand=0)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "G8 SO",
            "SO",
            "Line 3 (“H9 SO HU”) has 3 cards, but a trick has four."
            " The eight of leaves is missing.",
        ),
        (
            "G8 SO",
            "H8 SO",
            "The eight of hearts is in line 1 (“EO H7 HK H8”) and again in line 3"
            " (“H9 H8 SO HU”). The eight of leaves is missing.",
        ),
        ("G8 SO", "G8 G8 SO", "The eight of leaves is in line 3 (“H9 G8 G8 SO HU”) twice."),
        ("G8", "G6", "Line 3 (“H9 G6 SO HU”) cannot be read. There is no 6"),
        ("G8", "KS", "Line 3 (“H9 KS SO HU”) cannot be read. “KS” is ambiguous"),
        ("\nE8 EX HA SA", "", "These are 28. The eight of acorns, the ten of acorns, the ace"),
        (
            "GO HO",
            "Nord: GO HO",
            "names North, but by the cards before it, it is the turn of South",
        ),
    ],
)
def test_a_slip_names_its_line_and_its_card(old, new, said):
    assert said in refusal(RUFER.replace(old, new), declarer=0, forehand=0)


def test_a_revoke_names_the_trick_and_the_seat():
    assert refusal(REVOKE).startswith(
        "In trick 2, line 1 (“EA GK E8 EK”), North cannot have played the King of leaves."
        " North must follow suit: the lead is the ace of acorns, and North holds the seven of"
    )
    assert "kann Nord nicht den Gras-König gespielt haben" in refusal(REVOKE, language="de")


@pytest.mark.parametrize(
    ("tricks", "declarer", "forehand", "seats"),
    [
        (SOLO, None, None, (1, 0)),
        (SOLO, 0, None, (0, 3)),
        (SOLO, None, 2, (3, 2)),
        (SOLO, 2, 0, (2, 0)),
        ("Ost: " + SOLO, None, None, (0, 3)),
        (SOLO.replace("EO", "2. North: EO"), None, None, (2, 1)),
    ],
)
def test_the_cards_settle_the_seats(tricks, declarer, forehand, seats):
    start = typed(tricks, "Herz-Solo", declarer, forehand)[0]
    assert (start.declarer, start.to_act) == seats


def test_only_one_seat_can_have_called_the_ace():
    tricks = (
        "GA G7 E7 E8 / G8 G9 E9 EX / GK EK EA GX / S7 S8 S9 SX / "
        "SK SA H7 H8 / H9 HK HX HA / SU HU GU EU / SO HO GO EO"
    )
    assert typed(tricks)[0].declarer == 1


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "If South led first, it was South, West or East. Choose the declarer."),
        ({"declarer": 0}, "If South declared, it was South, West or East. Choose the first lead."),
        (
            {"declarer": 2, "forehand": 0},
            "North cannot call the ace of leaves: North holds it."
            " If South led first, the declarer was South, West or East.",
        ),
        ({"contract": "Sauspiel"}, "Which ace was called"),
    ],
)
def test_what_the_cards_leave_open_is_asked_with_the_choices(given, said):
    assert said in refusal(RUFER, **given)


def test_a_seat_before_the_first_trick_must_agree_with_the_form():
    said = refusal("West: " + SOLO, "solo H", forehand=0)
    assert "has West leading, but the first lead is set to South" in said


@pytest.mark.parametrize(
    ("by_tariff", "scores"), [(False, (0, 1, 0, 0)), (True, (-140, 420) + (-140,) * 2)]
)
def test_the_form_works_out_the_seats_and_scores_by_tariff(by_tariff, scores):
    board = Driver(SchafkopfLesson().own_deal())
    board.set_up("take_deal", contract="Herzsolo", tricks=SOLO, tariff=by_tariff)
    assert board.activity.shown.state.result().scores == scores
    assert "review" in board.actions
