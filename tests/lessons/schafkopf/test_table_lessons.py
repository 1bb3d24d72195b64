"""The questions and beliefs about table rules. Expected values are worked out from the rules."""

import random
from itertools import islice

import pytest

from cardlib.lessons import SchafkopfLesson
from cardlib.message import BadInput
from cardlib.publish.navigation import find_lesson
from cardlib.teaching.tutor.course import NOTEBOOKS
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.syllabus import syllabus_of
from support import Driver, activities, wrong_answers

S = SchafkopfLesson("test")
DEFENDER, DECLARER = "EO GO HU HX H9 H7 EA S8", "HO G7 EK EU SO GU HA SK"
PARTNER, OTHER = "GA GX SU E9 E8 SA S9 S7", "HK H8 GK G9 G8 EX E7 SX"
CALLER = "EU GU SU EA EX E9 SA G7"  # may call the ace of leaves
RUFER_TRUMPS = "EO HO EU HA H9 H8"  # no runners
SWEEP = (
    "EO GO HO SO EU GU HU SU",
    "HA HX HK H9 H8 H7 E8 E7",
    "EA EX EK E9 GA GX GK G9",
    "G8 G7 SA SX SK S9 S8 S7",
)
LOPSIDED = (
    "EO GO HO SO H7 E7 G7 S7",
    "HA HX HK H9 EU GU HU SU",
    "EA EX EK GA GX E9 E8 H8",
    "SA SX SK GK G9 G8 S9 S8",
)
LOPSIDED_PLAY = "EO HA H8 SA GO HX EA SX HO HK EX SK SO H9 GA GK "
LOPSIDED_PLAY += "H7 EU GX G9 GU EK G8 E7 HU E9 S9 G7 SU E8 S8 S7"


def swept(**options):
    cards = zip(*map(str.split, SWEEP), strict=True)
    return S.ramsch(SWEEP, [card for trick in cards for card in trick], **options)


def lopsided(**options):
    """South has 25 + 34 + 21 + 18 = 98 and West 22. North and East take no trick."""
    return S.ramsch(LOPSIDED, LOPSIDED_PLAY, **options)


def defending(moves, forehand):
    return S.may_double([DEFENDER, DECLARER, PARTNER, OTHER], "rufer G", moves, 1, forehand)


def as_partner(moves, forehand):
    return S.may_double([PARTNER, OTHER, DEFENDER, DECLARER], "rufer G", moves, 3, forehand)


@pytest.mark.parametrize(
    ("cell", "answer"),
    [
        (lambda: defending("GK", 3), "kontra"),
        (lambda: defending("kontra, GK", 3), ""),
        (lambda: defending("EU, SU, H8, H7, GU, S7, HK", 1), ""),
        (lambda: as_partner("HO", 3), ""),
        (lambda: as_partner("SU, H8, kontra, GO, GU, EA, EK", 0), "re"),
        (lambda: as_partner("SU, H8, kontra, GO, re, GU, EA, EK", 0), ""),
        (lambda: S.may_double(SWEEP, "ramsch"), ""),
        (lambda: S.may_say(CALLER), "pass play"),
        (lambda: S.may_say(CALLER, "play, pass, pass, pass"), "rufer solo wenz"),
        (lambda: S.may_say(CALLER, "play, play, pass, pass", 3), "solo wenz"),
        (lambda: S.may_say(CALLER, "play, play, pass, pass, wenz"), "hold yield"),
        (lambda: S.may_say(CALLER, "play, play, pass, pass, wenz, hold", 3), "solo yield"),
        (lambda: S.may_say(CALLER, "play, play, pass, pass, wenz, hold, yield"), "solo wenz"),
        (lambda: S.may_say(CALLER, "rufer", 3, "hochzeit"), "pass solo wenz"),
        (lambda: S.may_say(CALLER, "hochzeit", 3, "hochzeit, bettel"), "bettel pass solo wenz"),
        (
            lambda: S.may_say("SU EA EX E7 GA GK S9 S7", "rufer", 3, "hochzeit"),
            "hochzeit pass solo wenz",
        ),
        (lambda: S.duel_winner("rufer, rufer, pass, pass", 2), "2"),
        (lambda: S.duel_winner("rufer, pass, wenz, pass"), "2"),
        (lambda: S.duel_winner("rufer, wenz, wenz, pass"), "1"),
        (lambda: S.duel_winner("wenz, solo, pass, solo", 3), "0"),
        (lambda: S.give_back("G7 EO HK SU S8 HO H9 EA GU"), "EA G7 S8"),
        (lambda: S.settle_up("rufer G", 72, 5, RUFER_TRUMPS, "kontra"), "20"),
        (lambda: S.settle_up("rufer G", 60, 4, RUFER_TRUMPS, "kontra"), "-20"),
        (lambda: S.settle_up("hochzeit", 91, 6, RUFER_TRUMPS, "legen, kontra, re"), "160"),
        (lambda: S.settle_up("wenz", 60, 4, "EU HU", "legen, legen"), "-600"),
        (lambda: S.settle_up("wenz", 60, 4, "EU HU", "kontra", defending=True), "100"),
        (lambda: S.settle_up("rufer G", 72, 5, RUFER_TRUMPS, "kontra", stock=40), "40"),
        (lambda: S.settle_up("rufer G", 50, 3, RUFER_TRUMPS, stock=80), "-50"),
        (lambda: S.settle_up("rufer G", 50, 3, RUFER_TRUMPS, stock=80, defending=True), "10"),
        (lambda: S.settle_up("wenz", 70, 5, "EU HU", stock=40), "150"),
        (swept, "1 2 3"),
        (lambda: swept(score=True), "30"),
        (lopsided, "0"),
        (lambda: lopsided(score=True), "-120"),
        (lambda: S.sort("GX GO G9 GA GU GK", "bettel"), "GA GK GO GU GX G9"),
        (lambda: S.winner("S9 SK EO S7", "bettel"), "SK"),
        (lambda: S.legal_cards("GO G7 EU H8", "G9", "bettel"), "G7 GO"),
        (lambda: S.mark_trumps("GO EU HA", "bettel"), ""),
        (lambda: S.mark_trumps("GO EU HA G7", "hochzeit"), "EU GO HA"),
        (lambda: S.winner("EA EX H7 EK", "ramsch"), "H7"),
        (lambda: S.nickname("die Alte"), "EA"),
        (lambda: S.nickname("der Alte"), "EO"),
        (lambda: S.nickname("die Blaue"), "GA"),
        (lambda: S.nickname("die Kugel"), "SA"),
        (lambda: S.whose_job("cuts", 0), "3"),
        (lambda: S.whose_job("speaks_first", 3), "0"),
        (lambda: S.whose_job("deals_next", 1), "2"),
        (lambda: S.whose_job("leads_next", 1), "3"),
    ],
)
def test_the_answer(cell, answer):
    assert cell().source.activity.question.solutions() == (tuple(answer.split()),)


