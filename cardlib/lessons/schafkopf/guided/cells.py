"""The cells of the quick start."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlib.boards.host import Shown
from cardlib.cards import Cards
from cardlib.games import schafkopf
from cardlib.lessons.base import Lesson, kept
from cardlib.lessons.schafkopf.guided.cures import skill_of
from cardlib.lessons.schafkopf.guided.deal import HELP, GuidedDeal
from cardlib.lessons.schafkopf.guided.rules import SUBJECTS
from cardlib.lessons.schafkopf.pocket_card import CRIB, PocketCard
from cardlib.lessons.schafkopf.stage import SchafkopfStage
from cardlib.lessons.schafkopf.tables import NAMES
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.table.play import Play
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.question import Question


class _BeginnersStage(SchafkopfStage):
    counts = False


class GuidedCells(Lesson):
    @kept
    def guided_deal(
        self,
        hands: Sequence[Cards],
        contract: str | None = None,
        declarer: int = 0,
        forehand: int = 0,
        teach: str = "nothing",
        help: str = "hint",
    ) -> Play:
        """Play a set deal in which a slip leads to an exercise. No `contract`: with the auction.

        `teach` names the rules that are said when they first matter: "tricks", "called_ace",
        "bidding", "lone" or "nothing". `help` lights up the "card" to play or the "legal" ones,
        offers only a "hint", or gives "none", as at a real table.
        """
        for word, known in ((teach, tuple(SUBJECTS)), (help, HELP)):
            if word not in known:
                raise BadInput(Message("input.one_of", text=quoted(word), known=known))
        start = schafkopf.position(hands, contract, declarer=declarer, forehand=forehand)
        aids = help != "none"
        stage = _BeginnersStage(NAMES, ladder=aids, sorted_hand=aids, counted=aids, helps=aids)
        return GuidedDeal(stage, start, teach=teach, help=help)

    def crib(self) -> Shown:
        """The rules on one screen, with a button that prints the pocket card."""
        return self._show(PocketCard((CRIB,)))

    def _ask(self, question: Question, aid: bool = True) -> Exercise:
        exercise = super()._ask(question, aid)
        if self._chapter.way == "quick":
            return replace(exercise, topic=skill_of(question))
        return exercise
