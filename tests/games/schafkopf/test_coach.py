"""Strong bots, hints and the review."""

import random
from dataclasses import replace

import pytest

from cardlib import bots
from cardlib.cards import Card
from cardlib.game import replay
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.message import Message
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.play import Play
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.text import Voice
from games import GAMES, twins
from support import Driver, activities, fill, play

DEAL = [
    "EO GO EU HA H9 EA G7 S8",
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
]


def fair_verdict(view, move, seed):
    return STAGE.coach().judge(view, move, seed)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES[:2], ids=lambda game: game.name)
def test_no_hint_verdict_or_move_changes_with_the_hidden_cards(game):
    pairs = list(filter(None, (twins(game, seed) for seed in range(9))))
    assert len(pairs) >= 5
    for pair in pairs:
        seat, move = pair[0].to_act, pair[0].legal_moves()[-1]
        said = []
        for state in pair:
            table = Driver(Play(STAGE, state, seat, match=schafkopf.Match(), counting=True))
            verdict = fair_verdict(state.view(seat), move, "1")
            choice = bots.choose(state.view(seat), "strong", seed=1)
            said.append((choice, table.click("hint").wait().html, verdict))
        assert said[0] == said[1]


def test_strong_bids_a_sure_solo_and_passes_without_trumps():
    state = schafkopf.position(fill("EO GO HO SO EU EA EX GA", "E7 E8 G7 G8 G9 S7 S8 S9", "", ""))
    moves = []
    while state.contract is None:
        moves.append(str(bots.choose(state.view(state.to_act), "strong", 1).move))
        state = state.play(moves[-1])
    assert moves == ["solo", "pass", "pass", "pass", "trumps E"]


def test_among_equal_cards_strong_plays_what_a_partner_expects():
    state = schafkopf.position(fill("EO GO HO SO EU GU HU SU", "", "", ""), "solo", "H")
    assert all(str(bots.choose(state.view(0), "strong", seed).move) == "EO" for seed in range(3))


def lesson_questions(name, skill):
    exercises = (each for each in activities(name) if isinstance(each, Exercise))
    return [each.question for each in exercises if each.question.skill == skill]


def test_the_coach_bids_as_the_lesson_teaches():
    questions = lesson_questions("06-bidding", "choose_bid")
    assert len(questions) >= 5
    for question in questions:
        bids, hands = question.auction.bids, ["", "", "", ""]
        hands[len(bids)] = " ".join(map(str, question.hand))
        state = schafkopf.position(fill(*hands))
        view = replace(state.view(len(bids)), auction=question.auction, to_act=len(bids))
        right = [answer[0] for answer in question.solutions()]
        assert str(fair_verdict(view, None, "1").best) in right, question.hand
        for move in view.legal_moves():
            assert not (str(move) in right and fair_verdict(view, move, "1").mistake)


def test_a_defender_is_told_to_search_and_never_blamed_for_it():
    searches = 0
    for seed in range(60):
        state = schafkopf.deal(seed)
        while state.to_act is not None and not state.contract:
            state = state.play(bots.choose(state.view(state.to_act)).move)
        usual = state.contract and bots.choose(state.view(0))
        if usual and usual.reason.key == "maxim.search":
            verdict = fair_verdict(state.view(0), usual.move, "1")
            searches += 1
            assert verdict.best.suit == state.contract.suit
            assert not verdict.mistake or verdict.best.suit == usual.move.suit
    assert searches >= 8


def test_following_a_maxim_is_a_mistake_only_with_the_maxim_and_the_exception_named():
    exceptions = 0
    for seed in range(44, 47):
        state = schafkopf.position(schafkopf.deal(seed).hands, "solo", "H", seed % 4)
        while state.to_act is not None:
            view = state.view(state.to_act)
            usual = bots.choose(view)
            state = state.play(usual.move)
            if usual.reason.key not in ("maxim.draw_trumps", "maxim.smear"):
                continue
            verdict, order = fair_verdict(view, usual.move, "1"), view.trick.ranking
            keeps_it = (
                order.is_trump(verdict.best) if not view.trick.cards else verdict.best.rank in "AX"
            )
            if verdict.mistake and not keeps_it:
                exceptions += 1
                assert str(usual.reason) in str(verdict.remarks[0])
                assert verdict.idea
    assert exceptions


