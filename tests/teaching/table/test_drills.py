"""A review's mistakes come back in practice, which also has two topics of judgement."""

import json
import random
import subprocess
import sys
from itertools import islice

import pytest

from cardlib import records
from cardlib.game.advice import Estimate, Grade, Verdict
from cardlib.games import schafkopf
from cardlib.lessons import PracticeLesson
from cardlib.lessons.schafkopf.judgement import MODELS
from cardlib.lessons.schafkopf.judgement.tactics import LeadByRole, Overtake, SmearOrSave
from cardlib.message import Message
from cardlib.teaching.scene.parts import Face, Tone, parts
from cardlib.teaching.table.coach import Coach
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.record_viewer import RecordViewer
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.tutor.mistakes import queue
from cardlib.teaching.tutor.practice import next_topic
from cardlib.teaching.tutor.progress import Progress
from cardlib.text import Voice
from games import GAMES
from own_mistakes import HANDS, drills, kept, rufer
from support import Driver, fill, play, playout


class FussyCoach(Coach):
    """Objects to the first legal move and to no other, in any game, and notes what it is asked."""

    units = "by_tariff"

    def __init__(self):
        self.asked = []

    def judge(self, view, move, seed):
        self.asked.append((view, seed))
        first, *_, last = view.legal_moves()
        grade = Grade.MISTAKE if move == first else Grade.BEST if move == last else Grade.SOUND
        remarks, worth = (Message("review.no_lesson"),), {last: Estimate(0, 0)}
        return Verdict(move, last, grade=grade, remarks=remarks, estimates=worth, deals=1)

    def moment(self, view):
        return Message("review.option")

    def hindsight(self, states, turn, verdict):
        return {}

    def line(self, state, move):
        return ()


@pytest.fixture
def coach(monkeypatch):
    fussy = FussyCoach()
    for stage in {type(game.stage) for game in GAMES}:
        monkeypatch.setattr(stage, "coached", True)
        monkeypatch.setattr(stage, "coach", lambda self: fussy)
    return fussy


def moves_of(state):
    return state.view(state.to_act).legal_moves()


def answer(board, pick):
    return board.click(f"move:{moves_of(board.activity.table.state)[pick]}").wait()


def first_moves(state):
    states = [state]
    while states[-1].to_act is not None:
        states.append(states[-1].play(moves_of(states[-1])[0]))
    return states


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_drill_asks_the_coach_what_the_review_asked(game, coach):
    states = first_moves(game.deal(2))
    seat = next(state.to_act for state in states if len(state.legal_moves()) > 1)
    table = Driver(Play.after(stage_of(states[0]), states, seat)).click("review").wait()
    assert "will come back in practice" in table.text
    reviewed, coach.asked = coach.asked, []
    board = drills(Progress().imported(table.progress.exported()), "de")
    for _ in reviewed:
        answer(board, 0).click("onward")
    assert coach.asked == reviewed != []


def test_the_real_coach_fails_an_ace_thrown_to_the_declarer_and_passes_a_trump():
    board = drills(kept(rufer("E9 EX EA", forehand=2)))  # West is void, and plays last
    for card, tone in (("SA", Tone.WRONG), ("H7", Tone.RIGHT)):
        assert board.click(f"move:{card}").wait().activity.scene().feedback.tone is tone
        assert "The figures" in board.text
        board.click("retry")


def test_a_record_reviewed_twice_keeps_each_position_once(coach):
    record = records.dumps(first_moves(rufer())[-1]).encode()
    viewer = Driver(RecordViewer()).upload("open_record", record).click("review").wait()
    once = viewer.progress.entries
    assert len(queue(viewer.progress)) == len(coach.asked)
    assert viewer.click("close").click("review").wait().progress.entries == once
    assert "drill/" not in str(viewer.stored(Progress()).click("show:0").progress.entries)


def test_hidden_cards_stay_hidden_and_a_refused_card_does_not_count(coach):
    board = drills(before := kept(rufer("EO")))
    shown = {str(p.card) for p in parts(board.activity.scene().blocks) if isinstance(p, Face)}
    assert shown - {"None"} == {"EO", *HANDS[1].split()}
    assert "plays the Ober of acorns" in board.text
    board.click("move:SA").wait()
    assert (coach.asked, board.progress.entries) == ([], before.entries)


def test_two_right_answers_with_another_between_them_end_a_drill(coach):
    board, seats = drills(kept(rufer(), rufer("EO"))), []
    for pick in (1, 1, -1, 0, -1, -1):  # West's miss undoes West's first right answer
        seats.append(board.activity.table.seat)
        board = drills(answer(board, pick).progress)  # a reload
    assert seats == [0, 1, 0, 1, 1, 1]
    assert "No mistakes are waiting" in board.text


