"""The parts of this game's teaching that shared code asks for."""

from cardlib.lessons.grobhaeusern.classroom import EXAMPLES, contest, questions, set_up
from cardlib.lessons.grobhaeusern.scorer import GrobhaeusernScorer
from cardlib.lessons.grobhaeusern.stage import STAGE
from cardlib.lessons.grobhaeusern.topics import SYLLABUS
from cardlib.teaching.subjects import Teaching

TEACHING = Teaching(STAGE, SYLLABUS, EXAMPLES, questions, set_up, contest, GrobhaeusernScorer)
