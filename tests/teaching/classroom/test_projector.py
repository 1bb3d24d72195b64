import random
import re
from dataclasses import replace

import ipywidgets
import pytest

from cardlib.cards import DECK
from cardlib.games import grobhaeusern, quodlibet
from cardlib.lessons import ClassroomLesson, PracticeLesson, SchafkopfLesson
from cardlib.lessons.classroom import _EXAMPLES
from cardlib.records import position_code
from cardlib.teaching.classroom.projector import Projector
from cardlib.teaching.table.stage import stage_of
from games import GAMES, rufer
from support import Driver, codes, play, playout

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def projector(example="follow"):
    return Driver(ClassroomLesson().projector(example))


def face_up(board):
    return set(re.findall(r'data-card="(..)"', board.html))


def table(state):
    """All that a page can show of a state."""
    views = (state.view(seat) for seat in range(len(state.hands)))
    return [set(hand) for hand in state.hands], [stage_of(state).scene(view) for view in views]


@each_game
def test_a_code_reproduces_the_position(game):
    for seed in range(3):
        for state in playout(game.deal(seed), seed)[::-4]:
            states, shown = position_code.decode(position_code.encode(state, frozenset({1})))
            assert shown == {1}
            assert table(states[-1]) == table(state)


@pytest.mark.parametrize(
    ("code", "example"),
    [
        ("18G5-9Y1Q-8VXC-B90C-QMJ2-XT", "follow"),
        ("1160-RGMM-9KJQ-283G-V2VB-VN", "abeyance"),
        ("12WB-W3HB-DCBB-M0AT-MKNB-GG1X-32EN-9H", "snack"),
    ],
)
def test_version_1_codes_open_however_they_are_typed(code, example):
    for typed in (code, " " + code.lower().replace("-", " ").replace("0", "o").replace("1", "l")):
        assert table(position_code.decode(typed)[0][-1]) == table(projector(example).activity.state)


def test_a_mistyped_or_made_up_code_changes_nothing():
    board, rng = projector(), random.Random(1)
    before, code = board.activity, position_code.encode(board.activity.state)
    for bad in (code[:-1], code[:5] + "U" + code[6:], code[::-1], "<img src=x>", "1" * 999):
        board.send(
            {"action": "address", "turn": board.board.frame["turn"], "value": f"/?code={bad}"}
        )
        assert "is not a position code" in board.text
        assert "<img" not in board.html
        assert board.activity == before
    outcomes = set()
    for _ in range(600):
        text = rng.choice("12") + "".join(rng.choices(position_code.ALPHABET, k=rng.randint(1, 40)))
        try:
            outcomes.add(bool(position_code.decode(text + position_code._check(text))))
        except ValueError as error:
            outcomes.add(error.reason.key)
    assert outcomes <= {True, "code.mistyped"}


def test_hands_are_turned_up_one_at_a_time_and_the_partner_stays_secret():
    state = rufer(1)
    board = Driver(Projector((state,)))
    for seat in range(4):
        assert face_up(board) == {str(card) for hand in state.hands[:seat] for card in hand}
        assert "Partner" not in board.text
        board.click(f"hand:{seat}")
    assert face_up(board) == codes(DECK)


def test_another_card_can_be_tried_and_the_deal_returned_to():
    board = projector()
    asked = board.activity.state
    assert "it does not count as leaves" in board.click("move:GO").text
    for _ in range(3):
        board.click("back")
    board.click("hand:1").click("move:SA").click("next").click("return")
    assert board.click("next").click("next").click("next").activity.state == asked


@each_game
def test_every_position_can_be_shown_shared_printed_and_asked_about(game):
    board, asked = Driver(Projector((game.deal(2),), shown=frozenset(range(3))), "de"), 0
    while "next" in board.actions:
        assert board.click("next").board.frame["wait"] is None
        if "ask" in board.actions:
            poll = board.click("ask").click("more:1").click("reveal").activity
            assert board.html.count("cl-option cl-right") == 1
            assert board.html.count("cl-option cl-wrong") == len(poll.answers) - 1 >= 1
            asked += bool(board.click("close"))
    assert asked
    board.click("slips").click("share")
    assert board.sent[-1]["print"].count("data-card=") >= 4 * 6


@pytest.mark.parametrize("example", _EXAMPLES)
def test_every_example_shows_a_belief_behind_a_wrong_option(example):
    assert "The mistaken idea" in projector(example).click("ask").click("reveal").text


