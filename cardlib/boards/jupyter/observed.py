"""What other widgets may follow of a board. These traits stay in the kernel."""

from __future__ import annotations

from typing import Any

import traitlets

from cardlib.boards.board import Board
from cardlib.boards.jupyter.faults import Observer
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.confirmation import Confirmation
from cardlib.teaching.scene.parts import Tone
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.review import Review
from cardlib.teaching.table.turns import TurnTaking
from cardlib.teaching.table.walkthrough import Walkthrough
from cardlib.teaching.tutor.exercise import Exercise

TRAITS = ("answer", "right", "stars", "state")


class Observed(traitlets.HasTraits):
    """`cardlib.boards.host.Shown` says what each trait means."""

    answer = traitlets.Any(read_only=True, help="The answer just judged, as a tuple of texts.")
    right = traitlets.Any(read_only=True, help="Whether that answer was right.")
    stars = traitlets.Any(read_only=True, help="The stars that the board shows, 0 to 3.")
    state = traitlets.Any(read_only=True, help="The deal, once it is over.")

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().observe(_guarded(handler), names, type)

    def unobserve(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().unobserve(_guarded(handler), names, type)

    def set_facts(self, values: dict[str, object]) -> None:
        """All change together, so an observer of one finds the others up to date."""
        with self.hold_trait_notifications():
            for name, value in values.items():
                self.set_trait(name, value)


def _guarded(handler: Any) -> Any:
    """The widget libraries' own observers are known to traitlets by their type."""
    own = callable(handler) and not isinstance(handler, traitlets.EventHandler)
    return Observer(handler) if own else handler


def facts(board: Board) -> dict[str, object]:
    task = _task(board.activity)
    answer, right, state = None, None, None
    if isinstance(task, Exercise) and task.tone in (Tone.RIGHT, Tone.WRONG):
        answer, right = task.chosen, task.tone is Tone.RIGHT
    if isinstance(task, TurnTaking) and task.over:
        state = task.state
    if isinstance(task, Goal) and task.over:
        answer, right = tuple(str(task.turns[n].move) for n in task.own_turns()), task.solved
    return {"answer": answer, "right": right, "stars": board.scene.stars, "state": state}


def _task(activity: Activity) -> Activity:
    """A deal stays over while the learner looks back on it, so it is not counted twice."""
    match activity:
        case Review(game):
            return game
        case Walkthrough(parent=Activity() as parent) | Confirmation(present=parent):
            return _task(parent)
    return getattr(activity, "exercise", None) or activity  # practice holds one