def test_only_the_first_move_counts_and_a_drill_can_be_skipped(coach):
    board = answer(drills(kept(rufer(), rufer("EO"))), 0)
    assert "Better: " in board.text
    assert "The best choice." in answer(board.click("retry"), -1).text
    assert board.click("onward").click("onward").activity.table.seat == 0
    assert [board.progress.get(key)["right"] for key in queue(board.progress)] == [0, 0]


def test_the_newest_twenty_are_kept_and_an_import_pushes_none_out(monkeypatch):
    states = playout(rufer(), 0)[:23]
    older = kept(states[0]).exported()
    progress = kept(*states)
    moves = [progress.get(key)["record"]["moves"] for key in queue(progress)]
    assert [len(each.split()) for each in moves] == list(range(3, 23))
    assert progress.imported(older).entries == progress.entries

    monkeypatch.setattr("cardlib.teaching.tutor.progress.clock", lambda: progress.latest + 1)
    made_again = kept(states[0])
    assert progress.imported(made_again.exported()).entries == progress.entries | made_again.entries


def test_drills_are_erased_with_the_rest(coach):
    board = drills(kept(rufer()))
    assert "No mistakes are waiting" in board.stored(board.progress.erased([""])).text


@pytest.mark.parametrize(
    "damage",
    [
        {"right": "yes"},
        {"record": {"moves": "\ud800"}},
        {"record": {}},
        {"record": json.loads(records.dumps(rufer())) | {"moves": "SA"}},
        {"record": json.loads(records.dumps(playout(rufer(), 0)[-1]))},
    ],
)
def test_a_damaged_drill_spoils_nothing_else(damage, coach):
    entries = dict(kept(rufer(), rufer("EO")).entries, pack="french")
    first = next(iter(entries))
    entries[first] = entries[first] | damage
    file = json.dumps({"format": "cardlib-progress", "version": 2, "entries": entries})
    for progress in (Progress(entries), Progress().imported(file)):
        board = drills(progress)
        assert (board.activity.table.seat, board.progress.get("pack")) == (1, "french")
        assert "1 to put right" in board.text


def test_numpy_waits_until_a_move_is_judged():
    script = f"""
import sys, cardlib.lessons
from cardlib.teaching.table.drills import Drills
from cardlib.teaching.tutor.practice import start_practice
from cardlib.teaching.tutor.progress import Progress
assert Drills().resume(Progress({kept(rufer()).entries!r})).scene().actions()
start_practice("met", 0).scene()
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("seat", "right"), [(0, "trump"), (1, "called"), (2, "trump")])
def test_the_first_lead_goes_by_role(seat, right):
    question = LeadByRole(rufer(forehand=seat).view(seat))
    assert question.is_clear()
    assert question.solutions() == ((right,),)


@pytest.mark.parametrize(
    ("kind", "hand", "trick", "declarer", "right"),
    [
        (SmearOrSave, "EX E7", "EA E8 E9", 2, "EX"),
        (SmearOrSave, "EX E7", "EA E8 E9", 1, "E7"),
        (SmearOrSave, "EX E7", "EK E8 E9", 1, None),  # the ten would take the trick
        (Overtake, "GO SU", "EA E8 E9", 1, "SU"),
        (Overtake, "GO SU", "EA E8 E9", 2, None),  # the trick is a friend's
        (Overtake, "GO HO", "EA E8 E9", 1, None),  # one is as good as the other
        (Overtake, "GO SU", "EK E8 E9", 1, None),  # it is hardly worth a trump
    ],
)
def test_the_last_seat_against_a_solo(kind, hand, trick, declarer, right):
    """West leads and South is last; West (1) or North (2) plays alone."""
    hands = fill(f"{hand} G7 G8 G9 S7 S8 S9", *trick.split())
    start = schafkopf.position(hands, "solo H", declarer=declarer, forehand=1)
    question = kind(play(start, trick).view(0))
    assert question.is_clear() == bool(right)
    assert not right or question.solutions() == ((right,),)


@pytest.mark.parametrize("model", [*MODELS["tactics"], *MODELS["hand_strength"][1:]])
def test_every_answer_has_a_reason_in_both_languages(model):
    for question in islice(model.relatives(random.Random(0)), 8):
        assert 0 < len(question.solutions()) < len(question.tokens())
        for answer in zip(question.tokens()):
            why = question.why_right if answer in question.solutions() else question.why_wrong
            said = (*why(answer), question.nudge(), question.rule())
            assert all(Voice("en")(each) != Voice("de")(each) for each in said)


def test_judgement_is_on_the_menu_but_not_in_whole_game_practice_or_the_check():
    board, rng = Driver(PracticeLesson().practice(seed=1)), random.Random(0)
    assert {"scope:tactics", "scope:hand_strength"} <= set(board.actions)
    drawn = {next_topic("schafkopf", "", Progress(), rng) for _ in range(200)}
    assert not MODELS.keys() & {*drawn, *board.click("final:schafkopf").activity.plan}
