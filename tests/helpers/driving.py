"""Random play, and a board driven as a browser would. It needs no widget, so Pyodide can run it."""

import base64
import logging
import random
import re
from contextlib import contextmanager
from html import unescape

from cardlib.boards.board import Board
from cardlib.boards.session import Session
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.tutor.question import Form
from cardlib.text import Voice


@contextmanager
def logged_errors():
    """The exceptions that cardlib catches and logs meanwhile."""
    errors, logger = [], logging.getLogger("cardlib")

    def note(record):
        if record.exc_info:
            errors.append(record.exc_info[1])
        return True

    logger.addFilter(note)
    try:
        yield errors
    finally:
        logger.removeFilter(note)


def playout(state, seed):
    """Every state of a deal played at random."""
    rng, states = random.Random(seed), [state]
    while states[-1].to_act is not None:
        states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
    return states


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


def play_ending(board):
    """Plays the best cards of the ending that a practice or homework board holds."""
    while not (goal := board.wait().activity.exercise).over:
        board.click(f"move:{goal.ending.best_move(goal.state)}")
    return board


class PlainDriver:
    forgiving = False  # whether a click may log an error, as it does when a bot or a coach fails

    def __init__(self, activity, language="en", pack="bavarian"):
        """From an activity, or from what a cell returns under the plain host."""
        self.board = activity
        if not isinstance(activity, Board):
            self.board = Board(Session(Voice(language, pack)), activity)

    @property
    def source(self):
        return self.board

    @property
    def progress(self):
        return self.source.session.progress

    def stored(self, progress):
        """The browser reports what it holds."""
        self.send({"stored": progress.as_stored(progress.all_keys()), "whole": True})
        return self

    def upload(self, action, data):
        file = base64.b64encode(data).decode()
        self.send({"action": action, "turn": self.board.frame["turn"], "file": file})
        return self

    @property
    def activity(self):
        return self.source.activity

    @property
    def html(self):
        return self.board.frame["html"]

    @property
    def text(self):
        above_forms = self.html.partition('<div class="cl-forms">')[0]
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", above_forms)).split())

    @property
    def actions(self):
        found = map(unescape, re.findall(r'data-action="([^"]+)"', self.html))
        return [action for action in found if not action.startswith(("pack", "pace", "set_up"))]

    @property
    def fields(self):
        """What the forms show, by name."""
        found = re.findall(r' name="(\w+)"[^>]* data-value="([^"]*)"', self.html)
        return {name: unescape(value) for name, value in found}

    def set_up(self, button="start", **changed):
        """Changes some fields of a form, and presses its button."""
        values = self.fields | {name: str(value) for name, value in changed.items()}
        self.send({"typed": f"set_up:{button}", "values": values})
        self.send(
            {"action": f"set_up:{button}", "turn": self.board.frame["turn"], "values": values}
        )
        return self

    def send(self, content):
        self.board.receive(content)

    def click(self, action, value=""):
        before = self.activity
        with logged_errors() as errors:
            self.send({"action": action, "turn": self.board.frame["turn"], "value": value})
        if errors and not self.forgiving:
            raise errors[0]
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
