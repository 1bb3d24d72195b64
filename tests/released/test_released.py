"""What the release 6b3bf16 promised. The files in released/ were written by it: never edit them."""

import inspect
import json
import pkgutil
from pathlib import Path

import pytest

from cardlib import records
from cardlib.cards import Hand
from cardlib.game import split_moves
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.records import position_code
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.syllabus import syllabus_of
from support import Driver, boards

RULES = {"schafkopf": schafkopf, "grobhaeusern": grobhaeusern, "quodlibet": quodlibet}


def released(name):
    path = Path(__file__).parent / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))


def unordered(hands):
    return [" ".join(sorted(map(str, hand))) for hand in hands]


@pytest.mark.parametrize(("lesson", "ids"), released("exercises").items())
def test_every_exercise_finds_its_stars(lesson, ids):
    earned = {f"stars/{lesson}/{each}": number % 3 + 1 for number, each in enumerate(ids)}
    numbered = [Driver(board) for board in boards(lesson) if board.source.number]
    numbered[0].stored(Progress(earned))
    added = [0] * (len(numbered) - len(ids))  # later exercises come last, and have no stars yet
    assert [board.text.count("★") for board in numbered] == [*earned.values(), *added]
    assert sorted(numbered[0].progress.stars_in(lesson)) == sorted(earned.values())


def test_beliefs_and_topics_keep_their_names():
    syllabi = [syllabus_of(game) for game in RULES]
    topics = {topic for syllabus in syllabi for topic in syllabus.models}
    beliefs = {belief.name for syllabus in syllabi for belief in syllabus.beliefs}
    for topic, names in released("beliefs").items():
        assert topic in topics
        assert set(names) <= beliefs


@pytest.mark.parametrize("game", released("open-games"), ids=lambda game: game["key"])
def test_an_open_game_goes_on_where_it_was(game):
    tables = [Driver(board) for board in boards(game["lesson"])]
    tables[0].stored(Progress({game["key"]: game["entry"]}))
    (table,) = (table for table in tables if "as you left it" in table.text)
    assert [str(Hand(hand)) for hand in table.activity.state.hands] == game["hands"]
    if game["totals"]:
        assert list(table.activity.match.totals) == game["totals"]


@pytest.mark.parametrize("position", released("positions"), ids=lambda each: each["code"][:9])
def test_a_record_and_a_code_give_their_position(position):
    recorded = records.loads(json.dumps(position["record"]))
    states, shown = position_code.decode(position["code"])
    assert sorted(shown) == position["shown"]
    assert position_code.encode(recorded, shown) == position["code"]
    for state in (recorded, states[-1]):
        assert unordered(state.hands) == position["hands"]
        assert state.to_act == position["to_act"]
        assert (state.result() and list(state.result().scores)) == position["scores"]
        written = json.loads(records.dumps(state))
        assert split_moves(written["moves"]) == split_moves(position["record"]["moves"])
        assert state.rules == recorded.rules
    assert json.loads(records.dumps(recorded)) == position["record"]


@pytest.mark.parametrize("row", released("seeds"), ids=lambda row: f"{row['game']}-{row['seed']}")
def test_a_seed_gives_its_deal(row):
    state = RULES[row["game"]].deal(row["seed"])
    assert json.loads(records.dumps(state))["deal"] == row["deal"]


@pytest.mark.parametrize(("name", "arguments"), released("signatures").items())
def test_a_public_name_keeps_its_arguments_in_order(name, arguments):
    parameters = inspect.signature(pkgutil.resolve_name(name)).parameters
    assert [each for each in parameters if each != "self"][: len(arguments)] == arguments


def test_a_new_bid_shifts_no_code(monkeypatch):
    """It sorts before "pass", and so would have turned "pass, wenz" into other bids."""
    (position,) = (p for p in released("positions") if p["record"]["moves"] == "pass, wenz")
    usual = schafkopf.State.legal_moves
    monkeypatch.setattr(
        schafkopf.State, "legal_moves", lambda s: (schafkopf.Bid("bettel"), *usual(s))
    )
    states, _ = position_code.decode(position["code"])
    assert list(map(str, states[-1].history)) == ["pass", "wenz"]
