"""Shared by the tests: random play, the course's boards, and a board driven as a browser would."""

import ast
import base64
import json
import random
import re
from functools import cache
from html import unescape

from cardlib.cards import PACK, parse
from cardlib.teach.course import NOTEBOOKS
from cardlib.teach.question import Form
from cardlib.text import Voice
from cardlib.ui.board import Board
from cardlib.ui.page import Page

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
    """The boards of a notebook, from a fresh run."""
    scope, found = {}, []
    for cell in cells(name):
        body = ast.parse("".join(cell["source"])).body
        last = body.pop() if isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), name, "exec"), scope)
        shown = last and eval(compile(ast.Expression(last.value), name, "eval"), scope)
        board = getattr(shown, "board", shown)
        if isinstance(board, Board):
            found.append(board)
    return found


@cache
def activities(name):
    """What each board of a notebook starts with."""
    return [board.activity for board in boards(name)]


def answer_steps(question, answer):
    """The actions, each with its typed value, that give an answer."""
    if question.form is Form.NUMBER:
        return [("enter", answer[0])]
    steps = [(f"choose:{token}", "") for token in answer]
    return [*steps, ("check", "")] if question.form is Form.MARK else steps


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
        is_board = isinstance(activity, Board)
        self.board = activity if is_board else Board(activity, Page(Voice(language, pack)))
        self.sent = []
        self.board.send = self.sent.append

    @property
    def progress(self):
        return self.board._page.progress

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
        return self.board._activity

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
            before.act(action, value).scene()  # raises what the board swallowed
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
