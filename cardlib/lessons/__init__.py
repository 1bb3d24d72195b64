"""What a notebook calls: one lesson object, then one short cell for each exercise."""

from cardlib.lessons.schafkopf import SchafkopfLesson

__all__ = ["SchafkopfLesson"]
