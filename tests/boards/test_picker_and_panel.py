"""The card picker as a widget, and dashboards with their controls on the board."""

from collections import Counter

import ipywidgets
import numpy as np
import pytest

from cardlib import BadInput, bots
from cardlib.boards.jupyter.shared_assets import SERVED
from cardlib.cards import DECK, Hand, deal_around
from cardlib.games import quodlibet
from cardlib.lessons import QuodlibetLesson, SchafkopfLesson
from support import Driver


def send(board, action, turn=None):
    board.send({"action": action, "turn": board.source.turn if turn is None else turn})
    return board


def test_a_picker_is_tapped_set_linked_and_observed():
    lesson, seen = SchafkopfLesson(), []
    picker, twin = lesson.card_picker("EO", most=2), lesson.card_picker()
    ipywidgets.link((picker, "value"), (twin, "value"))
    picker.observe(lambda change: seen.append(str(change.new)), "value")
    Driver(picker).click("card:GA").click("card:H7").click("card:GA").click("clear")
    twin.value = "Herz Sau, die Blaue"
    assert seen == ["EO GA", "GA H7", "H7", "", "HA GA"]
    assert isinstance(picker.value, Hand)
    assert Driver(picker).html.count('aria-pressed="true"') == 2
    for slip, cause in (("EO GO HO", "0 to 2 cards"), ("E6", "no 6")):
        with pytest.raises(BadInput, match=cause):
            picker.value = slip
    assert str(picker.value) == "HA GA"


def test_a_picker_drives_interactive():
    picker = SchafkopfLesson().card_picker()
    counting = ipywidgets.interactive(lambda hand: len(hand), hand=picker)
    Driver(picker).click("card:EO").click("card:GO")
    assert counting.result == 2


def test_pickers_share_a_pack_and_the_function_waits_for_a_whole_hand():
    def cell(hand, lead):
        asked.append((str(hand), str(lead)))
        return lesson.legal_cards(hand, lead)

    lesson, asked = SchafkopfLesson(), []
    hand, lead = lesson.card_picker("EA", least=2), lesson.card_picker("GK", most=1)
    board = Driver(lesson.dashboard(cell, hand=hand, lead=lead))
    assert "Take 1 more card." in board.text
    assert "card:GK" not in board.actions
    for action in ("card:GK", "card:G7", "picker:1", "card:EA", "card:E9"):
        send(board, action)
    hand.value = "EA G8"
    assert asked == [("EA G7", "GK"), ("EA G7", "E9"), ("EA G8", "E9")]
    assert board.answer(("EA",)).board.stars == 3


def test_a_tap_counts_once_even_if_it_crosses_a_control_or_is_sent_again():
    lesson, slider = SchafkopfLesson(), ipywidgets.IntSlider()
    hand = lesson.card_picker()
    board = Driver(lesson.dashboard(lambda hand, n: lesson.panel(hand), hand=hand, n=slider))
    assert slider.description == "n"
    slider.value = 5
    send(send(board, "card:EO", turn=0), "card:EO", turn=0)
    assert str(hand.value) == "EO"


def test_cards_that_the_function_refuses_stay_chosen():
    lesson = SchafkopfLesson()
    board = Driver(lesson.dashboard(lesson.mark_trumps, hand=lesson.card_picker("EO GA")))
    assert "2 to 8 cards, not 1" in send(board, "card:GA").text
    assert board.html.count('aria-pressed="true" data-card') == 1


def test_a_served_board_has_plain_controls_as_fields_and_leaves_others_to_their_widgets(
    monkeypatch,
):
    monkeypatch.setenv(SERVED, "1")
    lesson = SchafkopfLesson()
    controls = {
        "a": ipywidgets.Dropdown(options={"one": 1, "<b>": (2, 3)}),
        "b": ipywidgets.IntSlider(max=5),
        "c": ipywidgets.FloatSlider(),
        "d": ipywidgets.Checkbox(),
        "e": ipywidgets.Text(),
    }
    shown = lesson.dashboard(lambda **given: lesson.panel(text=str([*given.values()])), **controls)
    board = Driver(shown)
    for name, value in zip("abcdef", ("1", "9", "0.3", "True", "<i>", "x"), strict=True):
        board.send({"control": name, "value": value})
    assert "[(2, 3), 5, 0.3, True, '<i>']" in board.text
    assert not any(each in board.html for each in ("<b>", "<i>"))
    controls["b"].value = 2
    assert board.fields == {"a": "1", "b": "2", "c": "0.3", "d": "True", "e": "<i>"}
    assert len(shown.children) == 1
    other = lesson.dashboard(lambda a: lesson.panel(text=a), a=ipywidgets.ColorPicker())
    assert (len(other.children), Driver(other).fields) == (2, {})


def test_a_lecturers_dashboard_has_bots_play_the_chosen_hand():
    def penalties(hand, contract):
        deals = [deal_around(hand, seed) for seed in range(5)]
        assert all(set().union(*hands) == {*DECK} for hands in deals)
        assert len({hands[1] for hands in deals}) == 5
        ends = [bots.play_out(quodlibet.position(hands, contract)) for hands in deals]
        return lesson.panel(bars=Counter(end.result().scores[0] for end in ends))

    lesson, contract = QuodlibetLesson(), ipywidgets.Dropdown(options=["Minus", "No Hearts"])
    hand = lesson.card_picker("E7 E8 G7 G8 H7 H8 S7 S8", least=8)
    # In five deals, the lowest cards of every suit take no trick and so no penalty.
    assert Driver(lesson.dashboard(penalties, hand=hand, contract=contract)).text.count(" 0 5 ")


def test_a_bots_decisions_are_its_choices_in_the_deal_that_it_plays_out():
    start = quodlibet.deal(seed=1, contract="minus")
    state, expected = start, []
    for move in bots.play_out(start, "beginner", seed=2).history[1:]:  # after the contract
        if len(state.legal_moves()) > 1:
            expected.append((state.view(state.to_act), move))
        state = state.play(move)
    assert bots.decisions(start, "beginner", seed=2) == expected != []


@pytest.mark.parametrize(
    ("bars", "figures"),
    [
        ({"a": 0.25, "b": 0}, "A 25.0% B 0.0%"),
        ({"a": 1, "b": 0}, "A 1 B 0"),
        ({"a": 2.345678, "b": -1200.0}, "A 2.35 B −1,200"),
        (dict(enumerate(np.array([0.004, 0.996]))), "0 <1% 1 100%"),
    ],
)
def test_bars_are_shares_or_other_numbers(bars, figures):
    assert figures in Driver(SchafkopfLesson().panel(bars=bars)).text


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"bars": [1, 2]}, "bars must be a dict"),
        ({"bars": {"a": "many"}}, "needs a number"),
        ({"bars": {"a": float("nan")}}, "needs a number"),
        ({"bars": dict.fromkeys(range(99), 1)}, "at most 32 bars"),
        ({"ranking": "wenz"}, "ranking"),
        ({"text": 3}, "must be a text"),
    ],
)
def test_a_panel_refuses_a_slip_with_its_cause(given, cause):
    with pytest.raises(BadInput, match=cause):
        SchafkopfLesson().panel(**given)
