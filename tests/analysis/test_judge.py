"""`analysis.judge` in all three games, and positions in which a coach once said what is not so."""

import random

import pytest

from cardlib import analysis, bots
from cardlib.cards import Card, parse
from cardlib.game import IllegalMove
from cardlib.game.advice import Estimate, Grade, Scale, Verdict, accuracy
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.lessons.schafkopf.auction_questions import ChooseBid
from cardlib.message import BadInput
from cardlib.text import Voice
from support import fill, play, playout

STARTS = {
    "schafkopf": lambda: schafkopf.deal(3, schafkopf.Rules(tariff=schafkopf.Tariff())),
    "grobhaeusern": lambda: grobhaeusern.deal(4, 6),
    "quodlibet": lambda: quodlibet.deal(5),
}
TWO_UNTERS = (
    "EU GU EA GA HA HO H9 SO, EO E9 GK G8 G7 H8 H7 SX, "
    "EK E7 GX HX HK SK S8 S7, HU SU EX E8 GO G9 SA S9"
)
HIGH_TEN = (
    "GU EA EX E8 E7 G8 H7 SX, EU HU SU EO E9 SA S8 S7, "
    "GX GK GO G9 HA HX SO S9, EK GA G7 HK HO H9 H8 SK"
)
TRUMP_ACE = (
    "EK E9 E7 GK G8 SX S9 S8, EO GO SO EU SU HX HK GX, "
    "GU HA H9 H8 EX E8 G7 S7, HO HU H7 EA GA G9 SA SK"
)


def view_after(hands, kind, suit, declarer, cards, **rules):
    start = schafkopf.position(
        hands.split(", "), kind, suit, declarer, rules=schafkopf.Rules(**rules)
    )
    state = play(start, cards)
    return state.view(state.to_act)


def said(verdict):
    assert all(map(Voice("de"), verdict.reasons))
    return " ".join(map(str, verdict.reasons))


def test_a_grade_needs_a_loss_beyond_the_scale_the_doubt_and_chance():
    scale = Scale(2, 6, 15)
    grades = [scale.grade(Estimate(loss, 0)) for loss in (2, 3, 7, 16)]
    assert grades == ["sound", "inaccuracy", "mistake", "blunder"]
    assert scale.grade(Estimate(7, 0), doubt=3) == "inaccuracy"
    assert scale.grade(Estimate(7, 3)) == "inaccuracy"
    assert scale.grade(Estimate(7, 5)) == "sound"


def test_accuracy_counts_only_moves_that_were_weighed():
    card = Card("EO")
    weighed = [Verdict(card, card, grade=each, estimates={card: Estimate(0, 0)}) for each in Grade]
    assert accuracy([*weighed, Verdict(card, card)]) == (100 + 100 + 60 + 25 + 0) / 5
    assert accuracy([Verdict(card, card)]) is None


@pytest.mark.parametrize("game", STARTS)
def test_every_verdict_agrees_with_the_hint_and_with_strong(game):
    states = [each for each in playout(STARTS[game](), 2) if len(each.legal_moves()) > 1]
    for state in random.Random(1).sample(states, min(3, len(states))):
        view = state.view(state.to_act)
        hint = analysis.judge(view, seed=4)
        assert (hint.grade, hint.cost) == ("best", 0)
        assert bots.choose(view, "strong", 4).move == hint.best
        for move in view.legal_moves()[:4]:
            verdict = analysis.judge(view, str(move), 4)
            assert (verdict.played, verdict.best) == (move, hint.best)
            assert (verdict.grade == "best") == (move == hint.best)
            assert verdict.cost >= 0
            assert said(verdict)


def test_what_cannot_be_judged_is_refused_with_its_cause():
    state = schafkopf.position(TWO_UNTERS.split(", "), "wenz")
    with pytest.raises(BadInput, match=r"state\.view"):
        analysis.judge(state)
    with pytest.raises(BadInput, match="no move to make"):
        analysis.judge(state.view(1))
    with pytest.raises(IllegalMove):
        analysis.judge(state.view(0), "EO")
    assert analysis.judge(schafkopf.deal(1).view(0), "weiter").played == schafkopf.Bid("pass")


def test_drawing_trumps_in_a_wenz_is_sound():
    assert analysis.judge(view_after(TWO_UNTERS, "wenz", None, 0, ""), "GU").sound


def test_a_high_ten_is_led_for_a_void_ally_to_smear_on():
    view = view_after(HIGH_TEN, "wenz", None, 1, "EA E9 GX EK")
    for verdict in (analysis.judge(view), analysis.judge(view, "GU")):
        assert verdict.best == Card("EX")
        assert "highest card left" in said(verdict)
        assert "can smear" in said(verdict)


def test_the_trump_ace_under_the_second_ober_is_advised_only_as_a_gamble():
    view = view_after(TRUMP_ACE, "solo", "H", 1, "S8 HK S7 SK GO")
    for verdict in (analysis.judge(view), analysis.judge(view, "GU")):
        assert verdict.best != Card("HA") or "gamble" in said(verdict)
        assert verdict.best != Card("HA") or "Ober of acorns" in said(verdict)


def test_the_trump_ace_under_the_top_ober_is_an_error():
    verdict = analysis.judge(view_after(TRUMP_ACE, "solo", "H", 1, "S8 HK S7 SK EO"), "HA")
    assert not verdict.sound
    assert "11 more points" in said(verdict)


def test_a_ten_and_an_ace_given_away_are_both_refused():
    hands = (
        "EO GO HO EU GU HA G7 G8, EX SA G9 E7 S7 S8 E8 E9, "
        "SO HU HX H9 GA GK SK S9, SU HK H8 H7 EA EK GX SX"
    )
    view = view_after(hands, "solo", "H", 0, "EO")
    assert [analysis.judge(view, card).sound for card in ("EX", "SA")] == [False, False]


def test_a_cost_is_in_the_units_of_the_table():
    def cost(**rules):
        view = view_after(HIGH_TEN, "wenz", None, 1, "EA E9 GX EK", **rules)
        return analysis.judge(view, "GU").cost

    assert 0 < cost() < 1, "a tally scores 0 or 1"
    plain = cost(tariff=schafkopf.Tariff(10, 50, 0, 0))
    assert cost(tariff=schafkopf.Tariff(20, 100, 0, 0)) == pytest.approx(2 * plain)
    assert plain > 1


def test_lesson_six_accepts_each_wenz_that_the_coach_bids():
    hands = [
        "HA EU SX SA EA GU E7 EK",
        "GA GX E7 SU HA SA HU EA",
        "EK EU EA E9 HA HU GU G7",
        "EA GA SX H7 SA EU HA HX",
        "G8 GX EA SU EK EX EU HA",
    ]
    beyond_the_rule = 0
    for hand in hands:
        view = schafkopf.position(fill(hand, "", "", "")).view(0)
        if str(analysis.judge(view).best) == "wenz":
            assert ("wenz",) in ChooseBid(view.hand).solutions()
            beyond_the_rule += str(bots.choose(view, "steady").move) != "wenz"
    assert beyond_the_rule >= 2
    assert ("wenz",) not in ChooseBid(parse("SX G8 SA S8 G7 SU HX SO")).solutions()


def test_a_better_contract_is_no_exception_to_choosing_one_that_suits():
    views = (quodlibet.deal(seed).view(3) for seed in range(40))
    view = next(v for v in views if analysis.judge(v).best != bots.choose(v, "steady").move)
    for move in (None, bots.choose(view, "steady").move):
        said = " ".join(map(str, analysis.judge(view, move).reasons))
        assert said
        assert "suits your hand" not in said
