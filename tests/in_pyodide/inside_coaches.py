"""All that asks a coach. A driver's click fails on an error that the table has made up for."""

import random

import pytest

from cardlib.boards.host import Host, hosting
from cardlib.games import schafkopf
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.lessons import GrobhaeusernLesson, PracticeLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.lessons.schafkopf.typed_view import typed_view
from cardlib.teaching.scene.parts import Tone
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.table.what_now import WhatNow
from cardlib.teaching.tutor.course import ENDINGS, TOPICS
from cardlib.teaching.tutor.progress import Progress
from driving import PlainDriver, logged_errors, play_ending
from own_hands import LOG
from positions import GROBHAEUSERN, QUODLIBET, SCHAFKOPF, played, schafkopf_deal

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # numpy's, on an overflow


@pytest.fixture(autouse=True)
def _nothing_fails_quietly():
    with hosting(Host()), logged_errors() as errors:
        yield
    if errors:
        raise errors[0]


def check_hints(states):
    for state in states:
        table = Play(stage_of(state), state, state.to_act, coach_hints=True)
        advice = PlainDriver(table).click("hint").wait().activity.advice
        assert advice.best in state.legal_moves()
        assert advice.reasons


def first_and_late_trick(start):
    """The late one is the last but two, or the last of a deal that ends early."""
    states = [state for state in played(start)[:-1] if state.contract]
    late = min(len(start.hands[0]) - 3, len(states[-1].tricks))
    asked = [state for state in states if len(state.tricks) in (0, late)]
    for number in (0, late):
        assert {state.to_act for state in asked if len(state.tricks) == number} == {0, 1, 2, 3}
    return asked


@pytest.mark.parametrize("name", SCHAFKOPF)
def test_schafkopf_hints_for_every_seat(name):
    check_hints(first_and_late_trick(SCHAFKOPF[name]()))


@pytest.mark.parametrize("forehand", [1, 2, 3])
def test_a_rufers_declarer_gets_a_hint_at_every_place_in_the_first_trick(forehand):
    states = played(schafkopf_deal("rufer", short=False, forehand=forehand))
    check_hints([next(state for state in states if state.to_act == 0)])


def test_a_stock_beyond_32_bits_is_coached():
    rules = schafkopf.Rules(schafkopf.Tariff(), all_pass="stock", short=True)
    hands = SCHAFKOPF["rufer-short"]().hands
    check_hints([schafkopf.position(hands, "rufer G", rules=rules, stock=2**40)])


@pytest.mark.parametrize("name", QUODLIBET)
def test_quodlibet_hints_for_every_seat(name):
    start = QUODLIBET[name]()
    if name == "snack":
        states = played(start)[:-1]
        check_hints([*states[:4], *states[-8:-4]])
    else:
        check_hints(first_and_late_trick(start))


@pytest.mark.parametrize("name", GROBHAEUSERN)
def test_grobhaeusern_hints_at_every_bet(name):
    check_hints(played(GROBHAEUSERN[name](), "beginner")[:-1])


def test_what_now_answers_a_declarer_who_leads():
    contract = contract_from_text("Sauspiel auf die Blaue")
    view = typed_view(contract, 0, 0, "EO GO HU HA H9 G7 EA SX", "")
    assert PlainDriver(WhatNow(view)).wait().board.scene.feedback.tone is Tone.HINT


def started(board, **settings):
    (form,) = board.forms.values()
    board.show(form.start(**form.values({}) | settings))
    return PlainDriver(board).wait()


MATCHES = {
    "schafkopf": lambda: started(SchafkopfLesson("a").play(seed=1, bots="strong"), deals=4),
    "grobhaeusern": lambda: started(GrobhaeusernLesson("b").play(seed=1, bots="strong"), deals=4),
    "quodlibet": lambda: started(QuodlibetLesson("c").play(seed=1, bots="strong"), rounds=(3,)),
}


def check_review(table):
    review = table.click("review").wait().activity
    assert any(decision.fair.estimates for decision in review.decisions)
    assert all(decision.hindsight is not None for decision in review.decisions)
    table.click("close")


@pytest.mark.parametrize("game", MATCHES)
def test_a_whole_match_against_strong_bots_and_a_review(game):
    table, rng, reviewed = MATCHES[game](), random.Random(0), False
    assert table.activity.level == ("strong",)
    while True:
        while not table.activity.over:
            table.click(f"move:{rng.choice(table.activity.state.legal_moves()[:2])}").wait()
        if not reviewed and len(table.activity.own_turns()) > 2:
            check_review(table)
            reviewed = True
        if "next_deal" not in table.actions:
            break
        table.click("next_deal").wait()
    assert table.activity.match.after(table.activity.state).over
    assert reviewed


def test_a_log_is_judged():
    viewer = PlainDriver(SchafkopfLesson("log").open_record()).upload("open_record", LOG.encode())
    assert "8 of 8 decisions judged" in viewer.click("choose:3").wait().text


@pytest.mark.parametrize("topic", [topic for topic in TOPICS if topic not in ENDINGS.values()])
def test_fresh_questions_of_every_topic(topic):
    board = PlainDriver(PracticeLesson().practice(topic, seed=1))
    for _ in range(6):
        board.answer(board.activity.exercise.question.solutions()[0])
        assert board.activity.exercise.solved
        board.click("onward")


@pytest.mark.parametrize("topic", ENDINGS.values())
@pytest.mark.parametrize("level", range(1, 6))
def test_an_ending_of_every_level_gives_a_hint_and_can_be_solved(topic, level):
    board = PlainDriver(PracticeLesson().practice(topic, seed=1))
    board.stored(Progress({f"rung/{topic}": 2 * level - 1, f"skill/{topic}": 0}))
    assert board.click("hint").board.scene.feedback.tone is Tone.HINT
    goal = play_ending(board).activity.exercise
    assert (goal.level, goal.stars) == (level, 2)
