"""A lecturer's bot: asked for a move, compared with another, and seated at a table."""

import json
import math
import statistics
from functools import partial

import pytest
from IPython.lib.pretty import pretty

from cardlib import BadInput, bots
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson
from support import Driver, fill

HANDS = fill("GK", "EO GA G7", "", "")
FOLLOWING = schafkopf.position(HANDS, "wenz").play("GK")
compare = partial(bots.compare, progress=False)


def first(view, rng):
    return view.legal_moves()[0]


def careless(view, rng):
    return rng.choice(view.legal_moves())


def broken(view, rng):
    return view.hand[99]


def stubborn(view, rng):
    return "EO"


@pytest.mark.parametrize("answer", ["GA", " gras sau", "ace of leaves", "A♠"])
def test_a_bot_may_name_its_card(answer):
    assert bots.choose(FOLLOWING.view(1), lambda view, rng: answer).move.code == "GA"


def test_a_bot_may_say_its_bid_or_hand_over_to_one_of_ours():
    view = schafkopf.deal(1).view(0)
    assert bots.choose(view, lambda view, rng: "Weiter").move == schafkopf.Bid("pass")
    assert bots.choose(view, lambda view, rng: bots.choose(view)) == bots.choose(view)


def test_the_seed_decides_a_bots_luck():
    moves = [bots.choose(FOLLOWING.view(1), careless, seed % 10).move for seed in range(20)]
    assert moves[:10] == moves[10:]
    assert len(set(moves)) > 1


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        (broken, r"“broken” \(West\) failed with IndexError.\nLine \d+, in broken: tuple index"),
        (stubborn, r"“stubborn” \(West\) made no legal move.\nIt answered “EO”.*leaves"),
        (lambda view, rng: None, r"answered “None”. Return one of view.legal_moves"),
        (lambda view, rng: view.legal_moves(), r"Return one of view.legal_moves"),
        (lambda view: "GA", r"called with a view and a random generator"),
    ],
)
def test_a_faulty_bot_is_named_with_the_position(bot, said):
    with pytest.raises(bots.BotError, match=said) as failure:
        bots.choose(FOLLOWING.view(1), bot)
    assert f"Hand of seat 1: {FOLLOWING.view(1).hand}\nTrick: GK\n" in str(failure.value)


def test_a_fault_in_a_comparison_can_be_played_again():
    with pytest.raises(
        bots.BotError, match=r"Seed of the deal: 5/1\nMoves so far: pass$"
    ) as failure:
        compare(first, broken, seed=5)
    assert failure.value.state == schafkopf.deal("5/1").play("pass")
    assert isinstance(failure.value.__cause__, IndexError)


@pytest.mark.parametrize("game", ["schafkopf", "quodlibet", partial(grobhaeusern.deal, players=3)])
def test_swapping_sides_cancels_the_luck_of_the_deal(game):
    rows = compare(careless, careless, 5, game)
    assert [row["gain"] for row in rows] == [0] * 5
    assert (rows[-1]["low"], rows[-1]["high"]) == (-math.inf, math.inf)


def test_scores_are_those_of_the_seats_that_each_bot_had():
    def start(seed):
        return grobhaeusern.position(["EA GA HA SA", "E7 G8 H9 SK"]).play("stake")

    def folds(view, rng):
        return "decline" if view.objection("fold") else "fold"

    def calls(view, rng):
        return "call" if view.objection("raise 1") else "raise 1"

    def scores(*seated):
        state = start("")
        while state.to_act is not None:
            state = state.play(seated[state.to_act](state.view(state.to_act), None))
        return state.result().scores

    (row,) = compare(folds, calls, 1, start)
    called, folded = scores(folds, calls), scores(calls, folds)
    assert row["score"] == (called[0] + folded[1]) / 2
    assert row["other_score"] == (called[1] + folded[0]) / 2
    assert row["gain"] == row["score"] - row["other_score"] != 0


