"""The parts of this game's teaching that shared code asks for."""

from cardlib.lessons.schafkopf.classroom import EXAMPLES, contest, questions, set_up
from cardlib.lessons.schafkopf.scorer import SchafkopfScorer
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.lessons.schafkopf.topics import SYLLABUS
from cardlib.teaching.subjects import Teaching

TEACHING = Teaching(STAGE, SYLLABUS, EXAMPLES, questions, set_up, contest, SchafkopfScorer)
