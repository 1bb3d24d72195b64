"""Shared by the tests: set deals, the course's boards, and a widget driven as a browser would."""

import json
from functools import cache

from cardlib.boards.board import Board
from cardlib.boards.jupyter.host import JupyterHost
from cardlib.boards.jupyter.widget import BoardWidget
from cardlib.boards.session import Session
from cardlib.cards import DECK, parse
from cardlib.publish.plain import plain_runner
from cardlib.publish.steps import is_for_lab
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.tutor.course import NOTEBOOKS
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.text import Voice
from driving import PlainDriver, answer_steps
from driving import playout as playout
from driving import wrong_answers as wrong_answers

NAMES = sorted(path.stem for path in (NOTEBOOKS / "en").glob("*.ipynb"))


def codes(cards):
    return {str(card) for card in cards}


def fill(*hands):
    """Complete four partial hands from the rest of the pack, in pack order."""
    given = [list(parse(hand)) for hand in hands]
    rest = [card for card in DECK if not any(card in hand for hand in given)]
    return [hand + [rest.pop(0) for _ in range(8 - len(hand))] for hand in given]


def play(state, moves):
    for move in moves.split(",") if "," in moves else moves.split():
        state = state.play(move.strip())
    return state


def cells(name, language="en", kind="code"):
    notebook = json.loads((NOTEBOOKS / language / f"{name}.ipynb").read_text(encoding="utf-8"))
    return [cell for cell in notebook["cells"] if cell["cell_type"] == kind]


def boards(name):
    """The board widgets of a notebook, from a fresh run, but for those of JupyterLab alone."""
    run = plain_runner()
    code = [cell for cell in cells(name) if not is_for_lab(cell)]
    shown = [value for cell in code for value in run("".join(cell["source"]))]
    widgets = [getattr(value, "board", value) for value in shown]
    return [widget for widget in widgets if isinstance(widget, BoardWidget)]


@cache
def activities(name):
    """What each board of a notebook starts with."""
    return [board.source.activity for board in boards(name)]


def solution_steps(activity):
    """The actions, each with its typed value, that solve a board. Bots move in between."""
    if isinstance(activity, Exercise):
        return answer_steps(activity.question, activity.question.solutions()[0])
    steps = []
    if isinstance(activity, Goal):
        state = activity.state
        while state.to_act is not None:
            move = activity.ending.best_move(state)
            if state.to_act == activity.seat:
                steps.append((f"move:{move}", ""))
            state = state.play(move)
    return steps


class Driver(PlainDriver):
    """Through the board's widget."""

    def __init__(self, activity, language="en", pack="bavarian"):
        """From an activity, or from what a cell returns."""
        self.board = getattr(activity, "board", activity)
        if not isinstance(self.board, BoardWidget):
            host = JupyterHost()
            self.board = host.show(Board(Session(Voice(language, pack), host), activity))
        self.sent = []
        self.board.send = self.sent.append

    @property
    def source(self):
        return self.board.source

    def send(self, content):
        self.board._handle_custom_msg(content, [])
