"""Wrong beliefs: what they answer, what the learner is told, and when one is named."""

import random
from dataclasses import replace

import pytest

from cardlib.cards import parse
from cardlib.games.schafkopf import Contract
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.lessons.schafkopf.play_questions import LegalCards
from cardlib.text import Voice
from cardlib.tutor.course import GAMES
from cardlib.tutor.exercise import Exercise
from cardlib.tutor.progress import Progress
from cardlib.tutor.syllabus import syllabus_of
from support import Driver

BELIEFS = [(syllabus_of(game), belief) for game in GAMES for belief in syllabus_of(game).beliefs]


def suspecting(*names):
    return Progress({f"belief/{name}": 3 for name in names})


def test_there_are_at_least_thirty():
    assert len({belief.name for _, belief in BELIEFS}) == len(BELIEFS) >= 30


@pytest.mark.parametrize(("syllabus", "belief"), BELIEFS, ids=[b.name for _, b in BELIEFS])
def test_a_generated_position_exposes_the_belief(syllabus, belief):
    progress, cured = suspecting(belief.name), 0
    for seed in range(6):
        question = syllabus.fresh(belief.topic, progress, random.Random(seed))
        answer = belief.mistakes(question).answers[0]
        assert answer not in question.solutions()
        for language, pack in (("en", "bavarian"), ("de", "french")):
            board = Driver(Exercise(question, syllabus=syllabus), language, pack)
            board.stored(progress.put({f"belief/{belief.name}": 5})).answer(answer)
            scene = board.activity.scene()
            voice = Voice(language, pack, scene.audience.you, scene.audience.seats)
            for message in (belief.cure(question, answer), belief.statement):
                assert " ".join(voice(message).split()) in board.text
            assert "None" not in board.text
            cured += 1
    assert cured == 12


S, G, Q = SchafkopfLesson(), GrobhaeusernLesson(), QuodlibetLesson()


@pytest.mark.parametrize(
    ("cell", "answer", "words"),
    [
        (
            S.legal_cards("GO GA E7", "GK"),
            "GA GO",
            "treats the Ober of leaves as one of the leaves",
        ),
        (S.legal_cards("HU E7", "GK"), "HU", "does not oblige you to trump"),
        (S.winner("EU SO H7 H8"), "EU", "as Skat would"),
        (S.count_points("EA E9 G7"), "27", "at face value"),
        (S.legal_cards("EA EK E7 H7", contract="rufer E"), "E7 EA EK H7", "one too few"),
        (S.settle("rufer E", 52, 3, "EO GO HO"), "-10", "leaves out the 3 runners"),
        (G.name_hand("EK GK H9 S7"), "pair", "would be a pair in poker"),
        (G.call_cost("stake, call, call, call, raise 3"), "4", "1 of yours is already in"),
        (Q.price_trick("red_ruffians", "S8 SO HK SK"), "180", "adds 100 to the 80"),
        (Q.snack_stages([5, 2]), "40", "beginning with 50"),
    ],
)
def test_a_believers_answer_is_addressed_but_not_named_at_once(cell, answer, words):
    board = Driver(cell.source.activity).answer(tuple(answer.split()))
    assert words in board.text
    assert "You seem to believe" not in board.text


def test_the_same_mistake_on_another_position_is_named_and_then_overcome():
    board = Driver(replace(S.legal_cards("GO GA E7 E8 S7", "GK").source.activity, seed=1))
    (belief,) = (belief for _, belief in BELIEFS if belief.name == "printed_suit")
    board.answer(("GA", "GO")).click("another")
    board.answer(belief.mistakes(board.activity.question).answers[0])
    assert "You seem to believe: “Every card belongs to the suit printed on it.”" in board.text
    told = [
        "would have misled"
        in board.click("another").answer(board.activity.question.solutions()[0]).text
        for _ in range(3)
    ]
    assert told.count(True) == 1


def test_trying_one_exercise_again_and_again_is_one_slip():
    board = Driver(S.winner("EU SO H7 H8").source.activity)
    for _ in range(4):
        board.click("choose:EU")
    assert "You seem to believe" not in board.text


def test_an_answer_that_fits_two_beliefs_gets_the_rule_and_a_position_that_parts_them():
    # The ace of hearts is both the trump ace and the trump with most points.
    board = Driver(replace(S.winner("HA SU H7 H8").source.activity, seed=3)).click("choose:HA")
    assert "the Unters rank above the whole trump suit" in board.text
    question = board.click("another").activity.question
    one, other = (
        belief.rule(question).answers
        for _, belief in BELIEFS
        if belief.name in ("trump_ace_highest", "strength_is_points")
    )
    assert one != other


def test_a_belief_that_agrees_with_the_rule_is_not_tested():
    question = LegalCards(parse("GA G7 E7"), parse("GK"), Contract("rufer"))
    assert [b.name for _, b in BELIEFS if b.mistakes(question)] == ["must_overtake"]