def test_stepping_on_in_the_abeyance_example_ends_in_an_abeyance():
    assert "no cards are shown and nobody wins" in projector("abeyance").click("next").text


def test_an_abeyance_shows_the_pot_that_its_text_names():
    (shown,) = projector("abeyance").click("next").board.source.activity.scene().blocks
    assert shown.centre[0].count == 4 * 3  # all four make up the stake of 1 and the raise of 2


def test_each_game_is_shown_in_its_usual_pack_until_somebody_chooses():
    board = Driver(ClassroomLesson().projector("neighbor"))
    assert "of spades" in board.text
    assert board.click("share").board.source.voice.pack == "french"
    assert "of spades" in board.click("close").click("ask").click("reveal").text
    board.send({"action": "pack"})
    assert "of leaves" in board.text
    assert "of leaves" in Driver(ClassroomLesson().projector("follow")).text
    assert "of leaves" in Driver(ClassroomLesson(pack="bavarian").projector("neighbor")).text
    assert PracticeLesson().practice("quodlibet", seed=1).source.voice.pack == "french"


def test_a_teachers_form_deals_or_says_what_is_wrong():
    board = projector("follow").set_up("show_deal", game="quodlibet", seed=" 7 ", terms="Kein Herz")
    assert board.activity.state.contract == "no_hearts"
    board.set_up("show_deal", game="grobhaeusern", hands="EA EK G7 H8\n\nSA SK <b> H9")
    assert "“<b>” is not a card" in board.text
    assert board.activity.state.contract == "no_hearts"


def test_a_teachers_dashboard_follows_its_controls_on_one_board():
    lesson, cards = SchafkopfLesson(), ipywidgets.Text("EA")
    board = Driver(lesson.dashboard(lesson.count_points, cards=cards).board)
    cards.value = "EA EX"
    cards.value = "E6"
    assert "There is no 6" in board.text
    assert board.click("enter", "21").activity.solved
    assert len(lesson._session.boards) == 1


def shared(board):
    (share,) = board.click("share").activity.scene().blocks
    return share


@pytest.mark.parametrize(
    "start",
    [
        *(grobhaeusern.deal(players, players) for players in (2, 4, 8)),
        _EXAMPLES["call"].start,
        replace(quodlibet.deal(1), left=("open_trousers", "snack")),
    ],
)
def test_a_shared_position_deals_the_class_the_teachers_cards_whatever_is_played(start):
    for seed in range(12):
        line = playout(start, seed)
        at = seed % 3 if start.game == "grobhaeusern" else 0
        code = shared(Driver(Projector(tuple(line), at))).code
        pupils = position_code.decode(code)[0][-1]
        for teachers in line[at + 1 : at + 20]:
            pupils = pupils.play(teachers.history[-1])
            assert list(map(set, pupils.hands)) == list(map(set, teachers.hands))


def slip(board):
    return [" ".join(str(face.card) for face in row.faces) for row in board._slip().blocks]


@pytest.mark.parametrize("example", ["call", "pair", "abeyance"])
def test_a_grobhaeusern_slip_has_all_four_cards_of_each_hand(example):
    hands = ["EK GK H9 S7", "EO GO HO S8", "HA HX H8 H7", "SA SK E7 G9"]
    assert slip(projector(example).activity) == hands


def test_a_slip_of_a_shuffled_deal_has_the_cards_that_will_be_dealt():
    start = grobhaeusern.deal(7, 3)
    later = play(start, "stake, call, call, decline")
    assert slip(Projector((start,))) == list(map(str, later.hands))


@pytest.mark.parametrize("example", ["call", "abeyance"])
def test_a_poll_leaves_the_table_as_it_stands(example):
    (asked,) = projector(example).click("ask").activity.scene().blocks
    assert [place.seat for place in asked.places] == [0, 1, 2, 3]


def test_share_keeps_its_link_after_a_mistyped_code():
    board, page = projector("follow"), "http://school/voila/render/en/20-classroom.ipynb"
    board.send({"action": "address", "turn": 0, "value": f"{page}?code=1ABC"})
    for code in ("1ABC", "1160-RGMM-9KJQ-283G-V2VB-VN"):
        board.set_up("show_code", code=code)
        share = shared(board)
        assert share.link == f"{page}?code={share.code}"
