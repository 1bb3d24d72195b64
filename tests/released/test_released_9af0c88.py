"""What the release 9af0c88 saved. It wrote the files in released/9af0c88: never edit them.

progress-shown.json holds what its boards showed of progress.json. browser/test_released_class.py
opens its class.
"""

import json
from pathlib import Path

import pytest

from cardlib import records
from cardlib.cards import Hand
from cardlib.records import position_code
from cardlib.teaching.classroom import hand_in
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.progress import Progress
from support import Driver, boards

FOLDER = Path(__file__).parent / "9af0c88"


def released(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


SHOWN = released("progress-shown")


def written(hands):
    return [str(Hand(hand)) for hand in hands]


@pytest.fixture(params=["browser", "file"])
def page(request):
    """A lesson's boards for the learner of progress.json, kept in the browser or imported."""
    if request.param == "file":
        progress = Progress().imported((FOLDER / "progress.json").read_bytes())
    else:
        progress = Progress(released("progress")["entries"])

    def opened(lesson):
        drivers = [Driver(board) for board in boards(lesson)]
        drivers[0].stored(progress)
        return drivers

    return opened


@pytest.mark.parametrize(("lesson", "ids"), released("exercises").items())
def test_every_exercise_finds_its_stars(lesson, ids):
    earned = {f"stars/{lesson}/{each}": number % 3 + 1 for number, each in enumerate(ids)}
    numbered = [Driver(board) for board in boards(lesson) if board.source.number]
    numbered[0].stored(Progress(earned))
    stars = [board.text.count("★") for board in numbered]
    assert [count for count in stars if count] == list(earned.values())


@pytest.mark.parametrize(("lesson", "earned"), SHOWN["stars"].items())
def test_a_learner_keeps_their_stars(page, lesson, earned):
    stars = [board.text.count("★") for board in page(lesson)]
    assert list(filter(None, stars)) == list(filter(None, earned))


def test_a_progress_file_opens_whole():
    progress = Progress().imported((FOLDER / "progress.json").read_bytes())
    assert progress.entries == released("progress")["entries"]


def test_skills_and_beliefs_are_kept(page):
    entries = released("progress")["entries"]
    learnt = {key: entries[key] for key in entries if key.startswith(("skill/", "belief/"))}
    progress = page("00-start")[0].progress
    assert {key: progress.get(key) for key in learnt} == learnt


@pytest.mark.parametrize("game", SHOWN["games"], ids=lambda game: game["lesson"])
def test_an_open_game_goes_on_where_it_was(page, game):
    (table,) = (board for board in page(game["lesson"]) if "as you left it" in board.text)
    state, match = table.activity.state, table.activity.match
    assert written(state.hands) == game["hands"]
    assert list(map(str, state.history)) == game["moves"]
    assert (match and list(match.totals)) == game["totals"]
    table.click(f"move:{state.view(0).legal_moves()[0]}")
    assert len(table.activity.state.history) > len(state.history)


def test_the_drills_wait_in_their_order(page):
    (board,) = (board for board in page("19-practice") if "7 to put right" in board.text)
    for drill in SHOWN["drills"]:
        state, seat = board.activity.table.state, board.activity.table.seat
        assert {"game": state.game, "seat": seat, "hand": written(state.hands)[seat]} == drill
        board.click("onward")


def test_a_final_check_goes_on(page):
    assert "Final check: question 3 of 12" in page("19-practice")[0].text


def test_homework_goes_on(page):
    def opened(task):
        return page("19a-homework")[0].click("address", f"https://school.example/?task={task}")

    assert "Jörg You have 13 of 36 stars" in opened("lessons-3").text
    assert "Question 5 of 10" in opened("topic-trumps").text
    table = opened("tournament-schafkopf").wait().activity.table
    assert written(table.state.hands) == SHOWN["homework"]["tournament_hands"]


@pytest.mark.parametrize(
    ("file", "task", "name", "score", "done", "deals"),
    [
        ("lessons", "lessons-3", "Jörg", 13, 5, []),
        ("topic", "topic-follow", "Dora", 7, 10, []),
        ("tournament-schafkopf", "tournament-schafkopf", "Emil", -180, 4, [0, 50, -180, -50]),
        ("tournament-grobhaeusern", "tournament-grobhaeusern", "Emil", -7, 4, [-11, 5, 0, -1]),
        ("tournament-quodlibet", "tournament-quodlibet", "Emil", 0, 4, [-60, 10, 20, 30]),
    ],
)
def test_a_hand_in_counts_as_the_pupil_was_told(file, task, name, score, done, deals):
    data = (FOLDER / f"hand-in-{file}.json").read_bytes()
    read = hand_in.read(data, chapters(NOTEBOOKS / "en"))
    assert (str(read.task), read.name) == (task, name)
    assert (read.result.score, read.result.done) == (score, done)
    assert [scored for _, scored in read.result.lines] == deals
    given = [(topic, right) for _, topic, right in json.loads(data)["work"]["answers"]]
    assert [(answer.topic, answer.right) for answer in read.answers] == given


@pytest.mark.parametrize("position", released("positions"), ids=lambda each: each["code"][:9])
def test_a_record_and_a_code_give_their_position(position):
    found = [records.loads(json.dumps(position["record"]))]
    for code in (position["code"], position["with_stock"]):
        states, shown = position_code.decode(code)
        assert sorted(shown) == position["shown"]
        found.append(states[-1])
    for state in found:
        assert [" ".join(sorted(map(str, hand))) for hand in state.hands] == position["hands"]
        assert state.to_act == position["to_act"]
        assert (state.result() and list(state.result().scores)) == position["scores"]
        assert state.rules == found[0].rules
