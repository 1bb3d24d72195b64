"""What a class has done: pupils by skill, the commonest wrong beliefs, and a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlib.message import Message
from cardlib.teaching.classroom.assignment import Assignment
from cardlib.teaching.classroom.hand_in import Result
from cardlib.teaching.tutor.beliefs import Belief
from cardlib.teaching.tutor.course import ON_OFFER, TOPICS
from cardlib.teaching.tutor.evidence import NAMED
from cardlib.teaching.tutor.syllabus import syllabus_of
from cardlib.text import Voice
from cardlib.text.spreadsheet import as_text, csv_text

STUCK = 3  # wrong answers in a row


@dataclass
class Row:
    pupil: int
    name: str
    skills: dict[str, tuple[int, int]] = field(default_factory=dict)  # right, of first answers
    beliefs: dict[str, int] = field(default_factory=dict)  # the evidence, where there is some
    results: dict[Assignment, Result] = field(default_factory=dict)


class Believed(NamedTuple):
    belief: Belief
    held: list[str]  # the pupils whom the tutor has told so
    suspected: list[str]


def skills(rows: Iterable[Row]) -> list[str]:
    """Those that anybody has met, in the course's order."""
    met = {topic for row in rows for topic in row.skills}
    return [topic for topic in (*TOPICS, "") if topic in met]


def skill_name(topic: str) -> Message:
    return Message(f"topic.{topic}" if topic else "class.other")


def assignments(rows: Iterable[Row]) -> list[Assignment]:
    return sorted({task for row in rows for task in row.results}, key=str)


def commonest(rows: Sequence[Row]) -> list[Believed]:
    """A pupil who holds a belief counts for two who are suspected of it."""
    found = []
    for game in ON_OFFER:
        for belief in syllabus_of(game).beliefs:
            weights = [(row.name, row.beliefs.get(belief.name, 0)) for row in rows]
            held = [name for name, weight in weights if weight >= NAMED]
            suspected = [name for name, weight in weights if 0 < weight < NAMED]
            if held or suspected:
                found.append(Believed(belief, held, suspected))
    return sorted(found, key=lambda each: -2 * len(each.held) - len(each.suspected))


def _figures(task: Assignment) -> tuple[str, ...]:
    """Of a `Result`. Without their most, stars would be read against the number of exercises."""
    most = ("most",) if task.kind == "lessons" else ()
    return ("score", *most, "done", "steps")


def spreadsheet(rows: Sequence[Row], say: Voice) -> bytes:
    """Whole numbers in columns of their own, since 3/4 would become a date."""
    topics, tasks, believed = skills(rows), assignments(rows), commonest(rows)
    head = [Message("class.nickname")]
    for topic in topics:
        head += [Message(f"class.csv_{n}", what=skill_name(topic)) for n in ("right", "asked")]
    for task in tasks:
        head += [Message(f"class.csv_{n}", what=task.title) for n in _figures(task)]
    lines: list[Sequence[object]] = [[*map(say, head), say(Message("class.csv_beliefs"))]]
    for row in rows:
        cells: list[object] = [as_text(row.name)]
        for topic in topics:
            cells += row.skills.get(topic, (0, 0))
        for task in tasks:
            result = row.results.get(task)
            cells += [getattr(result, figure) if result else "" for figure in _figures(task)]
        held = (say(each.belief.statement) for each in believed if row.name in each.held)
        lines.append([*cells, " | ".join(held)])
    return csv_text(lines, say.language).encode()
