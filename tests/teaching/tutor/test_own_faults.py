"""A fault in an author's function reaches the author with its name and line, and no learner."""

import functools

import ipywidgets
import pytest

from cardlib import BadInput
from cardlib.boards.host import Host, hosting
from cardlib.lessons import QuestionKind, SchafkopfLesson
from cardlib.publish.plain import plain_runner
from support import Driver

FOR_LEARNER = "The lesson has a fault here"
START = """from cardlib.lessons import *; import ipywidgets; lesson = SchafkopfLesson()
def kind(**own): return QuestionKind("k", "Well?", **{"answer": len, "explain": str} | own)"""


def cell(source):
    run = plain_runner()
    run(START)
    return run(source)[0]


def send(board, action, value=""):
    board.send({"action": action, "turn": board.board.frame["turn"], "value": value})
    return board


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("kind(wrong=lambda cards: 'no')", r"“wrong”.*with \(cards, given\), but takes \(cards\)"),
        (
            "\nkind(deal=lambda: 'EA GA')",
            r"“deal”.*\(rng\), but takes \(\).\n  Line 2, in <lambda>",
        ),
        ("def f(a, b): 1\nkind(answer=f)", r"“answer”.*\n  Line 1, in f"),
        ("def f(a): 1\nlesson.ask(kind(explain=f), 'EA')", r"must be a text.*\n  Line 1, in f"),
        ("def f(a): return 0.5\nlesson.ask(kind(answer=f), 'EA')", r"“0.5”.*\n  Line 1, in f"),
        ("lesson.dashboard(lesson.count_points, cards='EA GA')", "cards must be an ipywidgets"),
        ("lesson.dashboard(lesson.count_points, cards=ipywidgets.Button())", "with a value"),
        (
            "lesson.dashboard(lesson.count_points, card=ipywidgets.Text('EA'))",
            r"controls are named \(card\), but it takes \(cards",
        ),
        ("lesson.dashboard(lesson.show('EA'))", "dashboard must be a function"),
        ("def f():\n  1 / 0\nlesson.dashboard(f)", "ZeroDivisionError.*\n  Line 2, in f"),
        ("def f(): 1\nlesson.dashboard(f)", "returns one board.*\n  Line 1, in f"),
    ],
)
def test_what_can_be_known_at_once_is_refused_in_the_cell(source, said):
    with pytest.raises(BadInput, match=said):
        cell(source)


@pytest.mark.parametrize(
    ("role", "body", "why", "line", "for_learner"),
    [
        ("wrong", "return {}['secret']", "KeyError: 'secret'", 2, "That is too many."),
        ("wrong", "return ['secret']", "must be a text", 1, "That is too many."),
        ("deal", "return {}['secret']", "KeyError: 'secret'", 2, FOR_LEARNER),
        ("deal", "return 'secret'", "“secret” is not a card", 1, FOR_LEARNER),
        ("deal", "return None", "“None”", 1, FOR_LEARNER),
        ("explain", "return {'EA GA': 'Two.'}[str(given[0])]", "KeyError", 2, "Well?"),
        ("explain", "return {'EA GA': 'Two.'}.get(str(given[0]))", "must be a text", 1, "Well?"),
        ("answer", "return {'EA GA': 2}[str(given[0])]", "KeyError", 2, "Well?"),
        ("answer", "return {'EA GA': 2}.get(str(given[0]), 0.5)", "is “0.5”", 1, "Well?"),
    ],
)
def test_a_questions_function_fails_on_a_click(role, body, why, line, for_learner):
    own = f"def mine(*given):\n  {body}\nlesson.ask(kind({role}=mine), 'EA GA')"
    board = Driver(cell(own))
    if role == "wrong":
        send(board, "enter", "3")
    else:
        send(send(board, "enter", "2"), "another")
    assert f"“{role}”" in board.board.fault
    assert why in board.board.fault
    assert f"Line {line}, in mine" in board.board.fault
    assert for_learner in board.text
    assert not any(word in board.text for word in ("secret", "mine", "Error", why))


def test_cards_without_an_answer_are_passed_over_in_silence(caplog):
    kind = QuestionKind("k", "?", lambda cards: [c for c in cards if c.rank == "A"][0], str)  # noqa: RUF015
    Driver(SchafkopfLesson().ask(kind, "EA G7")).answer(("EA",)).click("another")
    assert caplog.text == ""


def test_a_dashboard_tells_a_learners_slip_from_the_authors(caplog):
    def drill(cards):
        return lesson.count_points(cards) if cards else cards[0]

    lesson, cards = SchafkopfLesson(), ipywidgets.Text("EA")
    board = Driver(lesson.dashboard(drill, cards=cards))
    cards.value = "E6"
    assert "There is no 6" in board.text
    assert board.board.fault == caplog.text == ""
    cards.value = ""
    assert FOR_LEARNER in board.text
    assert "IndexError" in board.board.fault
    assert "in drill: return lesson.count_points(cards) if" in board.board.fault


def test_an_observer_that_fails_stops_no_other_and_can_be_removed():
    def broken(change):
        raise KeyError(change.new)

    board, seen = Driver(SchafkopfLesson().count_points("EA EX")), []
    board.board.observe(broken, "right")
    board.board.observe(seen.append, ["right", "stars"])
    board.answer(("20",))
    assert "KeyError: False" in board.board.fault
    assert "in broken: raise KeyError(change.new)" in board.board.fault
    board.board.unobserve(broken, "right")
    board.answer(("21",))
    assert "KeyError: False" in board.board.fault
    assert [change.new for change in seen] == [False, True, 2]


def test_an_observer_with_the_wrong_arguments_is_found_too():
    board = Driver(SchafkopfLesson().count_points("EA EX"))
    board.board.observe(functools.partial(lambda: "forgot"), "right")
    assert "in <lambda>: board.board.observe(" in board.answer(("21",)).board.fault


def test_a_bot_that_fails_at_the_table_is_traced():
    board = Driver(cell("def mine(view, rng):\n  1 / 0\nlesson.play(seed=1, bots=mine)"))
    send(board.click("move:pass"), "tick")
    assert "ZeroDivisionError: division by zero\n  Line 2, in mine" in board.board.fault
    assert "Line" not in board.text


def test_under_voila_a_fault_is_logged_and_in_no_trait(monkeypatch, caplog):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")
    board = Driver(cell("lesson.ask(kind(wrong=lambda *_: {}['secret']), 'EA')"))
    send(board, "enter", "3")
    assert "KeyError: 'secret'" in caplog.text
    assert "secret" not in repr([board.board.get_state(), board.sent])


def test_without_widgets_a_fault_is_logged_in_the_lessons_language(caplog):
    with hosting(Host("de")):
        board = cell("lesson.ask(kind(wrong=lambda *_: 1 / 0), 'EA')")
    board.receive({"action": "enter", "turn": 0, "value": "3"})
    assert "Die Funktion für „wrong“ hat einen Fehler" in caplog.text
    assert "Zeile 1, in <lambda>" in caplog.text
