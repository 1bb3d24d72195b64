"""The parts of this game's teaching that shared code asks for."""

from cardlib.lessons.grobhaeusern.classroom import EXAMPLES, contest, questions, set_up
from cardlib.lessons.grobhaeusern.scorer import GrobhaeusernScorer
from cardlib.lessons.grobhaeusern.stage import STAGE
from cardlib.lessons.grobhaeusern.topics import SYLLABUS
from cardlib.teaching.subjects import Teaching

_CALLING = ("held_pot", "draw", "price", "pot_grows", "cheap_look", "staked", "crowd", "too_dear")


def practice_for(idea: str) -> tuple[str, None]:
    return "odds" if idea.removeprefix("g_") in _CALLING else "raising", None


TEACHING = Teaching(
    STAGE, SYLLABUS, EXAMPLES, questions, set_up, contest, GrobhaeusernScorer, practice_for
)