def test_the_interval_is_students_and_fewer_penalties_are_a_gain():
    rows = compare("steady", careless, 30, partial(quodlibet.deal, contract="minus"))
    gains = [row["other_score"] - row["score"] for row in rows]
    for count, t in ((4, 3.182), (6, 2.571), (10, 2.262), (30, 2.045)):
        mean, error = (
            statistics.mean(gains[:count]),
            t * statistics.stdev(gains[:count]) / count**0.5,
        )
        row = rows[count - 1]
        assert (row["mean"], row["high"] - mean, mean - row["low"]) == pytest.approx(
            (mean, error, error), rel=1e-3
        )
    assert rows[-1]["low"] > 0


def test_seeds_repeat_and_share_no_deal_and_a_bar_shows_progress(capsys):
    one, again, other = (bots.compare(careless, first, 3, seed=seed) for seed in (1, 1, 2))
    assert one == again
    assert not {row["seed"] for row in one} & {row["seed"] for row in other}
    assert capsys.readouterr().err.endswith(f"\rcareless – first {'█' * 20} 3/3\n")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: compare("smart"), "“smart” is not known as a bot"),
        (lambda: compare(first, deals=0), "deals must be a whole number"),
        (lambda: compare(first, game="skat"), "“skat” is not known"),
        (lambda: compare(first, game=lambda seed: None), "must return a deal"),
        (lambda: SchafkopfLesson().play(bots=[]), "at least one bot"),
        (lambda: SchafkopfLesson().play(bots=[first, 3]), "“3” is not known as a bot"),
        (lambda: SchafkopfLesson().play(table="pub", rules="kontra"), "not both"),
        (lambda: SchafkopfLesson().play(rules=quodlibet.Rules()), "this game's Rules"),
        (lambda: GrobhaeusernLesson().play(rules="jacks"), "this game's Rules"),
        (lambda: QuodlibetLesson().play(rules=schafkopf.Rules()), "this game's Rules"),
    ],
)
def test_bad_arguments_are_named(call, said):
    with pytest.raises(BadInput, match=said):
        call()


@pytest.mark.parametrize(
    ("lesson", "rules"),
    [
        (SchafkopfLesson, schafkopf.Rules(short=True, all_pass="ramsch")),
        (GrobhaeusernLesson, grobhaeusern.Rules(cards=5, max_raise=2)),
        (QuodlibetLesson, quodlibet.Rules(austrian_plus=True)),
    ],
)
def test_a_table_takes_rules_and_bots_and_keeps_its_game(lesson, rules):
    asked = set()

    def bot(name, view, rng):
        asked.add((name, view.seat))
        return view.legal_moves()[0]

    table = lesson("own").play(seed=1, rules=rules, bots=[partial(bot, "a"), partial(bot, "b")])
    board = Driver(table).wait()
    while table.state is None:
        board.click(f"move:{board.activity.state.legal_moves()[0]}").wait()
    assert table.state.rules == rules
    assert asked == {("a", 1), ("b", 2), ("a", 3)}
    assert not {"level", "wild", "kontra", "one_pile"} & board.fields.keys()
    edited = lesson("own").play(seed=1, rules=rules, bots=careless)
    Driver(edited).stored(board.progress)
    assert edited.state == table.state


def test_a_bot_that_fails_at_the_table_is_named_and_shows_no_card():
    board = Driver(SchafkopfLesson().play(seed=1, bots=stubborn)).click("move:pass")
    board.send({"action": "tick", "turn": board.board.frame["turn"]})
    assert "The bot “stubborn” (Resi) made no legal move. Its cards stay hidden" in board.text
    assert board.board.frame["wait"] is None
    assert "undo" in board.actions


def test_a_comparison_shows_only_its_last_row_in_a_notebook():
    rows = compare(first, careless, 5, "grobhaeusern")
    assert [f"'deal': {number}," in pretty(rows) for number in (1, 4, 5)] == [False, False, True]
    assert json.loads(json.dumps(rows)) == rows
