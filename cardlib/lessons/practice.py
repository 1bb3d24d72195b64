"""The practice cells, for all three games."""

from __future__ import annotations

from cardlib.boards.host import Shown
from cardlib.game.dealing import fresh_seed, plain_seed
from cardlib.lessons.base import Lesson
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.pad.score_pad import ScorePad
from cardlib.teaching.table.drills import Drills
from cardlib.teaching.table.short_set import TodaysFive
from cardlib.teaching.tutor.course import GAMES, NOTEBOOKS, TOPICS, chapters
from cardlib.teaching.tutor.practice import MET, start_practice


class PracticeLesson(Lesson):
    """Practice in all games. It takes a `name`, a `language` and a `pack`, as every lesson does."""

    def practice(self, scope: str = MET, seed: int | None = None) -> Shown:
        """Endless exercises on a `scope`: a game, a topic, or all that the learner has met."""
        if scope not in (known := (MET, *GAMES, *TOPICS)):
            raise BadInput(Message("input.one_of", text=quoted(scope), known=known))
        practice = start_practice(scope, fresh_seed() if seed is None else plain_seed(seed))
        return self._show(practice, label=Message("practice.label"))

    def todays_five(self) -> Shown:
        """Five tasks a day: topics and mistakes that are due, and one ending."""
        course = chapters(NOTEBOOKS / self._session.usual_voice.language)
        return self._show(TodaysFive(course=course), label=Message("ways.daily"))

    def homework(self) -> Shown:
        """The assignment that the page's address names, or one that is typed."""
        course = chapters(NOTEBOOKS / self._session.usual_voice.language)
        return self._show(Homework(course), label=Message("homework.label"))

    def own_mistakes(self) -> Shown:
        """The positions in which a review has found a mistake of the learner's."""
        return self._show(Drills(), label=Message("drill.label"))

    def score_pad(self) -> Shown:
        """Keep the score of a real table, in any of the three games."""
        return self._show(ScorePad(f"{self._name}/score_pad"))
