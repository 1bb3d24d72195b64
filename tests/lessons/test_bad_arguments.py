"""An author's slip gives a sentence, and never a wrong exercise, a hang or a raw error."""

import gc
import json

import ipywidgets
import numpy as np
import pytest

from cardlib import BadInput, bots, records
from cardlib.analysis import odds
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.lessons import GrobhaeusernLesson, PracticeLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.teaching.tutor.question import sift
from support import Driver

S, G, Q = SchafkopfLesson(), GrobhaeusernLesson(), QuodlibetLesson()
HAND = "E9 E7 G8 G7 HO H8 SK S7"


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: S.count_runners("EO GO HO", "wenz"), "Ober of acorns is no trump here"),
        (lambda: S.settle("rufer G", 61, 4, "EA GA"), "ace of acorns is no trump here"),
        (lambda: S.settle("wenz", 120, 8, ""), "cannot end on 120 card points and 8 tricks"),
        (lambda: S.settle("solo H", 30, 2, "EO GO HO"), "cannot end on 30"),
        (
            lambda: S.count_runners("EO GO HO SO EU GU HU SU HA HX", "solo H"),
            "0 to 8 cards, not 10",
        ),
        (lambda: S.auction_winner("rufer tout, pass, wenz, pass"), "Tout"),
        (lambda: S.legal_bids(HAND, "rufer tout"), "Tout"),
        (lambda: schafkopf.Rules(tariff=True), r"tariff must be made with this game's Tariff"),
        (lambda: schafkopf.Rules(tout="no"), "True or False"),
        (lambda: schafkopf.deal(1, "wenz"), "Rules"),
        (lambda: schafkopf.deal(1, quodlibet.Rules()), "Rules"),
        (lambda: schafkopf.Match("tariff"), "Rules"),
        (lambda: schafkopf.deal([1]), "A seed is a whole number or a text"),
        (lambda: quodlibet.deal(1, "plus"), "Rules.*not “plus”"),
        (lambda: grobhaeusern.deal(1, 4, "jacks"), "Rules"),
        (lambda: grobhaeusern.evaluate("EA EK G7 H8", "jacks"), "Rules"),
        (lambda: odds.frequencies("jacks"), "Rules"),
        (lambda: G.name_hand("EA EK G7 H8", rules="jacks"), "Rules.*not “jacks”"),
        (lambda: G.frequencies("jacks"), "Rules"),
        (lambda: G.who_acts("stake", rules="jacks"), "Rules"),
    ],
)
def test_a_slip_is_refused_with_its_cause(slip, cause):
    with pytest.raises(BadInput, match=cause):
        slip()


def test_a_whole_hand_may_stand_for_its_trumps():
    board = Driver(S.count_runners("EU GU EO EA EX GA GX S7", "wenz"))
    assert board.click("enter", "2").activity.solved


def test_another_like_this_returns_where_the_contracts_always_tie():
    board = Driver(Q.choose_contract(HAND, ["minus", "good_hunting"]))
    before = board.activity.question
    assert board.click("another").activity.question != before
    assert list(sift(iter(int, 1), bool)) == []


@pytest.mark.parametrize("game", [schafkopf, grobhaeusern, quodlibet])
def test_a_numpy_seed_is_the_same_seed(game):
    state = game.deal(np.int64(7))
    assert state == game.deal(7)
    view = state.view(state.to_act)
    assert bots.choose(view, seed=np.int32(1)) == bots.choose(view, seed=1)


def test_numpy_numbers_and_ones_for_true_make_records_that_load():
    one = np.int64(1)
    for state in (
        schafkopf.deal(1, schafkopf.Rules(schafkopf.Tariff(lone=one), tout=1), forehand=one),
        grobhaeusern.deal(1, 3, grobhaeusern.Rules(krikelkrakel=1, min_stake=one), one, one),
        quodlibet.deal(1, quodlibet.Rules(one_pile=np.True_), one, "snack"),
    ):
        assert records.loads(records.dumps(state)) == state
    table = Driver(SchafkopfLesson().play(seed=one)).click("move:pass")
    assert json.loads(table.progress.exported())["entries"].popitem()[1]["seed"] == 1
    assert Driver(PracticeLesson().practice(seed=one)).actions


@pytest.mark.parametrize(
    ("cell", "as_text", "as_list"),
    [
        (
            G.call_cost,
            "stake, call, call, call, raise 3",
            ["stake", "call", "call", "call", "raise 3"],
        ),
        (S.auction_winner, "pass, wenz, solo, pass", ["pass", "wenz", "solo", "pass"]),
        (lambda contracts: S.compare(HAND, contracts), "wenz", ["wenz"]),
        (lambda contracts: Q.compare(HAND, contracts), "plus, minus", ["plus", "minus"]),
        (lambda among: Q.choose_contract(HAND, among), "plus, minus", ("plus", "minus")),
    ],
)
def test_a_list_and_a_text_give_the_same_board(cell, as_text, as_list):
    assert Driver(cell(as_text)).text.lstrip("0123456789") == Driver(cell(as_list)).text.lstrip(
        "0123456789"
    )


def test_the_betting_cells_take_rules():
    rules = grobhaeusern.Rules(min_stake=2, max_raise=6)
    board = Driver(G.call_cost("stake, call, call, call, raise 6", rules=rules))
    assert board.click("enter", "6").activity.solved
    assert board.click("another").activity.question.betting.rules == rules


def test_a_notebook_shows_the_sentence_and_no_traceback():
    with pytest.raises(BadInput) as refusal:
        SchafkopfLesson(language="de").count_points("E6")
    (line,) = refusal.value._render_traceback_()
    assert line.startswith("In diesem Blatt gibt es keine 6")


def test_a_dashboard_leaks_no_widget():
    def widgets():
        return sum(
            isinstance(each, ipywidgets.Widget) and bool(each.comm) for each in gc.get_objects()
        )

    cards = ipywidgets.Text("EA")
    S.dashboard(S.count_points, cards=cards)
    before = widgets()
    for text in ("EX", "EK", "E6", "EO"):
        cards.value = text
    assert widgets() == before
