"""Shared by the tests: random play, the course's boards, and a board driven as a browser would."""

import base64
import json
import random
import re
from functools import cache
from html import unescape

from cardlib.cards import PACK, parse
from cardlib.hosts.jupyter.host import JupyterHost
from cardlib.hosts.jupyter.widget import BoardWidget
from cardlib.hosts.plain import plain_runner
from cardlib.scene.actions import Action, Verb
from cardlib.session import Board, Session
from cardlib.table.goal import Goal
from cardlib.text import Voice
from cardlib.tutor.course import NOTEBOOKS
from cardlib.tutor.exercise import Exercise
from cardlib.tutor.question import Form

NAMES = sorted(path.stem for path in (NOTEBOOKS / "en").glob("*.ipynb"))


def codes(cards):
    return {str(card) for card in cards}


def fill(*hands):
    """Complete four partial hands from the rest of the pack, in pack order."""
    given = [list(parse(hand)) for hand in hands]
    rest = [card for card in PACK if not any(card in hand for hand in given)]
    return [hand + [rest.pop(0) for _ in range(8 - len(hand))] for hand in given]


def play(state, moves):
    for move in moves.split(",") if "," in moves else moves.split():
        state = state.play(move.strip())
    return state


def playout(state, seed):
    """Every state of a deal played at random."""
    rng, states = random.Random(seed), [state]
    while states[-1].to_act is not None:
        states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
    return states


def cells(name, language="en", kind="code"):
    notebook = json.loads((NOTEBOOKS / language / f"{name}.ipynb").read_text(encoding="utf-8"))
    return [cell for cell in notebook["cells"] if cell["cell_type"] == kind]


def boards(name):
    """The board widgets of a notebook, from a fresh run."""
    run = plain_runner()
    shown = [value for cell in cells(name) for value in run("".join(cell["source"]))]
    widgets = [getattr(value, "board", value) for value in shown]
    return [widget for widget in widgets if isinstance(widget, BoardWidget)]


@cache
def activities(name):
    """What each board of a notebook starts with."""
    return [board.source.activity for board in boards(name)]


def answer_steps(question, answer):
    """The actions, each with its typed value, that give an answer."""
    if question.form is Form.NUMBER:
        return [("enter", answer[0])]
    steps = [(f"choose:{token}", "") for token in answer]
    return [*steps, ("check", "")] if question.form is Form.MARK else steps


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


def wrong_answers(exercise):
    question = exercise.question
    right = question.solutions()[0]
    tokens = question.tokens()
    if question.form is Form.NUMBER:
        answers = [(str(n),) for n in (int(right[0]) + 7, int(right[0]) - 1, -int(right[0]), 0)]
    else:
        answers = {
            Form.PICK: [(token,) for token in tokens],
            Form.MARK: [tuple(sorted(set(right) ^ {token})) for token in tokens],
            Form.ORDER: [right[::-1], right[1:] + right[:1]],
        }[question.form]
    return [answer for answer in answers if answer not in question.solutions()]


class Driver:
    def __init__(self, activity, language="en", pack="bavarian"):
        """From an activity, or from what a cell returns."""
        self.board = getattr(activity, "board", activity)
        if not isinstance(self.board, BoardWidget):
            host = JupyterHost()
            self.board = host.show(Board(Session(Voice(language, pack), host), activity))
        self.sent = []
        self.board.send = self.sent.append

    @property
    def progress(self):
        return self.board.source.session.progress

    def stored(self, progress):
        """The browser reports what it holds."""
        stored = {key: json.dumps(value) for key, value in progress.entries.items()}
        self.send({"stored": stored, "whole": True})
        return self

    def upload(self, action, data):
        file = base64.b64encode(data).decode()
        self.send({"action": action, "turn": self.board.frame["turn"], "file": file})
        return self

    @property
    def activity(self):
        return self.board.source.activity

    @property
    def html(self):
        return self.board.frame["html"]

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.html)).split())

    @property
    def actions(self):
        return [unescape(a) for a in re.findall(r'data-action="([^"]+)"', self.html) if a != "pack"]

    def send(self, content):
        self.board._handle_custom_msg(content, [])

    def click(self, action, value=""):
        before = self.activity
        self.send({"action": action, "turn": self.board.frame["turn"], "value": value})
        if self.activity is before:
            verb, _, subject = action.partition(":")
            before.act(
                Action(Verb(verb), subject), value
            ).scene()  # raises what the board swallowed
            raise AssertionError(f"{action} was not accepted; on offer: {self.actions}")
        return self

    def answer(self, answer):
        for step in answer_steps(
            getattr(self.activity, "exercise", self.activity).question, answer
        ):
            self.click(*step)
        return self

    def wait(self):
        while self.board.frame["wait"] is not None:
            self.click("tick")
        return self
