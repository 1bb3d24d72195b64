"""What a learner can do on a board."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Verb(StrEnum):
    # Any board
    TICK = "tick"
    PACK = "pack"
    PACE = "pace"
    FULLSCREEN = "fullscreen"
    ADDRESS = "address"
    CLOSE = "close"
    SET_UP = "set_up"
    # Exercises and practice
    CHOOSE = "choose"
    CHECK = "check"
    ENTER = "enter"
    HINT = "hint"
    RETRY = "retry"
    ANOTHER = "another"
    SCOPE = "scope"
    FINAL = "final"
    ONWARD = "onward"
    GIVE_UP = "give_up"
    # The course map
    EXPORT = "export"
    IMPORT = "import"
    ERASE = "erase"
    ERASE_ALL = "erase_all"
    KEEP = "keep"
    SOMEONE_ELSE = "someone_else"
    # Tables and their review
    MOVE = "move"
    DISCARD = "discard"
    UNDO = "undo"
    LAST_TRICK = "last_trick"
    COUNTING = "counting"
    CURE = "cure"
    NEXT_DEAL = "next_deal"
    REPLAY = "replay"
    REASONS = "reasons"
    REVIEW = "review"
    SAVE_RECORD = "save_record"
    LINK = "link"
    OPEN_RECORD = "open_record"
    NEXT_SEAT = "next_seat"
    SHOW = "show"
    LINE = "line"
    REDO = "redo"
    # Stepping through a deal
    RESTART = "restart"
    BACK = "back"
    NEXT = "next"
    PAGE = "page"
    # The projector
    HAND = "hand"
    RETURN = "return"
    ASK = "ask"
    SHARE = "share"
    SLIPS = "slips"
    MORE = "more"
    FEWER = "fewer"
    REVEAL = "reveal"
    OPEN_VOTE = "open_vote"
    CLOSE_VOTE = "close_vote"
    # Homework
    SIGN = "sign"
    RENAME = "rename"
    HAND_IN = "hand_in"
    PRINT = "print"
    # The score pad
    WRITE = "write"
    # The odds toys, and dashboards
    PICKER = "picker"
    VARIANT = "variant"
    OPPONENTS = "opponents"
    CARD = "card"
    CLEAR = "clear"
    RESHUFFLE = "reshuffle"


@dataclass(frozen=True)
class Action:
    verb: Verb
    subject: str = ""  # such as the card to play, or the tab to show

    def __str__(self) -> str:
        """As the page has it in `data-action`."""
        return f"{self.verb}:{self.subject}" if self.subject else str(self.verb)


class UnknownAction(Exception):
    """An activity was given an action that it never offers."""


def action_on(subject: object, verb: Verb | None) -> Action | None:
    return Action(verb, str(subject)) if verb else None
