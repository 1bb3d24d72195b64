"""A review is short, and what it says of luck holds against the real score."""

import re

import pytest

from cardlib import bots
from cardlib.cards import Card
from cardlib.game import finished_result
from cardlib.game.advice import Estimate, Idea, Verdict
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.lessons import GrobhaeusernLesson
from cardlib.lessons.quodlibet.stage import STAGE
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.table.play import Play, start_match
from cardlib.teaching.table.review import Decision, Review
from cardlib.teaching.table.stage import stage_of
from support import Driver, playout

CONTRACTS = ("queens_and_jacks", "bribe", "red_ruffians", "quadrature")
DEALS = {
    "schafkopf": (range(2, 6), lambda n: wenz(schafkopf.deal(n).hands)),
    "grobhaeusern": (range(20), lambda n: grobhaeusern.deal(n, 4)),
    "quodlibet": (range(4, 8), lambda n: quodlibet.deal(n, contract=CONTRACTS[n % 4])),
}


def wenz(hands):
    declarer = max(range(4), key=lambda seat: sum(card.rank in "UA" for card in hands[seat]))
    return schafkopf.position(hands, "wenz", None, declarer)


def reviewed(game):
    review = Review(game)
    while review.overview is None:
        review = review.act(Action(Verb.TICK))
    return review


def score(end):
    """Of seat 0, in the units of hindsight, but for chips that were staked before."""
    result = finished_result(end.result())
    if end.game == "schafkopf":
        return result.card_points if 0 in end.side else 120 - result.card_points
    if end.game == "quodlibet":
        return -result.scores[0]
    return result.scores[0] + round(result.carried / len(end.hands))


def check_claim(review):
    """Whether it speaks of bad luck. If so, its line must save just what it says."""
    if not (decision := review.unlucky):
        return False
    shown = review.act(Action(Verb.SHOW, str(review.decisions.index(decision))))
    claim = next(each for each in shown.scene().feedback.said if each.key.endswith("bad_luck"))
    line = shown.act(Action(Verb.LINE)).states
    assert decision.fair.grade in ("best", "sound")
    assert claim.arguments["cost"] == score(line[-1]) - score(review.game.state) > 0
    return True


@pytest.mark.slow
@pytest.mark.parametrize("game", DEALS)
def test_each_claimed_saving_holds_against_the_real_score(game):
    (seeds, deal), claims = DEALS[game], 0
    for seed in seeds:
        states = [deal(seed)]
        while (seat := states[-1].to_act) is not None:
            level = "strong" if (game, seat) == ("grobhaeusern", 0) else "steady"
            choice = bots.choose(states[-1].view(seat), level, f"{seed}/{len(states)}")
            states.append(states[-1].play(choice.move))
        claims += check_claim(reviewed(Play.after(stage_of(states[0]), states, 0)))
    assert claims


def by_the_hints(game):
    while not game.over:
        if game.my_turn:
            game = game.act(Action(Verb.HINT)).act(Action(Verb.TICK))
            game = game.act(Action(Verb.MOVE, str(game.advice.best)))
        else:
            game = game.act(Action(Verb.TICK))
    return game


@pytest.mark.slow
@pytest.mark.parametrize("seed", [136, 109])
def test_no_more_is_saved_in_quodlibet_than_the_deal_cost(seed):
    game = start_match(
        STAGE,
        quodlibet.Match(dealer=quodlibet.Match.drawn(seed).dealer, rounds=(2,)),
        seed,
        "strong",
    )
    review = reviewed(by_the_hints(game))
    assert {each.fair.grade for each in review.decisions} == {"best"}
    if check_claim(review):
        assert review.unlucky.hindsight[review.unlucky.better] <= 0


def test_a_close_call_gets_no_reason_that_contradicts_the_hint():
    board = Driver(GrobhaeusernLesson().play(seed=80)).wait()
    for action in ("move:stake", "move:decline", "hint"):
        board.click(action).wait()
    assert "Suggestion: Fold" in board.text
    assert "not enough" not in board.text, "1 in 4 is just the price"
    review = reviewed(by_the_hints(board.click("move:call").activity))
    call = next(each.fair for each in review.decisions if str(each.fair.played) == "call")
    assert (call.grade, str(call.best), call.idea) == ("sound", "fold", None)


def test_a_review_opens_with_its_accuracy_and_three_moments():
    states = playout(schafkopf.position(schafkopf.deal(2).hands, "solo", "H"), 5)
    board = Driver(Play.after(stage_of(states[0]), states, 0)).click("review").wait()
    review = board.activity
    assert re.match(r"Accuracy: \d+%", board.text)
    tabs = [each for each in board.actions if each.startswith("show:")]
    assert 2 <= len(tabs) - 1 <= 3 < len(review.decisions)
    assert (
        review.shown.fair.grade.credit == min(d.fair.grade.credit for d in review.decisions) < 100
    )
    assert "Rufer pays" not in board.text
    tabs = [each for each in board.click("show:all").actions if each.startswith("show:")]
    assert len(tabs) == len(review.decisions)


def test_a_good_card_is_praised_before_an_obvious_pass():
    def best(move, other, lead):
        estimates = {move: Estimate(lead, 0), other: Estimate(0, 0)}
        return Decision(
            0, Verdict(move, move, idea=Idea("any", Message("any")), estimates=estimates)
        )

    assert best(Card("EO"), Card("H7"), 2).weight > best("pass", "solo", 100).weight


@pytest.mark.parametrize(("cost", "said"), [(0.25, "about 25 wins."), (0.01, "about 1 win.")])
def test_on_a_tally_an_error_is_priced_in_wins(cost, said):
    state = wenz(schafkopf.deal(2).hands)
    verdict = Verdict(Card("EO"), Card("H7"), cost=cost)
    assert str(stage_of(state).coach().price(state.view(0), verdict)).endswith(said)
