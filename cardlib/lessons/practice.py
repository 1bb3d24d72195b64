"""The practice cell, for all three games."""

from __future__ import annotations

from cardlib.game import fresh_seed
from cardlib.lessons.base import Lesson
from cardlib.message import BadInput, Message, quoted
from cardlib.teach.course import GAMES, TOPICS
from cardlib.teach.practice import MET, start_practice
from cardlib.ui.board import Board


class PracticeLesson(Lesson):
    def practice(self, scope: str = MET, seed: int | None = None) -> Board:
        """Endless exercises on a game, on a topic, or on all that the learner has met."""
        if scope not in (known := (MET, *GAMES, *TOPICS)):
            raise BadInput(Message("input.one_of", text=quoted(scope), known=known))
        practice = start_practice(scope, fresh_seed() if seed is None else seed)
        return Board(practice, self._page, label=Message("practice.label"))
