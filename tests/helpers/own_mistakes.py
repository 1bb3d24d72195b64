"""A Rufer to go wrong in, and the practice in which a mistake comes back."""

from cardlib import records
from cardlib.games import schafkopf
from cardlib.lessons import PracticeLesson
from cardlib.teaching.scene.activity import Mistakes
from cardlib.teaching.tutor.mistakes import with_mistakes
from cardlib.teaching.tutor.progress import Progress
from support import Driver, play

# South has called the ace of leaves, which North holds.
HANDS = (
    "EO GO EU HA H9 EA G7 S8",
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
)


def rufer(moves="", forehand=0):
    return play(schafkopf.position(HANDS, "rufer G", forehand=forehand), moves)


def kept(*states):
    return with_mistakes(Progress(), Mistakes(tuple((records.dumps(s), "0/0") for s in states)))


def drills(progress, language="en"):
    return Driver(PracticeLesson(language=language).own_mistakes()).stored(progress)
