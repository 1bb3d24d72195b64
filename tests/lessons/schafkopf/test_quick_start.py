"""Notebook 00a: its size, its guided hands, and that it teaches every refusal."""

import random
import re
from functools import cache

import pytest

from cardlib import bots
from cardlib.games import schafkopf
from cardlib.lessons import SchafkopfLesson
from cardlib.lessons.schafkopf.guided.cures import CURES, LONE_CURES
from cardlib.lessons.schafkopf.guided.deal import GuidedDeal
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.publish.export.handouts import worksheet
from cardlib.teaching.classroom.answers import answer_between
from cardlib.teaching.classroom.assignment import read_assignment
from cardlib.teaching.scene.parts import Face, Mark, parts
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.text import Voice, catalogue
from support import Driver, activities, boards, cells, wrong_answers

NAME = "00a-quick-start"
# By the rules: following suit, the called ace, the call and the auction.
REFUSALS = {
    *("follow.suit", "follow.trumps", "follow.printed_suit", "follow.printed_lead"),
    *("duty.play_ace", "duty.keep_ace", "duty.lead_ace"),
    *("call.trump", "call.own", "call.void", "call.only_trumps"),
    *("auction.equal", "auction.lower", "auction.no_callable_ace"),
}


def of_kind(kind):
    return [each for each in activities(NAME) if isinstance(each, kind)]


def moments(deal, language="en"):
    """The board whenever it waits for a learner who plays by the maxims."""
    board = Driver(deal, language).wait()
    while not board.activity.over:
        yield board
        if board.activity.trick_on_table:
            board.click("onward").wait()
        else:
            move = bots.choose(board.activity.state.view(0), "steady", 0).move
            board.click(f"move:{move}").wait()


def refusals_at(view):
    offered = STAGE.scene(view, live=True).actions()
    return {why.key for action in offered if (why := view.objection(action.subject))}


def refusals_in(question):
    wrong = wrong_answers(Exercise(question))
    return {message.key for answer in wrong for message in question.why_wrong(answer)}


@pytest.mark.parametrize("language", ["en", "de"])
def test_it_is_short_and_a_whole_rufer_comes_early(language):
    shown = [c for c in cells(NAME, language, "markdown") if "tags" not in c["metadata"]]
    texts = ["".join(cell["source"]) for cell in shown]
    texts += [text for key, text in catalogue(language).items() if re.match("guide|crib", key)]
    assert len(" ".join(texts).split()) <= 800
    assert len(activities(NAME)) <= 25
    first = of_kind(GuidedDeal)[0]
    assert activities(NAME).index(first) < 5
    assert (first.state.contract.kind, len(first.state.hands[0])) == ("rufer", 8)


@cache
def lessons_of_the_hands():
    """For each hand, the rules said with the trick that they belong to, and what they guard."""
    said, guarded = [], set()
    for deal in of_kind(GuidedDeal):
        said.append([])
        for board in moments(deal):
            now = board.activity
            for rule in now.new_rules():
                assert rule in now.scene().feedback.said
                trick = len(now.state.tricks) + now.my_turn if now.state.contract else 0
                said[-1].append(f"{trick} {rule.key.removeprefix('guide.')}")
                guarded |= refusals_at(now.state.view(0)) if now.my_turn else set()
    return [", ".join(each) for each in said], guarded


def test_each_rule_is_said_once_when_it_first_matters():
    # The first hand: EO H7 SU GU, H8 GO HK HX, EU SO S8 H9, SX E7 SK SA, G8 GX GA HA.
    assert lessons_of_the_hands()[0] == [
        "1 sides, 1 order, 2 points, 3 follow_trumps, 4 follow, 4 found, 5 void",
        "1 called, 1 keep_ace, 2 lead_ace, 4 play_ace",
        "0 bid, 0 call",
        "0 outbid, 1 lone",
        "",
    ]


