"""A lecturer's questions and charts, and boards as things to observe and to save."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from traitlets import TraitError

from cardlib import BadInput
from cardlib.lessons import PracticeLesson, QuestionKind, QuodlibetLesson, SchafkopfLesson
from support import Driver, fill

OPTIONS = [("Ten", {"en": "Right: ten.", "de": "Richtig: zehn."}), ("<b>King", "Only four.")]
SVG = "image/svg+xml"


def aces(cards):
    return [card for card in cards if card.rank == "A"]


def kind(answer=aces, **more):
    given = {"prompt": "Well?", "explain": lambda cards: f"Of {len(cards)}, see {{EA}}."} | more
    return QuestionKind("mine", answer=answer, **given)


def ask(*given, cards="EA GA H7", **more):
    return Driver(SchafkopfLesson("own").ask(kind(*given, **more), cards))


def facts(board):
    return board.answer, board.right, board.stars


@pytest.mark.parametrize(
    ("answer", "wrong", "said", "right"),
    [
        (aces, ("EA",), "Something is missing", ("EA", "GA")),
        (aces, ("EA", "H7"), "The seven of hearts does not belong", ("EA", "GA")),
        (lambda cards: np.int64(len(aces(cards))), ("3",), "too many", ("2",)),
        (lambda cards: aces(cards)[0], ("GA",), "It is not the ace of leaves", ("EA",)),
        (lambda cards: np.bool_(aces(cards)[2:] != []), ("yes",), "Look at the cards", ("no",)),
    ],
)
def test_what_the_function_returns_decides_the_form(answer, wrong, said, right):
    board = ask(answer).answer(wrong)
    assert said in board.text
    assert "see the ace" not in board.text
    assert "Of 3, see the ace of acorns." in board.click("retry").answer(right).text
    assert board.progress.stars_in("own") == [2]
    before = board.activity.question
    after = board.click("another").activity.question
    assert (after.form, len(after.cards)) == (before.form, 3)
    assert after.cards != before.cards


def test_hints_feedback_and_further_cards_may_be_the_authors():
    board = ask(
        hints=["One.", {"de": "Zwei."}],
        wrong=lambda cards, given: f"Not {given}!",
        deal=lambda rng: rng.choice(["SA S7", "S8 S9"]),
    )
    assert "Not GA H7!" in board.answer(("GA", "H7")).text
    assert "One." in board.click("hint").text
    assert "Zwei." in board.click("hint").text
    assert facts(board.click("hint").board) == (None, None, 0)
    assert repr(board.click("another").board) == "[1] Well? | SA S7"


def test_each_option_has_its_feedback_and_counts_for_a_skill():
    lesson = SchafkopfLesson("own", "de")
    board = Driver(lesson.multiple_choice("ten", "Was?", OPTIONS, 0, "EX", skill="cards"))
    assert "&lt;b&gt;King" in board.html
    assert "Only four." in board.click("choose:1").text
    assert "Richtig: zehn." in board.click("choose:0").text
    assert board.progress.stars_in("own") == [2]
    assert board.progress.level("cards") is not None


def test_editing_a_question_costs_no_star():
    lesson = SchafkopfLesson("own")
    Driver(lesson.ask(kind(), "EA H7")).answer(("EA",))
    board = Driver(lesson.multiple_choice("ten", "Which?", OPTIONS, 0)).click("choose:0")
    lesson = SchafkopfLesson("own", "de")
    edited = [
        lesson.multiple_choice("ten", "Welche?", OPTIONS[::-1], 1, "EX", "Tipp"),
        lesson.ask(kind(lambda cards: cards[-1], prompt="Nun?"), "Herz 7, Eichel Sau"),
        lesson.ask(replace(kind(), name="other"), "EA H7"),
        lesson.ask(kind(), "EA H8"),
    ]
    Driver(edited[0]).stored(board.progress)
    assert [each.stars for each in edited] == [3, 3, None, None]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (lambda _: ask(lambda cards: 0.5), "The answer of “mine” for EA GA H7 is “0.5”"),
        (lambda _: ask(lambda cards: ["SA"]), "one of these cards"),
        (lambda _: ask(lambda cards: "plenty"), "is “plenty”"),
        (lambda _: ask(explain=lambda cards: None), "explain must be a text"),
        (lambda _: ask(explain="Because."), "explain must be a function"),
        (lambda _: ask(prompt={"fr": "Alors?"}), r"by language \(en or de\)"),
        (lambda _: ask(hints=["a", "b", "c"]), "at most two hints"),
        (lambda lesson: lesson.ask(aces, "EA"), "QuestionKind"),
        (lambda lesson: lesson.ask(kind(), "EA", skill="luck"), "“luck” is not known"),
        (lambda lesson: lesson.multiple_choice("", "?", OPTIONS, 0), "needs a short name"),
        (lambda lesson: lesson.multiple_choice("a", "?", ["no", "so"], 0), "each as a pair"),
        (lambda lesson: lesson.multiple_choice("a", "?", OPTIONS, 2), "from 0 to 1"),
        (lambda lesson: lesson.plot("t", [1, 2], {"y": [1]}), "“y” must be 2 numbers"),
        (lambda lesson: lesson.plot("t", [1, 2], [1, 2]), "as a dict"),
        (lambda lesson: lesson.plot("t", [1], {"y": [np.nan]}), "no point"),
    ],
)
def test_an_authors_mistake_is_named_in_the_cell(cell, said):
    with pytest.raises(BadInput, match=said):
        cell(SchafkopfLesson())


def test_a_plot_spans_its_bands_and_stays_light():
    x = np.arange(10_000)
    errors = np.where(x, 0.25, np.inf)
    board = Driver(SchafkopfLesson("", "de").plot("T", x, {"y": x / 10_000}, {"y": errors}))
    assert re.findall(r'"end">([^<]+)', board.html) == ["−0,5", "0", "0,5", "1", "1,5"]
    assert len(board.html) < 10_000


def test_a_boards_traits_change_together_and_only_in_the_kernel():
    board, seen = SchafkopfLesson("own").count_points("EA EX"), []
    board.observe(lambda _: seen.append(facts(board)), "answer")
    Driver(board).answer(("20",)).answer(("21",)).click("another")
    assert seen == [(("20",), False, None), (("21",), True, 2), (None, None, 2)]
    with pytest.raises(TraitError):
        board.stars = 3
    assert not {"answer", "right", "stars", "state"} & board.get_state().keys()


def test_practice_and_endings_can_be_observed_too():
    practice = Driver(PracticeLesson().practice("trumps", seed=1))
    assert practice.answer(practice.activity.exercise.question.solutions()[0]).board.right
    ending = Driver(QuodlibetLesson().ending("minus", ["EA E7", "EK GK", "E8 G8", "E9 G9"]))
    ending.click("move:EA").wait().click("move:E7").wait()
    assert (ending.board.answer, ending.board.right) == (("EA", "E7"), False)


def test_the_state_comes_once_when_the_deal_is_over():
    table, seen = QuodlibetLesson().play(seed=2), []
    table.observe(lambda change: seen.append(change.new), "state")
    board = Driver(table).wait()
    while not board.activity.over:
        assert seen == []
        board.click(f"move:{board.activity.state.legal_moves()[0]}").wait()
    board.click("reasons").click("close").click("review").click("close").click("next_deal")
    assert [state and state.to_act is None for state in seen] == [True, None]
    assert table.get_state().keys().isdisjoint({"state"})


def test_an_observer_that_fails_costs_no_reply():
    board = Driver(SchafkopfLesson("own").count_points("EA EX"))
    board.board.observe(lambda _: 1 / 0, "right")
    assert "★★★" in board.answer(("21",)).text
    assert "stars/own" in json.dumps(board.sent)


def sketch(board):
    return getattr(board, "board", board)._repr_mimebundle_()[0][SVG]


def test_a_sketch_names_hand_and_trick_in_the_pack_on_screen():
    board = SchafkopfLesson("", "de", "french").legal_cards("EO SX", "GK GU", "wenz")
    words = [each.text for each in ElementTree.fromstring(sketch(board)).findall(".//{*}text")]
    assert words[2:10] == ["Stich", "K", "Nord", "B", "Ost", "Blatt", "D", "10"]
    assert repr(board).endswith("| Stich: GK GU | Blatt: EO SX")


def test_a_sketch_shows_no_hidden_card_and_no_random_one():
    own, *others = fill("EO GO HO SO EU GU HU SU", "", "", "")
    deals = (SchafkopfLesson().play_deal([own, *rest], "wenz") for rest in (others, others[::-1]))
    assert len(set(map(sketch, deals))) == 1
    assert sketch(SchafkopfLesson().play()) == sketch(SchafkopfLesson().play())