@pytest.mark.parametrize(
    ("cell", "answer", "belief"),
    [
        (lambda: S.settle_up("rufer G", 60, 4, RUFER_TRUMPS, "kontra"), "20", "kontra_moves_61"),
        (lambda: as_partner("HO", 3), "kontra", "partner_says_kontra"),
        (lopsided, "1 2 3", "most_points_win_ramsch"),
        (lambda: lopsided(score=True), "120", "most_points_win_ramsch"),
        (lambda: S.winner("S9 SK EO S7", "bettel"), "EO", "bettel_keeps_obers"),
        (lambda: S.legal_cards("GO G7 EU H8", "G9", "bettel"), "G7", "bettel_keeps_obers"),
        (lambda: S.winner("EX EK SA E8", "bettel"), "EX", "bettel_keeps_ten"),
        (
            lambda: S.may_say(CALLER, "play, play, pass, pass", 3),
            "rufer solo wenz",
            "second_may_rufer",
        ),
        (lambda: S.duel_winner("wenz, pass, wenz, pass"), "2", "later_wins_duel"),
        (
            lambda: S.may_say(CALLER, "play, play, pass, pass, wenz, hold", 3),
            "solo wenz yield",
            "later_wins_duel",
        ),
    ],
)
def test_a_wrong_answer_is_traced_to_its_belief(cell, answer, belief):
    board = Driver(cell().source.activity).answer(tuple(answer.split()))
    assert [said.key for said in board.activity.feedback] == [f"cure.{belief}"]


def test_the_ten_in_a_bettel_says_nothing_about_the_order_of_trumps():
    question = S.winner("EX EK SA E8", "bettel").source.activity.question
    blamed = {b.name for b in syllabus_of("schafkopf").beliefs if b.mistakes(question)}
    assert not blamed & {"unters_over_obers", "trump_ace_highest", "ober_for_unter"}


@pytest.mark.parametrize("contract", ["bettel", "ramsch", "hochzeit"])
def test_the_card_cells_have_relatives_under_the_table_contracts(contract):
    cells = (
        S.winner("EX EK SA E8", contract),
        S.sort("GX G9 GA GK", contract),
        S.mark_trumps("GO EU HA G7 S8", contract),
        S.legal_cards("GO G7 EU H8 S7", "G9", contract),
    )
    for cell in cells:
        exercise = cell.source.activity
        for question in islice(exercise.question.relatives(random.Random(1)), 5):
            fresh = Exercise(question, syllabus=exercise.syllabus)
            for answer in wrong_answers(fresh):
                assert Driver(fresh, "de").answer(answer).activity.feedback


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (lambda: S.may_say(CALLER, "play"), "cannot be asked"),
        (lambda: S.may_say(CALLER, "solo", 3), "only whether"),
        (lambda: defending("", 3), "cannot be asked"),
        (lambda: S.duel_winner("pass, pass, pass, pass"), "no right answer"),
        (lambda: S.duel_winner("pass, geier, pass, pass"), "four of pass"),
        (lambda: S.settle_up("wenz", 70, 5, "EU HU", "re"), "kontra with its re"),
        (lambda: S.settle_up("bettel", 0, 0, ""), "not settled by card points"),
        (lambda: S.nickname("die Grüne"), "die Blaue"),
        (lambda: S.whose_job("shuffles", 0), "cuts"),
    ],
)
def test_an_author_is_told_what_is_wrong(cell, words):
    with pytest.raises(BadInput, match=words):
        cell()


def test_the_two_lessons_have_thirty_exercises_and_can_be_found():
    both = [*activities("09a-table-rules"), *activities("09b-first-evening")]
    assert sum(isinstance(each, Exercise) for each in both) >= 30
    assert find_lesson(NOTEBOOKS, "de", "9a") == "de/09a-table-rules.ipynb"
    assert find_lesson(NOTEBOOKS, "en", "9") == "en/09-play-schafkopf.ipynb"
    assert "Kontra, Ramsch, Hochzeit and Bettel" in Driver(S.course_map()).text


@pytest.mark.parametrize(("language", "meaning"), [("en", "I pass."), ("de", "Ich passe.")])
def test_the_pocket_card_prints_both_sides(language, meaning):
    board = Driver(SchafkopfLesson(language=language).pocket_card()).click("slips")
    (page,) = (reply["print"] for reply in board.sent if "print" in reply)
    assert "Lang oder kurz?" in page
    assert meaning in page
    assert page.count("cl-chip ") + page.count('cl-chip"') >= 14  # the trumps