def test_a_small_loss_is_no_mistake_and_is_not_argued_against():
    hands = [
        "EO GO HO EU GU HA GA G7",
        "SO HU HX G8 G9 E8 S8 S9",
        "SU HK H9 H8 H7 GX E9 SK",
        "GK EA EX EK E7 SA SX S7",
    ]
    view = play(schafkopf.position(hands, "solo", "H"), "EO HU H7 GK GO HX H8 E7 HO SO H9").view(3)
    gift = fair_verdict(view, Card("EA"), "1")
    assert not gift.mistake
    assert gift.best != Card("EA")
    assert ("give them" in " ".join(map(str, gift.reasons))) != gift.sound


def test_leading_an_ace_while_a_trump_is_out_is_a_mistake():
    hands = [
        "GO HO SO EU HA H7 G8 SA",
        "EO HU HX E7 G7 SX SK S9",
        "GU SU HK H9 EA GK G9 S8",
        "H8 EX EK E9 E8 GA GX S7",
    ]
    played = "H7 HX HK H8 E7 EA E8 HA EU EO H9 GA G7 G9 GX G8 E9 SO S9 S8 GO HU SU S7"
    view = play(schafkopf.position(hands, "solo", "H"), played).view(0)
    ace, trump = (fair_verdict(view, Card(code), "1") for code in ("SA", "HO"))
    assert (ace.mistake, ace.best, trump.mistake) == (True, Card("HO"), False)


def test_a_hopeless_solo_is_a_mistake_and_passing_is_not():
    view = schafkopf.position(fill("E7 E8 G7 G8 G9 S7 S8 S9", "", "", "")).view(0)
    assert [fair_verdict(view, move, "1").mistake for move in view.legal_moves()] == [
        False,
        True,
        True,
        True,
    ]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_review_shows_progress_both_verdicts_the_better_line_and_a_retry(language):
    states = replay(schafkopf.position(DEAL), ["rufer", "pass", "pass", "pass", "call GA", "EA"])
    while (state := states[-1]).to_act is not None:
        states += (state.play(bots.choose(state.view(state.to_act)).move),)
    board = Driver(Play.after(STAGE, states), language).click("review")
    assert "<progress" in board.html
    first = board.click("tick")
    assert "<progress" in first.html
    assert "show:0" in first.actions, "the first verdict does not wait for the others"
    decisions = board.wait().click("show:all").activity.decisions
    pages = {board.click(f"show:{number}").text for number in range(len(decisions))}
    assert len(pages) == len(decisions) >= 6
    assert all(Voice(language)(Message("review.remember")) in page for page in pages)
    lead = decisions[2]
    assert lead.hindsight[lead.better] > lead.hindsight[Card("EA")], "West trumps the ace"
    board.click("show:2").click("line")
    assert board.activity.states[-1].result().card_points > lead.hindsight[Card("EA")]
    assert board.click("close").click("redo").activity.state == states[5]


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_ending_is_worth_what_an_unpruned_search_makes_sure_of(seed):
    def sure(worlds):
        if worlds[0].to_act is None:
            return worlds[0].result().card_points
        moves = {move for world in worlds for move in world.legal_moves()}
        return (max if worlds[0].to_act == ending.seat else min)(
            sure([w.play(move) for w in worlds if move in w.legal_moves()]) for move in moves
        )

    ending = activities("08-tactics")[-1].ending.relative(random.Random(seed))
    deals = Deduction(ending.start.view(ending.seat)).deals()
    assert ending.value(ending.start) == sure([replace(ending.start, hands=h) for h in deals])


def test_a_hidden_ending_is_won_by_one_plan_however_the_cards_lie():
    goals = [goal for goal in activities("08-tactics") if isinstance(goal, Goal)]
    hidden = [goal for goal in goals if goal.ending.hidden]
    assert len(goals) >= 20
    assert len(hidden) >= 4

    def worst(worlds, ending):
        """The learner follows the hints; the defence tries every card in every deal."""
        results = []
        for state in worlds:
            if state.to_act is None:
                results.append(state.result().card_points)
            else:
                moves = [ending.best_move(state)] if state.to_act == 0 else state.legal_moves()
                results.append(worst([state.play(move) for move in moves], ending))
        return min(results)

    for goal in hidden:
        deals = Deduction(goal.state.view(0)).deals()
        assert (
            worst([replace(goal.state, hands=hands) for hands in deals], goal.ending)
            == goal.target
            >= 61
        )
        assert Driver(goal).html.count("data-card=") == len(goal.state.hands[0])
