"""The homework board, as a pupil's link opens it."""

from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.progress import Progress
from support import Driver

COURSE = chapters(NOTEBOOKS / "en")


def opened(task, progress=None):
    board = Driver(Homework(COURSE)).stored(progress or Progress())
    return board.click("address", f"https://school.example/19a-homework.html?task={task}")
