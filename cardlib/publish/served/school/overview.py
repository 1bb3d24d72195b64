"""What the teacher's page shows, ready for its templates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlib.message import BadInput
from cardlib.publish.navigation import first_page
from cardlib.publish.served.school.group import Group
from cardlib.publish.served.school.store import Work
from cardlib.teaching.classroom import fork_links, results, tournament
from cardlib.teaching.classroom.assignment import Assignment
from cardlib.teaching.classroom.results import STUCK, Row
from cardlib.teaching.tutor.course import chapters

MOST_BELIEFS = 8


@lru_cache
def lessons(root: Path, language: str) -> dict[str, str]:
    """The titles of the served notebooks, by their paths."""
    folder = (root / first_page(root, language)).parent
    paths = ((folder / f"{each.name}.ipynb", each.title) for each in chapters(folder))
    return {path.relative_to(root).as_posix(): title for path, title in paths}


def overview(group: Group, language: str) -> dict[str, Any]:
    rows, present, pupils = group.rows(), group.present(), group.store.pupils()
    titles = {Path(path).stem: title for path, title in lessons(group.root, language).items()}
    places = defaultdict(list)
    for row in rows:
        if row.pupil in present:
            lesson = present[row.pupil]
            places[titles.get(lesson, lesson)].append(row)
    tasks = results.assignments(rows)
    return {
        "fault": group.store.db.fault(),
        "rows": rows,
        "present": len(present),
        "places": sorted(places.items()),
        "stuck": {pupil.id for pupil in pupils if pupil.misses >= STUCK},
        "believed": results.commonest(rows)[:MOST_BELIEFS],
        "skills": {topic: results.skill_name(topic) for topic in results.skills(rows)},
        "skill_cells": _skill_cells,
        "share": _share,
        "tasks": tasks,
        "tournaments": [_tournament(task, rows) for task in tasks if task.kind == "tournament"],
        "pupils": pupils,
        "files": _files(group),
    }


def _share(right: int, most: int) -> str:
    return "good" if right >= 0.75 * most else "fair" if right >= 0.5 * most else "poor"


def _skill_cells(row: Row, topics: Iterable[str]) -> Markup:
    """Not in the template, which takes ten times as long over a large class's thousands."""
    cells = []
    for topic in topics:
        right, asked = row.skills.get(topic, (0, 0))
        cell = f'<td class="{_share(right, asked)}">{right}/{asked}</td>'
        cells.append(cell if asked else "<td></td>")
    return Markup("".join(cells))


def _files(group: Group) -> dict[int, list[tuple[Work, Assignment]]]:
    """Those that were handed in, by the pupil for whom they count."""
    found = defaultdict(list)
    for file in group.store.files():
        found[file.pupil].append((file, Assignment.named(file.task)))
    return found


def _tournament(task: Assignment, rows: Sequence[Row]) -> dict[str, Any]:
    played = {row.pupil: (row.name, row.results[task]) for row in rows if task in row.results}
    totals = {pupil: result.score for pupil, (_, result) in played.items() if result.finished}
    ranking = [(place, *played[pupil]) for pupil, place in tournament.places(task, totals).items()]
    ranking += [(0, *each) for pupil, each in played.items() if pupil not in totals]
    deals = []
    for number in range(tournament.DEALS):
        lines = tuple(r.lines[number] for _, r in played.values() if len(r.lines) > number)
        deals.append(_forks(task, number, lines))
    return {"task": task, "ranking": ranking, "deals": deals}


@lru_cache(200)
def _forks(
    task: Assignment, number: int, lines: tuple[tuple[str, int], ...]
) -> list[tuple[tournament.Fork, str]]:
    found = []
    for fork in tournament.forks(lines):
        # Lines from another version's deals keep their scores, but cannot be shown.
        with suppress(BadInput):
            found.append((fork, fork_links.query(tournament.deal(task, number), fork)))
    return found
