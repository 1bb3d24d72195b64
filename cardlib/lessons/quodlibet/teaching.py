"""The parts of this game's teaching that shared code asks for."""

from cardlib.lessons.quodlibet.classroom import EXAMPLES, contest, questions, set_up
from cardlib.lessons.quodlibet.scorer import QuodlibetScorer
from cardlib.lessons.quodlibet.stage import STAGE
from cardlib.lessons.quodlibet.topics import SYLLABUS
from cardlib.teaching.subjects import Teaching

_SNACK = ("long_way", "block_row", "own_way", "next_card", "more_own", "closed_rows")


def practice_for(idea: str) -> tuple[str, None]:
    return "round_three" if idea.removeprefix("q_") in _SNACK else "quodlibet_tactics", None


TEACHING = Teaching(
    STAGE, SYLLABUS, EXAMPLES, questions, set_up, contest, QuodlibetScorer, practice_for
)
