"""The parts of this game's teaching that shared code asks for."""

from cardlib.lessons.quodlibet.classroom import EXAMPLES, contest, questions, set_up
from cardlib.lessons.quodlibet.scorer import QuodlibetScorer
from cardlib.lessons.quodlibet.stage import STAGE
from cardlib.lessons.quodlibet.topics import SYLLABUS
from cardlib.teaching.subjects import Teaching

TEACHING = Teaching(STAGE, SYLLABUS, EXAMPLES, questions, set_up, contest, QuodlibetScorer)