def test_every_refusal_at_the_beginners_table_is_taught():
    met, rng = set(), random.Random(0)
    for seed in range(60):
        state = schafkopf.deal(seed)
        while state.to_act is not None:
            met |= refusals_at(state.view(state.to_act))
            moves = state.legal_moves()
            rufers = [move for move in moves if str(move) in ("pass", "rufer") and seed % 4]
            state = state.play(rufers[-1] if rufers else rng.choice(moves))
    assert met == REFUSALS
    asked = set().union(*(refusals_in(each.question) for each in of_kind(Exercise)))
    assert met <= asked | lessons_of_the_hands()[1]


@pytest.mark.parametrize("refusal", sorted(REFUSALS))
def test_a_cure_turns_on_the_rule_that_was_broken(refusal):
    assert refusal in refusals_in(CURES[refusal])


def test_the_help_fades():
    def help_in(deal):
        board = next(b for b in moments(deal, "de") if b.activity.state.contract)
        hand = [p for p in parts(board.activity.scene().blocks) if isinstance(p, Face) and p.action]
        bright = sum(face.mark is not Mark.FAINT for face in hand)
        return bright, "hint" in board.actions, any(face.trump for face in hand)

    assert list(map(help_in, of_kind(GuidedDeal))) == [
        (1, True, True),
        (7, True, True),
        (8, True, True),
        (8, True, True),
        (8, False, False),
    ]


@pytest.mark.parametrize(
    ("hand", "moves", "cure", "skill"),
    [
        (1, ["GA"], CURES["duty.keep_ace"], "called_ace"),
        (2, ["pass"], CURES["guide.too_modest"], "bidding"),
        (2, ["solo"], CURES["guide.too_bold"], "bidding"),
        (2, ["rufer", "call SA"], CURES["call.own"], "calling"),
        (3, ["rufer"], CURES["auction.lower"], "bidding"),
        (3, ["pass", "EO"], LONE_CURES["wenz"], "lone"),
    ],
)
def test_a_slip_leads_to_its_exercise_and_back(hand, moves, cure, skill):
    board = Driver(of_kind(GuidedDeal)[hand], "de").wait()
    for move in moves:
        assert "cure" not in board.actions
        before = board.activity.state
        board.click(f"move:{move}").wait()
    for _ in range(2):
        assert board.click("cure").activity.exercise.question == cure
        board.answer(cure.solutions()[0]).click("close")
        assert (board.activity.state, board.progress.level(skill)) == (before, 1)
        board.click(f"move:{moves[-1]}")


def test_a_reload_finds_the_hand_and_its_next_rule():
    board = next(b for b in moments(of_kind(GuidedDeal)[0]) if "one suit" in b.text)
    again = Driver(boards(NAME)[1]).stored(board.progress).wait()
    assert again.activity.state == board.activity.state
    assert "The trumps are one suit" in again.text


def test_worksheets_homework_and_the_grid_know_it():
    sheets = worksheet("0a", [board.source for board in boards(NAME)], Voice())
    assert sheets["key"].count("<li value") == len(of_kind(Exercise))
    assert str(read_assignment("lesson 0a", chapters(NOTEBOOKS / "de"))) == "lessons-0a"
    solved = (Driver(e).answer(e.question.solutions()[0]).activity for e in of_kind(Exercise))
    told = map(answer_between, of_kind(Exercise), solved)
    skills = {"cards", "trumps", "follow", "calling", "called_ace", "lone", "bidding"}
    assert {answer.topic for answer in told} == skills


def test_the_beginners_table_opens_with_hands_that_are_played():
    for _ in range(5):
        table = Driver(SchafkopfLesson().play()).activity
        for number in range(8):
            state = schafkopf.deal(f"{table.seed}/{number}", forehand=number % 4)
            assert number or state.hands == table.state.hands
            while state.to_act is not None and not state.contract:
                timid = state.to_act == 0 and number < 4
                bid = bots.choose(state.view(state.to_act), "steady", 0).move
                state = state.play("pass" if timid else bid)
            assert state.contract
    given = Driver(SchafkopfLesson().play(seed=7)).activity
    assert given.state.hands == schafkopf.deal("7/0").hands
